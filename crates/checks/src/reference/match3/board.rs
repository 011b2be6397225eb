//! The pieces in the cells.

use super::PlainMatch3;
use super::element::Element;
use super::grid::{BOARD, COVER};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Plain,
    Row,
    Column,
    Wrapped,
    ColorBomb,
    Flyer,
    Armed,
    ArmedWide,
    Element(usize),
}

impl Kind {
    /// What goals and points call a special.
    pub(super) fn family(self) -> Option<&'static str> {
        match self {
            Kind::Row | Kind::Column => Some("striped"),
            Kind::Wrapped => Some("wrapped"),
            Kind::ColorBomb => Some("color_bomb"),
            Kind::Flyer => Some("flyer"),
            _ => None,
        }
    }

    pub(super) fn is_special(self) -> bool {
        !matches!(self, Kind::Plain | Kind::Element(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    pub(super) kind: Kind,
    /// From 1; 0 is none.
    pub(super) color: u8,
    /// The colour that a colour bomb remembers.
    pub(super) memory: u8,
    /// Tells one piece of an element from another, wherever it goes. Tiles have 0.
    pub(super) id: u32,
    /// The colours that an element still needs, and then zeros.
    pub(super) needs: [u8; 8],
    /// An element's hit points, or the moves on its countdown.
    pub(super) left: u8,
    /// The rows and columns of the whole, and this part's among them.
    pub(super) size: (usize, usize),
    pub(super) part: (usize, usize),
}

impl Piece {
    pub(super) fn new(kind: Kind, color: u8) -> Piece {
        Piece { kind, color, memory: 0, id: 0, needs: [0; 8], left: 0, size: (1, 1), part: (0, 0) }
    }

    /// Whether this part is the first of its piece in slot order.
    pub(super) fn is_first_part(self) -> bool {
        self.part == (self.size.0 - 1, 0)
    }

    pub(super) fn element(self) -> Option<usize> {
        if let Kind::Element(index) = self.kind { Some(index) } else { None }
    }
}

impl PlainMatch3 {
    pub(super) fn cells_where(&self, holds: impl Fn(usize) -> bool) -> Vec<usize> {
        let grid = &self.level.grid;
        grid.cells().filter(|&cell| grid.is_open[cell] && holds(cell)).collect()
    }

    pub(super) fn element(&self, layer: usize, cell: usize) -> Option<&Element> {
        Some(&self.level.elements[self.layers[layer][cell]?.element()?])
    }

    /// The element at `cell`, unless its piece has no hit point left.
    pub(super) fn unspent(&self, layer: usize, cell: usize) -> Option<&Element> {
        let left = self.layers[layer][cell]?.left;
        self.element(layer, cell).filter(|element| left > 0 || element.countdown > 0)
    }

    /// Puts a new piece of one cell in place of whatever is there.
    pub(super) fn place(&mut self, layer: usize, cell: usize, piece: Piece) {
        self.last_id += 1;
        let id = if piece.element().is_some() { self.last_id } else { 0 };
        self.layers[layer][cell] = Some(Piece { id, ..piece });
    }

    /// The first cell of each element of `layer`.
    pub(super) fn pieces(&self, layer: usize) -> Vec<usize> {
        let is_first = |piece: Piece| piece.element().is_some() && piece.is_first_part();
        self.cells_where(|cell| self.layers[layer][cell].is_some_and(is_first))
    }

    /// The piece on the board, unless it has a cover.
    pub(super) fn uncovered(&self, cell: usize) -> Option<Piece> {
        self.layers[BOARD][cell].filter(|_| self.layers[COVER][cell].is_none())
    }

    pub(super) fn is_plain(&self, cell: usize) -> bool {
        self.uncovered(cell).is_some_and(|piece| piece.kind == Kind::Plain)
    }

    pub(super) fn is_special(&self, cell: usize) -> bool {
        self.uncovered(cell).is_some_and(|piece| piece.kind.is_special())
    }

    /// Whether an uncovered element rests here on an exit that it leaves by.
    pub(super) fn is_leaving(&self, cell: usize) -> bool {
        let is_on_exit = self.level.grid.is_exit[cell] && self.uncovered(cell).is_some();
        is_on_exit && self.element(BOARD, cell).is_some_and(|element| element.by_exit)
    }

    pub(super) fn can_swap(&self, cell: usize) -> bool {
        self.uncovered(cell).is_some() && self.element(BOARD, cell).is_none_or(|e| e.swaps)
    }

    /// The cells of the element that has a part at `cell`, in slot order.
    pub(super) fn whole(&self, layer: usize, cell: usize) -> Vec<usize> {
        let id = |cell: usize| self.layers[layer][cell].map(|piece| piece.id);
        self.cells_where(|other| id(other) == id(cell))
    }
}
