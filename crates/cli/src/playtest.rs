//! `popcade playtest`.

pub(crate) mod calibration;
mod levels;
pub(crate) mod rate;
mod samples;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use popcade::bots::AnyBot;
use popcade::calibrate::{Calibration, Calibrator};
use popcade::files::TextFile;
use popcade::pages::Playtests;
use popcade::playtest::{self, Baseline, Case, Forfeits, Playtest, Row, Variation, Verdict};
use popcade::{Progress, Rules};
use serde_json::json;

use crate::shell::{
    BotName, BotNames, BotTimeout, Destination, Launcher, OnForfeit, Status, Threads, Watch,
    cancel_on_interrupt, name_of, note, prompt_if_typed, unless_pipe_closed, warn,
};
use calibration::Source;
use levels::Levels;
use rate::percent;
use samples::SampleDir;

const MAX_SHEET_BYTES: usize = 256 << 20;

#[derive(Args)]
#[command(after_help = "Game i has the seed N + i, on every level and for every bot. In a match, \
    --bot has seat 0 if that seed is even, and seat 1 if it is odd.")]
pub(crate) struct Command {
    /// Level files, folders of them, or `puyo`, `puyo-versus`, `match3` or `maid`
    #[arg(value_name = "SETUP", required = true)]
    setups: Vec<PathBuf>,
    /// Who plays, one or several: random, first, target[:P], player[:SKILL], greedy, search[:N],
    /// solo[:N] or, last, exec:COMMAND
    #[arg(long = "bot", value_name = "B", default_value = "target")]
    bots: Vec<BotNames>,
    /// Who plays against it in puyo-versus [default: the same bot]
    #[arg(long, value_name = "B", conflicts_with = "calibrate")]
    opponent: Option<BotName>,
    #[command(flatten)]
    timeout: BotTimeout,
    /// Predict your players' pass rates: fit the bot `player` to a sheet of those observed on some
    /// of the levels, or take a saved calibration
    #[arg(long, value_name = "SHEET", conflicts_with = "bots")]
    calibrate: Option<PathBuf>,
    /// Save the calibration, for --calibrate to take in place of the sheet
    #[arg(long, value_name = "OUT", requires = "calibrate")]
    save_calibration: Option<PathBuf>,
    /// The games for each level and bot
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Compare variants of each level, as in colors=4,5 or goals.red=20,30
    #[arg(long = "set", value_name = "KEY=VALUES")]
    variations: Vec<Variation>,
    /// Also give the move limit for this pass rate, such as 0.4 or 40%
    #[arg(long, value_name = "P", value_parser = rate::parse)]
    pass_rate: Option<f64>,
    /// Play a lost match-3 game on for this many moves, to see what a higher limit would give
    /// [default: the level's moves, from 10 to 100]
    #[arg(long, value_name = "MOVES", value_parser = value_parser!(u32).range(..=10_000))]
    overtime: Option<u32>,
    /// Follow the table with each row's losses, scores and move limits, as when it has one row
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    details: bool,
    /// Print a line of JSON for each level and bot
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each level and bot
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Begin the CSV with a byte-order mark, so that Excel reads it as UTF-8
    #[arg(long, requires = "csv")]
    bom: bool,
    /// Also write the report as a web page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Save replays of a typical win, a near miss and stuck games in this folder
    #[arg(long, value_name = "DIR")]
    save_replays: Option<PathBuf>,
    /// Replace the page, the replays and the calibration if they exist
    #[arg(long)]
    force: bool,
    /// Exit 1 if a pass rate has moved from this report, which --json or --csv printed
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The change from the baseline that is allowed even if it is more than chance
    #[arg(long, value_name = "P", default_value = "0.03", value_parser = rate::parse, requires = "baseline")]
    margin: f64,
    #[command(flatten)]
    threads: Threads,
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        let Levels { cases, originals, faults, files } =
            Levels::load(&self.setups, &self.variations)?;
        if cases.is_empty() {
            return Ok(Status::CouldNotRun);
        }
        let has_match = cases.iter().any(|case| case.setup.has_opponent());
        ensure!(has_match || self.opponent.is_none(), "--opponent needs a level of puyo-versus");
        let read = |path: &PathBuf| Source::read(path, || Ok(originals));
        let source = self.calibrate.as_ref().map(read).transpose()?;
        let inputs = files.iter().chain(&self.baseline).chain(&self.calibrate);
        let inputs: Vec<&Path> = inputs.map(|path| &**path).collect();
        let claim = |path: &PathBuf| Destination::claim(path, self.force, &inputs);
        let page = self.html.as_ref().map(claim).transpose()?;
        let page_is_printed = page.as_ref().is_some_and(Destination::is_standard_output);
        ensure!(!(page_is_printed && (self.json || self.csv)), "give --html a file to write");
        let saved = self.save_calibration.as_ref().map(claim).transpose()?;
        let is_printed = saved.as_ref().is_some_and(Destination::is_standard_output);
        ensure!(!is_printed, "give --save-calibration a file to write");

        let progress = Progress::new();
        cancel_on_interrupt(&progress)?;
        let launcher = Launcher::new(self.timeout, &progress, OnForfeit::Warn);
        let mut cases = self.with_each_bot(cases, &launcher)?;
        let opponent = self.opponent.as_ref().map(|name| launcher.start(name)).transpose()?;
        let mut calibration = None;
        if let Some(source) = source {
            let Some(fitted) = self.calibrate(source, saved, &progress)? else {
                return Ok(Status::Partial);
            };
            cases.iter_mut().for_each(|case| case.bot = fitted.bot());
            calibration = Some(fitted);
        }
        let baseline =
            self.baseline.as_ref().map(|path| read_baseline(path, &cases)).transpose()?;
        let claim = |folder: &PathBuf| SampleDir::claim(folder, &cases, self.force, &inputs);
        let samples = self.save_replays.as_ref().map(claim).transpose()?;

        let watch = Watch { progress: &progress, label: "playing", time_limit: None };
        let mut rows =
            watch.run(|| self.playtest(opponent.as_ref()).progress(&progress).run_all(&cases));
        if let Some(rate) = self.pass_rate {
            rows.iter_mut().for_each(|row| row.want_pass_rate(rate));
        }
        if let Some(calibration) = &calibration {
            rows.iter_mut().for_each(|row| row.calibrate(calibration));
        }
        let verdict = baseline.map(|baseline| baseline.compare(&mut rows, self.margin));

        if !page_is_printed {
            unless_pipe_closed(self.print(&rows))?;
        }
        // A program that has been told to stop cannot play its games again.
        let mut bots = cases.iter().map(Case::player).chain(opponent.clone());
        if progress.is_cancelled() && bots.any(|bot| bot.standard().is_none()) {
            rows.iter_mut().for_each(|row| row.report.samples.clear());
        }
        if let Some(samples) = samples {
            samples.save(&cases, &rows, opponent.as_ref())?;
        }
        if let Some(page) = page {
            self.write_page(&page, &cases, &rows, opponent.as_ref(), &faults)?;
        }
        let mut status = if faults.is_empty() { Status::Fine } else { Status::CouldNotRun };
        for (heading, cause) in rows.iter().flat_map(forfeits) {
            warn(format_args!("{heading}: {cause}"));
            status = status.max(Status::Partial);
        }
        if let Some((verdict, path)) = verdict.zip(self.baseline) {
            status = status.max(tell_verdict(&verdict, &rows, &name_of(&path)));
        }
        if progress.is_cancelled() {
            let done = progress.done();
            warn(format_args!("interrupted after {done} of {} games", progress.total()));
            status = status.max(Status::Partial);
        }
        Ok(status)
    }

    /// Each of `levels` with each bot that is named, once.
    fn with_each_bot(&self, levels: Vec<Case>, launcher: &Launcher) -> Result<Vec<Case>> {
        let names: Vec<&BotName> = self.bots.iter().flat_map(|names| &names.0).collect();
        let mut bots = Vec::new();
        for (index, name) in names.iter().enumerate() {
            if !names[..index].contains(name) {
                bots.push(launcher.start(name)?);
            }
        }
        let mut cases = Vec::new();
        for level in levels {
            cases.extend(bots.iter().map(|bot| level.clone().played_by(bot.clone())));
        }
        Ok(cases)
    }

    /// `None` if it was interrupted.
    fn calibrate(
        &self,
        source: Source,
        saved: Option<Destination>,
        progress: &Progress,
    ) -> Result<Option<Calibration>> {
        let calibrator =
            Calibrator::new().games(self.games).seed(self.seed).threads(self.threads.count());
        let calibration = source.fit(calibrator, progress)?;
        if let Some((calibration, to)) = calibration.as_ref().zip(saved) {
            to.write_bytes(serde_json::to_string_pretty(calibration)? + "\n")?;
            note(format_args!("wrote {}", to.name()));
        }
        Ok(calibration)
    }

    fn playtest(&self, opponent: Option<&AnyBot>) -> Playtest {
        let mut playtest =
            Playtest::new().games(self.games).seed(self.seed).threads(self.threads.count());
        if let Some(opponent) = opponent {
            playtest = playtest.opponent(opponent.clone());
        }
        match self.overtime {
            Some(moves) => playtest.overtime(moves),
            None => playtest,
        }
    }

    fn print(&self, rows: &[Row]) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            rows.iter().try_for_each(|row| writeln!(out, "{}", json!(row)))?;
        } else if self.csv {
            let mark = if self.bom { "\u{feff}" } else { "" };
            write!(out, "{mark}{}", playtest::csv(rows))?;
        } else {
            write!(out, "{}", playtest::table(rows))?;
            if self.details || rows.len() == 1 {
                rows.iter().try_for_each(|row| write!(out, "\n{}", row.details()))?;
            }
        }
        out.flush()
    }

    fn write_page(
        &self,
        to: &Destination,
        cases: &[Case],
        rows: &[Row],
        opponent: Option<&AnyBot>,
        faults: &[String],
    ) -> Result<()> {
        let title = match &self.setups[..] {
            [only] => only.file_stem().map(|stem| format!("Playtest of {}", stem.display())),
            _ => None,
        };
        let mut report = Playtests::new(title.as_deref().unwrap_or("Playtest"));
        // The page has the bot's figures, and a calibrated rate is the players'.
        if let Some(rate) = self.pass_rate.filter(|_| self.calibrate.is_none()) {
            report.want_pass_rate(rate);
        }
        if let Some(opponent) = opponent {
            report.set_opponent(opponent.clone());
        }
        faults.iter().for_each(|fault| report.warn("A level could not be played", fault));
        for (case, row) in cases.iter().zip(rows) {
            report.add(&levels::title(case), &row.report, Some(&case.player()));
            forfeits(row).for_each(|(heading, cause)| report.warn(&heading, &cause));
        }
        to.write_page(&report.page())
    }
}

/// A heading and a cause for each way in which a bot gave up games of `row`.
fn forfeits(row: &Row) -> impl Iterator<Item = (String, String)> {
    let report = &row.report;
    report.forfeits.iter().map(move |Forfeits { by_opponent, kind, games, first, .. }| {
        let opponent = report.matches.as_ref().filter(|_| *by_opponent);
        let bot = opponent.map_or(&report.bot, |matches| &matches.opponent);
        let heading = format!(
            "{bot} forfeited {games} of {} games of {} ({kind})",
            report.games,
            row.label()
        );
        (heading, format!("with seed {}, {first}", first.seed))
    })
}

/// The text of a sheet.
pub(crate) fn read_sheet(path: &Path) -> Result<TextFile> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_workbook = ["xlsx", "xls", "ods", "numbers"].iter().any(|workbook| ending == *workbook);
    ensure!(!is_workbook, "{} is a workbook; save its sheet as CSV", name_of(path));
    prompt_if_typed(path);
    Ok(TextFile::read_up_to(path, MAX_SHEET_BYTES)?)
}

fn read_baseline(path: &Path, cases: &[Case]) -> Result<Baseline> {
    let TextFile { name, text, .. } = read_sheet(path)?;
    let baseline: Baseline = text.parse().context(name.clone())?;
    baseline.notes().iter().for_each(|remark| warn(format_args!("{name}: {remark}")));
    baseline.check(cases).context(name)?;
    Ok(baseline)
}

/// Says what has moved from the baseline called `name`, and what could not be compared.
fn tell_verdict(verdict: &Verdict, rows: &[Row], name: &str) -> Status {
    for line in &verdict.not_played {
        warn(format_args!("{line} is in {name}, but was not played"));
    }
    for row in &verdict.not_in_baseline {
        warn(format_args!("{row} is not in {name}"));
    }
    for row in rows {
        if let Some(old) = row.baseline.filter(|old| old.has_moved) {
            let [old, new] = [old.pass_rate, row.report.pass_rate].map(percent);
            note(format_args!("moved: {} ({}) from {old} to {new}", row.label(), row.report.bot));
        }
    }
    let moved = verdict.moved.len();
    note(format_args!("{moved} of {} pass rates moved from {name}", verdict.compared));
    if moved == 0 { Status::Fine } else { Status::No }
}
