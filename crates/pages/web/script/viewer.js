// One recording with its controls and its list of moves, and with any broken law.

/** @import { Fact, Fault, GameAnimation } from "./data.js" */
import { Controls } from "./controls.js";
import { html, narrowScreen } from "./dom.js";
import { moveLog } from "./log.js";
import { Player } from "./player.js";
import { Recording } from "./recording.js";
import { remarkBindings, remarkList, remarkTone } from "./remarks.js";
import { screenView } from "./screen.js";
import { factList, notice } from "./shell.js";

/**
 * A player for `animation`, paused at its first fault or remark, or else after its opening.
 * @param {GameAnimation} animation
 * @param {Fact[]} facts
 */
export function watch(animation, facts = []) {
  const recording = new Recording(animation);
  const player = new Player([recording], animation.faults);
  const { remarks } = animation;
  const flags = remarks.map((it) => ({ move: it.move, style: remarkTone(it), label: it.label }));
  const controls = new Controls(player, [...faultFlags(recording), ...flags]);
  const isReview = remarks.length > 0;
  const element = html(
    "div",
    { class: "viewer" },
    ...animation.faults.map((fault) => faultNotice(player, fault)),
    html(
      "section",
      { class: "card show" },
      screenView(player, player.screens[0]),
      controls.element,
    ),
    html(
      "section",
      { class: "card ledger" },
      ...(isReview ? remarkList(player, remarks) : []),
      ...moveLog(player, recording),
      factList(facts),
    ),
  );
  restageWhileShown(player, element);
  player.jump(animation.faults[0] ?? player.endOf(isReview ? remarks[0].move - 1 : 0));
  const bindings = [...controls.bindings(), ...(isReview ? remarkBindings(player, remarks) : [])];
  return { element, bindings, player };
}

/**
 * Lays the stages out afresh when a phone is turned, until `element` has left the page.
 * @param {Player} player
 * @param {Element} element
 */
export function restageWhileShown(player, element) {
  narrowScreen.addEventListener("change", function restage() {
    if (element.isConnected) player.restage();
    else narrowScreen.removeEventListener("change", restage);
  });
}

/** @param {Recording} recording */
export function faultFlags(recording) {
  return recording.animation.faults.map(({ move, title }) => ({
    move,
    style: "bad",
    label: title,
  }));
}

/**
 * @param {Player} player
 * @param {Fault} fault
 * @param {string} [whose] Says which of two games has it.
 */
export function faultNotice(player, fault, whose = "") {
  const title = `${whose}${fault.title} at move ${fault.move}, event ${fault.event}`;
  return notice("bad", "warning", title, fault.detail, () => player.jump(fault));
}
