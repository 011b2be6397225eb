// A match of Puyo: where its two fields stand, and the scoreboard that is drawn around them.

/** @import { Grid, Scene, Versus } from "./data.js" */
/** @import { Layout } from "./layout.js" */
import { art } from "./artwork.js";
import { grouped, range, refill, svg } from "./dom.js";
import { CELL, FRAME, addSpots } from "./layout.js";

const FIELD_WIDTH = 6 * CELL;
const FIELD_TOP = 170;
const FIELD_BOTTOM = FIELD_TOP + 13 * CELL;
const MATCH_WIDTH = 1620;
const MIDDLE = MATCH_WIDTH / 2;
const FIELD_LEFTS = [FRAME, MATCH_WIDTH - FRAME - FIELD_WIDTH];
/** The pair in hand, and the two after it. */
const PAIR_PLACES = [
  { y: FIELD_TOP + 16, scale: 0.95 },
  { y: FIELD_TOP + 262, scale: 0.72 },
  { y: FIELD_TOP + 448, scale: 0.72 },
];
/** What the signs over a field are worth: a crown, a moon, a star, a rock, a row and one puyo. */
const SIGN_WORTHS = [720, 360, 180, 30, 6, 1];
const GARBAGE_DROP = 5 * CELL;
const MOST_SIGNS = 6;
const FRAMES_PER_SECOND = 60;

/**
 * The fields stand at the sides, with each seat's pairs beside its own.
 * @param {Grid[]} grids Each seat's field, and then its queue.
 * @returns {Layout}
 */
export function layOutMatch(grids) {
  /** @type {Layout} */
  const layout = {
    spots: [],
    boards: [],
    trays: [],
    width: MATCH_WIDTH,
    height: FIELD_BOTTOM + 110,
  };
  const board = { numbered: false, pitch: CELL };
  for (const [seat, x] of FIELD_LEFTS.entries()) {
    const [field, queue] = grids.slice(2 * seat);
    layout.boards.push({ ...board, grids: [field], x, y: FIELD_TOP, scale: 1 });
    addSpots(layout, [field], 1, false, (row, column) => [
      x + column * CELL,
      FIELD_TOP + row * CELL,
    ]);
    for (const spot of layout.spots.slice(field.first)) spot.drop = GARBAGE_DROP;
    for (const [lane, { y, scale }] of PAIR_PLACES.entries()) {
      const size = CELL * scale;
      const left = MIDDLE + (seat === 0 ? -92 : 92) - size / 2;
      layout.boards.push({ ...board, grids: [{ ...queue, columns: 1 }], x: left, y, scale });
      for (const row of range(queue.rows)) {
        layout.spots[queue.first + row * queue.columns + lane] = {
          x: left,
          y: y + row * size,
          width: size,
          height: size,
          scale,
          place: { grid: queue.name, row, column: lane },
          hidden: false,
          card: false,
        };
      }
    }
  }
  return layout;
}

/** The clock, and each seat's score, garbage, chain and result. */
export class Scoreboard {
  #scene;
  #versus;
  #seats;
  #clock = svg("text", { class: "clock", x: MIDDLE, y: 1010 });
  #margin = svg("text", { class: "margin", x: MIDDLE, y: 1085 });
  #target = svg("text", { class: "target", x: MIDDLE, y: 1330 });

  /**
   * @param {Scene} scene
   * @param {Versus} versus
   */
  constructor(scene, versus) {
    this.#scene = scene;
    this.#versus = versus;
    this.#seats = versus.names.map((name, seat) => new SeatBoard(name, seat));
    /** What lies behind the pieces. */
    this.back = svg("g", { class: "scoreboard" }, ...this.#seats.map((seat) => seat.back));
    this.element = svg(
      "g",
      { class: "scoreboard" },
      svg("text", { class: "heading", x: MIDDLE, y: FIELD_TOP - 48 }, "PAIRS"),
      this.#clock,
      this.#margin,
      this.#target,
      svg("text", { x: MIDDLE, y: 1390 }, "points per"),
      svg("text", { x: MIDDLE, y: 1442 }, "garbage"),
      ...this.#seats.map((seat) => seat.element),
    );
  }

  /** @param {string[]} totals */
  show(totals) {
    const total = (/** @type {string} */ name) =>
      Number(totals[this.#scene.counters.findIndex((counter) => counter.name === name)]);
    const frame = total("frame");
    const toMargin = this.#versus.marginFrame - frame;
    const margin = `margin in ${minutes(Math.ceil(toMargin / FRAMES_PER_SECOND))}`;
    write(this.#clock, minutes(Math.floor(frame / FRAMES_PER_SECOND)));
    write(this.#margin, toMargin > 0 ? margin : "margin time");
    write(this.#target, String(total("target")));
    this.element.classList.toggle("in-margin", toMargin <= 0);
    this.#seats.forEach((board, seat) => board.show((name) => total(`${name}_${seat}`)));
  }

  /** @param {boolean} isAtEnd Whether all that was recorded has been shown. */
  showResult(isAtEnd) {
    const { isOver, loser } = this.#versus;
    for (const [seat, board] of this.#seats.entries()) {
      const result = loser === null ? "draw" : loser === seat ? "lost" : "winner";
      board.showResult(isAtEnd && isOver ? result : "");
    }
  }
}

class SeatBoard {
  #signs = svg("g", { class: "signs" });
  #waiting = svg("text", { class: "waiting", x: FIELD_WIDTH / 2, y: 24 });
  #score = svg("text", { class: "score", x: FIELD_WIDTH, y: FIELD_BOTTOM + 70 });
  #chain = drawBanner("chain", FIELD_TOP + 50, 330, 88);
  #allClear = drawBanner("all-clear", FIELD_TOP + 250, 440, 96);
  #result = drawBanner("result", FIELD_TOP + 650, 540, 170);
  #shownGarbage = "";

  /**
   * @param {string} name
   * @param {number} seat
   */
  constructor(name, seat) {
    const transform = `translate(${FIELD_LEFTS[seat]})`;
    const numbers = range(6).map((column) =>
      svg("text", { x: (column + 0.5) * CELL, y: FIELD_TOP + 44 }, String(column + 1)),
    );
    this.back = svg("g", { "data-seat": seat, transform }, ...numbers, this.#allClear.element);
    this.element = svg(
      "g",
      { class: "seat", "data-seat": seat, transform },
      svg("rect", { class: "shelf", x: -FRAME, y: 56, width: 632, height: 108, rx: 24 }),
      this.#signs,
      this.#waiting,
      svg("text", { class: "name", x: 0, y: FIELD_BOTTOM + 70 }, name),
      this.#score,
      this.#chain.element,
      this.#result.element,
    );
  }

  /** @param {(name: string) => number} total One of the seat's counters. */
  show(total) {
    write(this.#score, grouped(total("score")));
    this.#chain.say(total("chain") > 1 ? `${total("chain")}-chain` : "");
    this.#allClear.say(total("all_clear") > 0 ? "ALL CLEAR" : "");
    const committed = total("committed");
    const pending = total("pending");
    if (this.#shownGarbage === `${committed} ${pending}`) return;
    this.#shownGarbage = `${committed} ${pending}`;
    refill(this.#signs, drawSigns(committed, pending));
    refill(this.#waiting, [
      committed > 0 && svg("tspan", { class: "committed" }, `${committed} committed`),
      committed > 0 && pending > 0 && " + ",
      pending > 0 && `${pending} pending`,
    ]);
  }

  /** @param {string} result */
  showResult(result) {
    this.element.dataset.result = result;
    this.#result.say(result.toUpperCase());
  }
}

/**
 * The largest signs that add up to the garbage. Those with none of the committed in them are faint.
 * @param {number} committed
 * @param {number} pending
 */
function drawSigns(committed, pending) {
  const signs = [];
  let counted = 0;
  for (const worth of SIGN_WORTHS) {
    while (committed + pending - counted >= worth && signs.length < MOST_SIGNS) {
      const style = counted < committed ? "committed" : "pending";
      signs.push(art(`garbage-${worth}`, { class: style, x: signs.length * CELL, y: 60 }));
      counted += worth;
    }
  }
  return signs;
}

/**
 * Words on a plate across a field, which is not drawn while it has none.
 * @param {string} style
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function drawBanner(style, y, width, height) {
  const box = { x: (FIELD_WIDTH - width) / 2, y: y - height / 2, width, height };
  const text = svg("text", { x: FIELD_WIDTH / 2, y });
  const plate = svg("rect", { ...box, rx: Math.min(48, height / 2) });
  const element = svg("g", { class: `banner ${style}`, display: "none" }, plate, text);
  const say = (/** @type {string} */ words) => {
    write(text, words);
    element.setAttribute("display", words ? "inline" : "none");
  };
  return { element, say };
}

/**
 * Most beats change no text, and need not have it laid out again.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} seconds */
function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
