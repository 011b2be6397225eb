//! Which slots of a grid are full, and what gravity would do next.

use popcade_core::{EffectKind, GridInfo, Offset, Slot};

/// Follows any events at all, lawful or not. Bit `slot.index(depth)` stands for `slot`.
///
/// No set that it is given may have more words than it has. Loops run over the set's words, so that
/// none is left where their number is a constant.
pub(super) struct Occupancy {
    pub(super) depth: u16,
    pub(super) lanes: u16,
    pub(super) area: usize,
    words: Vec<Word>,
}

/// The same 64 slots in each of four sets.
#[derive(Clone, Copy, Default)]
struct Word {
    full: u64,
    exists: u64,
    /// Position 0 of each lane, hole or not.
    bottom: u64,
    /// The last slot of each lane that exists.
    top: u64,
}

impl Occupancy {
    pub(super) fn new(grid: &GridInfo) -> Occupancy {
        let mut words = vec![Word::default(); grid.area().div_ceil(64)];
        for lane in 0..grid.lanes {
            let mut add = |position, set: fn(&mut Word) -> &mut u64| {
                let index = Slot::new(lane, position).index(grid.depth);
                *set(&mut words[index / 64]) |= 1 << (index % 64);
            };
            let positions = (0..grid.depth).filter(|&at| grid.has(Slot::new(lane, at)));
            add(0, |word| &mut word.bottom);
            positions.clone().for_each(|position| add(position, |word| &mut word.exists));
            positions.rev().take(1).for_each(|position| add(position, |word| &mut word.top));
        }
        Occupancy { depth: grid.depth, lanes: grid.lanes, area: grid.area(), words }
    }

    /// The number of words in a set of this grid.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn clear(&mut self) {
        self.words.iter_mut().for_each(|word| word.full = 0);
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, full: bool) {
        let word = &mut self.words[index / 64].full;
        *word = *word & !(1 << (index % 64)) | u64::from(full) << (index % 64);
    }

    #[inline]
    pub(super) fn set_slot(&mut self, slot: Slot, full: bool) {
        self.set(slot.index(self.depth), full);
    }

    /// The likeliest set for an event: every empty top slot for an enter, every piece above a gap
    /// for a shift, and otherwise nothing.
    #[inline(always)]
    pub(super) fn guess(&self, effect: EffectKind, guess: &mut [u64]) {
        let words = &self.words[..guess.len()];
        let words = guess.iter_mut().zip(words);
        match effect {
            EffectKind::Enter => words.for_each(|(guess, word)| *guess = word.top & !word.full),
            EffectKind::Shift => {
                let mut gap_below = 0;
                let mut carry = false;
                for (guess, word) in words {
                    let gaps = word.exists & !word.full;
                    let loose = word.full & !word.bottom;
                    // Adding one at the foot of a stack of pieces clears the whole stack.
                    let feet = (gaps << 1 | gap_below) & loose;
                    let (sum, overflow) = loose.carrying_add(feet, carry);
                    *guess = loose & !sum;
                    gap_below = gaps >> 63;
                    carry = overflow;
                }
            }
            _ => words.for_each(|(guess, _)| *guess = 0),
        }
    }

    /// Follows an event on `set`. Only a shift has an offset.
    #[inline(always)]
    pub(super) fn follow(&mut self, effect: EffectKind, set: &[u64], by: Offset) {
        match effect {
            EffectKind::Enter => self.fill(set),
            EffectKind::Leave => self.empty(set),
            EffectKind::Shift => self.shift(set, by),
            _ => {}
        }
    }

    #[inline(always)]
    fn fill(&mut self, set: &[u64]) {
        self.words[..set.len()].iter_mut().zip(set).for_each(|(word, set)| word.full |= set);
    }

    #[inline(always)]
    fn empty(&mut self, set: &[u64]) {
        self.words[..set.len()].iter_mut().zip(set).for_each(|(word, set)| word.full &= !set);
    }

    /// Moves each slot by the offset's distance in indices. What passes either end is lost.
    #[inline(always)]
    fn shift(&mut self, set: &[u64], by: Offset) {
        if by == Offset::DOWN {
            let mut above = 0;
            for (word, &set) in self.words[..set.len()].iter_mut().zip(set).rev() {
                word.full = word.full & !set | set >> 1 | above << 63;
                above = set;
            }
        } else {
            self.shift_anywhere(set, by);
        }
    }

    fn shift_anywhere(&mut self, set: &[u64], by: Offset) {
        self.empty(set);
        let distance = i64::from(by.lanes) * i64::from(self.depth) + i64::from(by.positions);
        for index in popcade_core::Slots::from_words(set, self.depth).indices() {
            match usize::try_from(index as i64 + distance) {
                Ok(index) if index < self.area => self.set(index, true),
                _ => {}
            }
        }
    }
}
