//! `puyo chain`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use popcade::puyo::{ChainQuery, ChainReport, HiddenGarbage, Position};

use super::input::Reading;
use super::output::{Output, record};
use crate::shell::{Status, Threads, note, print_answer, run_batch, warn};

#[derive(Args)]
pub(crate) struct ChainCommand {
    /// Up to 13 rows of `.RGBYPOH`, the top one first: a file, a share link, or rows joined by `/`
    #[arg(default_value = "-")]
    field: PathBuf,
    /// Let floating puyos fall before anything pops
    #[arg(long)]
    settle: bool,
    /// What becomes of garbage in the hidden row when the puyo under it pops [default: survives]
    #[arg(long, value_name = "RULE")]
    hidden_garbage: Option<HiddenGarbageRule>,
    /// Show each step with its score
    #[arg(long)]
    steps: bool,
    /// Print JSON, with the score and the final field
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    /// Answer each line of a JSON Lines file: `field` in; `chains`, `score` and `final` out
    #[arg(long, value_name = "FILE", conflicts_with_all = ["field", "output", "game", "last_move"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten, next_help_heading = "Input")]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum HiddenGarbageRule {
    /// It stays, as in most simulators
    Survives,
    /// It goes, as any other garbage would
    Cleared,
}

impl ChainCommand {
    pub(super) fn run(self) -> Result<Status> {
        if let Some(path) = &self.batch {
            let notation = self.reading.notation();
            return run_batch(path, self.threads, |line| self.answer(&line.position(&notation)?));
        }
        let output = self.output.claim(&self.field)?;
        let position = self.reading.position(&self.field)?;
        let report = self.answer(&position)?;
        let placed = position.link().moves().len();
        if placed > 0 {
            note(format_args!("this is the chain of move {placed}, the last that is placed"));
        }
        if report.floating {
            let effect =
                if report.chains == 0 { "nothing pops or falls" } else { "popping comes first" };
            warn(format_args!("some puyos float, and {effect}; --settle lets them fall first"));
        }
        if let Some(output) = &output {
            record(output, &report.setup()?, [Vec::new()])?;
        }
        let text = if self.steps { report.to_string() } else { report.chains.to_string() };
        print_answer(&report, self.json, text, output.as_ref())
    }

    fn answer(&self, position: &Position) -> Result<ChainReport> {
        let query = ChainQuery::new(position).settle(self.settle).steps(self.steps);
        let query = match self.hidden_garbage {
            Some(HiddenGarbageRule::Survives) => query.hidden_garbage(HiddenGarbage::Survives),
            Some(HiddenGarbageRule::Cleared) => query.hidden_garbage(HiddenGarbage::Cleared),
            None => query,
        };
        Ok(query.run()?)
    }
}
