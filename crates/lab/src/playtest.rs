//! Playing a level many times by bot.
//!
//! Games are counted into a [`Tally`] of integers, which adds up to the same whatever the order, so
//! work can be split among threads or machines. Every rate is worked out last, in the [`Report`].

#[cfg(feature = "sheets")]
mod cells;
mod counts;
mod forfeits;
#[cfg(feature = "sheets")]
mod gate;
mod histogram;
mod matches;
mod playable;
mod report;
mod row;
mod run;
#[cfg(feature = "sheets")]
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod variant;

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use popcade_games::{AnyGame, AnySetup, Engine, Rules};

pub use crate::player::BadChoice;
use crate::{AnyBot, Bot, Player, Progress, StandardBot, parallel};
use counts::{Counts, bot_seat};
pub use forfeits::Forfeits;
pub use histogram::Percentiles;
use matches::AsAnyBot;
pub use matches::MatchResults;
use playable::LevelFacts;
pub use playable::Playable;
pub use report::{Blocker, MovesNeeded, Report, Sample, SampleKind};
pub use row::{Case, Comparison, Row, WantedRate};
pub(crate) use run::PlaytestRun;
pub use tally::{MergeError, Tally};
pub use variant::{Variant, Variation};

#[cfg(feature = "sheets")]
pub use {
    crate::sheet::SheetError,
    cells::csv,
    gate::{Baseline, Verdict},
    table::table,
};

/// How a playtest is run. Game `i` has the seed `seed + i`, and is the game that `record` plays
/// with that seed and bot. In a match the bot has seat 0 if that seed is even, and else seat 1.
#[derive(Clone, Debug)]
#[must_use]
pub struct Playtest {
    games: u64,
    seed: u64,
    threads: usize,
    overtime: Option<u32>,
    opponent: Option<AnyBot>,
    progress: Progress,
}

impl Default for Playtest {
    fn default() -> Playtest {
        Playtest {
            games: 1000,
            seed: 0,
            threads: 0,
            overtime: None,
            opponent: None,
            progress: Progress::new(),
        }
    }
}

impl Playtest {
    /// A playtest of 1,000 games from seed 0, on every core.
    pub fn new() -> Playtest {
        Playtest::default()
    }

    /// Plays this many games.
    pub fn games(self, games: u64) -> Playtest {
        Playtest { games, ..self }
    }

    /// Starts at this seed.
    pub fn seed(self, seed: u64) -> Playtest {
        Playtest { seed, ..self }
    }

    /// Uses this many threads, or one for each core if it is 0. The result stays the same.
    pub fn threads(self, threads: usize) -> Playtest {
        Playtest { threads, ..self }
    }

    /// Plays a match-3 game that ran out of moves on for up to this many more, to learn what a
    /// higher limit would give. The default is as many as the level allows, from 10 to 100. Only
    /// the figures about moves needed depend on it.
    pub fn overtime(self, moves: u32) -> Playtest {
        Playtest { overtime: Some(moves), ..self }
    }

    /// Has the bot meet `opponent` in a game for two, and not itself. Other games take no notice.
    pub fn opponent(self, opponent: impl Into<AnyBot>) -> Playtest {
        Playtest { opponent: Some(opponent.into()), ..self }
    }

    /// Counts games in `progress`. If that is cancelled, the tally holds the games that had ended.
    pub fn progress(self, progress: &Progress) -> Playtest {
        Playtest { progress: progress.clone(), ..self }
    }

    /// Announces the games of so many runs.
    pub(crate) fn expect_runs(&self, runs: usize) {
        self.progress.expect(self.games.saturating_mul(runs as u64));
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    /// Plays `level` by one of the bots that ship.
    pub fn run(&self, level: &impl Playable, bot: StandardBot) -> Tally {
        self.run_any(level.clone().into(), bot)
    }

    /// Plays `level` by a standard bot or one of your own, for which an illegal move is a forfeit.
    pub(crate) fn run_by(&self, level: &impl Playable, bot: &AnyBot) -> Tally {
        let level: AnySetup = level.clone().into();
        match bot.standard() {
            Some(bot) => self.run_any(level, bot),
            None => self.run_with(&level, &bot.to_string(), bot).expect("its moves are checked"),
        }
    }

    /// Not generic, so that the games are compiled once, here, and not by each caller.
    fn run_any(&self, level: AnySetup, bot: StandardBot) -> Tally {
        let name = bot.to_string();
        let tally = match level {
            AnySetup::Match3(level) => self.run_with(&level, &name, &bot),
            AnySetup::Puyo(level) => self.run_with(&level, &name, &bot),
            AnySetup::Maid(level) => self.run_with(&level, &name, &bot),
            level => self.run_with(&level, &name, &bot),
        };
        tally.expect("the standard bots choose legal moves")
    }

    /// Plays `level` by a bot of your own, which reports call `name`.
    pub fn run_with<L: Playable>(
        &self,
        level: &L,
        name: &str,
        bot: &impl Bot<L::Game>,
    ) -> Result<Tally, BadChoice> {
        let setup: AnySetup = level.clone().into();
        if setup.has_opponent() {
            return self.run_matches(setup, name, &AsAnyBot::<L, _>::new(bot));
        }
        let facts = LevelFacts::of(&setup, self.overtime);
        let counts = self
            .count(|seed, counts| self.play(level, seed, Player::new(bot, seed), &facts, counts))?;
        Ok(Tally::new(setup, name, self.seed, facts.overtime, counts))
    }

    fn run_matches(
        &self,
        setup: AnySetup,
        name: &str,
        bot: &dyn Bot<AnyGame>,
    ) -> Result<Tally, BadChoice> {
        let facts = LevelFacts::of(&setup, self.overtime);
        let opponent = self.opponent.as_ref().map_or(bot, |opponent| opponent);
        let counts = self.count(|seed, counts| {
            let player = Player::new(bot, seed).against(opponent, 1 - bot_seat(seed));
            self.play(&setup, seed, player, &facts, counts)
        })?;
        let opponent = self.opponent.as_ref().map(AnyBot::to_string).filter(|other| other != name);
        Ok(Tally { opponent, ..Tally::new(setup, name, self.seed, facts.overtime, counts) })
    }

    /// Has the threads `play` the game of each seed, and adds up what they count.
    fn count(
        &self,
        play: impl Fn(u64, &mut Counts) -> Result<(), BadChoice> + Sync,
    ) -> Result<Counts, BadChoice> {
        let batches = Batches::new(self.games);
        self.progress.expect_at_least(self.games);
        let play_batches = || {
            let mut counts = Counts::default();
            while !self.is_cancelled()
                && let Some(batch) = batches.claim()
            {
                let before = counts.games;
                for seed in batch.map(|index| self.seed.wrapping_add(index)) {
                    if let Err(error) = play(seed, &mut counts) {
                        batches.close();
                        return Err(error);
                    }
                }
                self.progress.advance(counts.games - before);
            }
            Ok(counts)
        };
        let threads = parallel::threads_for(self.threads, self.games);
        let shares = parallel::on_threads(threads, play_batches);
        let errors = shares.iter().filter_map(|share| share.as_ref().err());
        if let Some(first) = errors.min_by_key(|error| error.seed.wrapping_sub(self.seed)) {
            return Err(first.clone());
        }
        let mut counts = Counts::default();
        for share in shares.iter().flatten() {
            counts.absorb(share);
        }
        Ok(counts)
    }

    /// Plays the game of `seed` and counts it, unless the playtest is cancelled first.
    #[inline]
    fn play<L: Playable, B: Bot<L::Game> + ?Sized>(
        &self,
        level: &L,
        seed: u64,
        mut player: Player<'_, B>,
        facts: &LevelFacts,
        counts: &mut Counts,
    ) -> Result<(), BadChoice> {
        let goes_on = |_: &L::Game| !self.is_cancelled();
        let mut game = L::Game::new(level, seed);
        player.play_while(&mut game, goes_on)?;
        if game.outcome().is_none() && self.is_cancelled() {
            return Ok(());
        }
        let mut late_win = None;
        if let Some(mut longer) = L::extended(&game, facts.overtime) {
            player.play_while(&mut longer, goes_on)?;
            if longer.outcome().is_none() && self.is_cancelled() {
                return Ok(());
            }
            late_win = L::ended(&longer).moves_left_on_win().map(|left| facts.needed_late(left));
        }
        counts.add(seed, &game, L::ended(&game), late_win, facts);
        if let Some(forfeited) = player.forfeited() {
            counts.add_forfeit(forfeited, L::ended(&game), facts);
        }
        Ok(())
    }
}

/// Hands out the games' numbers in order. Batches shrink toward the end, so threads end together.
struct Batches {
    next: AtomicU64,
    end: u64,
}

impl Batches {
    fn new(games: u64) -> Batches {
        Batches { next: AtomicU64::new(0), end: games }
    }

    fn claim(&self) -> Option<Range<u64>> {
        let mut start = self.next.load(Relaxed);
        while start < self.end {
            let end = start + ((self.end - start) / 256).clamp(1, 256);
            match self.next.compare_exchange(start, end, Relaxed, Relaxed) {
                Ok(_) => return Some(start..end),
                Err(later) => start = later,
            }
        }
        None
    }

    fn close(&self) {
        self.next.store(self.end, Relaxed);
    }
}
