import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { HOSTILE, ROOT, Sandbox } from "./harness.js";
import { assertShows, boardsOf } from "./table.js";

const sandbox = new Sandbox();
after(() => sandbox.close());

const levels = ["03-jelly.toml", "04-warehouse.toml"].map((file) => join(ROOT, "levels", file));

/**
 * @param {string | null} text A percentage, perhaps rounded.
 * @param {number} share
 */
function assertPercent(text, share, within = 0.051) {
  const shown = parseFloat((text ?? "").replace(/^[<>]/, ""));
  assert(Math.abs(shown - 100 * share) <= within, `${text} for ${share}`);
}

test("the report shows the figures of --json, for the bot that is chosen", async () => {
  const command = "playtest --bot random --bot target --games 200 --json --html report.html";
  const reports = sandbox.json(command, { more: levels });
  await sandbox.visit("report.html", async (page) => {
    for (const bot of ["random", "target"]) {
      await page.getByRole("button", { name: bot }).click();
      const own = reports.filter((report) => report.bot === bot);
      assert.equal(await page.locator(".curve .chosen .point").count(), 2);
      for (const [index, report] of own.entries()) {
        const card = page.locator(".level").nth(index);
        await card.scrollIntoViewIfNeeded();
        await card.locator(".chart .chosen .line").waitFor();
        assertPercent(await card.locator(".pass-rate b").textContent(), report.pass_rate);
        assertPercent(
          await card.locator(".pass-rate .soft").textContent(),
          report.pass_rate_interval[0],
        );
        assertPercent(
          await card.locator(".bars b").first().textContent(),
          report.blockers[0].share,
        );
        const heat = report.uncleared.flat().filter(Boolean);
        const cells = await card.locator(".heat text").allTextContents();
        assert.equal(cells.length, heat.length);
        cells.forEach((text, cell) => assertPercent(text, heat[cell], 1));
        await card.locator(".chart").hover();
        const limit = parseInt(await card.locator(".tip > b").innerText());
        const rate = await card.locator(".tip div", { hasText: bot }).locator("b").textContent();
        assertPercent(rate, report.pass_rate_by_moves[limit]);
      }
    }
  });
});

test("a sample game is the one that its seed and bot play", async () => {
  const more = [levels[0]];
  const [report] = sandbox.json("playtest --bot target --games 100 --json --html one.html", {
    more,
  });
  const { seed } = report.samples.find((/** @type {any} */ pick) => pick.kind === "typical_win");
  sandbox.popcade(`record --bot target --seed ${seed} -o win.pop`, { more });
  const boards = boardsOf(sandbox.json("dump win.pop --json --boards"));
  await sandbox.visit("one.html", async (page) => {
    await page.getByRole("button", { name: "Typical win" }).click();
    await assertShows(page, boards[0], "dialog");
    await page.keyboard.press("End");
    await assertShows(page, boards[boards.length - 1], "dialog");
    assert.equal(await page.locator(".ending").textContent(), "won");
  });
});

test("all three games fit one report on a phone, and names stay text", async () => {
  const name = HOSTILE.slice(0, 60);
  const level = `game = "match3"\nname = ${JSON.stringify(name)}\nmoves = 9\n[goals]\nred = 9\n`;
  sandbox.write("hostile.toml", level);
  sandbox.popcade("playtest hostile.toml match3 puyo maid --bot random --games 20 --html all.html");
  await sandbox.visit(
    "all.html",
    async (page) => {
      for (const card of await page.locator(".level").all()) {
        await card.scrollIntoViewIfNeeded();
        await card.locator(".piece").first().waitFor();
      }
      assert.equal(await page.locator(".level").count(), 4);
      assert((await page.locator(".level h3").first().innerText()).includes(name));
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    { viewport: { width: 360, height: 740 } },
  );
});
