// Takes the README's pictures: `cargo xtask pictures`.

/** @import { Page } from "playwright-core" */
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT, Sandbox } from "./harness.js";

/** @type {typeof import("@pdf-lib/upng")} */
const png = createRequire(import.meta.url)("@pdf-lib/upng").default;
const FOLDER = join(ROOT, "docs", "images");
const LEVELS = join(ROOT, "levels");
const sandbox = new Sandbox();

/**
 * Saves a screenshot with a palette, which makes it a third of the size.
 * @param {string} name
 * @param {Buffer} screenshot
 */
function save(name, screenshot) {
  const image = png.decode(new Uint8Array(screenshot).buffer);
  const small = png.encode(png.toRGBA8(image), image.width, image.height, 256);
  writeFileSync(join(FOLDER, `${name}.png`), new Uint8Array(small));
  console.log(`docs/images/${name}.png: ${Math.round(small.byteLength / 1024)} KiB`);
}

/**
 * @param {string} name
 * @param {string} setup
 * @param {string} flags
 * @param {number} move
 */
async function pictureGame(name, setup, flags, move) {
  sandbox.popcade(`record -o ${name}.pop ${flags}`, { more: [setup] });
  sandbox.popcade(`replay ${name}.pop --html ${name}.html`);
  const shoot = async (/** @type {Page} */ page) => {
    // The three stand side by side in the README, and so get one size.
    const style = ".show { height: 650px; border: 0; border-radius: 0 }";
    await page.addStyleTag({ content: style });
    save(name, await page.locator(".show").screenshot());
  };
  const viewport = { width: 780, height: 750 };
  await sandbox.visit(`${name}.html#move=${move}`, shoot, { viewport, colorScheme: "dark" });
}

async function pictureReport() {
  const command = "playtest --bot target --bot random --bot greedy --games 300 --html report.html";
  sandbox.popcade(command, { more: [LEVELS] });
  const shoot = async (/** @type {Page} */ page) => {
    await page.addStyleTag({
      content: ".levels, .level:not(#level-4), .report > p { display: none }",
    });
    await page.locator("#level-4 .chart .line").first().waitFor();
    save("report", await page.locator("body").screenshot());
  };
  await sandbox.visit("report.html", shoot, { viewport: { width: 1140, height: 1200 } });
}

mkdirSync(FOLDER, { recursive: true });
try {
  await pictureGame("puyo", "puyo", "--bot search --seed 1 --max-moves 40", 27);
  await pictureGame("match3", join(LEVELS, "04-warehouse.toml"), "--bot target --seed 1", 6);
  await pictureGame("maid", "maid", "--seed 1", 2);
  await pictureReport();
} finally {
  await sandbox.close();
}
