//! What is wrong with many replays.

use std::fmt;
use std::path::Path;

use popcade_replay::ReadError;
use serde::Serialize;

use super::{FailureGroup, Report, Verdict};
use crate::replay::wording::counted;

/// The reports of many files in one, which does not grow with them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The files added.
    pub files: u64,
    /// Those that are sound.
    pub sound: u64,
    /// Those that are sound as far as they go.
    pub partial: u64,
    /// Those with a failure.
    pub failed: u64,
    /// Those that could not be read, or are not replays.
    pub unreadable: u64,
    /// The games read.
    pub games: u64,
    /// Their failures, the commonest cause first.
    pub causes: Vec<FailureGroup>,
}

impl Summary {
    /// A summary of no files.
    pub fn new() -> Summary {
        Summary::default()
    }

    /// Adds what came of verifying `file`.
    pub fn add(&mut self, file: &Path, result: &Result<Report, ReadError>) {
        self.files += 1;
        let Ok(report) = result else {
            self.unreadable += 1;
            return;
        };
        self.games += report.games;
        match report.verdict() {
            Verdict::Sound => self.sound += 1,
            Verdict::Partial => self.partial += 1,
            Verdict::Failed => self.failed += 1,
        }
        for group in &report.causes {
            FailureGroup { file: Some(file.into()), ..group.clone() }.add_to(&mut self.causes);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = counted(self.files, "file");
        let games = counted(self.games, "game");
        write!(f, "{files}, {games}: {} sound, {} failed", self.sound, self.failed)?;
        if self.partial > 0 {
            write!(f, ", {} partly checked", self.partial)?;
        }
        if self.unreadable > 0 {
            write!(f, ", {} unreadable", self.unreadable)?;
        }
        self.causes.iter().try_for_each(|group| write!(f, "\n{group}"))
    }
}
