//! The library's errors as Python exceptions, with their messages unchanged.

use std::fmt::Display;

use popcade::TextError;
use popcade::replay::{PlayError, ReadError, WriteError};
use pyo3::PyErr;

pyo3::import_exception!(popcade._errors, PopcadeError);
pyo3::import_exception!(popcade._errors, LevelError);
pyo3::import_exception!(popcade._errors, IllegalMoveError);
pyo3::import_exception!(popcade._errors, ReplayError);
pyo3::import_exception!(popcade._errors, DamagedReplayError);

/// Any refusal that has no class of its own.
pub(crate) fn refusal(reason: impl Display) -> PyErr {
    PopcadeError::new_err(reason.to_string())
}

pub(crate) fn bad_level(error: TextError) -> PyErr {
    LevelError::new_err((error.to_string(), error.line(), error.column()))
}

pub(crate) fn illegal_move(reason: impl Display) -> PyErr {
    IllegalMoveError::new_err(reason.to_string())
}

pub(crate) fn unreadable(error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => error.into(),
        ReadError::Damaged { .. } => DamagedReplayError::new_err(error.to_string()),
        _ => ReplayError::new_err(error.to_string()),
    }
}

pub(crate) fn unrecorded(error: impl Into<PlayError>) -> PyErr {
    match error.into() {
        PlayError::Write(WriteError::Io(error)) => error.into(),
        error => ReplayError::new_err(error.to_string()),
    }
}

/// A [`TextError`] about a word or two, where a line and a column would only distract.
pub(crate) fn without_place(error: &TextError) -> String {
    let help = error.help().map(|help| format!(" ({help})"));
    format!("{}{}", error.message(), help.unwrap_or_default())
}
