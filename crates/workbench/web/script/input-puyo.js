// Steering a pair of puyos. Rust says where each placement lands, and whether it can be reached.

/** @import { Game, LegalMove, Place } from "./protocol.js" */
/** @import { Mark, Mover } from "./sitting.js" */
/** @import { Size } from "./strokes.js" */
import { bind } from "../../../pages/web/script/controls.js";
import { clamp, html, iconButton } from "../../../pages/web/script/dom.js";

/** The columns from the axis to the child, when that is above, right, below and left of it. */
const CHILD_OFFSETS = [0, 1, 0, -1];
const FIRST_COLUMN = 2;
/** The rows of the queue in which the axis and the child are. */
const PAIR_ROWS = [1, 0];

export class PuyoInput {
  #move;
  #changed;
  #columns = 1;
  /** The names of the person's own grids. */
  #field = "field";
  #queue = "queue";
  /** @type {LegalMove[]} */
  #legal = [];
  /** The axis's column, from 0. */
  #column = FIRST_COLUMN;
  /** Quarter turns to the right. */
  #turns = 0;
  /** Whether the pointer went down where the pair already was. */
  #drops = false;
  element = html(
    "div",
    { class: "row steering" },
    iconButton("back", "Left", () => this.#steer(this.#column - 1, this.#turns)),
    iconButton("forward", "Right", () => this.#steer(this.#column + 1, this.#turns)),
    iconButton("turn", "Turn", () => this.#steer(this.#column, this.#turns + 1)),
    iconButton("drop", "Drop", () => this.#drop()),
  );
  bindings = [
    bind(["ArrowLeft"], "←", "Left", () => this.#steer(this.#column - 1, this.#turns)),
    bind(["ArrowRight"], "→", "Right", () => this.#steer(this.#column + 1, this.#turns)),
    bind(["ArrowUp", "x"], "↑ X", "Turn right", () => this.#steer(this.#column, this.#turns + 1)),
    bind(["z"], "Z", "Turn left", () => this.#steer(this.#column, this.#turns + 3)),
    bind(["ArrowDown", " ", "Enter"], "↓", "Drop", () => this.#drop()),
  ];

  /**
   * @param {Mover} move
   * @param {() => void} changed
   */
  constructor(move, changed) {
    this.#move = move;
    this.#changed = changed;
  }

  /**
   * @param {Game} game
   * @param {Size} size
   */
  begin({ legal, game, seat }, { columns }) {
    const suffix = game === "puyo-versus" ? `_${seat}` : "";
    this.#field = `field${suffix}`;
    this.#queue = `queue${suffix}`;
    this.#legal = legal;
    this.#columns = columns;
    this.element.inert = legal.length === 0;
    this.#steer(FIRST_COLUMN, 0);
  }

  advice() {
    if (!this.#aimed()) return "The pair cannot get there.";
    return "Point at a column and turn the pair, then drop it.";
  }

  /** @returns {Mark[]} */
  marks() {
    if (this.#legal.length === 0) return [];
    const cells = this.#aimed()?.cells;
    if (!cells) return [{ place: [this.#field, 0, this.#column], style: "faulty" }];
    return cells.map((place, index) => ({
      place,
      style: "landing",
      copyOf: [this.#queue, PAIR_ROWS[index], 0],
    }));
  }

  /** @param {LegalMove} move */
  aim({ text }) {
    this.#column = Number(text[0]) - 1;
    this.#turns = CHILD_OFFSETS.findIndex((_, turns) => placement(this.#column, turns) === text);
  }

  /**
   * A mouse steers as it moves, and drops by a click. A finger drops by a second tap.
   * @param {Place | undefined} place
   * @param {PointerEvent} pointer
   */
  point(place, { type, pointerType }) {
    if (place?.[0] === this.#queue && type === "pointerdown")
      this.#steer(this.#column, this.#turns + 1);
    if (place?.[0] !== this.#field) return;
    const before = this.#column;
    this.#steer(place[2], this.#turns);
    if (type === "pointerdown") this.#drops = pointerType === "mouse" || this.#column === before;
    if (type !== "pointerup") return;
    if (this.#drops) this.#drop();
    this.#drops = false;
  }

  /**
   * The pair is pushed off a wall that it would stick into.
   * @param {number} column
   * @param {number} turns
   */
  #steer(column, turns) {
    this.#turns = turns % CHILD_OFFSETS.length;
    const offset = CHILD_OFFSETS[this.#turns];
    this.#column = clamp(column, Math.max(0, -offset), this.#columns - 1 - Math.max(0, offset));
    this.#changed();
  }

  #aimed() {
    return this.#legal.find(({ text }) => text === placement(this.#column, this.#turns));
  }

  #drop() {
    if (this.#legal.length > 0) this.#move(placement(this.#column, this.#turns));
  }
}

/**
 * A placement as it is written, such as `3N` or `34`.
 * @param {number} column
 * @param {number} turns
 */
function placement(column, turns) {
  const child = column + 1 + CHILD_OFFSETS[turns];
  return `${column + 1}${["N", child, "S", child][turns]}`;
}
