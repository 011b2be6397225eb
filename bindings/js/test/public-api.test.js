import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, listed } from "./public-api.js";

test("the package exports what is listed, and no less", () => {
  const before = listed();
  const now = exported();
  const gone = before.filter((line) => !now.includes(line));
  assert.deepEqual(gone, [], "these are gone, which can break programs");
  const added = now.filter((line) => !before.includes(line));
  assert.deepEqual(added, [], "the API has grown: run `node test/public-api.js`");
});
