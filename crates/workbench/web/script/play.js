// The Play view: choosing what to play, and keeping its replay.

/** @import { App, Playable, View } from "./app.js" */
/** @import { Game, Start } from "./protocol.js" */
import { html, refill } from "../../../pages/web/script/dom.js";
import { fromBase64, toBase64 } from "./client.js";
import { stemOf } from "./opening.js";
import { Sitting } from "./sitting.js";
import { askFor, input, labelled, menu, textButton } from "./widgets.js";

const GAME_NAMES = new Map([
  ["match3", "Match-3"],
  ["puyo", "Puyo Puyo"],
  ["puyo-versus", "Puyo Puyo versus"],
  ["maid", "Old Maid"],
]);
/** @type {[string, string][]} */
const OPPONENTS = [
  ["random", "random: places anywhere"],
  ["greedy", "greedy: pops what it can"],
  ["search", "search: builds and fights"],
];

/**
 * @param {App} app
 * @returns {View}
 */
export function playView(app) {
  const view = new PlayView(app);
  return {
    element: view.element,
    get bindings() {
      return view.sitting.bindings();
    },
    enter: (params) => view.enter(params),
    leave: () => view.sitting.skip(),
    play: (game) => view.play(game),
  };
}

class PlayView {
  #app;
  /** What is being played: a file's name, or a game's. */
  #name = "";
  /** Of games that are started at once, the last wins. */
  #starts = 0;
  #title = html("h2", { class: "grow" });
  #chooser = html("select", { "aria-label": "Other games" });
  #seed = input({ inputmode: "numeric", pattern: "\\d{1,15}", required: true }, (seed) => {
    if (this.#seed.reportValidity()) this.#deal(Number(seed));
  });
  #opponent = html("div");
  #restart = textButton("Restart", undefined, () => this.#deal(Number(this.sitting.game?.seed)));

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.sitting = new Sitting(app, (game) => this.#show(game));
    this.#chooser.addEventListener("change", () => {
      const params = new URLSearchParams(this.#chooser.value);
      this.#chooser.value = "";
      this.sitting.focus();
      app.attempt(() => this.#startAt(params));
    });
    const keep = () => app.attempt(() => this.#keepReplay());
    const deals = html(
      "div",
      { class: "row" },
      labelled("Seed", this.#seed),
      this.#restart,
      textButton("New deal", undefined, () => this.#deal(randomSeed())),
    );
    const replay = html(
      "div",
      { class: "row" },
      textButton(
        app.client.hasFolder ? "Save the replay" : "Download the replay",
        "download",
        keep,
      ),
      textButton("Watch", "replays", () => app.attempt(() => this.#watch())),
    );
    const side = html(
      "section",
      { class: "card panel aside" },
      this.sitting.panel,
      html("div", { class: "deals" }, this.#opponent, deals, replay),
    );
    this.element = html(
      "div",
      { class: "view play" },
      html("header", { class: "row" }, this.#title, this.#chooser),
      this.sitting.element,
      side,
    );
  }

  /** @param {URLSearchParams} params */
  async enter(params) {
    const app = this.#app;
    app.attempt(() => this.#listChoices());
    // A reload then goes on with the game, and does not start it again.
    app.setAddress("play", {});
    if (params.size > 0) return this.#startAt(params);
    if (this.sitting.game) return;
    const start = ++this.#starts;
    const { name, ...saved } = app.store.get("game") ?? {};
    const kept = saved.save && (await app.client.call("game.show", saved).catch(() => {}));
    if (start !== this.#starts) return;
    if (!kept) return this.#startAt(new URLSearchParams({ example: app.about.examples[0].name }));
    this.#name = name;
    await this.sitting.start(kept);
  }

  /** @param {Playable} game */
  play(game) {
    if ("text" in game) return this.#start(game.name, { text: game.text, seed: randomSeed() });
    return this.#start(game.name, {
      replay: toBase64(game.replay),
      game: game.game,
      move: game.move,
    });
  }

  /** @param {URLSearchParams} params A `file`, an `example` or a `game`, and perhaps a `seed`. */
  async #startAt(params) {
    const { client, about } = this.#app;
    const path = params.get("file");
    const example = about.examples.find(({ name }) => name === params.get("example"));
    const game = params.get("game") ?? "match3";
    const text = path ? (await client.call("folder.read", { path })).text : (example?.text ?? game);
    const seed = /^\d{1,15}$/.test(params.get("seed") ?? "")
      ? Number(params.get("seed"))
      : randomSeed();
    await this.#start(path ?? example?.name ?? game, { text, seed });
  }

  /**
   * @param {string} name
   * @param {Start} origin
   * @param {string} [bot] Who plays the other seats, if not the game's usual bot.
   */
  async #start(name, origin, bot) {
    const start = ++this.#starts;
    const seating = "text" in origin ? { seat: 0 } : {};
    const game = await this.#app.client.call("game.start", { ...origin, ...seating, bot });
    if (start !== this.#starts) return;
    this.#name = name;
    await this.sitting.start(game);
  }

  /**
   * @param {number} seed
   * @param {string} [bot]
   */
  #deal(seed, bot = this.sitting.game?.bot) {
    const text = this.sitting.game?.text;
    this.sitting.focus();
    if (text) this.#app.attempt(() => this.#start(this.#name, { text, seed }, bot));
  }

  /** @param {Game} game */
  #show({ game, name, seed, save, seat, bot }) {
    this.#title.textContent = name || (GAME_NAMES.get(this.#name) ?? stemOf(this.#name));
    this.#seed.value = seed;
    this.#restart.disabled = !Number.isSafeInteger(Number(seed));
    this.#app.store.set("game", { name: this.#name, save, seat, bot });
    const bots = menu(OPPONENTS, bot, (other) => this.#deal(Number(seed), other));
    refill(this.#opponent, [
      game === "puyo-versus" && labelled("Opponent (restarts the match)", bots),
    ]);
  }

  async #listChoices() {
    const { client, about } = this.#app;
    const { levels } = client.hasFolder ? await client.call("folder.list", {}) : { levels: [] };
    const group = (
      /** @type {string} */ label,
      /** @type {string} */ key,
      /** @type {string[]} */ names,
    ) => {
      const options = names.map((name) => {
        const value = String(new URLSearchParams({ [key]: name }));
        return html("option", { value }, (key === "game" && GAME_NAMES.get(name)) || name);
      });
      return names.length > 0 && html("optgroup", { label }, ...options);
    };
    refill(this.#chooser, [
      html("option", { value: "", hidden: true }, "Other games…"),
      group("Games", "game", about.games),
      group("This folder", "file", levels),
      group(
        "Examples",
        "example",
        about.examples.map(({ name }) => name),
      ),
    ]);
  }

  /** The game so far, and a name for its file. */
  async #replay() {
    const { game } = this.sitting;
    if (!game) return undefined;
    const { replay } = await this.#app.client.call("game.replay", { save: game.save });
    return { replay, name: `${stemOf(this.#name)}-${game.seed}.pop` };
  }

  async #keepReplay() {
    const app = this.#app;
    const file = await this.#replay();
    if (!file) return;
    const { replay, name } = file;
    if (!app.client.hasFolder) return app.offerFile(name, fromBase64(replay));
    const question = { title: "Save the replay", label: "A new file in the folder", verb: "Save" };
    askFor({ ...question, value: name }, async (typed) => {
      const path = typed.endsWith(".pop") ? typed : `${typed}.pop`;
      await app.client.call("folder.writeReplay", { path, replay });
      app.say(`Saved ${path}`);
    });
  }

  async #watch() {
    const file = await this.#replay();
    if (file) this.#app.open([new File([fromBase64(file.replay)], file.name)]);
  }
}

/** Short enough to be read out. */
function randomSeed() {
  return Math.floor(Math.random() * 100_000);
}
