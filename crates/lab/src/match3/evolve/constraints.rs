//! What the designer wants kept.

use std::str::FromStr;

use popcade_games::TextError;
use popcade_games::match3::Cell;
use popcade_games::text::suggest;

#[derive(Clone, Debug, Default)]
pub(super) struct Constraints {
    pub(super) locks: Vec<Lock>,
    pub(super) symmetry: Symmetry,
    /// Each with the most pieces of it.
    pub(super) elements: Option<Vec<(String, Option<usize>)>>,
    pub(super) frees_moves: bool,
}

/// Something that evolution must leave as it is.
///
/// As text: `3,4`; `0,0:2,8`; `shape`; `layout`; `colors`; `goals`; `goals.red`; `moves`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lock {
    /// Every layer of the rectangle between two corners, which may be the same cell.
    Cells(Cell, Cell),
    /// Which cells are holes.
    Shape,
    /// Every cell.
    Layout,
    /// The number of colours.
    Colors,
    /// The goals as they are written. None is added.
    Goals,
    /// The amount of the goal of this name.
    Goal(String),
    /// The move limit, which also stays if it is not freed.
    Moves,
}

impl FromStr for Lock {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Lock, TextError> {
        let text = text.trim().to_lowercase().replace("colour", "color");
        if let Some(goal) = text.strip_prefix("goals.") {
            return Ok(Lock::Goal(goal.into()));
        }
        if !text.starts_with(|letter: char| letter.is_ascii_digit()) {
            use Lock::{Colors, Goals, Layout, Moves, Shape};
            let names = [
                ("shape", Shape),
                ("layout", Layout),
                ("colors", Colors),
                ("goals", Goals),
                ("moves", Moves),
            ];
            return choice(&text, "a cell or a setting to lock", &names);
        }
        let cell = |text: &str| {
            let (row, column) = text.split_once(',')?;
            Some(Cell::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
        };
        let (from, to) = text.split_once(':').unwrap_or((&text, &text));
        cell(from).zip(cell(to)).map(|(from, to)| Lock::Cells(from, to)).ok_or_else(|| {
            let help = "write ROW,COLUMN from 0,0 at the top left, or two corners, as in 0,0:2,8";
            TextError::new(format!("`{text}` is not a cell")).with_help(help)
        })
    }
}

/// How a change to one cell is repeated in others. A level that lacks the symmetry asked for gets
/// it first, from its left or upper half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// `auto`: whichever the level has. A bare board is mirrored.
    #[default]
    Auto,
    /// `none`: changes are not repeated.
    None,
    /// `mirror`: left and right are alike.
    Mirror,
    /// `flip`: top and bottom are alike.
    Flip,
    /// `both`: mirrored and flipped.
    Both,
    /// `rotate`: the same after half a turn.
    Rotate,
}

impl FromStr for Symmetry {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Symmetry, TextError> {
        use Symmetry::{Auto, Both, Flip, Mirror, None, Rotate};
        let names = [
            ("auto", Auto),
            ("none", None),
            ("mirror", Mirror),
            ("flip", Flip),
            ("both", Both),
            ("rotate", Rotate),
        ];
        choice(&text.trim().to_lowercase(), "a symmetry", &names)
    }
}

fn choice<T: Clone>(word: &str, what: &str, names: &[(&str, T)]) -> Result<T, TextError> {
    names.iter().find(|name| name.0 == word).map(|name| name.1.clone()).ok_or_else(|| {
        let help = suggest(word, names.iter().map(|name| name.0));
        TextError::new(format!("`{word}` is not {what}")).with_help(help)
    })
}
