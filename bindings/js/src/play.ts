// `popcade/play`: playing and recording, with no more downloaded than the levels need.

import * as generated from "../wasm/play.js";
import * as check from "./arguments.js";
import { Level } from "./level.js";
import { isLoadedFor, loaders, type ModuleSource, moduleFor, notLoaded } from "./loader.js";

export * from "./common.js";

const ENTRY_POINTS = {
  match3: () => import("./match3.js"),
  puyo: () => import("./puyo.js"),
  versus: () => import("./versus.js"),
  maid: () => import("./maid.js"),
  play: async () => ({ init }),
};

/**
 * Downloads the engine of the level's game alone, unless it is there, and reads the level as
 * `Level.parse` does. It needs no `init()`.
 * @throws {PopcadeError} `bad_text` or `not_loaded`.
 */
export async function load(level: string): Promise<Level> {
  if (!isLoadedFor(check.text("the level", level))) {
    const entryPoint = await ENTRY_POINTS[moduleFor(level)]().catch((cause) => {
      throw notLoaded(cause);
    });
    await entryPoint.init();
  }
  return Level.parse(level);
}

/**
 * Loads the engines of all the games, for `Level.parse`. Further calls cost nothing.
 * @param source `popcade/play.wasm`, if it cannot be fetched or read from beside this file.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaders.play.load(generated, source ?? new URL("../wasm/play_bg.wasm", import.meta.url));
}
