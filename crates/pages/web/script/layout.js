// Where each cell is drawn. Boards stand side by side, and hands of cards lie below them.

/** @import { Grid } from "./data.js" */
/** @import { Recording } from "./recording.js" */
import { range } from "./dom.js";

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{grid: string, row: number, column: number}} Place
 * @typedef {Box & {scale: number, place: Place, hidden: boolean, card: boolean, drop?: number}} Spot A
 *   new piece falls into it from `drop` above, or else from the cell above.
 * @typedef {{grids: Grid[], label?: string, numbered: boolean, x: number, y: number, scale: number, pitch: number}} Board
 * @typedef {Box & {label: string}} Tray
 * @typedef {{spots: Spot[], boards: Board[], trays: Tray[], width: number, height: number}} Layout
 */

export const CELL = 100;
export const CARD_HEIGHT = 140;
/** The frame around a board's cells. */
export const FRAME = 16;
const LABEL_HEIGHT = 52;
const GAP = 36;
/** The room for the numbers of a board's rows and columns. */
export const NUMBERS_WIDTH = 52;
/** A queue beside a board, and a pile below hands, are drawn smaller. */
const SIDE_SCALE = 0.8;
const MOST_QUEUE_ROWS = 3;
/** The least of a card that must show for its corner to be read. */
const LEAST_CARD_PITCH = 46;

/**
 * @param {Recording} recording
 * @param {boolean} narrow Whether hands must fit a phone.
 * @param {boolean} numbered Whether the first board has its rows and columns numbered.
 * @returns {Layout}
 */
export function layOut(recording, narrow, numbered) {
  const { grids, kinds } = recording.scene;
  const hasCards = kinds.some((kind) => kind.shape === "card");
  /** @type {Layout} */
  const layout = { spots: [], boards: [], trays: [], width: 0, height: 0 };
  const panels = [...new Set(grids.map((grid) => grid.panel))]
    .sort((a, b) => a - b)
    .map((panel) => grids.filter((grid) => grid.panel === panel));
  const isHands = (/** @type {Grid[]} */ layers) => hasCards && !layers[0].upright;
  for (const layers of panels) if (!isHands(layers)) addBoard(layout, layers, numbered);
  const used = hasCards ? recording.columnsUsed() : [];
  for (const layers of panels.filter(isHands)) {
    const longest = Math.max(...layers.map((grid) => used[grids.indexOf(grid)]));
    // A pile has its full room from the start, so that a game in play keeps its size.
    const isPile = layout.trays.length > 0 && layers[0].rows === 1;
    const cards = isPile ? layers[0].columns : longest;
    addHands(layout, layers, cards, narrow ? 1040 : 1400);
  }
  return layout;
}

/**
 * @param {Layout} layout
 * @param {Grid[]} grids
 * @param {boolean} numbered
 */
function addBoard(layout, grids, numbered) {
  const [{ rows, columns, name }] = grids;
  const isMain = layout.boards.length === 0;
  const isQueue = !isMain && rows <= MOST_QUEUE_ROWS;
  const scale = isQueue ? SIDE_SCALE : 1;
  const margin = numbered ? NUMBERS_WIDTH : 0;
  const x = (isMain ? margin : layout.width + GAP) + FRAME * scale;
  const y = margin + (isMain ? 0 : 2 * LABEL_HEIGHT - 4) + FRAME * scale;
  // A queue's lanes stand apart, since each is dealt on its own.
  const pitch = isQueue && grids[0].upright ? CELL + 2 * FRAME + 10 : CELL;
  const [size, step] = [CELL * scale, pitch * scale];
  const label = isMain ? undefined : name;
  layout.boards.push({ grids, label, numbered: numbered && isMain, x, y, scale, pitch });
  addSpots(layout, grids, scale, false, (row, column) => [x + column * step, y + row * size]);
  layout.width = x + (columns - 1) * step + size + FRAME * scale;
  layout.height = Math.max(layout.height, y + rows * size + FRAME * scale);
}

/**
 * Each lane gets a tray, in which cards overlap as far as they must, and then wrap.
 * @param {Layout} layout
 * @param {Grid[]} grids
 * @param {number} cards The most that a lane ever holds.
 * @param {number} width
 */
function addHands(layout, grids, cards, width) {
  const [{ rows, name }] = grids;
  const scale = rows === 1 && layout.trays.length > 0 ? SIDE_SCALE : 1;
  const room = width - 2 * FRAME - CELL * scale;
  const lines = Math.ceil(cards / (Math.floor(room / (LEAST_CARD_PITCH * scale)) + 1));
  // An even number to a line keeps pairs together.
  const perLine = lines === 1 ? cards : 2 * Math.ceil(cards / lines / 2);
  const pitch = Math.min((CELL + 8) * scale, room / Math.max(1, perLine - 1));
  const linePitch = CARD_HEIGHT * scale * 0.62;
  const height = 2 * FRAME + CARD_HEIGHT * scale + (lines - 1) * linePitch;
  const top = (/** @type {number} */ row) => start + LABEL_HEIGHT + row * (height + LABEL_HEIGHT);
  const start = layout.height;
  for (const row of range(rows)) {
    layout.trays.push({ label: rows > 1 ? `seat ${row}` : name, x: 0, y: top(row), width, height });
  }
  addSpots(layout, grids, scale, true, (row, column) => [
    FRAME + (column % perLine) * pitch,
    top(row) + FRAME + Math.floor(column / perLine) * linePitch,
  ]);
  layout.width = Math.max(layout.width, width);
  layout.height = top(rows - 1) + height;
}

/**
 * @param {Layout} layout
 * @param {Grid[]} grids
 * @param {number} scale
 * @param {boolean} card
 * @param {(row: number, column: number) => [number, number]} corner
 */
export function addSpots({ spots }, grids, scale, card, corner) {
  const [width, height] = [CELL * scale, (card ? CARD_HEIGHT : CELL) * scale];
  for (const grid of grids) {
    for (const index of range(grid.rows * grid.columns)) {
      const [row, column] = [Math.floor(index / grid.columns), index % grid.columns];
      const [x, y] = corner(row, column);
      const place = { grid: grid.name, row, column };
      spots[grid.first + index] = { x, y, width, height, scale, place, hidden: false, card };
    }
    for (const cell of grid.hidden) spots[cell].hidden = true;
  }
}
