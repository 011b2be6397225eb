//! Puyo's bots and its puzzle solver.

mod bag;
mod beam;
mod build;
mod coach;
mod evaluate;
mod fight;
mod generate;
mod solve;

pub(crate) use build::{MoveValue, build_alone, rank_moves, value_moves};
pub use coach::{
    Candidate, Coach, Finding, FindingKind, is_solvable, judge_move, judge_move_in_match, restate,
};
pub(crate) use fight::choose as fight;
pub use generate::{GenerateError, Generated, GeneratedPuzzle, Generator};
pub(crate) use solve::SolverRun;
pub use solve::{Solution, Solutions, SolveError, Solver};

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::puyo::kernel::{Board, Plane};
use popcade_games::puyo::{Amount, Game, Garbage, Goal, Measure, Move, Pair, Puyo};

use crate::skill::Skill;
use crate::{Bot, StandardBot};

const COLUMNS: usize = 6;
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

impl Bot<Game> for StandardBot {
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        match *self {
            StandardBot::First => view.legal_moves()[0],
            StandardBot::Random | StandardBot::Target(_) => any_of(&view.legal_moves(), rng),
            StandardBot::Player(skill) => {
                let moves = view.legal_moves();
                greedy(view, Skill::new(skill).notice(any_of(&moves, rng), moves, rng), rng)
            }
            StandardBot::Greedy => greedy(view, view.legal_moves(), rng),
            StandardBot::Search(budget) | StandardBot::Solo(budget) => {
                let solution = is_puzzle(view).then(|| Solver::hint(view, budget)).flatten();
                solution.unwrap_or_else(|| rank_moves(view, budget, rng)[0])
            }
        }
    }
}

/// Whether to take any way to the goal that is in sight. Points from dealt pairs are left to the
/// builder, which holds out for a big chain.
fn is_puzzle(view: View<'_, Game>) -> bool {
    let is_points = |goal: Goal| {
        matches!(goal.quota(), Some((Measure::ChainScore, Amount::AtLeast(_))))
            && goal.to_clear().is_none()
    };
    view.goal().is_some_and(|goal| !is_points(goal) || view.is_scripted())
}

fn any_of(moves: &[Move], rng: &mut Rng) -> Move {
    *rng.pick(moves).expect("a game that is not over has a move")
}

/// The one of `moves` that stays alive, then scores the most at once, then keeps the field low.
fn greedy(view: View<'_, Game>, mut moves: Vec<Move>, rng: &mut Rng) -> Move {
    let pair = view.pairs().next().expect("a game that is not over has a pair");
    let value = |&mv: &Move| {
        let mut field = *view.field();
        field.place(pair, mv).ok()?;
        let score = field.resolve(view.hidden_garbage()).score;
        let tallest = (0..field.columns()).map(|column| field.height(column)).max();
        Some((!field.is_dead(), score, std::cmp::Reverse(tallest)))
    };
    let best = moves.iter().map(value).max();
    moves.retain(|mv| Some(value(mv)) == best);
    any_of(&moves, rng)
}
