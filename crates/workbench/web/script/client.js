// The page's way to Rust, whether that is `popcade ui` or a worker.

/** @import { Jobs, Methods, Slice } from "./protocol.js" */
/** @import { Line, Transport } from "./transports.js" */
import { serverTransport, workerTransport } from "./transports.js";

/** Milliseconds. The first slices are shorter, so that there is soon something to show. */
const SLICE = 120;
const MAX_REQUEST = 24 << 20;
const FIRST_STEPS = { playtest: 2, tune: 1, evolve: 16, solve: 64, generate: 1, verify: 1 };
/** The least that a slice does, as a share of what is done. Work that can be stopped has less. */
const LEAST_SHARE = { playtest: 0.5, tune: 0, evolve: 0.1, solve: 0.1, generate: 0, verify: 0 };

/**
 * What Rust refused, or could not be asked. Its `kind` is `text`, `request`, `replay`, `file`,
 * `conflict`, `missing`, `too_large`, `offline` or `internal`; for a move, the kind of its refusal,
 * such as `no_match`.
 */
export class Refused extends Error {
  /** @param {{kind: string, message: string, help?: string | null, line?: number | null}} error */
  constructor({ kind, message, help, line }) {
    super(message);
    this.kind = kind;
    this.help = help ?? undefined;
    this.line = line ?? undefined;
  }
}

export class Client {
  /** Whether there is a server, and so the `folder` methods. */
  hasFolder = document.querySelector("meta[name=popcade-server]") !== null;
  /** @type {Transport} */
  #transport = this.hasFolder ? serverTransport() : workerTransport();
  #line = this.#transport.open();

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name][0]} params
   * @returns {Promise<Methods[Name][1]>}
   */
  call(method, params) {
    return ask(this.#line, method, params);
  }

  /**
   * Runs long work to its end, and gives its result. Other calls and jobs do not wait for it.
   * @template {keyof Jobs} Name
   * @param {Name} kind
   * @param {Jobs[Name][0]} params
   * @param {object} [options]
   * @param {(slice: Slice<Jobs[Name][1]>) => void} [options.onSlice] Hears of every slice.
   * @param {AbortSignal} [options.signal] Gives the work up at once, and rejects with its reason.
   * @param {AbortSignal} [options.stop] Ends the work after this slice, with what it has.
   * @returns {Promise<Jobs[Name][1]>}
   */
  async run(kind, params, { onSlice, signal, stop } = {}) {
    signal?.throwIfAborted();
    const line = this.#transport.open();
    const job = crypto.getRandomValues(new Uint32Array(1))[0];
    /** @type {(reason: unknown) => void} */
    let giveUp = () => {};
    const givenUp = new Promise((_, reject) => (giveUp = reject));
    const onAbort = () => giveUp(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    try {
      await Promise.race([givenUp, ask(line, "job.start", { job, work: { [kind]: params } })]);
      for (let steps = FIRST_STEPS[kind]; ;) {
        const start = performance.now();
        const request = { job, steps, stop: stop?.aborted ?? false };
        const slice = await Promise.race([givenUp, ask(line, "job.advance", request)]);
        const speedUp = Math.min(8, SLICE / Math.max(1, performance.now() - start));
        // On a busy machine even one step is slow to come back, so slices must still grow.
        steps = Math.ceil(Math.max(steps * speedUp, slice.done * LEAST_SHARE[kind], 1));
        onSlice?.(slice);
        if (slice.over) return slice.result;
      }
    } finally {
      signal?.removeEventListener("abort", onAbort);
      line.close(JSON.stringify({ method: "job.drop", params: { job } }));
    }
  }
}

/**
 * @param {Line} line
 * @param {string} method
 * @param {object} params
 */
async function ask(line, method, params) {
  const message = JSON.stringify({ method, params });
  // A server hangs up on a request that is too long, which would look like its death.
  if (message.length > MAX_REQUEST) {
    throw new Refused({ kind: "too_large", message: "That is too large for the workbench." });
  }
  const { result, error } = await line.send(message);
  if (error) throw new Refused(error);
  return result;
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const STRETCH = 8192;
  let binary = "";
  for (let start = 0; start < bytes.length; start += STRETCH) {
    binary += String.fromCharCode(...bytes.subarray(start, start + STRETCH));
  }
  return btoa(binary);
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
