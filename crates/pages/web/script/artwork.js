// Drawing one piece, and the boards and trays that pieces stand on.

/** @import { Kind } from "./data.js" */
/** @import { Board, Layout, Tray } from "./layout.js" */
import { range, svg } from "./dom.js";
import { CARD_HEIGHT, CELL, FRAME } from "./layout.js";

/** Layers share a cell, so each keeps its number in a corner of its own. */
const NUMBER_CORNERS = new Map([
  ["jelly", [13, 13]],
  ["sand", [13, 13]],
  ["lock", [83, 17]],
]);
/** Their artwork shows a second layer, and a number would be half hidden by the piece on top. */
const SHOWS_TWO = ["jelly", "sand"];

/**
 * The artwork called `id`, if there is any.
 * @param {string} id
 * @param {import("./dom.js").Attributes} [box]
 */
function art(id, box) {
  const known = document.getElementById(id) instanceof SVGSymbolElement;
  return known ? svg("use", { href: `#${id}`, width: CELL, height: CELL, ...box }) : undefined;
}

/**
 * A piece, with its top left corner at the origin.
 * @param {Kind} kind
 * @param {number} number
 */
export function drawPiece(kind, number) {
  const body = svg("g", { class: "body", color: kind.color, style: `--number: ${number}` });
  const { part } = kind;
  if (kind.shape === "card" || kind.shape === "joker") {
    body.append(drawCard(kind));
  } else if (part) {
    // Each part shows its own share of the whole, and a hair more so that no seam shows.
    const viewBox = `${part.column * CELL - 1} ${part.row * CELL - 1} ${CELL + 2} ${CELL + 2}`;
    const window = { x: -1, y: -1, width: CELL + 2, height: CELL + 2, viewBox };
    body.append(svg("svg", window, drawWhole(kind, number, part.columns, part.rows)));
  } else {
    body.append(drawWhole(kind, number, 1, 1));
  }
  return body;
}

/**
 * A piece on its own, to stand beside a label.
 * @param {Kind} kind
 */
export function drawToken(kind) {
  const box = { class: "token", viewBox: "0 0 100 100", color: kind.color, "aria-hidden": "true" };
  return svg("svg", { ...box, style: "--number: 1" }, drawWhole(kind, 0, 1, 1));
}

/**
 * @param {Kind} kind
 * @param {number} number
 * @param {number} columns
 * @param {number} rows
 */
function drawWhole(kind, number, columns, rows) {
  const [width, height] = [columns * CELL, rows * CELL];
  const id = `piece-${kind.shape}`;
  const upright = { width: height, height: width, transform: `translate(${width}) rotate(90)` };
  const shape =
    (columns >= 2 * rows && art(`${id}-long`, { width, height })) ||
    (rows >= 2 * columns && art(`${id}-long`, upright)) ||
    art(id, { width, height }) ||
    drawGlyph(kind.glyph, width, height);
  const badge = kind.badge && (art(`badge-${kind.badge}`) ?? drawPip(kind.badge, 17, 83));
  const tag = kind.tagged && shape instanceof SVGUseElement && drawPip(kind.glyph, 17, 17);
  const whole = svg("g", {}, shape, badge, tag);
  if (kind.badge === "countdown") {
    whole.append(svg("text", { class: "countdown", x: 50, y: 54 }, String(number)));
  } else if (number > (SHOWS_TWO.includes(kind.shape) ? 2 : 1)) {
    const [x, y] = NUMBER_CORNERS.get(kind.shape) ?? [width - 19, height - 19];
    whole.append(drawPip(String(number), x, y));
  }
  return whole;
}

/**
 * @param {string} glyph
 * @param {number} width
 * @param {number} height
 */
function drawGlyph(glyph, width, height) {
  const size = Math.min(50, 90 / [...glyph].length);
  const text = svg(
    "text",
    { class: "glyph", x: width / 2, y: height / 2, "font-size": size },
    glyph,
  );
  return svg("g", {}, art("unknown", { width, height }), text);
}

/**
 * A number, or the initial of a name that has no artwork.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function drawPip(text, x, y) {
  const label = /^\d+$/.test(text) ? text : [...text][0];
  const size = label.length > 2 ? 15 : 21;
  const disc = svg("circle", { cx: x, cy: y, r: 15 });
  return svg("g", { class: "pip" }, disc, svg("text", { x, y, "font-size": size }, label));
}

/** @param {Kind} kind */
function drawCard({ shape, glyph }) {
  const card = svg("g", {}, art(`piece-${shape}`, { height: CARD_HEIGHT }));
  if (shape === "joker") return card;
  const suit = `suit-${glyph.slice(-1)}`;
  const corner = art(suit, { x: 10, y: 45, width: 27, height: 27 });
  const rank = corner ? glyph.slice(0, -1) : glyph;
  const squeeze = rank.length > 1 && { textLength: 36, lengthAdjust: "spacingAndGlyphs" };
  const text = svg("text", { class: "rank", x: 23.5, y: 38, ...squeeze }, rank);
  const large = art(suit, { x: 45, y: 82, width: 47, height: 47 });
  return svg("g", {}, card, text, corner, large);
}

/**
 * What lies behind the pieces, and what lies over them.
 * @param {Layout} layout
 */
export function drawScenery({ boards, trays, spots }) {
  const back = svg("g", {}, ...boards.map(drawBoard), ...trays.map(drawTray));
  const front = svg("g", { class: "fixtures" });
  for (const [name, cell] of boards.flatMap(({ grids }) => grids.flatMap((g) => g.fixtures))) {
    const { x, y, scale } = spots[cell];
    const fixture = art(`fixture-${name}`) ?? drawPip(name, 50, 0);
    const transform = `translate(${x} ${y}) scale(${scale})`;
    const layer = name === "death" || name === "pipe" ? back : front;
    layer.append(svg("g", { transform }, svg("title", {}, name), fixture));
  }
  return { back, front };
}

/** @param {Board} board */
function drawBoard({ grids, label, x, y, scale, pitch }) {
  const [{ rows, columns }] = grids;
  const indices = (/** @type {"holes" | "hidden"} */ list) =>
    grids.map((grid) => new Set(grid[list].map((cell) => cell - grid.first)));
  const [holes, hidden] = [indices("holes"), indices("hidden")];
  const paths = { frame: "", even: "", odd: "", hidden: "" };
  for (const index of range(rows * columns)) {
    if (holes.every((layer) => layer.has(index))) continue;
    const [row, column] = [Math.floor(index / columns), index % columns];
    const square = (/** @type {number} */ inset) => {
      const side = CELL - 2 * inset;
      return `M${column * pitch + inset} ${row * CELL + inset}h${side}v${side}h${-side}z`;
    };
    if (hidden.some((layer) => layer.has(index))) {
      paths.hidden += square(18);
    } else {
      paths.frame += square(0);
      paths[(row + column) % 2 ? "odd" : "even"] += square(10);
    }
  }
  return svg(
    "g",
    { class: "board", transform: `translate(${x} ${y}) scale(${scale})` },
    svg("path", { class: "hidden", d: paths.hidden }),
    svg("path", { class: "frame", d: paths.frame, "stroke-width": 2 * FRAME }),
    svg("path", { class: "even", d: paths.even }),
    svg("path", { class: "odd", d: paths.odd }),
    label && svg("text", { class: "label", x: -FRAME / 2, y: -FRAME - 18 }, label),
  );
}

/** @param {Tray} tray */
function drawTray({ label, ...box }) {
  const text = svg("text", { class: "label", x: box.x + FRAME, y: box.y - 11 }, label);
  return svg("g", { class: "tray" }, svg("rect", { ...box, rx: 24 }), text);
}
