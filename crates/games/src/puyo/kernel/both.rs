//! Two packs worked as one.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Cells, Pack};

/// Nearly every operation of a step waits for the one before it. With those of a second pack in
/// between, the processor has something to do meanwhile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Both<C>(C, C);

macro_rules! on_both {
    ($($method:ident($($other:ident)?)),*) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)?) -> Self {
            Both(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
        }
    )*};
}

impl<C: Cells> BitAnd for Both<C> {
    type Output = Self;
    on_both!(bitand(other));
}

impl<C: Cells> BitOr for Both<C> {
    type Output = Self;
    on_both!(bitor(other));
}

impl<C: Cells> BitXor for Both<C> {
    type Output = Self;
    on_both!(bitxor(other));
}

impl<C: Cells> Cells for Both<C> {
    on_both!(up(), down(), left(), right(), without(other), plus(other), mean(other));

    #[inline(always)]
    fn of(bits: u128) -> Self {
        Both(C::of(bits), C::of(bits))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0 | self.1).is_empty()
    }
}

impl<P, C: Pack<P>> Pack<P> for Both<C> {
    const FIELDS: usize = 2 * C::FIELDS;

    #[inline(always)]
    fn join(plane: impl Fn(usize) -> P) -> Self {
        Both(C::join(&plane), C::join(|index| plane(C::FIELDS + index)))
    }

    #[inline(always)]
    fn part(self, index: usize) -> P {
        if index < C::FIELDS { self.0.part(index) } else { self.1.part(index - C::FIELDS) }
    }
}
