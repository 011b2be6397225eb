import assert from "node:assert/strict";
import { EACH_ONCE, EVERYWHERE, eventually, scenario } from "./harness.js";

const THREE_CHAIN = ["Y.....", "RB....", "RYB...", "RYB...", "RYB..."];
const PUZZLE = `game = "puyo"
board = ".Y..../.Y..../.RYG../.RYG.."
pairs = "GG RR BB"
[goals]
chain = 3`;
const BRUSHES = { R: "Red", B: "Blue", Y: "Yellow" };
const SITES = {
  puyop: "puyop.com",
  ishikawa: "Ishikawa Puyo",
  pon2: "pon2",
  nexus: "Puyo Nexus",
};

const figures = async ({ page }) =>
  (await page.locator(".chain-figures dd").allTextContents()).map((text) =>
    Number(text.replaceAll(",", "")),
  );
const links = ({ page }) =>
  page.locator(".sites a").evaluateAll((all) => all.map((a) => a.getAttribute("href")));
const caption = ({ page }) => page.locator(".puyo-screen .caption").textContent();
const painted = async ({ page }) =>
  (await page.locator(".painter .piece > title").allTextContents()).sort();

/** The middle of a cell. The frame holds the twelve rows under the hidden one. */
async function pointAt({ page }, row, column) {
  await page.locator(".painter .stage").evaluate((it) => it.scrollIntoView({ block: "center" }));
  return page.locator(".painter .board .frame").evaluate(
    (frame, [row, column]) => {
      const box = frame.getBBox();
      const middle = new DOMPoint(
        box.x + ((column + 0.5) * box.width) / 6,
        box.y + ((row - 0.5) * box.height) / 12,
      );
      const { x, y } = middle.matrixTransform(frame.getScreenCTM());
      return { x, y };
    },
    [row, column],
  );
}

async function paste({ page }, text) {
  const box = page.getByLabel("Paste a link, a field or a level");
  await box.fill(text);
  await box.press("Enter");
}

async function start(bench) {
  await bench.visit("puyo");
  await bench.page.locator(".sites a").first().waitFor();
}

scenario("a painted field has the command line's chain, in steps", EVERYWHERE, async (bench) => {
  await start(bench);
  await bench.press("Clear");
  for (const [letter, brush] of Object.entries(BRUSHES)) {
    await bench.press(brush);
    for (const [index, cell] of [...THREE_CHAIN.join("")].entries()) {
      if (cell !== letter) continue;
      await bench.touch(await pointAt(bench, 8 + Math.floor(index / 6), index % 6));
    }
  }
  const [chain] = bench.json(`puyo chain ${THREE_CHAIN.join("/")} --json`);
  assert.equal(chain.score, 40 + 320 + 640);
  await eventually(() => figures(bench), [chain.chains, chain.score, chain.garbage]);

  await bench.press("Step through");
  for (const points of ["40", "320", "640"]) {
    await bench.press("Next step");
    await eventually(() => caption(bench), new RegExp(`\\b${points} points`));
  }
  await bench.page.reload();
  await eventually(() => figures(bench), [chain.chains, chain.score, chain.garbage]);
});

scenario("a stroke is undone as one, and keys paint too", EACH_ONCE, async (bench) => {
  const { page } = bench;
  await start(bench);
  await bench.press("Clear");
  await bench.drag([await pointAt(bench, 5, 0), await pointAt(bench, 5, 1)]);
  await eventually(() => painted(bench), ["red at field(5,0)", "red at field(5,1)"]);
  await page.getByText("Some puyos float").waitFor();
  await bench.press("Let fall");
  await eventually(() => painted(bench), ["red at field(12,0)", "red at field(12,1)"]);
  await bench.press("Undo");
  await bench.press("Undo");
  await eventually(() => painted(bench), []);
  for (const key of ["g", "ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await eventually(() => painted(bench), ["green at field(6,1)"]);
});

scenario("a pasted link is solved, advised on and copied", EVERYWHERE, async (bench) => {
  const { page } = bench;
  bench.write("puzzle.toml", PUZZLE);
  const linkTo = (site) => bench.popcade(`puyo url puzzle.toml --to ${site}`).trim();
  await start(bench);
  await paste(bench, linkTo("ishikawa"));
  await eventually(() => links(bench), Object.keys(SITES).map(linkTo));
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const [site, name] of Object.entries(SITES)) {
    await bench.press(`Copy the link for ${name}`);
    await eventually(() => page.evaluate(() => navigator.clipboard.readText()), linkTo(site));
  }

  const [suggestion] = bench.json("puyo suggest puzzle.toml --json");
  await bench.press("Ask for a move");
  await eventually(() => page.getByLabel("Take back pair 1").textContent(), suggestion.move);
  const moves = suggestion.candidates.map(({ move }) => move);
  assert.deepEqual(await page.locator(".candidate-moves b").allTextContents(), moves);
  await page.locator(".candidate-moves button").last().click();
  await eventually(() => page.getByLabel("Take back pair 1").textContent(), moves.at(-1));

  const [{ solutions, solution_count }] = bench.json("puyo solve puzzle.toml --json");
  assert(solution_count > 1);
  await bench.press("Solve");
  await page.getByText(new RegExp(`^${solution_count} solutions`)).waitFor();
  const listed = await page.locator(".solutions button").allTextContents();
  assert.deepEqual(listed, solutions.slice(0, 200));
  await bench.press(solutions[1]);
  await page.locator(".chain-figures").getByText("goal met").waitFor();
  await page.locator(".puyo-screen .viewer").waitFor();
});

scenario("pairs and a goal are set by hand, and played", EACH_ONCE, async (bench) => {
  const { page } = bench;
  await start(bench);
  await paste(bench, "R...../RR....");
  await eventually(async () => (await painted(bench)).length, 3);
  await bench.press("Add a pair");
  await bench.press("Blue");
  await bench.press("Pair 1, child: red");
  await page.getByLabel("Reach").selectOption("count");
  await page.getByLabel("Number").fill("4");
  await page.getByLabel("Number").press("Tab");
  await page.locator("select[name=colour]").selectOption("R");
  const goal = 'count = { at_least = 4, color = "red" }';
  bench.write(
    "same.toml",
    `game = "puyo"\nboard = "R...../RR...."\npairs = "RB"\n[goals]\n${goal}`,
  );
  const link = bench.popcade("puyo url same.toml --to pon2").trim();
  await eventually(async () => (await links(bench))[2], link);

  await page.getByLabel("Place pair 1").selectOption("3N");
  await eventually(() => figures(bench), [1, 40, 0]);
  await bench.press("Play it");
  await page.locator('.table[data-moves="0"]').waitFor();
});

scenario(
  "hard garbage is painted and softened, and a hint tells of a lost puzzle",
  EACH_ONCE,
  async (bench) => {
    const { page } = bench;
    await start(bench);
    await paste(bench, "RRRR..");
    await eventually(() => figures(bench), [1, 40, 0]);
    await bench.press("Hard garbage");
    await bench.touch(await pointAt(bench, 12, 4));
    await eventually(() => figures(bench), [1, 50, 0]);
    assert((await painted(bench)).includes("hard_garbage at field(12,4)"));

    await paste(bench, 'game = "puyo"\nboard = "RR...."\npairs = "RR BY"\ngoals.chain = 1');
    await eventually(async () => (await painted(bench)).length, 2);
    await eventually(() => figures(bench), [0, 0, 0]);
    await bench.press("Play it");
    await page.locator('.table[data-moves="0"]').waitFor();
    for (const button of ["Right", "Right", "Drop"]) await bench.press(button);
    await page.locator('.table[data-moves="1"]').waitFor();
    await bench.press("Hint");
    await page.getByText("The puzzle can no longer be solved: undo 1 move.").waitFor();
  },
);

scenario("a field can be pasted anywhere on the view", ["folder desktop"], async (bench) => {
  const { page } = bench;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const pasteByKeys = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+v");
  };
  await start(bench);
  await pasteByKeys("RRRR..");
  await eventually(() => figures(bench), [1, 40, 0]);
  await pasteByKeys("RRRRRRR/R");
  await page.locator(".paste + .fault").getByText("more than 6 cells").waitFor();
});

scenario("a puzzle that is made has one solution", EACH_ONCE, async (bench) => {
  const { page } = bench;
  await start(bench);
  await page.getByLabel("Pairs to place").selectOption("2");
  await bench.press("Make a puzzle");
  await page.getByText("This puzzle has one solution").waitFor();
  await bench.press("Solve");
  await page.getByText("1 solution", { exact: true }).waitFor();
  await page.getByLabel("Number").fill("40");
  await page.getByLabel("Number").press("Tab");
  await bench.press("Make a puzzle");
  await page.locator(".generator + .fault").waitFor();
});

scenario("a long search can be stopped, and bad text is explained", EACH_ONCE, async (bench) => {
  const { page } = bench;
  await start(bench);
  await paste(bench, "https://www.puyop.com/s/%%%");
  await eventually(() => page.locator(".paste + .fault").textContent(), /\w+/);
  await paste(bench, `game = "puyo"\npairs = "${"RG BY RB GY ".repeat(6)}"\n[goals]\nchain = 11`);
  await eventually(() => page.locator(".pairs li").count(), 25);
  await bench.press("Solve");
  await bench.press("Stop");
  await page.getByText("before the search stopped").waitFor();
});
