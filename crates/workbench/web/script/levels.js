// The first screen: what can be done, and the folder's levels with their difficulty curve.

/** @import { App, View } from "./app.js" */
/** @import { Entry } from "./episode.js" */
import { counted, html, icon, iconButton, refill } from "../../../pages/web/script/dom.js";
import { openDialog } from "../../../pages/web/script/shell.js";
import { addressOf } from "./app.js";
import { discardDraft, keptDrafts } from "./draft.js";
import { Episode } from "./episode.js";
import { paramsOf } from "./opening.js";
import { chooseFiles, textButton } from "./widgets.js";

const STARTS = [
  [
    "#draw?new",
    "draw",
    "Draw a level",
    "Paint a match-3 board, and see how hard it is as you draw.",
  ],
  ["#play", "game", "Play", "Any level, Puyo Puyo or Old Maid, with hints and undo."],
  [
    "#play?game=puyo-versus",
    "versus",
    "Fight a bot",
    "Two Puyo fields: chain, counter and bury it.",
  ],
  ["#puyo", "puyo", "Build a chain", "Paint a Puyo field or paste a link, then step or solve it."],
  [
    "#replays",
    "replays",
    "Check a replay",
    "Drop one in to verify and watch it, or two to compare.",
  ],
];

/**
 * @param {App} app
 * @returns {View}
 */
export function levelsView(app) {
  const open = () => chooseFiles(".toml,.txt,.pop", (files) => app.open(files));
  const episode = new Episode(app, textButton("Open a file", "open", open));
  const drafts = html("section", { class: "card panel files", "aria-label": "Unsaved work" });
  const replays = html("section", { class: "card panel files", "aria-label": "Replays" });
  drafts.hidden = replays.hidden = true;
  const starts = STARTS.map(([href, symbol, title, words]) =>
    html(
      "a",
      { class: "card", href },
      html("span", {}, icon(symbol)),
      html("b", {}, title),
      html("p", { class: "soft" }, words),
    ),
  );
  const element = html(
    "div",
    { class: "view" },
    html("div", { class: "starts" }, ...starts),
    drafts,
    episode.element,
    replays,
  );

  async function enter() {
    showDrafts(app, drafts);
    const folder = app.client.hasFolder ? await app.client.call("folder.list", {}) : undefined;
    if (!element.isConnected) return;
    const links = (folder?.replays ?? []).map((file) =>
      html(
        "li",
        {},
        html("a", { class: "plain", href: addressOf("replays", { file }) }, icon("replays"), file),
      ),
    );
    replays.hidden = links.length === 0;
    refill(replays, [html("h2", {}, "Replays"), html("ul", { class: "row" }, ...links)]);
    const files = (folder?.levels ?? []).map((path) => fileEntry(app, path));
    if (files.length > 0)
      return episode.show(`${counted(files.length, "level")} in this folder`, files);
    const title = folder
      ? "This folder has no levels yet: start from an example"
      : "Start from an example";
    return episode.show(title, app.about.examples.map(exampleEntry));
  }

  return { element, enter, leave: () => episode.stop() };
}

/**
 * @param {App} app
 * @param {string} path
 * @returns {Entry}
 */
function fileEntry({ client }, path) {
  const read = async () => (await client.call("folder.read", { path })).text;
  return { name: path, params: { file: path }, read };
}

/**
 * @param {{name: string, text: string}} example
 * @returns {Entry}
 */
function exampleEntry({ name, text }) {
  return { name, params: { example: name }, read: async () => text };
}

/**
 * @param {App} app
 * @param {HTMLElement} element
 */
function showDrafts(app, element) {
  const items = keptDrafts(app).map((draft) => {
    const ask = () => {
      const discard = () => {
        dialog.close();
        discardDraft(app, draft.id);
        showDrafts(app, element);
      };
      const words = html("p", {}, `The unsaved changes to ${draft.name} will be lost.`);
      const dialog = openDialog(
        "Discard the changes?",
        words,
        html("div", { class: "row" }, textButton("Discard", undefined, discard, "primary")),
      );
    };
    const link = html(
      "a",
      { class: "plain", href: addressOf("draw", paramsOf(draft)) },
      icon("draw"),
      draft.name,
    );
    return html("li", {}, link, iconButton("close", `Discard the changes to ${draft.name}`, ask));
  });
  element.hidden = items.length === 0;
  refill(element, [html("h2", {}, "Unsaved work"), html("ul", { class: "row" }, ...items)]);
}
