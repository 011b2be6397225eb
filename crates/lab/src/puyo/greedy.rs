//! The bots that look no further than the pair in hand, alone or in a match.

use std::cmp::Reverse;

use popcade_core::Rng;
use popcade_games::puyo::{Field, Game, HiddenGarbage, Move, Pair};
use popcade_games::{View, versus};

use crate::skill::Skill;

/// All that such a bot goes by.
pub(super) struct Greedy {
    field: Field,
    pair: Pair,
    rule: HiddenGarbage,
}

impl Greedy {
    pub(super) fn of(view: View<'_, Game>) -> Greedy {
        let pair = view.pairs().next().expect("a game that is not over has a pair");
        Greedy { field: *view.field(), pair, rule: view.hidden_garbage() }
    }

    pub(super) fn of_match(view: View<'_, versus::Game>) -> Greedy {
        let own = view.own();
        Greedy { field: own.field, pair: own.pairs[0], rule: view.setup().hidden_garbage() }
    }

    /// The one of `moves` that stays alive, then scores the most at once, then keeps the field low.
    pub(super) fn best(&self, mut moves: Vec<Move>, rng: &mut Rng) -> Move {
        let value = |&mv: &Move| {
            let mut field = self.field;
            field.place(self.pair, mv).ok()?;
            let score = field.resolve(self.rule).score;
            let tallest = (0..field.columns()).map(|column| field.height(column)).max();
            Some((!field.is_dead(), score, Reverse(tallest)))
        };
        let best = moves.iter().map(value).max();
        moves.retain(|mv| Some(value(mv)) == best);
        any_of(&moves, rng)
    }

    /// The best of those `moves` that a player of this `skill` notices.
    pub(super) fn best_noticed(&self, moves: Vec<Move>, skill: Skill, rng: &mut Rng) -> Move {
        let first = any_of(&moves, rng);
        let noticed = skill.notice(first, moves, rng);
        self.best(noticed, rng)
    }
}

pub(super) fn any_of(moves: &[Move], rng: &mut Rng) -> Move {
    *rng.pick(moves).expect("a game that is not over has a move")
}
