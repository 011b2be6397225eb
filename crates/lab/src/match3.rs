//! Match-3 bots, what they and learning agents see, and the evolution of levels.

mod effort;
#[cfg(feature = "evolve")]
pub mod evolve;
mod look_ahead;
mod player;
mod samegame;
#[cfg(test)]
mod tests;
pub mod visit;

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::match3::{Game, Mode, Move};

use crate::skill::Skill;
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
            StandardBot::Search(budget) | StandardBot::Solo(budget)
                if view.setup().mode() == Mode::SameGame =>
            {
                samegame::plan(view, budget, rng).first().copied()
            }
            StandardBot::Search(budget) | StandardBot::Solo(budget) => {
                look_ahead::search(view, budget, rng)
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

fn target(view: View<'_, Game>, focus: f64, rng: &mut Rng) -> Option<Move> {
    const SCALE: u32 = 1 << 30;
    let is_focused = f64::from(rng.below(SCALE)) < focus * f64::from(SCALE);
    is_focused.then(|| view.goal_actions().pick(rng)).flatten().or_else(|| view.actions().pick(rng))
}
