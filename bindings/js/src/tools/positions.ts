import * as check from "../arguments.js";
import { tools } from "../loader.js";
import { readReport } from "./marshal.js";

export interface ChainOptions {
  /** Whether floating puyos fall before anything pops. Otherwise popping comes first. */
  settle?: boolean;
  /** What becomes of garbage in the hidden row when the puyo under it pops. */
  hiddenGarbage?: "survives" | "cleared";
}

/** What a Puyo chain came to. Fields are 13 rows from the top, in the symbols that were given. */
export interface Chain {
  /** The number of steps. */
  chains: number;
  score: number;
  /** The field at the end. */
  final: string[];
  /** The garbage that the points alone would send. */
  garbage: number;
  allClear: boolean;
  /** Whether some puyo was over a gap at the start. */
  floating: boolean;
  steps: ChainStep[];
  /** Where the text could have been read in another way. */
  warnings?: string[];
}

export interface ChainStep {
  /** The field on which it pops. */
  field: string[];
  /** What goes, garbage included, and nothing else. */
  cleared: string[];
  groups: { color: string; size: number }[];
  score: number;
}

/** A hand's pairs. Cards are ids, as in `Piece.card`, and -1 is an empty slot. */
export interface Pairs {
  hand: number[];
  /** The slots of each pair, in the order of discarding. */
  pairs: [number, number][];
  /** The hand without its pairs, closed up to the left. */
  after: number[];
  /** Where the text could have been read in another way. */
  warnings?: string[];
}

/**
 * Runs the chain of a Puyo field: rows of `.RGBYPOH` from the top, or a share link.
 * @throws {PopcadeError} `bad_text`.
 */
export function chain(field: string | readonly string[], options: ChainOptions = {}): Chain {
  const { settle = false, hiddenGarbage } = check.options(options, ["settle", "hiddenGarbage"]);
  if (![undefined, "survives", "cleared"].includes(hiddenGarbage)) {
    throw check.wrong("hiddenGarbage", "survives or cleared", hiddenGarbage);
  }
  const report = tools().chain(
    Array.isArray(field) ? JSON.stringify(field) : check.text("the field", field),
    check.flag("settle", settle),
    hiddenGarbage && hiddenGarbage === "cleared",
  );
  return readReport(report);
}

/**
 * Finds the pairs in a hand of Old Maid, such as `5♠ JK 5H Q♦` or `[4, 52, 17]`.
 * @throws {PopcadeError} `bad_text`.
 */
export function pairs(hand: string | readonly (string | number)[]): Pairs {
  const text = Array.isArray(hand) ? JSON.stringify(hand) : check.text("the hand", hand);
  return readReport(tools().pairs(text));
}
