//! What every command shares: reading input, writing files safely, progress and exit codes.

mod batch;
mod bots;
mod input;
mod output;
mod progress;
mod replay;
mod signals;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use annotate_snippets::Level;
use anyhow::Result;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use popcade::files::{FileError, FileErrorKind};
use popcade::replay::ReadError;
use popcade::text::printable;
use popcade::threads::MAX_THREADS;

pub(crate) use batch::{is_typed_grid, print_answer, run_batch};
pub(crate) use bots::{BotName, BotNames, BotTimeout, Launcher, OnForfeit};
pub(crate) use input::{
    argument, load_level, load_setup, open, print_warnings, prompt_if_typed, read_text,
};
pub(crate) use output::{Destination, make_folder};
pub(crate) use popcade::files::{is_standard_stream, name_of};
pub(crate) use progress::Watch;
pub(crate) use replay::{Origin, Start, deals_pairs, open_replay, save_opening};
pub(crate) use signals::{cancel_on_interrupt, listen as remove_drafts_on_signal, with_children};

/// How a command that ran to its end turned out. Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine,
    /// Sound as far as it goes.
    Partial,
    /// The answer is no.
    No,
    /// Some of the work could not run, which has been reported.
    CouldNotRun,
}

pub(crate) fn exit_code(result: Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Fine;
        }
        report(&error);
        if !matches!(error.downcast_ref(), Some(ReadError::Damaged { .. })) {
            return Status::CouldNotRun;
        }
        note("help: `popcade recover` saves all that can be read");
        Status::No
    });
    ExitCode::from(match status {
        Status::Fine => 0,
        Status::No => 1,
        Status::CouldNotRun => 2,
        Status::Partial => 3,
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref().map(io::Error::kind);
        let kind = kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind());
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}

/// Lets a command go on to its files and its verdict when the reader of its results has gone.
pub(crate) fn unless_pipe_closed(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Prints an error to standard error, with the line at fault if it is about some text.
pub(crate) fn report(error: &anyhow::Error) {
    let file_error = error.downcast_ref::<FileError>();
    if let Some(quoted) = file_error.and_then(|fault| input::render(Level::ERROR, fault)) {
        return note(quoted);
    }
    let exists = file_error.is_some_and(|error| error.kind() == FileErrorKind::Exists);
    let help = if exists { "; pass --force to replace it" } else { "" };
    let message = format!("error: {error:#}{help}");
    note(message.lines().map(printable).collect::<Vec<_>>().join("\n"));
}

/// Prints a line of the result. Unlike `println!`, it does not panic on a closed pipe.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Prints a line to standard error. There is nowhere to report its failure.
pub(crate) fn note(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub(crate) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Whether colour is wanted on `stream`.
pub(crate) fn wants_color(stream: &impl io::IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Threads {
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    threads: Option<usize>,
}

impl Threads {
    /// The count as the library takes it: 0 for one on each core.
    pub(crate) fn count(self) -> usize {
        self.threads.unwrap_or(0)
    }
}
