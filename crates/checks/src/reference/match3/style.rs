//! The settings that choose a style of play, with the defaults of `docs/levels.md`.

use toml_edit::Item;

use super::values::numbers;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Swap,
    Blast,
    SameGame,
}

pub(super) struct Style {
    pub(super) mode: Mode,
    /// Whether specials have no colour.
    pub(super) is_colorless: bool,
    pub(super) has_squares: bool,
    /// Whether a flyer takes off in the wave that earns it.
    pub(super) is_instant: bool,
    pub(super) flyers: usize,
    pub(super) radius: isize,
    pub(super) pair_radius: isize,
    pub(super) min_group: usize,
    /// For a striped special, a wrapped one and a colour bomb.
    pub(super) cluster_sizes: [u32; 3],
    pub(super) has_penalty: bool,
}

impl Style {
    pub(super) fn read(file: &Item) -> Style {
        let word = |key| file.get(key).and_then(Item::as_str);
        let flag = |key| file.get(key).and_then(Item::as_bool);
        let number = |key, default| file.get(key).and_then(Item::as_integer).unwrap_or(default);
        let mode = match word("mode") {
            Some("blast") => Mode::Blast,
            Some("samegame") => Mode::SameGame,
            _ => Mode::Swap,
        };
        let is_colorless = mode != Mode::Swap || word("powerups") == Some("tap");
        let is_instant = word("squares") == Some("instant");
        let [radius, pair_radius] = match mode {
            Mode::Swap if is_colorless => [2, 4],
            Mode::Swap => [1, 2],
            Mode::Blast | Mode::SameGame => [1, 3],
        };
        Style {
            mode,
            is_colorless,
            has_squares: is_instant || flag("squares") == Some(true),
            is_instant,
            flyers: number("flyers", 1) as usize,
            radius: number("radius", radius) as isize,
            pair_radius: number("pair_radius", pair_radius) as isize,
            min_group: number("min_group", 2) as usize,
            cluster_sizes: numbers(file.get("cluster_sizes")).try_into().unwrap_or([5, 7, 9]),
            has_penalty: flag("penalty") != Some(false),
        }
    }
}
