// Takes the README's pictures: `cargo xtask pictures`.

/** @import { Page } from "playwright-core" */
import { join } from "node:path";
import { ROOT, Sandbox } from "./harness.js";
import { savePicture } from "./png.js";

const LEVELS = join(ROOT, "levels");
const sandbox = new Sandbox();

/**
 * @param {string} name
 * @param {string} setup
 * @param {string} flags
 * @param {string} moment
 */
async function pictureGame(name, setup, flags, moment) {
  sandbox.popcade(`record -o ${name}.pop ${flags}`, { more: [setup] });
  sandbox.popcade(`replay ${name}.pop --html ${name}.html`);
  const shoot = async (/** @type {Page} */ page) => {
    // The three stand side by side in the README, and so get one size.
    const style = ".show { height: 650px; border: 0; border-radius: 0 }";
    await page.addStyleTag({ content: style });
    savePicture(name, await page.locator(".show").screenshot());
  };
  const viewport = { width: 780, height: 750 };
  await sandbox.visit(`${name}.html#${moment}`, shoot, { viewport, colorScheme: "dark" });
}

/** A match, once a chain has made three rocks of garbage. */
async function pictureMatch() {
  const lines = sandbox.record("versus", "puyo-versus", "--bot search:2000 --seed 1");
  const isHeavy = (/** @type {any} */ { counters }) =>
    counters?.pending_0 + counters?.pending_1 >= 90;
  const { move } = lines.find(isHeavy);
  const shoot = async (/** @type {Page} */ page) => {
    await page.addStyleTag({ content: ".show { border: 0; border-radius: 0 }" });
    await page.locator(".signs use").first().waitFor();
    savePicture("versus", await page.locator(".show").screenshot());
  };
  const viewport = { width: 660, height: 860 };
  await sandbox.visit(`versus.html#move=${move}`, shoot, { viewport, colorScheme: "dark" });
}

async function pictureReport() {
  const command = "playtest --bot target --bot random --bot greedy --games 300 --html report.html";
  sandbox.popcade(command, { more: [LEVELS] });
  const shoot = async (/** @type {Page} */ page) => {
    await page.addStyleTag({
      content: ".levels, .level:not(#level-4), .glossary { display: none }",
    });
    await page.locator("#level-4 .chart .line").first().waitFor();
    savePicture("report", await page.locator("body").screenshot());
  };
  await sandbox.visit("report.html", shoot, { viewport: { width: 1140, height: 1200 } });
}

try {
  await pictureGame("puyo", "puyo", "--bot search --seed 1 --max-moves 40", "move=37&event=11");
  await pictureGame(
    "match3",
    join(LEVELS, "04-warehouse.toml"),
    "--bot greedy --seed 1",
    "move=8&event=39",
  );
  await pictureGame("maid", "maid", "--seed 1", "move=2");
  await pictureMatch();
  await pictureReport();
} finally {
  await sandbox.close();
}
