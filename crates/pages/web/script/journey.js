// The way that one piece takes across the stage in one beat.

/** @import { Manner } from "./data.js" */
/** @import { Spot } from "./layout.js" */

const EASINGS = {
  deal: "ease-out",
  fall: "cubic-bezier(0.4, 0, 0.8, 0.75)",
  clear: "ease-out",
  carry: "cubic-bezier(0.45, 0, 0.2, 1)",
};

/**
 * @param {(Spot | undefined)[]} spots Where it is at each tick; nowhere before it enters.
 * @param {Manner} manner
 * @param {number} stageWidth
 * @returns {{frames: Keyframe[], easing: string, wait: number}} `wait` is a share of the beat.
 */
export function journey(spots, manner, stageWidth) {
  const entry = /** @type {Spot} */ (spots.find((spot) => spot));
  const frames = spots.flatMap((spot, tick) => {
    const offsetOf = (/** @type {number} */ early) => (tick - early) / (spots.length - 1);
    if (!spot) return [frame(wings(entry, manner, stageWidth), 0, offsetOf(0))];
    const last = spots[tick - 1];
    const way = last ? waypoints(last, spot, manner) : [];
    const halfway = way.map(([point, opacity]) => frame(point, opacity, offsetOf(0.5)));
    return [...halfway, frame(spot, spot.hidden ? 0.55 : 1, offsetOf(0))];
  });
  // A deal sweeps from left to right.
  const wait = manner === "deal" ? (0.6 * entry.x) / stageWidth : 0;
  return { frames, easing: EASINGS[entry.card ? "carry" : manner], wait };
}

/**
 * Where a piece is, and how opaque, halfway from one spot to the next; nothing for a straight line.
 * @param {Spot} from
 * @param {Spot} to
 * @param {Manner} manner
 * @returns {[Spot, number][]}
 */
function waypoints(from, to, manner) {
  if (to.card) return [];
  const leavesQueue = manner === "carry" && from.scale !== to.scale && to.y > from.y;
  if (leavesQueue) return [[{ ...to, y: from.y }, 1]];
  const isInQueue = from.scale < 1;
  const warps = manner === "fall" && (to.y < from.y || Math.abs(to.x - from.x) > 1.5 * to.width);
  if (!warps || isInQueue) return [];
  return [
    [{ ...from, y: from.y + from.height / 2 }, 0],
    [{ ...to, y: to.y - to.height / 2 }, 0],
  ];
}

/**
 * Where a piece comes from when it enters at `spot`.
 * @param {Spot} spot
 * @param {Manner} manner
 * @param {number} stageWidth
 * @returns {Spot}
 */
function wings(spot, manner, stageWidth) {
  if (manner !== "fall" && manner !== "deal") return spot;
  if (spot.card) return { ...spot, x: (stageWidth - spot.width) / 2, y: 0 };
  return { ...spot, y: spot.y - (spot.drop ?? spot.height) };
}

/**
 * @param {Spot} spot
 * @param {number} opacity
 * @param {number} offset
 */
function frame(spot, opacity, offset) {
  return { transform: transformTo(spot), opacity, offset };
}

/** @param {Spot} spot */
export function transformTo({ x, y, scale }) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}
