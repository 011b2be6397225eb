// The list of moves, in which the move being watched lies open to show its steps or its events.

/** @import { Moment, Recording } from "./recording.js" */
/** @import { Player } from "./player.js" */
import { button, counted, grouped, html, icon, range, refill } from "./dom.js";
import { remarkTag } from "./remarks.js";
import { captionWords } from "./screen.js";

/** How many moves are listed on each side of the open one. A game may have thousands. */
const REACH = 60;

/**
 * @param {Player} player
 * @param {Recording} recording
 * @param {Moment} [difference] The first event that differs from the other recording.
 */
export function moveLog(player, recording, difference) {
  const list = html("ol", { class: "log", "aria-label": "Moves" });
  /** @type {{row: HTMLElement, at: number}[]} Those of the open move, and the events done at each. */
  let rows = [];
  let open = NaN;
  let showsEvents = difference !== undefined || recording.animation.faults.length > 0;
  const choices = ["Steps", "Events"].map((label, index) =>
    button({}, () => choose(index === 1), label),
  );

  /** @param {boolean} events */
  function choose(events) {
    [showsEvents, open] = [events, NaN];
    update();
  }

  /** @param {number} move */
  function moveRow(move) {
    const { label = "", waves = 0, points = "0" } = recording.turn(move) ?? {};
    // A chain of a match goes on through the other seat's moves.
    const tag = recording.animation.versus
      ? recording.captions(move).findLast(({ title }) => title)?.title
      : waves > 1 && counted(waves, "wave");
    const head = button(
      { class: "move", "aria-expanded": String(move === open) },
      () => player.jumpToMove(move),
      html("span", { class: "index" }, String(move)),
      html("span", { class: "words" }, label),
      recording.animation.faults.some((fault) => fault.move === move) && icon("warning"),
      difference?.move === move && icon("fork"),
      ...recording.animation.remarks.filter((remark) => remark.move === move).map(remarkTag),
      tag && html("span", { class: "tag" }, tag),
      BigInt(points) > 0 && html("span", { class: "gain" }, `+${grouped(points)}`),
    );
    return html("li", {}, head, move === open && (showsEvents ? eventList(move) : stepList(move)));
  }

  /** @param {number} move */
  function stepList(move) {
    rows = recording.captions(move).map((caption) => {
      const { at } = caption;
      const row = button(
        { class: "step" },
        () => player.jump({ move, event: at }),
        captionWords(caption),
      );
      return { row, at };
    });
    const steps = html("ol", { class: "steps" });
    refill(
      steps,
      rows.map(({ row }) => html("li", {}, row)),
    );
    return steps;
  }

  /** @param {number} move */
  function eventList(move) {
    rows = recording.steps(move).map((step, event) => {
      const [, verb, rest] = /^(\S*)(.*)$/s.exec(step.text) ?? [];
      const row = button(
        { class: "event", "data-effect": recording.scene.verbs[step.verb]?.effect },
        () => player.jump({ move, event: event + 1 }),
        html("span", { class: "index" }, String(event)),
        html("span", { class: "words" }, html("b", {}, verb), rest),
      );
      row.classList.toggle("difference", difference?.move === move && difference.event === event);
      row.classList.toggle("refused", step.refused === true);
      if (step.refused) row.title = "The table cannot follow this event, and leaves it out";
      return { row, at: event + 1 };
    });
    const items = rows.map(({ row }) => html("li", {}, row));
    for (const fault of recording.animation.faults
      .filter((fault) => fault.move === move)
      .reverse()) {
      rows[fault.event]?.row.classList.add("fault");
      const words = html("span", { class: "words" }, fault.title);
      const row = button({ class: "breach" }, () => player.jump(fault), icon("warning"), words);
      items.splice(fault.event, 0, html("li", {}, row));
    }
    const events = html("ol", { class: "events" });
    refill(events, items);
    return events;
  }

  function update() {
    const { move, event } = player.moment;
    if (move !== open) {
      const hadFocus = list.contains(document.activeElement);
      [open, rows] = [move, []];
      const first = Math.max(recording.firstMove, Math.min(move, recording.lastMove) - REACH);
      const last = Math.min(recording.lastMove, move + REACH);
      refill(
        list,
        range(last - first + 1).map((offset) => moveRow(first + offset)),
      );
      if (hadFocus) openHead()?.focus({ preventScroll: true });
    }
    const current = rows.findLast(({ at }) => at <= event)?.row;
    for (const { row, at } of rows) {
      row.classList.toggle("ahead", at > event);
      row.ariaCurrent = row === current ? "step" : null;
    }
    choices.forEach(
      (choice, index) => (choice.ariaPressed = String(index === Number(showsEvents))),
    );
    reveal(list, current ?? openHead());
  }

  /** @returns {HTMLElement | null} */
  function openHead() {
    return list.querySelector("[aria-expanded=true]");
  }

  player.addEventListener("change", update);
  const choice = html("div", { class: "switch", role: "group", "aria-label": "List" }, ...choices);
  return [html("header", {}, html("small", {}, "Moves"), choice), list];
}

/**
 * Scrolls `list`, and never the page, until `row` is well inside it.
 * @param {HTMLElement} list
 * @param {HTMLElement | null} row
 */
function reveal(list, row) {
  if (!row) return;
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  const margin = Math.min(90, outer.height / 4);
  if (inner.top < outer.top + margin) list.scrollTop -= outer.top + margin - inner.top;
  else if (inner.bottom > outer.bottom - margin) {
    list.scrollTop += inner.bottom - outer.bottom + margin;
  }
}
