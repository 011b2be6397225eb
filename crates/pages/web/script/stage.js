// The picture of a table. It shows a snapshot, and animates the difference from one snapshot to the next.

/** @import { Caption, GameAnimation, Manner, Scene } from "./data.js" */
/** @import { Place } from "./layout.js" */
/** @import { Snapshot, Standing } from "./recording.js" */
import { drawCardBack, drawPiece, inColorOfWhole } from "./artwork.js";
import { narrowScreen, refill, svg } from "./dom.js";
import { journey, transformTo } from "./journey.js";
import { layOut } from "./layout.js";
import { drawCover, drawFlight, drawFlyer, drawLink, drawPoints, flightFrames } from "./marks.js";
import { Recording } from "./recording.js";
import { drawScenery } from "./scenery.js";
import { Scoreboard, layOutMatch } from "./versus.js";

/**
 * @typedef {Standing & {element: SVGGElement}} Sprite
 *
 * @typedef {object} Highlight
 * @property {number} cell
 * @property {string} style
 * @property {number} [strength]
 * @property {string} [text]
 * @property {number} [copyOf] A cell whose piece is drawn here too, in place of an outline.
 *
 * @typedef {object} Tempo
 * @property {Manner} manner
 * @property {number} duration
 * @property {number[]} [marks] Cells to flash.
 * @property {Caption} [scored] A caption whose points rise from the board.
 * @property {Caption["flights"]} [flights]
 *
 * @typedef {Pick<GameAnimation, "game" | "start"> & {scene: Pick<Scene, "grids" | "kinds">}} Picture
 */

/**
 * A stage that shows the table that `picture`, which may be a whole animation, starts with.
 * @param {Picture} picture
 * @param {{numbered?: boolean}} [options]
 */
export function stillStage(picture, options) {
  const scene = { counters: [], verbs: [], ...picture.scene };
  const nothing = { faceDown: [], counters: [], firstMove: 0, turns: [], ending: "" };
  const unmarked = { faults: [], remarks: [], versus: null };
  const recording = new Recording({ ...nothing, ...unmarked, ...picture, scene });
  const stage = new Stage(recording, options);
  stage.show([recording.snapshot({ move: recording.firstMove, event: 0 })]);
  return stage;
}

export class Stage {
  /** @type {Map<number, Sprite>} */
  #sprites = new Map();
  /** @type {Set<Animation>} */
  #running = new Set();
  /** Tints that would spoil the colours of pieces if they lay over them. */
  #underlay = svg("g");
  #pieces = svg("g", { class: "pieces" });
  /** What lasts only as long as an animation. */
  #effects = svg("g", { class: "effects" });
  #highlights = svg("g", { class: "highlights" });
  #notes = svg("g", { class: "notes" });
  /** @type {Element[]} Highlights that lie in cards, so that the next card overlaps them. */
  #onCards = [];
  #kinds;
  #layout;
  #faceDown;

  /**
   * @param {Recording} recording
   * @param {{numbered?: boolean}} [options] Whether rows and columns are numbered.
   */
  constructor(recording, { numbered = true } = {}) {
    const { kinds, grids } = recording.scene;
    const { versus } = recording.animation;
    this.#kinds = kinds.map((kind) => inColorOfWhole(kind, kinds));
    this.#faceDown = new Set(recording.animation.faceDown);
    this.#layout = versus ? layOutMatch(grids) : layOut(recording, narrowScreen.matches, numbered);
    this.scoreboard = versus && new Scoreboard(recording.scene, versus);
    const { width, height, trays } = this.#layout;
    const { back, front } = drawScenery(this.#layout, recording.animation.game);
    this.element = svg(
      "svg",
      {
        class: trays.length > 0 ? "stage cards" : "stage",
        viewBox: `-4 -4 ${width + 8} ${height + 8}`,
        style: `--width: ${width + 8}; --height: ${height + 8}`,
        role: "img",
        "aria-label": "The table",
        "data-game": recording.animation.game,
      },
      back,
      this.scoreboard?.back,
      this.#underlay,
      this.#pieces,
      front,
      this.#effects,
      this.#highlights,
      this.scoreboard?.element,
      this.#notes,
    );
  }

  /**
   * Shows the last of `snapshots`: at once, or with a `tempo` by way of the others.
   * @param {Snapshot[]} snapshots
   * @param {Tempo} [tempo]
   * @param {boolean} [overlaps] Whether pieces that are on their way go on.
   */
  show(snapshots, tempo, overlaps = false) {
    if (!overlaps) {
      this.#running.forEach((animation) => animation.cancel());
      this.#running.clear();
      this.#effects.replaceChildren();
    }
    const { pieces, counters } = snapshots[snapshots.length - 1];
    this.scoreboard?.show(counters);
    for (const [id, sprite] of this.#sprites) {
      if (pieces.has(id)) continue;
      this.#sprites.delete(id);
      sprite.element.remove();
      if (tempo) this.#pop(sprite, tempo);
    }
    for (const [id, standing] of pieces) {
      const before = this.#sprites.get(id);
      const sprite = this.#place(standing, before);
      this.#sprites.set(id, sprite);
      if (!tempo) continue;
      const cells = [before, ...snapshots.map((snapshot) => snapshot.pieces.get(id))].map(
        (at) => at?.cell,
      );
      if (cells.some((cell) => cell !== sprite.cell)) this.#travel(sprite, cells, tempo);
      if (before ? !looksAlike(before, sprite) : tempo.manner === "clear")
        this.#pulse(sprite, tempo);
    }
    this.#stack();
    tempo?.marks?.forEach((cell) => this.#flash(cell, tempo));
    tempo?.flights?.forEach((flight) => this.#fly(flight, tempo));
    if (tempo?.scored) this.#score(tempo.scored, tempo);
  }

  /**
   * Outlines or tints cells, in place of those before.
   * @param {Highlight[]} highlights
   */
  highlight(highlights) {
    this.#onCards.splice(0).forEach((cover) => cover.remove());
    const held = new Map([...this.#sprites.values()].map(({ cell, element }) => [cell, element]));
    const covers = highlights.map(({ cell, style, strength, text, copyOf }) => {
      const spot = this.#layout.spots[cell];
      if (spot && copyOf !== undefined) {
        const copy = held.get(copyOf)?.children[1].cloneNode(true);
        return svg("g", { class: style, style: `transform: ${transformTo(spot)}` }, copy);
      }
      const card = spot?.card && held.get(cell);
      if (!card) return spot && drawCover(spot, style, strength, text);
      const { width, height, scale } = spot;
      const cover = drawCover({ x: 0, y: 0, width: width / scale, height: height / scale }, style);
      this.#onCards.push(card.appendChild(cover));
      return undefined;
    });
    const isUnder = (/** @type {Element | undefined} */ cover) => cover?.matches(".reached");
    refill(this.#underlay, covers.filter(isUnder));
    refill(
      this.#highlights,
      covers.filter((cover) => !isUnder(cover)),
    );
  }

  /**
   * Draws a caption's arrows and points, in place of those before.
   * @param {Caption} [caption]
   */
  annotate(caption) {
    const { spots } = this.#layout;
    const { links = [], flights = [] } = caption ?? {};
    refill(this.#notes, [
      ...links.map(([from, to]) => drawLink(spots[from], spots[to])),
      ...flights.map(([from, to]) => drawFlight(spots[from], spots[to])),
      caption && drawPoints(caption, this.#layout),
    ]);
  }

  /**
   * The place under a pointer. Among layers it is the board's, and in a hand the top card's.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Place | undefined}
   */
  placeAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    const held = new Set([...this.#sprites.values()].map((sprite) => sprite.cell));
    const under = this.#layout.spots.filter((spot, cell) => {
      const [across, down] = [(x - spot.x) / spot.width, (y - spot.y) / spot.height];
      return across >= 0 && across < 1 && down >= 0 && down < 1 && (!spot.card || held.has(cell));
    });
    return (under.find((spot) => spot.place.grid === "board") ?? under.at(-1))?.place;
  }

  /**
   * The number of a cell, or -1 if there is none such.
   * @param {string} grid
   * @param {number} row
   * @param {number} column
   */
  cellAt(grid, row, column) {
    return this.#layout.spots.findIndex(
      ({ place }) => place.grid === grid && place.row === row && place.column === column,
    );
  }

  /**
   * @param {Standing} standing
   * @param {Sprite} [before]
   * @returns {Sprite}
   */
  #place(standing, before) {
    const isFaceDown = this.#faceDown.has(standing.cell);
    const redraws =
      !before || !looksAlike(before, standing) || this.#faceDown.has(before.cell) !== isFaceDown;
    if (!redraws && before.cell === standing.cell) return before;
    const element = before?.element ?? svg("g", { class: "piece" });
    const [kind, spot] = [this.#kinds[standing.kind], this.#layout.spots[standing.cell]];
    const { grid, row, column } = spot.place;
    if (redraws) {
      const body = isFaceDown
        ? drawCardBack()
        : drawPiece(kind, standing.number, kind.layer ?? grid);
      element.replaceChildren(svg("title"), body);
    }
    const name = standing.number ? `${kind.name}:${standing.number}` : kind.name;
    element.children[0].textContent = `${isFaceDown ? "a card" : name} at ${grid}(${row},${column})`;
    element.style.transform = transformTo(spot);
    element.classList.toggle("out-of-play", spot.hidden);
    return { ...standing, element };
  }

  /** Cells are numbered from the back layer to the front, and along each hand. */
  #stack() {
    let next = this.#pieces.firstChild;
    for (const { element } of [...this.#sprites.values()].sort((a, b) => a.cell - b.cell)) {
      if (element === next) next = element.nextSibling;
      else this.#pieces.insertBefore(element, next);
    }
  }

  /**
   * @param {Sprite} sprite
   * @param {(number | undefined)[]} cells Where it is at each tick; nowhere before it enters.
   * @param {Tempo} tempo
   */
  #travel({ element }, cells, { manner, duration }) {
    const spots = cells.map((cell) => (cell === undefined ? cell : this.#layout.spots[cell]));
    const { frames, wait, easing } = journey(spots, manner, this.#layout.width);
    const timing = { duration: duration * (1 - wait), delay: duration * wait, easing };
    this.#animate(element, frames, { ...timing, fill: "backwards" });
  }

  /**
   * @param {Sprite} sprite
   * @param {Tempo} tempo
   */
  #pop({ element, cell, kind }, { manner, duration }) {
    const { color, part } = this.#kinds[kind];
    const { x, y, width, height, card } = this.#layout.spots[cell];
    element.classList.replace("piece", "ghost");
    this.#effects.append(element);
    if (manner !== "clear" || part) {
      this.#animate(element, { opacity: [1, 0] }, { duration });
      return;
    }
    const swell = { transform: "scale(1.18)", opacity: 1, offset: 0.35 };
    const gone = { transform: "scale(0.1)", opacity: 0 };
    this.#animate(element, { opacity: [1, 1] }, { duration });
    this.#animate(element.children[1], [swell, gone], { duration, easing: "ease-in-out" });
    if (card) return;
    const centre = { cx: x + width / 2, cy: y + height / 2 };
    const sparks = svg("circle", { class: "sparks", ...centre, r: 40, pathLength: 8, color });
    this.#effects.append(sparks);
    const frames = [
      { transform: "scale(0.6)", opacity: 0, offset: 0.35 },
      { opacity: 1, strokeWidth: 18, offset: 0.55 },
      { transform: "scale(1.7)", opacity: 0.3, strokeWidth: 2 },
    ];
    this.#animate(sparks, frames, { duration });
  }

  /**
   * @param {Sprite} sprite
   * @param {Tempo} tempo
   */
  #pulse({ element }, { duration }) {
    const frames = { transform: ["scale(0.7)", "scale(1.15)", "scale(1)"] };
    this.#animate(element.children[1], frames, { duration, easing: "ease-out" });
  }

  /**
   * @param {number} cell
   * @param {Tempo} tempo
   */
  #flash(cell, { duration }) {
    const flash = drawCover(this.#layout.spots[cell], "flash");
    this.#effects.append(flash);
    this.#animate(flash, { opacity: [0, 0.85, 0.5, 0] }, { duration });
  }

  /**
   * @param {[number, number]} flight
   * @param {Tempo} tempo
   */
  #fly([from, to], { duration }) {
    const flyer = drawFlyer();
    this.#effects.append(flyer);
    const frames = flightFrames(this.#layout.spots[from], this.#layout.spots[to]);
    this.#animate(flyer, frames, { duration, easing: "ease-in-out" });
  }

  /**
   * @param {Caption} caption
   * @param {Tempo} tempo
   */
  #score(caption, { duration }) {
    const points = drawPoints(caption, this.#layout);
    if (!points) return;
    this.#effects.append(points);
    const frames = { opacity: [1, 1, 0], translate: ["0 0", "0 -40px"] };
    this.#animate(points, frames, { duration, easing: "ease-in" });
  }

  /**
   * @param {Element} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} frames
   * @param {KeyframeAnimationOptions} options
   */
  #animate(element, frames, options) {
    const animation = element.animate(frames, options);
    this.#running.add(animation);
    animation.addEventListener("finish", () => {
      this.#running.delete(animation);
      if (element.parentNode === this.#effects) element.remove();
    });
  }
}

/**
 * @param {Standing} a
 * @param {Standing} b
 */
function looksAlike(a, b) {
  return a.kind === b.kind && a.number === b.number;
}
