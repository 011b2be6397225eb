// A person at a game: the table, the moves made on it, hints and undo.

/** @import { Binding } from "../../../pages/web/script/controls.js" */
/** @import { Child } from "../../../pages/web/script/dom.js" */
/** @import { App } from "./app.js" */
/** @import { Game, Hint, LegalMove, Place } from "./protocol.js" */
/** @import { Size } from "./strokes.js" */
import { bind } from "../../../pages/web/script/controls.js";
import { unpack } from "../../../pages/web/script/data.js";
import {
  counted,
  grouped,
  html,
  icon,
  range,
  reducedMotion,
  refill,
} from "../../../pages/web/script/dom.js";
import { LiveTable } from "../../../pages/web/script/live.js";
import { capitalised, explain } from "./app.js";
import { Refused } from "./client.js";
import { MaidInput } from "./input-maid.js";
import { Match3Input } from "./input-match3.js";
import { PuyoInput } from "./input-puyo.js";
import { textButton } from "./widgets.js";

/**
 * @typedef {{place: Place, style: string, copyOf?: Place}} Mark
 * @typedef {(move: string) => void} Mover
 *
 * @typedef {object} Input How the moves of one game are chosen.
 * @property {HTMLElement} [element] Its own buttons.
 * @property {Binding[]} bindings
 * @property {(game: Game, size: Size) => void} begin Is told of each turn, and of the board's size.
 * @property {() => string} advice
 * @property {() => Mark[]} marks
 * @property {(move: LegalMove) => void} aim Gets ready to play a hint.
 * @property {(place: Place | undefined, pointer: PointerEvent) => void} point
 */

/** @type {Record<string, new (move: Mover, changed: () => void) => Input>} */
const INPUTS = { match3: Match3Input, puyo: PuyoInput, "puyo-versus": PuyoInput, maid: MaidInput };
const ENDINGS = { won: "You won", lost: "You lost", ended: "The game is over" };
/** The kinds of failure that are no refusal of a move. */
const MISHAPS = ["offline", "internal", "request", "replay"];

export class Sitting {
  /** @type {Game | undefined} */
  game;
  #app;
  #onGame;
  #table = new LiveTable();
  /** @type {Input | undefined} */
  #input;
  /** @type {string[]} The saves of games that were undone. */
  #undone = [];
  /** @type {Hint | null} */
  #hint = null;
  #refusal = "";
  #isAsking = false;
  /** @type {unknown} */
  #animation;
  #verdict = html("div", { class: "verdict", role: "status" });
  #advice = html("p", { class: "advice", "aria-live": "polite" });
  #own = html("div");
  #buttons = {
    hint: textButton("Hint", "hint", () => this.#showHint()),
    undo: textButton("Undo", "undo", () => this.#undo()),
    redo: textButton("Redo", "redo", () => this.#redo()),
  };
  element = html("section", {
    class: "card table",
    tabindex: 0,
    role: "application",
    "aria-label": "The table",
  });
  /** What stands beside the table. */
  panel = html("div", { class: "turn" });

  /**
   * @param {App} app
   * @param {(game: Game) => void} onGame Hears of every change to the game.
   */
  constructor(app, onGame) {
    this.#app = app;
    this.#onGame = onGame;
    this.element.append(this.#table.element);
    const buttons = html("div", { class: "row" }, ...Object.values(this.#buttons));
    this.panel.append(this.#verdict, this.#own, buttons, this.#advice);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
      this.element.addEventListener(type, (pointer) => this.#point(pointer));
    }
  }

  /** @param {Game} game */
  start(game) {
    this.#undone = [];
    this.#input = new INPUTS[game.game](
      (move) => this.#move(move),
      () => this.#mark(),
    );
    refill(this.#own, [this.#input.element]);
    return this.#show(game);
  }

  /** @returns {Binding[]} */
  bindings() {
    const own = (this.#input?.bindings ?? []).map((binding) => ({
      ...binding,
      action: (/** @type {KeyboardEvent} */ press) => {
        this.focus();
        this.skip();
        binding.action(press);
      },
    }));
    return [
      ...own,
      bind(["h"], "H", "Hint", () => this.#buttons.hint.click()),
      bind(["u"], "U", "Undo", () => this.#buttons.undo.click()),
      bind(["r"], "R", "Redo", () => this.#buttons.redo.click()),
    ];
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Ends the animation, so that the table is as the game stands. */
  skip() {
    if (this.#animation) this.#table.skip();
  }

  /** @param {PointerEvent} pointer */
  #point(pointer) {
    if (!pointer.isPrimary || pointer.button > 0) return;
    if (pointer.type === "pointerdown") {
      this.element.setPointerCapture(pointer.pointerId);
      this.skip();
    }
    const place = this.#table.stage?.placeAt(pointer);
    this.#input?.point(place && [place.grid, place.row, place.column], pointer);
  }

  /** @param {string} move */
  #move(move) {
    this.#change(async (saved) => {
      const game = await this.#app.client.call("game.play", { ...saved, move });
      this.#undone = [];
      return game;
    });
  }

  #undo() {
    this.#change(async (saved) => {
      const game = await this.#app.client.call("game.undo", saved);
      this.#undone.push(saved.save);
      return game;
    });
  }

  #redo() {
    this.#change(async (saved) => {
      const game = await this.#app.client.call("game.show", {
        ...saved,
        save: this.#undone.at(-1) ?? "",
      });
      this.#undone.pop();
      return game;
    });
  }

  /**
   * Asks for the next state of the game, unless that is being done.
   * @param {(saved: {save: string, seat: number, bot: string}) => Promise<Game>} ask
   */
  async #change(ask) {
    const { game } = this;
    if (!game || this.#isAsking) return;
    this.#isAsking = true;
    try {
      const next = await ask({ save: game.save, seat: game.seat, bot: game.bot });
      if (game === this.game) await this.#show(next);
    } catch (error) {
      if (error instanceof Refused && !MISHAPS.includes(error.kind)) this.#refuse(explain(error));
      else this.#app.fail(error);
    } finally {
      this.#isAsking = false;
    }
  }

  /** @param {string} why */
  #refuse(why) {
    this.#refusal = why;
    this.#mark();
    const shake = { translate: ["0", "-5px", "5px", "0"] };
    if (!reducedMotion.matches) this.#table.stage?.element.animate(shake, 180);
  }

  #showHint() {
    this.#app.attempt(async () => {
      const { game } = this;
      const hint = game && (await this.#app.client.call("game.hint", { save: game.save }));
      if (!hint || game !== this.game) return;
      this.#hint = hint;
      this.#refusal = hint.warning ? `${capitalised(hint.warning)}.` : "";
      this.#input?.aim(hint);
      this.skip();
      this.#mark();
    });
  }

  /**
   * Takes the game as it now is, and starts its animation.
   * @param {Game} game
   */
  async #show(game) {
    this.game = game;
    const animation = await unpack(game.animation);
    if (game !== this.game) return;
    this.#hint = null;
    this.#refusal = "";
    this.#input?.begin(game, animation.scene.grids[0]);
    this.#buttons.hint.disabled = game.legal.length === 0;
    this.#buttons.undo.disabled = !game.canUndo;
    this.#buttons.redo.disabled = this.#undone.length === 0;
    this.#verdict.replaceChildren();
    this.#onGame(game);
    this.#animation = animation;
    this.element.ariaBusy = "true";
    this.element.dataset.moves = String(game.moves.length);
    this.#table.play(animation).then(() => {
      if (this.#animation !== animation) return;
      this.#animation = undefined;
      this.element.ariaBusy = null;
      refill(this.#verdict, verdictOf(game));
      this.#mark();
    });
    if (reducedMotion.matches) this.skip();
    this.#mark();
  }

  #mark() {
    const { stage } = this.#table;
    const advice = this.game?.legal.length ? this.#input?.advice() : "";
    const words =
      this.#refusal || (this.#hint && `Try the marked move (${this.#hint.text}).`) || advice || "";
    if (this.#advice.textContent !== words) this.#advice.textContent = words;
    this.#advice.classList.toggle("fault", this.#refusal !== "");
    if (!stage || this.#animation) return;
    /** @type {Mark[]} */
    const hints = (this.#hint?.cells ?? []).map((place) => ({ place, style: "hint" }));
    const marks = [...hints, ...(this.#input?.marks() ?? [])].map(({ place, style, copyOf }) => ({
      cell: stage.cellAt(...place),
      style,
      copyOf: copyOf && stage.cellAt(...copyOf),
    }));
    stage.annotate();
    stage.highlight(marks);
  }
}

/**
 * How the game ended, if it has.
 * @param {Game} game
 * @returns {Child[]}
 */
function verdictOf({ game, status: { standing, stars, score } }) {
  if (standing === "toMove" || standing === "waiting") return [];
  const tone = { won: "good", lost: "bad", ended: "fork" }[standing];
  const row = { class: "stars", role: "img", "aria-label": counted(stars, "star") };
  const earned = stars > 0 && html("span", row, ...range(stars).map(() => icon("star")));
  const points = score > 0 && html("p", {}, `${grouped(score)} points`);
  const words = game === "puyo-versus" && standing === "ended" ? "A draw" : ENDINGS[standing];
  return [html("div", { class: tone }, html("b", {}, words), earned, points)];
}
