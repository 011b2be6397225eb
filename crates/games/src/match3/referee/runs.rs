//! What lines up on a board.

use wide::u8x16;

use super::cells::{Cells, MAX_CELLS};
use super::geometry::Geometry;
use crate::match3::MAX_SIDE;
use crate::match3::piece::Color;

/// The colour of each cell, and then two empty columns.
pub(super) type Colors = [Color; MAX_CELLS + 2 * MAX_SIDE];

/// The bottom or left cell of each three of a colour in a line.
pub(super) struct Threes {
    upright: Cells,
    across: Cells,
    rows: usize,
}

impl Threes {
    /// Compares sixteen cells at a time with their neighbours.
    #[inline(always)]
    pub(super) fn of(colors: &Colors, geometry: &Geometry) -> Threes {
        let rows = geometry.rows.min(MAX_SIDE);
        let area = geometry.is_open.len().min(MAX_CELLS);
        // Each starts so many cells on, and is known to have every block.
        let from = |start: usize| colors[start..][..MAX_CELLS].as_chunks::<16>().0;
        let here = from(0);
        let ways = [[from(1), from(2)], [from(rows), from(2 * rows)]];
        let mut found = [[[0; 2]; MAX_CELLS / 16]; 2];
        for index in 0..area.div_ceil(16).min(MAX_CELLS / 16) {
            let here = u8x16::from_array(here[index]);
            for (found, [next, last]) in found.iter_mut().zip(ways) {
                let next = u8x16::from_array(next[index]);
                let last = u8x16::from_array(last[index]);
                let three = here.simd_eq(next) & here.simd_eq(last) & here.simd_ne(u8x16::ZERO);
                found[index] = (three.to_bitmask() as u16).to_le_bytes();
            }
        }
        let cells = |masks: &[[u8; 2]]| {
            let (halves, _) = masks.as_flattened().as_chunks();
            Cells([u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1])])
        };
        let upright = cells(&found[0]);
        let across = cells(&found[1]);
        Threes { upright: upright.without(geometry.top_rows), across, rows }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.upright.with(self.across).is_empty()
    }

    /// Every cell that is in a run.
    #[inline]
    pub(super) fn cells(&self) -> Cells {
        let across = self.across.stretched(self.rows).stretched(self.rows);
        self.upright.stretched(1).stretched(1).with(across)
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs_one_way(false).chain(self.runs_one_way(true))
    }

    fn runs_one_way(&self, is_across: bool) -> impl Iterator<Item = Run> {
        let (starts, stride) = if is_across { (self.across, self.rows) } else { (self.upright, 1) };
        let firsts = starts.iter().filter(move |cell| !starts.has(cell.wrapping_sub(stride)));
        firsts.map(move |start| {
            let length = 2 + (0..).take_while(|step| starts.has(start + step * stride)).count();
            Run { start, stride, length, is_across }
        })
    }
}

/// Whether some row has four coloured cells side by side, of which both ends and just one more are
/// alike. On a plain board that is a legal swap, and most boards have one.
#[inline(always)]
pub(super) fn has_broken_run(colors: &Colors, geometry: &Geometry) -> bool {
    let rows = geometry.rows;
    let block = |at: usize| u8x16::from_array(*colors[at..].first_chunk().expect("it is padded"));
    (0..geometry.is_open.len().saturating_sub(3 * rows)).step_by(16).any(|start| {
        let column = |column| block(start + column * rows);
        let [a, b, c, d] = [column(0), column(1), column(2), column(3)];
        let is_full = a.min(b).min(c).simd_ne(u8x16::ZERO);
        (is_full & a.simd_eq(d) & (a.simd_eq(b) ^ a.simd_eq(c))).to_bitmask() != 0
    })
}

/// Three or more of a colour in a line.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Its left or bottom cell.
    start: usize,
    stride: usize,
    pub(super) length: usize,
    pub(super) is_across: bool,
}

impl Run {
    pub(super) fn cells(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.length).map(move |step| self.start + step * self.stride)
    }

    /// The left or the upper of two.
    pub(super) fn middle(self) -> Option<usize> {
        let from_end = (self.length - 1) / 2;
        if self.is_across { self.cells().nth(from_end) } else { self.cells().nth_back(from_end) }
    }
}
