//! Recording, reading and verifying replays.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::IntoPyArray;
use popcade::columns::{Rows, Values};
use popcade::files::Destination;
use popcade::replay::{Batch, History, Info, ReadError, Reader, Source, Verifier};
use popcade::{Playthrough, Progress, pages};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::errors::{file_error, unreadable, unrecorded};
use crate::game::{Episode, Notes, Picture, noting, picture};
use crate::level::{Level, plain, standard_bot};
use crate::playtest::Share;
use crate::policy::{Opponent, Policies, PythonBot, is_policy};
use crate::{job, json};

/// The bytes of a replay, shared with Python and not copied.
#[pyclass(module = "popcade._native", frozen)]
#[derive(Clone)]
pub(crate) struct Replay(Arc<PyBackedBytes>);

impl AsRef<[u8]> for Replay {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Replay {
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Reader, &Progress) -> Result<T, ReadError> + Send + 'static,
    ) -> PyResult<T> {
        let mut reader = Reader::from_bytes(self.clone()).map_err(unreadable)?;
        job::run(py, move |progress| work(&mut reader, progress).map_err(unreadable))
    }
}

#[pymethods]
impl Replay {
    /// Looks only at the start of `data`.
    #[new]
    fn new(data: PyBackedBytes) -> PyResult<Replay> {
        let replay = Replay(Arc::new(data));
        Reader::from_bytes(replay.clone()).map_err(unreadable)?;
        Ok(replay)
    }

    fn games(&self, py: Python<'_>) -> PyResult<u64> {
        self.read(py, |reader, _| Ok(reader.last_game()?.map_or(0, |last| last + 1)))
    }

    fn info(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let source = Source::bytes(self.clone());
        json::to_python(py, &job::run(py, |_| Info::read(source).map_err(unreadable))?)
    }

    /// Columns by name, and where the file stops short if it does.
    fn columns<'py>(
        &self,
        rows: &Bound<'py, PyAny>,
        first: Option<u64>,
        count: u64,
    ) -> PyResult<(Bound<'py, PyDict>, Option<String>)> {
        let py = rows.py();
        let rows: Rows = json::from_python(rows)?;
        let games = first.map(|first| first..first.saturating_add(count));
        let (columns, cut) = self.read(py, move |reader, progress| {
            Ok((rows.read(reader, games, progress)?, reader.cut()))
        })?;
        let dict = PyDict::new(py);
        for column in columns {
            match column.values {
                Values::Numbers(numbers) => dict.set_item(column.name, numbers.into_pyarray(py)),
                Values::Optional(numbers) => dict.set_item(column.name, numbers),
                Values::Words { indices, words } => {
                    dict.set_item(column.name, (indices.into_pyarray(py), words))
                }
            }?;
        }
        Ok((dict, cut.map(|cut| cut.to_string())))
    }

    fn table(&self, py: Python<'_>, game: u64, number: Option<u32>) -> PyResult<Picture> {
        self.read(py, move |reader, progress| {
            if let Some(number) = number {
                reader.seek_move(game, number)?;
                reader.next_move()?;
            } else {
                reader.seek_game(game)?;
                while !progress.is_cancelled() && reader.next_move()?.is_some() {}
            }
            Ok(picture(reader.table()))
        })
    }

    fn resume(&self, py: Python<'_>, game: u64, number: Option<u32>) -> PyResult<Episode> {
        self.read(py, move |reader, _| {
            Ok(Playthrough::from_history(History::read(reader, game, number)?).into())
        })
    }

    fn notes(&self, py: Python<'_>, game: u64) -> PyResult<Notes> {
        self.read(py, move |reader, _| {
            let header = reader.seek_game(game)?;
            Ok(header.notes().iter().map(|note| (note.key.clone(), note.value.clone())).collect())
        })
    }

    /// The page, and the same as a frame.
    fn page(&self, py: Python<'_>, first: Option<u64>, games: u64) -> PyResult<(String, String)> {
        let mut options = pages::Options::new().games(games);
        if let Some(first) = first {
            options = options.first_game(first);
        }
        self.read(py, move |reader, _| {
            pages::replay(reader, &options).map(|page| (page.html().into(), page.frame()))
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        let path = plain(path);
        let saved = py.detach(|| Destination::claim(&path, force, &[])?.write_bytes(&self.0));
        saved.map_err(|error| file_error(error, &path))
    }
}

#[pyfunction]
pub(crate) fn record(
    py: Python<'_>,
    level: Level,
    bot: PythonBot,
    share: Share,
    notes: Notes,
    opponent: Opponent,
) -> PyResult<Vec<u8>> {
    let (seed, games, threads) = share;
    let mut batch = Batch::new(&level.0, seed).games(games).threads(threads);
    let policies = Policies::new(&level);
    let opponent = policies.opponent(opponent)?;
    let has_policy = is_policy(opponent.as_ref());
    if let Some(opponent) = opponent {
        batch = batch.opponent(opponent);
    }
    let mut file = Vec::new();
    if let (PythonBot::Standard(bot), false) = (&bot, has_policy) {
        let batch = batch.bot(standard_bot(bot)?);
        return job::run(py, move |progress| {
            batch.progress(progress).record(&mut file, noting(notes)).map_err(unrecorded)?;
            Ok(file)
        });
    }
    let batch = batch.threads(1).progress(&policies.progress);
    let recorded = match bot {
        PythonBot::Standard(bot) => batch.bot(standard_bot(&bot)?).record(&mut file, noting(notes)),
        PythonBot::Policy(function) => {
            batch.record_with(&policies.policy(function), &mut file, noting(notes))
        }
    };
    policies.finish(py)?;
    recorded.map(|_| file).map_err(unrecorded)
}

/// A file is checked as a stream, however large it is.
#[derive(FromPyObject)]
pub(crate) enum Upload {
    Held(PyBackedBytes),
    File(PathBuf),
}

/// The level, the seed and the score that every game must have, and whether it may add boosters.
type Claim = (Option<Level>, Option<u64>, Option<u64>, bool);

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    upload: Upload,
    claim: Claim,
    budget: Option<u64>,
    threads: usize,
) -> PyResult<Py<PyAny>> {
    let (level, seed, score, allow_boosters) = claim;
    let verifier = Verifier::new().claim(level.map(|level| level.0), seed, score);
    let mut verifier = verifier.allow_boosters(allow_boosters).threads(threads);
    if let Some(budget) = budget {
        verifier = verifier.budget(budget);
    }
    let report = job::run(py, move |progress| {
        let verifier = verifier.progress(progress);
        let report = match upload {
            Upload::Held(replay) => verifier.verify(Source::bytes(replay)),
            Upload::File(path) => verifier.verify_file(path),
        };
        report.map_err(unreadable)
    })?;
    json::to_python(py, &report)
}
