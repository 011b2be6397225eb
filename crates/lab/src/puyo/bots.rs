//! What each standard bot does in Puyo, alone and in a match.

use popcade_core::Rng;
use popcade_games::puyo::{Amount, Game, Goal, Measure, Move};
use popcade_games::{View, versus};

use super::build::{build_alone, rank_moves};
use super::fight;
use super::greedy::{Greedy, any_of};
use super::solve::{Way, shortest_way};
use crate::skill::Skill;
use crate::{Bot, StandardBot};

impl Bot<Game> for StandardBot {
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        let moves = view.legal_moves();
        match *self {
            StandardBot::First => moves[0],
            StandardBot::Random | StandardBot::Target(_) => any_of(&moves, rng),
            StandardBot::Player(skill) => {
                Greedy::of(view).best_noticed(moves, Skill::new(skill), rng)
            }
            StandardBot::Greedy => Greedy::of(view).best(moves, rng),
            StandardBot::Search(budget) | StandardBot::Solo(budget) => search(view, budget, rng),
        }
    }
}

impl Bot<versus::Game> for StandardBot {
    fn choose(&self, view: View<'_, versus::Game>, rng: &mut Rng) -> Move {
        let moves = view.legal_moves();
        match *self {
            StandardBot::First => moves[0],
            StandardBot::Random | StandardBot::Target(_) => any_of(&moves, rng),
            StandardBot::Player(skill) => {
                Greedy::of_match(view).best_noticed(moves, Skill::new(skill), rng)
            }
            StandardBot::Greedy => Greedy::of_match(view).best(moves, rng),
            StandardBot::Search(budget) => fight::choose(view, budget, rng),
            StandardBot::Solo(budget) => build_alone(view, budget, rng),
        }
    }
}

/// Solves a puzzle if it can, and otherwise builds a chain.
fn search(view: View<'_, Game>, budget: Option<u32>, rng: &mut Rng) -> Move {
    if is_puzzle(view)
        && let Way::Found(moves) = shortest_way(view, view.pairs().len(), budget)
    {
        return moves[0];
    }
    rank_moves(view, budget, rng)[0]
}

/// Whether to take any way to the goal that is in sight. Points from dealt pairs are left to the
/// builder, which holds out for a big chain.
pub(super) fn is_puzzle(view: View<'_, Game>) -> bool {
    let is_points = |goal: Goal| {
        matches!(goal.quota(), Some((Measure::ChainScore, Amount::AtLeast(_))))
            && goal.to_clear().is_none()
    };
    view.goal().is_some_and(|goal| !is_points(goal) || view.is_scripted())
}
