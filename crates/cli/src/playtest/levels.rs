//! The levels that a command line names: files, folders, and variants of them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use popcade::bots::StandardBot;
use popcade::files::{LevelFile, level_paths, portable};
use popcade::playtest::{Case, Variant, Variation};
use popcade::{Rules, Setup};

use crate::shell::{load_level, name_of, report};

/// What the arguments stand for.
#[derive(Default)]
pub(super) struct Levels {
    /// Each variant of each level, with the default bot.
    pub(super) cases: Vec<Case>,
    /// Each level as its file has it, with its path.
    pub(super) originals: Vec<(String, Setup)>,
    /// Why others could not be loaded, which has been reported.
    pub(super) faults: Vec<String>,
    /// Every file that was read.
    pub(super) files: Vec<PathBuf>,
}

impl Levels {
    pub(super) fn load(arguments: &[PathBuf], variations: &[Variation]) -> Result<Levels> {
        let variants = Variant::all(variations).context("--set")?;
        let mut all = Levels::default();
        for argument in arguments {
            for path in all.report_and_continue(level_paths(argument)).unwrap_or_default() {
                if let Some(file) = all.report_and_continue(load_level(&path)) {
                    variants.iter().for_each(|variant| all.add(&path, &file, variant));
                    all.originals.push((portable(&path), file.setup().clone()));
                }
                all.files.push(path);
            }
        }
        Ok(all)
    }

    fn add(&mut self, path: &Path, file: &LevelFile, variant: &Variant) {
        let Some(setup) = self.report_and_continue(vary(path, file, variant)) else { return };
        self.cases.push(Case::new(
            &portable(path),
            &variant.to_string(),
            setup,
            StandardBot::TARGET,
        ));
    }

    fn report_and_continue<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        match result.map_err(Into::into) {
            Ok(value) => Some(value),
            Err(error) => {
                report(&error);
                self.faults.push(format!("{error:#}"));
                None
            }
        }
    }
}

fn vary(path: &Path, file: &LevelFile, variant: &Variant) -> Result<Setup> {
    if *variant == Variant::default() {
        return Ok(file.setup().clone());
    }
    // The place of a fault would be one in the edited text, which the user has not seen.
    variant.apply(&file.source().text).and_then(|text| text.parse()).map_err(|error| {
        let help = error.help().map(|help| format!(" ({help})")).unwrap_or_default();
        anyhow!("{} with {variant}: {}{help}", name_of(path), error.message())
    })
}

/// The name of a level's file, without its folder and ending.
pub(super) fn stem(case: &Case) -> &str {
    let name = case.level.rsplit('/').next().unwrap_or_default();
    name.strip_suffix(".toml").unwrap_or(name)
}

/// How a page calls a level.
pub(super) fn title(case: &Case) -> String {
    let name = case.setup.name().unwrap_or(stem(case));
    if case.variant.is_empty() { name.into() } else { format!("{name} ({})", case.variant) }
}
