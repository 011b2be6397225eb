//! A sheet of observed pass rates, matched with levels.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use popcade_lab::tune::read_observed;

use super::Observation;
use crate::playtest::SheetError;
use crate::text::printable;
use crate::tune::names::{FAULTS_WITH_HELP, Names};
use crate::{Rules, Setup};

/// The levels whose pass rates a sheet gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observations {
    /// What to give a [`Calibrator`](super::Calibrator), in the sheet's order.
    pub levels: Vec<Observation>,
    /// What to tell the user of how the sheet was read, and of the rows that were left out.
    pub notes: Vec<String>,
}

/// Why a sheet gives no [`Observations`]. The message names the line at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObservationsError {
    /// It cannot be read.
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// Two rows are for one level, and either could be the one meant.
    #[error("{0}")]
    Repeated(String),
}

impl Observations {
    /// Reads the text of a `sheet`, and finds each row's level among `levels`, which come with their
    /// paths or other names. A row names its level as it does for a [`Plan`](crate::tune::Plan).
    ///
    /// A studio's sheet may cover more levels than are at hand, so a row that fits no one match-3
    /// level with goals is left out, with a note.
    pub fn read(
        sheet: &str,
        levels: &[(String, Setup)],
    ) -> Result<Observations, ObservationsError> {
        let sheet = read_observed(sheet)?;
        let mut paths = HashSet::new();
        let levels: Vec<_> = levels.iter().filter(|(path, _)| paths.insert(path)).collect();
        let folder = shared_folder(levels.iter().map(|(path, _)| Path::new(path)));
        let mut names = Names::default();
        for (path, setup) in &levels {
            names.add(folder, path.as_ref(), setup.name());
        }

        let mut found = Observations { levels: Vec::new(), notes: sheet.notes };
        let mut lines = HashMap::new();
        let mut left_out = 0;
        for rate in sheet.rates {
            let line = rate.line.unwrap_or_default();
            let is_told = left_out < FAULTS_WITH_HELP;
            let observation = match names.find(&rate.level)[..] {
                [] if is_told => {
                    Err(format!("no level has that name ({})", names.help(&rate.level)))
                }
                [] => Err(String::new()),
                [index] => {
                    let (path, setup) = levels[index];
                    if let Some(earlier) = lines.insert(index, line) {
                        let fault =
                            format!("line {line}: {} is also on line {earlier}", printable(path));
                        return Err(ObservationsError::Repeated(fault));
                    }
                    observe(path, setup, rate.pass_rate)
                }
                [a, b, ..] => Err(format!("it could be {} or {}", levels[a].0, levels[b].0)),
            };
            match observation {
                Ok(observation) => found.levels.push(observation),
                Err(reason) => {
                    let note = format!("line {line}: `{}` is left out, since {reason}", rate.level);
                    found.notes.extend(is_told.then(|| printable(&note).into_owned()));
                    left_out += 1;
                }
            }
        }
        if left_out > FAULTS_WITH_HELP {
            found.notes.push(format!("{left_out} rows in all are left out"));
        }
        Ok(found)
    }
}

fn observe(path: &str, setup: &Setup, pass_rate: f64) -> Result<Observation, String> {
    let Setup::Match3(setup) = setup else { return Err("it is not a match-3 level".into()) };
    Observation::new(path, setup.clone(), pass_rate).map_err(|error| error.to_string())
}

/// The deepest folder that holds all of `paths`.
fn shared_folder<'a>(paths: impl Iterator<Item = &'a Path>) -> &'a Path {
    let shared = |a: &'a Path, b| a.ancestors().find(|folder| Path::starts_with(b, folder));
    let folders = paths.filter_map(Path::parent);
    folders.reduce(|a, b| shared(a, b).unwrap_or(Path::new(""))).unwrap_or(Path::new(""))
}
