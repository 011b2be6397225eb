//! A set of cells, a bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use popcade_core::Slot;

use crate::match3::piece::Size;

/// The words in a plane of up to 12 rows and 10 columns.
pub(in crate::match3) const NARROW: usize = 2;
/// The words in a plane of up to 16 rows and 16 columns.
pub(in crate::match3) const WIDE: usize = 4;

/// Whole columns are packed into words at a fixed stride, bottom bit first. So every shift is by a
/// constant, no column straddles two words, and bit order is lane-then-position order.
///
/// `a - b` is the cells of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(in crate::match3) struct Plane<const N: usize>([u64; N]);

impl<const N: usize> Default for Plane<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Plane<N> {
    pub(super) const EMPTY: Self = Plane([0; N]);
    const STRIDE: usize = if N == NARROW { 12 } else { 16 };
    const LANES: usize = 64 / Self::STRIDE;
    const USED: u64 = u64::MAX >> (64 - Self::LANES * Self::STRIDE);
    const LANE: u64 = (1 << Self::STRIDE) - 1;
    const BOTTOMS: u64 = Self::USED / Self::LANE;
    const TOPS: u64 = Self::BOTTOMS << (Self::STRIDE - 1);

    pub(in crate::match3) fn fits(size: Size) -> bool {
        usize::from(size.rows) <= Self::STRIDE && usize::from(size.columns) <= N * Self::LANES
    }

    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; N];
        let mut index = 0;
        while index < N {
            words[index] = word(index);
            index += 1;
        }
        Plane(words)
    }

    /// The one cell at `slot`, which must fit.
    #[inline(always)]
    pub(super) fn at(slot: Slot) -> Self {
        let (word, bit) = Self::locate(slot);
        Self::by_word(|index| u64::from(index == word) << bit)
    }

    pub(super) fn of(slots: impl IntoIterator<Item = Slot>) -> Self {
        slots.into_iter().fold(Self::EMPTY, |plane, slot| plane | Self::at(slot))
    }

    #[inline(always)]
    fn locate(slot: Slot) -> (usize, usize) {
        let lane = usize::from(slot.lane);
        (lane / Self::LANES % N, lane % Self::LANES * Self::STRIDE + usize::from(slot.position))
    }

    #[inline(always)]
    pub(super) fn has(&self, slot: Slot) -> bool {
        let (word, bit) = Self::locate(slot);
        self.0[word] >> bit & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones())
    }

    /// Itself if `keep`, else nothing, with no branch.
    #[inline(always)]
    pub(super) fn when(self, keep: bool) -> Self {
        let mask = u64::from(keep).wrapping_neg();
        Self::by_word(|i| self.0[i] & mask)
    }

    /// Every cell moved one up.
    #[inline(always)]
    pub(super) fn up(self) -> Self {
        Self::by_word(|i| (self.0[i] & !Self::TOPS) << 1)
    }

    #[inline(always)]
    pub(super) fn down(self) -> Self {
        Self::by_word(|i| self.0[i] >> 1 & !Self::TOPS)
    }

    #[inline(always)]
    pub(super) fn right(self) -> Self {
        let carry =
            |i: usize| if i > 0 { self.0[i - 1] >> ((Self::LANES - 1) * Self::STRIDE) } else { 0 };
        Self::by_word(|i| self.0[i] << Self::STRIDE & Self::USED | carry(i))
    }

    #[inline(always)]
    pub(super) fn left(self) -> Self {
        let carry = |i: usize| {
            if i + 1 < N { self.0[i + 1] << ((Self::LANES - 1) * Self::STRIDE) } else { 0 }
        };
        Self::by_word(|i| self.0[i] >> Self::STRIDE | carry(i) & Self::USED)
    }

    /// The cells beside its cells, on four sides.
    #[inline(always)]
    pub(super) fn beside(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// Itself and the cells above and below.
    #[inline(always)]
    pub(super) fn taller(self) -> Self {
        self | self.up() | self.down()
    }

    #[inline(always)]
    pub(super) fn wider(self) -> Self {
        self | self.left() | self.right()
    }

    /// Those of its cells that stand on one of `gaps`, directly or on others of its cells.
    #[inline(always)]
    pub(super) fn above(self, gaps: Self) -> Self {
        // Adding a gap carries up through the unbroken cells over it, and clears them. Top bits are
        // left out of the sum so that no carry reaches the next column.
        Self::by_word(|i| {
            let (cells, gaps) = (self.0[i], gaps.0[i] & !Self::TOPS);
            let sum = (cells & !Self::TOPS | gaps).wrapping_add(gaps);
            cells & !(sum ^ Self::TOPS)
        })
    }

    /// Its first cell alone, or nothing.
    #[inline(always)]
    pub(super) fn first(self) -> Self {
        let word = self.0.iter().position(|&word| word != 0);
        Self::by_word(|i| if word == Some(i) { self.0[i] & self.0[i].wrapping_neg() } else { 0 })
    }

    /// Its cells, by lane and then by position.
    #[inline(always)]
    pub(super) fn slots(mut self) -> impl Iterator<Item = Slot> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(Self::slot_of(word, bit))
        })
    }

    #[inline(always)]
    fn slot_of(word: usize, bit: u32) -> Slot {
        let stride = Self::STRIDE as u32;
        Slot::new((word * Self::LANES) as u16 + (bit / stride) as u16, (bit % stride) as u16)
    }

    /// The cell that has `rank` cells before it, which must exist.
    #[inline(always)]
    pub(super) fn nth(self, mut rank: u32) -> Slot {
        let (mut index, mut word) = (0, self.0[0]);
        for next in 1..N {
            let count = word.count_ones();
            let is_later = rank >= count;
            rank -= if is_later { count } else { 0 };
            index = if is_later { next } else { index };
            word = if is_later { self.0[next] } else { word };
        }
        (0..rank).for_each(|_| word &= word - 1);
        Self::slot_of(index, word.trailing_zeros())
    }

    /// Three planes that hold, for each of its cells in order, the three bits that `code` gives.
    #[inline(always)]
    pub(super) fn coded(self, mut code: impl FnMut() -> u8) -> [Self; 3] {
        let mut planes = [Self::EMPTY; 3];
        for (index, mut cells) in self.0.into_iter().enumerate() {
            let mut words = [0; 3];
            while cells != 0 {
                let (cell, code) = (cells & cells.wrapping_neg(), u64::from(code()));
                cells ^= cell;
                words = [
                    words[0] | (cell * (code & 1)),
                    words[1] | (cell * (code >> 1 & 1)),
                    words[2] | (cell * (code >> 2)),
                ];
            }
            (0..3).for_each(|bit| planes[bit].0[index] = words[bit]);
        }
        planes
    }

    /// The cells of each column, bottom bit first.
    #[inline(always)]
    pub(super) fn lanes(self) -> [u16; 16] {
        let word = |lane: usize| self.0.get(lane / Self::LANES).copied().unwrap_or(0);
        std::array::from_fn(|at| {
            (word(at) >> (at % Self::LANES * Self::STRIDE) & Self::LANE) as u16
        })
    }

    /// The cells packed with no space between columns, as events hold them. The fifth word is
    /// always 0: it spares the last column a special case.
    #[inline]
    pub(super) fn packed(self, rows: u16) -> [u64; 5] {
        let (rows, mut packed) = (usize::from(rows), [0; 5]);
        for (index, word) in self.0.into_iter().enumerate() {
            let lanes = (0..Self::LANES)
                .map(|lane| (word >> (lane * Self::STRIDE) & Self::LANE) << (lane * rows));
            let start = index * Self::LANES * rows;
            let spread = u128::from(lanes.fold(0, BitOr::bitor)) << (start % 64);
            packed[start / 64 % 4] |= spread as u64;
            packed[start / 64 % 4 + 1] |= (spread >> 64) as u64;
        }
        packed
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $Op for Plane<N> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self::by_word(|i| {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    $word
                })
            }
        }

        impl<const N: usize> $Assign for Plane<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// A small number for each cell, a plane for each of its bits. 0 means none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digits<const N: usize, const BITS: usize>(pub(super) [Plane<N>; BITS]);

impl<const N: usize, const BITS: usize> Digits<N, BITS> {
    pub(super) const ZERO: Self = Digits([Plane::EMPTY; BITS]);

    #[inline(always)]
    pub(super) fn map(mut self, change: impl Fn(Plane<N>) -> Plane<N>) -> Self {
        self.0.iter_mut().for_each(|plane| *plane = change(*plane));
        self
    }

    /// The cells whose number is not 0.
    #[inline(always)]
    pub(super) fn any(&self) -> Plane<N> {
        self.0.iter().fold(Plane::EMPTY, |any, &plane| any | plane)
    }

    /// The cells where the two numbers differ.
    #[inline(always)]
    pub(super) fn differs(&self, other: &Self) -> Plane<N> {
        (0..BITS).fold(Plane::EMPTY, |any, bit| any | (self.0[bit] ^ other.0[bit]))
    }

    /// Those of `cells` whose number is `value`.
    #[inline(always)]
    pub(super) fn equal(&self, value: u8, cells: Plane<N>) -> Plane<N> {
        (0..BITS)
            .fold(cells, |equal, bit| equal - (self.0[bit] ^ cells.when(value >> bit & 1 == 1)))
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: Slot) -> u8 {
        (0..BITS).fold(0, |value, bit| value | u8::from(self.0[bit].has(slot)) << bit)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cells: Plane<N>, value: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = (*plane - cells) | cells.when(value >> bit & 1 == 1);
        }
    }

    /// Takes one from the numbers of `cells`, none of which may be 0.
    pub(super) fn decrement(&mut self, cells: Plane<N>) {
        let mut borrow = cells;
        for plane in &mut self.0 {
            (*plane, borrow) = (*plane ^ borrow, borrow - *plane);
        }
    }
}

#[cfg(test)]
mod tests {
    use popcade_core::{Rng, SlotSet, Slots};

    use super::*;

    fn agrees_with_lists_of_slots<const N: usize>(size: Size) {
        let mut rng = Rng::new(1);
        let all =
            || (0..size.columns).flat_map(|lane| (0..size.rows).map(move |at| Slot::new(lane, at)));
        for _ in 0..50 {
            let cells: Vec<Slot> = all().filter(|_| rng.below(4) > 0).collect();
            let gaps: Vec<Slot> =
                all().filter(|slot| !cells.contains(slot) && rng.below(2) > 0).collect();
            let plane = Plane::<N>::of(cells.iter().copied());
            assert_eq!(plane.slots().collect::<Vec<_>>(), cells);
            assert_eq!((0..plane.count()).map(|rank| plane.nth(rank)).collect::<Vec<_>>(), cells);
            let set = SlotSet::of(size.rows, cells.iter().copied());
            assert_eq!(Slots::from_words(&plane.packed(size.rows), size.rows), set.as_slots());
            for (moved, lanes, rows) in [
                (plane.up(), 0, 1),
                (plane.down(), 0, -1),
                (plane.left(), -1, 0),
                (plane.right(), 1, 0),
            ] {
                let source = |s: &Slot| {
                    Slot::new(
                        s.lane.wrapping_add_signed(-lanes),
                        s.position.wrapping_add_signed(-rows),
                    )
                };
                assert_eq!(
                    moved & Plane::of(all()),
                    Plane::of(all().filter(|slot| cells.contains(&source(slot))))
                );
            }
            let hangs = |slot: &Slot| {
                let mut below = (0..slot.position).rev().map(|at| Slot::new(slot.lane, at));
                below.find(|slot| !cells.contains(slot)).is_some_and(|slot| gaps.contains(&slot))
            };
            assert_eq!(
                plane.above(Plane::of(gaps.iter().copied())),
                Plane::of(cells.iter().copied().filter(hangs))
            );
        }
    }

    #[test]
    fn planes_agree_with_lists_of_slots() {
        agrees_with_lists_of_slots::<NARROW>(Size { rows: 12, columns: 10 });
        agrees_with_lists_of_slots::<NARROW>(Size { rows: 7, columns: 9 });
        agrees_with_lists_of_slots::<WIDE>(Size { rows: 16, columns: 16 });
        agrees_with_lists_of_slots::<WIDE>(Size { rows: 13, columns: 11 });
    }
}
