// A review of a game: the moves that it remarks on, and the better ones.

/** @import { Remark } from "./data.js" */
/** @import { Player } from "./player.js" */
/** @import { Highlight } from "./stage.js" */
import { bind } from "./controls.js";
import { button, counted, html } from "./dom.js";

/**
 * The remark on the move that comes next, while `player` is paused just before it.
 * @param {Player} player
 * @param {Remark[]} remarks
 */
export function remarkAhead(player, remarks) {
  if (player.playing || !player.settled) return undefined;
  return remarks.find(({ move }) => move === player.moment.move + 1);
}

/** @param {Remark} remark */
export function remarkTone({ serious }) {
  return serious ? "bad" : "warn";
}

/** @param {Remark} remark */
export function remarkTag(remark) {
  return html("span", { class: `tag ${remarkTone(remark)}` }, remark.label);
}

/**
 * The better move is drawn where it would land, and the one that was played is outlined.
 * @param {Remark} remark
 * @returns {Highlight[]}
 */
export function remarkHighlights({ played, better }) {
  return [
    ...played.map(([, cell]) => ({ cell, style: "played" })),
    ...better.map(([copyOf, cell]) => ({ cell, style: "landing", copyOf })),
    ...better.map(([, cell]) => ({ cell, style: "hint" })),
  ];
}

/**
 * The list of remarks. Each goes to just before its move.
 * @param {Player} player
 * @param {Remark[]} remarks
 */
export function remarkList(player, remarks) {
  const rows = remarks.map((remark) =>
    button(
      { class: remarkTone(remark) },
      () => player.jumpToMove(remark.move - 1),
      html("b", {}, `Move ${remark.move}`),
      remarkTag(remark),
      html("span", { class: "words" }, remark.text),
    ),
  );
  player.addEventListener("change", () => {
    const current = remarkAhead(player, remarks);
    rows.forEach((row, index) => (row.ariaCurrent = remarks[index] === current ? "step" : null));
  });
  const key = html(
    "span",
    { class: "remark-key" },
    html("span", { class: "bad" }, "played"),
    html("span", { class: "good" }, "better"),
  );
  const items = rows.map((row) => html("li", {}, row));
  return [
    html("header", {}, html("small", {}, `Review: ${counted(remarks.length, "remark")}`), key),
    html("ol", { class: "remarks", "aria-label": "Review" }, ...items),
  ];
}

/**
 * @param {Player} player
 * @param {Remark[]} remarks
 */
export function remarkBindings(player, remarks) {
  const show = (/** @type {Remark | undefined} */ remark) =>
    remark && player.jumpToMove(remark.move - 1);
  const next = () => show(remarks.find(({ move }) => move > player.moment.move + 1));
  const previous = () => show(remarks.findLast(({ move }) => move <= player.moment.move));
  return [bind(["n"], "N", "Next remark", next), bind(["p"], "P", "Previous remark", previous)];
}
