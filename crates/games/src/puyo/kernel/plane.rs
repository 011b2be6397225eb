//! A bit for each cell, in whichever kind of register is fastest.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::cpu::CpuPath;

/// A set of cells in each of one or more fields. A field has eight lanes of 16 bits, of which the
/// first six are its columns.
///
/// The four shifts may leave stray bits outside a field, so mask what they give.
pub trait Cells:
    Copy + Debug + Send + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// These bits in every field.
    fn of(bits: u128) -> Self;
    /// The cells that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// Each cell moved a row up.
    fn up(self) -> Self;
    /// Each cell moved a row down.
    fn down(self) -> Self;
    /// Each cell moved a column to the left.
    fn left(self) -> Self;
    /// Each cell moved a column to the right.
    fn right(self) -> Self;
    /// The sum in each lane, none of which may overflow.
    fn plus(self, other: Self) -> Self;
    /// Half the sum in each lane, each of which must be even.
    fn mean(self, other: Self) -> Self;
    /// Whether it has no cell.
    fn is_empty(self) -> bool;

    /// Whether it shares a cell with `other`.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The cells that share a side with one of these.
    #[inline(always)]
    fn neighbors(self) -> Self {
        (self.up() | self.down()) | (self.left() | self.right())
    }
}

/// The cells of one field.
pub trait Plane: Cells {
    /// As many planes as its CPU path does best to work on together.
    type Pack: Pack<Self>;

    /// Runs `work`, and all that is inlined into it, with this plane's instructions.
    fn enter<R>(work: impl FnOnce() -> R) -> R;
    /// Its bits.
    fn bits(self) -> u128;
    /// A bit for each lane that has a cell.
    fn columns(self) -> u32;

    /// The number of cells.
    #[inline(always)]
    fn count(self) -> u32 {
        self.bits().count_ones()
    }
}

/// Planes of several fields, side by side.
pub trait Pack<P>: Cells {
    /// How many.
    const FIELDS: usize;

    /// Joins the planes that `plane` gives for `0..FIELDS`.
    fn join(plane: impl Fn(usize) -> P) -> Self;
    /// One of its planes.
    fn part(self, index: usize) -> P;
}

/// Work that can be done with any plane.
pub trait Job {
    /// What it gives.
    type Output;
    /// Does it. Mark this `#[inline(always)]`.
    fn run<P: Plane>(self) -> Self::Output;
}

/// The plane that every processor of the target can run.
#[cfg(has_vectors)]
type Baseline = super::vector::Vector;
#[cfg(not(has_vectors))]
type Baseline = u128;

/// Does `job` with the plane of the current CPU path.
#[inline]
pub fn dispatch<J: Job>(job: J) -> J::Output {
    match CpuPath::current() {
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx2 => with::<super::x86::Avx2, J>(job),
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx512 => with::<super::x86::Avx512, J>(job),
        _ => with::<Baseline, J>(job),
    }
}

/// As [`dispatch`], for a search. Each copy of one takes seconds to compile, so only a build for
/// speed has a copy for each CPU path.
#[inline]
pub fn dispatch_search<J: Job>(job: J) -> J::Output {
    if const { cfg!(inline_hot) } { dispatch(job) } else { with::<Baseline, J>(job) }
}

#[inline(always)]
fn with<P: Plane, J: Job>(job: J) -> J::Output {
    P::enter(
        #[inline(always)]
        || job.run::<P>(),
    )
}

impl Cells for u128 {
    #[inline(always)]
    fn of(bits: u128) -> u128 {
        bits
    }

    #[inline(always)]
    fn without(self, other: u128) -> u128 {
        self & !other
    }

    #[inline(always)]
    fn up(self) -> u128 {
        by_halves(self, 0, |half, _| half << 1)
    }

    #[inline(always)]
    fn down(self) -> u128 {
        by_halves(self, 0, |half, _| half >> 1)
    }

    #[inline(always)]
    fn left(self) -> u128 {
        self >> 16
    }

    #[inline(always)]
    fn right(self) -> u128 {
        self << 16
    }

    #[inline(always)]
    fn plus(self, other: u128) -> u128 {
        by_halves(self, other, u64::wrapping_add)
    }

    #[inline(always)]
    fn mean(self, other: u128) -> u128 {
        self.plus(other).down()
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == 0
    }
}

impl Plane for u128 {
    type Pack = u128;

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        self
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        (0..8).fold(0, |bits, lane| bits | u32::from((self >> (16 * lane)) as u16 != 0) << lane)
    }
}

impl Pack<u128> for u128 {
    const FIELDS: usize = 1;

    #[inline(always)]
    fn join(plane: impl Fn(usize) -> u128) -> u128 {
        plane(0)
    }

    #[inline(always)]
    fn part(self, _: usize) -> u128 {
        self
    }
}

/// No column straddles the halves, so work within columns needs no carry between them.
#[inline(always)]
fn by_halves(a: u128, b: u128, work: impl Fn(u64, u64) -> u64) -> u128 {
    let high = work((a >> 64) as u64, (b >> 64) as u64);
    u128::from(high) << 64 | u128::from(work(a as u64, b as u64))
}
