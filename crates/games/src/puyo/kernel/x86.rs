//! Planes in 128-bit vector registers, and packs of them in wider ones.
//!
//! Only `dispatch` names these types, each on a CPU path that has its instructions.
#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::both::Both;
use super::{Cells, Pack, Plane};

/// A plane on the AVX2 path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(__m128i);

/// A plane on the AVX-512 path, where the compiler joins two logical operations into one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(__m128i);

#[derive(Clone, Copy, Debug)]
pub(super) struct Two(__m256i);

#[derive(Clone, Copy, Debug)]
pub(super) struct Four(__m512i);

macro_rules! simd {
    ($call:expr) => {
        // SAFETY: a type of this module is used only once `CpuPath` has found the features of its
        // path, and these intrinsics touch no memory.
        unsafe { $call }
    };
}

#[inline(always)]
fn register(bits: u128) -> __m128i {
    // SAFETY: both are 16 bytes, of which any are valid.
    unsafe { transmute::<u128, __m128i>(bits) }
}

macro_rules! operator {
    ($type:ident, $name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for $type {
            type Output = $type;

            #[inline(always)]
            fn $method(self, other: $type) -> $type {
                $type(simd!($intrinsic(self.0, other.0)))
            }
        }
    };
}

macro_rules! cells {
    (
        $type:ident: $and:ident, $or:ident, $xor:ident, $and_not:ident, $add:ident, $mean:ident,
        $down:ident, $left:ident, $right:ident,
        |$one:ident| $broadcast:expr, |$all:ident| $is_zero:expr
    ) => {
        operator!($type, BitAnd, bitand, $and);
        operator!($type, BitOr, bitor, $or);
        operator!($type, BitXor, bitxor, $xor);

        impl Cells for $type {
            #[inline(always)]
            fn of($one: u128) -> $type {
                $type($broadcast)
            }

            #[inline(always)]
            fn without(self, other: $type) -> $type {
                $type(simd!($and_not(other.0, self.0)))
            }

            #[inline(always)]
            fn up(self) -> $type {
                self.plus(self)
            }

            #[inline(always)]
            fn down(self) -> $type {
                $type(simd!($down::<1>(self.0)))
            }

            #[inline(always)]
            fn left(self) -> $type {
                $type(simd!($left::<2>(self.0)))
            }

            #[inline(always)]
            fn right(self) -> $type {
                $type(simd!($right::<2>(self.0)))
            }

            #[inline(always)]
            fn plus(self, other: $type) -> $type {
                $type(simd!($add(self.0, other.0)))
            }

            #[inline(always)]
            fn mean(self, other: $type) -> $type {
                $type(simd!($mean(self.0, other.0)))
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                let $all = self.0;
                simd!($is_zero)
            }
        }
    };
}

macro_rules! plane {
    ($type:ident, $pack:ty, $features:literal) => {
        cells! {
            $type: _mm_and_si128, _mm_or_si128, _mm_xor_si128, _mm_andnot_si128, _mm_add_epi16,
            _mm_avg_epu16, _mm_srli_epi16, _mm_srli_si128, _mm_slli_si128,
            |bits| register(bits), |all| _mm_testz_si128(all, all) != 0
        }

        impl Plane for $type {
            type Pack = $pack;

            #[inline(always)]
            fn enter<R>(work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: this type is used only once `CpuPath` has found these features.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn bits(self) -> u128 {
                // SAFETY: both are 16 bytes, of which any are valid.
                unsafe { transmute::<__m128i, u128>(self.0) }
            }

            #[inline(always)]
            fn columns(self) -> u32 {
                let empty = simd!(_mm_cmpeq_epi16(self.0, _mm_setzero_si128()));
                !simd!(_mm_movemask_epi8(_mm_packs_epi16(empty, empty))) as u32 & 0xff
            }
        }
    };
}

plane!(Avx2, Both<Two>, "avx2,bmi1,bmi2,lzcnt,popcnt");
plane!(Avx512, Four, "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl");

cells! {
    Two: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_andnot_si256,
    _mm256_add_epi16, _mm256_avg_epu16, _mm256_srli_epi16, _mm256_bsrli_epi128, _mm256_bslli_epi128,
    |bits| simd!(_mm256_broadcastsi128_si256(register(bits))),
    |all| _mm256_testz_si256(all, all) != 0
}

cells! {
    Four: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_andnot_si512,
    _mm512_add_epi16, _mm512_avg_epu16, _mm512_srli_epi16, _mm512_bsrli_epi128, _mm512_bslli_epi128,
    |bits| simd!(_mm512_broadcast_i32x4(register(bits))),
    |all| _mm512_test_epi64_mask(all, all) == 0
}

impl Pack<Avx2> for Two {
    const FIELDS: usize = 2;

    #[inline(always)]
    fn join(plane: impl Fn(usize) -> Avx2) -> Two {
        Two(simd!(_mm256_set_m128i(plane(1).0, plane(0).0)))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Avx2 {
        Avx2(match index {
            0 => simd!(_mm256_castsi256_si128(self.0)),
            _ => simd!(_mm256_extracti128_si256::<1>(self.0)),
        })
    }
}

impl Pack<Avx512> for Four {
    const FIELDS: usize = 4;

    #[inline(always)]
    fn join(plane: impl Fn(usize) -> Avx512) -> Four {
        let low = simd!(_mm256_set_m128i(plane(1).0, plane(0).0));
        let high = simd!(_mm256_set_m128i(plane(3).0, plane(2).0));
        Four(simd!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Avx512 {
        Avx512(match index {
            0 => simd!(_mm512_castsi512_si128(self.0)),
            1 => simd!(_mm512_extracti32x4_epi32::<1>(self.0)),
            2 => simd!(_mm512_extracti32x4_epi32::<2>(self.0)),
            _ => simd!(_mm512_extracti32x4_epi32::<3>(self.0)),
        })
    }
}
