//! Finding the move limit that gives a match-3 level a wanted pass rate.

#[cfg(feature = "sheets")]
mod headings;
mod limits;
#[cfg(feature = "sheets")]
mod targets;
#[cfg(all(test, feature = "sheets"))]
mod tests;

use popcade_games::match3::{Mode, Setup};
use serde::Serialize;

use crate::calibrate::Calibration;
#[cfg(feature = "sheets")]
use crate::columns::Columns;
use crate::playtest::{Playtest, Report};
use crate::stats::percent;
use crate::{AnyBot, Progress, StandardBot};
use limits::Limits;
pub use limits::MoveBound;
#[cfg(feature = "sheets")]
pub use targets::{TargetRate, Targets, read_observed};

/// The moves beyond its limit for which a level is played, each tried if the last won too little.
const OVERTIMES: [u32; 3] = [40, 160, 640];
/// The highest that the least moves can be.
const MAX_BOUND: u32 = 10_000;
/// A limit whose pass rate is further than this from the one wanted is worth a warning.
const FAR: f64 = 0.05;

/// A level, and the pass rate that is wanted of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    level: String,
    setup: Setup,
    pass_rate: f64,
}

/// Why a level cannot be tuned.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// It cannot be won.
    #[error("it has no goals to pass")]
    NoGoals,
    /// This is not a rate that can be wanted.
    #[error("a pass rate is above 0 and at most 1, not {0}")]
    NotARate(f64),
}

impl Request {
    /// Asks for a `pass_rate` on `setup`, which reports call `level`.
    pub fn new(level: &str, setup: Setup, pass_rate: f64) -> Result<Request, RequestError> {
        if setup.goals().len() == 0 {
            return Err(RequestError::NoGoals);
        }
        if !(0.0 < pass_rate && pass_rate <= 1.0) {
            return Err(RequestError::NotARate(pass_rate));
        }
        Ok(Request { level: level.into(), setup, pass_rate })
    }

    /// What reports call the level.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// The pass rate that is wanted.
    pub fn pass_rate(&self) -> f64 {
        self.pass_rate
    }
}

/// The move limit found for a level. It serialises to a line of `popcade match3 tune --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// What the request called the level.
    pub level: String,
    /// The bot's name.
    pub bot: String,
    /// The games played.
    pub games: u64,
    /// The level's own limit.
    pub move_limit: u32,
    /// The pass rate under that limit.
    pub pass_rate: f64,
    /// The pass rate that was asked for.
    pub wanted_pass_rate: f64,
    /// The allowed limit whose pass rate is nearest to that; `None` if no limit at all gives it.
    pub new_move_limit: Option<u32>,
    /// The pass rate under the new limit.
    pub new_pass_rate: Option<f64>,
    /// The highest limit that was tried.
    pub highest_move_limit: u32,
    /// The pass rate under that limit.
    pub highest_pass_rate: f64,
    /// With a calibration, the players' pass rate under the level's own limit. The wanted rate is
    /// then theirs too, and the other rates are the bot's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicted_pass_rate: Option<f64>,
    /// With a calibration, the players' pass rate under the new limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_predicted_pass_rate: Option<f64>,
    /// The bound that kept the new limit from a better one.
    pub held_at: Option<MoveBound>,
    /// Why the level does not get the wanted rate, if so, in words that follow its name.
    pub missed: Option<String>,
    /// What a designer should look at before taking the new limit.
    pub warnings: Vec<String>,
}

impl Tuning {
    /// The new limit, if there is one and it is not the level's own.
    pub fn change(&self) -> Option<u32> {
        self.new_move_limit.filter(|&limit| limit != self.move_limit)
    }

    /// The new pass rate of those whose rate is wanted.
    fn rate_reached(&self) -> Option<f64> {
        self.new_predicted_pass_rate.or(self.new_pass_rate)
    }

    /// Why the wanted rate is missed, where `best` is the limit that would give it.
    fn miss(&self, best: Option<u32>, calibration: Option<&Calibration>) -> Option<String> {
        let wanted = percent(self.wanted_pass_rate);
        let Some(best) = best else {
            let Tuning { highest_pass_rate: rate, highest_move_limit: limit, .. } = *self;
            let rate = percent(calibration.map_or(rate, |calibration| calibration.correct(rate)));
            return Some(format!("passes {rate} even with {limit} moves, not {wanted}"));
        };
        let bound = if self.held_at? == MoveBound::Min { "fewest" } else { "most" };
        let rate = percent(self.rate_reached()?);
        let limit = self.new_move_limit?;
        Some(format!(
            "passes {rate} with {limit} moves, the {bound} allowed, not {wanted}; that takes {best}"
        ))
    }

    fn oddities(&self, limits: Limits) -> Vec<String> {
        let odd_limit = self.change().and_then(|limit| limits.oddity(self.move_limit, limit));
        let is_far =
            |rate: &f64| self.missed.is_none() && (rate - self.wanted_pass_rate).abs() > FAR;
        let far_rate = self.rate_reached().filter(is_far).map(|rate| {
            let [rate, wanted] = [rate, self.wanted_pass_rate].map(percent);
            format!("one move counts for so much that {rate} is the nearest to {wanted}")
        });
        odd_limit.into_iter().chain(far_rate).collect()
    }
}

/// Plays levels past their move limits, for up to 640 more moves, to see which limit suits.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuner {
    playtest: Playtest,
    limits: Limits,
}

impl Default for Tuner {
    fn default() -> Tuner {
        Tuner { playtest: Playtest::new().games(2000), limits: Limits::default() }
    }
}

impl Tuner {
    /// A tuner that plays 2,000 games of each level from seed 0, on every core.
    pub fn new() -> Tuner {
        Tuner::default()
    }

    /// Plays this many games of each level.
    pub fn games(self, games: u64) -> Tuner {
        Tuner { playtest: self.playtest.games(games), ..self }
    }

    /// Starts at this seed.
    pub fn seed(self, seed: u64) -> Tuner {
        Tuner { playtest: self.playtest.seed(seed), ..self }
    }

    /// Uses this many threads, or one for each core if it is 0. The result stays the same.
    pub fn threads(self, threads: usize) -> Tuner {
        Tuner { playtest: self.playtest.threads(threads), ..self }
    }

    /// Counts games in `progress`. If that is cancelled, the levels that were done are returned.
    pub fn progress(self, progress: &Progress) -> Tuner {
        Tuner { playtest: self.playtest.progress(progress), ..self }
    }

    /// Proposes no limit under this many moves, which may be up to 10,000.
    pub fn min_moves(mut self, moves: u32) -> Tuner {
        self.limits.least = Some(moves.clamp(1, MAX_BOUND));
        self
    }

    /// Proposes no limit over this many moves, whatever [`min_moves`](Tuner::min_moves) says.
    pub fn max_moves(mut self, moves: u32) -> Tuner {
        self.limits.most = Some(moves.max(1));
        self
    }

    /// Finds the limit for each of `requests`, in their order.
    pub fn run(&self, requests: &[Request], bot: StandardBot) -> Vec<Tuning> {
        self.run_by(requests, &bot.into())
    }

    /// As [`Tuner::run`], for a bot that may be one of your own. A forfeit counts as a loss.
    pub fn run_by(&self, requests: &[Request], bot: &AnyBot) -> Vec<Tuning> {
        self.playtest.expect_runs(requests.len());
        requests.iter().map_while(|request| self.tune(request, bot, None)).collect()
    }

    /// As [`Tuner::run`], for rates that are wanted of the players whom `calibration` predicts.
    pub fn run_calibrated(&self, requests: &[Request], calibration: &Calibration) -> Vec<Tuning> {
        self.playtest.expect_runs(requests.len());
        let tune = |request| self.tune(request, &calibration.bot().into(), Some(calibration));
        requests.iter().map_while(tune).collect()
    }

    /// `None` if it was cancelled.
    fn tune(
        &self,
        request: &Request,
        bot: &AnyBot,
        calibration: Option<&Calibration>,
    ) -> Option<Tuning> {
        let Request { level, setup, pass_rate: wanted } = request;
        let bot_rate = match (setup.mode(), calibration) {
            (Mode::SameGame, _) => Err("SameGame is judged only at its end".into()),
            (_, Some(calibration)) => calibration.aim_for(*wanted),
            (_, None) => Ok(*wanted),
        };
        let report = self.play(setup, bot, bot_rate.as_ref().ok().copied());
        let highest_move_limit = setup.moves().saturating_add(report.overtime);
        let best = bot_rate.as_ref().ok().and_then(|&rate| report.move_limit_for(rate));
        let new_move_limit = best.map(|best| self.limits.nearest(best));
        let new_pass_rate = new_move_limit.and_then(|limit| report.pass_rate_at(limit));
        let would_be_nearer = |&best: &u32| report.pass_rate_at(best) != new_pass_rate;
        let mut tuning = Tuning {
            level: level.clone(),
            bot: report.bot.clone(),
            games: report.games,
            move_limit: setup.moves(),
            pass_rate: report.pass_rate,
            wanted_pass_rate: *wanted,
            new_move_limit,
            new_pass_rate,
            highest_move_limit,
            highest_pass_rate: report.pass_rate_at(highest_move_limit).unwrap_or(report.pass_rate),
            predicted_pass_rate: calibration.map(|fit| fit.correct(report.pass_rate)),
            new_predicted_pass_rate: calibration
                .zip(new_pass_rate)
                .map(|(fit, rate)| fit.correct(rate)),
            held_at: best.filter(would_be_nearer).and_then(|best| self.limits.bound_against(best)),
            missed: None,
            warnings: Vec::new(),
        };
        tuning.missed = match bot_rate {
            Ok(_) => tuning.miss(best, calibration),
            Err(reason) => Some(format!("is left alone, since {reason}")),
        };
        tuning.warnings = tuning.oddities(self.limits);
        (!self.playtest.is_cancelled()).then_some(tuning)
    }

    /// A playtest with enough overtime to win `rate` of its games, if it can be won so often.
    fn play(&self, setup: &Setup, bot: &AnyBot, rate: Option<f64>) -> Report {
        let to_least = self.limits.nearest(1).saturating_sub(setup.moves());
        let play = |overtime: u32| {
            self.playtest.clone().overtime(overtime.max(to_least)).run_by(setup, bot).report()
        };
        let mut report = play(OVERTIMES[0]);
        for &overtime in &OVERTIMES[1..] {
            if rate.is_some_and(|rate| report.move_limit_for(rate).is_none()) {
                report = play(overtime);
            }
        }
        report
    }
}

/// The table that `popcade match3 tune` prints. It is for people, and its layout may change.
#[cfg(feature = "sheets")]
pub fn table(tunings: &[Tuning]) -> String {
    let new_limit = |tuning: &Tuning| {
        Some(tuning.new_move_limit.map_or("none".into(), |limit| limit.to_string()))
    };
    let change = |tuning: &Tuning| {
        Some(format!("{:+}", i64::from(tuning.change()?) - i64::from(tuning.move_limit)))
    };
    Columns::of(tunings)
        .words("level", |tuning| Some(tuning.level.clone()))
        .numbers("moves", |tuning| Some(tuning.move_limit.to_string()))
        .numbers("pass", |tuning| Some(percent(tuning.pass_rate)))
        .numbers("players", |tuning| tuning.predicted_pass_rate.map(percent))
        .numbers("wanted", |tuning| Some(percent(tuning.wanted_pass_rate)))
        .numbers("new moves", new_limit)
        .numbers("new pass", |tuning| tuning.new_pass_rate.map(percent))
        .numbers("new players", |tuning| tuning.new_predicted_pass_rate.map(percent))
        .numbers("change", change)
        .words("held at", |tuning| {
            Some(if tuning.held_at? == MoveBound::Min { "min" } else { "max" }.into())
        })
        .finish()
}
