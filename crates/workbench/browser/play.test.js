import assert from "node:assert/strict";
import { test } from "node:test";
import { draw, marked, pointsOf } from "./board.js";
import { EACH_ONCE, EVERYWHERE, eventually, scenario, withBench } from "./harness.js";

/** Swapping 0,2 with 1,2 makes three reds, and swapping 3,0 with 3,1 makes nothing. */
const BOARD = 'board = "11234/23142/34213/42324"';
const POND = `game = "match3"\nmoves = 2\ncolors = 4\n${BOARD}\n`;
const BOOSTERS = "[boosters]\nhammer = 1\nfree_swap = 1\nshuffle = 1\nextra_moves = 1\n";

/** Waits until the table is at rest after so many moves. */
const after = ({ page }, moves) =>
  page.locator(`.table[data-moves="${moves}"]:not([aria-busy])`).waitFor();
const advice = ({ page }) => page.locator(".advice").textContent();
const touch = async (bench, cell) => bench.touch((await pointsOf(bench, ".table", [cell]))[0]);

async function play(bench, level) {
  await draw(bench, level);
  await bench.press("Play");
  await after(bench, 0);
}

/** Keeps the replay, and gives its moves once the command line has verified it. */
async function keptMoves(bench, name = "kept.pop") {
  if (bench.hasFolder) {
    await bench.press("Save the replay");
    await bench.page.getByLabel("A new file in the folder").fill(name);
    await bench.press("Save");
    await bench.page.getByText(`Saved ${name}`).waitFor();
  } else {
    await bench.download("Download the replay", name);
  }
  bench.popcade(`verify ${name}`);
  return [...bench.popcade(`dump ${name}`).matchAll(/^move [1-9][^:]*: (.*)$/gm)].map(
    ([, move]) => move,
  );
}

scenario(
  "swaps, hints, undo and boosters make a replay that verifies",
  EVERYWHERE,
  async (bench) => {
    const { page } = bench;
    await play(bench, POND + BOOSTERS);
    await bench.drag(
      await pointsOf(bench, ".table", [
        [3, 0],
        [3, 1],
      ]),
    );
    await eventually(() => advice(bench), /match/);
    await bench.press("Hint");
    await eventually(async () => (await marked(bench, ".table", "hint")).length, 2);
    const [from, to] = (await marked(bench, ".table", "hint")).map((cell) =>
      cell.split(",").map(Number),
    );
    await touch(bench, from);
    await touch(bench, to);
    await after(bench, 1);
    await bench.press("Undo");
    await after(bench, 0);
    await bench.press("Redo");
    await after(bench, 1);
    await bench.press("Undo");
    await after(bench, 0);

    await bench.drag(
      await pointsOf(bench, ".table", [
        [1, 2],
        [0, 2],
      ]),
    );
    await after(bench, 1);
    await page.reload();
    await after(bench, 1);
    await bench.press(/^Hammer/);
    await touch(bench, [3, 4]);
    await after(bench, 2);
    assert(await page.getByRole("button", { name: "Hammer" }).isDisabled());
    await bench.press(/^Free swap/);
    await bench.drag(
      await pointsOf(bench, ".table", [
        [3, 0],
        [3, 1],
      ]),
    );
    await after(bench, 3);
    await bench.press(/^Extra moves/);
    await after(bench, 4);
    assert.deepEqual(await keptMoves(bench), ["1,2 0,2", "hammer 3,4", "free 3,0 3,1", "extra"]);
    const [{ score }] = bench.json("list kept.pop --json");
    assert.equal(await page.locator(".counter[data-name=score] b").textContent(), String(score));
  },
);

scenario("taps fire specials and pop clusters", EACH_ONCE, async (bench) => {
  await play(bench, POND.replace("42324", "4232H") + 'powerups = "tap"\n');
  await touch(bench, [3, 4]);
  await after(bench, 1);
  assert.deepEqual(await keptMoves(bench), ["tap 3,4"]);

  await bench.page.goto("about:blank");
  await play(
    bench,
    'game = "match3"\nmode = "samegame"\ncolors = 3\nboard = "1112/1113"\n# Another.\n',
  );
  await touch(bench, [0, 3]);
  await bench.page.locator(".advice.fault").waitFor();
  await touch(bench, [1, 1]);
  await after(bench, 1);
  // Six pieces score 16, and each of the two colours left takes off 1.
  assert.equal(await bench.page.locator(".verdict").textContent(), "The game is over14 points");
});

scenario("a pair is steered and dropped", EVERYWHERE, async (bench) => {
  await bench.visit("play?game=puyo&seed=1");
  await after(bench, 0);
  await bench.press("Turn");
  await bench.press("Left");
  await eventually(() => marked(bench, ".table", "landing"), ["12,1", "12,2"]);
  await bench.press("Drop");
  await after(bench, 1);
  await touch(bench, [5, 5]);
  if (bench.isPhone) await touch(bench, [5, 5]);
  await after(bench, 2);
  for (const key of ["ArrowUp", "ArrowUp", "ArrowRight", "ArrowDown"])
    await bench.page.keyboard.press(key);
  await after(bench, 3);
  assert.deepEqual(await keptMoves(bench), ["23", "6N", "4S"]);
});

scenario("a match is played against a chosen bot, and lost", EACH_ONCE, async (bench) => {
  const { page } = bench;
  const pairsPlaced = (count) =>
    eventually(
      () => page.locator(".table .piece > title", { hasText: "field_0" }).count(),
      2 * count,
    );
  await bench.visit("play?game=puyo-versus&seed=1");
  await after(bench, 0);
  await page.getByLabel("Opponent").selectOption("greedy");
  await eventually(() => page.evaluate(() => Object.values(localStorage).join()), /greedy/);
  await bench.press("Left");
  await eventually(() => marked(bench, ".table", "landing"), ["11,1", "12,1"]);
  await bench.press("Drop");
  await pairsPlaced(1);
  await page.reload();
  await pairsPlaced(1);
  assert.equal(await page.getByLabel("Opponent").inputValue(), "greedy");
  await bench.press("Undo");
  await after(bench, 0);
  for (let moves = "0"; (await page.locator(".verdict").textContent()) === "";) {
    await bench.press("Drop");
    const table = page.locator(`.table:not([data-moves="${moves}"], [aria-busy])`);
    moves = await table.getAttribute("data-moves");
  }
  assert.equal(await page.locator(".verdict b").textContent(), "You lost");
  assert.deepEqual(await page.locator(".result").allTextContents(), ["LOST", "WINNER"]);
  await keptMoves(bench);
});

scenario(
  "Old Maid is played to its end, with the others' cards face down",
  EVERYWHERE,
  async (bench) => {
    const { page } = bench;
    await bench.visit("play?game=maid&seed=1");
    const first = await page
      .locator(".table[data-moves]:not([aria-busy])")
      .getAttribute("data-moves");
    const titles = await page.locator(".table .piece > title").allTextContents();
    const others = titles.filter((title) => /hand\([1-9]/.test(title));
    assert(
      others.length > 0 && others.every((title) => title.startsWith("a card")),
      String(titles),
    );
    const card = page.locator(".table .piece:has(.cursor)");
    await card.scrollIntoViewIfNeeded();
    const { x, y } = await card.boundingBox();
    await bench.touch({ x: x + 8, y: y + 20 });
    for (let moves = first; (await page.locator(".verdict").textContent()) === "";) {
      const table = page.locator(`.table:not([data-moves="${moves}"], [aria-busy])`);
      moves = await table.getAttribute("data-moves");
      await page.keyboard.press("Enter");
    }
    await keptMoves(bench);
    const { loser } = bench.json("dump kept.pop --json").at(-1);
    assert.equal(
      await page.locator(".verdict b").textContent(),
      loser === 0 ? "You lost" : "You won",
    );
  },
);

test("a swap by keys is animated", () =>
  withBench(
    "folder desktop",
    async (bench) => {
      const { page } = bench;
      await play(bench, `${POND}[goals]\nred = 3\n`);
      await page.evaluate(() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...settings) {
          window.glided ||= this.matches(".piece");
          return animate.apply(this, settings);
        };
      });
      for (const key of ["ArrowUp", "ArrowUp", "Shift+ArrowUp"]) await page.keyboard.press(key);
      await page.getByText("You won").waitFor();
      assert(await page.evaluate(() => window.glided));
    },
    { reducedMotion: "no-preference" },
  ));
