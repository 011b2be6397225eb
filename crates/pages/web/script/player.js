// The moment being watched in one recording, or in two at once, and the ways of changing it.

/** @import { Beat } from "./beats.js" */
/** @import { Tempo } from "./stage.js" */
/** @import { Recording, Moment, Snapshot } from "./recording.js" */
import { firstBeat } from "./beats.js";
import { clamp, reducedMotion } from "./dom.js";
import { advance } from "./recording.js";
import { Stage } from "./stage.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** Milliseconds at normal speed. */
const REST_BETWEEN_MOVES = 260;
const REWIND = 180;
const FLIGHT = 520;

/** @typedef {{recording: Recording, stage: Stage, snapshot: Snapshot}} Screen */

/** Tells of each change by a `change` event. */
export class Player extends EventTarget {
  speed = 1;
  /** @type {Moment | undefined} Where the animation that is running will stop. */
  #goal;
  #timer = 0;

  /**
   * @param {Recording[]} recordings
   * @param {Moment[]} stops Moments at which playing pauses by itself.
   */
  constructor(recordings, stops) {
    super();
    this.stops = stops;
    this.firstMove = Math.min(...recordings.map((recording) => recording.firstMove));
    this.lastMove = Math.max(...recordings.map((recording) => recording.lastMove));
    /** @type {Moment} */
    this.moment = { move: this.firstMove, event: 0 };
    /** @type {Screen[]} */
    this.screens = recordings.map((recording) => ({
      recording,
      stage: new Stage(recording),
      snapshot: recording.snapshot(this.moment),
    }));
  }

  get playing() {
    return this.#goal !== undefined;
  }

  /** Whether the move being watched has played out. */
  get settled() {
    return this.moment.event === this.endOf(this.moment.move).event;
  }

  get ended() {
    return this.settled && this.moment.move === this.lastMove;
  }

  /**
   * The moment at which `move` has played out.
   * @param {number} move
   * @returns {Moment}
   */
  endOf(move) {
    move = clamp(move, this.firstMove, this.lastMove);
    return {
      move,
      event: Math.max(...this.screens.map(({ recording }) => recording.steps(move).length)),
    };
  }

  /**
   * @param {Moment} moment Any at all.
   * @returns {Moment}
   */
  nearest({ move, event }) {
    const end = this.endOf(move);
    return move === end.move ? { move, event: clamp(event, 0, end.event) } : end;
  }

  /**
   * Pauses at the moment nearest to `moment`.
   * @param {Moment} moment
   * @param {number} [duration] The time over which pieces glide there.
   */
  jump(moment, duration = 0) {
    this.#halt();
    this.moment = this.nearest(moment);
    for (const screen of this.screens) {
      screen.snapshot = screen.recording.snapshot(this.moment);
      screen.stage.show([screen.snapshot], unlessStill({ manner: "carry", duration }));
    }
    this.#tell();
  }

  /** @param {number} move */
  jumpToMove(move) {
    this.jump(this.endOf(move));
  }

  /** Plays up to the next caption. Asked again meanwhile, it skips there and goes on. */
  nextStep() {
    if (this.#goal && !isBefore(this.#stepAfter(), this.#goal)) this.jump(this.#goal);
    this.#playTo(this.#stepAfter());
  }

  previousStep() {
    const { move, event } = this.moment;
    const earlier = this.#captionPoints(move).filter((at) => at < event);
    const start = move > this.firstMove ? this.endOf(move - 1) : { move, event: 0 };
    this.jump(
      earlier.length > 0 ? { move, event: earlier.reduce((a, b) => Math.max(a, b)) } : start,
      REWIND,
    );
  }

  nextEvent() {
    this.#halt();
    if (!this.ended) this.#playBeat(1);
    this.#tell();
  }

  previousEvent() {
    let { move, event } = this.moment;
    if (event === 0 && move > this.firstMove) ({ move, event } = this.endOf(move - 1));
    const leavesMove = event <= 1 && move > this.firstMove;
    this.jump(leavesMove ? this.endOf(move - 1) : { move, event: event - 1 }, REWIND);
  }

  /** Plays the next move. Asked again meanwhile, it skips to that move's end and goes on. */
  nextMove() {
    if (this.playing) this.jumpToMove(this.moment.move);
    this.#playTo(this.endOf(this.moment.move + Number(this.settled)));
  }

  previousMove() {
    this.jump(this.endOf(this.moment.move - 1), REWIND);
  }

  play() {
    if (this.ended) this.jump({ move: this.firstMove, event: 0 });
    this.#playTo(this.endOf(this.lastMove));
  }

  pause() {
    this.#halt();
    this.#tell();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#tell();
  }

  /** Lays the stages out afresh, for a window of another width. */
  restage() {
    for (const screen of this.screens) {
      const stage = new Stage(screen.recording);
      stage.show([screen.snapshot]);
      screen.stage.element.replaceWith(stage.element);
      screen.stage = stage;
    }
    this.#tell();
  }

  /** @param {number} move */
  #captionPoints(move) {
    return this.screens.flatMap(({ recording }) => recording.captions(move).map(({ at }) => at));
  }

  /** @returns {Moment} */
  #stepAfter() {
    if (this.ended) return this.moment;
    const { move, event } = this.settled ? { move: this.moment.move + 1, event: -1 } : this.moment;
    const later = this.#captionPoints(move).filter((at) => at > event);
    return { move, event: later.reduce((a, b) => Math.min(a, b), this.endOf(move).event) };
  }

  /** @param {Moment} goal */
  #playTo(goal) {
    this.#halt();
    const ahead = this.stops.filter((stop) => isBefore(this.moment, stop));
    this.#goal = ahead.reduce((a, b) => (isBefore(b, a) ? b : a), goal);
    this.#carryOn();
  }

  #carryOn() {
    const goal = this.#goal;
    if (!goal || !isBefore(this.moment, goal)) return this.pause();
    const next = this.#beatStart();
    const duration = this.#playBeat(next.move === goal.move ? goal.event - next.event : Infinity);
    const goesOn = isBefore(this.moment, goal);
    const rest = this.settled && goesOn ? REST_BETWEEN_MOVES / this.speed : 0;
    const pause = goesOn ? this.#pauseBeforeBeat() : undefined;
    const wait = pause === undefined ? duration + rest : pause / this.speed;
    this.#timer = window.setTimeout(() => this.#carryOn(), wait);
    this.#tell();
  }

  /** In a game with a clock, the time from the last beat's start to the next's. */
  #pauseBeforeBeat() {
    // Two recordings keep in step by their events, and their clocks may differ.
    if (this.screens.length > 1) return undefined;
    const { move, event } = this.#beatStart();
    return this.screens[0].recording.steps(move)[event]?.pause;
  }

  /** @returns {Moment} */
  #beatStart() {
    return this.settled ? { move: this.moment.move + 1, event: 0 } : this.moment;
  }

  /**
   * Animates the next beat, and says how long that will take.
   * @param {number} most The most events to take.
   */
  #playBeat(most) {
    const { move, event } = this.#beatStart();
    const overlaps = this.playing && this.#pauseBeforeBeat() !== undefined;
    const beatsOf = (/** @type {number} */ count) =>
      this.screens.map(({ recording }) =>
        firstBeat(recording.steps(move).slice(event, event + count)),
      );
    const captions = this.screens.map(({ recording }) => recording.captions(move));
    // Flyers must arrive before what they land on pops.
    const landing = captions
      .flat()
      .find(({ at, flights }) => at === event + 1 && flights.length > 0);
    // Two recordings keep in step: each takes as many events as the shorter beat has.
    const lengths = beatsOf(landing ? Math.min(1, most) : most).map(
      ({ ticks }) => ticks.flat().length,
    );
    const count = lengths.some(Boolean) ? Math.min(...lengths.filter(Boolean)) : 0;
    const beats = beatsOf(count);
    const duration =
      Math.max(landing ? FLIGHT : 0, ...beats.map((beat) => beat.millis)) / this.speed;
    this.screens.forEach((screen, index) => {
      const scored = captions[index].find(({ at }) => at >= event && at < event + count);
      const flights = captions[index].find(({ at }) => at === event + count)?.flights;
      perform(screen, beats[index], { duration, scored, flights }, overlaps);
    });
    this.moment = { move, event: event + count };
    return duration;
  }

  #halt() {
    clearTimeout(this.#timer);
    this.#goal = undefined;
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {Screen} screen
 * @param {Beat} beat
 * @param {Omit<Tempo, "manner">} tempo
 * @param {boolean} overlaps Whether the beats before it go on meanwhile.
 */
function perform(screen, { manner, ticks }, tempo, overlaps) {
  const snapshots = ticks.map((steps) => (screen.snapshot = advance(screen.snapshot, steps)));
  const marks = ticks.flat().flatMap((step) => step.marks ?? []);
  screen.stage.show(snapshots, unlessStill({ manner, marks, ...tempo }), overlaps);
}

/** @param {Tempo} tempo */
function unlessStill(tempo) {
  return tempo.duration > 0 && !reducedMotion.matches ? tempo : undefined;
}

/**
 * @param {Moment} a
 * @param {Moment} b
 */
export function isBefore(a, b) {
  return a.move < b.move || (a.move === b.move && a.event < b.event);
}
