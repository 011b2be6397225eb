// One level's card in the playtest report.

/** @import { Fact, GameAnimation, Scene } from "./data.js" */
/** @import { Child } from "./dom.js" */
import { closeOnBack } from "./address.js";
import { between, botMarker, percent, rateChart, toneOf } from "./charts.js";
import { obey } from "./controls.js";
import { spoken, tokenFor } from "./counters.js";
import { unpack } from "./data.js";
import { button, counted, grouped, html, icon } from "./dom.js";
import { factList, openDialog } from "./shell.js";
import { stillStage } from "./stage.js";
import { watch } from "./viewer.js";

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {number | null} moveLimit
 * @property {string} picture
 * @property {Run[]} runs
 *
 * @typedef {object} Run
 * @property {number} bot
 * @property {string | null} opponent
 * @property {number} games
 * @property {{rate: number, interval: [number, number]} | null} passRate
 * @property {Fact[]} figures
 * @property {string} caveat
 * @property {{rate: number, limit: number} | null} wanted
 * @property {number[]} byMoveLimit
 * @property {{name: string, share: number, aside: string}[]} blockers
 * @property {number[][]} uncleared
 * @property {Sample[]} samples
 *
 * @typedef {{label: string, facts: Fact[], animation: string}} Sample
 *
 * @typedef {object} ReportPage
 * @property {string} title
 * @property {Fact[]} warnings
 * @property {string[]} bots
 * @property {Level[]} levels
 * @property {Fact[]} glossary
 */

/** Whether a sample is being opened or watched. */
let isWatching = false;

/**
 * @param {Level} level
 * @param {number} number
 * @param {Run | undefined} run
 * @param {string[]} bots
 */
export function levelHeading(level, number, run, bots) {
  const passRate = run?.passRate;
  const against = run?.opponent ? ` against ${run.opponent}` : "";
  return html(
    "header",
    { style: toneOf(run?.bot ?? 0) },
    html("span", { class: "number" }, String(number)),
    html(
      "h3",
      {},
      level.name,
      run && html("span", { class: "bot" }, botMarker(run.bot), `${bots[run.bot]} bot${against}`),
    ),
    passRate &&
      html(
        "p",
        { class: "pass-rate" },
        html(
          "span",
          { class: "soft" },
          `${between(passRate.interval)} in ${counted(run.games, "game")}`,
        ),
        html("b", {}, percent(passRate.rate)),
      ),
  );
}

/**
 * Everything below the heading. It is costly, and so made only when it comes into view.
 * @param {Level} level
 * @param {Run} run
 * @param {string[]} bots
 */
export async function levelDetails(level, run, bots) {
  const picture = await unpack(level.picture);
  const stage = stillStage(picture, { numbered: false });
  const figures = html(
    "div",
    { class: "figures" },
    figure("The level", stage.element, goals(picture.scene, level.moveLimit)),
    run.uncleared.length > 0 && heatMap(picture, run),
    run.byMoveLimit.length > 1 && moveLimitChart(level, run, bots),
    run.blockers.length > 0 && blockerBars(run, picture.scene),
  );
  const samples = run.samples.map((sample) =>
    button({ class: "plain" }, () => watchSample(level, sample), icon("play"), sample.label),
  );
  const buttons = html("div", { class: "samples" }, ...samples);
  const facts = factList(run.figures.map(([label, value]) => [label, readable(value)]));
  const caveat = run.caveat && html("p", { class: "caveat" }, icon("warning"), run.caveat);
  return [figures, html("footer", {}, facts, buttons, caveat)];
}

/** @param {string} text Words and numbers, whose thousands are to be set apart. */
export function readable(text) {
  return text.replace(/\d{4,}/g, (digits) => grouped(digits));
}

/**
 * @param {string} caption
 * @param {Child[]} content
 */
function figure(caption, ...content) {
  return html("figure", {}, html("figcaption", {}, html("small", {}, caption)), ...content);
}

/**
 * @param {Scene} scene
 * @param {number | null} moveLimit
 */
function goals(scene, moveLimit) {
  const items = scene.counters.map(({ name, target, quiet }) => {
    if (quiet || target === null) return undefined;
    return html("li", {}, tokenFor(scene, name), `${grouped(target)} ${spoken(name)}`);
  });
  const limit = moveLimit !== null && html("li", {}, `in ${counted(moveLimit, "move")}`);
  return html("ul", { class: "goals" }, ...items, limit);
}

/**
 * Highlights for a stage's first grid.
 * @param {number[][]} uncleared
 */
export function heatTints(uncleared) {
  const tints = uncleared.flat().map((share, cell) => ({
    cell,
    style: share > 0.55 ? "heat hot" : "heat",
    strength: share,
    text: share < 0.005 ? "<1" : (100 * share).toFixed(0),
  }));
  return tints.filter((tint) => tint.strength > 0);
}

/**
 * @param {GameAnimation} picture
 * @param {Pick<Run, "uncleared">} run
 */
export function heatMap(picture, { uncleared }) {
  const stage = stillStage({ ...picture, start: [] }, { numbered: false });
  stage.element.ariaLabel = "A heat map of the board";
  stage.highlight(heatTints(uncleared));
  const key = html("p", { class: "heat-key soft" }, "0", html("span"), "100% of losses");
  return figure("Left uncleared", stage.element, key);
}

/**
 * @template {Pick<Run, "bot" | "byMoveLimit"> & Partial<Run>} R
 * @param {{moveLimit: number | null, runs: R[]}} level
 * @param {R} chosen
 * @param {string[]} bots
 * @param {(limit: number) => void} [choose]
 */
export function moveLimitChart({ runs, moveLimit }, chosen, bots, choose) {
  const { wanted, byMoveLimit } = chosen;
  const aim =
    wanted && wanted.limit < byMoveLimit.length
      ? { x: wanted.limit, rate: byMoveLimit[wanted.limit], label: counted(wanted.limit, "move") }
      : undefined;
  const series = runs.map((run) => ({
    bot: run.bot,
    name: bots[run.bot],
    chosen: run === chosen,
    points: run.byMoveLimit.map((rate, x) => ({ x, rate })),
  }));
  const label = "Pass rate by move limit";
  const chart = rateChart({
    label,
    series,
    span: [0, Math.max(...runs.map((run) => run.byMoveLimit.length - 1))],
    discrete: false,
    tick: String,
    heading: (limit) => counted(limit, "move"),
    rule: moveLimit === null ? undefined : { x: moveLimit, label: `limit ${moveLimit}` },
    aim,
    choose,
  });
  const element = figure(label, chart);
  element.classList.add("wide");
  return element;
}

/**
 * @param {Pick<Run, "blockers" | "passRate" | "opponent">} run
 * @param {Scene} scene
 */
export function blockerBars({ blockers, passRate, opponent }, scene) {
  const bars = blockers.map(({ name, share, aside }) =>
    html(
      "li",
      { class: opponent && name === "won" ? "won" : undefined, style: `--share: ${share}` },
      tokenFor(scene, name),
      html("span", {}, spoken(name), html("span", { class: "soft" }, readable(aside))),
      html("b", {}, percent(share)),
    ),
  );
  const losses = passRate ? "What blocked the losses" : "Who lost";
  const caption = opponent ? "How the matches ended" : losses;
  return figure(caption, html("ul", { class: "bars" }, ...bars));
}

/**
 * Opens a sample game over the page, unless one is open.
 * @param {Pick<Level, "name">} level
 * @param {Sample} sample
 */
export async function watchSample(level, { label, facts, animation }) {
  if (isWatching) return;
  isWatching = true;
  const { element, bindings, player } = watch(await unpack(animation), facts);
  const dialog = openDialog(`${level.name}: ${label.toLowerCase()}`, element);
  const listener = (/** @type {KeyboardEvent} */ press) => obey(press, bindings);
  addEventListener("keydown", listener);
  closeOnBack(dialog);
  dialog.addEventListener("close", () => {
    removeEventListener("keydown", listener);
    player.pause();
    isWatching = false;
  });
}
