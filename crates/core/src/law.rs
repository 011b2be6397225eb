//! The laws, and what is said of one that is broken.

use std::fmt;

/// Something that holds of every sound game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Pieces enter, change and leave only by an event, and no event takes from an empty slot or
    /// fills a full one.
    Conservation,
    /// Straight falls and compaction keep the order within a lane.
    Order,
    /// After a move nothing could fall further, and a hand has no gap and no pair.
    Compaction,
    /// What pops was matched, fired or hit, and scores what it should. No match is left.
    Matches,
    /// The same setup, seed and moves give the same events.
    Determinism,
    /// After a move no cell of a board is empty.
    Refill,
    /// A swap is between neighbours, and stays only if it makes a match.
    Swaps,
    /// In a match, the garbage made is twice that cancelled, plus that fallen and waiting.
    Garbage,
}

impl Law {
    /// Its name in reports and logs.
    pub fn name(self) -> &'static str {
        match self {
            Law::Conservation => "conservation",
            Law::Order => "order",
            Law::Compaction => "compaction",
            Law::Matches => "matches",
            Law::Determinism => "determinism",
            Law::Refill => "refill",
            Law::Swaps => "swaps",
            Law::Garbage => "garbage",
        }
    }

    /// A violation of this law.
    #[doc(hidden)]
    #[cold]
    pub fn broken(self, detail: impl Into<String>) -> Violation {
        Violation { law: self, detail: detail.into() }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A broken law.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the law of {law} is broken: {detail}")]
#[non_exhaustive]
pub struct Violation {
    /// Which law.
    pub law: Law,
    /// What happened, and what should have.
    pub detail: String,
}

/// A broken law, and where in a move it was broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at event {event}, {violation}")]
#[non_exhaustive]
pub struct Breach {
    /// The index of the event at fault; the number of events, if the move ended wrongly.
    pub event: usize,
    /// What is wrong.
    pub violation: Violation,
}
