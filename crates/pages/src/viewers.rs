//! The pages that show recorded games.

use serde::Serialize;

use crate::{Document, Moment, PackedAnimation};

/// A label and its value, or a heading and its explanation.
pub type Fact = (String, String);

/// Games to watch, one at a time.
#[derive(Clone, Debug, Serialize)]
pub struct ReplayPage {
    /// Its heading.
    pub title: String,
    /// What the reader should know about the file, or about what the page leaves out.
    pub warnings: Vec<Fact>,
    /// The move of the first game at which the page opens, unless a link says otherwise.
    #[serde(rename = "opensAt")]
    pub opens_at: Option<u32>,
    /// The games to choose from.
    pub games: Vec<GameEntry>,
}

/// One game of a [`ReplayPage`].
#[derive(Clone, Debug, Serialize)]
pub struct GameEntry {
    /// Its number in the file, which links name it by.
    pub number: u64,
    /// A few words to choose it by.
    pub summary: String,
    /// Whether a fault is marked in it. The page opens at the first such game.
    pub faulty: bool,
    /// Its seed, its notes and the like.
    pub facts: Vec<Fact>,
    /// The game.
    pub animation: PackedAnimation,
}

impl ReplayPage {
    /// The whole page.
    pub fn document(&self) -> Document {
        Document::new(&self.title, include_str!("../web/script/replay.js"), self)
    }
}

/// Two games side by side.
#[derive(Clone, Debug, Serialize)]
pub struct DiffPage {
    /// Its heading.
    pub title: String,
    /// How the files differ.
    pub verdict: Fact,
    /// Whether they do not.
    pub same: bool,
    /// The first event that differs, where the page opens.
    pub difference: Option<Moment>,
    /// The game of each file that has one to show.
    pub sides: Vec<DiffSide>,
}

/// One half of a [`DiffPage`].
#[derive(Clone, Debug, Serialize)]
pub struct DiffSide {
    /// `A` or `B`.
    pub letter: char,
    /// The file's name.
    pub name: String,
    /// The game's seed, its notes and the like.
    pub facts: Vec<Fact>,
    /// The game.
    pub animation: PackedAnimation,
}

impl DiffPage {
    /// The whole page.
    pub fn document(&self) -> Document {
        Document::new(&self.title, include_str!("../web/script/diff.js"), self)
    }
}
