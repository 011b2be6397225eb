//! Sets of cells. A cell is numbered by its column, and then from the bottom.

use popcade_core::Slots;

use crate::match3::MAX_SIDE;

pub(super) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

#[derive(Clone, Copy, Default)]
pub(super) struct Cells(pub(super) [u128; 2]);

impl Cells {
    /// The cells of `slots`, which are on the board.
    #[inline]
    pub(super) fn of(slots: Slots<'_>) -> Cells {
        let word = |at| u128::from(slots.words().get(at).copied().unwrap_or(0));
        Cells([word(0) | word(1) << 64, word(2) | word(3) << 64])
    }

    /// The cells whose items pass `test`, found with no branch to mispredict.
    #[inline]
    pub(super) fn of_those<T>(items: &[T], test: impl Fn(&T) -> bool) -> Cells {
        let mut words = [0; MAX_CELLS / 64];
        for (word, items) in words.iter_mut().zip(items.chunks(64)) {
            *word = items.iter().rev().fold(0, |bits, item| 2 * bits + u64::from(test(item)));
        }
        Cells::of(Slots::from_words(&words, 1))
    }

    #[inline]
    pub(super) fn has(self, cell: usize) -> bool {
        self.0.get(cell / 128).is_some_and(|half| half >> (cell % 128) & 1 == 1)
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 128] |= 1 << (cell % 128);
    }

    pub(super) fn remove(&mut self, cell: usize) {
        self.0[cell / 128] &= !(1 << (cell % 128));
    }

    #[inline]
    pub(super) fn within(self, other: Cells) -> Cells {
        Cells([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline]
    pub(super) fn without(self, other: Cells) -> Cells {
        Cells([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    /// The set, with the cell `stride` after each of its own. `stride` is from 1 to 63.
    #[inline]
    pub(super) fn stretched(self, stride: usize) -> Cells {
        let [low, high] = self.0;
        // Shifts that are known to be short take far fewer instructions.
        let stride = stride % 64;
        Cells([low | low << stride, high | high << stride | (low >> 64) << stride >> 64])
    }

    #[inline]
    pub(super) fn with(self, other: Cells) -> Cells {
        Cells([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        self.iter().count() as u32
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline]
    pub(super) fn first(self) -> Option<usize> {
        self.iter().next()
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let [mut bits, mut later] = self.0;
        let mut start = 0;
        std::iter::from_fn(move || {
            if bits == 0 {
                bits = std::mem::take(&mut later);
                start = 128;
            }
            let cell = (bits != 0).then(|| start + bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(cell)
        })
    }
}

impl Extend<usize> for Cells {
    #[inline]
    fn extend<I: IntoIterator<Item = usize>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<usize> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Cells {
        let mut set = Cells::default();
        set.extend(cells);
        set
    }
}
