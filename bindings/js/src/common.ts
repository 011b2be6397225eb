// What every entry point exports.

export type { Bot, Bytes, Seed } from "./arguments.js";
export * from "./error.js";
export type * from "./frame.js";
export type { Counter, Grid, Legend, PieceInfo } from "./legend.js";
export { Level } from "./level.js";
export type { ModuleSource } from "./loader.js";
export type { Move, MoveInput, Position, Side } from "./moves.js";
export { Playthrough } from "./playthrough.js";
