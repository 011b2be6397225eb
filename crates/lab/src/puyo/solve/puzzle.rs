//! A puzzle as the searches see it.

use popcade_games::View;
use popcade_games::puyo::{Field, Game, Goal, HiddenGarbage, Pair};

use crate::puyo::{COLORS, Turn};

/// A position to solve, and all that falls on it.
#[derive(Clone)]
pub(super) struct Puzzle {
    pub(super) start: Position,
    pub(super) turns: Vec<Turn>,
    /// For each number of pairs placed, from none to all.
    pub(super) reserves: Vec<Reserve>,
    pub(super) goal: Goal,
    pub(super) rule: HiddenGarbage,
}

/// All that the rest of a puzzle depends on, but the number of pairs placed.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) field: Field,
    pub(super) carried: u32,
}

/// The puyos that are still to come.
#[derive(Clone, Copy, Default)]
pub(in crate::puyo) struct Reserve {
    pub(super) colors: [u8; COLORS],
    /// The garbage that falls before the last pair.
    pub(super) garbage: u32,
}

impl Puzzle {
    pub(super) fn new(view: View<'_, Game>, pairs: &[Pair], goal: Goal) -> Puzzle {
        let mut field = *view.field();
        field.settle();
        let turns: Vec<_> =
            pairs.iter().zip(0..).map(|(&pair, at)| Turn::new(view, pair, at)).collect();
        let mut reserves = vec![Reserve::default(); turns.len() + 1];
        for (placed, turn) in turns.iter().enumerate().rev() {
            reserves[placed] = reserves[placed + 1].and(turn.pair);
            if let Some(garbage) = placed.checked_sub(1).and_then(|last| turns[last].garbage) {
                reserves[placed].garbage +=
                    garbage.columns().iter().copied().map(u32::from).sum::<u32>();
            }
        }
        Puzzle {
            start: Position { field, carried: view.goal_progress().carried },
            turns,
            reserves,
            goal,
            rule: view.hidden_garbage(),
        }
    }
}

impl Reserve {
    pub(in crate::puyo) fn and(mut self, pair: Pair) -> Reserve {
        self.colors[pair.axis() as usize] += 1;
        self.colors[pair.child() as usize] += 1;
        self
    }
}
