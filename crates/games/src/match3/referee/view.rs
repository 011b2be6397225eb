//! The table as a match-3 board: what is where, and what could still move.

use std::ops::Range;

use popcade_core::{Law, Part, Piece, Slot, Table, Violation};

use super::cells::Cells;
use super::geometry::{Geometry, color_of};
use super::opening::allows;
use super::runs::Colors;
use crate::match3::catalog::Catalog;
use crate::match3::element::{Cause, Element};
use crate::match3::level::Level;
use crate::match3::piece::{Color, Content, Layer, PieceSpec};
use crate::match3::special::Special;

/// A board at one moment.
pub(super) struct BoardView<'a> {
    pub(super) level: &'a Level,
    pub(super) catalog: &'a Catalog,
    pub(super) geometry: &'a Geometry,
    layers: [&'a [Option<Piece>]; 4],
}

impl<'a> BoardView<'a> {
    #[inline]
    pub(super) fn new(
        level: &'a Level,
        catalog: &'a Catalog,
        geometry: &'a Geometry,
        table: &'a Table,
    ) -> BoardView<'a> {
        let layers = geometry.grids.map(|grid| grid.map_or(&[][..], |grid| table.grid(grid)));
        BoardView { level, catalog, geometry, layers }
    }

    /// No cells at all for a layer that the level leaves bare.
    #[inline]
    pub(super) fn layer(&self, layer: Layer) -> &'a [Option<Piece>] {
        self.layers[layer as usize]
    }

    pub(super) fn cells(&self) -> Range<usize> {
        0..self.geometry.is_open.len()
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
        self.geometry.neighbors.get(cell).copied().unwrap_or_default().iter()
    }

    #[inline]
    pub(super) fn at(&self, layer: Layer, cell: usize) -> Option<Content> {
        self.catalog.content(self.level, (*self.layer(layer).get(cell)?)?)
    }

    pub(super) fn piece(&self, cell: usize, content: Content) -> Piece {
        self.catalog.piece(self.level, self.slot(cell), content)
    }

    /// What the tile at `cell` turns into, to be `special`.
    pub(super) fn special(&self, cell: usize, special: Special) -> Content {
        let color = if self.level.style.gives_color_to(special) { self.color(cell) } else { 0 };
        Content { color, special: Some(special), ..Content::default() }
    }

    /// A piece of an element, as growth and paint make it.
    pub(super) fn fresh(&self, element: u8) -> Content {
        let count = self.level.element(element).count_for(None);
        Content { element: Some(element), count, ..Content::default() }
    }

    /// Which part of a large piece is at `cell`.
    pub(super) fn part(&self, layer: Layer, cell: usize) -> Option<Part> {
        self.catalog.legend.piece((*self.layer(layer).get(cell)?)?)?.part
    }

    /// Whether `cell` is the first of its piece in slot order.
    pub(super) fn is_first_cell(&self, layer: Layer, cell: usize) -> bool {
        self.part(layer, cell).is_none_or(|part| part.slot == Slot::new(0, 0))
    }

    /// The cells of the piece whose first cell is `corner`.
    pub(super) fn cells_of_piece(&self, layer: Layer, corner: usize) -> Cells {
        let Some(part) = self.part(layer, corner) else { return Cells::from_iter([corner]) };
        let mut cells = Cells::default();
        for right in 0..part.lanes as isize {
            cells.extend((0..part.depth as isize).filter_map(|up| self.step(corner, right, up)));
        }
        cells
    }

    /// Whether chance could make `piece` of `spec` at `cell`.
    #[inline]
    pub(super) fn could_give(&self, spec: &PieceSpec, cell: usize, piece: Piece) -> bool {
        // Plain tiles are the first kinds, and most of what is dealt.
        if spec.any_color && spec.content.is_plain() {
            return piece.kind() <= self.level.colors() && piece.number() == 0;
        }
        let content = self.catalog.content(self.level, piece);
        content.is_some_and(|content| allows(spec, content) && self.piece(cell, content) == piece)
    }

    /// The pieces of `layer` of the kinds that are wanted, with their cells.
    #[inline]
    fn those(
        &self,
        layer: Layer,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, Content)> {
        let is_wanted = |piece: &Option<Piece>| is_wanted(piece.map_or(0, Piece::kind).into());
        let cells = Cells::of_those(self.layer(layer), is_wanted);
        cells.iter().filter_map(move |cell| Some((cell, self.at(layer, cell)?)))
    }

    #[inline]
    pub(super) fn elements(&self, layer: Layer) -> impl Iterator<Item = (usize, Content)> {
        self.those(layer, |kind| self.geometry.elements[kind].is_some())
    }

    pub(super) fn cells_of(&self, element: u8) -> impl Iterator<Item = usize> {
        let pieces = self.elements(self.level.element(element).layer);
        pieces.filter(move |(_, content)| content.element == Some(element)).map(|(cell, _)| cell)
    }

    pub(super) fn countdowns(&self, layer: Layer) -> impl Iterator<Item = (usize, Content)> {
        let counts_down = |index| self.level.element(index).countdown > 0;
        self.elements(layer).filter(move |(_, content)| content.element.is_some_and(counts_down))
    }

    /// The specials that nothing covers, with their cells.
    #[inline]
    pub(super) fn live_specials(&self) -> impl Iterator<Item = (usize, Special)> {
        let specials = self.those(Layer::Board, |kind| self.geometry.is_special[kind]);
        let live = specials.filter(|&(cell, _)| !self.is_covered(cell));
        live.filter_map(|(cell, content)| Some((cell, content.special?)))
    }

    #[inline]
    pub(super) fn element(&self, layer: Layer, cell: usize) -> Option<&'a Element> {
        let piece = (*self.layer(layer).get(cell)?)?;
        let index = self.geometry.elements[usize::from(piece.kind())]?;
        Some(self.level.element(index))
    }

    #[inline]
    pub(super) fn is_covered(&self, cell: usize) -> bool {
        self.layer(Layer::Cover).get(cell).is_some_and(Option::is_some)
    }

    #[inline]
    pub(super) fn color(&self, cell: usize) -> Color {
        self.at(Layer::Board, cell).map_or(0, color_of)
    }

    /// The special at `cell`, unless it is covered.
    #[inline]
    pub(super) fn live_special(&self, cell: usize) -> Option<Special> {
        self.at(Layer::Board, cell)?.special.filter(|_| !self.is_covered(cell))
    }

    pub(super) fn is_free_plain_tile(&self, cell: usize) -> bool {
        self.at(Layer::Board, cell).is_some_and(Content::is_plain) && !self.is_covered(cell)
    }

    pub(super) fn free_tiles(&self, color: Color) -> impl Iterator<Item = usize> {
        self.cells().filter(move |&cell| self.is_free_plain_tile(cell) && self.color(cell) == color)
    }

    #[inline]
    pub(super) fn can_swap(&self, cell: usize) -> bool {
        let swaps = |content: Content| content.element.is_none_or(|e| self.level.element(e).swaps);
        self.at(Layer::Board, cell).is_some_and(swaps) && !self.is_covered(cell)
    }

    /// Whether an element waits at `cell` to be collected.
    pub(super) fn is_leaving(&self, cell: usize) -> bool {
        self.is_on_its_exit(cell) && !self.is_covered(cell)
    }

    #[inline]
    fn is_on_its_exit(&self, cell: usize) -> bool {
        let exits = self
            .element(Layer::Board, cell)
            .is_some_and(|element| element.damaged_by.has(Cause::Exit));
        exits && self.level.exits.contains(&self.slot(cell))
    }

    #[inline]
    pub(super) fn has_piece(&self, cell: usize) -> bool {
        self.layer(Layer::Board).get(cell).is_some_and(Option::is_some)
    }

    #[inline]
    pub(super) fn is_loose(&self, cell: usize) -> bool {
        let falls =
            self.has_piece(cell) && self.element(Layer::Board, cell).is_none_or(|e| e.falls);
        let is_held = self.element(Layer::Cover, cell).is_some_and(|cover| !cover.rides);
        falls && !is_held && !self.is_on_its_exit(cell)
    }

    /// The colour with which each cell can join a run.
    #[inline(always)]
    pub(super) fn colors(&self) -> Colors {
        let mut colors = [0; _];
        self.read_colors(&mut colors);
        colors
    }

    #[inline(never)]
    fn read_colors(&self, colors: &mut Colors) {
        let read = |colors: &mut [Color], pieces: &[Option<Piece>]| {
            for (color, piece) in colors.iter_mut().zip(pieces) {
                *color = piece.map_or(0, Piece::kind);
            }
        };
        // A block of a fixed length takes a few vector instructions.
        let (blocks, rest) = self.layer(Layer::Board).as_chunks::<16>();
        for (colors, block) in colors.as_chunks_mut::<16>().0.iter_mut().zip(blocks) {
            read(colors, block);
        }
        read(&mut colors[16 * blocks.len()..], rest);
        if self.geometry.is_plain {
            return;
        }
        for color in &mut colors[self.cells()] {
            *color = self.geometry.colors[usize::from(*color)];
        }
        for (cell, cover) in self.elements(Layer::Cover) {
            if cover.element.is_some_and(|index| !self.level.element(index).matches) {
                colors[cell] = 0;
            }
        }
    }

    /// Nothing may be left to fall, slide or spawn.
    pub(super) fn check_rest(&self) -> Result<(), Violation> {
        let geometry = self.geometry;
        let board = self.layer(Layer::Board);
        let empty: u16 = board.iter().map(|piece| u16::from(piece.is_none())).sum();
        if usize::from(empty) == geometry.holes {
            return Ok(());
        }
        let is_empty = |cell: usize| board[cell].is_none() && !self.is_covered(cell);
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
                let piece = self.name(cell);
                let gap = self.name(gap);
                return Err(Law::Compaction
                    .broken(format!("the piece at {piece} could still move to {gap}")));
            }
        }
        Ok(())
    }
}
