//! Garbage that falls on the field.

use std::array;

use super::COLUMNS;

/// How many garbage puyos fall in each column at once. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Garbage {
    pub(super) counts: [u8; COLUMNS],
    /// For each column, a bit for each puyo that is hard, from the first to land. No column has
    /// room for more puyos than there are bits.
    pub(super) hard: [u16; COLUMNS],
}

impl Garbage {
    /// These counts, from the left; `None` unless there is one for each column of a field.
    pub fn new(columns: &[u8]) -> Option<Garbage> {
        <[u8; COLUMNS]>::try_from(columns).ok().map(Garbage::from)
    }

    /// The count for each column, from the left.
    #[inline]
    pub fn columns(&self) -> &[u8] {
        &self.counts
    }

    /// The same counts of hard garbage.
    #[must_use]
    pub fn hard(self) -> Garbage {
        let lowest_bits = |count: u8| !u16::MAX.unbounded_shl(count.into());
        Garbage { hard: self.counts.map(lowest_bits), ..self }
    }

    /// Whether any of it is hard. A drop of a [`Setup`](super::Setup) is then all hard.
    #[inline]
    pub fn has_hard(self) -> bool {
        self.hard != [0; COLUMNS]
    }

    /// This and `more` on top of it, as one drop. A count stops at 255.
    #[must_use]
    pub fn and(mut self, more: Garbage) -> Garbage {
        for column in 0..COLUMNS {
            self.hard[column] |= more.hard[column].unbounded_shl(self.counts[column].into());
            self.counts[column] = self.counts[column].saturating_add(more.counts[column]);
        }
        self
    }

    /// The same as drops that are each all plain or all hard, in the order in which they fall.
    pub fn layers(mut self) -> Vec<Garbage> {
        let mut layers = Vec::new();
        while self.has_hard() {
            let plain =
                self.take_lowest(|hard| if hard == 0 { u32::MAX } else { hard.trailing_zeros() });
            if plain != Garbage::default() {
                layers.push(plain);
            }
            layers.push(self.take_lowest(u16::trailing_ones).hard());
        }
        if layers.is_empty() || self != Garbage::default() {
            layers.push(self);
        }
        layers
    }

    /// Removes from each column as many puyos as `count` gives for its hard ones.
    fn take_lowest(&mut self, count: impl Fn(u16) -> u32) -> Garbage {
        let taken: [u8; COLUMNS] =
            array::from_fn(|at| count(self.hard[at]).min(self.counts[at].into()) as u8);
        for (column, taken) in taken.into_iter().enumerate() {
            self.counts[column] -= taken;
            self.hard[column] = self.hard[column].unbounded_shr(taken.into());
        }
        taken.into()
    }
}

impl From<[u8; COLUMNS]> for Garbage {
    fn from(counts: [u8; COLUMNS]) -> Garbage {
        Garbage { counts, hard: [0; COLUMNS] }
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
