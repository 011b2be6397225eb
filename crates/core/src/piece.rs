//! What a slot holds.

use std::fmt;
use std::num::NonZeroU16;

/// A piece: a kind from the [`Legend`](crate::Legend), and a number that it may carry, such as
/// hit points or a countdown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(NonZeroU16);

impl Piece {
    /// A piece with no number. Kinds count from 1, in the legend's order; 0 gives `None`.
    #[inline]
    pub const fn new(kind: u8) -> Option<Piece> {
        match NonZeroU16::new(kind as u16) {
            Some(bits) => Some(Piece(bits)),
            None => None,
        }
    }

    /// The same kind of piece with another number; 0 means none.
    #[inline]
    #[must_use]
    pub const fn with_number(self, number: u8) -> Piece {
        match NonZeroU16::new(u16::from_le_bytes([self.kind(), number])) {
            Some(bits) => Piece(bits),
            None => unreachable!(),
        }
    }

    /// Its kind, from 1.
    #[inline]
    pub const fn kind(self) -> u8 {
        self.0.get().to_le_bytes()[0]
    }

    /// The number that it carries, or 0.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0.get().to_le_bytes()[1]
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            0 => write!(f, "Piece({})", self.kind()),
            number => write!(f, "Piece({}:{number})", self.kind()),
        }
    }
}
