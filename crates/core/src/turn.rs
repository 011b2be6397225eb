//! What starts a move, and what ends a game.

use std::fmt;

/// A move as it is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// Who moved, from 0.
    pub seat: u8,
    /// The move, in the numbering of the game's rules.
    pub code: u32,
}

#[doc(hidden)]
impl Input {
    /// The move numbered `code`, by `seat`.
    #[inline]
    pub const fn new(seat: u8, code: u32) -> Input {
        Input { seat, code }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The goals were met.
    Won,
    /// The goals were missed, or the player died.
    Lost,
    /// The moves ran out, and there was no goal.
    Finished,
    /// The rules allow no way on, or one of their caps was reached.
    Stuck,
    /// Play among several seats would never have ended.
    Stalemate,
    /// This seat lost, and the others did not.
    Loser(u8),
}

impl Outcome {
    /// One word for it: `won`, `lost`, `finished`, `stuck`, `stalemate` or `loser`.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Finished => "finished",
            Outcome::Stuck => "stuck",
            Outcome::Stalemate => "stalemate",
            Outcome::Loser(_) => "loser",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Loser(seat) => write!(f, "seat {seat} lost"),
            _ => f.write_str(self.name()),
        }
    }
}
