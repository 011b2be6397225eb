//! A set of cells, a bit each.

mod codes;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use popcade_core::Slot;
use wide::u64x2;

use crate::match3::piece::Size;

/// The 128-bit vectors in a plane of up to 12 rows and 10 columns. A build for size has wide
/// planes only.
pub const NARROW: usize = if cfg!(for_size) { WIDE } else { 1 };
/// The 128-bit vectors in a plane of up to 16 rows and 16 columns.
pub const WIDE: usize = 2;

/// Whole columns are packed into 64-bit words at a fixed stride, bottom bit first. So every shift is
/// by a constant, no column straddles two words, and bit order is lane-then-position order.
///
/// `a - b` is the cells of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane<const N: usize>([u64x2; N]);

impl<const N: usize> Default for Plane<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Plane<N> {
    /// No cells.
    pub const EMPTY: Self = Plane([twice(0); N]);
    const WORDS: usize = 2 * N;
    const STRIDE: usize = if N == WIDE { 16 } else { 12 };
    const LANES: usize = 64 / Self::STRIDE;
    const LAST_LANE: usize = (Self::LANES - 1) * Self::STRIDE;
    const USED: u64 = u64::MAX >> (64 - Self::LANES * Self::STRIDE);
    const LANE: u64 = (1 << Self::STRIDE) - 1;
    const TOPS: u64 = (Self::USED / Self::LANE) << (Self::STRIDE - 1);

    pub(in crate::match3) fn fits(size: Size) -> bool {
        usize::from(size.rows) <= Self::STRIDE
            && usize::from(size.columns) <= Self::WORDS * Self::LANES
    }

    #[inline]
    fn by_vector(vector: impl Fn(usize) -> u64x2) -> Self {
        let mut plane = Self::EMPTY;
        let mut index = 0;
        while index < N {
            plane.0[index] = vector(index);
            index += 1;
        }
        plane
    }

    #[inline]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        Self::by_vector(|i| u64x2::from_array([word(2 * i), word(2 * i + 1)]))
    }

    /// 0 past either end.
    #[inline]
    fn vector(&self, index: usize) -> u64x2 {
        if index < N { self.0[index] } else { twice(0) }
    }

    /// 0 past the end.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index / 2).map_or(0, |vector| vector.as_array()[index % 2])
    }

    #[inline]
    fn words(self) -> impl Iterator<Item = u64> {
        (0..Self::WORDS).map(move |index| self.word(index))
    }

    /// The one cell at `slot`, which must fit.
    #[inline]
    pub(super) fn at(slot: Slot) -> Self {
        let bit = Self::bit_of(slot);
        Self::by_vector(|i| BITS[bit % 128] & mask(i == bit / 128))
    }

    pub(super) fn of(slots: impl IntoIterator<Item = Slot>) -> Self {
        slots.into_iter().fold(Self::EMPTY, |plane, slot| plane | Self::at(slot))
    }

    #[inline]
    fn bit_of(slot: Slot) -> usize {
        // Only a narrow plane has spare bits in its words, and it has but two words.
        let lane = usize::from(slot.lane);
        let spare = 64 % Self::STRIDE;
        let start = lane * Self::STRIDE + if lane < Self::LANES { 0 } else { spare };
        (start + usize::from(slot.position)) % (128 * N)
    }

    #[inline]
    pub(super) fn has(&self, slot: Slot) -> bool {
        let bit = Self::bit_of(slot);
        self.word(bit / 64) >> (bit % 64) & 1 == 1
    }

    /// Whether it has no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(twice(0), BitOr::bitor) == twice(0)
    }

    /// Whether the two have a cell in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The number of its cells.
    #[inline]
    pub fn count(self) -> u32 {
        self.words().fold(0, |count, word| count + word.count_ones())
    }

    /// Itself if `keep`, else nothing, with no branch.
    #[inline]
    pub fn when(self, keep: bool) -> Self {
        Self::by_vector(|i| self.0[i] & mask(keep))
    }

    /// Every cell moved one up.
    #[inline]
    pub fn up(self) -> Self {
        Self::by_vector(|i| (self.0[i] & twice(!Self::TOPS)) << 1)
    }

    /// Every cell moved one down.
    #[inline]
    pub fn down(self) -> Self {
        Self::by_vector(|i| self.0[i] >> 1 & twice(!Self::TOPS))
    }

    /// Every cell moved one to the right.
    #[inline]
    pub fn right(self) -> Self {
        Self::by_vector(|i| {
            let before = inner_words(self.vector(i.wrapping_sub(1)), self.0[i]);
            self.0[i] << Self::STRIDE & twice(Self::USED) | before >> Self::LAST_LANE
        })
    }

    /// Every cell moved one to the left.
    #[inline]
    pub fn left(self) -> Self {
        Self::by_vector(|i| {
            let after = inner_words(self.0[i], self.vector(i + 1));
            self.0[i] >> Self::STRIDE | after << Self::LAST_LANE & twice(Self::USED)
        })
    }

    /// Every cell that has one of its cells somewhere above it.
    #[inline]
    pub fn below(self) -> Self {
        let mut all = Self::EMPTY;
        let mut row = self.down();
        while !row.is_empty() {
            all |= row;
            row = row.down();
        }
        all
    }

    /// Itself and the cells above and below.
    #[inline]
    pub(super) fn taller(self) -> Self {
        self | self.up() | self.down()
    }

    /// Itself and the cells to the left and right.
    #[inline]
    pub fn wider(self) -> Self {
        self | self.left() | self.right()
    }

    /// Itself and all that `step` leads to from there, again and again.
    #[inline]
    pub(super) fn grown_by(mut self, step: impl Fn(Self) -> Self) -> Self {
        loop {
            let added = step(self) - self;
            if added.is_empty() {
                return self;
            }
            self |= added;
        }
    }

    /// Those of its cells that stand on one of `gaps`, directly or on others of its cells.
    #[inline]
    pub(super) fn above(self, gaps: Self) -> Self {
        // Adding a gap carries up through the unbroken cells over it, and clears them. Top bits are
        // left out of the sum so that no carry reaches the next column.
        Self::by_vector(|i| {
            let cells = self.0[i];
            let gaps = gaps.0[i] & twice(!Self::TOPS);
            let sum = (cells & twice(!Self::TOPS) | gaps) + gaps;
            cells & (sum ^ twice(!Self::TOPS))
        })
    }

    /// Its first cell alone, or nothing.
    #[inline]
    pub(super) fn first(self) -> Self {
        let first = self.words().position(|word| word != 0);
        let lowest = |word: u64| word & word.wrapping_neg();
        Self::by_word(|i| if first == Some(i) { lowest(self.word(i)) } else { 0 })
    }

    /// Its cells, by lane and then by position.
    #[inline]
    pub fn slots(self) -> impl Iterator<Item = Slot> {
        let mut index = 0;
        let mut word = self.word(0);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = (index < Self::WORDS).then(|| self.word(index))?;
            }
            let bit = word.trailing_zeros();
            word &= word - 1;
            Some(Self::slot_of(index, bit))
        })
    }

    #[inline]
    fn slot_of(word: usize, bit: u32) -> Slot {
        let stride = Self::STRIDE as u32;
        Slot::new((word * Self::LANES) as u16 + (bit / stride) as u16, (bit % stride) as u16)
    }

    /// The cell that has `rank` cells before it, which must exist.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn nth(self, mut rank: u32) -> Slot {
        const FIXED_STEPS: u32 = 5;
        let mut index = 0;
        let mut word = self.word(0);
        for next in 1..Self::WORDS {
            let count = word.count_ones();
            let is_later = rank >= count;
            rank -= select_unpredictable(is_later, count, 0);
            index = select_unpredictable(is_later, next, index);
            word = select_unpredictable(is_later, self.word(next), word);
        }
        // Most ranks are small, and a fixed number of steps has no end to mispredict.
        for step in 0..FIXED_STEPS {
            word &= word.wrapping_sub(u64::from(step < rank));
        }
        (FIXED_STEPS..rank).for_each(|_| word &= word - 1);
        Self::slot_of(index, word.trailing_zeros())
    }

    /// The plane whose columns have these cells, bottom bit first.
    #[inline]
    pub(super) fn from_lanes(lane: impl Fn(usize) -> u16) -> Self {
        Self::by_word(|i| {
            let lanes = (i * Self::LANES..(i + 1) * Self::LANES).rev();
            lanes.fold(0, |word, at| word << Self::STRIDE | u64::from(lane(at)))
        })
    }

    /// The cells of each column, bottom bit first.
    #[inline]
    pub fn lanes(self) -> [u16; 16] {
        let word = |lane: usize| self.word(lane / Self::LANES);
        std::array::from_fn(|at| {
            (word(at) >> (at % Self::LANES * Self::STRIDE) & Self::LANE) as u16
        })
    }

    /// Calls `take` with each cell in slot order, and the number whose bits `planes` hold there.
    #[inline]
    pub(super) fn each_number<const BITS: usize>(
        self,
        planes: &[Plane<N>; BITS],
        mut take: impl FnMut(Slot, u8),
    ) {
        for index in 0..Self::WORDS {
            let mut word = self.word(index);
            while word != 0 {
                let bit = word.trailing_zeros();
                let digit = |plane: &Plane<N>| (plane.word(index) >> bit & 1) as u8;
                let number = planes.iter().rev().fold(0, |number, plane| 2 * number + digit(plane));
                take(Self::slot_of(index, bit), number);
                word &= word - 1;
            }
        }
    }

    /// The cells packed with no space between columns, as events hold them.
    #[inline]
    pub(super) fn packed(self, rows: u16) -> [u64; 4] {
        let rows = usize::from(rows);
        let mut low = 0u128;
        let mut high = 0u128;
        let width = (Self::LANES * rows).clamp(1, 64);
        for word in (0..Self::WORDS).rev().map(|index| self.word(index)) {
            let lanes =
                (0..Self::LANES).rev().map(|lane| word >> (lane * Self::STRIDE) & Self::LANE);
            high = high << width | low >> (128 - width);
            low = low << width | u128::from(lanes.fold(0, |all, lane| all << rows | lane));
        }
        [low, low >> 64, high, high >> 64].map(|word| word as u64)
    }
}

#[inline]
pub(super) fn any_of<const N: usize>([a, b, c, d]: [Plane<N>; 4]) -> Plane<N> {
    a | b | c | d
}

/// The last word of `first`, and the first word of `second`.
#[inline]
fn inner_words(first: u64x2, second: u64x2) -> u64x2 {
    first.interleave_high(first).interleave_low(second)
}

/// A build for size would make `[word; 2]` a loop, and call it for every constant.
#[inline(always)]
const fn twice(word: u64) -> u64x2 {
    u64x2::from_array([word, word])
}

#[inline]
const fn mask(keep: bool) -> u64x2 {
    twice((keep as u64).wrapping_neg())
}

/// Each bit of a vector alone.
static BITS: [u64x2; 128] = {
    let mut bits = [twice(0); 128];
    let mut bit = 0;
    while bit < 64 {
        bits[bit] = u64x2::from_array([1 << bit, 0]);
        bits[64 + bit] = u64x2::from_array([0, 1 << bit]);
        bit += 1;
    }
    bits
};

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $Op for Plane<N> {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self::by_vector(|i| {
                    let $a = self.0[i];
                    let $b = other.0[i];
                    $word
                })
            }
        }

        impl<const N: usize> $Assign for Plane<N> {
            #[inline]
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
