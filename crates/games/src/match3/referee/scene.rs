//! The table as a match-3 board: what is where, what lines up, and what could still fall.

use std::ops::Range;

use popcade_core::{Law, Piece, Slot, Slots, Table, Violation};

use crate::match3::MAX_SIDE;
use crate::match3::catalog::Catalog;
use crate::match3::element::{Cause, Element};
use crate::match3::level::Level;
use crate::match3::piece::{Color, Content, Layer, Special};

pub(super) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The fixed facts of a board, by cell. Cells are numbered by column, then from the bottom.
pub(super) struct Geometry {
    rows: usize,
    is_open: Vec<bool>,
    holes: usize,
    /// 1 where a column has two more cells above.
    has_headroom: Vec<u8>,
    pub(super) spawners: Vec<Option<usize>>,
    pub(super) beneath: Vec<Option<usize>>,
    /// The cells that a piece could slide to.
    slopes: Vec<Vec<usize>>,
    /// By kind of piece.
    colors: [Color; 256],
}

impl Geometry {
    pub(super) fn new(level: &Level, catalog: &Catalog) -> Geometry {
        let diagonals = |slot: Slot| {
            let slides = level.slides && level.portals.iter().all(|portal| portal.from != slot);
            let below = |lane: Option<u16>| Some(Slot::new(lane?, slot.position.checked_sub(1)?));
            let sides =
                [slot.lane.checked_sub(1), Some(slot.lane + 1)].into_iter().filter_map(below);
            sides.filter(|&to| slides && level.is_open(to)).map(|to| level.index(to)).collect()
        };
        let color = |kind| Some(catalog.content(level, Piece::new(kind as u8)?)?.color);
        let mut geometry = Geometry {
            rows: level.size.rows.into(),
            is_open: level.slots().map(|slot| level.is_open(slot)).collect(),
            holes: level.slots().filter(|&slot| !level.is_open(slot)).count(),
            has_headroom: level
                .slots()
                .map(|slot| u8::from(slot.position + 2 < level.size.rows))
                .collect(),
            spawners: level
                .slots()
                .map(|slot| level.spawners.iter().position(|s| s.slots.contains(&slot)))
                .collect(),
            beneath: level
                .slots()
                .map(|slot| level.beneath(slot).map(|to| level.index(to)))
                .collect(),
            slopes: level.slots().map(diagonals).collect(),
            colors: std::array::from_fn(|kind| color(kind).unwrap_or(0)),
        };
        if !level.portals.is_empty() {
            let onward = |(from, slopes): (usize, &Vec<usize>)| {
                slopes.iter().copied().filter(|&to| !geometry.leads(to, from)).collect()
            };
            geometry.slopes = geometry.slopes.iter().enumerate().map(onward).collect();
        }
        geometry
    }

    /// Whether falls, portals and slides could take a piece `from` one cell `to` another.
    fn leads(&self, from: usize, to: usize) -> bool {
        let (mut seen, mut stack) = ([false; MAX_CELLS], vec![from]);
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                stack.extend(self.beneath[cell].iter().chain(&self.slopes[cell]));
            }
        }
        seen[to]
    }

    /// Whether every one of `slots` is within the board's bounds.
    #[inline]
    pub(super) fn holds(&self, slots: Slots<'_>) -> bool {
        usize::from(slots.depth()) == self.rows && slots.end() <= self.is_open.len()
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

/// A board at one moment.
pub(super) struct Scene<'a> {
    pub(super) level: &'a Level,
    pub(super) catalog: &'a Catalog,
    geometry: &'a Geometry,
    layers: [&'a [Option<Piece>]; 4],
}

impl<'a> Scene<'a> {
    #[inline]
    pub(super) fn new(
        level: &'a Level,
        catalog: &'a Catalog,
        geometry: &'a Geometry,
        table: &'a Table,
    ) -> Scene<'a> {
        let layers =
            catalog.layers.map(|verbs| verbs.map_or(&[][..], |verbs| table.grid(verbs.grid)));
        Scene { level, catalog, geometry, layers }
    }

    pub(super) fn cells(&self) -> Range<usize> {
        0..self.geometry.is_open.len()
    }

    pub(super) fn holds(&self, slots: Slots<'_>) -> bool {
        self.geometry.holds(slots)
    }

    pub(super) fn is_open(&self, cell: usize) -> bool {
        self.geometry.is_open[cell]
    }

    pub(super) fn slot(&self, cell: usize) -> Slot {
        Slot::from_index(cell, self.level.size.rows)
    }

    pub(super) fn name(&self, cell: usize) -> String {
        format!("({})", self.level.cell(self.slot(cell)))
    }

    /// The cell so many columns right and rows up, hole or not.
    pub(super) fn step(&self, cell: usize, right: isize, up: isize) -> Option<usize> {
        let rows = self.geometry.rows;
        let position = (cell % rows).checked_add_signed(up).filter(|&position| position < rows)?;
        Some((cell / rows).checked_add_signed(right)? * rows + position)
            .filter(|cell| self.cells().contains(cell))
    }

    pub(super) fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .filter_map(move |(right, up)| self.step(cell, right, up))
    }

    #[inline]
    pub(super) fn at(&self, layer: Layer, cell: usize) -> Option<Content> {
        self.catalog.content(self.level, (*self.layers[layer as usize].get(cell)?)?)
    }

    pub(super) fn piece(&self, cell: usize, content: Content) -> Piece {
        self.catalog.piece(self.level, self.slot(cell), content)
    }

    pub(super) fn element(&self, layer: Layer, cell: usize) -> Option<&'a Element> {
        Some(self.level.element(self.at(layer, cell)?.element?))
    }

    #[inline]
    pub(super) fn is_covered(&self, cell: usize) -> bool {
        self.layers[Layer::Cover as usize].get(cell).is_some_and(Option::is_some)
    }

    #[inline]
    pub(super) fn color(&self, cell: usize) -> Color {
        self.at(Layer::Board, cell).map_or(0, |content| content.color)
    }

    /// The special at `cell`, unless it is covered.
    #[inline]
    pub(super) fn live_special(&self, cell: usize) -> Option<Special> {
        self.at(Layer::Board, cell)?.special.filter(|_| !self.is_covered(cell))
    }

    pub(super) fn is_free_plain_tile(&self, cell: usize) -> bool {
        self.at(Layer::Board, cell).is_some_and(Content::is_plain) && !self.is_covered(cell)
    }

    pub(super) fn can_swap(&self, cell: usize) -> bool {
        self.at(Layer::Board, cell).is_some()
            && !self.is_covered(cell)
            && self.element(Layer::Board, cell).is_none_or(|e| e.swaps)
    }

    /// Whether an element waits at `cell` to be collected.
    pub(super) fn is_leaving(&self, cell: usize) -> bool {
        let exits = self
            .element(Layer::Board, cell)
            .is_some_and(|element| element.damaged_by.has(Cause::Exit));
        exits && !self.is_covered(cell) && self.level.exits.contains(&self.slot(cell))
    }

    pub(super) fn is_loose(&self, cell: usize) -> bool {
        let falls = self.at(Layer::Board, cell).is_some()
            && self.element(Layer::Board, cell).is_none_or(|e| e.falls);
        falls && !self.is_covered(cell) && !self.is_leaving(cell)
    }

    /// The colour with which each cell can join a run, and then empty columns.
    fn matchable(&self) -> [Color; MAX_CELLS + 2 * MAX_SIDE + 2] {
        let mut colors = [0; MAX_CELLS + 2 * MAX_SIDE + 2];
        for (color, piece) in colors.iter_mut().zip(self.layers[Layer::Board as usize]) {
            *color = self.geometry.colors[usize::from(piece.map_or(0, Piece::kind))];
        }
        for (cell, color) in
            colors[..self.layers[Layer::Cover as usize].len()].iter_mut().enumerate()
        {
            if self.element(Layer::Cover, cell).is_some_and(|cover| !cover.matches) {
                *color = 0;
            }
        }
        colors
    }

    pub(super) fn runs(&self) -> Vec<Run> {
        self.runs_of(&self.matchable())
    }

    fn runs_of(&self, colors: &[Color]) -> Vec<Run> {
        let (rows, area) = (self.geometry.rows, self.cells().end);
        // Branch-free passes over equal slices, which compile to vector code.
        let from = |offset: usize| &colors[offset..][..area];
        let (here, headroom) = (from(0), &self.geometry.has_headroom[..area]);
        let (up, up2, right, right2) = (from(1), from(2), from(rows), from(2 * rows));
        let mut starts = [0; MAX_CELLS];
        for (i, start) in starts[..area].iter_mut().enumerate() {
            let upright = u8::from((here[i] == up[i]) & (here[i] == up2[i])) & headroom[i];
            let across = u8::from((here[i] == right[i]) & (here[i] == right2[i]));
            *start = (upright | across << 1) * u8::from(here[i] != 0);
        }
        let mut runs = Vec::new();
        let blocks = starts.as_chunks::<8>().0.iter().take(area.div_ceil(8)).enumerate();
        for start in blocks
            .filter(|(_, block)| **block != [0; 8])
            .flat_map(|(block, _)| 8 * block..8 * block + 8)
        {
            for (bit, stride) in [(1, 1), (2, rows)] {
                let has_three = |cell: Option<usize>| {
                    cell.and_then(|cell| starts.get(cell)).is_some_and(|s| s & bit != 0)
                };
                if has_three(Some(start)) && !has_three(start.checked_sub(stride)) {
                    let length =
                        2 + (0..).take_while(|step| has_three(Some(start + step * stride))).count();
                    runs.push(Run { start, stride, length, is_across: bit == 2 });
                }
            }
        }
        runs
    }

    pub(super) fn has_legal_swap(&self) -> bool {
        let pairs = self.cells().flat_map(|a| [(a, self.step(a, 1, 0)), (a, self.step(a, 0, 1))]);
        let mut pairs = pairs
            .filter_map(|(a, b)| Some((a, b?)))
            .filter(|&(a, b)| self.can_swap(a) && self.can_swap(b));
        let colors = self.matchable();
        pairs.any(|(a, b)| {
            let (first, second) = (self.live_special(a), self.live_special(b));
            let zaps =
                |special, other: usize| special == Some(Special::ColorBomb) && colors[other] > 0;
            let mut swapped = colors;
            swapped.swap(a, b);
            first.and(second).is_some()
                || zaps(first, b)
                || zaps(second, a)
                || !self.runs_of(&swapped).is_empty()
        })
    }

    /// Nothing may be left to fall, slide or spawn.
    pub(super) fn check_rest(&self) -> Result<(), Violation> {
        let (geometry, board) = (self.geometry, self.layers[Layer::Board as usize]);
        if usize::from(board.iter().map(|piece| u16::from(piece.is_none())).sum::<u16>())
            == geometry.holes
        {
            return Ok(());
        }
        let is_empty = |cell: usize| self.at(Layer::Board, cell).is_none();
        for cell in self.cells() {
            if geometry.spawners[cell].is_some() && is_empty(cell) {
                return Err(Law::Compaction
                    .broken(format!("the spawner at {} is left empty", self.name(cell))));
            }
            let gap = geometry.beneath[cell]
                .iter()
                .chain(&geometry.slopes[cell])
                .find(|&&to| is_empty(to));
            if let Some(&gap) = gap.filter(|_| self.is_loose(cell)) {
                let (piece, gap) = (self.name(cell), self.name(gap));
                return Err(Law::Compaction
                    .broken(format!("the piece at {piece} could still move to {gap}")));
            }
        }
        Ok(())
    }
}
