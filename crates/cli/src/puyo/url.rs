//! `puyo url`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use popcade::puyo::Site;

use super::input::{Reading, warn_of_loss};
use super::output::{Output, record};
use crate::shell::{Status, Threads, print_answer, run_batch, warn};

#[derive(Args)]
pub(crate) struct UrlCommand {
    /// A share link, a replay, a level file or a field
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Write a link to puyop, ishikawa, pon2 or nexus [default: a link becomes a level file, and
    /// anything else a link to the first site that can hold it]
    #[arg(long, value_name = "SITE")]
    to: Option<Site>,
    #[command(flatten)]
    reading: Reading,
    /// Print JSON: the field, the steps and the goal, and the link that is written
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    /// Answer each line of a JSON Lines file: `url`, or `field`, `steps` and `goal` in; all of
    /// them out
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "output", "game", "last_move"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl UrlCommand {
    pub(super) fn run(self) -> Result<Status> {
        if let Some(path) = &self.batch {
            let notation = self.reading.notation();
            return run_batch(path, self.threads, |line| {
                Ok(line.position(&notation)?.link_report(self.to))
            });
        }
        let output = self.output.claim(&self.input)?;
        let position = self.reading.position(&self.input)?;
        if let Some(output) = &output {
            let link = position.link();
            let late = link.pairs().filter(|(_, mv)| mv.is_some()).count() - link.moves().len();
            if late > 0 {
                warn(format_args!("{late} placements follow an unplaced pair, and are not played"));
            }
            link.play()?;
            record(output, &link.setup()?, [link.moves()])?;
            if self.to.is_none() && !self.json {
                position.warnings().iter().for_each(warn);
                return Ok(Status::Fine);
            }
        }
        let report = position.link_report(self.to);
        let text = if self.to.is_some() || position.site().is_none() {
            let url = position.url(self.to);
            warn_of_loss(url.site, &url.dropped);
            report.url.clone()
        } else if self.json {
            String::new()
        } else {
            position.level()?
        };
        print_answer(&report, self.json, text.trim_end(), output.as_ref())
    }
}
