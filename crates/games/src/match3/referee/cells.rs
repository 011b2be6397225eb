//! Sets of cells. A cell is numbered by its column, and then from the bottom.

use popcade_core::Slots;

use crate::match3::MAX_SIDE;

pub(super) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

#[derive(Clone, Copy, Default)]
pub(super) struct Cells(pub(super) [u64; MAX_CELLS / 64]);

impl Cells {
    #[inline]
    pub(super) fn has(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    /// Takes out all of `slots`; or none, and returns `false`, if one is not in the set.
    #[inline]
    pub(super) fn remove_all(&mut self, slots: Slots<'_>) -> bool {
        let has_all = self.0.iter().zip(slots.words()).all(|(ours, theirs)| theirs & !ours == 0);
        if has_all {
            self.0.iter_mut().zip(slots.words()).for_each(|(ours, theirs)| *ours &= !theirs);
        }
        has_all
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        Slots::from_words(&self.0, 1).indices()
    }
}
