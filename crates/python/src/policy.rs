//! A Python function as a bot.

use std::sync::{Arc, Mutex, PoisonError};

use popcade::bots::{AnyBot, Bot, View};
use popcade::{Game, Move, Progress, Rng};
use pyo3::prelude::*;

use crate::errors::illegal_move;
use crate::game::{Sight, parse_move};
use crate::level::{Level, standard_bot};

#[derive(FromPyObject)]
pub(crate) enum PythonBot {
    Standard(String),
    /// From a `Sight` to a move.
    Policy(Py<PyAny>),
}

/// The other bot of a match, after the name that reports give it.
pub(crate) type Opponent = Option<(String, PythonBot)>;

/// What the policies of one call share. A bot cannot raise, so the first exception is kept here,
/// and cancels `progress`.
#[derive(Clone)]
pub(crate) struct Policies {
    level: Level,
    pub(crate) progress: Progress,
    error: Arc<Mutex<Option<PyErr>>>,
}

pub(crate) struct Policy {
    function: Py<PyAny>,
    shared: Policies,
    /// The library takes an opponent's illegal move for a forfeit, where Python expects an error.
    is_opponent: bool,
}

impl Policies {
    pub(crate) fn new(level: &Level) -> Policies {
        Policies { level: level.clone(), progress: Progress::new(), error: Arc::default() }
    }

    pub(crate) fn policy(&self, function: Py<PyAny>) -> Policy {
        Policy { function, shared: self.clone(), is_opponent: false }
    }

    pub(crate) fn opponent(&self, opponent: Opponent) -> PyResult<Option<AnyBot>> {
        let Some((name, bot)) = opponent else { return Ok(None) };
        Ok(Some(match bot {
            PythonBot::Standard(bot) => standard_bot(&bot)?.into(),
            PythonBot::Policy(function) => {
                AnyBot::new(name, Policy { is_opponent: true, ..self.policy(function) })
            }
        }))
    }

    /// Raises what a function did.
    pub(crate) fn finish(&self, py: Python<'_>) -> PyResult<()> {
        let error = self.error.lock().unwrap_or_else(PoisonError::into_inner).take();
        error.map_or_else(|| py.check_signals(), Err)
    }
}

impl Policy {
    fn ask(&self, py: Python<'_>, view: View<'_, Game>, rng: &mut Rng) -> PyResult<Move> {
        let seen = Bound::new(py, Sight::new(view, rng.clone()))?;
        let answer = self.function.bind(py).call1((&seen,))?;
        *rng = seen.try_borrow()?.rng.clone();
        let mv = parse_move(&self.shared.level.0, answer.extract()?)?;
        if self.is_opponent
            && let Err(why) = view.check(mv)
        {
            return Err(illegal_move(why.kind(), format!("the opponent chose `{mv}`, but {why}")));
        }
        Ok(mv)
    }
}

impl Bot<Game> for Policy {
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        Python::attach(|py| self.ask(py, view, rng)).unwrap_or_else(|error| {
            self.shared.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            self.shared.progress.cancel();
            view.legal_moves()[0]
        })
    }
}

/// Whether `opponent` is a policy, which must run on the caller's thread.
pub(crate) fn is_policy(opponent: Option<&AnyBot>) -> bool {
    opponent.is_some_and(|bot| bot.standard().is_none())
}
