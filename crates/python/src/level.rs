//! Levels, and the names of games and bots.

use std::borrow::Cow;

use popcade::bots::StandardBot;
use popcade::internal::text;
use popcade::{Rules, Setup};
use pyo3::prelude::*;

use crate::errors::{bad_level, refusal};

/// A checked setup of any game.
#[pyclass(module = "popcade._native", frozen)]
pub(crate) struct Level(pub(crate) Setup);

#[pymethods]
impl Level {
    #[new]
    fn new(text: &str) -> PyResult<Level> {
        text.parse().map(Level).map_err(bad_level)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.text(),)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn game(&self) -> &'static str {
        self.0.game()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn has_goals(&self) -> bool {
        match &self.0 {
            Setup::Match3(level) => level.goals().len() > 0,
            Setup::Puyo(level) => level.goal().is_some(),
            _ => false,
        }
    }
}

pub(crate) fn standard_bot(name: &str) -> PyResult<StandardBot> {
    name.parse().map_err(refusal)
}

/// The name under which reports list a bot.
#[pyfunction]
pub(crate) fn bot_name(name: &str) -> PyResult<String> {
    standard_bot(name).map(|bot| bot.to_string())
}

#[pyfunction]
pub(crate) fn game_names() -> Vec<&'static str> {
    Setup::games().collect()
}

#[pyfunction]
pub(crate) fn is_built_in(name: &str) -> bool {
    Setup::built_in(name).is_some()
}

#[pyfunction]
pub(crate) fn is_link(text: &str) -> bool {
    Setup::is_link(text)
}

#[pyfunction]
pub(crate) fn suggest(word: &str, known: Vec<String>) -> String {
    text::suggest(word, known.iter().map(String::as_str))
}

#[pyfunction]
pub(crate) fn with_setting(text: &str, key: &str, value: &str) -> PyResult<String> {
    text::with_setting(text, key, value).map_err(bad_level)
}

#[pyfunction]
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    popcade::internal::printable(text)
}
