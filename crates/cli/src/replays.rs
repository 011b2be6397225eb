//! The commands that make, check and explain replays.

mod diff;
mod dump;
mod info;
mod list;
mod pack;
mod record;
mod salvage;
mod verify;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use popcade::replay::{CopyError, Cut, Options};
use serde::Serialize;
use serde_json::json;

use crate::shell::{Destination, Status, name_of, note, report, say, unless_pipe_closed, warn};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play by bot or from a list of moves, and record
    Record(Box<record::Record>),
    /// Check replays: their integrity, then the laws, then a re-run
    Verify(verify::Verify),
    /// Summarise a replay
    Info(info::Info),
    /// Print a row for each game of some replays
    List(list::List),
    /// Join replays into one, or extract some of their games
    Merge(list::Merge),
    /// Print every event of a replay, with boards
    Dump(dump::Dump),
    /// Make a replay of JSON Lines: the inverse of `dump --json`
    Pack(pack::Pack),
    /// Show where two replays first part
    Diff(diff::Diff),
    /// Save what can be read of a damaged or unfinished replay
    Recover(salvage::Recover),
    /// Cut a failing replay down to the game and move that fail
    Shrink(salvage::Shrink),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::Record(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Info(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Dump(command) => command.run(),
            Command::Pack(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Recover(command) => command.run(),
            Command::Shrink(command) => command.run(),
        }
    }
}

/// The replay that a command makes of another file.
#[derive(Args)]
struct Output {
    /// The replay to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace it if it exists
    #[arg(long)]
    force: bool,
}

impl Output {
    fn claim(&self, inputs: &[&Path]) -> Result<Destination> {
        for_replay(Destination::claim(&self.output, self.force, inputs)?)
    }
}

/// How a new replay is stored.
#[derive(Args)]
struct Storage {
    /// Leave out the events: far smaller, but only Popcade's engines can read it
    #[arg(long)]
    inputs_only: bool,
    /// Do not compress
    #[arg(long)]
    uncompressed: bool,
}

impl Storage {
    fn options(&self) -> Options {
        Options::new().inputs_only(self.inputs_only).compress(!self.uncompressed)
    }
}

fn parse_pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

fn for_replay(destination: Destination) -> Result<Destination> {
    let is_screen = destination.is_standard_output() && io::stdout().is_terminal();
    ensure!(!is_screen, "a replay is not text; send it to a file or a pipe");
    Ok(destination)
}

/// Prints a result, out of the way of a replay that is going to standard output.
fn tell(beside: &Destination, line: impl std::fmt::Display) -> io::Result<()> {
    if !beside.is_standard_output() {
        return say(line);
    }
    note(line);
    Ok(())
}

/// Names the input in an error that is its fault.
fn blame(input: &Path, error: CopyError) -> anyhow::Error {
    match error {
        CopyError::Read(error) => anyhow::Error::new(error).context(name_of(input)),
        error => error.into(),
    }
}

const RECOVERY: &str = "`popcade recover` saves all that can be read";

/// Warns if the file that was read is unfinished.
fn status_of(path: &Path, cut: Option<Cut>) -> Status {
    let Some(cut) = cut else { return Status::Fine };
    warn(format_args!("{} is unfinished: {cut}; {RECOVERY}", name_of(path)));
    Status::Partial
}

/// `fields` as a line of JSON, after the file that they are about.
fn json_line(path: &Path, fields: impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Line<'a, T> {
        file: &'a str,
        #[serde(flatten)]
        fields: T,
    }
    Ok(serde_json::to_string(&Line { file: &path.to_string_lossy(), fields })?)
}

/// Says why one of several files has no answer, so that the others can still have theirs.
fn report_and_continue(path: &Path, error: &anyhow::Error, json: bool) -> Result<Status> {
    if json {
        unless_pipe_closed(say(json_line(path, json!({ "error": format!("{error:#}") }))?))?;
    } else {
        report(error);
    }
    Ok(Status::CouldNotRun)
}
