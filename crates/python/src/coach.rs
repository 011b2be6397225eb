//! The Puyo coach.

use popcade::bots::StandardBot;
use popcade::puyo::{self, Coach, ReviewQuery, SuggestQuery};
use pyo3::prelude::*;

use crate::errors::{refusal, unreadable};
use crate::game::{Episode, Sight};
use crate::link::{Link, parse_pairs};
use crate::{job, json};

/// The positions for each move that is valued, and the seed of the guesses.
type Effort = (u32, u64);

fn coach((budget, seed): Effort) -> Coach {
    Coach::new().budget(budget).seed(seed)
}

/// The best moves of a game in play, as JSON.
#[pyfunction]
pub(crate) fn candidates(
    py: Python<'_>,
    sight: &Sight,
    top: usize,
    effort: Effort,
) -> PyResult<Py<PyAny>> {
    let view = sight.view().as_puyo().ok_or_else(|| refusal("the coach knows only solo Puyo"))?;
    let seen = view.keep();
    json::to_python(py, &job::run(py, move |_| Ok(coach(effort).candidates(seen.view(), top)))?)
}

/// A line of `puyo suggest --json`.
#[pyfunction]
pub(crate) fn suggest(
    py: Python<'_>,
    link: &Link,
    pairs: Option<&str>,
    top: usize,
    effort: Effort,
) -> PyResult<Py<PyAny>> {
    let (budget, seed) = effort;
    let mut query = SuggestQuery::new(&link.0).bot(StandardBot::Search(Some(budget)));
    if let Some(pairs) = pairs {
        query = query.pairs(parse_pairs(pairs)?);
    }
    let query = query.seed(seed).top(top);
    json::to_python(py, &job::run(py, move |_| query.run().map_err(refusal))?)
}

#[derive(FromPyObject)]
pub(crate) enum Reviewed<'py> {
    Link(PyRef<'py, Link>),
    Game(PyRef<'py, Episode>),
}

#[pyclass(module = "popcade._native", frozen)]
pub(crate) struct Review(puyo::Review);

#[pymethods]
impl Review {
    /// A line of `puyo review --json`.
    fn report(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        json::to_python(py, &self.0)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    /// The page, and the same as a frame.
    fn page(&self, py: Python<'_>) -> PyResult<(String, String)> {
        let page = py.detach(|| self.0.page()).map_err(unreadable)?;
        Ok((page.html().into(), page.frame()))
    }
}

#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    game: Reviewed<'_>,
    seat: u8,
    top: usize,
    effort: Effort,
    threads: usize,
) -> PyResult<Review> {
    let query = match game {
        Reviewed::Link(link) => ReviewQuery::new(&link.0).map_err(refusal)?,
        Reviewed::Game(episode) => ReviewQuery::of_history(episode.play.history().clone()),
    };
    let query = query.coach(coach(effort)).seat(seat).top(top).threads(threads);
    job::run(py, move |progress| query.progress(progress).run().map(Review).map_err(refusal))
}
