// Links to and from the Puyo simulators.

/** @import { App } from "../app.js" */
/** @import { PuyoLook } from "../protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { html, refill } from "../../../../pages/web/script/dom.js";
import { openDialog } from "../../../../pages/web/script/shell.js";
import { explain } from "../app.js";
import { textButton } from "../widgets.js";

const SITES = new Map([
  ["puyop", "puyop.com"],
  ["ishikawa", "Ishikawa Puyo"],
  ["pon2", "pon2"],
  ["nexus", "Puyo Nexus"],
]);

/**
 * @param {App} app
 * @param {Puzzle} puzzle
 */
export function linksPanel(app, puzzle) {
  const placeholder = "Paste a link, a field or a level";
  const box = html("textarea", { rows: 1, placeholder, "aria-label": placeholder });
  box.spellcheck = false;
  const fault = html("p", { class: "fault", role: "alert" });
  const list = html("ul", { class: "sites" });

  async function open() {
    if (!box.value.trim()) return box.focus();
    try {
      await puzzle.read(box.value);
      box.value = "";
      fault.textContent = "";
    } catch (error) {
      fault.textContent = explain(error);
    }
  }

  /**
   * @param {string} name
   * @param {string} url
   */
  async function copy(name, url) {
    try {
      await navigator.clipboard.writeText(url);
      app.say(`The link for ${name} is copied`);
    } catch {
      const field = html("input", { class: "address", readonly: true, "aria-label": "Link" });
      field.value = url;
      openDialog(`Link for ${name}`, field);
      field.select();
    }
  }

  /** @param {PuyoLook["links"][number]} link */
  function row({ site, url, dropped }) {
    const name = SITES.get(site) ?? site;
    const anchor = html("a", { href: url, target: "_blank", rel: "noreferrer" }, name);
    const loss = dropped.length > 0 && `Leaves out ${dropped.join("; ")}`;
    const words = html(
      "div",
      { class: "grow" },
      anchor,
      loss && html("p", { class: "hint" }, loss),
    );
    const copier = textButton("Copy", "link", () => copy(name, url));
    copier.ariaLabel = `Copy the link for ${name}`;
    return html("li", { class: "row" }, words, copier);
  }

  box.addEventListener("input", (typed) => {
    if (typed instanceof InputEvent && typed.inputType === "insertFromPaste") open();
  });
  box.addEventListener("keydown", (press) => {
    if (press.key !== "Enter" || press.shiftKey || press.isComposing) return;
    press.preventDefault();
    open();
  });
  // The box is often out of sight, so a paste anywhere else on this view goes to it.
  addEventListener("paste", async ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.closest("input, textarea, dialog");
    const text = clipboardData?.getData("text");
    if (!box.isConnected || isTyping || !text) return;
    box.value = text;
    await open();
    if (fault.textContent) fault.scrollIntoView({ block: "center" });
  });
  puzzle.addEventListener("look", () => refill(list, puzzle.look?.links.map(row) ?? []));
  const paste = html("div", { class: "paste" }, box, textButton("Open", undefined, open));
  return html("section", { class: "card panel" }, html("h2", {}, "Links"), paste, fault, list);
}
