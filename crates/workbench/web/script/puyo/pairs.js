// The pairs to come: painted like the field, and placed one after another.

/** @import { Position } from "../protocol.js" */
/** @import { FieldPainter } from "./field.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { button, html, icon, refill } from "../../../../pages/web/script/dom.js";
import { menu } from "../widgets.js";
import { EMPTY, GARBAGE, HARD_GARBAGE } from "./field.js";

const NOT_IN_PAIRS = [GARBAGE, HARD_GARBAGE];

/**
 * @param {Puzzle} puzzle
 * @param {FieldPainter} painter
 * @param {(move: number) => void} play
 */
export function pairsPanel(puzzle, painter, play) {
  const list = html("ol", { class: "pairs" });

  /**
   * @param {number} index
   * @param {Position["steps"]} steps What stands in place of that step.
   */
  function replace(index, ...steps) {
    puzzle.change({ steps: puzzle.position.steps.toSpliced(index, 1, ...steps) });
  }

  /**
   * @param {number} index Among the steps.
   * @param {number} number Among the pairs, from 1.
   * @param {0 | 1} half The axis or the child.
   */
  function halfButton(index, number, half) {
    const step = puzzle.position.steps[index];
    const letters = [...(step.pair ?? "")];
    const label = `Pair ${number}, ${["axis", "child"][half]}`;
    const paint = () => {
      const { brush } = painter;
      if (brush === EMPTY) replace(index);
      else if (!NOT_IN_PAIRS.includes(brush))
        replace(index, { ...step, pair: letters.with(half, brush).join("") });
    };
    const attributes = { name: label, "aria-label": `${label}: ${painter.nameOf(letters[half])}` };
    return button(attributes, paint, painter.token(letters[half]));
  }

  /** @param {number} number */
  function placement(number) {
    const { placements, look } = puzzle;
    const place = placements[number - 1];
    const name = `Place pair ${number}`;
    if (place) {
      const title = `Take back pair ${number}`;
      const takeBack = () => puzzle.place(placements.slice(0, number - 1));
      return button({ class: "tag", name, title, "aria-label": title }, takeBack, place);
    }
    if (number > placements.length + 1 || !look?.placements.length) return undefined;
    const choose = (/** @type {string} */ move) => {
      puzzle.place([...placements, move]);
      play(number);
    };
    return menu([["", "to…"], ...look.placements], "", choose, { name, "aria-label": name });
  }

  /**
   * @param {number} index
   * @param {number[]} columns
   * @param {string} letter
   */
  function drop(index, columns, letter) {
    const title = `${letter === GARBAGE ? "Garbage" : "Hard garbage"} falls, by column: ${columns.join(" ")}`;
    const erase = () => painter.brush === EMPTY && replace(index);
    const token = button({ title, "aria-label": title }, erase, painter.token(letter));
    const total = columns.reduce((sum, count) => sum + count);
    return html("li", {}, html("div", {}, token), html("small", {}, `× ${total}`));
  }

  function add() {
    const letter = [EMPTY, ...NOT_IN_PAIRS].includes(painter.brush) ? "R" : painter.brush;
    replace(puzzle.position.steps.length, { pair: letter + letter });
  }

  function draw() {
    const focused = list.querySelector(":focus")?.getAttribute("name");
    let number = 0;
    const items = puzzle.position.steps.map((step, index) => {
      if (step.garbage) return drop(index, step.garbage, step.hard ? HARD_GARBAGE : GARBAGE);
      number++;
      const pair = html("div", {}, halfButton(index, number, 1), halfButton(index, number, 0));
      return html("li", {}, pair, placement(number));
    });
    const label = "Add a pair";
    const more = { class: "more", name: label, title: label, "aria-label": label };
    refill(list, [...items, html("li", {}, button(more, add, icon("plus")))]);
    const again = focused && list.querySelector(`[name="${focused}"]`);
    if (again instanceof HTMLElement) again.focus();
  }

  puzzle.addEventListener("change", draw);
  puzzle.addEventListener("look", draw);
  const heading = html("h2", { class: "grow" }, "Pairs");
  const header = html("div", { class: "row" }, heading, painter.palette(NOT_IN_PAIRS));
  const hint = html("p", { class: "hint" }, "Paint or erase them. The lower puyo is the axis.");
  return html("section", { class: "card panel" }, header, list, hint);
}
