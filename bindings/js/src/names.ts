// Each list is in the order of `as_place_in!` in crates/wasm/src/play/encode.rs.

export const ACTIONS = ["appear", "move", "change", "leave"] as const;
export const AREAS = [
  "board",
  "under",
  "floor",
  "cover",
  "queue",
  "hand",
  "pile",
  "aside",
  "other",
] as const;
export const BEAT_KINDS = ["deal", "carry", "clear", "fall"] as const;
export const BLAST_KINDS = [
  "row",
  "column",
  "cross",
  "square",
  "color",
  "board",
  "cell",
  "take_off",
] as const;
export const COLORS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"] as const;
export const COUNTER_KINDS = ["score", "moves_left", "goal", "other", "clock"] as const;
export const LAYOUTS = ["columns", "rows"] as const;
export const OUTCOMES = ["won", "lost", "finished", "stuck", "stalemate", "loser"] as const;
export const PIECE_KINDS = [
  "plain",
  "row",
  "column",
  "wrapped",
  "armed",
  "color_bomb",
  "flyer",
  "garbage",
  "hard_garbage",
  "card",
  "element",
] as const;
export const REACTION_KINDS = ["put", "paint", "count", "blast", "heal", "step"] as const;
export const SIDES = ["up", "right", "down", "left"] as const;
export const STANDINGS = ["to_move", "waiting", "won", "lost", "ended"] as const;
export const TRIGGERS = [
  "match",
  "blast",
  "swap",
  "tap",
  "flight",
  "element",
  "armed",
  "booster",
  "bonus",
] as const;
export const VISIBILITIES = ["everyone", "owner", "nobody"] as const;
