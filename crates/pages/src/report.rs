//! The playtest report.

use serde::Serialize;

use crate::{Document, Fact, PackedAnimation};

/// How some bots did on some levels.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ReportPage {
    /// Its heading.
    pub title: String,
    /// What the page leaves out.
    pub warnings: Vec<Fact>,
    /// The bots' names.
    pub bots: Vec<String>,
    /// The levels, in the order of the difficulty curve.
    pub levels: Vec<Level>,
    /// What the figures mean, by their labels. The page lists those that it has.
    pub glossary: Vec<Fact>,
}

/// One level of a [`ReportPage`].
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// Its name.
    pub name: String,
    /// The moves that it allows.
    pub move_limit: Option<u32>,
    /// An animation that starts from the table to show.
    pub picture: PackedAnimation,
    /// How each bot did.
    pub runs: Vec<Run>,
}

/// How one bot did on one level. Rates and shares are fractions from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    /// The bot's index in [`ReportPage::bots`].
    pub bot: usize,
    /// The name of the other bot, if the games are matches.
    pub opponent: Option<String>,
    /// The games played.
    pub games: u64,
    /// The share of them that was won, unless the level has no goals.
    pub pass_rate: Option<Rate>,
    /// Other figures, the most telling first.
    pub figures: Vec<Fact>,
    /// What to keep in mind when reading them, or nothing.
    pub caveat: String,
    /// The move limit for a pass rate that was asked for, if there is one.
    pub wanted: Option<Wanted>,
    /// The pass rate under a limit of 0 moves, of 1, and so on.
    pub by_move_limit: Vec<f64>,
    /// What had a part in the losses; without goals, the seats that lost; for matches, their ends.
    pub blockers: Vec<Bar>,
    /// By row and column of the first grid, the share of losses that left something there.
    pub uncleared: Vec<Vec<f64>>,
    /// Games to watch.
    pub samples: Vec<Sample>,
}

/// A pass rate that was asked for.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Wanted {
    /// The rate.
    pub rate: f64,
    /// The move limit that comes nearest to it.
    pub limit: u32,
}

/// A measured rate.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rate {
    /// As measured.
    pub rate: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

/// One bar of a chart of shares.
#[derive(Clone, Debug, Serialize)]
pub struct Bar {
    /// Its label.
    pub name: String,
    /// Its length.
    pub share: f64,
    /// A few more words, or none.
    pub aside: String,
}

/// A game to watch.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// Why it was picked.
    pub label: String,
    /// Its seed and the like.
    pub facts: Vec<Fact>,
    /// The game.
    pub animation: PackedAnimation,
}

impl ReportPage {
    /// The whole page.
    pub fn document(&self) -> Document {
        Document::new(&self.title, include_str!("../web/script/report.js"), self)
    }
}
