// Making a puzzle that has the position's goal, and exactly one solution.

/** @import { App } from "../app.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { grouped, html } from "../../../../pages/web/script/dom.js";
import { explain } from "../app.js";
import { labelled, menu, textButton } from "../widgets.js";

const ADVICE = "It replaces the field and the pairs, and keeps the goal.";

/**
 * @param {App} app
 * @param {Puzzle} puzzle
 */
export function generatorPanel(app, puzzle) {
  const pairs = menu(["1", "2", "3", "4", "5"], "3", () => {});
  const colors = menu([["", "Any"], "2", "3", "4", "5"], "", () => {});
  const status = html("p", { class: "hint", role: "status" }, ADVICE);
  const make = textButton("Make a puzzle", "plus", generate);
  const cancel = textButton("Cancel", undefined, () => making?.abort());
  /** @type {AbortController | undefined} */
  let making;

  /**
   * @param {string} words
   * @param {string} [style]
   */
  function say(words, style = "hint") {
    status.textContent = words;
    status.className = style;
  }

  function showButtons() {
    make.disabled = making !== undefined || !puzzle.position.goal;
    cancel.hidden = making === undefined;
  }

  async function generate() {
    const { signal } = (making = new AbortController());
    showButtons();
    say("Making one…");
    const request = {
      position: puzzle.position,
      pairs: Number(pairs.value),
      colors: Number(colors.value) || undefined,
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
    };
    try {
      const made = await app.client.run("generate", request, { signal });
      if (made) {
        await puzzle.read(made.level);
        say(`This puzzle has one solution. Its difficulty is ${grouped(made.difficulty)}.`);
      } else {
        say("None was found. Try fewer pairs, or another goal.", "fault");
      }
    } catch (error) {
      if (signal.aborted) say(ADVICE);
      else say(explain(error), "fault");
    }
    making = undefined;
    showButtons();
  }

  puzzle.addEventListener("change", () => {
    if (!making) say(puzzle.position.goal ? ADVICE : "Set a goal first.");
    showButtons();
  });
  const fields = [labelled("Pairs to place", pairs), labelled("Colours", colors)];
  const row = html("div", { class: "row generator" }, ...fields, make, cancel);
  return html("section", { class: "card panel" }, html("h2", {}, "New puzzle"), row, status);
}
