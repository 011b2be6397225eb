//! The 22 placements of a pair, and which of them tall columns allow.

use std::fmt;
use std::str::FromStr;

use super::{COLUMNS, ENTRY_COLUMN};
use crate::TextError;
use crate::text::{Excerpt, narrow_char};

/// Where a pair's child stands, seen from its axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    /// Clockwise from the top.
    pub const ALL: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];
}

/// A placement of a pair.
///
/// As text it is the axis's column from 1, and then `N` for a child above, `S` for a child below,
/// or the child's column: `3N`, `3S`, `34`, `32`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    column: u8,
    side: Side,
}

impl Move {
    /// Every placement on six columns: `1N` to `6N`, `12` to `56`, `1S` to `6S`, and `21` to `65`.
    pub const ALL: &[Move] = &{
        let mut all = [Move { column: 0, side: Side::Up }; 22];
        let mut index = 0;
        let mut count = 0;
        while index < 4 * COLUMNS {
            if let Some(mv) = Move::new(index % COLUMNS, Side::ALL[index / COLUMNS]) {
                all[count] = mv;
                count += 1;
            }
            index += 1;
        }
        all
    };

    /// The placement with the axis in `column`, from 0; `None` if a puyo would be in a wall.
    pub const fn new(column: usize, side: Side) -> Option<Move> {
        match (column, side) {
            (COLUMNS.., _) | (0, Side::Left) | (5, Side::Right) => None,
            _ => Some(Move { column: column as u8, side }),
        }
    }

    /// The column of the axis, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The column of the child, from 0.
    #[inline]
    pub const fn child_column(self) -> usize {
        match self.side {
            Side::Up | Side::Down => self.column(),
            Side::Right => self.column() + 1,
            Side::Left => self.column() - 1,
        }
    }

    /// Where the child stands.
    #[inline]
    pub const fn side(self) -> Side {
        self.side
    }

    /// Its position in [`Move::ALL`], which is also its number in replays.
    #[inline]
    pub const fn index(self) -> usize {
        [0, 6, 11, 16][self.side as usize] + self.column()
    }

    /// Its number in replays and saves.
    #[inline]
    pub(super) fn code(self) -> u32 {
        self.index() as u32
    }

    /// The placement with this [code](Move::code).
    #[inline]
    pub(super) fn from_code(code: u32) -> Option<Move> {
        Move::ALL.get(code as usize).copied()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let second = match self.side {
            Side::Up => 'N',
            Side::Down => 'S',
            Side::Right | Side::Left => char::from(b'1' + self.child_column() as u8),
        };
        f.pad(&format!("{}{second}", self.column + 1))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Move, TextError> {
        let letters = text.chars().filter(|letter| !letter.is_whitespace()).take(3);
        let typed: String = letters.map(|c| narrow_char(c).to_ascii_uppercase()).collect();
        Move::ALL.iter().copied().find(|mv| mv.to_string() == typed).ok_or_else(|| {
            Excerpt::new(text).error(format!("`{}` is not a placement", text.trim())).with_help(
                "write the axis's column, 1 to 6, and then N (child above), S (child below) \
                 or the child's column: 3N, 3S, 34, 32",
            )
        })
    }
}

/// A set of placements, which iterates in the order of [`Move::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves(u32);

impl Moves {
    /// All 22.
    pub const ALL: Moves = Moves((1 << Move::ALL.len()) - 1);

    /// The placements that a pair can be steered to among columns of these heights.
    pub fn reachable(heights: [u8; COLUMNS]) -> Moves {
        if heights[ENTRY_COLUMN] >= 12 {
            return Moves(0);
        }
        let first_from = |height| {
            let left = (0..ENTRY_COLUMN).rfind(|&column| heights[column] >= height);
            let right = (ENTRY_COLUMN..COLUMNS).find(|&column| heights[column] >= height);
            left.map_or(0, |wall| wall + 1)..right.unwrap_or(COLUMNS)
        };
        // A quick turn between two walls, or a floor kick off an 11, lifts the pair over a 12.
        let low = first_from(12);
        let climbs = low.len() == 1 || heights[low.clone()].contains(&11);
        let open = if climbs { first_from(13) } else { low };
        let open = (1 << open.end) - (1 << open.start);
        // The axis never enters row 14.
        let roomy = (0..COLUMNS).fold(0, |bits, at| bits | u32::from(heights[at] < 12) << at);
        let flat = open & open >> 1;
        Moves(open | flat << 6 | (open & roomy) << 11 | flat << 17)
    }

    /// Those that differ for a pair of one colour: child above, and child to the right.
    #[inline]
    #[must_use]
    pub fn for_double(self) -> Moves {
        Moves(self.0 & ((1 << 11) - 1))
    }

    /// Those that put the axis or the child in a wanted cell. For each of the two, a column has
    /// a bit in the first mask if its lowest empty cell is wanted, and in the second for the next.
    #[inline]
    #[must_use]
    pub fn landing_in(self, axis: [u32; 2], child: [u32; 2]) -> Moves {
        let up = axis[0] | child[1];
        let down = child[0] | axis[1];
        let right = axis[0] | child[0] >> 1;
        let left = child[0] | axis[0] >> 1;
        Moves(self.0 & (up | (right & 0b1_1111) << 6 | down << 11 | (left & 0b1_1111) << 17))
    }

    /// Whether `mv` is in the set.
    #[inline]
    pub fn contains(self, mv: Move) -> bool {
        self.0 >> mv.index() & 1 == 1
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(mv)
    }
}
