// A recorded game, and what is on its table at any moment. Rust has worked out every motion.

/** @import { Footage, Motion, Step, Turn } from "./data.js" */
import { clamp } from "./dom.js";

/**
 * @typedef {{move: number, event: number}} Moment When `event` events of `move` have happened.
 * @typedef {{cell: number, kind: number, number: number}} Standing
 * @typedef {{pieces: Map<number, Standing>, counters: string[]}} Shot The table, by piece id.
 */

/** A shot is kept every so many moves, so that a jump in a long game costs little. */
const MOVES_PER_STILL = 32;

export class Film {
  /** @type {Shot[]} */
  #stills;

  /** @param {Footage} footage */
  constructor(footage) {
    this.footage = footage;
    this.scene = footage.scene;
    this.firstMove = footage.firstMove;
    this.lastMove = footage.firstMove + footage.turns.length - 1;
    const start = { pieces: new Map(), counters: footage.counters };
    applyMotions(start, footage.start);
    this.#stills = [start];
  }

  /**
   * @param {number} move
   * @returns {Turn | undefined}
   */
  turn(move) {
    return this.footage.turns[move - this.firstMove];
  }

  /** @param {number} move */
  steps(move) {
    return this.turn(move)?.steps ?? [];
  }

  /**
   * The table at `moment`; past the film's end, its last.
   * @param {Moment} moment
   */
  shot({ move, event }) {
    const { turns } = this.footage;
    const whole = clamp(move - this.firstMove, 0, turns.length);
    const after = (/** @type {number} */ still, /** @type {number} */ end) => {
      const steps = turns.slice(still * MOVES_PER_STILL, end).flatMap((turn) => turn.steps);
      return advance(this.#stills[still], steps);
    };
    const still = Math.floor(whole / MOVES_PER_STILL);
    for (let next = this.#stills.length; next <= still; next++) {
      this.#stills.push(after(next - 1, next * MOVES_PER_STILL));
    }
    return advance(after(still, whole), this.steps(move).slice(0, event));
  }

  /** How many columns of each grid are ever used: the room that a hand of cards needs. */
  columnsUsed() {
    const { grids } = this.scene;
    const longest = grids.map(() => 1);
    const note = (/** @type {Motion} */ [, cell]) => {
      if (cell === null) return;
      const index = grids.findLastIndex((grid) => grid.first <= cell);
      const column = (cell - grids[index].first) % grids[index].columns;
      longest[index] = Math.max(longest[index], column + 1);
    };
    this.footage.start.forEach(note);
    for (const turn of this.footage.turns)
      turn.steps.forEach((step) => step.motions?.forEach(note));
    return longest;
  }
}

/**
 * The shot that follows from `shot` by `steps`.
 * @param {Shot} shot
 * @param {Step[]} steps
 * @returns {Shot}
 */
export function advance(shot, steps) {
  const next = { pieces: new Map(shot.pieces), counters: [...shot.counters] };
  for (const { motions, counts } of steps) {
    if (motions) applyMotions(next, motions);
    counts?.forEach(([counter, total]) => (next.counters[counter] = total));
  }
  return next;
}

/**
 * @param {Shot} shot
 * @param {Motion[]} motions
 */
function applyMotions({ pieces }, motions) {
  for (const [id, cell, kind, number] of motions) {
    if (cell === null) pieces.delete(id);
    else pieces.set(id, { cell, kind, number });
  }
}
