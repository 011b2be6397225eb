//! A typed board of plain tiles, and what can be asked of it.

mod cascade;
mod read;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use self::cascade::Cascade;
use super::{Move, Setup};
use crate::TextError;
use crate::text::Excerpt;
use crate::text::paste::{self, Notation};

/// The most colours in a level.
const COLORS: usize = 7;

/// A board of plain tiles, as people type or paste it: in digits, numbers, letters, words or emoji,
/// as lines, strings or nested arrays. `.` and `0` are empty, and `#` is no cell. Answers are
/// written in its own symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// From the top.
    squares: Vec<Vec<Square>>,
    /// What each kind of tile is typed as.
    symbols: Vec<String>,
    empty: String,
    warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Square {
    Hole,
    Empty,
    /// With its index among the symbols.
    Tile(usize),
}

/// The legal swaps of a [`Board`] as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SwapsReport {
    /// The rows that were read, from the top.
    pub board: Vec<String>,
    /// The row and column of each swap's upper or left cell, and then of the other; in reading order.
    pub swaps: Vec<[u8; 4]>,
    /// The board's [`warnings`](Board::warnings).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// What a [`Board`] comes to when it falls and cascades with no refill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ResolveReport {
    /// The rows that were read, from the top.
    pub board: Vec<String>,
    /// The number of times that runs popped.
    pub steps: usize,
    /// The number of tiles that popped.
    pub cleared: usize,
    /// The rows at the end.
    #[serde(rename = "final")]
    pub final_board: Vec<String>,
    /// The board's [`warnings`](Board::warnings).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// One step of the cascade of a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CascadeStep {
    /// The rows on which it pops, from the top.
    pub board: Vec<String>,
    /// The row and column of each tile that pops, in reading order.
    pub cleared: Vec<[u8; 2]>,
}

impl Board {
    /// Reads a board. `FromStr` does so with the usual [`Notation`].
    pub fn read(text: &str, notation: &Notation) -> Result<Board, TextError> {
        read::board(Excerpt::limited(text)?, notation)
    }

    /// Where the text could have been read in another way, and how to choose that.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its rows, from the top. Cells have spaces between them if any is more than one character.
    pub fn rows(&self) -> Vec<String> {
        self.write(&self.squares)
    }

    /// The swaps that would make a match.
    pub fn swaps(&self) -> SwapsReport {
        let mut swaps = Vec::new();
        for colors in self.color_sets() {
            for swap in level(&self.squares, &colors).layout_swaps().iter() {
                if let Move::Swap { from, to } = swap {
                    let first = from.min(to);
                    let second = from.max(to);
                    swaps.push([first.row, first.column, second.row, second.column]);
                }
            }
        }
        swaps.sort_unstable();
        swaps.dedup();
        SwapsReport { board: self.rows(), swaps, warnings: self.warnings.clone() }
    }

    /// Lets it fall and cascade, with no refill and no slides.
    pub fn resolve(&self) -> ResolveReport {
        let cascade = Cascade::of(self);
        ResolveReport {
            board: self.rows(),
            steps: cascade.waves.len(),
            cleared: cascade.waves.iter().map(|wave| wave.popped.len()).sum(),
            final_board: self.write(&cascade.end),
            warnings: self.warnings.clone(),
        }
    }

    /// Each step of [`Board::resolve`].
    pub fn steps(&self) -> Vec<CascadeStep> {
        let step = |wave: cascade::Wave| CascadeStep {
            board: self.write(&wave.before),
            cleared: wave.popped.into_iter().collect(),
        };
        Cascade::of(self).waves.into_iter().map(step).collect()
    }

    /// The level whose opening is this board's cascade, and in which no move is played. It fails
    /// if more than seven kinds of tile could match.
    pub fn setup(&self) -> Result<Setup, TextError> {
        match &self.color_sets()[..] {
            [colors] => Ok(level(&self.squares, colors)),
            _ => Err(TextError::new(format!(
                "a level has at most {COLORS} colours, and more occur three times on this board"
            ))),
        }
    }

    /// The kinds of tile that take the colours of a level. Kinds never match each other, so a board
    /// with more of them is played as several levels.
    fn color_sets(&self) -> Vec<Vec<Option<usize>>> {
        let kind_of = |color: usize| self.symbols.iter().position(|s| *s == color.to_string());
        let own: Vec<_> = (1..=COLORS).map(kind_of).collect();
        if own.iter().flatten().count() == self.symbols.len() {
            return vec![own];
        }
        let count = |kind| self.squares.iter().flatten().filter(move |&&s| s == Square::Tile(kind));
        let needs_color = |&kind: &usize| self.symbols.len() <= COLORS || count(kind).count() >= 3;
        let kinds: Vec<_> = (0..self.symbols.len()).filter(needs_color).map(Some).collect();
        if kinds.is_empty() {
            return vec![kinds];
        }
        kinds.chunks(COLORS).map(<[_]>::to_vec).collect()
    }

    fn write(&self, squares: &[Vec<Square>]) -> Vec<String> {
        let symbol = |square: &Square| match *square {
            Square::Hole => "#",
            Square::Empty => &self.empty,
            Square::Tile(kind) => &self.symbols[kind],
        };
        let separator = paste::separator(&self.symbols);
        squares
            .iter()
            .map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(separator))
            .collect()
    }
}

impl FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Board, TextError> {
        Board::read(text, &Notation::new())
    }
}

/// The final rows, and then the counts.
impl fmt::Display for ResolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nsteps {}, cleared {}", self.final_board.join("\n"), self.steps, self.cleared)
    }
}

impl SwapsReport {
    /// The swaps as moves.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.swaps.iter().map(|&[a, b, c, d]| Move::swap((a, b), (c, d)))
    }
}

impl Setup {
    /// The level in which a typed board of plain tiles falls and cascades with no refill, and no
    /// move is played. It is read as a [`Board`], which also has the warnings of a doubtful one.
    pub fn from_board(text: &str) -> Result<Setup, TextError> {
        text.parse::<Board>()?.setup()
    }
}

/// The level of `squares`. A tile whose kind is none of `colors` falls and swaps, but never matches.
fn level(squares: &[Vec<Square>], colors: &[Option<usize>]) -> Setup {
    let letter = |square: &Square| match *square {
        Square::Hole => '#',
        Square::Empty => '.',
        Square::Tile(kind) => match colors.iter().position(|&color| color == Some(kind)) {
            Some(index) => char::from(b'1' + index as u8),
            None => 'O',
        },
    };
    let rows: Vec<String> = squares.iter().map(|row| row.iter().map(letter).collect()).collect();
    let mut level = Setup::builder()
        .board(&rows.join("\n"))
        .colors(COLORS as u8)
        .moves(0)
        .specials(false)
        .set("slides", "false")
        .set("spawners", "\"\"");
    if rows.iter().any(|row| row.contains('O')) {
        level = level.set("elements.other", "{ falls = true, swaps = true }");
        level = level.set("symbols.O", "\"other\"");
    }
    level.build().expect("a board that was read is a sound level")
}
