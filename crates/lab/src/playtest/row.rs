//! Playtests of many levels and bots, with a row for each.

use popcade_core::printable;
use popcade_games::AnySetup;
use serde::Serialize;

use super::{Playtest, Report};
use crate::calibrate::Prediction;
use crate::{AnyBot, StandardBot};

/// A level and a bot to playtest among others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// The level's path with `/` between folders, or any other name for it.
    pub level: String,
    /// The name of its [`Variant`](super::Variant), or nothing.
    pub variant: String,
    /// The level as it is to be played.
    pub setup: AnySetup,
    /// Who plays, unless it is [played by](Case::played_by) a bot of your own.
    pub bot: StandardBot,
    own_bot: Option<AnyBot>,
}

impl Case {
    /// The case of these parts.
    pub fn new(level: &str, variant: &str, setup: AnySetup, bot: StandardBot) -> Case {
        Case { level: level.into(), variant: variant.into(), setup, bot, own_bot: None }
    }

    /// The same level and variant with another bot, which may be one of your own.
    #[must_use]
    pub fn played_by(self, bot: AnyBot) -> Case {
        match bot.standard() {
            Some(bot) => Case { bot, own_bot: None, ..self },
            None => Case { own_bot: Some(bot), ..self },
        }
    }

    /// Who plays.
    pub fn player(&self) -> AnyBot {
        self.own_bot.clone().unwrap_or_else(|| self.bot.into())
    }
}

/// How one bot did on one of many levels. It serialises to a line of `popcade playtest --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The level's path with `/` between folders, or any other name for it.
    pub level: String,
    /// The name of its [`Variant`](super::Variant), or nothing.
    pub variant: String,
    /// The figures.
    #[serde(flatten)]
    pub report: Report,
    /// What [`Row::want_pass_rate`] found.
    #[serde(flatten)]
    pub wanted: Option<WantedRate>,
    /// What a baseline has for this level and bot.
    #[serde(flatten)]
    pub baseline: Option<Comparison>,
    /// What [`Row::calibrate`] found.
    #[serde(flatten)]
    pub prediction: Option<Prediction>,
}

/// A pass rate that is wanted, and the move limit that comes nearest to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WantedRate {
    /// The rate.
    #[serde(rename = "wanted_pass_rate")]
    pub pass_rate: f64,
    /// The limit; `None` if too few games were won even in overtime.
    #[serde(rename = "wanted_move_limit")]
    pub move_limit: Option<u32>,
}

/// A row beside its saved self.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The pass rate that was saved.
    #[serde(rename = "baseline_pass_rate")]
    pub pass_rate: f64,
    /// Whether the pass rate has moved by more than both chance and the margin.
    #[serde(rename = "moved")]
    pub has_moved: bool,
}

impl Row {
    /// The row of a `report` on this level and variant.
    pub fn new(level: &str, variant: &str, report: Report) -> Row {
        Row {
            level: level.into(),
            variant: variant.into(),
            report,
            wanted: None,
            baseline: None,
            prediction: None,
        }
    }

    /// Adds the move limit whose pass rate is nearest to `rate`.
    pub fn want_pass_rate(&mut self, rate: f64) {
        let move_limit = self.report.move_limit_for(rate);
        self.wanted = Some(WantedRate { pass_rate: rate, move_limit });
    }

    /// The level and variant, fit to print.
    pub fn label(&self) -> String {
        label(&self.level, &self.variant)
    }
}

pub(super) fn label(level: &str, variant: &str) -> String {
    printable(format!("{level} {variant}").trim_end()).into_owned()
}

impl Playtest {
    /// Plays each of `cases` in turn, on the same seeds. If it is cancelled, there are rows only
    /// for the cases in which a game had ended.
    pub fn run_all(&self, cases: &[Case]) -> Vec<Row> {
        self.expect_runs(cases.len());
        let mut rows = Vec::new();
        for case in cases {
            let tally = self.run_by(&case.setup, &case.player());
            if tally.games() == 0 && self.is_cancelled() {
                break;
            }
            rows.push(Row::new(&case.level, &case.variant, tally.report()));
        }
        rows
    }
}
