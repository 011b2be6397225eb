//! `popcade match3 tune`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use popcade::Progress;
use popcade::calibrate::Calibrator;
use popcade::files::TextFile;
use popcade::text::printable;
use popcade::tune::{self, Plan, PlanError, Targets, Tuner, Tuning};
use serde_json::json;

use crate::playtest::calibration::Source;
use crate::playtest::read_sheet;
use crate::shell::{
    BotName, BotTimeout, Launcher, OnForfeit, Status, Threads, Watch, cancel_on_interrupt, name_of,
    note, print_warnings, report, unless_pipe_closed, warn,
};

#[derive(Args)]
#[command(after_help = "\
SHEET has a row for each level: its file, name or number, and a rate such as 0.4 or 40%.

  level,pass rate
  01-first-steps,90%
  2,75%

For one level, `popcade playtest LEVEL --pass-rate 40%` needs no sheet.")]
pub(crate) struct Tune {
    /// The folder of levels
    folder: PathBuf,
    /// The pass rates wanted, as CSV from a spreadsheet
    sheet: PathBuf,
    /// Set the move limits in the level files, leaving all else in them as it is
    #[arg(long)]
    write: bool,
    /// Propose no limit under this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    min_moves: Option<u32>,
    /// Propose no limit over this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// Aim at your players' pass rates, by a saved calibration or a sheet of those observed on
    /// levels of the folder
    #[arg(long, value_name = "FILE", conflicts_with = "bot")]
    calibrate: Option<PathBuf>,
    /// Who plays: random, first, target[:P], player[:SKILL], greedy, search[:N] or
    /// exec:COMMAND
    #[arg(long, value_name = "B", default_value = "target")]
    bot: BotName,
    #[command(flatten)]
    timeout: BotTimeout,
    /// The games for each level
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Tune {
    pub(super) fn run(self) -> Result<Status> {
        let tuner = self.tuner()?;
        let (plan, status) = read_plan(&self.folder, &self.sheet)?;
        print_warnings(&plan.warnings());

        let progress = Progress::new();
        cancel_on_interrupt(&progress)?;
        let tuner = tuner.progress(&progress);
        let watch = Watch { progress: &progress, label: "playing", time_limit: None };
        let tunings = if let Some(path) = &self.calibrate {
            let calibrator = Calibrator::new().threads(self.threads.count());
            let source = Source::read_for_folder(path, &self.folder)?;
            let Some(calibration) = source.fit(calibrator, &progress)? else {
                return Ok(Status::Partial);
            };
            watch.run(|| tuner.run_calibrated(plan.requests(), &calibration))
        } else {
            let launcher = Launcher::new(self.timeout, &progress, OnForfeit::Cancel);
            let bot = launcher.start(&self.bot)?;
            let tunings = watch.run(|| tuner.run_by(plan.requests(), &bot));
            launcher.ensure_no_forfeit()?;
            tunings
        };
        unless_pipe_closed(self.print(&tunings))?;
        if progress.is_cancelled() {
            let done = tunings.len();
            let all = plan.requests().len();
            warn(format_args!("interrupted after {done} of {all} levels; nothing was written"));
            return Ok(status.max(Status::Partial));
        }
        Ok(status.max(tell_remarks(&tunings)).max(self.conclude(&plan, &tunings)))
    }

    fn tuner(&self) -> Result<Tuner> {
        if let Some((min, max)) = self.min_moves.zip(self.max_moves) {
            ensure!(min <= max, "--min-moves {min} is more than --max-moves {max}");
        }
        let mut tuner =
            Tuner::new().games(self.games).seed(self.seed).threads(self.threads.count());
        if let Some(moves) = self.min_moves {
            tuner = tuner.min_moves(moves);
        }
        if let Some(moves) = self.max_moves {
            tuner = tuner.max_moves(moves);
        }
        Ok(tuner)
    }

    fn print(&self, tunings: &[Tuning]) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            tunings.iter().try_for_each(|tuning| writeln!(out, "{}", json!(tuning)))?;
        } else {
            write!(out, "{}", tune::table(tunings))?;
        }
        out.flush()
    }

    /// Writes the limits if that was asked for.
    fn conclude(&self, plan: &Plan, tunings: &[Tuning]) -> Status {
        let all = tunings.len();
        let changes = tunings.iter().filter_map(Tuning::change).count();
        if !self.write {
            note(format_args!(
                "{changes} of {all} move limits would change; pass --write to set them"
            ));
            return Status::Fine;
        }
        let faults = plan.write(tunings);
        let changed = changes - faults.len();
        faults.into_iter().for_each(|fault| report(&fault.into()));
        note(format_args!("changed the move limit in {changed} of {all} levels"));
        if changed == changes { Status::Fine } else { Status::CouldNotRun }
    }
}

/// The levels of `folder` that `sheet` names, and whether any row was at fault, which is reported.
pub(super) fn read_plan(folder: &Path, sheet: &Path) -> Result<(Plan, Status)> {
    ensure!(
        folder.is_dir(),
        "{} is not a folder; give the folder of levels, then the sheet",
        name_of(folder)
    );
    let TextFile { name: sheet, text, .. } = read_sheet(sheet)?;
    let targets: Targets = text.parse().context(sheet.clone())?;
    targets.notes.iter().for_each(|remark| warn(format_args!("{sheet}: {remark}")));
    let blame = |error| match error {
        PlanError::File(error) => error.into(),
        error => anyhow::Error::new(error).context(sheet.clone()),
    };
    let (plan, faults) = Plan::new(folder, &targets.rates).map_err(blame)?;
    let status = if faults.is_empty() { Status::Fine } else { Status::CouldNotRun };
    faults.into_iter().for_each(|fault| report(&blame(fault)));
    Ok((plan, status))
}

/// Says which levels miss their rate, and which limits are odd.
fn tell_remarks(tunings: &[Tuning]) -> Status {
    let mut status = Status::Fine;
    for tuning in tunings {
        let level = printable(&tuning.level);
        tuning.warnings.iter().for_each(|remark| warn(format_args!("{level}: {remark}")));
        if let Some(reason) = &tuning.missed {
            note(format_args!("missed: {level} {reason}"));
            status = Status::No;
        }
    }
    status
}
