// The other half of wasm.rs. It runs in the npm package's folder, and answers each line of work
// with the items that it did in a second of CPU time.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { init } from "./lib/index.js";
import { Fields, Playtest } from "./wasm/full.js";

/** @param {() => number} round */
function rateOf(round) {
  const start = process.cpuUsage();
  const items = round();
  const { user, system } = process.cpuUsage(start);
  return (1e6 * items) / (user + system);
}

/** @param {{ fields: string[], scores: number[], repeats: number }} work */
function chains({ fields, scores, repeats }) {
  const parsed = Fields.parse(fields);
  const expected = Uint32Array.from(scores);
  return rateOf(() => {
    for (let count = 0; count < repeats; count++) assert.deepEqual(parsed.scores(), expected);
    return repeats * fields.length;
  });
}

/** @param {{ level: string, games: number, tiles: number }} work */
function playtest({ level, games, tiles }) {
  return rateOf(() => {
    const job = Playtest.start(level, "random", games, 0n);
    while (job.advance(games));
    const report = JSON.parse(job.report());
    assert.equal(report.tiles_cleared, tiles);
    return report.moves;
  });
}

await init();
for await (const line of createInterface({ input: process.stdin })) {
  const work = JSON.parse(line);
  console.log(String(work.fields ? chains(work) : playtest(work)));
}
