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
    #[inline]
    pub(super) fn of(colors: &Colors, geometry: &Geometry) -> Threes {
        let (rows, area) = (geometry.rows, geometry.is_open.len());
        let block =
            |start: usize| u8x16::from_array(*colors[start..].first_chunk().expect("it is padded"));
        let mut threes = Threes { upright: Cells::default(), across: Cells::default(), rows };
        for word in 0..area.div_ceil(64) {
            let (mut upright, mut across) = (0, 0);
            for start in (64 * word..area.min(64 * word + 64)).step_by(16) {
                let here = block(start);
                let starts = |stride: usize| {
                    let [next, last] = [1, 2].map(|n| here.simd_eq(block(start + n * stride)));
                    let three = next & last & here.simd_ne(u8x16::ZERO);
                    u64::from(three.to_bitmask()) << (start % 64)
                };
                (upright, across) = (upright | starts(1), across | starts(rows));
            }
            threes.upright.0[word] = upright & geometry.headroom.0[word];
            threes.across.0[word] = across;
        }
        threes
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.upright.is_empty() & self.across.is_empty()
    }

    /// Every cell that is in a run.
    #[inline]
    pub(super) fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        for (starts, stride) in [(&self.upright, 1), (&self.across, self.rows)] {
            for start in starts.iter() {
                (0..3).for_each(|step| cells.insert(start + step * stride));
            }
        }
        cells
    }

    /// The runs, gathered into groups that share cells.
    pub(super) fn groups(&self) -> Vec<Vec<Run>> {
        let mut groups: Vec<Vec<Run>> = Vec::new();
        for run in self.runs(false).chain(self.runs(true)) {
            let crosses = |group: &mut Vec<Run>| {
                let mut others = group.iter().flat_map(|other| other.cells());
                others.any(|cell| run.cells().any(|own| own == cell))
            };
            let joined = groups.extract_if(.., crosses).flatten().chain([run]).collect();
            groups.push(joined);
        }
        groups
    }

    fn runs(&self, is_across: bool) -> impl Iterator<Item = Run> {
        let (starts, stride) =
            if is_across { (&self.across, self.rows) } else { (&self.upright, 1) };
        let firsts = starts.iter().filter(move |cell| !starts.has(cell.wrapping_sub(stride)));
        firsts.map(move |start| {
            let length = 2 + (0..).take_while(|step| starts.has(start + step * stride)).count();
            Run { start, stride, length, is_across }
        })
    }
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
}
