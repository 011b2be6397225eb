// What the page may ask of Rust, and what it gets. `src/lib.rs` describes how a message travels.
// Bytes go as Base64. A report keeps the keys that the command line's `--json` prints.

/** @import { Fact, Kind } from "../../../pages/web/script/data.js" */

/**
 * Each method with its parameters and its result.
 * @typedef {{
 *   "about": [{}, About],
 *   "text.decode": [{bytes: string}, {text: string}],
 *   "level.edit": [{text: string, edits?: Edit[]}, Level],
 *   "level.picture": [{text: string, seed?: number}, {animation: string}],
 *   "level.sample": [{text: string, bot: string, seed: number}, Watched & {replay: string}],
 *   "game.start": [Start & Seating, Game],
 *   "game.show": [Saved, Game],
 *   "game.play": [Saved & {move: string}, Game],
 *   "game.undo": [Saved, Game],
 *   "game.hint": [Saved, Hint | null],
 *   "game.replay": [Saved, {replay: string}],
 *   "puyo.read": [{text: string} | {replay: string, game: number, move: number}, Position],
 *   "puyo.look": [{position: Position}, PuyoLook],
 *   "puyo.watch": [{position: Position}, {animation: string}],
 *   "puyo.suggest": [{position: Position}, Suggestion],
 *   "replay.watch": [{replay: string, firstGame?: number}, ReplayPage],
 *   "replay.diff": [{replays: [string, string], names: [string, string]}, Diff],
 *   "folder.list": [{}, Folder],
 *   "folder.read": [{path: string}, {text: string, version: string}],
 *   "folder.write": [{path: string, text: string, version: string | null}, {version: string}],
 *   "folder.readReplay": [{path: string}, {replay: string}],
 *   "folder.writeReplay": [{path: string, replay: string}, {}],
 * }} Methods
 *
 * Each kind of long work with its parameters and its result so far.
 * @typedef {{
 *   playtest: [{text: string, bot: string, games: number, seed?: number}, Playtest],
 *   tune: [{text: string, bot: string, rate: number, games?: number}, Tuning],
 *   evolve: [Evolution, {candidates: Candidate[], levelsTried: number, partial: boolean}],
 *   solve: [{position: Position}, {count: number, complete: boolean, solutions: Solution[]}],
 *   generate: [{position: Position, pairs: number, colors?: number, seed: number}, Made | null],
 *   verify: [{replay: string}, {report: Verdict, summary: string, text: string}],
 * }} Jobs
 */

/**
 * @template Result
 * @typedef {{over: boolean, done: number, total: number, result: Result}} Slice
 */

/**
 * @typedef {object} About
 * @property {string} version
 * @property {string[]} games Each is also a level's text, for `game.start`.
 * @property {string[]} bots
 * @property {{name: string, text: string}[]} examples
 *
 * @typedef {object} Folder
 * @property {string} path The folder itself, in full.
 * @property {string[]} levels Paths within it, with `/`, in the order of an episode.
 * @property {string[]} replays
 */

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {"under" | "floor" | "board" | "cover" | "spawners" | "exits"} GridKey
 *
 * Edits are made in order, all or none. A `value` is written as in a level file.
 * @typedef {{set: {key: string, value: string}}
 *   | {remove: {key: string}}
 *   | {paint: {grid: GridKey, cells: Cell[], letter: string}}
 *   | {place: {piece: string, cells: Cell[]}}
 *   | {grid: {grid: GridKey, rows: string[]}}
 *   | {resize: {rows: number, columns: number}}
 *   | {addPortal: {from: Cell, to: Cell}}
 *   | {removePortal: {index: number}}} Edit
 *
 * A level, sound or not. A part that cannot be read is null.
 * @typedef {object} Level
 * @property {string} text A game's name or a share link has become a level file.
 * @property {string | null} game
 * @property {Record<string, any> | null} values The keys that the text has.
 * @property {Record<string, any> | null} settings The same with the defaults, if it is sound.
 * @property {{rows: number, columns: number} | null} size
 * @property {Record<GridKey, string[] | null> | null} grids
 * @property {{index: number, from: Cell, to: Cell}[] | null} portals
 * @property {(Piece & {letter: string})[] | null} palette What each letter means.
 * @property {Piece[] | null} pieces What can be placed, whether or not it has a letter yet.
 * @property {Finding[]} faults
 * @property {Finding[]} warnings
 *
 * @typedef {object} Piece
 * @property {GridKey} grid
 * @property {string} meaning Such as `crate 2`, `red tile` or `hole`.
 * @property {Kind | null} kind Null for what is no piece. One of any colour is shown as red.
 * @property {number} number
 * @property {number} rows
 * @property {number} columns
 * @property {boolean} anyColor
 *
 * @typedef {object} Finding
 * @property {string} message
 * @property {string | null} help
 * @property {number | null} line
 * @property {number | null} column
 * @property {string | null} key
 * @property {GridKey | null} grid
 * @property {Cell | null} cell
 */

/**
 * @typedef {object} Playtest
 * @property {Record<string, any>} report As `popcade playtest --json` has it, with `samples`.
 * @property {any} level The same as the report page has it: `picture`, `moveLimit` and one of `runs`.
 *
 * @typedef {object} Tuning As `popcade match3 tune --json` has it.
 * @property {number | null} new_move_limit Null if even the highest limit gives too little.
 * @property {number | null} new_pass_rate
 * @property {number} highest_move_limit
 * @property {number} highest_pass_rate
 *
 * @typedef {object} Evolution What `popcade match3 evolve` takes, with its defaults.
 * @property {string} text
 * @property {string} bot
 * @property {number} rate
 * @property {number} [candidates]
 * @property {string[]} [locks]
 * @property {boolean} [freeMoves]
 * @property {string} [symmetry]
 * @property {number} [budget]
 * @property {number} [testGames]
 * @property {number} [seed]
 *
 * @typedef {object} Candidate
 * @property {string} text
 * @property {string[]} changes
 * @property {number} rate
 * @property {[number, number]} interval
 * @property {number} games
 * @property {boolean} meetsTarget
 */

/**
 * @typedef {{text: string, seed: number} | {replay: string, game: number, move: number}} Start
 * @typedef {{seat?: number, bot?: string}} Seating The person's seat, and who plays the others.
 * @typedef {{save: string} & Seating} Saved
 * @typedef {[grid: string, row: number, column: number]} Place As a stage's `cellAt` takes it.
 * @typedef {{animation: string, facts: Fact[]}} Watched The animation is for `unpack`.
 *
 * @typedef {object} LegalMove
 * @property {string} text
 * @property {Place[]} cells Those swapped, the one tapped, the card drawn, or where a pair lands.
 *
 * @typedef {LegalMove & {warning: string | null}} Hint The warning says why it will not help.
 *
 * @typedef {object} Game
 * @property {string} save The whole game. Rust keeps nothing, so redo is `game.show` of a later one.
 * @property {string} game
 * @property {string | null} name
 * @property {string} text Its level.
 * @property {string} seed
 * @property {number} seat
 * @property {string} bot It plays the other seats.
 * @property {string} animation What has just happened, as the seat sees it, for `unpack`.
 * @property {string[]} moves
 * @property {boolean} canUndo
 * @property {Status} status
 * @property {Record<string, number>} boosters Those that the level allows, and how many are left.
 * @property {LegalMove[]} legal
 *
 * @typedef {object} Status
 * @property {"toMove" | "waiting" | "won" | "lost" | "ended"} standing
 * @property {string | null} outcome
 * @property {number} score
 * @property {number} movesPlayed
 * @property {number | null} movesLeft
 * @property {{name: string, target: number, left: number}[]} goals
 * @property {number} stars
 */

/**
 * As `popcade puyo url --json` has it.
 * @typedef {object} Position
 * @property {string[]} field Thirteen rows from the top.
 * @property {{pair?: string, place?: string, garbage?: number[], hard?: boolean}[]} steps
 * @property {PuyoGoal | null} goal
 * @property {boolean} [clearsHiddenGarbage]
 * @property {string[]} [warnings]
 *
 * @typedef {{kind?: string, n?: number, op?: string, colour?: string, clear?: string}} PuyoGoal
 *
 * @typedef {object} PuyoLook
 * @property {string | null} fault Why it cannot be played.
 * @property {Chain | null} chain That of the last placed pair, or else of the field.
 * @property {string[]} settled The field with nothing floating.
 * @property {string[]} placements Where the first unplaced pair can go.
 * @property {string | null} goal In words.
 * @property {string | null} outcome
 * @property {string | null} level
 * @property {{site: string, url: string, dropped: string[]}[]} links
 *
 * @typedef {object} Chain As `popcade puyo chain --steps --json` has it.
 * @property {number} chains
 * @property {number} score
 * @property {number} garbage
 * @property {boolean} all_clear
 * @property {boolean} floating
 * @property {{cleared: string[], score: number}[]} steps
 *
 * @typedef {{move: string, text: string, chains: number}} Choice A move, and the chain that it builds.
 * @typedef {{move: string, candidates: Choice[], warnings: string[]}} Suggestion
 * @typedef {{text: string, moves: string[]}} Solution
 * @typedef {{level: string, difficulty: number}} Made A puzzle with the position's goal.
 */

/**
 * @typedef {{verdict: "sound" | "partial" | "failed", games: number}} Verdict
 * @typedef {Watched & {number: number, summary: string, faulty: boolean}} Entry
 * @typedef {{games: Entry[], total: number}} ReplayPage Some games, and how many the file has.
 * @typedef {{page: any, games: (number | null)[]}} Diff The diff page's data, and the games shown.
 */

export {};
