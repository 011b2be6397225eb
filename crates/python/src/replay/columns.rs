//! Columns that are filled a row at a time, and become NumPy arrays and lists.

use std::collections::HashMap;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

/// A value in a row.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Number(i64),
    /// A seed or a score, which another engine's game or a cut file may lack.
    Unsigned(Option<u64>),
    Text(Option<&'a str>),
}

/// What a column holds.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Number,
    Unsigned,
    Text,
}

enum Column {
    Numbers(Vec<i64>),
    Unsigned(Vec<Option<u64>>),
    /// Each row's index into the words, of which there are few; [`MISSING`] for none.
    Texts {
        rows: Vec<u32>,
        words: HashMap<String, u32>,
    },
}

const MISSING: u32 = u32::MAX;

pub(super) struct Columns(Vec<(&'static str, Column)>);

impl Columns {
    pub(super) fn new(headings: &[(&'static str, Kind)]) -> Columns {
        let empty = |kind| match kind {
            Kind::Number => Column::Numbers(Vec::new()),
            Kind::Unsigned => Column::Unsigned(Vec::new()),
            Kind::Text => Column::Texts { rows: Vec::new(), words: HashMap::new() },
        };
        Columns(headings.iter().map(|&(name, kind)| (name, empty(kind))).collect())
    }

    pub(super) fn push(&mut self, row: &[Value<'_>]) {
        for ((_, column), &value) in self.0.iter_mut().zip(row) {
            match (column, value) {
                (Column::Numbers(rows), Value::Number(number)) => rows.push(number),
                (Column::Unsigned(rows), Value::Unsigned(number)) => rows.push(number),
                (Column::Texts { rows, words }, Value::Text(word)) => {
                    rows.push(word.map_or(MISSING, |word| index_of(word, words)));
                }
                _ => unreachable!("a row follows its headings"),
            }
        }
    }

    pub(super) fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let dict = PyDict::new(py);
        for (name, column) in self.0 {
            py.check_signals()?;
            dict.set_item(name, column.into_sequence(py)?)?;
        }
        Ok(dict)
    }
}

fn index_of(word: &str, words: &mut HashMap<String, u32>) -> u32 {
    words.get(word).copied().unwrap_or_else(|| {
        let index = words.len() as u32;
        words.insert(word.into(), index);
        index
    })
}

impl Column {
    fn into_sequence(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(match self {
            Column::Numbers(rows) => rows.into_pyarray(py).into_any(),
            Column::Unsigned(rows) => match rows.iter().copied().collect::<Option<Vec<u64>>>() {
                // Signed numbers subtract safely, so only those that need the top bit have it.
                Some(whole) => match whole.iter().map(|&n| i64::try_from(n)).collect() {
                    Ok::<Vec<i64>, _>(signed) => signed.into_pyarray(py).into_any(),
                    Err(_) => whole.into_pyarray(py).into_any(),
                },
                None => PyList::new(py, rows)?.into_any(),
            },
            Column::Texts { rows, words } => {
                let mut strings = vec![None; words.len()];
                for (word, index) in words {
                    strings[index as usize] = Some(PyString::new(py, &word));
                }
                let string = |index: u32| strings.get(index as usize).and_then(Option::as_ref);
                PyList::new(py, rows.into_iter().map(string))?.into_any()
            }
        })
    }
}
