//! Slots, and sets of them.

use std::fmt;

/// A position in a grid. Order is by lane, then by position: the order of every event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// A board's column from the left, or a seat.
    pub lane: u16,
    /// The distance from the end toward which pieces close up: the bottom of a column, the left
    /// of a hand.
    pub position: u16,
}

impl Slot {
    /// The slot at `position` in `lane`, both from 0.
    #[inline]
    pub const fn new(lane: u16, position: u16) -> Slot {
        Slot { lane, position }
    }

    /// Its number in a grid whose lanes have `depth` slots.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self, depth: u16) -> usize {
        self.lane as usize * depth as usize + self.position as usize
    }

    /// The inverse of [`Slot::index`].
    #[doc(hidden)]
    #[inline]
    pub const fn from_index(index: usize, depth: u16) -> Slot {
        Slot::new((index as u32 / depth as u32) as u16, (index as u32 % depth as u32) as u16)
    }
}

/// A borrowed set of slots of one grid.
#[derive(Clone, Copy, Eq)]
pub struct Slots<'a> {
    /// May end in zeros: loops over a grid's sets are fastest when all have one length.
    words: &'a [u64],
    /// A `u16`, held as a whole word: sinks load it as one, and a narrower store would stall that.
    depth: usize,
}

impl<'a> Slots<'a> {
    /// The set in which bit `slot.index(depth)` of `words` stands for `slot`.
    #[doc(hidden)]
    #[inline]
    pub fn from_words(words: &'a [u64], depth: u16) -> Slots<'a> {
        Slots { words, depth: depth.max(1).into() }
    }

    /// The words of [`Slots::from_words`].
    #[doc(hidden)]
    #[inline]
    pub fn words(self) -> &'a [u64] {
        self.words
    }

    /// The number of slots in a lane of the set's grid.
    #[doc(hidden)]
    #[inline]
    pub fn depth(self) -> u16 {
        self.depth as u16
    }

    /// The [`Slot::index`] of each slot, rising.
    #[doc(hidden)]
    #[inline]
    pub fn indices(self) -> impl Iterator<Item = usize> + 'a {
        let mut bits = self.words.first().copied().unwrap_or(0);
        let mut at = 0;
        std::iter::from_fn(move || {
            while bits == 0 {
                at += 1;
                bits = *self.words.get(at)?;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(64 * at + bit)
        })
    }

    /// The slots, by lane and then by position.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Slot> + 'a {
        // Walking the lanes is cheaper than a division for each slot.
        let depth = self.depth;
        let mut lane = 0u16;
        let mut lane_start = 0;
        self.indices().map(move |index| {
            while index >= lane_start + depth {
                lane = lane.saturating_add(1);
                lane_start += depth;
            }
            Slot::new(lane, (index - lane_start) as u16)
        })
    }

    /// The number of slots in the set.
    #[inline]
    pub fn len(self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no slot.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.words.iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether `slot` is in the set.
    #[inline]
    pub fn contains(self, slot: Slot) -> bool {
        slot.position < self.depth() && self.has_index(slot.index(self.depth()))
    }

    #[inline]
    pub(crate) fn has_index(self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Whether the two sets share a slot.
    #[inline]
    pub(crate) fn meets(self, other: Slots<'_>) -> bool {
        self.words.iter().zip(other.words).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// Whether it is a set of a grid of `area` slots, in lanes of `depth`.
    #[doc(hidden)]
    #[inline]
    pub fn fits(self, depth: u16, area: usize) -> bool {
        let is_within = match self.words.get(area / 64..) {
            Some([last, beyond @ ..]) => last >> (area % 64) == 0 && is_blank(beyond),
            _ => true,
        };
        is_within && self.depth() == depth
    }
}

#[inline]
fn is_blank(words: &[u64]) -> bool {
    words.iter().all(|&word| word == 0)
}

impl PartialEq for Slots<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let shared = self.words.len().min(other.words.len());
        self.depth == other.depth
            && self.words.iter().zip(other.words).all(|(ours, theirs)| ours == theirs)
            && is_blank(&self.words[shared..])
            && is_blank(&other.words[shared..])
    }
}

impl fmt::Debug for Slots<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|slot| (slot.lane, slot.position))).finish()
    }
}

/// An owned set of slots of one grid.
#[derive(Clone, PartialEq, Eq)]
pub struct SlotSet {
    /// Never ends in a zero word, so that equal sets have equal words.
    words: Vec<u64>,
    depth: u16,
}

impl SlotSet {
    /// The empty set, for a grid whose lanes have `depth` slots.
    pub fn new(depth: u16) -> SlotSet {
        SlotSet { words: Vec::new(), depth: depth.max(1) }
    }

    /// The set of `slots`, for a grid whose lanes have `depth` slots.
    ///
    /// # Panics
    /// As [`SlotSet::insert`].
    pub fn of(depth: u16, slots: impl IntoIterator<Item = Slot>) -> SlotSet {
        let mut set = SlotSet::new(depth);
        slots.into_iter().for_each(|slot| set.insert(slot));
        set
    }

    /// Adds `slot`.
    ///
    /// # Panics
    /// If its position is past the end of a lane.
    pub fn insert(&mut self, slot: Slot) {
        assert!(slot.position < self.depth, "{slot:?} is past a lane of {}", self.depth);
        let index = slot.index(self.depth);
        if self.words.len() <= index / 64 {
            self.words.resize(index / 64 + 1, 0);
        }
        self.words[index / 64] |= 1 << (index % 64);
    }

    /// The set in the form that events carry.
    #[inline]
    pub fn as_slots(&self) -> Slots<'_> {
        Slots { words: &self.words, depth: self.depth.into() }
    }
}

impl From<Slots<'_>> for SlotSet {
    fn from(slots: Slots<'_>) -> SlotSet {
        SlotSet::of(slots.depth(), slots.iter())
    }
}

impl fmt::Debug for SlotSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slots().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_come_back_by_lane_then_position_across_words() {
        let slots = [Slot::new(0, 8), Slot::new(7, 0), Slot::new(7, 1), Slot::new(40, 3)];
        let set = SlotSet::of(9, slots.into_iter().rev());
        assert_eq!(set.as_slots().iter().collect::<Vec<_>>(), slots);
        assert_eq!(set.as_slots().len(), 4);
        assert!(set.as_slots().fits(9, 40 * 9 + 4) && set.as_slots().fits(9, 999));
        for (depth, area) in [(9, 40 * 9 + 3), (9, 128), (8, 999)] {
            assert!(!set.as_slots().fits(depth, area));
        }
    }

    #[test]
    fn a_position_past_the_lane_is_not_the_next_lane() {
        let set = SlotSet::of(3, [Slot::new(1, 0)]);
        assert!(set.as_slots().contains(Slot::new(1, 0)));
        assert!(!set.as_slots().contains(Slot::new(0, 3)));
    }

    #[test]
    fn trailing_zero_words_do_not_matter() {
        assert_eq!(Slots::from_words(&[5, 0, 0], 4), Slots::from_words(&[5], 4));
        assert!(Slots::from_words(&[0], 4).is_empty());
        assert_eq!(SlotSet::from(Slots::from_words(&[1, 0], 4)), SlotSet::of(4, [Slot::new(0, 0)]));
    }

    #[test]
    fn sets_differ_in_any_word_or_in_their_grid() {
        let set = Slots::from_words(&[5], 4);
        for (words, depth) in [(&[5, 1][..], 4), (&[4], 4), (&[5], 3)] {
            let other = Slots::from_words(words, depth);
            assert_eq!([set == other, other == set], [false; 2]);
        }
    }
}
