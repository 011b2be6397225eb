// What the Rust side hands to a page. Each type has a namesake there, which documents its fields.

/**
 * @typedef {object} Scene
 * @property {Grid[]} grids
 * @property {Kind[]} kinds
 * @property {{name: string, target: string | null, quiet: boolean}[]} counters
 * @property {Verb[]} verbs
 *
 * @typedef {object} Grid
 * @property {string} name
 * @property {number} panel
 * @property {boolean} upright
 * @property {number} first
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} holes
 * @property {number[]} hidden
 * @property {[name: string, cell: number][]} fixtures
 *
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} glyph
 * @property {string} color
 * @property {string} shape
 * @property {string | null} badge
 * @property {boolean} tagged
 * @property {string} [layer] For a page that draws all layers in one grid.
 * @property {{row: number, column: number, rows: number, columns: number} | null} part
 *
 * @typedef {object} Verb
 * @property {string} name
 * @property {"enter" | "leave" | "change" | "shift" | "carry" | "count" | "mark"} effect
 * @property {boolean} opensWave
 *
 * @typedef {[id: number, cell: number | null, kind: number, number: number]} Motion
 *
 * @typedef {"deal" | "fall" | "clear" | "carry"} Manner
 *
 * @typedef {object} Step
 * @property {number} verb None that the scene has, for a correction.
 * @property {string} text
 * @property {Motion[]} [motions]
 * @property {number[]} [marks]
 * @property {[counter: number, total: string][]} [counts]
 * @property {boolean} [refused]
 * @property {boolean} [opensBeat]
 * @property {Manner} [manner]
 * @property {number} tick
 * @property {number} millis
 * @property {number} [pause]
 *
 * @typedef {object} Caption
 * @property {number} at
 * @property {string} title
 * @property {string} text
 * @property {string} points
 * @property {number[]} cells
 * @property {number[]} area
 * @property {[from: number, to: number][]} links
 * @property {[from: number, to: number][]} flights
 *
 * @typedef {object} Turn
 * @property {string} label
 * @property {string} lead
 * @property {Caption[]} captions
 * @property {number} waves
 * @property {string} points
 * @property {Step[]} steps
 *
 * @typedef {object} Fault
 * @property {number} move
 * @property {number} event
 * @property {string} title
 * @property {string} detail
 * @property {number[]} cells
 *
 * @typedef {object} Remark
 * @property {number} move
 * @property {string} label
 * @property {string} text
 * @property {boolean} serious
 * @property {[from: number, to: number][]} played
 * @property {[from: number, to: number][]} better
 *
 * @typedef {object} Versus
 * @property {[string, string]} names
 * @property {number} marginFrame
 * @property {boolean} isOver
 * @property {number | null} loser
 *
 * @typedef {object} GameAnimation
 * @property {string} game
 * @property {Scene} scene
 * @property {number[]} faceDown
 * @property {Motion[]} start
 * @property {string[]} counters
 * @property {number} firstMove
 * @property {Turn[]} turns
 * @property {Fault[]} faults
 * @property {Remark[]} remarks
 * @property {Versus | null} versus
 * @property {string} ending
 *
 * @typedef {[label: string, value: string]} Fact
 */

/**
 * The data that the page was written with.
 * @returns {unknown}
 */
export function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/**
 * Opens an animation, which stays deflated until it is watched.
 * @param {string} packed
 * @returns {Promise<GameAnimation>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}
