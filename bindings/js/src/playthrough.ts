import type * as generated from "../wasm/play.js";
import * as check from "./arguments.js";
import type { Bot, Bytes, Seed } from "./arguments.js";
import type { Decoder } from "./decode.js";
import type { Frame, PlacedPiece, Status } from "./frame.js";
import { Level } from "./level.js";
import { type Move, type MoveInput, numbersOf, type Position } from "./moves.js";
import { Words } from "./words.js";

/** A game in play. It records as it goes. */
export class Playthrough {
  readonly level: Level;
  /** The seed that it started with. */
  readonly seed: Seed;
  readonly #decoder: Decoder;
  #handle?: generated.Playthrough;

  /** Starts a game. The same level, seed and moves give the same game in every language. */
  constructor(level: Level, seed: Seed);
  /** @internal */
  constructor(level: Level, started: generated.Playthrough);
  constructor(level: Level, seed: Seed | generated.Playthrough) {
    const { engine, handle, decoder } = Level.partsOf(level);
    const Handle = engine.Playthrough;
    this.#handle = seed instanceof Handle ? seed : Handle.start(handle, check.u64("seed", seed));
    this.#decoder = decoder;
    this.level = level;
    this.seed = check.toSeed(this.#handle.seed());
  }

  /**
   * Goes on from a save or a replay, with undo and the recording intact. Draw its `pieces()`.
   * @throws {PopcadeError} `not_a_replay`, `damaged`, `too_new` or `other_level`.
   */
  static resume(level: Level, save: Bytes): Playthrough {
    const { engine, handle } = Level.partsOf(level);
    const resumed = engine.Playthrough.resume(handle, check.bytes("the save", save));
    return new Playthrough(level, resumed);
  }

  /** Frame 0, in which the pieces are dealt. */
  opening(): Frame {
    return this.#decoder.frame(this.#game.opening());
  }

  /**
   * Plays a move to its end. As text, it is what a person would type, such as `3,4 right`.
   * @throws {RefusalError} If the rules do not allow it. Nothing has changed then.
   */
  play(move: MoveInput | string): Frame {
    const game = this.#game;
    const frame = typeof move === "string" ? game.play_text(move) : game.play(...numbersOf(move));
    return this.#decoder.frame(frame);
  }

  /** The ordinary moves that can be played now, in a fixed order. Boosters are not among them. */
  legalMoves(): Move[] {
    return this.#movesOf(this.#game.legal_moves());
  }

  /** The moves that stand, in order. */
  moves(): Move[] {
    return this.#movesOf(this.#game.moves());
  }

  /** A good move, or `null` once the game is over. Asking again gives the same one. */
  hint(bot: Bot = "search"): Move | null {
    return this.#moveOf(this.#game.hint(check.text("bot", bot)));
  }

  /** What to say beside a hint that will not help: that a Puyo puzzle can no longer be solved. */
  hintWarning(): string | null {
    return this.#game.hint_warning() ?? null;
  }

  /** Takes back the last move, if there is one, and gives it. Draw the `pieces()` afresh. */
  undo(): Move | null {
    return this.#moveOf(this.#game.undo());
  }

  /** Takes back the last move of `seat`, and gives it. The other seats' replies go with it. */
  undoTurn(seat = 0): Move | null {
    return this.#moveOf(this.#game.undo_turn(check.seat(seat)));
  }

  /** Takes back every move. They can be redone. */
  undoAll(): void {
    this.#game.undo_all();
  }

  /** The move that `redo()` would play. Playing any other forgets it. */
  undone(): Move | null {
    return this.#moveOf(this.#game.undone());
  }

  /** Plays again the move that was undone last, if there is one. */
  redo(): Frame | null {
    const frame = this.#game.redo();
    return frame === undefined ? null : this.#decoder.frame(frame);
  }

  /** How the game stands for `seat`. */
  status(seat = 0): Status {
    return this.#decoder.status(this.#game.status(check.seat(seat)));
  }

  /** Every piece on the table, from the back to the front. */
  pieces(): PlacedPiece[] {
    return this.#decoder.pieces(this.#game.pieces());
  }

  /** In match-3, the cells of one colour that are joined to `cell`: what a tap there would pop. */
  cluster(cell: Position): Position[] {
    const row = check.whole("the cell's row", cell?.row, 0, 0xff);
    const column = check.whole("the cell's column", cell.column, 0, 0xff);
    return new Words(this.#game.cluster(row, column)).list((words) => words.position());
  }

  /** In Old Maid, the seat that the next card is drawn from, unless the game is over. */
  giver(): number | null {
    return this.#game.giver() ?? null;
  }

  /** About a kilobyte, for `Playthrough.resume` in any language and any later release. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#game.save() as Uint8Array<ArrayBuffer>;
  }

  /** The `.pop` file of the game as it was finally played, without the moves that were undone. */
  replay(options: { notes?: Record<string, string> } = {}): Uint8Array<ArrayBuffer> {
    const { notes = {} } = check.options(options, ["notes"]);
    return this.#game.replay(check.notes(notes)) as Uint8Array<ArrayBuffer>;
  }

  /** Gives back its memory now. A loop of many thousands of games must not wait for the collector. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  get #game(): generated.Playthrough {
    return check.alive("playthrough", this.#handle);
  }

  #moveOf(code: number | undefined): Move | null {
    return code === undefined ? null : this.#decoder.move(code);
  }

  #movesOf(codes: Uint32Array): Move[] {
    const moves = [];
    for (const code of codes) moves.push(this.#decoder.move(code));
    return moves;
  }
}
