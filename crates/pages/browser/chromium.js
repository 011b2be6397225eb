// Every test, in one process, so that they share a browser.

import "./captions.test.js";
import "./controls.test.js";
import "./diff.test.js";
import "./replay.test.js";
import "./report.test.js";
import "./review.test.js";
import "./versus.test.js";
