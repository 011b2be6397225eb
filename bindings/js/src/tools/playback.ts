import type * as generated from "../../wasm/full.js";
import * as check from "../arguments.js";
import type { Bytes, Seed } from "../arguments.js";
import { Decoder } from "../decode.js";
import { PopcadeError } from "../error.js";
import type { Frame, PlacedPiece, Status } from "../frame.js";
import { type Legend, readLegend } from "../legend.js";
import { Level } from "../level.js";
import { tools } from "../loader.js";
import { Playthrough } from "../playthrough.js";
import { Words } from "../words.js";

/** One game of a replay. */
export interface RecordedGame {
  /** Its place in the replay, from 0. */
  readonly number: number;
  /** `match3`, `puyo`, `puyo-versus`, `maid`, or what another engine calls itself. */
  readonly name: string;
  readonly legend: Legend;
  readonly notes: Readonly<Record<string, string>>;
  /** The number of its first frame: 0, unless its start is not in the file. */
  readonly firstFrame: number;
  /** How many frames it has, with the opening. */
  readonly frames: number;
  /** Why it could not be read to its end. The frames before that can be watched. */
  readonly damage: string | null;
  readonly seed: Seed | null;
  /** Its level, if this release has its rules. Without one, frames have no matches or blasts. */
  readonly level: Level | null;
}

/** A replay, one of its games, and a place in that. It gives the same frames as live play did. */
export class Playback implements Iterable<Frame> {
  /** The number of games in the replay. */
  readonly games: number;
  #handle?: generated.Playback;
  #selected: { game: RecordedGame; decoder: Decoder };

  /**
   * Stands before the opening of the first game.
   * @throws {PopcadeError} `not_a_replay`, `damaged` or `too_new`.
   */
  constructor(replay: Bytes) {
    this.#handle = tools().Playback.open(check.bytes("the replay", replay));
    this.games = Number(this.#handle.games());
    this.#selected = readGame(this.#handle);
  }

  /** The game that is being watched. */
  get game(): RecordedGame {
    return this.#selected.game;
  }

  /** The number of the frame that `step()` gives next. */
  get position(): number {
    return this.#playback.position();
  }

  /** Goes to the start of the game numbered `game`, from 0. On an error nothing changes. */
  select(game: number): void {
    this.#playback.select(check.u64("game", game));
    this.#selected = readGame(this.#playback);
  }

  /** Goes to just before the frame with this number, or else to the game's nearer end. */
  seek(frame: number): void {
    this.#playback.seek(check.whole("frame", frame, 0, check.MAX_U32));
  }

  /** Plays the next frame; `null` after the last. */
  step(): Frame | null {
    const frame = this.#playback.step();
    return frame === undefined ? null : this.#selected.decoder.frame(frame);
  }

  /** Steps through the rest of the game. */
  *[Symbol.iterator](): Iterator<Frame> {
    for (let frame = this.step(); frame !== null; frame = this.step()) yield frame;
  }

  /** Every piece on the table, from the back to the front. */
  pieces(): PlacedPiece[] {
    return this.#selected.decoder.pieces(this.#playback.pieces());
  }

  /** How the game stands for `seat`, if it has a level and its opening is past. */
  status(seat = 0): Status | null {
    const status = this.#playback.status(check.seat(seat));
    return status === undefined ? null : this.#selected.decoder.status(status);
  }

  /** The game as it stands, to be played on from here. */
  takeOver(): Playthrough {
    const taken = this.#playback.take_over();
    // Only a game with a level can be taken over.
    return new Playthrough(this.game.level!, taken);
  }

  /** Gives back its memory now, without waiting for the collector. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  get #playback(): generated.Playback {
    return check.alive("playback", this.#handle);
  }
}

function readGame(playback: generated.Playback): { game: RecordedGame; decoder: Decoder } {
  const words = new Words(playback.header());
  const seed = playback.seed();
  const level = playback.level();
  const game = {
    number: words.long(),
    name: words.text(),
    legend: readLegend(words),
    notes: Object.fromEntries(words.list(() => [words.text(), words.text()])),
    firstFrame: words.next(),
    frames: words.next(),
    damage: words.flag() ? words.text() : null,
    seed: seed === undefined ? null : check.toSeed(seed),
    level: level === undefined ? null : Level.of(tools(), level),
  };
  const move = game.level === null ? noMove : Level.partsOf(game.level).decoder.move;
  return { game, decoder: new Decoder(game.legend, move) };
}

function noMove(): never {
  throw new PopcadeError("internal", "a game without a level names no move");
}
