//! Playtests and the gate.

use popcade::Game;
use popcade::bots::Bot;
use popcade::pages::Playtests;
use popcade::playtest::{Baseline, Playtest, Row};
use pyo3::prelude::*;

use crate::errors::{illegal_move, refusal};
use crate::level::{Level, standard_bot};
use crate::policy::{Opponent, Policies, PythonBot, is_policy};
use crate::{job, json};

/// What a playtest counted. It pickles as JSON.
#[pyclass(module = "popcade._native", frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct Tally(popcade::playtest::Tally);

#[pymethods]
impl Tally {
    #[new]
    fn new(saved: &str) -> PyResult<Tally> {
        serde_json::from_str(saved).map(Tally).map_err(refusal)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((serde_json::to_string(&self.0).map_err(refusal)?,))
    }

    /// Neither is changed, since an executor may hand out one result twice.
    fn merged(&self, mut other: Tally) -> PyResult<Tally> {
        other.0.merge(&self.0).map_err(refusal)?;
        Ok(other)
    }

    fn report(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        json::to_python(py, &self.0.report())
    }

    fn cells(&self, py: Python<'_>, level: &str) -> PyResult<Py<PyAny>> {
        json::to_python(py, &Row::new(level, "", self.0.report()).cells())
    }

    fn pass_rate_at(&self, moves: u32) -> Option<f64> {
        self.0.report().pass_rate_at(moves)
    }

    fn move_limit_for(&self, rate: f64) -> Option<u32> {
        self.0.report().move_limit_for(rate)
    }
}

/// The first seed, the number of games and the threads.
pub(crate) type Share = (u64, u64, usize);
/// A level's label, what was counted there, and the bot if it and any opponent are standard ones.
type Run = (String, Tally, Option<String>);

#[pyfunction]
pub(crate) fn playtest(
    py: Python<'_>,
    level: Level,
    name: &str,
    bot: PythonBot,
    share: Share,
    overtime: Option<u32>,
    opponent: Opponent,
) -> PyResult<Tally> {
    let (seed, games, threads) = share;
    let mut plan = Playtest::new().seed(seed).games(games).threads(threads);
    if let Some(overtime) = overtime {
        plan = plan.overtime(overtime);
    }
    let policies = Policies::new(&level);
    let opponent = policies.opponent(opponent)?;
    let has_policy = is_policy(opponent.as_ref());
    if let Some(opponent) = opponent {
        plan = plan.opponent(opponent);
    }
    if let (PythonBot::Standard(bot), false) = (&bot, has_policy) {
        let bot = standard_bot(bot)?;
        return job::run(py, move |progress| Ok(Tally(plan.progress(progress).run(&level.0, bot))));
    }
    // On the caller's thread, where a policy expects to run.
    let plan = plan.threads(1).progress(&policies.progress);
    let tally = match bot {
        PythonBot::Standard(bot) => Ok(plan.run(&level.0, standard_bot(&bot)?)),
        PythonBot::Policy(function) => plan.run_with(&level.0, name, &policies.policy(function)),
    };
    policies.finish(py)?;
    tally.map(Tally).map_err(|bad| illegal_move(bad.kind, bad))
}

/// The report page, and the same as a frame. Sample games need a bot that can play them again.
#[pyfunction]
pub(crate) fn playtest_page(
    py: Python<'_>,
    title: String,
    runs: Vec<Run>,
) -> PyResult<(String, String)> {
    job::run(py, move |progress| {
        let mut report = Playtests::new(&title);
        for (level, tally, bot) in runs.iter().take_while(|_| !progress.is_cancelled()) {
            let bot = bot.as_deref().map(standard_bot).transpose()?;
            let figures = tally.0.report();
            if let Some(matches) = figures.matches.as_ref().filter(|_| bot.is_some()) {
                report.set_opponent(standard_bot(&matches.opponent)?);
            }
            report.add(level, &figures, bot.as_ref().map(|bot| bot as &dyn Bot<Game>));
        }
        let page = report.page();
        Ok((page.html().into(), page.frame()))
    })
}

/// The gate's verdict, and remarks on how `baseline`, the text of a sheet or JSON, was read.
#[pyfunction]
pub(crate) fn gate(
    py: Python<'_>,
    runs: Vec<Run>,
    baseline: &str,
    margin: f64,
) -> PyResult<Py<PyAny>> {
    let baseline: Baseline = baseline.parse().map_err(refusal)?;
    let rows = runs.iter().map(|(level, tally, _)| Row::new(level, "", tally.0.report()));
    let verdict = baseline.compare(&mut rows.collect::<Vec<_>>(), margin);
    json::to_python(py, &(verdict, baseline.notes()))
}
