// `popcade/maid`: playing and recording Old Maid, and no other game.

import * as generated from "../wasm/maid.js";
import { loaders, type ModuleSource } from "./loader.js";

export * from "./common.js";

/**
 * Loads the engine of Old Maid. Await it before anything else; further calls cost nothing.
 * @param source `popcade/maid.wasm`, if it cannot be fetched or read from beside this file.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaders.maid.load(generated, source ?? new URL("../wasm/maid_bg.wasm", import.meta.url));
}
