// One recording as it is watched: its counters, its stage and its caption.

/** @import { Caption } from "./data.js" */
/** @import { Player, Screen } from "./player.js" */
/** @import { Highlight } from "./stage.js" */
import { Counters } from "./counters.js";
import { html, refill } from "./dom.js";
import { remarkAhead, remarkHighlights } from "./remarks.js";

/** @typedef {{cells: number[], counters: string[]}} Differences From another recording. */

/** A caption of more letters than this is set smaller. */
const LONG_CAPTION = 120;

/**
 * @param {Player} player
 * @param {Screen} screen
 * @param {() => Differences} [compare]
 */
export function screenView(player, screen, compare = () => ({ cells: [], counters: [] })) {
  const { recording } = screen;
  const { versus, remarks } = recording.animation;
  // A match has its counters on its stage.
  const counters = new Counters({ ...recording.scene, ...(versus && { counters: [] }) });
  const line = html("p", { class: "caption" });
  player.addEventListener("change", () => {
    const { move, event } = player.moment;
    const remark = remarkAhead(player, remarks);
    const caption = remark ? undefined : recording.captions(move).findLast(({ at }) => at <= event);
    const isDone = event >= recording.steps(move).length;
    const isAtCaption = !player.playing && (caption?.at === event || isDone);
    const faults = recording.animation.faults.filter(
      (fault) => fault.move === move && (fault.event === event || fault.event === event - 1),
    );
    const differences = compare();
    const touched = player.playing || isAtCaption ? [] : recording.touched(player.moment);
    const { cells = touched, area = [] } = (isAtCaption && caption) || {};
    screen.stage.highlight([
      ...styled(area, "reached"),
      ...styled(cells, "marked"),
      ...(remark ? remarkHighlights(remark) : []),
      ...styled(differences.cells, "differs"),
      ...faults.flatMap((fault) => styled(fault.cells, "faulty")),
    ]);
    screen.stage.annotate(isAtCaption ? caption : undefined);
    counters.show(screen.snapshot.counters, differences.counters);

    const isAtEnd = move >= recording.lastMove && isDone;
    const ending = isAtEnd && recording.animation.ending;
    screen.stage.scoreboard?.showResult(isAtEnd);
    line.ariaLive = player.playing ? "off" : "polite";
    const lead = remark
      ? { title: `Move ${remark.move}, ${remark.label}`, text: remark.text }
      : { title: "", text: recording.turn(move)?.lead ?? "" };
    const words = captionWords(caption ?? lead);
    const fault = faults.length > 0 && html("span", { class: "tag bad" }, faults[0].title);
    const tag = ending && html("span", { class: "tag ending" }, ending);
    refill(line, [html("span", {}, words, fault, tag)]);
    line.classList.toggle("long", (line.textContent ?? "").length > LONG_CAPTION);
  });
  const frame = html("div", { class: "stage-frame" }, screen.stage.element);
  return html("div", { class: "screen" }, counters.element, frame, line);
}

/** @param {Pick<Caption, "title" | "text">} caption */
export function captionWords({ title, text }) {
  const heading = title && html("b", {}, title);
  return html("span", { class: "words" }, heading, title && text && ": ", text);
}

/**
 * @param {number[]} cells
 * @param {string} style
 * @returns {Highlight[]}
 */
function styled(cells, style) {
  return cells.map((cell) => ({ cell, style }));
}
