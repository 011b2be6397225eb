// Matches of Puyo. In the second worked example of the rules, seat 0's chain pops at frames 44, 122
// and 198 and makes 0, 5 and 9 garbage. Seat 1's pairs land at 44, 104, 164, 226 and 288.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, Sandbox } from "./harness.js";
import { assertInView, reached } from "./table.js";

const sandbox = new Sandbox();
after(() => sandbox.close());

const LEVEL = `game = "puyo-versus"
pairs = "RY GB BY GR"
seat_0.board = ".B..../RYB.../RYB.../RYB..."`;
sandbox.play("example", LEVEL, ["1N", "3N", "4N", "2N", "5N", "1N", "1N"]);
sandbox.play("draw", 'game = "puyo-versus"\npairs = "RY GB"', Array(12).fill("3N"));

/**
 * What a seat's side shows.
 * @param {Page} page
 * @param {number} seat
 */
function sideOf(page, seat) {
  return page.evaluate((seat) => {
    const all = (/** @type {string} */ selector) => [
      ...document.querySelectorAll(`[data-seat="${seat}"] ${selector}`),
    ];
    const titles = [...document.querySelectorAll(".piece > title")];
    return {
      puyos: titles.filter((title) => title.textContent?.includes(`field_${seat}`)).length,
      words: all(":is(.banner, .waiting)").flatMap((it) => it.textContent || []),
      signs: all(".signs use").map(
        (it) => `${it.getAttribute("class")} ${it.getAttribute("href")}`,
      ),
    };
  }, seat);
}

test("both fields of a match play on the one clock", async () => {
  await sandbox.visit("example.html", async (page) => {
    await reached(page, 0);
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.keyboard.press("Space");
    // Frame 150.
    await page.clock.runFor(2500);
    assert.deepEqual(await sideOf(page, 0), { puyos: 4, words: ["2-chain"], signs: [] });
    const signs = Array(5).fill("pending #garbage-1");
    assert.deepEqual(await sideOf(page, 1), { puyos: 4, words: ["5 pending"], signs });
    // Frame 276.
    await page.clock.runFor(2100);
    assert.deepEqual((await sideOf(page, 0)).words, ["ALL CLEAR", "3-chain"]);
    const committed = [6, 6, 1, 1].map((worth) => `committed #garbage-${worth}`);
    assert.deepEqual(await sideOf(page, 1), {
      puyos: 8,
      words: ["14 committed"],
      signs: committed,
    });
    assert.equal(await page.locator(".clock").textContent(), "0:04");
  });
});

test("a match fits a phone, and shows its result only at its end", async () => {
  const use = async (/** @type {Page} */ page) => {
    await reached(page, 12);
    await assertInView(page, [".stage", ".caption", ".buttons"]);
    assert.deepEqual(await page.locator(".result").allTextContents(), ["DRAW", "DRAW"]);
    assert.equal(
      await page.locator(".ending").textContent(),
      "a draw: both third columns filled up",
    );
    await page.keyboard.press("ArrowUp");
    await reached(page, 11);
    assert.deepEqual(await page.locator(".result").allTextContents(), ["", ""]);
  };
  await sandbox.visit("draw.html#move=12", use, PHONE);
});

test("a playtest of matches gives their ends", async () => {
  const command = "playtest puyo-versus --bot greedy --opponent first --games 4";
  const [report] = sandbox.json(`${command} --json --html report.html`);
  await sandbox.visit("report.html", async (page) => {
    await page.getByText("How the matches ended").waitFor();
    await page.getByText("greedy bot against first").waitFor();
    const shares = await page.locator(".bars b").allTextContents();
    const rates = [report.pass_rate, report.loss_rate, report.draw_rate];
    assert.deepEqual(
      shares.map(parseFloat),
      rates.map((rate) => 100 * rate),
    );
  });
});
