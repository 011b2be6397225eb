//! `popcade playtest`.

pub(crate) mod columns;
pub(crate) mod figures;
mod gate;
pub(crate) mod levels;
pub(crate) mod rate;
mod samples;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, value_parser};
use popcade::Progress;
use popcade::bots::StandardBot;
use popcade::pages::Playtests;
use popcade::playtest::{Playtest, Report};

use crate::shell::{
    Destination, Status, Threads, Watch, cancel_on_interrupt, note, unless_pipe_closed, warn,
};
use gate::{Baseline, Comparison};
use levels::{Level, Levels, Variation};
use samples::Shelf;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play levels many times by bot, and report how hard they are and why
    Playtest(Options),
}

#[derive(Args)]
#[command(after_help = "Game i has the seed N + i, on every level and for every bot.")]
pub(crate) struct Options {
    /// Level files, folders of them, or `puyo`, `match3` or `maid`
    #[arg(value_name = "SETUP", required = true)]
    setups: Vec<PathBuf>,
    /// Who plays, one or several: random, first, target[:P], greedy or search[:N]
    #[arg(long = "bot", value_name = "B", value_delimiter = ',', default_value = "target")]
    bots: Vec<StandardBot>,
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
    /// Also write the report as a web page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Save replays of a typical win, a near miss and stuck games in this folder
    #[arg(long, value_name = "DIR")]
    save_replays: Option<PathBuf>,
    /// Replace the page and the replays if they exist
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

/// How one bot did on one level.
struct Run<'a> {
    level: &'a Level,
    bot: StandardBot,
    report: Report,
    comparison: Option<Comparison>,
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        let Command::Playtest(options) = self;
        options.run()
    }
}

impl Options {
    fn run(self) -> Result<Status> {
        let Levels { levels, faults, files } = Levels::load(&self.setups, &self.variations)?;
        if levels.is_empty() {
            return Ok(Status::CouldNotRun);
        }
        let plan = self.plan(&levels);
        let read = |path: &PathBuf| Baseline::read(path, &plan);
        let baseline = self.baseline.as_ref().map(read).transpose()?;
        let inputs: Vec<&Path> = files.iter().chain(&self.baseline).map(|path| &**path).collect();
        let claim = |path: &PathBuf| Destination::claim(path, self.force, &inputs);
        let page = self.html.as_ref().map(claim).transpose()?;
        let page_is_printed = page.as_ref().is_some_and(Destination::is_standard_output);
        ensure!(!(page_is_printed && (self.json || self.csv)), "give --html a file to write");
        let claim = |folder: &PathBuf| Shelf::claim(folder, &plan, self.force, &inputs);
        let shelf = self.save_replays.as_ref().map(claim).transpose()?;

        let progress = Progress::new();
        cancel_on_interrupt(&progress)?;
        let watch = Watch { progress: &progress, label: "playing", time_limit: None };
        let mut runs = watch.run(|| self.play(&plan, &progress));

        let mut status = if faults.is_empty() { Status::Fine } else { Status::CouldNotRun };
        if let Some(baseline) = &baseline {
            baseline.compare(&mut runs, self.margin);
        }
        if !page_is_printed {
            unless_pipe_closed(self.print(&runs))?;
        }
        if let Some(shelf) = shelf {
            shelf.save(&runs)?;
        }
        if let Some(page) = page {
            self.write_page(&page, &runs, &faults)?;
        }
        if let Some(baseline) = &baseline {
            status = status.max(baseline.verdict(&runs));
        }
        if progress.is_cancelled() {
            warn(format_args!(
                "interrupted after {} of {} games",
                progress.done(),
                progress.total()
            ));
            status = status.max(Status::Partial);
        }
        Ok(status)
    }

    /// Each level with each bot.
    fn plan<'a>(&self, levels: &'a [Level]) -> Vec<(&'a Level, StandardBot)> {
        let is_new = |&(index, bot): &(usize, &StandardBot)| !self.bots[..index].contains(bot);
        let bots = || self.bots.iter().enumerate().filter(is_new).map(|(_, &bot)| bot);
        levels.iter().flat_map(|level| bots().map(move |bot| (level, bot))).collect()
    }

    fn play<'a>(&self, plan: &[(&'a Level, StandardBot)], progress: &Progress) -> Vec<Run<'a>> {
        progress.expect(self.games.saturating_mul(plan.len() as u64));
        let playtest = Playtest::new().games(self.games).seed(self.seed);
        let playtest = playtest.threads(self.threads.count()).progress(progress);
        let playtest = self.overtime.into_iter().fold(playtest, Playtest::overtime);
        let play = |&(level, bot): &(&'a Level, StandardBot)| {
            let report = playtest.run(&level.setup, bot).report();
            (report.games > 0).then_some(Run { level, bot, report, comparison: None })
        };
        plan.iter().map_while(play).collect()
    }

    fn print(&self, runs: &[Run<'_>]) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            figures::write_json(&mut out, runs, self.pass_rate)?;
        } else if self.csv {
            figures::write_csv(&mut out, runs, self.pass_rate)?;
        } else {
            figures::write_table(&mut out, runs, self.pass_rate)?;
            if self.details || runs.len() == 1 {
                runs.iter().try_for_each(|run| figures::write_details(&mut out, run))?;
            }
        }
        out.flush()
    }

    fn write_page(&self, to: &Destination, runs: &[Run<'_>], faults: &[String]) -> Result<()> {
        let title = match &self.setups[..] {
            [only] => only.file_stem().map(|stem| format!("Playtest of {}", stem.display())),
            _ => None,
        };
        let mut report = Playtests::new(title.as_deref().unwrap_or("Playtest"));
        faults.iter().for_each(|fault| report.warn("A level could not be played", fault));
        runs.iter().for_each(|run| report.add(&run.level.title(), &run.report, Some(&run.bot)));
        let page = report.page();
        page.warnings().iter().for_each(warn);
        to.write_whole(|out| Ok(out.write_all(page.html().as_bytes())?))?;
        if !to.is_standard_output() {
            note(format_args!("wrote {}", to.name()));
        }
        Ok(())
    }
}
