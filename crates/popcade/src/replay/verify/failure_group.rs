//! Failures, grouped by cause.

use std::cmp::Reverse;
use std::fmt;
use std::path::{Path, PathBuf};

use popcade_core::printable;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Failure, Fault};

/// Failures that differ only in their places, pieces and numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FailureGroup {
    /// What they share: the fault's name and the detail, with `_` for whatever varies.
    pub cause: String,
    /// How many there are. A game fails at most once.
    pub count: u64,
    /// The one that takes the fewest moves to reach, and then the fewest events.
    pub example: Failure,
    /// The example's file, in a [`Summary`](super::Summary).
    pub file: Option<PathBuf>,
}

impl FailureGroup {
    pub(super) fn of(failure: Failure) -> FailureGroup {
        FailureGroup { cause: cause_of(&failure), count: 1, example: failure, file: None }
    }

    /// Adds this to `groups`, which stay in order of size and bounded in number.
    pub(super) fn add_to(mut self, groups: &mut Vec<FailureGroup>) {
        const MOST_CAUSES: usize = 32;
        if groups.len() >= MOST_CAUSES && groups.iter().all(|group| group.cause != self.cause) {
            self.cause = format!("{}: other causes", self.example.fault.name());
        }
        let size = |failure: &Failure| (failure.move_number, failure.event);
        match groups.iter_mut().find(|group| group.cause == self.cause) {
            Some(group) if size(&self.example) < size(&group.example) => {
                *group = FailureGroup { count: group.count + self.count, ..self };
            }
            Some(group) => group.count += self.count,
            None => groups.push(self),
        }
        groups.sort_by_key(|group| Reverse(group.count));
    }
}

fn cause_of(failure: &Failure) -> String {
    let table = failure.recorded.as_ref().or(failure.before.as_ref());
    let is_piece =
        |word: &str| table.is_some_and(|table| table.legend().find_piece(word).is_some());
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    // A parser's words about a setup would make a cause of each wrong file.
    let detail = match failure.fault {
        Fault::Setup => failure.detail.split(':').next().unwrap_or(""),
        _ => &failure.detail,
    };
    let mut cause = format!("{}: ", failure.fault.name());
    for part in detail.split_inclusive(|c| !is_in_word(c)) {
        let word = part.trim_end_matches(|c| !is_in_word(c));
        let varies = word.starts_with(|c: char| c.is_ascii_digit()) || is_piece(word);
        cause.push_str(if varies { "_" } else { word });
        cause.push_str(&part[word.len()..]);
    }
    cause
}

impl fmt::Display for FailureGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>6} × {}\n         smallest: ", self.count, printable(&self.cause))?;
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        f.write_str(&printable(&self.example.summary()))
    }
}

impl Serialize for FailureGroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let file = self.file.as_deref().map(Path::to_string_lossy);
        json!({ "cause": self.cause, "count": self.count, "file": file, "example": self.example })
            .serialize(serializer)
    }
}
