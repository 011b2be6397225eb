//! `popcade verify`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use popcade::Progress;
use popcade::files::{replay_paths, replay_source};
use popcade::replay::{ReadError, Report, Summary, Verdict, Verifier};
use serde_json::json;

use super::{json_line, report_and_continue};
use crate::shell::{
    Status, Threads, Watch, is_standard_stream, load_setup, name_of, say, unless_pipe_closed,
};

#[derive(Args)]
pub(crate) struct Verify {
    /// The replays, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Fail any game of another setup, or that cannot be re-run from its start
    #[arg(long, value_name = "SETUP")]
    setup: Option<PathBuf>,
    /// Fail any game of another seed, or that cannot be re-run from its start
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Fail any game of another score, or that cannot be re-run from its start
    #[arg(long, value_name = "N")]
    score: Option<u64>,
    /// Let games have other numbers of boosters than SETUP gives, but none stronger
    #[arg(long, requires = "setup")]
    allow_boosters: bool,
    /// Fail a file that takes more than this much work, at 10 to 50 an event [default: 50000000
    /// with --setup, --seed or --score, and otherwise no limit]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Check the games after one that fails too, and end with the failures grouped by cause
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(crate) fn run(self) -> Result<Status> {
        // Enough to keep the threads busy, and few enough to print as the work goes on.
        const FILES_AT_ONCE: usize = 64;
        let verifier = self.verifier()?;
        let paths = replay_paths(&self.files)?;
        let has_pipe = paths.iter().any(|path| is_standard_stream(path));
        let is_survey = self.keep_going || paths != self.files;
        let mut summary = Summary::new();
        let mut status = Status::Fine;
        for paths in paths.chunks(if has_pipe { 1 } else { FILES_AT_ONCE }) {
            for (path, result) in paths.iter().zip(verify(&verifier, paths)?) {
                summary.add(path, &result);
                status = status.max(self.print(path, result, is_survey)?);
            }
        }
        if self.json && self.keep_going {
            unless_pipe_closed(say(json!({ "summary": summary })))?;
        } else if !self.json && is_survey {
            unless_pipe_closed(say(summary))?;
        }
        Ok(status)
    }

    fn verifier(&self) -> Result<Verifier> {
        let setup = self.setup.as_deref().map(load_setup).transpose()?;
        let verifier = Verifier::new().claim(setup, self.seed, self.score);
        let mut verifier = verifier.threads(self.threads.count());
        if let Some(budget) = self.budget {
            verifier = verifier.budget(budget);
        }
        Ok(verifier.allow_boosters(self.allow_boosters).keep_going(self.keep_going))
    }

    /// In a survey, text has a line for a file that is not sound, and nothing for one that is.
    fn print(&self, path: &Path, result: Verified, is_survey: bool) -> Result<Status> {
        let name = name_of(path);
        let report = match result {
            Ok(report) => report,
            Err(error) => {
                let is_io = matches!(error, ReadError::Io(_));
                let context = if is_io { format!("cannot read {name}") } else { name };
                return report_and_continue(path, &anyhow!(error).context(context), self.json);
            }
        };
        unless_pipe_closed(match report.verdict() {
            _ if self.json => say(json_line(path, &report)?),
            _ if !is_survey => say(format_args!("{name}: {report}")),
            Verdict::Sound => Ok(()),
            _ => say(format_args!("{name}: {}", report.summary())),
        })?;
        Ok(match report.verdict() {
            Verdict::Sound => Status::Fine,
            Verdict::Partial => Status::Partial,
            _ => Status::No,
        })
    }
}

type Verified = Result<Report, ReadError>;

fn verify(verifier: &Verifier, paths: &[PathBuf]) -> Result<Vec<Verified>> {
    let progress = Progress::new();
    let verifier = verifier.clone().progress(&progress);
    let watch = Watch { progress: &progress, label: "verifying", time_limit: None };
    watch.run(|| match paths {
        [pipe] if is_standard_stream(pipe) => Ok(vec![verifier.verify(replay_source(pipe)?)]),
        _ => Ok(verifier.verify_files(paths)),
    })
}
