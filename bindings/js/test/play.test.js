import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { init as initAll, Playback } from "popcade";
import { init, Level, Playthrough, PopcadeError, RefusalError } from "popcade/play";
import { FOUR_REDS, golden, playOut } from "./common.js";

const at = (row, column) => ({ row, column });

test("nothing works before init, and one that failed can be tried again", async () => {
  assert.throws(() => Level.parse("puyo"), { kind: "not_loaded", message: /await init\(\)/ });
  await assert.rejects(init(new Uint8Array([1, 2, 3])), {
    kind: "not_loaded",
    message: /bundler/,
  });
  await Promise.all([init(), init()]);
  assert.equal(Level.parse("puyo").game, "puyo");
  assert.throws(() => new Playback(golden("maid-hand.pop")), {
    kind: "not_loaded",
    message: /"popcade"/,
  });
  await initAll();
});

test("a level has its name, its shape and its pieces", () => {
  const { name, legend, text } = Level.parse(FOUR_REDS);
  assert.equal(name, "Four reds 🍒");
  const { rows, columns, holes } = legend.grids.find((grid) => grid.name === "board");
  assert.deepEqual({ rows, columns, holes }, { rows: 3, columns: 5, holes: [at(2, 4)] });
  assert.match(legend.pieces.get("red").color, /^#[0-9a-f]{6}$/);
  assert.deepEqual(Level.parse(text).legend, legend);
});

test("a bad level says where and why", () => {
  const expected = { name: "PopcadeError", kind: "bad_text", line: 2, column: 1 };
  assert.throws(() => Level.parse('game = "match3"\nmovse = 3'), expected);
  assert.throws(() => Level.parse('game = "match3"\nmovse = 3'), /did you mean `moves`/);
  assert.throws(() => Level.parse(`a = ${"[".repeat(100_000)}`), { kind: "bad_text" });
});

test("a frame tells the match and what it made", () => {
  const game = new Playthrough(Level.parse(FOUR_REDS), 7);
  const frame = game.play({ kind: "swap", from: at(1, 1), to: at(0, 1) });
  assert.deepEqual(frame.played, { kind: "swap", from: at(1, 1), to: at(0, 1), text: "1,1 0,1" });
  const [{ pieces, made }] = frame.waves[1].matches;
  const found = pieces.map(({ piece, cell }) => `${piece.color} ${cell.row},${cell.column}`);
  assert.deepEqual(found, ["red 0,0", "red 0,1", "red 0,2", "red 0,3"]);
  assert.deepEqual([made.piece.color, made.cell.row, made.cell.column], ["red", 0, 1]);
  assert.equal(frame.counters.score, game.status().score);
  assert.deepEqual(structuredClone(frame), frame);
});

test("each kind of move is the same as its text", () => {
  const moves = [
    [FOUR_REDS, "free 0,0 0,1", { kind: "free_swap", from: at(0, 0), to: at(0, 1) }],
    [FOUR_REDS, "hammer 2,1", { kind: "hammer", cell: at(2, 1) }],
    [FOUR_REDS, "shuffle", { kind: "shuffle" }],
    [FOUR_REDS, "extra", { kind: "extra_moves" }],
    ["puyo", "32", { kind: "place", column: 2, side: "left" }],
    ["puyo", "6S", { kind: "place", column: 5, side: "down" }],
    ["maid", "1", { kind: "draw", slot: 1 }],
  ];
  for (const [level, text, move] of moves) {
    const play = (move) => new Playthrough(Level.parse(level), 3).play(move);
    assert.deepEqual(play(move), play(text));
    assert.deepEqual(play(text).played, { ...move, text });
  }
});

test("a refused move has a kind, and changes nothing", () => {
  const game = new Playthrough(Level.parse(FOUR_REDS), 7);
  const before = game.save();
  const refused = [
    ["no_match", "0,0 down"],
    ["not_neighbors", { kind: "swap", from: at(0, 0), to: at(2, 2) }],
    ["no_such_move", { kind: "swap", from: at(0, 0), to: at(-1, 0) }],
    ["no_such_move", { kind: "swap", from: at(257, 1), to: at(256, 1) }],
    ["no_such_move", { kind: "draw", slot: 0 }],
    ["no_such_move", "\ud800"],
  ];
  for (const [kind, move] of refused) {
    const isRefusal = (error) => error instanceof RefusalError && error.kind === kind;
    assert.throws(() => game.play(move), isRefusal);
  }
  assert.deepEqual(game.save(), before);
});

test("a wrong argument is refused, and never wrapped or rounded", () => {
  const level = Level.parse(FOUR_REDS);
  const game = new Playthrough(level, 7);
  const freed = new Playthrough(level, 7);
  freed.free();
  freed.free();
  const calls = [
    ...[undefined, -1, 0.5, NaN, "7", 2 ** 53, 2n ** 64n].map(
      (seed) => () => new Playthrough(level, seed),
    ),
    ...[undefined, null, 3, {}, { kind: "swap" }, { kind: "hammer", cell: at(0.5, 0) }].map(
      (move) => () => game.play(move),
    ),
    () => new Playthrough(FOUR_REDS, 7),
    () => new Level(FOUR_REDS),
    () => Level.parse(new Uint8Array(3)),
    () => Playthrough.resume(level, "save"),
    () => game.play({ kind: "place", column: 0, side: "north" }),
    () => game.status(256),
    () => game.hint(3),
    () => game.replay({ note: {} }),
    () => game.replay({ notes: { build: 7 } }),
    () => game.replay({ notes: { long: "x".repeat(1 << 20) } }),
    () => freed.status(),
  ];
  for (const call of calls) {
    const isBad = (error) => error instanceof PopcadeError && error.kind === "bad_argument";
    assert.throws(call, isBad, String(call));
  }
  assert.equal(game.play("1,1 up").number, 1);
});

test("a seed comes back exactly", () => {
  const level = Level.parse("puyo");
  for (const seed of [0, Number.MAX_SAFE_INTEGER, 2n ** 53n + 1n, 2n ** 64n - 1n]) {
    assert.equal(Playthrough.resume(level, new Playthrough(level, seed).save()).seed, seed);
  }
});

test("undo and redo go back and forth", () => {
  const game = new Playthrough(Level.parse(FOUR_REDS), 7);
  assert.deepEqual([game.undo(), game.redo(), game.undone()], [null, null, null]);
  const start = game.pieces();
  const frames = playOut(game);
  const played = frames.map((frame) => frame.played);
  assert.deepEqual(game.moves(), played);
  game.undoAll();
  assert.deepEqual([game.pieces(), game.undone()], [start, played[0]]);
  assert.deepEqual(
    frames.map(() => game.redo()),
    frames,
  );
});

test("a save that cannot be resumed says why", () => {
  const level = Level.parse(FOUR_REDS);
  const save = new Playthrough(level, 7).save();
  assert.throws(() => Playthrough.resume(Level.parse("match3"), save), { kind: "other_level" });
  assert.throws(() => Playthrough.resume(level, save.subarray(0, -9)), { kind: "damaged" });
  assert.throws(() => Playthrough.resume(level, new Uint8Array(99)), { kind: "not_a_replay" });
  const ofAnotherRealm = runInNewContext("Uint8Array.from(save).buffer", { save });
  assert.equal(Playthrough.resume(level, ofAnotherRealm).seed, 7);
});

test("in Old Maid a seat sees its own hand, and one seat loses", () => {
  const level = Level.parse('game = "maid"\nhands = ["5S JK 5H QD", "QC"]');
  const game = new Playthrough(level, 0);
  const seen = game.pieces().filter(({ cell }) => cell.area === "hand" && level.isVisible(cell, 1));
  assert.deepEqual(
    seen.map(({ piece }) => [piece.name, piece.card]),
    [["Q♣", 50]],
  );
  assert.equal(game.giver(), 0);
  const { outcome, loser } = game.play({ kind: "draw", slot: 1 });
  assert.deepEqual([outcome, loser, game.status(0).loser], ["loser", 0, 0]);
  assert.deepEqual([game.status(0).standing, game.status(1).standing], ["lost", "won"]);
});

test("a playback gives the frames of live play, and can be taken over", () => {
  for (const text of [FOUR_REDS, "puyo", "maid"]) {
    const game = new Playthrough(Level.parse(text), 5);
    const frames = [game.opening(), ...playOut(game)];
    const playback = new Playback(game.replay({ notes: { player: "Zoë" } }));
    const { seed, notes, frames: count } = playback.game;
    assert.deepEqual([playback.games, seed, notes.player, count], [1, 5, "Zoë", frames.length]);
    assert.deepEqual([...playback], frames);
    assert.deepEqual([playback.pieces(), playback.status()], [game.pieces(), game.status()]);
    playback.seek(2);
    assert.equal(playback.position, 2);
    assert.deepEqual(playback.takeOver().play(frames[2].played), frames[2]);
  }
});

test("another engine's replay can be watched, but not taken over", () => {
  const playback = new Playback(golden("other-engine.pop"));
  assert.deepEqual([playback.games, playback.game.name, playback.game.level], [4, "gems", null]);
  assert.deepEqual(playback.game.legend.grids[0].fixtures, [{ name: "exit", ...at(2, 0) }]);
  assert.deepEqual([...playback].at(-1).counters, { score: 3 });
  assert.throws(() => playback.takeOver(), { kind: "bad_argument" });
  assert.throws(() => playback.select(4), { kind: "bad_argument" });
  playback.select(1);
  assert.deepEqual([playback.game.name, playback.game.seed], ["snap", 2n ** 64n - 1n]);
});

test("a tap pops its cluster, and elements tell what they need and do", () => {
  const level = Level.parse(`
    game = "match3"
    mode = "blast"
    board = "2334 / 11N2 / M1SS / 42SS"
    [symbols]
    N = "bottle"
    M = "mailbox"
    S = "basket"
    [goals]
    mail = 9
    [elements]
    bottle = { like = "crate", needs = ["red", "blue"] }
    mailbox = { like = "crate", on.gone = ["count mail", "heal"] }
    basket = { damaged_by = ["blast"], size = "2x2" }
  `);
  const game = new Playthrough(level, 1);
  const pieceAt = (row, column) =>
    game.pieces().find(({ cell }) => cell.row === row && cell.column === column).piece;
  assert.deepEqual(pieceAt(1, 2).needs, ["red", "blue"]);
  assert.deepEqual(level.legend.pieces.get(pieceAt(3, 2).name).part, {
    ...at(1, 0),
    rows: 2,
    columns: 2,
  });
  assert.deepEqual(new Set(game.cluster(at(1, 0))), new Set([at(1, 0), at(1, 1), at(2, 1)]));

  const { played, waves } = game.play({ kind: "tap", cell: at(1, 0) });
  assert.equal(played.text, "tap 1,0");
  assert.equal(waves[1].matches[0].pieces.length, 3);
  const [{ kind, source }] = waves[1].reactions;
  assert.deepEqual([kind, source.row, source.column], ["count", 2, 0]);
  assert.deepEqual(pieceAt(1, 2).needs, ["blue"]);
});

test("a hint comes with a warning once a puzzle is lost", () => {
  // Both reds must go beside the two that are there.
  const puzzle = "game = 'puyo'\nboard = 'RR....'\npairs = 'RG BY RB'\ngoals.chain = 1";
  const game = new Playthrough(Level.parse(puzzle), 0);
  assert.equal(game.hintWarning(), null);
  game.play("6N");
  assert.match(game.hintWarning(), /can no longer be solved: undo 1 move/);
});
