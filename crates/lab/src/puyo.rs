//! Puyo's bots, its coach, and the solver and the generator of its puzzles.

mod bag;
mod beam;
mod bots;
mod build;
mod coach;
mod evaluate;
mod fight;
mod generate;
mod greedy;
mod solve;

pub use coach::{
    Candidate, Coach, Finding, FindingKind, LONG_GAME, judge_move, judge_move_in_match, restate,
};

pub use generate::{GenerateError, Generated, GeneratedPuzzle, Generator};
pub(crate) use solve::SolverRun;
pub use solve::{Solution, Solutions, SolveError, Solver, is_solvable};

use popcade_games::View;
use popcade_games::puyo::kernel::{Board, Plane};
use popcade_games::puyo::{Game, Garbage, Pair, Puyo};

const COLUMNS: usize = 6;
/// The column in which pairs appear, and in which a player dies.
const ENTRY_COLUMN: usize = 2;
const COLORS: usize = Puyo::COLORS.len();

/// A pair, and the garbage that falls after it.
#[derive(Clone, Copy)]
struct Turn {
    pair: Pair,
    garbage: Option<Garbage>,
}

impl Turn {
    /// The turn of `pair`, if it comes `ahead` pairs after the one in hand.
    fn new(view: View<'_, Game>, pair: Pair, ahead: usize) -> Turn {
        let after = view.moves_played() + ahead as u32 + 1;
        let drops = view.drops().iter().take_while(|drop| drop.after <= after);
        let due = drops.filter(|drop| drop.after == after).map(|drop| drop.garbage);
        Turn { pair, garbage: due.reduce(Garbage::and) }
    }

    /// A settled board, once this turn's garbage has fallen on it.
    #[inline(always)]
    fn drop_garbage<P: Plane>(self, board: Board<P>) -> Board<P> {
        match self.garbage {
            Some(garbage) => board.with_garbage(garbage),
            None => board,
        }
    }
}
