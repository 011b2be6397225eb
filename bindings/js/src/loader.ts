import type * as full from "../wasm/full.js";
import type * as play from "../wasm/play.js";
import { PopcadeError } from "./error.js";

/** A `.wasm` file: its address, its `Response`, its bytes, or a compiled `WebAssembly.Module`. */
export type ModuleSource = string | URL | Response | Uint8Array | ArrayBuffer | object;

/** @internal What every module has. */
export type Engine = Pick<typeof play, "Level" | "Playthrough">;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(file: URL): Promise<Uint8Array> };
}

/** The script that wasm-bindgen writes for a module. */
interface Generated {
  default(options: { module_or_path: ModuleSource }): Promise<unknown>;
}

/** Loads one WebAssembly module, once. */
class Loader<T extends Generated> {
  loaded?: T;
  #loading?: Promise<void>;

  load(generated: T, source: ModuleSource): Promise<void> {
    return (this.#loading ??= this.#instantiate(generated, source).catch((cause) => {
      // A download that failed may be tried again.
      this.#loading = undefined;
      throw notLoaded(cause);
    }));
  }

  async #instantiate(generated: T, source: ModuleSource): Promise<void> {
    await generated.default({ module_or_path: await readIfFile(source) });
    this.loaded = generated;
  }
}

/** Node cannot fetch a file. Its reader is not imported, since bundlers would look for it. */
function readIfFile(source: ModuleSource): ModuleSource {
  if (!(source instanceof URL) || source.protocol !== "file:") return source;
  const { process } = globalThis as { process?: NodeProcess };
  return process?.getBuiltinModule?.("node:fs/promises").readFile(source) ?? source;
}

/** @internal */
export function notLoaded(cause: unknown): PopcadeError {
  let message = `cannot load Popcade's WebAssembly: ${cause}`;
  if (cause instanceof WebAssembly.CompileError) {
    message += "; if a bundler serves a page in its place, see the README";
  }
  const error = new PopcadeError("not_loaded", message);
  return Object.assign(error, { cause });
}

/** @internal */
export const loaders = {
  match3: new Loader<Engine & Generated>(),
  puyo: new Loader<Engine & Generated>(),
  versus: new Loader<Engine & Generated>(),
  maid: new Loader<Engine & Generated>(),
  play: new Loader<Engine & Generated>(),
  full: new Loader<typeof full>(),
};

/**
 * @internal The smallest module that can read `level`, by a glance at its text. Whatever is not
 * plain goes to the one with every game, which reads it or says what is wrong.
 */
export function moduleFor(level: string): "match3" | "puyo" | "versus" | "maid" | "play" {
  const named = /^[^\S\r\n]*game[ \t]*=[ \t]*["']([\w -]+)["']/im.exec(level)?.[1];
  const game = (named ?? level).trim().toLowerCase().replace(/[-_ ]/g, "");
  if (game === "match3" || game === "puyo" || game === "maid") return game;
  if (game === "puyoversus") return "versus";
  return /^https?:\/\//.test(game) ? "puyo" : "play";
}

function loadedFor(level: string): Engine | undefined {
  return loaders.play.loaded ?? loaders.full.loaded ?? loaders[moduleFor(level)].loaded;
}

/** @internal */
export function isLoadedFor(level: string): boolean {
  return loadedFor(level) !== undefined;
}

function anyLoaded(): Engine | undefined {
  return Object.values(loaders).find((loader) => loader.loaded)?.loaded;
}

/** @internal Without a module for the level's game, any other will say what is missing. */
export function engineFor(level: string): Engine {
  return loadedFor(level) ?? anyLoaded() ?? tools();
}

/** @internal */
export function tools(): typeof full {
  if (loaders.full.loaded) return loaders.full.loaded;
  const from = anyLoaded() ? ' from "popcade", since the smaller downloads lack this' : " first";
  throw new PopcadeError("not_loaded", `await init()${from}`);
}
