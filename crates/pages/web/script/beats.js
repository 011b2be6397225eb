// Which events are animated together, and for how long.

/** @import { Scene, Step, Verb } from "./data.js" */

/**
 * @typedef {"deal" | "fall" | "clear" | "carry"} Manner
 * @typedef {object} Beat Events that make one animation.
 * @property {Manner} manner
 * @property {Step[][]} ticks In each tick, no piece moves twice.
 */

/** The verbs whose pieces drop in. Those of others, such as a new special, appear in place. */
const FROM_ABOVE = ["spawn", "drop"];

/**
 * @param {Verb | undefined} verb
 * @returns {Manner | undefined} Nothing for an event with nothing to animate.
 */
function mannerOf(verb) {
  switch (verb?.effect) {
    case "enter":
      if (verb.name === "deal") return "deal";
      return FROM_ABOVE.includes(verb.name) ? "fall" : "clear";
    case "shift":
      return "fall";
    case "carry":
      return verb.keepsOrder || verb.name === "warp" ? "fall" : "carry";
    case "leave":
    case "change":
    case "mark":
      return "clear";
    default:
      return undefined;
  }
}

/**
 * The beat that `steps` begin with. Falls and spawns come a row at a time, and a whole run of them
 * is one beat, so that pieces drop in one sweep.
 * @param {Scene} scene
 * @param {Step[]} steps
 * @returns {Beat}
 */
export function firstBeat(scene, steps) {
  /** @type {Manner | undefined} */
  let manner;
  /** @type {Step[][]} */
  const ticks = [[]];
  const moved = new Set();
  for (const step of steps) {
    const verb = scene.verbs[step.verb];
    const own = mannerOf(verb);
    if (manner && (verb?.opensWave || (own && own !== manner))) break;
    const ids = step.motions?.map(([id]) => id) ?? [];
    if (ids.some((id) => moved.has(id))) {
      if (manner !== "fall") break;
      ticks.push([]);
      moved.clear();
    }
    manner ??= own;
    ids.forEach((id) => moved.add(id));
    ticks[ticks.length - 1].push(step);
  }
  return { manner: manner ?? "clear", ticks };
}

/**
 * The milliseconds that `beat` takes at normal speed.
 * @param {Beat} beat
 */
export function durationOf({ manner, ticks }) {
  const steps = ticks.flat();
  if (!steps.some((step) => step.motions || step.marks)) return 0;
  if (manner === "fall") return 120 + 130 * Math.sqrt(ticks.length);
  if (manner === "deal") {
    const dealt = steps.flatMap((step) => step.motions ?? []).length;
    return Math.min(120 + 20 * dealt, 1000);
  }
  return manner === "clear" ? 380 : 340;
}
