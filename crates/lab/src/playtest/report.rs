//! The figures that a designer reads.

use popcade_core::Table;
use popcade_games::{AnyGame, AnySetup, Engine, Rules};
use serde::Serialize;

use super::counts::{Counts, bot_seat};
use super::forfeits::Forfeits;
use super::histogram::{Histogram, Percentiles};
use super::matches::MatchResults;
use super::playable::LevelFacts;
use super::tally::Tally;
use crate::Player;
use crate::stats::wilson_interval;

/// The highest move limit that [`Report::pass_rate_by_moves`] lists.
const LONGEST_CURVE: u32 = 1000;

/// How one bot did on one level. It serialises to the keys of `popcade playtest --json`.
///
/// Rates and shares are fractions from 0 to 1. A loss is any game that was not won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// `match3`, `puyo`, `puyo-versus` or `maid`.
    pub game: &'static str,
    /// The name that the level's designer gave it.
    pub name: Option<String>,
    /// The bot's name.
    pub bot: String,
    /// The first game's seed.
    pub seed: u64,
    /// The games played.
    pub games: u64,
    /// Whether the level can be won at all. If not, its pass rate of 0 says nothing.
    pub has_goals: bool,
    /// The games won within the move limit, or against the opponent.
    pub wins: u64,
    /// The share of games won.
    pub pass_rate: f64,
    /// Wilson's 95% interval for the pass rate.
    pub pass_rate_interval: [f64; 2],
    /// The games for each win, if there was one.
    pub attempts_per_win: Option<f64>,
    /// The moves allowed, if there is a limit.
    pub move_limit: Option<u32>,
    /// The moves by which a game that ran out was played on.
    pub overtime: u32,
    /// The limits under which 5%, 50% and 95% of the games would have been won.
    pub moves_needed: MovesNeeded,
    /// The mean of moves left ÷ moves allowed, a loss counting 0.
    pub moves_left_share: f64,
    /// The pass rate under a limit of 0 moves, of 1, and so on through the overtime, to 1,000 at
    /// most. It is exact for a bot that pays no heed to the moves left, as is true of all the
    /// standard match-3 bots. Empty without goals, and in SameGame.
    pub pass_rate_by_moves: Vec<f64>,
    /// What stood in the way of the losses, the commonest first. One loss can have several.
    pub blockers: Vec<Blocker>,
    /// By row and column of a match-3 board: the share of losses that left a clearable element
    /// there, or no carpet where a goal wants one. Empty if none did.
    pub uncleared: Vec<Vec<f64>>,
    /// The moves played in all games, without bonus or overtime.
    pub moves: u64,
    /// The match-3 tiles cleared by those moves.
    pub tiles_cleared: u64,
    /// The mean number of shuffles.
    pub shuffles_per_game: f64,
    /// The games that ended stuck.
    pub stuck: u64,
    /// The mean score.
    pub mean_score: f64,
    /// The scores of all games, cut to four digits.
    pub score: Option<Percentiles>,
    /// The scores of the wins, cut to four digits: what to set stars by.
    pub winning_score: Option<Percentiles>,
    /// For each of the level's stars, the share of games that earned it.
    pub stars: Vec<f64>,
    /// In Puyo, the longest chain of each game.
    pub best_chain: Option<Percentiles>,
    /// In Old Maid and in matches, the share of games that each seat lost.
    pub loss: Vec<f64>,
    /// In Old Maid, the games that would never have ended; in matches, the draws.
    pub stalemates: u64,
    /// How the games ended, if they are matches.
    #[serde(flatten)]
    pub matches: Option<MatchResults>,
    /// The games that a bot gave up, as only one of your own can.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeits>,
    /// Games worth watching.
    pub samples: Vec<Sample>,
    #[serde(skip)]
    level: AnySetup,
    #[serde(skip)]
    needed: Histogram,
}

/// Percentiles of the moves needed to win. One is `None` if it lies beyond the overtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MovesNeeded {
    /// The 5th percentile: the best games, which follow people's results most closely.
    pub p5: Option<u64>,
    /// The median.
    pub median: Option<u64>,
    /// The 95th percentile.
    pub p95: Option<u64>,
}

/// A reason for losses.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blocker {
    /// A goal that was not met; or `expired countdown`, `death` or `stuck`, which ended the game.
    pub name: String,
    /// The share of losses that it had a part in.
    pub share: f64,
    /// For a match-3 goal, how much of it those losses lacked on average.
    pub mean_left: Option<f64>,
}

/// A game worth watching. The report's level and bot play it again from its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// Why it was picked.
    pub kind: SampleKind,
    /// Its seed.
    pub seed: u64,
}

impl Sample {
    /// The seat of the report's bot, if it is a match.
    pub fn bot_seat(self) -> u8 {
        bot_seat(self.seed)
    }

    /// Who plays it again: `bot`, and in a match its `opponent`, each in the seat that it had.
    pub fn player<'a, B: ?Sized>(self, bot: &'a B, opponent: Option<&'a B>) -> Player<'a, B> {
        Player::new(bot, self.seed).against(opponent.unwrap_or(bot), 1 - self.bot_seat())
    }
}

/// Why a game was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SampleKind {
    /// A win that took the median number of moves.
    TypicalWin,
    /// The loss that came nearest to its goals, or the longest match that was not won.
    NearMiss,
    /// One of the first five games that ended stuck.
    Stuck,
    /// The highest score, in a level without goals.
    Best,
}

impl SampleKind {
    /// Its name in words, such as `near miss`.
    pub fn label(self) -> &'static str {
        match self {
            SampleKind::TypicalWin => "typical win",
            SampleKind::NearMiss => "near miss",
            SampleKind::Stuck => "stuck game",
            SampleKind::Best => "best game",
        }
    }
}

impl Tally {
    /// The figures that a designer reads.
    pub fn report(&self) -> Report {
        Report::of(self)
    }
}

impl Report {
    fn of(tally: &Tally) -> Report {
        let Tally { level, counts, .. } = tally;
        let facts = LevelFacts::of(level, Some(tally.overtime));
        let games = counts.games;
        let has_goals = !facts.goals.is_empty() || level.has_opponent();
        let opponent = tally.opponent.as_ref().unwrap_or(&tally.bot);
        let per_game = |count| share(count, games);
        let each_per_game = |counts: &[u64], length| padded(counts, length).map(per_game).collect();
        let needed =
            if facts.stops_at_goals { counts.needed.clone() } else { Histogram::default() };
        let moves_left = if facts.stops_at_goals { counts.moves_left } else { 0 };
        let [p5, median, p95] = [5, 50, 95].map(|percent| needed.percentile(percent, games));
        let limits = (0..=facts.horizon().min(LONGEST_CURVE)).filter(|_| facts.stops_at_goals);
        let mut scores = counts.winning_scores.clone();
        scores.absorb(&counts.other_scores);
        Report {
            game: level.game(),
            name: level.name().map(Into::into),
            bot: tally.bot.clone(),
            seed: tally.seed,
            games,
            has_goals,
            wins: counts.wins,
            pass_rate: per_game(counts.wins),
            pass_rate_interval: wilson_interval(counts.wins, games),
            attempts_per_win: (counts.wins > 0).then(|| share(games, counts.wins)),
            move_limit: facts.move_limit,
            overtime: facts.overtime,
            moves_needed: MovesNeeded { p5, median, p95 },
            moves_left_share: per_game(moves_left)
                / f64::from(facts.move_limit.unwrap_or(0).max(1)),
            pass_rate_by_moves: limits
                .map(|limit| per_game(needed.count_up_to(limit.into())))
                .collect(),
            blockers: blockers(level, counts, &facts),
            uncleared: heat_map(counts, &facts),
            moves: counts.moves,
            tiles_cleared: counts.tiles_cleared,
            shuffles_per_game: per_game(counts.shuffles),
            stuck: counts.stuck,
            mean_score: per_game(counts.score),
            score: scores.percentiles(),
            winning_score: counts.winning_scores.percentiles(),
            stars: each_per_game(&counts.stars, facts.stars),
            best_chain: counts.best_chains.percentiles(),
            loss: each_per_game(&counts.losers, facts.seats),
            stalemates: counts.stalemates,
            matches: level.has_opponent().then(|| MatchResults::of(opponent, counts)),
            forfeits: counts.forfeits.clone(),
            samples: samples(counts, has_goals),
            level: level.clone(),
            needed,
        }
    }

    /// The number of games that either bot gave up.
    #[cfg(feature = "sheets")]
    pub(super) fn forfeited_games(&self) -> u64 {
        self.forfeits.iter().map(|forfeits| forfeits.games).sum()
    }

    /// The level that was played.
    pub fn level(&self) -> &AnySetup {
        &self.level
    }

    /// A picture of the level: the table as the first game opened.
    pub fn opening(&self) -> Table {
        AnyGame::new(&self.level, self.seed).table()
    }

    /// The pass rate under a limit of `moves`; `None` without goals, in SameGame, or beyond the
    /// overtime.
    pub fn pass_rate_at(&self, moves: u32) -> Option<f64> {
        let horizon = self.move_limit?.saturating_add(self.overtime);
        let is_known = !self.pass_rate_by_moves.is_empty() && moves <= horizon;
        is_known.then(|| share(self.needed.count_up_to(moves.into()), self.games))
    }

    /// The move limit whose pass rate is nearest to `rate`, and the lowest of several; `None` if
    /// too few games were won even in overtime.
    pub fn move_limit_for(&self, rate: f64) -> Option<u32> {
        let rates = || self.needed.running_totals().map(|(at, wins)| (at, share(wins, self.games)));
        let (enough, above) = rates().find(|&(_, reached)| reached >= rate)?;
        let nearer = rates().take_while(|&(limit, _)| limit < enough).last();
        let nearer = nearer.filter(|&(_, below)| rate - below < above - rate);
        nearer.map_or(enough, |(limit, _)| limit).try_into().ok()
    }
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn padded(counts: &[u64], length: usize) -> impl Iterator<Item = u64> {
    counts.iter().copied().chain(std::iter::repeat(0)).take(length)
}

fn losses(counts: &Counts) -> u64 {
    counts.games.saturating_sub(counts.wins)
}

fn blockers(level: &AnySetup, counts: &Counts, facts: &LevelFacts) -> Vec<Blocker> {
    let death = if matches!(level, AnySetup::Match3(_)) { "expired countdown" } else { "death" };
    let goals = facts.goals.iter().zip(&counts.unmet).enumerate();
    let goals = goals.map(|(at, (name, &unmet))| (&**name, unmet, counts.lacking.get(at)));
    let mut blockers: Vec<_> = goals
        .chain([(death, counts.deaths, None), ("stuck", counts.stuck, None)])
        .filter(|&(_, games, _)| games > 0)
        .map(|(name, games, lacking)| Blocker {
            name: name.into(),
            share: share(games, losses(counts)),
            mean_left: lacking.map(|&lacking| share(lacking, games)),
        })
        .collect();
    blockers.sort_by(|a, b| b.share.total_cmp(&a.share));
    blockers
}

fn heat_map(counts: &Counts, facts: &LevelFacts) -> Vec<Vec<f64>> {
    let area = if counts.uncleared.is_empty() { 0 } else { facts.rows * facts.columns };
    let cells = padded(&counts.uncleared, area).map(|count| share(count, losses(counts)));
    cells.collect::<Vec<_>>().chunks(facts.columns.max(1)).map(Vec::from).collect()
}

fn samples(counts: &Counts, has_goals: bool) -> Vec<Sample> {
    let median = counts.needed.percentile(50, counts.wins);
    let picks = [
        (
            SampleKind::TypicalWin,
            median.and_then(|moves| counts.winning_seeds.get(&moves).copied()),
        ),
        (SampleKind::NearMiss, counts.near_miss.map(|(_, seed)| seed)),
        (SampleKind::Best, counts.best.filter(|_| !has_goals).map(|(_, seed)| seed.0)),
    ];
    let stuck = counts.stuck_seeds.iter().map(|&seed| (SampleKind::Stuck, Some(seed)));
    let picks = picks.into_iter().chain(stuck);
    picks.filter_map(|(kind, seed)| Some(Sample { kind, seed: seed? })).collect()
}
