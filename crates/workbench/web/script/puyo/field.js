// Painting a Puyo field, by pointer or keys.

/** @import { GameAnimation } from "../../../../pages/web/script/data.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { drawToken } from "../../../../pages/web/script/artwork.js";
import { bind } from "../../../../pages/web/script/controls.js";
import { button, clamp, html, icon, iconButton } from "../../../../pages/web/script/dom.js";
import { stillStage } from "../../../../pages/web/script/stage.js";
import { capitalised } from "../app.js";
import { textButton } from "../widgets.js";

export const EMPTY = ".";
export const GARBAGE = "O";
export const HARD_GARBAGE = "H";
/** By the letters that fields are written in. */
const NAMES = new Map([
  ["R", "red"],
  ["G", "green"],
  ["B", "blue"],
  ["Y", "yellow"],
  ["P", "purple"],
  [GARBAGE, "garbage"],
  [HARD_GARBAGE, "hard garbage"],
  [EMPTY, "empty"],
]);

export class FieldPainter {
  brush = "R";
  #puzzle;
  #kinds;
  #stage;
  /** @type {HTMLButtonElement[]} */
  #brushes = [];
  #frame = html("div", { class: "stage-frame", tabindex: 0, role: "application" });
  #spoken = html("p", { class: "unseen", "aria-live": "polite" });
  #cursor;
  #showsCursor = false;
  /** @type {{letter: string, changed: boolean} | undefined} */
  #stroke;

  /**
   * @param {Puzzle} puzzle
   * @param {GameAnimation} sample Any game of Puyo, for its field and its kinds of piece.
   */
  constructor(puzzle, { game, scene }) {
    this.#puzzle = puzzle;
    this.#kinds = scene.kinds;
    const grids = scene.grids.slice(0, 1);
    this.#stage = stillStage({ game, scene: { ...scene, grids }, start: [] });
    this.#cursor = { row: grids[0].rows - 1, column: 0 };
    this.#frame.ariaLabel = "The field. Arrows move, and Space paints.";
    this.#frame.append(this.#stage.element);

    const fall = textButton("Let fall", "drop", () => {
      if (puzzle.look) puzzle.change({ field: puzzle.look.settled });
    });
    fall.disabled = true;
    const tools = html(
      "div",
      { class: "row" },
      iconButton("undo", "Undo", () => puzzle.undo()),
      iconButton("redo", "Redo", () => puzzle.redo()),
      fall,
      textButton("Clear", undefined, () => puzzle.clear()),
    );
    this.element = html("section", { class: "card panel painter" });
    this.element.append(this.#frame, this.palette(), tools, this.#spoken);
    this.bindings = this.#bind();

    this.#listenToPointer();
    puzzle.addEventListener("change", () => this.#draw());
    puzzle.addEventListener("look", () => {
      fall.disabled = String(puzzle.look?.settled) === String(puzzle.position.field);
    });
  }

  /**
   * Buttons that choose the brush. Every such row shows the same choice.
   * @param {string[]} [without] The letters of those to leave out.
   */
  palette(without = []) {
    const letters = [...NAMES.keys()].filter((letter) => !without.includes(letter));
    const buttons = letters.map((letter) => this.#brushButton(letter));
    this.#brushes.push(...buttons);
    this.#choose(this.brush);
    return html("div", { class: "brushes", role: "group", "aria-label": "Brush" }, ...buttons);
  }

  /** @param {string} letter */
  nameOf(letter) {
    return NAMES.get(letter) ?? letter;
  }

  /** @param {string} letter */
  token(letter) {
    const kind = this.#kinds[this.#kindOf(letter)];
    return kind ? drawToken(kind) : icon("erase");
  }

  /** @param {string} letter */
  #kindOf(letter) {
    return this.#kinds.findIndex((kind) => kind.glyph === letter);
  }

  /** @param {string} letter */
  #brushButton(letter) {
    const label = letter === EMPTY ? "Erase" : capitalised(this.nameOf(letter));
    const attributes = { value: letter, title: label, "aria-label": label };
    return button(attributes, () => this.#choose(letter), this.token(letter));
  }

  /** @param {string} letter */
  #choose(letter) {
    this.brush = letter;
    for (const brush of this.#brushes) brush.ariaPressed = String(brush.value === letter);
  }

  #bind() {
    const brushes = [...NAMES].map(([letter, name]) => {
      const key = letter === EMPTY ? "E" : letter;
      const does = letter === EMPTY ? "Erase" : `Paint ${name}`;
      return bind([key.toLowerCase()], key, does, () => this.#choose(letter));
    });
    const paintAtCursor = () => {
      this.#move(0, 0);
      this.#start(this.#cursor, false);
      this.#stroke = undefined;
    };
    return [
      bind(["ArrowLeft"], "←", "Left", () => this.#move(0, -1)),
      bind(["ArrowRight"], "→", "Right", () => this.#move(0, 1)),
      bind(["ArrowUp"], "↑", "Up", () => this.#move(-1, 0)),
      bind(["ArrowDown"], "↓", "Down", () => this.#move(1, 0)),
      bind([" ", "Enter"], "Space", "Paint the cell", paintAtCursor),
      ...brushes,
      bind(["z"], "Z", "Undo", () => this.#puzzle.undo()),
      bind(["Z"], "⇧Z", "Redo", () => this.#puzzle.redo()),
    ];
  }

  #listenToPointer() {
    const { element } = this.#stage;
    element.addEventListener("pointerdown", (press) => {
      const place = this.#stage.placeAt(press);
      if (!place) return;
      element.setPointerCapture(press.pointerId);
      this.#showsCursor = false;
      this.#cursor = place;
      this.#start(place, press.button === 2);
    });
    element.addEventListener("pointermove", (drag) => {
      const place = this.#stage.placeAt(drag);
      if (place) this.#paint(place);
    });
    element.addEventListener("lostpointercapture", () => (this.#stroke = undefined));
    element.addEventListener("contextmenu", (menu) => menu.preventDefault());
  }

  /**
   * A stroke that starts on the brush's own colour erases, so one finger can do both.
   * @param {{row: number, column: number}} place
   * @param {boolean} erases
   */
  #start(place, erases) {
    const old = this.#puzzle.position.field[place.row][place.column];
    this.#stroke = { letter: erases || old === this.brush ? EMPTY : this.brush, changed: false };
    this.#paint(place);
  }

  /** @param {{row: number, column: number}} place */
  #paint({ row, column }) {
    const { field } = this.#puzzle.position;
    const stroke = this.#stroke;
    if (!stroke || field[row][column] === stroke.letter) return;
    const line = [...field[row]].with(column, stroke.letter).join("");
    this.#puzzle.change({ field: field.with(row, line) }, stroke.changed);
    stroke.changed = true;
  }

  /**
   * @param {number} rows
   * @param {number} columns
   */
  #move(rows, columns) {
    const { field } = this.#puzzle.position;
    this.#cursor = {
      row: clamp(this.#cursor.row + rows, 0, field.length - 1),
      column: clamp(this.#cursor.column + columns, 0, field[0].length - 1),
    };
    this.#showsCursor = true;
    this.#frame.focus();
    this.#draw();
  }

  #draw() {
    const { field } = this.#puzzle.position;
    const pieces = new Map();
    for (const [cell, letter] of [...field.join("")].entries()) {
      if (letter !== EMPTY) pieces.set(cell, { cell, kind: this.#kindOf(letter), number: 0 });
    }
    this.#stage.show([{ pieces, counters: [] }]);
    const { row, column } = this.#cursor;
    const cursor = { cell: this.#stage.cellAt("field", row, column), style: "cursor" };
    this.#stage.highlight(this.#showsCursor ? [cursor] : []);
    const place = `Column ${column + 1}, height ${field.length - row}`;
    if (this.#showsCursor)
      this.#spoken.textContent = `${place}: ${this.nameOf(field[row][column])}`;
  }
}
