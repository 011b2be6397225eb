//! Puyo's bots and its puzzle solver.

mod solve;

pub use solve::{Solution, Solutions, SolveError, Solver};

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::puyo::{Game, Move};

use crate::{Bot, StandardBot};

impl Bot<Game> for StandardBot {
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        match *self {
            StandardBot::First => view.legal_moves()[0],
            StandardBot::Random | StandardBot::Target(_) => any_of(&view.legal_moves(), rng),
            StandardBot::Greedy | StandardBot::Search(_) => greedy(view, rng),
        }
    }
}

fn any_of(moves: &[Move], rng: &mut Rng) -> Move {
    *rng.pick(moves).expect("a game that is not over has a move")
}

/// Stays alive, then scores the most at once, then keeps the field low.
fn greedy(view: View<'_, Game>, rng: &mut Rng) -> Move {
    let pair = view.pairs().next().expect("a game that is not over has a pair");
    let worth = |&mv: &Move| {
        let mut field = *view.field();
        field.place(pair, mv).ok()?;
        let score = field.resolve(view.hidden_garbage()).score;
        let tallest = (0..field.columns()).map(|column| field.height(column)).max();
        Some((!field.is_dead(), score, std::cmp::Reverse(tallest)))
    };
    let mut moves = view.legal_moves();
    let best = moves.iter().map(worth).max();
    moves.retain(|mv| Some(worth(mv)) == best);
    any_of(&moves, rng)
}
