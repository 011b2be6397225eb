//! A plane in a 128-bit vector register.
#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::Plane;

/// Only `dispatch` names this type, and only on the AVX2 path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vector(__m128i);

macro_rules! sse2 {
    ($call:expr) => {
        // SAFETY: every x86-64 processor has SSE2, and these intrinsics touch no memory.
        unsafe { $call }
    };
}

impl Plane for Vector {
    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: this type is used only once `CpuPath` has found these features.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn of(bits: u128) -> Vector {
        // SAFETY: both are 16 bytes, of which any are valid.
        Vector(unsafe { transmute::<u128, __m128i>(bits) })
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        // SAFETY: both are 16 bytes, of which any are valid.
        unsafe { transmute::<__m128i, u128>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Vector) -> Vector {
        Vector(sse2!(_mm_andnot_si128(other.0, self.0)))
    }

    #[inline(always)]
    fn up(self) -> Vector {
        self.plus(self)
    }

    #[inline(always)]
    fn down(self) -> Vector {
        Vector(sse2!(_mm_srli_epi16::<1>(self.0)))
    }

    #[inline(always)]
    fn left(self) -> Vector {
        Vector(sse2!(_mm_srli_si128::<2>(self.0)))
    }

    #[inline(always)]
    fn right(self) -> Vector {
        Vector(sse2!(_mm_slli_si128::<2>(self.0)))
    }

    #[inline(always)]
    fn plus(self, other: Vector) -> Vector {
        Vector(sse2!(_mm_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mean(self, other: Vector) -> Vector {
        Vector(sse2!(_mm_avg_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        sse2!(_mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128()))) == 0xffff
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        let empty = sse2!(_mm_cmpeq_epi16(self.0, _mm_setzero_si128()));
        !sse2!(_mm_movemask_epi8(_mm_packs_epi16(empty, empty))) as u32 & 0xff
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Vector {
            type Output = Vector;

            #[inline(always)]
            fn $method(self, other: Vector) -> Vector {
                Vector(sse2!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm_and_si128);
operator!(BitOr, bitor, _mm_or_si128);
operator!(BitXor, bitxor, _mm_xor_si128);
