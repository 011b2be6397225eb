//! Fuzzing, and showing that it works. `docs/fuzzing.md` is the manual.

mod coverage;
mod fuzzer;
mod mutants;
mod plants;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Subcommand;

use self::fuzzer::Fuzzer;
use crate::workspace::{cargo, root, run};

#[derive(Subcommand)]
pub(crate) enum Task {
    /// Run the fuzz targets on stable Rust, installing cargo-fuzz if it is missing
    Fuzz {
        /// The targets to run [default: all]
        targets: Vec<String>,
        /// How long to run each
        #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
        seconds: u32,
        /// How many to run at once
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
        jobs: u8,
    },
    /// Turn a fuzz artifact into a replay, and into a case for crates/checks/finds
    Artifact {
        /// A file in fuzz/artifacts/TARGET/
        artifact: PathBuf,
        /// The replay to write; the case goes beside it
        #[arg(short, long)]
        output: PathBuf,
        /// The target that it is for [default: the name of its folder]
        #[arg(long)]
        target: Option<String>,
    },
    /// Plant bugs in a scratch copy of the source, and see how fast fuzzing catches each
    Mutants {
        /// Only the bugs whose description, file or target holds this text
        #[arg(long, default_value = "")]
        only: String,
        /// How long a bug may hide
        #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
        seconds: u32,
    },
    /// Measure the lines that the fuzz corpus reaches
    Coverage {
        /// The folder of llvm-cov and llvm-profdata [default: rustup's llvm-tools]
        #[arg(long)]
        llvm: Option<PathBuf>,
    },
}

impl Task {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Task::Fuzz { targets, seconds, jobs } => fuzz(targets, seconds, jobs.into()),
            Task::Artifact { artifact, output, target } => {
                let artifact = std::path::absolute(artifact)?;
                let mut convert = cargo();
                let folder = artifact.parent().and_then(|folder| folder.file_name());
                convert.args(["run", "--quiet", "--package", "popcade-checks", "--", "artifact"]);
                convert.arg(target.as_ref().map(AsRef::as_ref).or(folder).unwrap_or_default());
                run(convert.arg(&artifact).arg(std::path::absolute(output)?))
            }
            Task::Mutants { only, seconds } => mutants::hunt(&only, seconds),
            Task::Coverage { llvm } => coverage::measure(llvm),
        }
    }
}

fn fuzz(mut targets: Vec<String>, seconds: u32, jobs: usize) -> Result<()> {
    let known = fuzzer::targets()?;
    for target in &targets {
        ensure!(known.contains(target), "there is no target `{target}`: try {}", known.join(", "));
    }
    let fuzzer = Fuzzer::build(root())?;
    if targets.is_empty() {
        find_the_examples_bug(&fuzzer)?;
        targets = known;
    }
    let mut failures = 0;
    println!("{:<18} {:>10} {:>8}", "target", "inputs", "edges");
    for batch in targets.chunks(jobs) {
        let results: Result<Vec<_>> = std::thread::scope(|scope| {
            let fuzzer = &fuzzer;
            let start = |target| scope.spawn(move || fuzzer.grow_corpus(target, seconds));
            let running: Vec<_> = batch.iter().map(String::as_str).map(start).collect();
            running.into_iter().map(|result| result.join().expect("a run does not panic")).collect()
        });
        for (target, result) in batch.iter().zip(results?) {
            println!("{target:<18} {:>10} {:>8}", result.inputs, result.edges);
            if let Some(artifact) = &result.artifact {
                println!("{}\n", result.message);
                println!("to see it: cargo xtask artifact {} -o find.pop\n", artifact.display());
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} targets failed", targets.len());
    Ok(())
}

/// The README says that fuzzing finds this bug. It also shows that the fuzzers work at all.
fn find_the_examples_bug(fuzzer: &Fuzzer) -> Result<()> {
    let artifacts = tempfile::tempdir()?;
    let result = Fuzzer::fuzz(fuzzer.command(fuzzer::EXAMPLE), 60, artifacts.path())?;
    let is_found = result.message.contains("the law of compaction is broken");
    ensure!(is_found, "the example's planted bug was not found\n{}", result.message);
    Ok(())
}
