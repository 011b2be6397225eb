//! The library's errors as Python exceptions, with their messages unchanged.

use std::fmt::Display;
use std::path::Path;

use popcade::env::EnvError;
use popcade::files::{FileError, FileErrorKind};
use popcade::replay::{PlayError, ReadError, WriteError};
use popcade::{RefusalKind, TextError};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

pyo3::import_exception!(popcade._errors, PopcadeError);
pyo3::import_exception!(popcade._errors, LevelError);
pyo3::import_exception!(popcade._errors, IllegalMoveError);
pyo3::import_exception!(popcade._errors, ReplayError);
pyo3::import_exception!(popcade._errors, DamagedReplayError);
pyo3::import_exception!(gymnasium.error, ResetNeeded);

/// Any refusal that has no class of its own.
pub(crate) fn refusal(reason: impl Display) -> PyErr {
    PopcadeError::new_err(reason.to_string())
}

pub(crate) fn bad_level(error: TextError) -> PyErr {
    LevelError::new_err((error.to_string(), error.line(), error.column()))
}

/// For a word or two, such as a move, where a line and a column would only distract.
pub(crate) fn in_brief(error: &TextError) -> String {
    let help = error.help().map(|help| format!(" ({help})")).unwrap_or_default();
    format!("{}{help}", error.message())
}

pub(crate) fn illegal_move(kind: RefusalKind, reason: impl Display) -> PyErr {
    let error = IllegalMoveError::new_err(reason.to_string());
    Python::attach(|py| error.value(py).setattr("kind", kind.name())).err().unwrap_or(error)
}

pub(crate) fn env_error(error: EnvError) -> PyErr {
    match &error {
        EnvError::Illegal { refusal, .. } => illegal_move(refusal.kind(), &error),
        EnvError::ResetNeeded => ResetNeeded::new_err(error.to_string()),
        _ => refusal(error),
    }
}

/// `OSError` picks its own subclass by the number, which is the same on every system.
pub(crate) fn file_error(error: FileError, path: &Path) -> PyErr {
    let os_error = |number: Option<i32>, reason: String, windows_number: Option<i32>| {
        PyOSError::new_err((number, reason, path.as_os_str().to_owned(), windows_number))
    };
    if let Some(cause) = error.io_error() {
        let number = cause.raw_os_error();
        let reason = cause.to_string().replace(&format!(" (os error {})", number.unwrap_or(0)), "");
        return os_error(number, reason, number);
    }
    let (number, reason) = match error.kind() {
        FileErrorKind::NoFolder => (2, "its folder does not exist"),
        FileErrorKind::Busy => (16, "a recording is being written to it"),
        FileErrorKind::Exists => (17, "it already exists; pass force=True to replace it"),
        FileErrorKind::IsFolder => (21, "it is a folder"),
        _ => {
            let line = error.text_error().and_then(TextError::line);
            let column = error.text_error().and_then(TextError::column);
            return LevelError::new_err((error.to_string(), line, column));
        }
    };
    os_error(Some(number), reason.into(), None)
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
        PlayError::Illegal(why) => {
            IllegalMoveError::new_err(format!("the bot's move is illegal: {why}"))
        }
        error => ReplayError::new_err(error.to_string()),
    }
}
