// The Puyo view: a field and its pairs, to paint, watch, solve and share.

/** @import { App, View } from "./app.js" */
import { bind } from "../../../pages/web/script/controls.js";
import { unpack } from "../../../pages/web/script/data.js";
import { html, refill } from "../../../pages/web/script/dom.js";
import { watch } from "../../../pages/web/script/viewer.js";
import { answersPanel } from "./puyo/answers.js";
import { FieldPainter } from "./puyo/field.js";
import { generatorPanel } from "./puyo/generator.js";
import { goalPanel } from "./puyo/goal.js";
import { linksPanel } from "./puyo/links.js";
import { pairsPanel } from "./puyo/pairs.js";
import { Puzzle } from "./puyo/puzzle.js";
import { switcher } from "./widgets.js";

/** A level whose legend has every puyo. */
const ALL_COLORS = 'game = "puyo"\ncolors = 5\nboard = "H....."';
/** The move before which an animation opens, and whether it then plays by itself. */
const AT_START = { move: 1, plays: false };

/**
 * @param {App} app
 * @returns {View}
 */
export function puyoView(app) {
  const puzzle = new Puzzle(app);
  const element = html("div", { class: "view puyo" });
  const screen = html("div", { class: "puyo-screen" });
  const modes = switcher(
    "Mode",
    [
      ["paint", "Paint"],
      ["watch", "Step through"],
    ],
    (mode) => (mode === "paint" ? showPainter() : app.attempt(showSteps)),
  );
  /** @type {FieldPainter | undefined} */
  let painter;
  /** @type {ReturnType<typeof watch> | undefined} */
  let steps;
  let cue = AT_START;
  /** Counts changes of the screen, so that an animation that comes late is not shown. */
  let turn = 0;

  function showPainter() {
    turn++;
    steps?.player.pause();
    steps = undefined;
    if (painter?.element.parentElement !== screen) refill(screen, [painter?.element]);
  }

  async function showSteps() {
    const mine = ++turn;
    const { move, plays } = cue;
    cue = AT_START;
    try {
      const { animation } = await app.client.call("puyo.watch", { position: puzzle.position });
      const opened = await unpack(animation);
      if (mine !== turn) return;
      steps?.player.pause();
      steps = watch(opened);
      refill(screen, [steps.element]);
      steps.player.jump(startOf(steps.player, move));
      if (!plays) return;
      steps.player.play();
      screen.scrollIntoView({ block: "nearest" });
    } catch (error) {
      modes.select("paint");
      throw error;
    }
  }

  /** @param {number} move */
  function play(move, plays = true) {
    cue = { move, plays };
    modes.select("watch");
  }

  async function build() {
    const picture = await app.client.call("level.picture", { text: ALL_COLORS });
    painter = new FieldPainter(puzzle, await unpack(picture.animation));
    const panels = [
      answersPanel(app, puzzle, play),
      pairsPanel(puzzle, painter, play),
      goalPanel(puzzle),
      generatorPanel(app, puzzle),
      linksPanel(app, puzzle),
    ];
    refill(element, [
      html("div", { class: "puyo-board" }, modes.element, screen),
      html("div", { class: "puyo-panels" }, ...panels),
    ]);
    puzzle.addEventListener("change", () => {
      // A placement is followed at once by its animation, with no glimpse of the painter between.
      const mine = turn;
      queueMicrotask(() => mine === turn && modes.select("paint"));
    });
    puzzle.addEventListener("read", () => {
      // A linked game is about where its placements lead, not about the field that it starts from.
      const placed = puzzle.placements.length;
      if (placed > 0) play(placed + 1, false);
    });
    puzzle.announce();
  }

  /** @type {Promise<void> | undefined} */
  let built;
  const toggle = bind(["w"], "W", "Paint, or step through", () =>
    modes.select(steps ? "paint" : "watch"),
  );
  return {
    element,
    get bindings() {
      return [...(steps?.bindings ?? painter?.bindings ?? []), toggle];
    },
    async enter(params) {
      await (built ??= build().catch((error) => {
        built = undefined;
        throw error;
      }));
      const text = params.get("text");
      if (text === null) return;
      app.setAddress("puyo", {});
      await puzzle.read(text);
    },
    leave: () => steps?.player.pause(),
  };
}

/**
 * Where to stand before `move` is watched. A field's own chain is in the opening, after the deal.
 * @param {ReturnType<typeof watch>["player"]} player
 * @param {number} move
 */
function startOf(player, move) {
  if (player.lastMove > 0) return player.endOf(move - 1);
  const { recording } = player.screens[0];
  const event = recording.steps(0).findIndex((step) => recording.scene.verbs[step.verb]?.opensWave);
  return event < 0 ? player.endOf(0) : { move: 0, event };
}
