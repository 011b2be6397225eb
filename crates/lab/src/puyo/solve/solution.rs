//! One solution, and its text.

use std::cmp::Ordering;
use std::fmt;

use popcade_games::puyo::{Move, Setup, Side};

/// The placements that solve a puzzle. `Display` writes them with `-` for each garbage drop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution(Vec<Option<Move>>);

impl Solution {
    pub(super) fn new(setup: &Setup, moves: &[Move]) -> Solution {
        let mut steps = Vec::with_capacity(moves.len());
        for (&mv, made) in moves.iter().zip(0..) {
            steps.extend(setup.drops_after(made).iter().map(|_| None));
            steps.push(Some(mv));
        }
        Solution(steps)
    }

    /// Its placements.
    pub fn moves(&self) -> Vec<Move> {
        self.0.iter().flatten().copied().collect()
    }
}

/// The order of their text.
impl Ord for Solution {
    fn cmp(&self, other: &Solution) -> Ordering {
        let rank = |step: &Option<Move>| {
            let sides = [Side::Left, Side::Right, Side::Up, Side::Down];
            step.map(|mv| (mv.column(), sides.iter().position(|&side| side == mv.side())))
        };
        self.0.iter().map(rank).cmp(other.0.iter().map(rank))
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Solution) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |step: &Option<Move>| step.map_or("-".into(), |mv| mv.to_string());
        f.pad(&self.0.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}
