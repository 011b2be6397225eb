//! Whether a move of a solo game was clearly wrong.
//!
//! An expected score is a noisy estimate. So a move is marked only if it falls far short of
//! another, and then again in a longer search with fresh guesses.

use popcade_games::puyo::{Game, Move, Pair};
use popcade_games::{Engine, View};

use super::candidate::names;
use super::finding::in_words;
use super::moves::{MoveResult, after, distinct, way_through};
use super::restate::{LONG_GAME, restate};
use super::{Coach, Finding, FindingKind};
use crate::puyo::bots::is_puzzle;
use crate::puyo::build::{MoveValue, rank_moves};
use crate::puyo::solve::{Way, shortest_way};

/// A chain of three: the least whose loss is worth a mark.
pub(super) const LEAST_FIRE: u32 = 1000;
/// A fire is missed if the move that was played keeps less than this percentage of its points.
const KEPT_OF_A_FIRE: u64 = 70;
/// A move is costly if it keeps less than this percentage of the best expected score.
const KEPT_OF_THE_BEST: u64 = 88;
/// A costly move also gives up at least this many points, which is more than a chain of four.
const LEAST_COST: u32 = 3000;
/// How many times longer the second search is.
const SECOND_LOOK: u32 = 4;

/// The better move that a judgement found, and why it is better.
struct BetterMove {
    kind: FindingKind,
    better: Move,
    cost: u32,
    text: String,
}

/// What is clearly wrong with playing `played` in `view`, if anything. It is `None` too for a
/// move that cannot be played.
pub fn judge_move(coach: &Coach, view: View<'_, Game>, played: Move) -> Option<Finding> {
    if !view.legal_moves().contains(&played) {
        return None;
    }
    let result = MoveResult::of(view, played);
    if result.wins {
        return None;
    }
    let pairs: Vec<Pair> = view.pairs().collect();
    let mut found = coach.judge_by_goal(view, played);
    if found.is_none() && (result.is_fatal() || !is_puzzle(view)) {
        let game = with_listed_pairs(view, &pairs);
        found = coach.judge_by_points(View::of(&game), played);
    }
    let BetterMove { kind, better, cost, text } = found?;
    Some(Finding {
        number: view.moves_played() + 1,
        kind,
        pair: pairs[0],
        field: *view.field(),
        played,
        better,
        fires: MoveResult::of(view, better).chain,
        cost,
        text,
    })
}

impl Coach {
    /// Marks only what the solver proves.
    fn judge_by_goal(&self, view: View<'_, Game>, played: Move) -> Option<BetterMove> {
        let sees_all = view.pairs().len() == view.moves_left() as usize;
        // A pair that is not in sight may bring another way, so only a sure win must be taken.
        let pairs = if sees_all { view.pairs().len() } else { 1 };
        let Way::Found(way) = shortest_way(view, pairs, self.budget) else { return None };
        if way_through(view, played, self.budget) != Way::None {
            return None;
        }
        let better = way[0];
        let (kind, text) = if sees_all {
            let way = names(&way).join(" ");
            (
                FindingKind::LostPuzzle,
                format!("playing {way} meets the goal; after {played} nothing does"),
            )
        } else {
            let text =
                format!("playing {better} meets the goal; after {played} no pair in sight does");
            (FindingKind::MissedFire, text)
        };
        Some(BetterMove { kind, better, cost: 0, text })
    }

    fn judge_by_points(&self, view: View<'_, Game>, played: Move) -> Option<BetterMove> {
        let biggest = MoveResult::biggest(view)?;
        let favourite = rank_moves(view, self.budget, &mut self.rng(0))[0];
        let moves = distinct(view, [played, favourite, biggest.mv]);
        if moves.len() == 1 {
            return None;
        }
        // The first look is cheap, and only a move that fails it gets the second.
        self.compare(view, &moves, biggest, 1)?;
        self.compare(view, &moves, biggest, SECOND_LOOK)
    }

    /// Holds the first of `moves` against the others, and against the `biggest` chain on offer.
    fn compare(
        &self,
        view: View<'_, Game>,
        moves: &[Move],
        biggest: MoveResult,
        effort: u32,
    ) -> Option<BetterMove> {
        let values = self.values(view, moves, effort);
        let (played, others) = values.split_first()?;
        let kept = self.expected_score(view, played, effort);
        let mv = played.mv;

        let fire = biggest.chain;
        if fire.score >= LEAST_FIRE && is_under(kept, KEPT_OF_A_FIRE, fire.score) {
            let instead = if played.survives {
                format!("playing {mv} leads to {kept} on average")
            } else {
                format!("playing {mv} ends the game")
            };
            let text = format!("playing {} fires {}; {instead}", biggest.mv, in_words(fire));
            let cost = fire.score - kept;
            return Some(BetterMove {
                kind: FindingKind::MissedFire,
                better: biggest.mv,
                cost,
                text,
            });
        }

        if let Some(risk) = self.gamble(view, played, fire, effort) {
            let text = format!(
                "playing {} fires {}; playing {mv} waits, and loses it in {risk}% of the guesses at \
                 later pairs",
                biggest.mv,
                in_words(fire)
            );
            let cost = fire.score.saturating_sub(kept).max(fire.score * risk / 100);
            return Some(BetterMove {
                kind: FindingKind::MissedFire,
                better: biggest.mv,
                cost,
                text,
            });
        }

        let best = others.iter().filter(|v| v.survives).max_by_key(|v| v.expected_score)?;
        let better = best.mv;
        let cost = best.expected_score.saturating_sub(kept);
        if !played.survives {
            let text = format!("playing {mv} ends the game; playing {better} would not have");
            return Some(BetterMove { kind: FindingKind::Fatal, better, cost, text });
        }
        let is_costly = cost >= LEAST_COST && is_under(kept, KEPT_OF_THE_BEST, best.expected_score);
        is_costly.then(|| {
            let text = format!(
                "playing {better} builds a chain of {}, for {} points on average; \
                 playing {mv} leads to {kept}",
                best.builds.length, best.expected_score
            );
            BetterMove { kind: FindingKind::Costly, better, cost, text }
        })
    }

    /// The expected score of a move. The builder's lines end with a chain, but the game goes on,
    /// so a move that fires is also credited with what can be built on what it leaves.
    fn expected_score(&self, view: View<'_, Game>, value: &MoveValue, effort: u32) -> u32 {
        if !value.survives {
            return 0;
        }
        let onward = after(view, value.mv);
        if value.fires.length == 0 || onward.outcome().is_some() {
            return value.expected_score;
        }
        // The last of these is made up, and is left out unless there is no other.
        let pairs: Vec<Pair> = onward.pairs().take((view.pairs().len() - 1).max(1)).collect();
        let onward = with_listed_pairs(View::of(&onward), &pairs);
        let view = View::of(&onward);
        let next = rank_moves(view, self.budget, &mut self.rng(0))[0];
        let later = self.values(view, &[next], effort)[0].expected_score;
        value.expected_score.max(value.fires.score + later)
    }
}

/// The game of `view` with `pairs` in sight. The builder uses only two pairs that are dealt, but
/// all that are listed, and a player may have planned for every one.
fn with_listed_pairs(view: View<'_, Game>, pairs: &[Pair]) -> Game {
    let setup = restate(view, pairs, view.moves_left().min(LONG_GAME)).build();
    Game::new(&setup.expect("its settings are those of a game"), 0)
}

fn is_under(points: u32, percent: u64, whole: u32) -> bool {
    100 * u64::from(points) < percent * u64::from(whole)
}
