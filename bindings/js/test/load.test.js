// In a process of its own, since each test stands on what those before it have loaded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init as initMaid } from "popcade/maid";
import { Level, load, Playthrough } from "popcade/play";
import { FOUR_REDS, playOut } from "./common.js";

const assertLeftOut = (game) => {
  const message = new RegExp(`\`${game}\` is left out`);
  assert.throws(() => Level.parse(game), { kind: "bad_text", message });
};

test("a game's own entry point plays that game, and names any other", async () => {
  await initMaid();
  assert(playOut(new Playthrough(Level.parse("maid"), 1)).length > 0);
  ["match3", "puyo", "puyo-versus"].forEach(assertLeftOut);
});

test("load fetches the level's game and no other", async () => {
  assert.equal((await load(`\ufeff# Saved on Windows.${FOUR_REDS}`)).name, "Four reds 🍒");
  assert.equal((await load("https://ishikawapuyo.net/simu/pe.html?9999")).game, "puyo");
  assertLeftOut("puyo-versus");
  assert.equal((await load("Game='Puyo_Versus'")).game, "puyo-versus");
  await assert.rejects(load("game = 'match3'\nmoves = -1"), { kind: "bad_text", line: 2 });
  await assert.rejects(load(7), { kind: "bad_argument" });
});

test("a bot's fraction is read as Rust reads it", async () => {
  const game = new Playthrough(await load("match3"), 1);
  for (const same of ["target:.7", "target: 7e-1", "target:+0.70"]) {
    assert.deepEqual(game.hint(same), game.hint("target"));
  }
  for (const setting of ["", "0x1", "1.5", "-1", "e", "0.5.", "nan"]) {
    assert.throws(() => game.hint(`player:${setting}`), { kind: "bad_text" });
  }
});

test("a level whose game is not plain to see is read with every game at hand", async () => {
  assert.equal((await load('"game" = "\\u006daid"')).game, "maid");
  await assert.rejects(load("game = 'mach3'"), { message: /did you mean `match3`/ });
});
