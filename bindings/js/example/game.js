/** @import { Beat, Cell, Frame, Path, Piece, Position } from "popcade/play" */
import { load, Playthrough, RefusalError } from "popcade/play";

const level = await load(await (await fetch("level.toml")).text());
const newGame = () => new Playthrough(level, Math.floor(Math.random() * 2 ** 32));
const pace = matchMedia("(prefers-reduced-motion)").matches ? 0 : 0.8;
const $ = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const at = (/** @type {Position} */ { row, column }) => `${column * 100}% ${row * 100}%`;
const sprites = /** @type {Map<number, HTMLElement>} */ (new Map());
const cells = /** @type {Map<string, HTMLElement>} */ (new Map());
let held = /** @type {Position | undefined} */ (undefined);
let game = newGame();

/** @param {string} className @param {Position} cell */
function add(className, cell, tag = "div") {
  const element = Object.assign(document.createElement(tag), { className });
  element.style.translate = at(cell);
  return $("board").appendChild(element);
}

/** Puts a piece's sprite in a cell. @param {Piece} piece @param {Cell} cell */
function place({ id, name, color, kind, number }, cell) {
  const sprite = sprites.get(id) ?? add("", cell);
  sprite.className = `piece ${color ?? ""} ${kind} ${cell.area}`;
  sprite.style.cssText = `--color: ${level.legend.pieces.get(name)?.color}; --number: ${number}`;
  sprite.style.translate = at(cell);
  sprites.set(id, sprite);
  return sprite;
}

/** @param {Path} path @param {Beat} beat */
async function follow({ piece, action, stops }, { kind, ticks, millis }) {
  const sprite = place(piece, stops[stops.length - 1].cell);
  /** @type {Keyframe[]} */
  let keys = stops.map(({ tick, cell }) => ({ offset: tick / ticks, translate: at(cell) }));
  if (action === "appear" && kind === "fall") {
    const [{ tick, cell }] = stops;
    const above = { translate: at({ ...cell, row: cell.row - 1 }), opacity: 0 };
    keys[0].opacity = 1;
    keys.unshift(above, { ...above, offset: (tick - 1) / ticks });
  } else if (action === "move") keys.unshift({ ...keys[0], offset: 0 });
  else keys = (action === "leave" ? [1, 1.25, 0] : [0.3, 1.2, 1]).map((scale) => ({ scale }));
  await sprite.animate(keys, { duration: millis * pace, easing: "ease-in" }).finished;
  if (action === "leave" && sprites.delete(piece.id)) sprite.remove();
}

/** Something that fades away. @param {string} look @param {Position} cell */
function fade(look, cell, textContent = "") {
  const effect = Object.assign(add(look, cell), { textContent });
  effect.animate({ opacity: [1, 0], scale: [1, 1.5] }, 800 * pace).onfinish = () => effect.remove();
}

/** @param {Frame} frame */
async function animate({ waves }) {
  document.body.ariaBusy = "true";
  for (const { matches, blasts, beats } of waves) {
    for (const { pieces, points } of matches) fade("points", pieces[1].cell, `${points}`);
    for (const cell of blasts.flatMap((blast) => blast.cells)) fade("flash", cell);
    for (const beat of beats) await Promise.all(beat.paths.map((path) => follow(path, beat)));
  }
  document.body.ariaBusy = null;
  draw();
}

/** Draws the game as it stands, and saves it. */
function draw() {
  sprites.forEach((sprite) => sprite.remove());
  sprites.clear();
  for (const { piece, cell } of game.pieces()) place(piece, cell);
  const { score, movesLeft, goals, outcome, stars } = game.status();
  const figures = [{ name: "moves", left: movesLeft }, ...goals, { name: "score", left: score }];
  const boxes = figures.map(({ name, left }) => {
    const box = document.createElement("div");
    box.append(Object.assign(document.createElement("b"), { textContent: `${left}` }), name);
    return box;
  });
  $("status").replaceChildren(...boxes);
  $("message").textContent =
    outcome === "won" ? `You won! ${"★".repeat(stars)}` : outcome && "Game over";
  localStorage.popcade = game.save().join();
}

function light(/** @type {Position[]} */ ...lit) {
  cells.forEach((cell, key) => cell.classList.toggle("lit", lit.map(at).includes(key)));
}

/** The first cell that is touched is held, and the second is swapped with it. */
async function touch(/** @type {Position} */ to) {
  if (document.body.ariaBusy) return;
  const from = held;
  held = from ? undefined : to;
  light(...(held ? [held] : []));
  if (!from || from === to) return;
  try {
    await animate(game.play({ kind: "swap", from, to }));
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    $("message").textContent = error.message;
    $("board").animate({ translate: ["-5px", "5px", "0"] }, { duration: 90 * pace, iterations: 2 });
  }
}

const { rows, columns, holes } = level.legend.grids[0];
$("name").textContent = level.name;
$("board").style.cssText = `--rows: ${rows}; --columns: ${columns}`;
for (let index = 0; index < rows * columns; index++) {
  const cell = { row: Math.floor(index / columns), column: index % columns };
  if (holes.map(at).includes(at(cell))) continue;
  const button = add("cell", cell, "button");
  button.ariaLabel = `${cell.row},${cell.column}`;
  // A finger must let go of this cell, or no other would hear of its drag.
  button.onpointerdown = (event) => (button.releasePointerCapture(event.pointerId), touch(cell));
  button.onpointerenter = (event) => event.buttons && held && held !== cell && touch(cell);
  button.onclick = (event) => event.detail === 0 && touch(cell); // By the keyboard.
  cells.set(at(cell), button);
}

/** @param {string} id @param {() => unknown} action */
function onClick(id, action) {
  $(id).onclick = () => document.body.ariaBusy || ((held = undefined), light(), action());
}
onClick("hint", () => {
  const move = game.hint();
  if (move?.kind === "swap") light(move.from, move.to);
});
onClick("undo", () => game.undo() && draw());
onClick("new", () => ((game = newGame()), draw(), animate(game.opening())));
onClick("replay", () => {
  const href = URL.createObjectURL(new Blob([game.replay()]));
  Object.assign(document.createElement("a"), { href, download: "game.pop" }).click();
});

try {
  game = Playthrough.resume(level, Uint8Array.from(localStorage.popcade.split(",")));
} catch {
  // There is no save yet, or the level has changed since.
}
draw();
