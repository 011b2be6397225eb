//! Web pages of replays and playtests. Each is one file, which needs no server and no network.
//!
//! ```
//! use popcade::replay::{Options, Reader, Recorder};
//! use popcade::{Engine, maid, pages};
//!
//! let setup = maid::Setup::default();
//! let mut recorder = Recorder::<maid::Game, _>::start(Vec::new(), Options::new(), &setup, 7)?;
//! while let Some(&first) = recorder.game().legal_moves().first() {
//!     recorder.play(first)?;
//! }
//! let mut reader = Reader::from_bytes(recorder.finish()?)?;
//!
//! let page = pages::replay(&mut reader, &pages::Options::new().title("Four players"))?;
//! assert!(page.html().starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animated;
mod captions;
mod diff;
mod figures;
mod game_copy;
mod games;
mod narrator;
pub mod parts;
mod playtests;
mod remark;
mod review;
#[cfg(test)]
mod tests;

use std::fmt;

use popcade_core::printable;
use popcade_pages::{Document, Fact};

pub use diff::diff;
pub use games::replay;
pub use playtests::Playtests;

use crate::puyo::Finding;

/// A self-contained web page. `Display` writes its HTML.
#[derive(Clone, Debug)]
pub struct Page {
    document: Document,
    warnings: Vec<String>,
}

impl Page {
    fn new(document: Document, warnings: &[Fact]) -> Page {
        let warnings = warnings.iter().map(|(heading, detail)| format!("{heading}: {detail}"));
        Page { document, warnings: warnings.collect() }
    }

    /// The whole document.
    pub fn html(&self) -> &str {
        self.document.html()
    }

    /// The JSON that the page draws, for a shell that has the pages' scripts. Its shape is known only
    /// to the scripts of the same release.
    pub fn data(&self) -> &str {
        self.document.data()
    }

    /// An element that shows the page inside another, such as a notebook.
    pub fn frame(&self) -> String {
        popcade_pages::notebook_frame(self.html())
    }

    /// What the page leaves out, and why. The page says so too.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.html())
    }
}

/// What a replay page shows.
#[derive(Clone, Debug)]
pub struct Options {
    title: Option<String>,
    first_game: Option<u64>,
    games: u64,
    at_move: Option<u32>,
    /// Those of a review of the first game.
    findings: Vec<Finding>,
}

impl Default for Options {
    fn default() -> Options {
        Options { title: None, first_game: None, games: 100, at_move: None, findings: Vec::new() }
    }
}

impl Options {
    /// The file's first 100 games.
    pub fn new() -> Options {
        Options::default()
    }

    /// The page's heading, such as the file's name. By default it is the first game's name.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Options {
        Options { title: Some(title.into()), ..self }
    }

    /// Starts with the game numbered `game`.
    #[must_use]
    pub fn first_game(self, game: u64) -> Options {
        Options { first_game: Some(game), ..self }
    }

    /// Shows at most `games` games, and at least one. Fewer are shown if they fill the page.
    #[must_use]
    pub fn games(self, games: u64) -> Options {
        Options { games: games.max(1), ..self }
    }

    /// Opens the first game at the move numbered `number`, and shows at most 200 moves before it.
    #[must_use]
    pub fn at_move(self, number: u32) -> Options {
        Options { at_move: Some(number), ..self }
    }
}

/// `text` with its lines kept, and other control characters made visible.
fn plain(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
