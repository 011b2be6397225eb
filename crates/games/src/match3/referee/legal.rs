//! Squares and clusters, and whether a board has a legal move.

use super::cells::Cells;
use super::geometry::NearRun;
use super::runs::{Colors, has_broken_run};
use super::view::BoardView;
use crate::match3::special::Special;
use crate::match3::style::Mode;

impl BoardView<'_> {
    pub(super) fn has_legal_move(&self) -> bool {
        self.has_legal_move_among(&self.colors())
    }

    /// As [`BoardView::has_legal_move`], for a caller that has read the `colors`.
    pub(super) fn has_legal_move_among(&self, colors: &Colors) -> bool {
        let style = self.level.style;
        if style.colorless && self.live_specials().next().is_some() {
            true
        } else if style.mode == Mode::Swap {
            self.has_legal_swap(colors) || style.has_squares() && self.has_near_square(colors)
        } else {
            self.cells().any(|cell| self.is_in_large_cluster(colors, cell))
        }
    }

    pub(super) fn can_tap(&self, cell: usize) -> bool {
        let style = self.level.style;
        style.colorless && self.live_special(cell).is_some()
            || style.mode != Mode::Swap && self.is_in_large_cluster(&self.colors(), cell)
    }

    fn is_in_large_cluster(&self, colors: &Colors, cell: usize) -> bool {
        let size = || self.cluster_among(colors, cell).len();
        !self.is_covered(cell) && size() >= self.level.style.min_group.into()
    }

    pub(super) fn cluster(&self, cell: usize) -> Cells {
        self.cluster_among(&self.colors(), cell)
    }

    fn cluster_among(&self, colors: &Colors, cell: usize) -> Cells {
        self.joined(cell, |other| colors[other] != 0 && colors[other] == colors[cell])
    }

    /// The cells that are joined to `cell` by their sides, and of all of which `holds`.
    pub(super) fn joined(&self, cell: usize, holds: impl Fn(usize) -> bool) -> Cells {
        let mut cells = Cells::default();
        let mut stack = vec![cell];
        while let Some(cell) = stack.pop() {
            if !cells.has(cell) && holds(cell) {
                cells.insert(cell);
                stack.extend(self.beside(cell));
            }
        }
        cells
    }

    /// Each 2×2 of one colour, if the level has squares.
    pub(super) fn squares(&self) -> Vec<Cells> {
        if !self.level.style.has_squares() {
            return Vec::new();
        }
        let colors = self.colors();
        let is_alike = |block: &[usize; 4]| {
            colors[block[0]] != 0 && block.iter().all(|&cell| colors[cell] == colors[block[0]])
        };
        self.blocks().filter(is_alike).map(Cells::from_iter).collect()
    }

    /// Whether one swap would complete a square.
    fn has_near_square(&self, colors: &Colors) -> bool {
        let can_complete = |block: [usize; 4], gap: usize| {
            let color = colors[if gap == block[0] { block[1] } else { block[0] }];
            let brings =
                |cell| !block.contains(&cell) && colors[cell] == color && self.can_swap(cell);
            color != 0
                && block.iter().all(|&cell| (colors[cell] == color) == (cell != gap))
                && self.can_swap(gap)
                && self.beside(gap).any(brings)
        };
        self.blocks().any(|block| block.into_iter().any(|gap| can_complete(block, gap)))
    }

    /// The cells of every 2×2.
    fn blocks(&self) -> impl Iterator<Item = [usize; 4]> {
        let corners = self.cells().filter_map(|cell| Some((cell, self.step(cell, 1, 1)?)));
        corners.map(|(first, last)| [first, first + 1, last - 1, last])
    }

    fn has_legal_swap(&self, colors: &Colors) -> bool {
        if self.geometry.is_plain && has_broken_run(colors, self.geometry) {
            return true;
        }
        let color = |cell: u8| colors[usize::from(cell)];
        let can_complete = |&NearRun { pair: [a, b], gap, sources }: &NearRun| {
            let brings = |&source: &u8| color(source) == color(a) && self.can_swap(source.into());
            color(a) == color(b)
                && color(a) != 0
                && color(a) != color(gap)
                && sources.iter().any(brings)
                && self.can_swap(gap.into())
        };
        let can_pair = |(cell, special): (usize, Special)| {
            self.beside(cell).filter(|&other| self.can_swap(other)).any(|other| {
                self.live_special(other).is_some()
                    || special == Special::ColorBomb && colors[other] > 0
            })
        };
        self.geometry.near_runs.iter().any(can_complete) || self.live_specials().any(can_pair)
    }
}
