//! Pieces and cells.

use popcade::frame::{Area, Cell, Color, Piece, PieceKind, PlacedPiece};

use crate::error::unmarshalled;
use crate::results::result;

/// The colours of tiles and puyos.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadeColor {
    /// It has none.
    None = 0,
    /// Red, which is 1 in a level file.
    Red = 1,
    /// Green.
    Green = 2,
    /// Blue.
    Blue = 3,
    /// Yellow.
    Yellow = 4,
    /// Purple.
    Purple = 5,
    /// Orange.
    Orange = 6,
    /// Cyan.
    Cyan = 7,
}

/// What a piece is, apart from its colour.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadePieceKind {
    /// A plain tile, or a puyo.
    Plain = 0,
    /// A striped tile that clears its row.
    Row = 1,
    /// A striped tile that clears its column.
    Column = 2,
    /// A wrapped tile.
    Wrapped = 3,
    /// A wrapped tile between its two blasts.
    Armed = 4,
    /// A colour bomb.
    ColorBomb = 5,
    /// A garbage puyo.
    Garbage = 6,
    /// A playing card.
    Card = 7,
    /// What a level or another engine declares, such as a crate or jelly. The legend tells which.
    Element = 8,
    /// A special that flies to another cell.
    Flyer = 9,
    /// A hard garbage puyo.
    HardGarbage = 10,
}

/// The parts of a table.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadeArea {
    /// Where pieces match and fall: a match-3 board, or a Puyo field with its hidden row.
    Board = 0,
    /// Under a match-3 board's floor.
    Under = 1,
    /// Under a match-3 board's pieces, where jelly lies.
    Floor = 2,
    /// Over a match-3 board's pieces, where locks are.
    Cover = 3,
    /// The pairs to come, a column for each.
    Queue = 4,
    /// The hands, a row for each seat.
    Hand = 5,
    /// The discarded cards.
    Pile = 6,
    /// The card that is set aside unseen.
    Aside = 7,
    /// Any other grid. The legend has its name.
    Other = 8,
}

/// A place on the table.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeCell {
    /// The part of the table that it is in.
    pub area: PopcadeArea,
    /// The same, as an index into the legend's grids.
    pub grid: u16,
    /// From 0 at the top. In the hands, the seat.
    pub row: u16,
    /// From 0 at the left.
    pub column: u16,
    pub reserved: u16,
}

/// A piece, with all that it takes to choose its sprite.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadePiece {
    /// Stays with it until it leaves the table, through undo, saves and replays too.
    pub id: u64,
    /// Its colour.
    pub color: PopcadeColor,
    /// What it is.
    pub kind: PopcadePieceKind,
    /// An index into the legend's pieces, for its name and artwork.
    pub entry: u16,
    /// An element's hit points if it has several, or a countdown; else 0.
    pub number: u16,
    /// A card's id: 0 to 51 run from ace to king through spades, hearts, diamonds and clubs, and
    /// 52 is the joker. Any other piece has -1.
    pub card: i32,
    pub reserved: u64,
}

/// A piece, and where it stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadePlacedPiece {
    /// The piece.
    pub piece: PopcadePiece,
    /// Where it stands.
    pub cell: PopcadeCell,
}

/// All that there is to draw, between two moves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeTable {
    /// Every piece, from the back to the front.
    pub pieces: *const PopcadePlacedPiece,
    pub piece_count: usize,
    /// The value of each of the legend's counters.
    pub counters: *const i64,
    pub counter_count: usize,
}

pub(crate) fn table_result(pieces: &[PlacedPiece], counters: &[i64]) -> *mut PopcadeTable {
    result(|arena| PopcadeTable {
        pieces: arena.map(pieces, PopcadePlacedPiece::new),
        piece_count: pieces.len(),
        counters: arena.copy(counters),
        counter_count: counters.len(),
    })
}

impl PopcadePlacedPiece {
    pub(crate) fn new(placed: &PlacedPiece) -> PopcadePlacedPiece {
        let piece = PopcadePiece::new(&placed.piece);
        PopcadePlacedPiece { piece, cell: PopcadeCell::new(&placed.cell) }
    }
}

impl PopcadePiece {
    pub(crate) fn new(piece: &Piece) -> PopcadePiece {
        PopcadePiece {
            id: piece.id.0,
            color: piece.color.map_or(PopcadeColor::None, PopcadeColor::from),
            kind: piece.kind.into(),
            entry: u16::from(piece.entry.kind()) - 1,
            number: piece.entry.number().into(),
            card: if let PieceKind::Card(card) = piece.kind { card.id().into() } else { -1 },
            reserved: 0,
        }
    }
}

impl PopcadeCell {
    pub(crate) fn new(&Cell { area, grid, row, column, .. }: &Cell) -> PopcadeCell {
        PopcadeCell { area: area.into(), grid: grid.0.into(), row, column, reserved: 0 }
    }
}

impl From<Color> for PopcadeColor {
    fn from(color: Color) -> Self {
        match color {
            Color::Red => Self::Red,
            Color::Green => Self::Green,
            Color::Blue => Self::Blue,
            Color::Yellow => Self::Yellow,
            Color::Purple => Self::Purple,
            Color::Orange => Self::Orange,
            Color::Cyan => Self::Cyan,
            other => unmarshalled(other),
        }
    }
}

impl From<PieceKind> for PopcadePieceKind {
    fn from(kind: PieceKind) -> Self {
        match kind {
            PieceKind::Plain => Self::Plain,
            PieceKind::Row => Self::Row,
            PieceKind::Column => Self::Column,
            PieceKind::Wrapped => Self::Wrapped,
            PieceKind::Armed => Self::Armed,
            PieceKind::ColorBomb => Self::ColorBomb,
            PieceKind::Garbage => Self::Garbage,
            PieceKind::Card(_) => Self::Card,
            PieceKind::Element => Self::Element,
            PieceKind::Flyer => Self::Flyer,
            PieceKind::HardGarbage => Self::HardGarbage,
            other => unmarshalled(other),
        }
    }
}

impl From<Area> for PopcadeArea {
    fn from(area: Area) -> Self {
        match area {
            Area::Board => Self::Board,
            Area::Under => Self::Under,
            Area::Floor => Self::Floor,
            Area::Cover => Self::Cover,
            Area::Queue => Self::Queue,
            Area::Hand => Self::Hand,
            Area::Pile => Self::Pile,
            Area::Aside => Self::Aside,
            Area::Other => Self::Other,
            other => unmarshalled(other),
        }
    }
}
