//! Moves: as values, as text and as the numbers in a replay.

use std::fmt;
use std::str::FromStr;

use super::Mode;
use super::booster::Booster;
use crate::TextError;
use crate::text::{Excerpt, narrow_char, suggest};

/// A cell of the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows below the top one.
    pub row: u8,
    /// Columns right of the first.
    pub column: u8,
}

/// Right, up, left and down, as rows and columns. The order is part of a move's code.
const DIRECTIONS: [(&str, (i8, i8)); 4] =
    [("right", (0, 1)), ("up", (-1, 0)), ("left", (0, -1)), ("down", (1, 0))];

impl Cell {
    /// The cell at `row` and `column`.
    #[inline]
    pub const fn new(row: u8, column: u8) -> Cell {
        Cell { row, column }
    }

    fn step(self, (rows, columns): (i8, i8)) -> Option<Cell> {
        Some(Cell::new(
            self.row.checked_add_signed(rows)?,
            self.column.checked_add_signed(columns)?,
        ))
    }

    #[inline]
    pub(super) fn touches(self, other: Cell) -> bool {
        u16::from(self.row.abs_diff(other.row)) + u16::from(self.column.abs_diff(other.column)) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// A swap, a tap, or a booster that the level allows. Boosters cost no move.
///
/// As text: `3,4 3,5` or `3,4 right`; `tap 3,4`; `hammer 3,4`; `free 3,4 3,5`; `shuffle`; `extra`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Drags a piece onto its neighbour. A pair of specials blasts around `to`.
    Swap {
        /// The piece dragged.
        from: Cell,
        /// Where it lands.
        to: Cell,
    },
    /// A swap that need not match.
    FreeSwap {
        /// The piece dragged.
        from: Cell,
        /// Where it lands.
        to: Cell,
    },
    /// Blasts one cell.
    Hammer(Cell),
    /// Shuffles the plain tiles.
    Shuffle,
    /// Adds moves, also after the last one.
    ExtraMoves,
    /// Taps a cluster, or a special that has no colour.
    Tap(Cell),
}

impl Move {
    /// The swap of the pieces at two cells, each given as row and column.
    #[inline]
    pub const fn swap(from: (u8, u8), to: (u8, u8)) -> Move {
        Move::Swap { from: Cell::new(from.0, from.1), to: Cell::new(to.0, to.1) }
    }

    /// The tap of the piece at a row and a column.
    #[inline]
    pub const fn tap(row: u8, column: u8) -> Move {
        Move::Tap(Cell::new(row, column))
    }

    /// The booster that it uses up; `None` if it costs a move instead.
    #[inline]
    pub(super) fn booster(self) -> Option<Booster> {
        match self {
            Move::Swap { .. } | Move::Tap(_) => None,
            Move::FreeSwap { .. } => Some(Booster::FreeSwap),
            Move::Hammer(_) => Some(Booster::Hammer),
            Move::Shuffle => Some(Booster::Shuffle),
            Move::ExtraMoves => Some(Booster::ExtraMoves),
        }
    }

    /// Codes come in blocks as large as the board: four of swaps, one for each direction, four of
    /// free swaps and one of hammers. The shuffle and the extra moves follow, and then a block of
    /// taps.
    pub(super) fn code(self, rows: u32, columns: u32) -> u32 {
        let in_block = |block: u32, cell: Cell| {
            (block * rows + u32::from(cell.row)) * columns + u32::from(cell.column)
        };
        let direction = |from: Cell, to| {
            DIRECTIONS.iter().position(|way| from.step(way.1) == Some(to)).unwrap_or(0) as u32
        };
        match self {
            Move::Swap { from, to } => in_block(direction(from, to), from),
            Move::FreeSwap { from, to } => in_block(4 + direction(from, to), from),
            Move::Hammer(cell) => in_block(8, cell),
            Move::Shuffle => 9 * rows * columns,
            Move::ExtraMoves => 9 * rows * columns + 1,
            Move::Tap(cell) => in_block(9, cell) + 2,
        }
    }

    pub(super) fn from_code(code: u32, rows: u32, columns: u32) -> Option<Move> {
        let block = code / (rows * columns);
        let cell = |index| Cell::new((index / columns) as u8, (index % columns) as u8);
        let from = cell(code % (rows * columns));
        let to = || from.step(DIRECTIONS[block as usize % 4].1);
        match block {
            0..4 => Some(Move::Swap { from, to: to()? }),
            4..8 => Some(Move::FreeSwap { from, to: to()? }),
            8 => Some(Move::Hammer(from)),
            _ => match code - 9 * rows * columns {
                0 => Some(Move::Shuffle),
                1 => Some(Move::ExtraMoves),
                rest => (rest - 2 < rows * columns).then(|| Move::Tap(cell(rest - 2))),
            },
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Swap { from, to } => write!(f, "{from} {to}"),
            Move::FreeSwap { from, to } => write!(f, "free {from} {to}"),
            Move::Hammer(cell) => write!(f, "hammer {cell}"),
            Move::Shuffle => f.write_str("shuffle"),
            Move::ExtraMoves => f.write_str("extra"),
            Move::Tap(cell) => write!(f, "tap {cell}"),
        }
    }
}

impl FromStr for Move {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Move, TextError> {
        Move::read(text, Mode::Swap)
    }
}

impl Move {
    /// Where nothing is swapped, a cell alone is a tap.
    pub(super) fn read(text: &str, mode: Mode) -> Result<Move, TextError> {
        const KINDS: [&str; 6] = ["swap", "tap", "free", "hammer", "shuffle", "extra"];
        let text = Excerpt::limited(text)?;
        if let Some(negative) = negative_number(text) {
            return Err(negative.error("rows and columns count from 0"));
        }
        let mut words = Words {
            text,
            rest: text.split(|c| !c.is_alphanumeric()).take(8).collect(),
            help: SWAP_HELP,
        };
        let kind = match words.rest.first() {
            Some(word) if !plain(*word).starts_with(|c: char| c.is_ascii_digit()) => {
                let word = words.rest.remove(0);
                let kind = KINDS.into_iter().find(|&kind| kind == plain(word));
                kind.ok_or_else(|| {
                    let message = format!("`{}` is not a move", word.as_str());
                    word.error(message).with_help(suggest(word.as_str(), KINDS))
                })?
            }
            _ if mode != Mode::Swap && words.rest.len() <= 2 => "tap",
            _ => "swap",
        };
        // Level files call them free_swap and extra_moves.
        let repeats = |word: &Excerpt<'_>| {
            matches!((kind, &*plain(*word)), ("free", "swap") | ("extra", "moves"))
        };
        words.rest.retain(|word| !repeats(word));
        if matches!(kind, "tap" | "hammer") {
            words.help = "a cell is a row and a column, as in `3,4`";
        }
        let parsed = match kind {
            "tap" => Move::Tap(words.cell()?),
            "swap" => words.pair().map(|(from, to)| Move::Swap { from, to })?,
            "free" => words.pair().map(|(from, to)| Move::FreeSwap { from, to })?,
            "hammer" => Move::Hammer(words.cell()?),
            "shuffle" => Move::Shuffle,
            _ => Move::ExtraMoves,
        };
        match words.rest.first() {
            Some(extra) => Err(extra.error("there is more here than one move")),
            None => Ok(parsed),
        }
    }
}

/// A minus sign before a digit, unless it joins two cells as in `1,2-1,3`.
fn negative_number(text: Excerpt<'_>) -> Option<Excerpt<'_>> {
    let is_negative = |word: &&str| {
        word.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    text.as_str().split([' ', ',', '(', '[']).find(is_negative).map(|word| text.narrow(word))
}

fn plain(word: Excerpt<'_>) -> String {
    word.as_str().chars().take(16).map(|c| narrow_char(c).to_ascii_lowercase()).collect()
}

const SWAP_HELP: &str = "a swap is two cells, each a row and a column: `3,4 3,5`, or `3,4 right`";

struct Words<'a> {
    text: Excerpt<'a>,
    rest: Vec<Excerpt<'a>>,
    help: &'static str,
}

impl Words<'_> {
    fn number(&mut self) -> Result<u8, TextError> {
        if self.rest.is_empty() {
            return Err(self.text.error("this move is cut short").with_help(self.help));
        }
        let word = self.rest.remove(0);
        plain(word).parse().map_err(|_| {
            word.error(format!("`{}` is not a row or a column", word.as_str())).with_help(self.help)
        })
    }

    fn cell(&mut self) -> Result<Cell, TextError> {
        Ok(Cell::new(self.number()?, self.number()?))
    }

    fn pair(&mut self) -> Result<(Cell, Cell), TextError> {
        let from = self.cell()?;
        let word = self.rest.first().map(|&word| plain(word)).unwrap_or_default();
        let Some(way) = DIRECTIONS.iter().find(|way| word == way.0 || word == way.0[..1]) else {
            return Ok((from, self.cell()?));
        };
        let at = self.rest.remove(0);
        Ok((from, from.step(way.1).ok_or_else(|| at.error("that is off the board"))?))
    }
}
