//! Writing a code of three bits, such as a colour, in each cell of a plane.

use wide::bytemuck::cast;
use wide::{u8x16, u64x2};

use super::{Plane, mask, twice};

impl<const N: usize> Plane<N> {
    /// Three planes that hold the three bits of `code` in each of its cells.
    #[inline]
    pub(in crate::match3::engine) fn all_coded(self, code: u8) -> [Self; 3] {
        CODES[usize::from(code) % 8].map(|mask| Self::by_vector(|i| self.0[i] & mask))
    }

    /// Whether no two of its cells share a byte, as is so for those of one row.
    pub(in crate::match3::engine) fn is_sparse(self) -> bool {
        self.words().flat_map(u64::to_le_bytes).all(|byte| byte.count_ones() <= 1)
    }

    /// Three planes that hold, for each of its cells in order, the three bits that `code` gives. It
    /// must be sparse, since one instruction finds the bytes that have a cell.
    #[cfg_attr(inline_hot, inline(always))]
    pub(in crate::match3::engine) fn coded(self, mut code: impl FnMut() -> u8) -> [Self; 3] {
        let mut planes = [Self::EMPTY; 3];
        for (index, cells) in self.0.into_iter().enumerate() {
            let mut bytes = cast::<u64x2, u8x16>(cells).simd_eq(u8x16::ZERO).to_bitmask() ^ 0xffff;
            while bytes != 0 {
                let cell =
                    cells & cast::<u8x16, u64x2>(BYTES[bytes.trailing_zeros() as usize % 16]);
                for (plane, mask) in planes.iter_mut().zip(CODES[usize::from(code()) % 8]) {
                    plane.0[index] |= cell & mask;
                }
                bytes &= bytes - 1;
            }
        }
        planes
    }
}

/// Each byte of a vector alone.
static BYTES: [u8x16; 16] = {
    let mut bytes = [u8x16::ZERO; 16];
    let mut byte = 0;
    while byte < 16 {
        bytes[byte] = u8x16::from_array((0xff_u128 << (8 * byte)).to_le_bytes());
        byte += 1;
    }
    bytes
};

/// For each number under 8, a mask for each of its bits.
static CODES: [[u64x2; 3]; 8] = {
    let mut codes = [[twice(0); 3]; 8];
    let mut code = 0;
    while code < 8 {
        codes[code] = [mask(code & 1 != 0), mask(code & 2 != 0), mask(code & 4 != 0)];
        code += 1;
    }
    codes
};
