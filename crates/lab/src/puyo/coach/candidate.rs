//! A move that the coach recommends.

use std::fmt;

use popcade_games::puyo::{Chain, Game, Move};
use popcade_games::{Engine, View};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::moves::MoveResult;
use crate::puyo::build::MoveValue;

/// A placement, and what it leads to. `Display` gives that as a phrase, without the placement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where the pair in hand goes.
    pub placement: Move,
    /// The chain that it sets off at once, which has no steps if nothing pops.
    pub fires: Chain,
    /// The chain that it is building: the median, over the guesses at later pairs, of the best
    /// that it leads to. For a solution, it is the chain of the last move.
    pub building: Chain,
    /// The mean points of those chains. A guess in which the player dies with none counts 0.
    pub expected_score: u32,
    /// Whether the player is alive after it, or has won.
    pub survives: bool,
    /// If it gambles with a big chain that could be fired now, the percentage of guesses in which
    /// it loses that chain.
    pub risk: Option<u32>,
    /// In a puzzle, the placements that solve it, this one first.
    pub solution: Option<Vec<Move>>,
}

impl Candidate {
    pub(super) fn of_value(value: &MoveValue, risk: Option<u32>) -> Candidate {
        Candidate {
            placement: value.mv,
            fires: value.fires,
            building: value.builds,
            expected_score: value.expected_score,
            survives: value.survives,
            risk,
            solution: None,
        }
    }

    pub(super) fn of_solution(view: View<'_, Game>, moves: Vec<Move>) -> Candidate {
        let mut game = view.imagine(0);
        for &mv in &moves {
            game.play(mv).expect("a solution's moves are legal");
        }
        Candidate {
            placement: moves[0],
            fires: MoveResult::of(view, moves[0]).chain,
            building: game.last_chain(),
            expected_score: game.last_chain().score,
            survives: true,
            risk: None,
            solution: Some(moves),
        }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Chain { length, score, .. } = self.building;
        if let Some(moves) = &self.solution {
            let moves = names(moves).join(" ");
            write!(f, "solves it by {moves}, with a chain of {length} for {score} points")
        } else if !self.survives {
            f.write_str("fills the third column, which ends the game")
        } else if length == 0 {
            f.write_str("builds no chain")
        } else if self.fires == self.building {
            write!(f, "fires a chain of {length}, for {score} points")
        } else {
            write!(f, "builds a chain of {length}; expected score {}", self.expected_score)?;
            match self.risk {
                Some(risk) => write!(f, ", but a {risk}% risk of losing the chain that is ready"),
                None => Ok(()),
            }
        }
    }
}

#[derive(Serialize)]
struct ChainJson {
    chains: u32,
    score: u32,
}

impl Serialize for Candidate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let building = ChainJson { chains: self.building.length, score: self.building.score };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("move", &self.placement.to_string())?;
        map.serialize_entry("chains", &self.fires.length)?;
        map.serialize_entry("score", &self.fires.score)?;
        map.serialize_entry("building", &building)?;
        map.serialize_entry("expected_score", &self.expected_score)?;
        map.serialize_entry("survives", &self.survives)?;
        map.serialize_entry("risk", &self.risk)?;
        map.serialize_entry("solution", &self.solution.as_deref().map(names))?;
        map.end()
    }
}

pub(super) fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
