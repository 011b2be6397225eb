//! `puyo solve`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Error, Result, anyhow};
use clap::Args;
use popcade::Progress;
use popcade::puyo::{Setup, Solution, Solutions, SolveError, SolveReport, Solver};

use super::input::{Reading, warn_of_loss};
use super::output::{Output, record};
use super::search::Search;
use crate::shell::{Status, Threads, Watch, cancel_on_interrupt, note, run_batch, warn};

#[derive(Args)]
pub(crate) struct Solve {
    /// A share link, or a level file with `pairs` and a goal. Placements in a link are ignored
    #[arg(default_value = "-")]
    puzzle: PathBuf,
    /// Stop at one solution. For a long puzzle this is far quicker
    #[arg(long, conflicts_with = "all")]
    first: bool,
    /// Find every solution, up to a million [default]
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    output: Output,
    /// Answer each line of a JSON Lines file: `url`, or `field`, `steps` and `goal` in;
    /// `solution_count` and `solutions` out. --time-limit is then for each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "output", "game", "last_move"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten, next_help_heading = "Input")]
    reading: Reading,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status> {
        if let Some(path) = &self.batch {
            let cut_short = AtomicBool::new(false);
            let status = run_batch(path, self.threads, |line| {
                let setup = line.position(&self.reading.notation())?.setup()?;
                let solutions = self.solve(&setup, 1, &Progress::new())?;
                cut_short.fetch_or(self.is_partial(&solutions), Ordering::Relaxed);
                Ok(SolveReport::new(&setup, solutions, self.search.to))
            })?;
            return Ok(if cut_short.into_inner() { status.max(Status::Partial) } else { status });
        }
        let output = self.output.claim(&self.puzzle)?;
        let setup = self.reading.position(&self.puzzle)?.setup()?;
        let progress = Progress::new();
        cancel_on_interrupt(&progress)?;
        let solutions = self.solve(&setup, self.threads.count(), &progress).map_err(with_help)?;
        if let Some(output) = output {
            match solutions.found[..] {
                [] => note("no replay is written"),
                _ => record(&output, &setup, solutions.found.iter().map(Solution::moves))?,
            }
            if output.is_standard_output() {
                return Ok(self.verdict(&solutions));
            }
        }
        let report = SolveReport::new(&setup, solutions, self.search.to);
        report.urls().take(1).for_each(|url| warn_of_loss(url.site, &url.dropped));
        self.print(&report)?;
        Ok(self.verdict(report.solutions()))
    }

    fn print(&self, report: &SolveReport) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.search.json {
            serde_json::to_writer(&mut out, report)?;
            writeln!(out)?;
        } else if self.search.to.is_some() {
            report.urls().try_for_each(|url| writeln!(out, "{}", url.text))?;
        } else {
            report.solutions().found.iter().try_for_each(|found| writeln!(out, "{found}"))?;
        }
        out.flush()
    }

    fn solve(&self, setup: &Setup, threads: usize, progress: &Progress) -> Result<Solutions> {
        let solver = Solver::new().threads(threads).progress(progress);
        let solver = if self.first { solver.limit(1) } else { solver };
        if self.batch.is_some() && self.search.time_limit.is_none() {
            return Ok(solver.solve(setup)?);
        }
        let watch = Watch { progress, label: "solving", time_limit: self.search.time_limit };
        Ok(watch.run(|| solver.solve(setup))?)
    }

    /// Whether there may be less here than was asked for.
    fn is_partial(&self, solutions: &Solutions) -> bool {
        !solutions.complete && (!self.first || solutions.found.is_empty())
    }

    fn verdict(&self, solutions: &Solutions) -> Status {
        let count = solutions.found.len();
        if self.is_partial(solutions) {
            warn(format_args!("partial answer: the search stopped early, with {count} found"));
            return Status::Partial;
        }
        if count == 0 {
            note("there is no solution");
            return Status::No;
        }
        Status::Fine
    }
}

/// A bare field, or a link to a site that holds no goals, is the usual cause.
fn with_help(error: Error) -> Error {
    const HELP: &str = "a puzzle is a link to ishikawapuyo or pon2 that has a goal, or a level \
        such as:\n  game = \"puyo\"\n  board = \"RR....\"\n  pairs = \"RG RG\"\n  goals.chain = 1";
    match error.downcast_ref() {
        Some(SolveError::NoGoal | SolveError::NoPairs) => anyhow!("{error}\nhelp: {HELP}"),
        _ => error,
    }
}
