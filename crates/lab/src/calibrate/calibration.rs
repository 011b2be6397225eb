//! A fitted skill and correction, and what they predict.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::correction::{Correction, is_rate, rounded, square};
use super::fit::{Fit, SkillResults, error_scale, hold_out, margin_95, mean};
use super::{LEAST_LEVELS, Observation, Prediction};
use crate::StandardBot;
use crate::playtest::{Report, Row};
use crate::stats::percent;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// With fewer levels, the error that was measured is itself in much doubt.
const FEW_LEVELS: usize = 20;

/// The skill at which the bot `player` best stands for some players, and a correction from its
/// pass rates to theirs.
///
/// It serialises to the file of `popcade playtest --save-calibration`, and is checked when it is
/// read back. `Display` sums it up in a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Calibration(Figures);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Figures {
    /// The release whose bot was fitted.
    popcade: String,
    skill: f64,
    /// On each level.
    games: u64,
    correction: Correction,
    mean_error: f64,
    mean_error_of_guess: f64,
    /// Half the width of an interval, in units of [`error_scale`].
    margin: f64,
    levels: Vec<FittedLevel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct FittedLevel {
    level: String,
    observed_pass_rate: f64,
    bot_pass_rate: f64,
    held_out_pass_rate: f64,
}

impl<'de> Deserialize<'de> for Calibration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Calibration, D::Error> {
        Calibration::checked(Figures::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Calibration {
    fn checked(figures: Figures) -> Result<Calibration, &'static str> {
        let has_rates =
            |level: &FittedLevel| is_rate(level.observed_pass_rate) && is_rate(level.bot_pass_rate);
        if !is_rate(figures.skill) {
            Err("`skill` must be from 0 to 1")
        } else if !figures.correction.is_sound() {
            Err("`correction` must be two or more rates from 0 to 1 that never fall")
        } else if !(0.0..=100.0).contains(&figures.margin) {
            Err("`margin` must be from 0 to 100")
        } else if figures.levels.len() < LEAST_LEVELS || !figures.levels.iter().all(has_rates) {
            Err("`levels` must be five or more, with rates from 0 to 1")
        } else {
            Ok(Calibration(figures))
        }
    }
}

impl Calibration {
    pub(super) fn fit(observations: &[Observation], by_skill: &[SkillResults]) -> Calibration {
        let observed: Vec<f64> = observations.iter().map(|each| each.pass_rate).collect();
        let all: Vec<usize> = (0..observed.len()).collect();
        let Fit { at_skill, correction, .. } = Fit::best(by_skill, &observed, &all);
        let held_out = hold_out(by_skill, &observed);
        let tests = || held_out.iter().zip(&observed);
        let scaled =
            tests().map(|(said, rate)| (said.predicted - rate) / error_scale(said.predicted));
        let level = |&index: &usize| FittedLevel {
            level: observations[index].level.clone(),
            observed_pass_rate: rounded(observed[index]),
            bot_pass_rate: rounded(at_skill.pass_rates[index]),
            held_out_pass_rate: rounded(held_out[index].predicted),
        };
        Calibration(Figures {
            popcade: VERSION.into(),
            skill: at_skill.skill,
            games: at_skill.games,
            correction,
            mean_error: rounded(mean(tests().map(|(said, rate)| (said.predicted - rate).abs()))),
            mean_error_of_guess: rounded(mean(
                tests().map(|(said, rate)| (said.guessed - rate).abs()),
            )),
            margin: rounded(margin_95(scaled.collect())),
            levels: all.iter().map(level).collect(),
        })
    }

    /// The skill that was fitted.
    pub fn skill(&self) -> f64 {
        self.0.skill
    }

    /// The bot `player` at that skill. The correction holds for no other.
    pub fn bot(&self) -> StandardBot {
        StandardBot::Player(self.0.skill)
    }

    /// The mean distance from the predicted to the observed pass rate, on levels that were left out
    /// while the skill and the correction were fitted to the others.
    pub fn mean_error(&self) -> f64 {
        self.0.mean_error
    }

    /// Reasons to doubt it, to show to the user.
    pub fn warnings(&self) -> Vec<String> {
        let Figures { popcade, levels, mean_error, mean_error_of_guess, .. } = &self.0;
        let mut warnings = Vec::new();
        if popcade != VERSION {
            let release = popcade_core::printable(popcade);
            warnings
                .push(format!("it is from Popcade {release}, whose bot may differ; fit it again"));
        }
        if levels.len() < FEW_LEVELS {
            let count = levels.len();
            warnings
                .push(format!("{count} levels give a rough fit; {FEW_LEVELS} or more are better"));
        }
        if *mean_error >= 0.9 * mean_error_of_guess {
            warnings.push("the bot does little or no better than guessing the mean rate".into());
        }
        warnings
    }

    /// The players' pass rate on a level where the [`bot`](Calibration::bot) has `bot_rate`.
    pub fn correct(&self, bot_rate: f64) -> f64 {
        self.0.correction.apply(bot_rate)
    }

    /// The pass rate of the [`bot`](Calibration::bot) that stands for `players_rate`; `None` if the
    /// correction gives that for none.
    pub fn bot_rate_for(&self, players_rate: f64) -> Option<f64> {
        self.0.correction.invert(players_rate)
    }

    /// As [`Calibration::bot_rate_for`], with the reason if there is none.
    pub(crate) fn aim_for(&self, players_rate: f64) -> Result<f64, String> {
        self.bot_rate_for(players_rate).ok_or_else(|| {
            let [least, most, wanted] =
                [self.correct(0.0), self.correct(1.0), players_rate].map(percent);
            format!("the calibration predicts pass rates from {least} to {most}, not {wanted}")
        })
    }

    /// What players will do on the level of `report`; `None` unless that is a match-3 level with
    /// goals, played by the [`bot`](Calibration::bot).
    pub fn predict(&self, report: &Report) -> Option<Prediction> {
        if report.game != "match3" || !report.has_goals || report.bot != self.bot().to_string() {
            return None;
        }
        let pass_rate = self.correct(report.pass_rate);
        // The margin has the luck of as many games as the fit played, and fewer games have more.
        let [low, high] = report.pass_rate_interval.map(|end| self.correct(end));
        let games_lacking = (1.0 - report.games as f64 / self.0.games as f64).max(0.0);
        let luck = square((high - low) / 2.0) * games_lacking;
        let error = square(self.0.margin * error_scale(pass_rate));
        let margin = (error + luck).sqrt() + self.distance_from_fit(report.pass_rate);
        Some(Prediction {
            pass_rate,
            interval: [(pass_rate - margin).max(0.0), (pass_rate + margin).min(1.0)],
            mean_error: self.0.mean_error,
            observed_pass_rate: None,
        })
    }

    /// How far `bot_rate` lies beyond those of all the levels that were fitted.
    fn distance_from_fit(&self, bot_rate: f64) -> f64 {
        let rates = || self.0.levels.iter().map(|level| level.bot_pass_rate);
        let lowest = rates().fold(1.0, f64::min);
        let highest = rates().fold(0.0, f64::max);
        (lowest - bot_rate).max(bot_rate - highest).max(0.0)
    }
}

impl Row {
    /// Adds what `calibration` [predicts](Calibration::predict). A rate that the row
    /// [wants](Row::want_pass_rate) is then taken for the players', and gets its move limit anew.
    pub fn calibrate(&mut self, calibration: &Calibration) {
        let Some(prediction) = calibration.predict(&self.report) else { return };
        let mut levels = calibration.0.levels.iter();
        let fitted = levels.find(|fitted| fitted.level == self.level && self.variant.is_empty());
        let observed_pass_rate = fitted.map(|fitted| fitted.observed_pass_rate);
        self.prediction = Some(Prediction { observed_pass_rate, ..prediction });
        if let Some(wanted) = &mut self.wanted {
            let bot_rate = calibration.bot_rate_for(wanted.pass_rate);
            wanted.move_limit = bot_rate.and_then(|rate| self.report.move_limit_for(rate));
        }
    }
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} fitted to {} levels: off by {:.1} points on levels left out, where guessing the \
             mean is off by {:.1}",
            self.bot(),
            self.0.levels.len(),
            100.0 * self.0.mean_error,
            100.0 * self.0.mean_error_of_guess
        )
    }
}

#[cfg(feature = "sheets")]
impl std::str::FromStr for Calibration {
    type Err = super::CalibrationError;

    /// Reads the JSON that it serialises to.
    fn from_str(text: &str) -> Result<Calibration, Self::Err> {
        serde_json::from_str(text).map_err(|error| {
            let reason = popcade_core::printable(&error.to_string()).into_owned();
            super::CalibrationError::Unreadable(reason)
        })
    }
}
