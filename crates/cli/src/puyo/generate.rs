//! `puyo generate`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use popcade::Progress;
use popcade::puyo::{Generated, Generator, Goal, PuzzleReport};

use super::input::warn_of_loss;
use super::search::Search;
use crate::shell::{
    Destination, Status, Threads, Watch, argument, cancel_on_interrupt, is_standard_stream,
    make_folder, name_of, note, warn,
};

#[derive(Args)]
pub(crate) struct Generate {
    /// What to reach, what to clear, or both: chain=5 (at least), chain==5 (exactly), clear=all,
    /// clear=garbage, colors=3, count:red=8, places=2, connection=9, chain_score=2000,
    /// total_colors=3, total_count=12
    #[arg(required = true)]
    goal: Vec<String>,
    /// The pairs of each puzzle, 1 to 6. Its solution uses them all
    #[arg(long, value_name = "N", default_value_t = 3)]
    pairs: u32,
    /// The colours of each puzzle, 1 to 5 [default: to suit the goal]
    #[arg(long, value_name = "N")]
    colors: Option<u32>,
    /// The coloured puyos, those of the pairs included [default: to suit the goal]
    #[arg(long, value_name = "N")]
    puyos: Option<u32>,
    /// The garbage puyos on the field [default: none, unless the goal needs some]
    #[arg(long, value_name = "N")]
    garbage: Option<u32>,
    /// The hard garbage puyos on the field
    #[arg(long, value_name = "N", default_value_t = 0)]
    hard_garbage: u32,
    /// Keep only puzzles of at least this difficulty: about the lines that a player tries
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_difficulty: u64,
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// Another seed gives other puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Give up once this many tries in a row have made no new puzzle
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    tries: u32,
    #[command(flatten)]
    search: Search,
    /// Write the levels in this folder, as puzzle-001.toml and so on; or one, to a .toml file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Generate {
    pub(super) fn run(self) -> Result<Status> {
        let goal = argument(&self.goal.join(" ")).parse(str::parse::<Goal>)?;
        let progress = Progress::new();
        let generator = self.generator(goal).progress(&progress);
        generator.check()?;
        let output = self.output.as_deref().filter(|path| !is_standard_stream(path));
        let files = output.map(|path| self.claim(path)).transpose()?.unwrap_or_default();
        cancel_on_interrupt(&progress)?;
        let watch =
            Watch { progress: &progress, label: "generating", time_limit: self.search.time_limit };
        let made = watch.run(|| generator.generate())?;

        let reports: Vec<_> =
            made.puzzles.iter().map(|puzzle| PuzzleReport::new(puzzle, self.search.to)).collect();
        for (file, report) in files.iter().zip(&reports) {
            file.write_bytes(&report.level)?;
        }
        if let Some(path) = output.filter(|_| !reports.is_empty()) {
            let levels = if reports.len() == 1 { "level" } else { "levels" };
            note(format_args!("wrote {} {levels} to {}", reports.len(), name_of(path)));
        }
        if let Some((site, report)) = self.search.to.zip(reports.first()) {
            warn_of_loss(site, &report.link.dropped);
        }
        if output.is_none() || self.search.json || self.search.to.is_some() {
            self.print(&reports)?;
        }
        Ok(self.verdict(&made, &progress))
    }

    fn generator(&self, goal: Goal) -> Generator {
        let mut generator = Generator::new(goal)
            .pairs(self.pairs)
            .hard_garbage(self.hard_garbage)
            .min_difficulty(self.min_difficulty)
            .count(self.count)
            .seed(self.seed)
            .tries(self.tries)
            .threads(self.threads.count());
        if let Some(colors) = self.colors {
            generator = generator.colors(colors);
        }
        if let Some(puyos) = self.puyos {
            generator = generator.puyos(puyos);
        }
        if let Some(garbage) = self.garbage {
            generator = generator.garbage(garbage);
        }
        generator
    }

    /// A file for each puzzle.
    fn claim(&self, path: &Path) -> Result<Vec<Destination>> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            ensure!(
                self.count == 1,
                "a file holds one level; for {}, give -o a folder",
                self.count
            );
            return Ok(vec![Destination::claim(path, self.force, &[])?]);
        }
        make_folder(path)?;
        let digits = self.count.to_string().len().max(3);
        let file = |number| path.join(format!("puzzle-{number:0digits$}.toml"));
        (1..=self.count).map(|number| Destination::claim(&file(number), self.force, &[])).collect()
    }

    fn print(&self, reports: &[PuzzleReport]) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for (index, report) in reports.iter().enumerate() {
            if self.search.json {
                serde_json::to_writer(&mut out, report)?;
                writeln!(out)?;
            } else if self.search.to.is_some() {
                writeln!(out, "{}", report.link.url)?;
            } else {
                let gap = if index > 0 { "\n" } else { "" };
                write!(out, "{gap}{}", report.level)?;
            }
        }
        out.flush()
    }

    fn verdict(&self, made: &Generated, progress: &Progress) -> Status {
        if made.complete {
            return Status::Fine;
        }
        let so_far = format!("{} of {} made", made.puzzles.len(), self.count);
        if progress.is_cancelled() {
            warn(format_args!("partial answer: it stopped early, with {so_far}"));
            return Status::Partial;
        }
        warn(format_args!(
            "gave up with {so_far}: {} tries in a row found no new puzzle",
            self.tries
        ));
        let easier = if self.min_difficulty > 1 { "a lower --min-difficulty, " } else { "" };
        note(format_args!(
            "help: try {easier}fewer --pairs, other --puyos or --colors, or more --tries"
        ));
        if made.puzzles.is_empty() { Status::No } else { Status::Partial }
    }
}
