//! A plane in the 128-bit registers that every processor of the target has: those of SSE2, NEON
//! or WebAssembly.
//!
//! `wide` will not do: it has no mean, no shift of whole lanes and no count of bits.
#![expect(unsafe_code, reason = "vector instructions")]

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::{uint16x8_t as Register, *};
#[cfg(target_arch = "wasm32")]
use std::arch::wasm32::{v128 as Register, *};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i as Register, *};
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::both::Both;
use super::{Cells, Pack, Plane};

#[derive(Clone, Copy, Debug)]
pub(super) struct Vector(Register);

/// Evaluates the target's own of three expressions.
macro_rules! simd {
    (sse2: $sse2:expr, neon: $neon:expr, wasm: $wasm:expr $(,)?) => {{
        #[cfg(target_arch = "x86_64")]
        // SAFETY: this module is compiled only with SSE2, and these intrinsics touch no memory.
        let result = unsafe { $sse2 };
        #[cfg(target_arch = "aarch64")]
        // SAFETY: this module is compiled only with NEON, and these intrinsics touch no memory.
        let result = unsafe { $neon };
        #[cfg(target_arch = "wasm32")]
        let result = $wasm;
        result
    }};
}

macro_rules! operator {
    ($name:ident, $method:ident, $sse2:ident, $neon:ident, $wasm:ident) => {
        impl $name for Vector {
            type Output = Vector;

            #[inline(always)]
            fn $method(self, other: Vector) -> Vector {
                Vector(simd! {
                    sse2: $sse2(self.0, other.0),
                    neon: $neon(self.0, other.0),
                    wasm: $wasm(self.0, other.0),
                })
            }
        }
    };
}

operator!(BitAnd, bitand, _mm_and_si128, vandq_u16, v128_and);
operator!(BitOr, bitor, _mm_or_si128, vorrq_u16, v128_or);
operator!(BitXor, bitxor, _mm_xor_si128, veorq_u16, v128_xor);

impl Cells for Vector {
    #[inline(always)]
    fn of(bits: u128) -> Vector {
        // SAFETY: both are 16 bytes, of which any are valid.
        Vector(unsafe { transmute::<u128, Register>(bits) })
    }

    #[inline(always)]
    fn without(self, other: Vector) -> Vector {
        Vector(simd! {
            sse2: _mm_andnot_si128(other.0, self.0),
            neon: vbicq_u16(self.0, other.0),
            wasm: v128_andnot(self.0, other.0),
        })
    }

    #[inline(always)]
    fn up(self) -> Vector {
        self.plus(self)
    }

    #[inline(always)]
    fn down(self) -> Vector {
        Vector(simd! {
            sse2: _mm_srli_epi16::<1>(self.0),
            neon: vshrq_n_u16::<1>(self.0),
            wasm: u16x8_shr(self.0, 1),
        })
    }

    #[inline(always)]
    fn left(self) -> Vector {
        Vector(simd! {
            sse2: _mm_srli_si128::<2>(self.0),
            neon: vextq_u16::<1>(self.0, vdupq_n_u16(0)),
            wasm: u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(self.0, u16x8_splat(0)),
        })
    }

    #[inline(always)]
    fn right(self) -> Vector {
        Vector(simd! {
            sse2: _mm_slli_si128::<2>(self.0),
            neon: vextq_u16::<7>(vdupq_n_u16(0), self.0),
            wasm: u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(u16x8_splat(0), self.0),
        })
    }

    #[inline(always)]
    fn plus(self, other: Vector) -> Vector {
        Vector(simd! {
            sse2: _mm_add_epi16(self.0, other.0),
            neon: vaddq_u16(self.0, other.0),
            wasm: u16x8_add(self.0, other.0),
        })
    }

    #[inline(always)]
    fn mean(self, other: Vector) -> Vector {
        Vector(simd! {
            sse2: _mm_avg_epu16(self.0, other.0),
            neon: vhaddq_u16(self.0, other.0),
            wasm: u16x8_avgr(self.0, other.0),
        })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        simd! {
            sse2: _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xffff,
            neon: {
                let words = vreinterpretq_u32_u16(self.0);
                vgetq_lane_u64::<0>(vreinterpretq_u64_u32(vpmaxq_u32(words, words))) == 0
            },
            wasm: !v128_any_true(self.0),
        }
    }
}

impl Plane for Vector {
    type Pack = Both<Vector>;

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        // SAFETY: both are 16 bytes, of which any are valid.
        unsafe { transmute::<Register, u128>(self.0) }
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        simd! {
            sse2: {
                let empty = _mm_cmpeq_epi16(self.0, _mm_setzero_si128());
                !_mm_movemask_epi8(_mm_packs_epi16(empty, empty)) as u32 & 0xff
            },
            neon: {
                let weights = Vector::of(0x0080_0040_0020_0010_0008_0004_0002_0001);
                vaddvq_u16(vandq_u16(vtstq_u16(self.0, self.0), weights.0)).into()
            },
            wasm: u16x8_bitmask(u16x8_ne(self.0, u16x8_splat(0))).into(),
        }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        simd! {
            // SSE2 has no count of bits. This sums those of each pair, each four and each half.
            sse2: {
                let fives = _mm_set1_epi8(0x55);
                let threes = _mm_set1_epi8(0x33);
                let pairs = _mm_sub_epi8(self.0, _mm_and_si128(self.down().0, fives));
                let upper_pairs = _mm_and_si128(_mm_srli_epi16::<2>(pairs), threes);
                let fours = _mm_add_epi8(_mm_and_si128(pairs, threes), upper_pairs);
                let bytes = _mm_add_epi8(fours, _mm_srli_epi16::<4>(fours));
                let bytes = _mm_and_si128(bytes, _mm_set1_epi8(0x0f));
                let halves = _mm_sad_epu8(bytes, _mm_setzero_si128());
                _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_srli_si128::<8>(halves))) as u32
            },
            neon: vaddvq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))).into(),
            wasm: self.bits().count_ones(),
        }
    }
}

impl Pack<Vector> for Vector {
    const FIELDS: usize = 1;

    #[inline(always)]
    fn join(plane: impl Fn(usize) -> Vector) -> Vector {
        plane(0)
    }

    #[inline(always)]
    fn part(self, _: usize) -> Vector {
        self
    }
}

#[cfg(test)]
mod tests {
    use popcade_core::Rng;

    use super::*;
    use crate::puyo::kernel::{Board, rows};
    use crate::puyo::{COLUMNS, Field, HiddenGarbage, Puyo, ROWS};

    /// What each operation makes of two sets of cells.
    fn results<P: Plane>(a: u128, b: u128) -> Vec<u128> {
        let a = P::of(a);
        let b = P::of(b);
        let logic = [a & b, a | b, a ^ b, a.without(b), a.plus(b), a.up().mean(b.up())];
        let shifts = [a.up(), a.down(), a.left(), a.right()].map(|to| to & P::of(rows(ROWS + 1)));
        let numbers = [a.count(), a.columns(), a.meets(b).into()].map(u128::from);
        logic.into_iter().chain(shifts).map(P::bits).chain(numbers).collect()
    }

    #[test]
    fn each_operation_agrees_with_that_on_an_integer() {
        let mut rng = Rng::new(1);
        let mut word = || u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
        for thinning in (0..8).cycle().take(4000) {
            let mut cells = || (0..=thinning).fold(rows(ROWS), |cells, _| cells & word());
            let a = cells();
            let b = cells();
            assert_eq!(results::<Vector>(a, b), results::<u128>(a, b), "{a:x} and {b:x}");
        }
    }

    #[test]
    fn chains_agree_with_those_on_integers() {
        let mut rng = Rng::new(2);
        let mut longest = 0;
        for colors in (1..=5).cycle().take(2000) {
            let mut field = Field::new();
            for column in 0..COLUMNS {
                for row in 0..ROWS - rng.below(6) as usize {
                    let color = Puyo::COLORS[rng.below(colors) as usize];
                    let puyo = if rng.below(10) == 0 { Puyo::Garbage } else { color };
                    field.set(column, row, Some(puyo));
                }
            }
            let mut plain = Board::<u128>::load(&field);
            let mut board = Board::<Vector>::load(&field);
            let chain = plain.resolve(HiddenGarbage::Survives);
            assert_eq!(board.resolve(HiddenGarbage::Survives), chain, "{field:?}");
            assert_eq!(board.field(), plain.field());
            longest = longest.max(chain.length);
        }
        assert!(longest >= 5);
    }
}
