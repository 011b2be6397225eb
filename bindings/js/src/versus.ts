// `popcade/puyo-versus`: playing and recording two-player Puyo, and no other game.

import * as generated from "../wasm/versus.js";
import { loaders, type ModuleSource } from "./loader.js";

export * from "./common.js";

/**
 * Loads the engine of two-player Puyo. Await it before anything else; further calls cost nothing.
 * @param source `popcade/puyo-versus.wasm`, if it cannot be fetched or read from beside this file.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaders.versus.load(
    generated,
    source ?? new URL("../wasm/versus_bg.wasm", import.meta.url),
  );
}
