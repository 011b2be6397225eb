//! The bots of two-player Puyo.

use std::cmp::Reverse;

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::versus::{Game, Move};

use crate::puyo::{build_alone, fight};
use crate::skill::Skill;
use crate::{Bot, StandardBot};

impl Bot<Game> for StandardBot {
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        let moves = view.legal_moves();
        match *self {
            StandardBot::First => moves[0],
            StandardBot::Random | StandardBot::Target(_) => any_of(&moves, rng),
            StandardBot::Player(skill) => {
                greedy(view, Skill::new(skill).notice(any_of(&moves, rng), moves, rng), rng)
            }
            StandardBot::Greedy => greedy(view, moves, rng),
            StandardBot::Search(budget) => fight(view, budget, rng),
            StandardBot::Solo(budget) => build_alone(view, budget, rng),
        }
    }
}

fn any_of(moves: &[Move], rng: &mut Rng) -> Move {
    *rng.pick(moves).expect("a game that is not over has a move")
}

/// The one of `moves` that stays alive, then scores the most at once, then keeps the field low.
fn greedy(view: View<'_, Game>, mut moves: Vec<Move>, rng: &mut Rng) -> Move {
    let own = view.own();
    let value = |&mv: &Move| {
        let mut field = own.field;
        field.place(own.pairs[0], mv).ok()?;
        let score = field.resolve(view.setup().hidden_garbage()).score;
        let tallest = (0..field.columns()).map(|column| field.height(column)).max();
        Some((!field.is_dead(), score, Reverse(tallest)))
    };
    let best = moves.iter().map(value).max();
    moves.retain(|mv| Some(value(mv)) == best);
    any_of(&moves, rng)
}
