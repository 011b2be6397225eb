// `popcade/puyo`: playing and recording solo Puyo, and no other game.

import * as generated from "../wasm/puyo.js";
import { loaders, type ModuleSource } from "./loader.js";

export * from "./common.js";

/**
 * Loads the engine of solo Puyo. Await it before anything else; further calls cost nothing.
 * @param source `popcade/puyo.wasm`, if it cannot be fetched or read from beside this file.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaders.puyo.load(generated, source ?? new URL("../wasm/puyo_bg.wasm", import.meta.url));
}
