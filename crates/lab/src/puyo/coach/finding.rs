//! A move that the coach finds fault with.

use std::fmt;

use popcade_games::puyo::{Chain, Field, Move, Pair};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// A move that another would clearly have bettered. `Display` says why, in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The move's number in its game, from 1. In a match, the moves of both seats count.
    pub number: u32,
    /// What is wrong with it.
    pub kind: FindingKind,
    /// The pair in hand.
    pub pair: Pair,
    /// The field before the move.
    pub field: Field,
    /// Where the pair went.
    pub played: Move,
    /// Where it should have gone.
    pub better: Move,
    /// The chain that the better move sets off at once, which has no steps if nothing pops.
    pub fires: Chain,
    /// The points by which the better move is expected to do better; 0 if points are not the aim.
    pub cost: u32,
    pub(super) text: String,
}

/// The kind of a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The pair in hand could have set off a chain that is worth far more than what was left.
    MissedFire,
    /// It gave up much of the chain that could have been built.
    Costly,
    /// It ended the game, and another move would not have.
    Fatal,
    /// The puzzle could be solved before it, and not after it.
    LostPuzzle,
}

impl FindingKind {
    /// Its name in words, such as `missed fire`.
    pub fn label(self) -> &'static str {
        match self {
            FindingKind::MissedFire => "missed fire",
            FindingKind::Costly => "costly move",
            FindingKind::Fatal => "fatal move",
            FindingKind::LostPuzzle => "lost puzzle",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("move", &self.number)?;
        map.serialize_entry("kind", &self.kind)?;
        map.serialize_entry("pair", &self.pair.to_string())?;
        map.serialize_entry("played", &self.played.to_string())?;
        map.serialize_entry("better", &self.better.to_string())?;
        map.serialize_entry("chains", &self.fires.length)?;
        map.serialize_entry("score", &self.fires.score)?;
        map.serialize_entry("cost", &self.cost)?;
        map.serialize_entry("text", &self.text)?;
        map.serialize_entry("field", &self.field.lines())?;
        map.end()
    }
}

/// A chain in words: `a chain of 3 for 1000 points`.
pub(super) fn in_words(chain: Chain) -> String {
    format!("a chain of {} for {} points", chain.length, chain.score)
}
