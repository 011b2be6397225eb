//! Keeping the golden replays. `replays/README.md` says what they are.

mod python;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use sha2::{Digest, Sha256};

use crate::workspace::{Popcade, cargo, root, run};

#[derive(Subcommand)]
pub(crate) enum Task {
    /// Add, review and check the golden replays in replays/
    #[command(subcommand)]
    Goldens(Job),
}

#[derive(Subcommand)]
pub(crate) enum Job {
    /// Make the replay of each new line of recipes.txt, and list each new file in SHA256SUMS
    Add,
    /// Show the snapshots that are new or have changed
    Review {
        /// Keep them
        #[arg(long)]
        accept: bool,
    },
    /// Run the goldens' tests, and hold the Python programs in docs/ to them; needs Python
    Check,
}

impl Task {
    pub(crate) fn run(self) -> Result<()> {
        let Task::Goldens(job) = self;
        match job {
            Job::Add => add(&Popcade::build()?),
            Job::Review { accept: true } => run(tests("always").arg("snapshot")),
            Job::Review { accept: false } => {
                // Passing every snapshot shows all the differences, and not only the first.
                let arguments = ["snapshot", "--", "--nocapture"];
                run(tests("no").args(arguments).env("INSTA_FORCE_PASS", "1"))?;
                println!("to keep any differences shown above, run this again with --accept");
                Ok(())
            }
            Job::Check => {
                run(&mut tests("no"))?;
                python::check_reader(&Popcade::build()?, &files(&["pop"])?)?;
                python::check_example()
            }
        }
    }
}

fn folder() -> PathBuf {
    root().join("replays")
}

/// The files that have one of these extensions, sorted.
fn files(extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder())?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| extensions.iter().any(|&end| path.extension() == Some(end.as_ref())));
    paths.sort();
    Ok(paths)
}

fn tests(update: &str) -> Command {
    let mut tests = cargo();
    // The whole workspace has the features of `cargo test`, so nothing is built again.
    tests.args(["test", "--workspace", "--test", "goldens"]).env("INSTA_UPDATE", update);
    tests
}

fn add(popcade: &Popcade) -> Result<()> {
    const RECIPES: &str = "recipes.txt";
    let manifest_path = folder().join("SHA256SUMS");
    let mut manifest = fs::read_to_string(&manifest_path).context("cannot read SHA256SUMS")?;
    let is_listed = |manifest: &str, name: &str| manifest.contains(&format!("  {name}\n"));
    let recipes = fs::read_to_string(folder().join(RECIPES))?;
    for recipe in recipes.lines().map(str::trim).filter(|r| !r.is_empty() && !r.starts_with('#')) {
        let (name, options) = recipe.split_once(char::is_whitespace).unwrap_or((recipe, ""));
        let replay = format!("{name}.pop");
        if !folder().join(&replay).exists() {
            ensure!(!is_listed(&manifest, &replay), "{replay} is frozen, but missing: restore it");
            make(popcade, name, options)?;
        }
    }
    for path in files(&["pop", "toml", "txt", "jsonl"])? {
        let name = name_of(&path);
        if name != RECIPES && !is_listed(&manifest, &name) {
            let hash = Sha256::digest(fs::read(&path)?);
            manifest.extend(hash.iter().map(|byte| format!("{byte:02x}")));
            manifest += &format!("  {name}\n");
            println!("froze {name}");
        }
    }
    fs::write(manifest_path, manifest)?;
    println!("next: cargo xtask goldens review");
    Ok(())
}

fn make(popcade: &Popcade, name: &str, options: &str) -> Result<()> {
    let is_log = folder().join(format!("{name}.jsonl")).exists();
    let (command, extension) = if is_log { ("pack", "jsonl") } else { ("record", "toml") };
    let arguments = format!("{command} {name}.{extension} {options} -o {name}.pop");
    run(popcade.command(&arguments, &[]).current_dir(folder()))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
