//! Garbage that falls on the field.

use super::COLUMNS;

/// How many garbage puyos fall in each column at once. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Garbage(pub(super) [u8; COLUMNS]);

impl Garbage {
    /// These counts, from the left; `None` unless there is one for each column of a field.
    pub fn new(columns: &[u8]) -> Option<Garbage> {
        columns.try_into().ok().map(Garbage)
    }

    /// The count for each column, from the left.
    #[inline]
    pub fn columns(&self) -> &[u8] {
        &self.0
    }

    /// This and `more`, as one drop. A count stops at 255.
    #[must_use]
    pub fn and(self, more: Garbage) -> Garbage {
        Garbage(std::array::from_fn(|column| self.0[column].saturating_add(more.0[column])))
    }
}

impl From<[u8; COLUMNS]> for Garbage {
    fn from(columns: [u8; COLUMNS]) -> Garbage {
        Garbage(columns)
    }
}

/// Garbage that falls at a set moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GarbageDrop {
    /// The number of moves made before it falls.
    pub after: u32,
    /// What falls.
    pub garbage: Garbage,
}
