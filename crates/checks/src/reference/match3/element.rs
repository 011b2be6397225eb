//! An element's row of properties and its triggers, as a level file states them.

use toml_edit::Item;

use super::grid::{BOARD, DOWN, LEFT, RIGHT, UP, Way};
use super::values::{LAYERS, color_named, size_of, words};

pub(super) struct Element {
    pub(super) name: String,
    pub(super) layer: usize,
    pub(super) hp: u8,
    pub(super) size: (usize, usize),
    pub(super) falls: bool,
    pub(super) swaps: bool,
    pub(super) matches: bool,
    pub(super) by_match: bool,
    pub(super) by_adjacent: bool,
    pub(super) by_blast: bool,
    pub(super) by_exit: bool,
    pub(super) by_uncovered: bool,
    pub(super) grows: bool,
    pub(super) paints: bool,
    pub(super) stops_beams: bool,
    pub(super) countdown: u8,
    pub(super) points: i64,
    pub(super) needs: Vec<u8>,
    /// The name of a colour or an element.
    pub(super) fed_by: Option<String>,
    pub(super) is_shared: bool,
    pub(super) hits_by_cell: bool,
    pub(super) is_linked: bool,
    pub(super) rides: bool,
    pub(super) on_hit: Vec<Action>,
    pub(super) on_gone: Vec<Action>,
    pub(super) on_idle: Vec<Action>,
    pub(super) on_move: Vec<Action>,
}

#[derive(PartialEq)]
pub(super) enum Action {
    /// The words of a piece, and where it goes.
    Put(String, Target),
    Paint(usize),
    Count(String),
    Blast(Shape),
    Heal,
    Step(Way),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Here,
    Near(usize),
    Anywhere(usize),
}

/// What a blast covers, around the cell that it starts from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Row,
    Column,
    /// So many cells on each side.
    Square(isize),
    Board,
}

impl Element {
    pub(super) fn read((name, row): (&str, &Item)) -> Element {
        let flag = |key: &str| row.get(key).and_then(Item::as_bool) == Some(true);
        let number = |key: &str| row[key].as_integer().unwrap_or(0);
        let word = |key: &str| row.get(key).and_then(Item::as_str).unwrap_or_default();
        let by = |cause| words(row.get("damaged_by")).any(|listed| listed == cause);
        let on = |trigger: &str| {
            words(row.get("on").and_then(|on| on.get(trigger))).map(Action::read).collect()
        };
        Element {
            name: name.into(),
            layer: LAYERS.iter().position(|&layer| layer == word("layer")).unwrap_or(BOARD),
            hp: number("hp") as u8,
            size: size_of(word("size")).unwrap_or((1, 1)),
            falls: flag("falls"),
            swaps: flag("swaps"),
            matches: flag("matches"),
            by_match: by("match"),
            by_adjacent: by("adjacent"),
            by_blast: by("blast"),
            by_exit: by("exit"),
            by_uncovered: by("uncovered"),
            grows: word("spreads") == "idle",
            paints: word("spreads") == "match",
            stops_beams: flag("stops_beams"),
            countdown: number("countdown") as u8,
            points: number("points"),
            needs: words(row.get("needs")).filter_map(color_named).collect(),
            fed_by: row.get("fed_by").and_then(Item::as_str).map(String::from),
            is_shared: flag("shared"),
            hits_by_cell: word("hits") == "cell",
            is_linked: flag("linked"),
            rides: flag("rides"),
            on_hit: on("hit"),
            on_gone: on("gone"),
            on_idle: on("idle"),
            on_move: on("move"),
        }
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = &Action> {
        [&self.on_hit, &self.on_gone, &self.on_idle, &self.on_move].into_iter().flatten()
    }

    /// Whether a piece of it stays at 0, to be healed.
    pub(super) fn heals(&self) -> bool {
        self.on_hit.contains(&Action::Heal) || self.on_gone.contains(&Action::Heal)
    }
}

impl Action {
    fn read(text: &str) -> Action {
        let number = |word: &str| word.parse().expect("a setup writes its actions in full");
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["put", ref piece @ .., "here"] => Action::Put(piece.join(" "), Target::Here),
            ["put", ref piece @ .., n, "near"] => {
                Action::Put(piece.join(" "), Target::Near(number(n)))
            }
            ["put", ref piece @ .., n, "anywhere"] => {
                Action::Put(piece.join(" "), Target::Anywhere(number(n)))
            }
            ["paint", n] => Action::Paint(number(n)),
            ["count", name] => Action::Count(name.into()),
            ["blast", "row"] => Action::Blast(Shape::Row),
            ["blast", "column"] => Action::Blast(Shape::Column),
            ["blast", "square", n] => Action::Blast(Shape::Square(number(n) as isize)),
            ["blast", "board"] => Action::Blast(Shape::Board),
            ["heal"] => Action::Heal,
            ["step", "up"] => Action::Step(UP),
            ["step", "down"] => Action::Step(DOWN),
            ["step", "left"] => Action::Step(LEFT),
            ["step", "right"] => Action::Step(RIGHT),
            _ => panic!("the plain engine has no action `{text}`"),
        }
    }
}
