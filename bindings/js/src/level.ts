import type * as generated from "../wasm/play.js";
import * as check from "./arguments.js";
import { Decoder } from "./decode.js";
import type { Cell } from "./frame.js";
import { type Legend, readLegend } from "./legend.js";
import { type Engine, engineFor } from "./loader.js";
import { type Move, readMove } from "./moves.js";
import { Words } from "./words.js";

/** A level of any of the games. It never changes, and any number of games can share it. */
export class Level {
  /** `match3`, `puyo`, `puyo-versus` or `maid`. */
  readonly game: string;
  /** What its designer calls it. */
  readonly name: string | null;
  readonly legend: Legend;
  /** The module that it lives in, and its games too. */
  readonly #engine: Engine;
  readonly #handle: generated.Level;
  readonly #decoder: Decoder;
  readonly #moves = new Map<number, Move>();

  /**
   * Reads a level file, a Puyo share link, or the name of a game for its default level.
   * @throws {PopcadeError} `bad_text`, with the line and column of the fault.
   */
  static parse(text: string): Level {
    const engine = engineFor(check.text("the level", text));
    return new Level(engine, engine.Level.parse(text));
  }

  /** @internal */
  static of(engine: Engine, handle: generated.Level): Level {
    return new Level(engine, handle);
  }

  /** @internal */
  static partsOf(level: Level): { engine: Engine; handle: generated.Level; decoder: Decoder } {
    if (!(level instanceof Level)) throw check.wrong("level", "from Level.parse()", level);
    return { engine: level.#engine, handle: level.#handle, decoder: level.#decoder };
  }

  private constructor(engine: Engine, handle: generated.Level) {
    if (handle === undefined) throw check.wrong("a level", "made by Level.parse()", engine);
    this.#engine = engine;
    this.#handle = handle;
    this.game = handle.game();
    this.name = handle.name() ?? null;
    this.legend = readLegend(new Words(handle.legend()));
    this.#decoder = new Decoder(this.legend, (code) => this.#move(code));
  }

  /** A level file that states every setting, as replays hold it. */
  get text(): string {
    return this.#handle.text();
  }

  /** Whether `seat` may see what is in `cell`. Frames hold every card, so ask before showing one. */
  isVisible(cell: Cell, seat = 0): boolean {
    const grid = check.whole("the cell's grid", cell?.grid, 0, 0xff);
    const row = check.whole("the cell's row", cell.row, 0, 0xffff);
    const column = check.whole("the cell's column", cell.column, 0, 0xffff);
    return this.#handle.shows(grid, row, column, check.seat(seat));
  }

  #move(code: number): Move {
    let move = this.#moves.get(code);
    if (move === undefined) {
      move = readMove(new Words(this.#handle.describe(code)));
      this.#moves.set(code, move);
    }
    return move;
  }
}
