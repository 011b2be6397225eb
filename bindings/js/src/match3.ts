// `popcade/match3`: playing and recording match-3, and no other game.

import * as generated from "../wasm/match3.js";
import { loaders, type ModuleSource } from "./loader.js";

export * from "./common.js";

/**
 * Loads the engine of match-3. Await it before anything else; further calls cost nothing.
 * @param source `popcade/match3.wasm`, if it cannot be fetched or read from beside this file.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaders.match3.load(
    generated,
    source ?? new URL("../wasm/match3_bg.wasm", import.meta.url),
  );
}
