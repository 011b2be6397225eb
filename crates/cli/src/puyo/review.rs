//! `puyo review`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use popcade::Progress;
use popcade::puyo::Coach;

use super::input::Reading;
use crate::shell::{Destination, Status, Threads, Watch, cancel_on_interrupt, print_answer, warn};

#[derive(Args)]
pub(crate) struct ReviewCommand {
    /// A replay, or a share link with placements
    #[arg(value_name = "GAME", default_value = "-")]
    input: PathBuf,
    /// In a match, the seat whose moves to review
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: u8,
    /// The most costly moves to mark; missed fires are all marked
    #[arg(long, value_name = "N", default_value_t = 3)]
    top: usize,
    /// The positions to judge for each move that is valued
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000_000))]
    budget: u32,
    /// The seed of the guesses at later pairs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON, with the field before each marked move
    #[arg(long)]
    json: bool,
    /// Also write a web page that plays the game, with the marks
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten, next_help_heading = "Input")]
    reading: Reading,
}

impl ReviewCommand {
    pub(super) fn run(self) -> Result<Status> {
        let claim = |path: &PathBuf| Destination::claim(path, self.force, &[&self.input]);
        let page = self.html.as_ref().map(claim).transpose()?;
        let page_is_printed = page.as_ref().is_some_and(Destination::is_standard_output);
        ensure!(!(page_is_printed && self.json), "give --html a file to write");

        let progress = Progress::new();
        let query = (self.reading.review(&self.input)?)
            .coach(Coach::new().budget(self.budget).seed(self.seed))
            .seat(self.seat)
            .top(self.top)
            .threads(self.threads.count())
            .progress(&progress);
        cancel_on_interrupt(&progress)?;
        let watch = Watch { progress: &progress, label: "reviewing", time_limit: None };
        let review = watch.run(|| query.run())?;

        if let Some(page) = &page {
            page.write_page(&review.page()?)?;
        }
        print_answer(&review, self.json, &review, page.as_ref())?;
        if review.complete {
            return Ok(Status::Fine);
        }
        warn(format_args!("interrupted after {} of {} moves", review.moves, progress.total()));
        Ok(Status::Partial)
    }
}
