//! What is wrong with a game, and where.

use popcade_core::Violation;
use serde::Serialize;

/// A point in a game: just before one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Moment {
    /// The move, from 1. The opening is 0.
    #[serde(rename = "move")]
    pub turn: u32,
    /// The event's index in the move; any higher number is the move's end.
    pub event: usize,
}

/// Something wrong, to be marked where it happens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// Where it happens.
    #[serde(flatten)]
    pub at: Moment,
    /// A few words.
    pub title: String,
    /// What happened, and what should have.
    pub detail: String,
}

impl Fault {
    /// A broken law.
    pub fn of_law(at: Moment, violation: &Violation) -> Fault {
        let title = format!("The law of {} is broken", violation.law);
        Fault { at, title, detail: violation.detail.clone() }
    }
}
