//! `popcade fuzz`.

mod game;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};
use popcade::fuzz::{Fuzzer, Program, Question};
use popcade::{Game, Progress};

use crate::shell::{
    Destination, Status, Threads, Watch, note, parse_seconds, save_opening, say,
    unless_pipe_closed, with_children,
};

#[derive(Subcommand)]
#[command(subcommand_value_name = "JOB")]
pub(crate) enum Command {
    /// Send `field`; compare `chains`, `score`, `final`, `garbage` or `all_clear`
    PuyoChain(Fields),
    /// Send `board`; compare `swaps`
    Match3Swaps(Boards),
    /// Send `board`; compare `steps`, `cleared` or `final`
    Match3Resolve(Boards),
    /// Send `hand`; compare `pairs` or `after`
    MaidPairs(Hands),
    /// Send `board` and a move; judge the `boards` of a whole game by the laws
    Game(game::Command),
}

/// What every job takes.
#[derive(Args)]
struct Run {
    /// How many cases to try [default: as many as take a few seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// The seed of the cases [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long one answer may take, with the program's start
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    timeout: Duration,
    /// Save a failure as a replay
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Print JSON, with `cases` and `failure`
    #[arg(long)]
    json: bool,
    /// The program to test, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// What every job that compares answers takes.
#[derive(Args)]
struct Compare {
    /// Start the program for each case: it reads the board as text, and prints the bare answer
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub(crate) struct Fields {
    #[command(flatten)]
    compare: Compare,
    /// Use only the first N of the colours RGBYP
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(3..=5))]
    colors: u8,
    /// Add garbage puyos, `O`
    #[arg(long)]
    garbage: bool,
    /// Add hard garbage, `H`, and plain garbage too
    #[arg(long)]
    hard_garbage: bool,
    /// Add the hidden thirteenth row, which joins no group
    #[arg(long)]
    hidden_row: bool,
    /// Let puyos float over gaps: popping comes first, and if nothing pops nothing falls
    #[arg(long)]
    gaps: bool,
}

#[derive(Args)]
pub(crate) struct Boards {
    #[command(flatten)]
    compare: Compare,
    /// Use only the colours 1 to N
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u8).range(3..=7))]
    colors: u8,
    /// Keep to one size, such as 8x8, even in shrinking [default: 3 to 9 a side]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size)]
    size: Option<(u8, u8)>,
    /// Add empty cells, `.`
    #[arg(long)]
    gaps: bool,
    /// Add places that have no cell, `#`
    #[arg(long)]
    holes: bool,
}

#[derive(Args)]
pub(crate) struct Hands {
    #[command(flatten)]
    compare: Compare,
    /// The slots of each hand
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u8).range(1..=64))]
    slots: u8,
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::PuyoChain(Fields {
                compare,
                colors,
                garbage,
                hard_garbage,
                hidden_row,
                gaps,
            }) => {
                let fuzzer =
                    Fuzzer::new(Question::PuyoChain).colors(colors).hard_garbage(hard_garbage);
                compare.run(fuzzer.garbage(garbage).hidden_row(hidden_row).gaps(gaps))
            }
            Command::Match3Swaps(boards) => boards.run(Question::Match3Swaps),
            Command::Match3Resolve(boards) => boards.run(Question::Match3Resolve),
            Command::Game(command) => command.run(),
            Command::MaidPairs(Hands { compare, slots }) => {
                compare.run(Fuzzer::new(Question::MaidPairs).slots(slots))
            }
        }
    }
}

impl Boards {
    fn run(self, question: Question) -> Result<Status> {
        let mut fuzzer =
            Fuzzer::new(question).colors(self.colors).gaps(self.gaps).holes(self.holes);
        if let Some((rows, columns)) = self.size {
            fuzzer = fuzzer.size(rows, columns);
        }
        self.compare.run(fuzzer)
    }
}

impl Compare {
    fn run(self, mut fuzzer: Fuzzer) -> Result<Status> {
        let run = &self.run;
        let destination = run.destination()?;
        fuzzer = fuzzer.seed(run.seed()).plain(self.plain).threads(self.threads.count());
        if let Some(cases) = run.cases {
            fuzzer = fuzzer.cases(cases);
        }
        let report = run.drive(|program| fuzzer.run(program))??;
        let text = if run.json { serde_json::to_string(&report)? } else { report.to_string() };
        print(&text, destination.as_ref())?;
        let Some(failure) = report.failure else {
            return Ok(if report.cancelled { Status::Partial } else { Status::Fine });
        };
        if let Some(destination) = destination {
            save_opening::<Game>(&destination, &failure.setup, 0)?;
            note(format_args!("saved the case to {}", destination.name()));
        }
        Ok(Status::No)
    }
}

impl Run {
    /// The seed that was given, or else a fresh one that is short enough to type again.
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
    }

    fn destination(&self) -> Result<Option<Destination>> {
        let inputs: Vec<&Path> = self.command.iter().map(Path::new).collect();
        let claim = |path| Destination::claim(path, self.force, &inputs);
        self.output.as_deref().map(claim).transpose()
    }

    /// Lends the program to `job` under a progress bar, and ends it.
    fn drive<T>(&self, job: impl FnOnce(&mut Program) -> T) -> Result<T> {
        let progress = Progress::new();
        let watch = Watch { progress: &progress, label: "fuzzing", time_limit: None };
        with_children(&progress, || {
            let mut program = Program::new(&self.command).timeout(self.timeout).progress(&progress);
            watch.run(|| job(&mut program))
        })
    }
}

/// A replay on standard output must have it to itself.
fn print(report: &str, destination: Option<&Destination>) -> Result<()> {
    if destination.is_some_and(Destination::is_standard_output) {
        note(report);
        return Ok(());
    }
    Ok(unless_pipe_closed(say(report))?)
}

fn parse_size(text: &str) -> Result<(u8, u8), &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=16).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| side(rows).zip(side(columns)));
    size.ok_or("give rows and columns from 1 to 16, such as 8x8")
}
