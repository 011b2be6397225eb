//! The bots that try moves before they choose, in games whose spawns they make up.

use popcade_core::{Outcome, Rng, sort_short};
use popcade_games::match3::{Game, Move};
use popcade_games::{Engine, View};

use super::effort::Evaluator;

/// The moves that `search` imagines for each that it makes.
const DEFAULT_BUDGET: u32 = 1000;
/// What it takes to look at one move properly.
const BUDGET_PER_MOVE: u64 = 120;
/// What a win is worth beyond finishing the work, and what a loss costs.
const WIN: i64 = 2000;
const LOSS: i64 = 20_000;

/// Tries each move once, and takes the one that leaves the least work.
pub(super) fn greedy(view: View<'_, Game>, rng: &mut Rng) -> Option<Move> {
    let mut simulator = Simulator::new(view);
    let now = view.imagine_without_limit(0);
    simulator.best_move(&now, rng.next_u64()).map(|best| best.mv)
}

/// Samples futures of each move and the best reply to it. Each round drops the worse half of the
/// moves, so most of the budget goes to telling the best ones apart.
pub(super) fn search(view: View<'_, Game>, budget: Option<u32>, rng: &mut Rng) -> Option<Move> {
    let mut simulator = Simulator::new(view);
    let budget = u64::from(budget.unwrap_or(DEFAULT_BUDGET));
    let now = view.imagine_without_limit(0);
    let mut next = now.clone();
    let actions = view.distinct_actions().iter();
    let mut candidates = Vec::from_iter(actions.map(|mv| TriedMove { mv, total: 0 }));

    // A look with no reply is cheap, and sets aside the moves that the budget has no room for.
    let quick_looks = (budget / 20 / candidates.len().max(1) as u64).max(1) as i64;
    for _ in 0..quick_looks {
        let seed = rng.next_u64();
        for TriedMove { mv, total } in &mut candidates {
            *total += simulator.after(&now, *mv, seed) / quick_looks;
        }
    }
    sort_short(&mut candidates, |candidate| candidate.total);
    candidates.truncate((budget / BUDGET_PER_MOVE).max(2) as usize);

    while candidates.len() > 1 && simulator.simulations < budget {
        let rounds_left = u64::from(candidates.len().next_power_of_two().ilog2());
        let round_ends =
            simulator.simulations + (budget - simulator.simulations).div_ceil(rounds_left);
        while simulator.simulations < round_ends {
            // Every move gets the same draws, so that luck favours none of them.
            let seeds = [rng.next_u64(), rng.next_u64()];
            for TriedMove { mv, total } in &mut candidates {
                let first = simulator.after(&now, *mv, seeds[0]);
                next.clone_from(&simulator.scratch);
                let reply = simulator.best_move(&next, seeds[1]);
                // No reply means that the game has ended, and a win is better a move sooner.
                *total = total.saturating_add(reply.map_or(first - WIN / 2, |reply| reply.total));
            }
        }
        sort_short(&mut candidates, |candidate| candidate.total);
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|best| best.mv)
}

struct TriedMove {
    mv: Move,
    /// The work that it left, summed over the futures tried.
    total: i64,
}

pub(super) struct Simulator {
    evaluator: Evaluator,
    /// Where the latest move was tried.
    scratch: Game,
    simulations: u64,
    /// The work that a win counts as. Specials in hand can make the real work negative.
    won: i64,
}

impl Simulator {
    pub(super) fn new(view: View<'_, Game>) -> Simulator {
        let evaluator = Evaluator::new(view);
        let scratch = view.imagine(0);
        let won = evaluator.effort(&scratch).min(0) - WIN;
        Simulator { evaluator, scratch, simulations: 0, won }
    }

    /// The work left after `mv`, if the spawns come from `seed`.
    pub(super) fn after(&mut self, game: &Game, mv: Move, seed: u64) -> i64 {
        self.simulations += 1;
        self.scratch.clone_from(game);
        self.scratch.reseed(seed);
        self.scratch.play(mv).expect("the move is legal");
        match self.scratch.outcome() {
            None => self.evaluator.effort(&self.scratch),
            Some(Outcome::Won) => self.won,
            Some(Outcome::Finished) => self.evaluator.effort(&self.scratch),
            Some(_) => self.evaluator.effort(&self.scratch) + LOSS,
        }
    }

    fn best_move(&mut self, game: &Game, seed: u64) -> Option<TriedMove> {
        let actions = View::of(game).distinct_actions().iter();
        let tried = actions.map(|mv| TriedMove { mv, total: self.after(game, mv, seed) });
        tried.min_by_key(|candidate| candidate.total)
    }
}
