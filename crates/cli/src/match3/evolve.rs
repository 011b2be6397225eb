//! `popcade match3 evolve`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args, value_parser};
use popcade::Progress;
use popcade::calibrate::{Calibration, Calibrator};
use popcade::evolve::{Candidate, Difficulty, Evolution, EvolveError, Evolved, Lock, Symmetry};
use popcade::files::{LevelFile, is_standard_output};
use popcade::text::printable;
use serde_json::json;

use super::tune::read_plan;
use crate::playtest::calibration::Source;
use crate::playtest::rate::{self, interval, percent};
use crate::shell::{
    BotName, BotTimeout, Destination, Launcher, OnForfeit, Status, Threads, Watch,
    cancel_on_interrupt, load_level, make_folder, name_of, note, report, unless_pipe_closed, warn,
};

#[derive(Args)]
#[command(group(ArgGroup::new("target").required(true)))]
#[command(override_usage = "\
popcade match3 evolve [OPTIONS] <LEVEL> <--pass-rate <P>|--moves-left-share <S>> --output <OUT>
       popcade match3 evolve [OPTIONS] <FOLDER> <SHEET> --output <OUT>")]
pub(crate) struct Evolve {
    /// The level to start from, `match3`, or a folder of levels
    level: PathBuf,
    /// With a folder: the pass rate wanted of each level to evolve, as `tune` takes them
    #[arg(group = "target")]
    sheet: Option<PathBuf>,
    /// Where to write the level, or the folder for a sheet's levels. Further candidates get -2, -3 and so on before the ending
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The share of games that the bot should win, such as 0.4 or 40%
    #[arg(long, value_name = "P", value_parser = rate::parse, group = "target")]
    pass_rate: Option<f64>,
    /// The mean share of its moves that the bot should have left, a loss counting 0
    #[arg(long, value_name = "S", value_parser = rate::parse, group = "target")]
    moves_left_share: Option<f64>,
    /// How far from the target a level may be
    #[arg(long, value_name = "P", default_value = "0.03", value_parser = rate::parse)]
    tolerance: f64,
    /// Who plays: random, first, target[:P], player[:SKILL], greedy, search[:N] or
    /// exec:COMMAND
    #[arg(long, value_name = "B", default_value = "target")]
    bot: BotName,
    #[command(flatten)]
    timeout: BotTimeout,
    /// Aim at your players' pass rate, by a saved calibration or a sheet of those observed on
    /// levels of the same folder
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bot", "moves_left_share"])]
    calibrate: Option<PathBuf>,
    /// Another seed gives other levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep a cell (3,4), a rectangle (0,0:2,8), or shape, layout, colors, goals or goals.NAME
    #[arg(long = "lock", value_name = "WHAT")]
    locks: Vec<Locks>,
    /// Let the move limit change too
    #[arg(long)]
    free_moves: bool,
    /// auto (whichever the level has), none, mirror, flip, both or rotate
    #[arg(long, value_name = "S", default_value = "auto")]
    symmetry: Symmetry,
    /// The only elements to add, move or remove, as in jelly,crate:12 for at most 12 crates, or
    /// `none` [default: the level's own, or else jelly, crate and lock]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = element)]
    elements: Option<Vec<(String, Option<usize>)>>,
    /// How many distinct levels to find
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=20))]
    candidates: u8,
    /// The games that the search may play [default: 400000; 150000 for player and greedy;
    /// 20000 for search]
    #[arg(long, value_name = "GAMES")]
    budget: Option<u64>,
    /// The fresh games on which each winner is tested [default: 10000; 2000 for search]
    #[arg(long, value_name = "GAMES")]
    test_games: Option<u64>,
    /// Print a line of JSON for each candidate
    #[arg(long)]
    json: bool,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
    /// Spend the budget on random variants of the level, to compare evolution with
    #[arg(long, hide = true)]
    random_search: bool,
    #[command(flatten)]
    threads: Threads,
}

/// One `--lock`. Commas part settings, but not a cell's row from its column.
#[derive(Clone)]
struct Locks(Vec<Lock>);

impl FromStr for Locks {
    type Err = popcade::TextError;

    fn from_str(text: &str) -> Result<Locks, Self::Err> {
        let is_cell = text.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
        let parts = text.split(|letter| letter == ',' && !is_cell);
        parts.map(str::parse).collect::<Result<_, _>>().map(Locks)
    }
}

fn element(text: &str) -> Result<(String, Option<usize>), &'static str> {
    let Some((name, most)) = text.split_once(':') else { return Ok((text.into(), None)) };
    let most = most.trim().parse().or(Err("give the most pieces as a number, as in crate:12"))?;
    Ok((name.into(), Some(most)))
}

/// One level to evolve.
struct Task {
    level: LevelFile,
    difficulty: Difficulty,
    /// One for each candidate.
    places: Vec<Destination>,
}

impl Evolve {
    pub(super) fn run(self) -> Result<Status> {
        let (tasks, mut status) = match &self.sheet {
            Some(sheet) => self.tasks_of_folder(sheet)?,
            None => (vec![self.only_task()?], Status::Fine),
        };
        let progress = Progress::new();
        cancel_on_interrupt(&progress)?;
        let mut calibration = None;
        if let Some(path) = &self.calibrate {
            let source = Source::read_for_folder(path, self.folder())?;
            calibration = source.fit(Calibrator::new().threads(self.threads.count()), &progress)?;
        }
        let mut has_missed = false;
        let mut done = 0;
        for task in tasks.iter().take_while(|_| !progress.is_cancelled()) {
            let outcome =
                self.evolve(task, calibration.as_ref(), &progress).unwrap_or_else(|error| {
                    report(&error);
                    Status::CouldNotRun
                });
            has_missed |= outcome == Status::No;
            status = status.max(outcome);
            done += 1;
        }
        if done < tasks.len() {
            warn(format_args!("{} of {} levels were not begun", tasks.len() - done, tasks.len()));
            status = status.max(Status::Partial);
        }
        if has_missed && !progress.is_cancelled() {
            note("help: try --free-moves, fewer locks, more --elements or a larger --budget");
        }
        Ok(status)
    }

    /// The folder that was given, or else the one that the level is in.
    fn folder(&self) -> &Path {
        let parent = self.level.parent().filter(|parent| !parent.as_os_str().is_empty());
        if self.sheet.is_some() { &self.level } else { parent.unwrap_or(Path::new(".")) }
    }

    fn only_task(&self) -> Result<Task> {
        ensure!(
            !self.level.is_dir() || self.level == Path::new("match3"),
            "{} is a folder; follow it with a sheet of the pass rates wanted",
            name_of(&self.level)
        );
        let level = load_level(&self.level)?;
        ensure!(
            !is_standard_output(&self.output) || self.candidates == 1 && !self.json,
            "with --candidates or --json, give -o a file to write"
        );
        let difficulty = match self.pass_rate {
            Some(rate) => Difficulty::PassRate(rate),
            None => Difficulty::MovesLeftShare(self.moves_left_share.unwrap_or_default()),
        };
        Ok(Task { level, difficulty, places: self.claim(&self.output, &self.level)? })
    }

    /// A task for each level that `sheet` names, to be written under its own name in the output.
    fn tasks_of_folder(&self, sheet: &Path) -> Result<(Vec<Task>, Status)> {
        ensure!(!is_standard_output(&self.output), "with a sheet, give -o a folder to write in");
        let (plan, status) = read_plan(&self.level, sheet)?;
        let mut tasks = Vec::new();
        let mut taken = HashSet::new();
        for request in plan.requests() {
            let path = plan.path(request).expect("a plan has the file of each of its requests");
            let output = self.output.join(path.strip_prefix(&self.level)?);
            make_folder(output.parent().unwrap_or(&self.output))?;
            let places = self.claim(&output, path)?;
            if let Some(place) = places.iter().find(|place| !taken.insert(place.name())) {
                bail!("{} would hold two levels; ask for one candidate", place.name());
            }
            let difficulty = Difficulty::PassRate(request.pass_rate());
            tasks.push(Task { level: load_level(path)?, difficulty, places });
        }
        Ok((tasks, status))
    }

    fn claim(&self, output: &Path, level: &Path) -> Result<Vec<Destination>> {
        let mut inputs = vec![level];
        inputs.extend([&self.sheet, &self.calibrate].into_iter().filter_map(Option::as_deref));
        let claim = |number| Destination::claim(&numbered(output, number), self.force, &inputs);
        (1..=self.candidates).map(claim).collect()
    }

    fn evolve(
        &self,
        task: &Task,
        calibration: Option<&Calibration>,
        progress: &Progress,
    ) -> Result<Status> {
        let Task { level, difficulty, places } = task;
        let source = level.source();
        let evolution = self.evolution(*difficulty).progress(progress);
        let watch = Watch { progress, label: "evolving", time_limit: None };
        let launcher = Launcher::new(self.timeout, progress, OnForfeit::Cancel);
        let bot = launcher.start(&self.bot)?;
        let result = watch.run(|| match calibration {
            Some(calibration) => evolution.run_calibrated(&source.text, calibration),
            None => evolution.run_by(&source.text, &bot),
        });
        launcher.ensure_no_forfeit()?;
        let evolved = match result {
            Err(EvolveError::Level(error)) => return Err(source.blame(error).into()),
            result => result.map_err(|error| anyhow!("{}: {error}", source.name))?,
        };
        for (candidate, place) in evolved.candidates.iter().zip(places) {
            place.write_bytes(&candidate.file)?;
        }
        let is_printed = is_standard_output(&self.output);
        let mut out: Box<dyn Write> =
            if is_printed { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let mut results = evolved.candidates.iter().zip(places);
        unless_pipe_closed(results.try_for_each(|(candidate, place)| {
            if self.json {
                writeln!(out, "{}", json!(evolved.summary(candidate, &place.name())))
            } else {
                write_text(&mut out, candidate, place)
            }
        }))?;
        Ok(self.verdict(&evolved, places))
    }

    fn evolution(&self, difficulty: Difficulty) -> Evolution {
        let mut evolution = Evolution::new(difficulty)
            .tolerance(self.tolerance)
            .seed(self.seed)
            .symmetry(self.symmetry)
            .candidates(self.candidates.into())
            .threads(self.threads.count());
        for lock in self.locks.iter().flat_map(|locks| &locks.0) {
            evolution = evolution.lock(lock.clone());
        }
        if let Some(games) = self.budget {
            evolution = evolution.budget(games);
        }
        if let Some(games) = self.test_games {
            evolution = evolution.test_games(games);
        }
        if let Some(elements) = &self.elements {
            let named = elements.iter().filter(|element| !element.0.eq_ignore_ascii_case("none"));
            evolution = evolution.elements(named.map(|(name, most)| (&**name, *most)));
        }
        if self.free_moves {
            evolution = evolution.free_moves();
        }
        if self.random_search { evolution.random_search() } else { evolution }
    }

    fn verdict(&self, evolved: &Evolved, places: &[Destination]) -> Status {
        let name = match (self.moves_left_share, &self.calibrate) {
            (Some(_), _) => "moves left share",
            (None, Some(_)) => "predicted pass rate",
            (None, None) => "pass rate",
        };
        let found = evolved.candidates.len();
        let mut status = Status::Fine;
        if evolved.is_partial {
            let kept = if found == 0 { "nothing was written" } else { "the best so far is kept" };
            warn(format_args!("interrupted after {} levels; {kept}", evolved.levels_tried));
            status = Status::Partial;
        } else if found < places.len() {
            warn(format_args!(
                "only {found} of the {} candidates could be made distinct",
                places.len()
            ));
            status = Status::Partial;
        }
        for (candidate, place) in
            evolved.candidates.iter().zip(places).filter(|each| !each.0.meets_target)
        {
            let [figure, tolerance, wanted] =
                [candidate.figure, self.tolerance, evolved.target].map(percent);
            note(format_args!(
                "missed the target: {} has a {name} of {figure}, not within {tolerance} of {wanted}",
                place.name()
            ));
            status = Status::No;
        }
        status
    }
}

fn write_text(out: &mut dyn Write, candidate: &Candidate, place: &Destination) -> io::Result<()> {
    let Candidate { report, changes, .. } = candidate;
    writeln!(
        out,
        "{}: pass rate {} ({}), moves left share {}, in {} fresh games by {}",
        place.name(),
        percent(report.pass_rate),
        interval(report.pass_rate_interval),
        percent(report.moves_left_share),
        report.games,
        report.bot
    )?;
    if let Some(players) = candidate.prediction {
        let rate = percent(players.pass_rate);
        writeln!(out, "  predicted for players: {rate} ({})", interval(players.interval))?;
    }
    let changes = if changes.is_empty() { "unchanged".into() } else { changes.join(", ") };
    writeln!(out, "  {}", printable(&changes))
}

/// `path` for the first candidate, and `level-2.toml` for the second.
fn numbered(path: &Path, number: u8) -> PathBuf {
    if number == 1 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
