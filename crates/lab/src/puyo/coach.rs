//! Advice on a position, and judgement of a move that was made in one.

mod candidate;
mod finding;
mod judge;
mod moves;
mod restate;
mod versus;

use std::cmp::Reverse;

use popcade_core::Rng;
use popcade_games::View;
use popcade_games::puyo::{Chain, Game, Move};

pub use candidate::Candidate;
pub use finding::{Finding, FindingKind};
pub use judge::judge_move;
pub use restate::{LONG_GAME, restate};
pub use versus::judge_move_in_match;

use self::moves::{MoveResult, distinct, way_through};
use super::bots::is_puzzle;
use super::build::{DEFAULT_BUDGET, MoveValue, WORTH_KEEPING, rank_moves, risk, value_moves};
use super::solve::{Way, shortest_way};
use crate::bot_rng;

/// The builder's ranking is rough below its first place, so this many more moves are valued.
const SPARE_MOVES: usize = 2;
/// A move gambles with a chain if it comes to less than half its points in this percentage of so
/// many guesses. The builder itself takes a risk of about 5%.
const GAMBLE_PERCENT: u32 = 12;
const RISK_GUESSES: u32 = 64;

/// Says which moves are good and why, from what a player can see. Its answers depend only on the
/// view and on its settings.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Coach {
    budget: Option<u32>,
    seed: u64,
}

impl Coach {
    /// A coach that thinks about each move for as long as the bot `search` does.
    pub fn new() -> Coach {
        Coach::default()
    }

    /// Judges about this many positions for each move that it values. The default is 100,000.
    pub fn budget(self, positions: u32) -> Coach {
        Coach { budget: Some(positions.max(1)), ..self }
    }

    /// Takes its guesses at later pairs from this seed.
    pub fn seed(self, seed: u64) -> Coach {
        Coach { seed, ..self }
    }

    /// Up to `count` moves that lead to different fields, the best first; none once the game is
    /// over. If it finds ways to solve a puzzle, it gives only those, the shortest first.
    pub fn candidates(&self, view: View<'_, Game>, count: usize) -> Vec<Candidate> {
        if view.outcome().is_some() || count == 0 {
            return Vec::new();
        }
        let mut best = if is_puzzle(view) { self.solutions(view, count) } else { Vec::new() };
        if best.is_empty() {
            best = self.builds(view, count);
        }
        best.truncate(count);
        best
    }

    fn builds(&self, view: View<'_, Game>, count: usize) -> Vec<Candidate> {
        let ranked = rank_moves(view, self.budget, &mut self.rng(0));
        let mut moves = distinct(view, ranked);
        moves.truncate(count.saturating_add(SPARE_MOVES));
        let ready = MoveResult::biggest(view).map(|result| result.chain).unwrap_or_default();
        let candidate = |value| Candidate::of_value(&value, self.gamble(view, &value, ready, 1));
        let mut best: Vec<Candidate> =
            self.values(view, &moves, 1).into_iter().map(candidate).collect();
        // Some guess always promises more than the chain that is ready. So if the builder would
        // fire now, that move stays first.
        let fires_now = best[0].fires.length > 0 && best[0].fires == best[0].building;
        best[usize::from(fires_now)..].sort_by_key(|candidate| {
            Reverse((candidate.survives, candidate.risk.is_none(), candidate.expected_score))
        });
        best
    }

    /// The percentage of guesses in which a move that waits loses the chain that is `ready`, if
    /// that is too many. The mean of a few guesses does not show this.
    fn gamble(
        &self,
        view: View<'_, Game>,
        value: &MoveValue,
        ready: Chain,
        effort: u32,
    ) -> Option<u32> {
        if ready.score < WORTH_KEEPING || value.fires.length > 0 || !value.survives {
            return None;
        }
        let guesses = (RISK_GUESSES * effort) as usize;
        let percent = risk(view, value.mv, ready.score / 2, guesses, &mut self.rng(effort));
        (percent >= GAMBLE_PERCENT).then_some(percent)
    }

    fn solutions(&self, view: View<'_, Game>, count: usize) -> Vec<Candidate> {
        let Way::Found(shortest) = shortest_way(view, view.pairs().len(), self.budget) else {
            return Vec::new();
        };
        let first_moves = [shortest[0]].into_iter().chain(view.legal_moves());
        let others = distinct(view, first_moves).split_off(1);
        let mut ways = vec![shortest];
        if count > 1 {
            // Together they get about the time that the first way had.
            let share = self.budget.unwrap_or(DEFAULT_BUDGET).div_ceil(4);
            for mv in others {
                if let Way::Found(way) = way_through(view, mv, Some(share)) {
                    ways.push(way);
                }
            }
        }
        ways.sort_by_key(Vec::len);
        ways.into_iter().map(|way| Candidate::of_solution(view, way)).collect()
    }

    /// The values of `moves`, each from `effort` times the budget.
    fn values(&self, view: View<'_, Game>, moves: &[Move], effort: u32) -> Vec<MoveValue> {
        let each = self.budget.unwrap_or(DEFAULT_BUDGET).saturating_mul(effort);
        let budget = each.saturating_mul(moves.len() as u32);
        value_moves(view, moves, Some(budget), &mut self.rng(effort))
    }

    /// The source of guesses for a search of some `effort`, or with 0 for a ranking.
    fn rng(&self, effort: u32) -> Rng {
        bot_rng(self.seed.wrapping_add(effort.into()))
    }
}
