// Plays the shared scripts, as bindings/scripts/README.md sets out.
//
//     node test/scripts.js OUT SCRIPT...

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { init as initMaid } from "popcade/maid";
import { init as initMatch3 } from "popcade/match3";
import { Level, Playthrough } from "popcade/play";
import { init as initPuyo } from "popcade/puyo";
import { init as initVersus } from "popcade/puyo-versus";

const dash = (value) => value ?? "-";
const cell = ({ area, row, column }) => `${area}:${row},${column}`;
const piece = ({ id, color, kind, number, name }) =>
  [id, dash(color), kind, number, name].join(":");
const placed = (one) => `${piece(one.piece)}@${cell(one.cell)}`;

class Runner {
  log = "";

  constructor(folder) {
    this.folder = folder;
  }

  follow(line) {
    const [word, rest] = splitOnce(line);
    this.commands[word](rest);
    if (word !== "level") this.status(this.game.status());
  }

  commands = {
    level: (path) => (this.level = Level.parse(readFileSync(join(this.folder, path), "utf8"))),
    start: (seed) => {
      this.game = new Playthrough(this.level, BigInt(seed));
      this.frame(this.game.opening());
    },
    play: (move) => this.play(move),
    refuse: (rest) => {
      const [kind, move] = splitOnce(rest);
      const isThatKind = (error) => {
        this.line("refused", error.message);
        return error.kind === kind;
      };
      assert.throws(() => this.game.play(move), isThatKind);
    },
    legal: (index) => {
      const moves = this.game.legalMoves();
      this.play(moves[index % moves.length]);
    },
    hint: (bot) => this.play(this.game.hint(bot)),
    finish: (bot) => {
      for (let move; (move = this.game.hint(bot));) this.play(move);
    },
    undo: () => this.undone(this.game.undo()),
    undo_turn: (seat) => this.undone(this.game.undoTurn(Number(seat))),
    redo: () => this.frame(this.game.redo()),
    resume: () => {
      this.game = Playthrough.resume(this.level, this.game.save());
      this.pieces();
    },
  };

  play(move) {
    this.frame(this.game.play(move));
  }

  line(...words) {
    this.log += `${words.map(dash).join(" ")}\n`;
  }

  undone(move) {
    this.line("undone", move.text);
    this.pieces();
  }

  pieces() {
    for (const one of this.game.pieces()) this.line("piece", placed(one));
  }

  status({ standing, seatToMove, outcome, score, movesPlayed, movesLeft, stars, goals }) {
    this.line("status", standing, seatToMove, outcome, score, movesPlayed, movesLeft, stars);
    for (const goal of goals) this.line("goal", goal.left, goal.target, goal.name);
  }

  frame(frame) {
    this.line("frame", frame.number, frame.seat, frame.points, frame.outcome, frame.played?.text);
    for (const wave of frame.waves) {
      this.line("wave", wave.points);
      for (const { from, to } of wave.flights) this.line("flight", cell(from), cell(to));
      for (const { points, made, pieces } of wave.matches) {
        this.line("match", points, made && placed(made), ...pieces.map(placed));
      }
      for (const blast of wave.blasts) {
        const cause = [blast.kind, blast.trigger, blast.triggerIndex, cell(blast.source)];
        this.line("blast", ...cause, blast.piece && piece(blast.piece), ...blast.cells.map(cell));
      }
      for (const { kind, source, cells } of wave.reactions) {
        this.line("reaction", kind, cell(source), ...cells.map(cell));
      }
      for (const beat of wave.beats) this.beat(beat);
    }
  }

  beat(beat) {
    this.line("beat", beat.kind, beat.millis, beat.ticks);
    for (const path of beat.paths) {
      const stops = path.stops.map((stop) => `${stop.tick}@${cell(stop.cell)}`);
      this.line("path", path.action, piece(path.piece), ...stops);
    }
    for (const mark of beat.marks) this.line("mark", cell(mark));
    for (const { counter, kind, by, value } of beat.counts) {
      const index = this.level.legend.counters.findIndex(({ name }) => name === counter);
      this.line("count", index, kind, by, value);
    }
  }
}

function splitOnce(line) {
  const [first, ...rest] = line.split(" ");
  return [first, rest.join(" ")];
}

await Promise.all([initMaid(), initMatch3(), initPuyo(), initVersus()]);
const [out, ...scripts] = process.argv.slice(2);
mkdirSync(out, { recursive: true });
for (const script of scripts) {
  const runner = new Runner(dirname(script));
  const lines = readFileSync(script, "utf8").split(/\r?\n/);
  for (const line of lines) if (line !== "" && !line.startsWith("#")) runner.follow(line);
  const name = basename(script, ".txt");
  writeFileSync(join(out, `${name}.pop`), runner.game.replay({ notes: { script: name } }));
  writeFileSync(join(out, `${name}.log`), runner.log);
}
