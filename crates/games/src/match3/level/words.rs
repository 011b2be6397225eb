//! The keys, names and letters that every part of a level file knows.

use crate::TextError;
use crate::match3::piece::{Color, color_name};
use crate::text::Excerpt;

/// The keys at the top of a file.
pub(super) const KEYS: [&str; 34] = [
    "game",
    "name",
    "moves",
    "colors",
    "weights",
    "specials",
    "slides",
    "bonus",
    "stars",
    "board",
    "floor",
    "cover",
    "under",
    "spawners",
    "exits",
    "portals",
    "goals",
    "symbols",
    "elements",
    "spawner",
    "points",
    "boosters",
    "rows",
    "columns",
    "mode",
    "powerups",
    "squares",
    "flyers",
    "radius",
    "pair_radius",
    "min_group",
    "cluster_sizes",
    "penalty",
    "start",
];

/// No element may be named so. Later specials stay off this list, or a level that has an element of
/// the same name would no longer load.
pub(super) const TILE_WORDS: [&str; 6] =
    ["tile", "row", "column", "striped", "wrapped", "color_bomb"];

/// Whether `letter` means that nothing is there. Layers may repeat the board's holes.
pub(super) fn is_blank(letter: char) -> bool {
    matches!(letter, '.' | '#' | '_')
}

/// The fault of a `color` that a level of so many `colors` does not have.
pub(super) fn missing_color(at: Excerpt<'_>, color: Color, colors: Color) -> TextError {
    let message = format!("{} is colour {color}, but the level has {colors}", color_name(color));
    at.error(message).with_help(format!("set `colors = {color}`"))
}
