//! The ways in which a program fails to answer.

use std::error::Error;
use std::fmt;

use popcade_core::printable;
use serde::Serialize;

/// Why a [`Program`](super::Program) gave no answer. `Display` adds its standard error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ProgramError {
    kind: ProgramErrorKind,
    message: String,
    stderr: String,
}

/// The kind of a [`ProgramError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProgramErrorKind {
    /// The command is missing, or cannot be run.
    CannotStart,
    /// The run was cancelled, through no fault of the program's.
    Cancelled,
    /// It ended with an error, or without an answer.
    Crashed,
    /// It read the question, and did not answer in time.
    Hung,
    /// It did not read the question.
    NotReading,
    /// It answered only when its input was closed.
    NotFlushing,
    /// It printed something that is no answer.
    Noise,
    /// It printed more than any answer needs.
    Flood,
}

impl ProgramError {
    pub(crate) fn new(kind: ProgramErrorKind, message: String, stderr: String) -> ProgramError {
        ProgramError { kind, message, stderr }
    }

    /// What went wrong.
    pub fn kind(&self) -> ProgramErrorKind {
        self.kind
    }

    /// The end of what the program wrote to its standard error since its last answer.
    pub fn stderr(&self) -> &str {
        &self.stderr
    }
}

impl fmt::Display for ProgramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if !self.stderr.is_empty() {
            f.write_str("\nits standard error ends with:")?;
        }
        for line in self.stderr.lines() {
            write!(f, "\n  | {}", printable(&line.replace('\t', "    ")))?;
        }
        Ok(())
    }
}

impl Error for ProgramError {}

/// The start of a program's `text`, in backticks and safe to print.
pub(crate) fn quote(text: &str) -> String {
    const MOST_LETTERS: usize = 200;
    let start: String = text.chars().take(MOST_LETTERS).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{more}`", printable(&start))
}
