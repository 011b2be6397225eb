//! A bot's failure to move.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a bot gave no legal move. It ends that bot's game. `Display` gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}")]
pub struct Forfeit {
    kind: ForfeitKind,
    cause: String,
}

/// The kind of a [`Forfeit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ForfeitKind {
    /// It did not answer in time.
    Slow,
    /// It crashed, exited or could not be started.
    Dead,
    /// It said far more than an answer needs.
    Flood,
    /// What it said was no answer.
    Malformed,
    /// It chose a move that cannot be played.
    Illegal,
}

/// A [`Forfeit`], and where it came. `Display` gives the move and the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("at move {number}, {forfeit}")]
#[non_exhaustive]
pub struct ForfeitedGame {
    /// The game's seed.
    pub seed: u64,
    /// The number of the move that was not made, from 1.
    #[serde(rename = "move")]
    pub number: u32,
    /// The seat that should have made it.
    pub seat: u8,
    /// Why it did not.
    #[serde(flatten)]
    pub forfeit: Forfeit,
}

impl Forfeit {
    /// A forfeit of this kind, with its `cause` in words.
    pub fn new(kind: ForfeitKind, cause: impl Into<String>) -> Forfeit {
        Forfeit { kind, cause: cause.into() }
    }

    /// What went wrong.
    pub fn kind(&self) -> ForfeitKind {
        self.kind
    }
}

/// Its name in JSON.
impl fmt::Display for ForfeitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ForfeitKind::Slow => "slow",
            ForfeitKind::Dead => "dead",
            ForfeitKind::Flood => "flood",
            ForfeitKind::Malformed => "malformed",
            ForfeitKind::Illegal => "illegal",
        })
    }
}
