//! Columns that are filled a row at a time.

use std::collections::{HashMap, TryReserveError};

use super::{Column, Values};

/// A value in a row.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Number(i64),
    Optional(Option<u64>),
    Word(Option<&'a str>),
}

/// What a column holds.
#[derive(Clone, Copy)]
pub(super) enum ValueKind {
    Number,
    Optional,
    Word,
}

pub(super) struct ColumnBuilder {
    column: Column,
    /// The index of each word so far.
    known: HashMap<String, u32>,
}

/// The index of the missing word.
const MISSING: u32 = 0;

impl ColumnBuilder {
    pub(super) fn new(name: &'static str, kind: ValueKind) -> ColumnBuilder {
        let values = match kind {
            ValueKind::Number => Values::Numbers(Vec::new()),
            ValueKind::Optional => Values::Optional(Vec::new()),
            ValueKind::Word => Values::Words { indices: Vec::new(), words: vec![None] },
        };
        ColumnBuilder { column: Column { name, values }, known: HashMap::new() }
    }

    pub(super) fn push(&mut self, value: Value<'_>) -> Result<(), TryReserveError> {
        match (&mut self.column.values, value) {
            (Values::Numbers(rows), Value::Number(number)) => try_push(rows, number),
            (Values::Optional(rows), Value::Optional(number)) => try_push(rows, number),
            (Values::Words { indices, .. }, Value::Word(None)) => try_push(indices, MISSING),
            (Values::Words { indices, words }, Value::Word(Some(word))) => {
                if let Some(&index) = self.known.get(word) {
                    return try_push(indices, index);
                }
                let index = words.len() as u32;
                words.push(Some(word.into()));
                self.known.insert(word.into(), index);
                try_push(indices, index)
            }
            _ => unreachable!("a row follows its headings"),
        }
    }

    pub(super) fn finish(self) -> Column {
        self.column
    }
}

/// The cells of a replay take a hundred times its size, and `push` aborts if there is no room.
fn try_push<T>(rows: &mut Vec<T>, value: T) -> Result<(), TryReserveError> {
    rows.try_reserve(1)?;
    rows.push(value);
    Ok(())
}
