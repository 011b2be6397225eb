// What a position comes to: its chain, a bot's move, and the solutions of its puzzle.

/** @import { App } from "../app.js" */
/** @import { Chain, Choice, Jobs } from "../protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { button, counted, grouped, html, refill } from "../../../../pages/web/script/dom.js";
import { factList } from "../../../../pages/web/script/shell.js";
import { capitalised } from "../app.js";
import { textButton } from "../widgets.js";

/**
 * @param {App} app
 * @param {Puzzle} puzzle
 * @param {(move: number) => void} play
 */
export function answersPanel(app, puzzle, play) {
  const heading = html("h2", { class: "grow" }, "Chain");
  const figures = html("div", { class: "chain-figures" });
  const remark = html("p", { class: "hint" });
  const fault = html("p", { class: "fault", role: "alert" });
  const answer = html("div", { class: "answer" });
  const run = textButton("Run the chain", "play", () => play(puzzle.placements.length));
  const ask = textButton("Ask for a move", "hint", () => app.attempt(suggest));
  const solve = textButton("Solve", "check", () => app.attempt(search), "primary");
  const playIt = textButton("Play it", "puyo", () => {
    if (puzzle.look?.level) app.play({ text: puzzle.look.level, name: "puyo" });
  });
  /** Given up when the question changes. */
  let asking = new AbortController();
  /** What the answer on show is about. */
  let subject = "";

  function startAsking() {
    asking.abort();
    asking = new AbortController();
    answer.replaceChildren();
    return asking.signal;
  }

  async function suggest() {
    const signal = startAsking();
    const { position, placements } = puzzle;
    const { move, candidates, warnings } = await app.client.call("puyo.suggest", { position });
    if (signal.aborted || position !== puzzle.position) return;
    const choose = (/** @type {string} */ chosen) => {
      for (const row of rows) row.ariaPressed = String(row.value === chosen);
      puzzle.place([...placements, chosen]);
      play(placements.length + 1);
    };
    const rows = candidates.map((candidate) => candidateButton(candidate, choose));
    refill(answer, [
      html(
        "p",
        { role: "status" },
        html("b", {}, `The best moves for pair ${placements.length + 1}`),
      ),
      html("div", { class: "candidate-moves" }, ...rows),
      ...warnings.map((warning) => html("p", { class: "fault" }, `${capitalised(warning)}.`)),
    ]);
    choose(move);
  }

  async function search() {
    const signal = startAsking();
    const stopper = new AbortController();
    const status = html("p", { class: "grow" }, "Searching…");
    const stop = textButton("Stop", undefined, () => stopper.abort());
    const bar = html("progress", { "aria-label": "Search" });
    refill(answer, [html("div", { class: "row" }, status, stop), bar]);
    try {
      const found = await app.client.run(
        "solve",
        { position: puzzle.position },
        {
          signal,
          stop: stopper.signal,
          onSlice({ done, total, result }) {
            if (done > 0 && total > 0) bar.value = done / total;
            status.textContent = `Searching… ${grouped(result.count)} found`;
          },
        },
      );
      refill(answer, listSolutions(found));
    } catch (error) {
      if (!signal.aborted) answer.replaceChildren();
      throw error;
    }
  }

  /** @param {Jobs["solve"][1]} found */
  function listSolutions({ count, complete, solutions }) {
    let words = count === 0 && complete ? "There is no solution" : counted(count, "solution");
    if (!complete) words += " before the search stopped";
    if (solutions.length < count) words += `; these are the first ${solutions.length}`;
    const items = solutions.map(({ text, moves }) => {
      const watch = () => {
        puzzle.place(moves);
        play(1);
      };
      return html("li", {}, button({ class: "plain", title: "Watch" }, watch, text));
    });
    return [
      html("p", { role: "status" }, html("b", {}, words)),
      count > 0 && html("ul", { class: "solutions" }, ...items),
    ];
  }

  puzzle.addEventListener("change", () => {
    const { steps, ...rest } = puzzle.position;
    const now = JSON.stringify([rest, steps.map((step) => step.pair ?? step.garbage)]);
    if (now !== subject) startAsking();
    subject = now;
  });
  puzzle.addEventListener("look", () => {
    if (!puzzle.look) return;
    const { chain, outcome, level, goal } = puzzle.look;
    const placed = puzzle.placements.length;
    heading.textContent = placed > 0 ? `Chain of pair ${placed}` : "Chain of the field";
    refill(figures, [
      chain && chainFigures(chain),
      chain?.all_clear && html("span", { class: "tag good" }, "all clear"),
      placed > 0 && outcome === "won" && html("span", { class: "tag good" }, "goal met"),
      placed > 0 && outcome === "lost" && html("span", { class: "tag bad" }, "lost"),
    ]);
    fault.textContent = capitalised(puzzle.look.fault ?? "");
    run.disabled = !chain?.chains;
    ask.disabled = !level || outcome !== null || placed === puzzle.pairs;
    solve.disabled = !level || !goal || puzzle.pairs === 0;
    playIt.disabled = !level;
    remark.textContent = advice(Boolean(chain?.floating), puzzle.pairs > 0, goal !== null);
  });
  const actions = html("div", { class: "row" }, solve, ask, run);
  const header = html("div", { class: "row" }, heading, playIt);
  const parts = [header, figures, fault, actions, remark, answer];
  return html("section", { class: "card panel answers" }, ...parts);
}

/**
 * @param {Choice} candidate
 * @param {(move: string) => void} choose
 */
function candidateButton({ move, text, chains }, choose) {
  return button(
    { value: move },
    () => choose(move),
    html("b", {}, move),
    html("span", { class: "grow" }, capitalised(text)),
    chains > 1 && html("span", { class: "tag" }, `${chains}-chain`),
  );
}

/** @param {Chain} chain */
function chainFigures({ chains, score, garbage }) {
  return factList([
    ["Chain", grouped(chains)],
    ["Points", grouped(score)],
    ["Garbage", grouped(garbage)],
  ]);
}

/**
 * @param {boolean} floats
 * @param {boolean} hasPairs
 * @param {boolean} hasGoal
 */
function advice(floats, hasPairs, hasGoal) {
  if (floats) return "Some puyos float, and popping comes first. “Let fall” drops them.";
  if (!hasPairs) return "Add a pair to ask for a move, and a goal to solve.";
  return hasGoal ? "" : "Set a goal to solve.";
}
