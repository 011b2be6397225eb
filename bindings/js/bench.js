// The work of bindings/speed/speed.rs: `node bench.js LEVEL GAMES` plays with frames, reads the end
// of each path, and prints the moves, a checksum and the seconds of CPU.

import { readFileSync } from "node:fs";
import { load, Playthrough } from "popcade/play";

const [path, games] = process.argv.slice(2);
const level = await load(readFileSync(path, "utf8"));
let moves = 0;
let checksum = 0;

// Every thread counts, so the compilers and the collector do too.
const start = process.cpuUsage();
for (let seed = 0; seed < Number(games); seed++) {
  const game = new Playthrough(level, seed);
  for (let legal; (legal = game.legalMoves()).length > 0; moves++) {
    for (const wave of game.play(legal[moves % legal.length]).waves) {
      for (const beat of wave.beats) {
        for (const { stops } of beat.paths) checksum += stops[stops.length - 1].cell.row;
      }
    }
  }
  game.free();
}
const { user, system } = process.cpuUsage(start);
console.log(moves, checksum, (user + system) / 1e6);
