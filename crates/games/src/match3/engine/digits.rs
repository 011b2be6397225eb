//! A small number for each cell.

use popcade_core::Slot;

use super::plane::Plane;

/// A plane for each bit of the numbers. 0 means none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits<const N: usize, const BITS: usize>(pub [Plane<N>; BITS]);

impl<const N: usize, const BITS: usize> Digits<N, BITS> {
    /// 0 in every cell.
    pub const ZERO: Self = Digits([Plane::EMPTY; BITS]);

    #[inline]
    pub(super) fn map(mut self, change: impl Fn(Plane<N>) -> Plane<N>) -> Self {
        self.0.iter_mut().for_each(|plane| *plane = change(*plane));
        self
    }

    /// The cells whose number is not 0.
    #[inline]
    pub(super) fn any(&self) -> Plane<N> {
        self.0.iter().fold(Plane::EMPTY, |any, &plane| any | plane)
    }

    /// The cells where the two numbers differ.
    #[inline]
    pub(super) fn differs(&self, other: &Self) -> Plane<N> {
        (0..BITS).fold(Plane::EMPTY, |any, bit| any | (self.0[bit] ^ other.0[bit]))
    }

    /// The cells where the two have the same number, other than 0.
    #[inline]
    pub(super) fn same(&self, other: &Self) -> Plane<N> {
        self.any() - self.differs(other)
    }

    /// Those of `cells` whose number is `value`.
    #[inline]
    pub fn equal(&self, value: u8, cells: Plane<N>) -> Plane<N> {
        (0..BITS)
            .fold(cells, |equal, bit| equal - (self.0[bit] ^ cells.when(value >> bit & 1 == 1)))
    }

    /// The number in a slot.
    #[inline]
    pub fn get(&self, slot: Slot) -> u8 {
        (0..BITS).fold(0, |value, bit| value | u8::from(self.0[bit].has(slot)) << bit)
    }

    /// Writes `value` in each of `cells`.
    #[inline]
    pub fn set(&mut self, cells: Plane<N>, value: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = (*plane - cells) | cells.when(value >> bit & 1 == 1);
        }
    }

    /// Takes one from the numbers of `cells`, none of which may be 0.
    pub(super) fn decrement(&mut self, cells: Plane<N>) {
        let mut borrow = cells;
        for plane in &mut self.0 {
            *plane ^= borrow;
            borrow &= *plane;
        }
    }

    /// Flips the bits that are set in `bits`. Where the numbers are 0, that writes them.
    #[inline]
    pub(super) fn flip(&mut self, bits: [Plane<N>; BITS]) {
        (0..BITS).for_each(|bit| self.0[bit] ^= bits[bit]);
    }
}
