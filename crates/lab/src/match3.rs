//! Match-3 bots, what they and learning agents see, and the evolution of levels.

mod effort;
#[cfg(feature = "evolve")]
pub mod evolve;
mod look_ahead;
mod player;
mod samegame;
#[cfg(test)]
mod tests;
pub(crate) mod visit;

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::match3::{Game, Mode, Move};

use crate::skill::{Skill, happens};
use crate::{Bot, StandardBot};

impl Bot<Game> for StandardBot {
    #[inline]
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        let choice = match *self {
            StandardBot::Random => view.actions().pick(rng),
            StandardBot::First => view.actions().iter().next(),
            StandardBot::Target(focus) => target(view, focus, rng),
            StandardBot::Player(skill) => player::choose(view, Skill::new(skill), rng),
            StandardBot::Greedy => look_ahead::greedy(view, rng),
            StandardBot::Search(budget) | StandardBot::Solo(budget) => {
                // A game that can be planned to its end needs no other search.
                let planned = self.plan(view, rng).first().copied();
                planned.or_else(|| look_ahead::search(view, budget, rng))
            }
        };
        choice.expect("a game that is not over has a move")
    }

    #[inline]
    fn plan(&self, view: View<'_, Game>, rng: &mut Rng) -> Vec<Move> {
        match *self {
            StandardBot::Search(budget) | StandardBot::Solo(budget)
                if view.setup().mode() == Mode::SameGame =>
            {
                samegame::plan(view, budget, rng)
            }
            _ => Vec::new(),
        }
    }
}

/// With the chance `focus`, a move that works on an unmet goal, if there is one; or else any move.
fn target(view: View<'_, Game>, focus: f64, rng: &mut Rng) -> Option<Move> {
    if happens(focus, rng)
        && let Some(mv) = view.goal_actions().pick(rng)
    {
        return Some(mv);
    }
    view.actions().pick(rng)
}
