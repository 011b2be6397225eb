//! Fitting the bot `player` to the pass rates that real players have shown.
//!
//! The levels are played at each of some skills. `fit` chooses one, with a `correction` from the
//! bot's pass rates to the players', and tests both on levels that it leaves out. Only sums,
//! products and square roots of floats are used, so every machine gets the same calibration.

mod calibration;
mod correction;
mod fit;
mod prediction;
#[cfg(test)]
mod tests;

use popcade_games::match3::Setup;

use crate::playtest::Playtest;
use crate::tune::RequestError;
use crate::{Progress, StandardBot};
pub use calibration::Calibration;
use fit::SkillResults;
pub use prediction::Prediction;

/// The skills that are tried are the multiples of one over this.
const SKILL_STEPS: u8 = 10;
/// With fewer levels, too few are left to test the fit on.
const LEAST_LEVELS: usize = 5;

/// A level, and the share of their attempts at it that players won.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    level: String,
    setup: Setup,
    pass_rate: f64,
}

impl Observation {
    /// The `pass_rate` that was observed on `setup`, which reports call `level`.
    pub fn new(level: &str, setup: Setup, pass_rate: f64) -> Result<Observation, CalibrationError> {
        if setup.goals().len() == 0 {
            return Err(CalibrationError::NoGoals);
        }
        if !(0.0..=1.0).contains(&pass_rate) {
            return Err(CalibrationError::NotARate(pass_rate));
        }
        Ok(Observation { level: level.into(), setup, pass_rate })
    }
}

/// Why there is no [`Calibration`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CalibrationError {
    /// A level cannot be won.
    #[error("{}", RequestError::NoGoals)]
    NoGoals,
    /// This is not a rate that can be observed.
    #[error("a pass rate is from 0 to 1, not {0}")]
    NotARate(f64),
    /// There are only this many observations.
    #[error("a calibration needs the pass rates of at least {LEAST_LEVELS} levels, and has {0}")]
    TooFewLevels(usize),
    /// It was cancelled before all its games had been played.
    #[error("the calibration was interrupted")]
    Cancelled,
    /// A saved calibration cannot be read, for this reason.
    #[error("this is not a saved calibration: {0}")]
    Unreadable(String),
}

/// Plays levels at the skills 0, 0.1 and so on to 1, to fit a [`Calibration`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Calibrator {
    playtest: Playtest,
}

impl Default for Calibrator {
    fn default() -> Calibrator {
        Calibrator { playtest: Playtest::new().overtime(0) }
    }
}

impl Calibrator {
    /// One that plays 1,000 games of each level at each skill, from seed 0, on every core.
    pub fn new() -> Calibrator {
        Calibrator::default()
    }

    /// Plays this many games of each level at each skill, and at least one.
    pub fn games(self, games: u64) -> Calibrator {
        Calibrator { playtest: self.playtest.games(games.max(1)) }
    }

    /// Starts at this seed.
    pub fn seed(self, seed: u64) -> Calibrator {
        Calibrator { playtest: self.playtest.seed(seed) }
    }

    /// Uses this many threads, or one for each core if it is 0. The result stays the same.
    pub fn threads(self, threads: usize) -> Calibrator {
        Calibrator { playtest: self.playtest.threads(threads) }
    }

    /// Counts games in `progress`, which can cancel it.
    pub fn progress(self, progress: &Progress) -> Calibrator {
        Calibrator { playtest: self.playtest.progress(progress) }
    }

    /// Fits a skill and a correction to `observations`, which must be five or more.
    pub fn run(&self, observations: &[Observation]) -> Result<Calibration, CalibrationError> {
        if observations.len() < LEAST_LEVELS {
            return Err(CalibrationError::TooFewLevels(observations.len()));
        }
        let skills = (0..=SKILL_STEPS).map(|step| f64::from(step) / f64::from(SKILL_STEPS));
        self.playtest.expect_runs(skills.len() * observations.len());
        let mut by_skill = Vec::new();
        for skill in skills {
            let mut at_skill = SkillResults { skill, games: 0, pass_rates: Vec::new() };
            for Observation { setup, .. } in observations {
                let report = self.playtest.run(setup, StandardBot::Player(skill)).report();
                if self.playtest.is_cancelled() {
                    return Err(CalibrationError::Cancelled);
                }
                at_skill.games = report.games;
                at_skill.pass_rates.push(report.pass_rate);
            }
            by_skill.push(at_skill);
        }
        Ok(Calibration::fit(observations, &by_skill))
    }
}
