//! The integers behind a report. Each is a sum, a least or a greatest, so order never matters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use popcade_core::Outcome;
use popcade_games::{Engine, View, match3, puyo, versus};
use serde::{Deserialize, Serialize};

use super::forfeits::Forfeits;
use super::histogram::Histogram;
use super::playable::{Ended, LevelFacts};
use crate::ForfeitedGame;
use crate::match3::visit::for_each_uncleared;

/// The most stuck games whose seeds are kept.
const STUCK_SAMPLES: usize = 5;
/// The parts in which a share of a goal is counted.
const WHOLE_GOAL: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counts {
    pub(super) games: u64,
    pub(super) wins: u64,
    pub(super) stuck: u64,
    pub(super) stalemates: u64,
    /// The games that a countdown or a full field ended.
    pub(super) deaths: u64,
    pub(super) moves: u64,
    /// On wins.
    pub(super) moves_left: u64,
    pub(super) tiles_cleared: u64,
    pub(super) shuffles: u64,
    pub(super) score: u64,
    /// By goal: the games that ended without it, and all that they lacked.
    pub(super) unmet: Vec<u64>,
    pub(super) lacking: Vec<u64>,
    /// By cell, in reading order: the losses that left it uncleared.
    pub(super) uncleared: Vec<u64>,
    /// By star: the games that earned it.
    pub(super) stars: Vec<u64>,
    /// By seat: the games that it lost.
    pub(super) losers: Vec<u64>,
    /// By seat: the matches that the bot won from it.
    #[serde(default)]
    pub(super) wins_by_seat: Vec<u64>,
    /// On the clocks of all matches.
    #[serde(default)]
    pub(super) frames: u64,
    /// The moves that wins took, in overtime too.
    pub(super) needed: Histogram,
    pub(super) winning_scores: Histogram,
    pub(super) other_scores: Histogram,
    pub(super) best_chains: Histogram,
    /// By the moves that they took: the lowest seed of the wins within the limit.
    pub(super) winning_seeds: BTreeMap<u64, u64>,
    /// The loss that lacked the least, as that amount and its seed.
    pub(super) near_miss: Option<(u64, u64)>,
    /// The highest score, and the lowest seed that has it.
    pub(super) best: Option<(u64, Reverse<u64>)>,
    pub(super) stuck_seeds: BTreeSet<u64>,
    #[serde(default)]
    pub(super) forfeits: Vec<Forfeits>,
}

impl Counts {
    /// Counts a game. `late_win` is the moves that it needed, if it was won in overtime.
    #[inline]
    pub(super) fn add(
        &mut self,
        seed: u64,
        game: &impl Engine,
        ended: Ended<'_>,
        late_win: Option<u32>,
        facts: &LevelFacts,
    ) {
        let score = game.score_of(bot_seat(seed));
        self.games += 1;
        self.moves += u64::from(game.moves_played());
        self.score = self.score.saturating_add(score);
        self.best = self.best.max(Some((score, Reverse(seed))));
        if let Some(moves_left) = ended.moves_left_on_win() {
            let needed = facts.needed(moves_left).into();
            self.wins += 1;
            self.moves_left += u64::from(moves_left);
            self.needed.add(needed);
            self.winning_scores.add_rounded(score);
            self.note_win(needed, seed);
        } else if let Ended::Versus(game) = ended {
            self.add_match(seed, game);
        } else {
            self.other_scores.add_rounded(score);
            if let Some(needed) = late_win {
                self.needed.add(needed.into());
            }
        }
        match game.outcome() {
            Some(Outcome::Stuck) => {
                self.stuck += 1;
                self.note_stuck(seed);
            }
            Some(Outcome::Stalemate) => self.stalemates += 1,
            Some(Outcome::Loser(seat)) => add_at(&mut self.losers, seat.into(), 1),
            _ => {}
        }
        match ended {
            Ended::Match3(game) => self.add_match3(seed, game, facts),
            Ended::Puyo(game) => self.add_puyo(seed, game),
            Ended::Versus(_) | Ended::Other => {}
        }
    }

    /// Counts the forfeit of a game that has been [added](Counts::add).
    pub(super) fn add_forfeit(
        &mut self,
        game: &ForfeitedGame,
        ended: Ended<'_>,
        facts: &LevelFacts,
    ) {
        let by_opponent = matches!(ended, Ended::Versus(_)) && game.seat != bot_seat(game.seed);
        Forfeits::of(game, by_opponent).add_to(&mut self.forfeits);
        if facts.seats > 0 {
            add_at(&mut self.losers, game.seat.into(), 1);
        }
    }

    #[inline]
    fn add_match3(&mut self, seed: u64, game: &match3::Game, facts: &LevelFacts) {
        self.tiles_cleared += game.tiles_cleared();
        self.shuffles += u64::from(game.shuffles());
        match game.outcome() {
            Some(Outcome::Won) => (0..game.stars()).for_each(|at| add_at(&mut self.stars, at, 1)),
            Some(Outcome::Finished) => {}
            _ => self.add_match3_loss(seed, game, facts),
        }
    }

    fn add_match3_loss(&mut self, seed: u64, game: &match3::Game, facts: &LevelFacts) {
        let view = View::of(game);
        self.deaths += u64::from(view.shortest_countdown() == Some(0));
        let mut shortfall = 0_u64;
        for (index, goal) in game.goals().enumerate().filter(|(_, goal)| goal.left > 0) {
            add_at(&mut self.unmet, index, 1);
            add_at(&mut self.lacking, index, goal.left);
            let share = goal.left.saturating_mul(WHOLE_GOAL) / goal.target.max(1);
            shortfall = shortfall.saturating_add(share);
        }
        if shortfall > 0 && game.outcome() == Some(Outcome::Lost) {
            self.note_miss(shortfall, seed);
        }
        for_each_uncleared(view, |cell| {
            let index = usize::from(cell.row) * facts.columns + usize::from(cell.column);
            add_at(&mut self.uncleared, index, 1);
        });
    }

    fn add_puyo(&mut self, seed: u64, game: &puyo::Game) {
        self.best_chains.add(game.best_chain().into());
        if game.outcome() == Some(Outcome::Won) {
            return;
        }
        self.deaths += u64::from(game.field().is_dead());
        if game.setup().goal().is_some() {
            add_at(&mut self.unmet, 0, 1);
            // Whatever the goal, a larger chain came nearer to it.
            self.note_miss((u32::MAX - game.best_chain_score()).into(), seed);
        }
    }

    fn add_match(&mut self, seed: u64, game: &versus::Game) {
        let seat = bot_seat(seed);
        let side = game.side(seat);
        self.frames += u64::from(game.frame());
        self.best_chains.add(side.best_chain.into());
        // A match that has no outcome was forfeited by the seat to move.
        if game.outcome().unwrap_or(Outcome::Loser(game.seat())) == Outcome::Loser(1 - seat) {
            self.wins += 1;
            add_at(&mut self.wins_by_seat, seat.into(), 1);
            self.needed.add(side.placed.into());
            self.winning_scores.add_rounded(side.score);
            self.note_win(side.placed.into(), seed);
        } else {
            self.other_scores.add_rounded(side.score);
            // The longer it held out, the nearer it came.
            self.note_miss((u32::MAX - game.frame()).into(), seed);
        }
    }

    fn note_win(&mut self, needed: u64, seed: u64) {
        let lowest = self.winning_seeds.entry(needed).or_insert(seed);
        *lowest = seed.min(*lowest);
    }

    fn note_miss(&mut self, shortfall: u64, seed: u64) {
        if self.near_miss.is_none_or(|nearest| (shortfall, seed) < nearest) {
            self.near_miss = Some((shortfall, seed));
        }
    }

    fn note_stuck(&mut self, seed: u64) {
        self.stuck_seeds.insert(seed);
        if self.stuck_seeds.len() > STUCK_SAMPLES {
            self.stuck_seeds.pop_last();
        }
    }

    pub(super) fn absorb(&mut self, other: &Counts) {
        for (ours, theirs) in [
            (&mut self.games, other.games),
            (&mut self.wins, other.wins),
            (&mut self.stuck, other.stuck),
            (&mut self.stalemates, other.stalemates),
            (&mut self.deaths, other.deaths),
            (&mut self.moves, other.moves),
            (&mut self.moves_left, other.moves_left),
            (&mut self.tiles_cleared, other.tiles_cleared),
            (&mut self.shuffles, other.shuffles),
            (&mut self.score, other.score),
            (&mut self.frames, other.frames),
        ] {
            *ours = ours.saturating_add(theirs);
        }
        for (ours, theirs) in [
            (&mut self.unmet, &other.unmet),
            (&mut self.lacking, &other.lacking),
            (&mut self.uncleared, &other.uncleared),
            (&mut self.stars, &other.stars),
            (&mut self.losers, &other.losers),
            (&mut self.wins_by_seat, &other.wins_by_seat),
        ] {
            for (index, &count) in theirs.iter().enumerate() {
                add_at(ours, index, count);
            }
        }
        self.needed.absorb(&other.needed);
        self.winning_scores.absorb(&other.winning_scores);
        self.other_scores.absorb(&other.other_scores);
        self.best_chains.absorb(&other.best_chains);
        for (&needed, &seed) in &other.winning_seeds {
            self.note_win(needed, seed);
        }
        if let Some((shortfall, seed)) = other.near_miss {
            self.note_miss(shortfall, seed);
        }
        for &seed in &other.stuck_seeds {
            self.note_stuck(seed);
        }
        self.best = self.best.max(other.best);
        for forfeits in &other.forfeits {
            forfeits.clone().add_to(&mut self.forfeits);
        }
    }
}

/// The seat of the bot that is tested, in a match. It goes by the seed, so that a playtest can be
/// split anywhere.
#[inline]
pub(super) fn bot_seat(seed: u64) -> u8 {
    (seed % 2) as u8
}

#[inline]
fn add_at(counts: &mut Vec<u64>, index: usize, amount: u64) {
    if counts.len() <= index {
        counts.resize(index + 1, 0);
    }
    counts[index] = counts[index].saturating_add(amount);
}
