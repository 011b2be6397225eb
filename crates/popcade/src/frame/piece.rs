//! Pieces and cells as types, read from what a legend calls them.

use crate::maid::Card;
use crate::table::{self, GridId, GridInfo, Legend, PieceId, PieceInfo, Place, Tracker};

/// A piece, with all that it takes to choose its sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Stays with it until it leaves the table, through undo, saves and replays too.
    pub id: PieceId,
    /// Its colour, if it has one; for a colour bomb, the one that it remembers.
    pub color: Option<Color>,
    /// What it is.
    pub kind: PieceKind,
    /// Its entry in the [`Legend`], for its name and artwork. Its `number` is an element's hit
    /// points if there are several, or a countdown.
    pub entry: table::Piece,
}

/// The colours of tiles and puyos.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the colour of that name")]
pub enum Color {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Orange,
    Cyan,
}

/// What a piece is, apart from its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// A plain tile, or a puyo.
    Plain,
    /// A striped tile that clears its row.
    Row,
    /// A striped tile that clears its column.
    Column,
    /// A wrapped tile.
    Wrapped,
    /// A wrapped tile between its two blasts.
    Armed,
    /// A colour bomb.
    ColorBomb,
    /// A garbage puyo.
    Garbage,
    /// A playing card.
    Card(Card),
    /// What a level or another engine declares, such as a crate or jelly. The legend tells which.
    Element,
    /// A flyer.
    Flyer,
    /// A hard garbage puyo.
    HardGarbage,
}

/// A place on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The part of the table that it is in.
    pub area: Area,
    /// The same, as the legend numbers it.
    pub grid: GridId,
    /// From 0 at the top. In the hands, the seat.
    pub row: u16,
    /// From 0 at the left.
    pub column: u16,
}

/// The parts of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Area {
    /// Under a match-3 board's floor.
    Under,
    /// Under a match-3 board's pieces, where jelly lies.
    Floor,
    /// Where pieces match and fall: a match-3 board, or a Puyo field with its hidden row.
    Board,
    /// Over a match-3 board's pieces, where locks are.
    Cover,
    /// The pairs to come, a column for each.
    Queue,
    /// The hands, a row for each seat.
    Hand,
    /// The discarded cards.
    Pile,
    /// The card that is set aside unseen.
    Aside,
    /// Any other grid. The legend has its name.
    Other,
}

/// A piece, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    /// The piece.
    pub piece: Piece,
    /// Where it stands.
    pub cell: Cell,
}

impl Piece {
    pub(crate) fn new(legend: &Legend, id: PieceId, entry: table::Piece) -> Piece {
        let info = legend.piece(entry).expect("a table holds only pieces of its legend");
        let (first_word, rest) = info.name.split_once(' ').unwrap_or((&info.name, ""));
        let color = color_named(first_word);
        let kind = if color.is_some() { kind_after_color(rest) } else { kind_without_color(info) };
        Piece { id, color, kind, entry }
    }

    /// What each of the legend's kinds of piece is, in its order, so that sprites can be chosen
    /// ahead of play. Every id is 0.
    pub fn kinds(legend: &Legend) -> Vec<Piece> {
        let entries = (1..=u8::MAX).filter_map(table::Piece::new).take(legend.pieces().len());
        entries.map(|entry| Piece::new(legend, PieceId(0), entry)).collect()
    }

    /// The colours that an element still needs, one for each hit point. Of a large piece, only the
    /// bottom left cell tells.
    pub fn needs(self, legend: &Legend) -> Vec<Color> {
        let numbers = self.traits(legend).find_map(|word| word.strip_prefix("needs:"));
        let color = |digit: u8| COLORS.get(usize::from(digit.checked_sub(b'1')?));
        numbers.unwrap_or_default().bytes().filter_map(color).map(|entry| entry.1).collect()
    }

    /// Whether it is a linked element with no hit point left, which waits for the others.
    pub fn is_spent(self, legend: &Legend) -> bool {
        self.traits(legend).any(|word| word == "spent")
    }

    fn traits(self, legend: &Legend) -> impl Iterator<Item = &str> {
        legend
            .piece(self.entry)
            .and_then(|info| info.badge.as_deref())
            .unwrap_or_default()
            .split(' ')
    }
}

/// In the order of their numbers in match-3.
const COLORS: [(&str, Color); 7] = [
    ("red", Color::Red),
    ("green", Color::Green),
    ("blue", Color::Blue),
    ("yellow", Color::Yellow),
    ("purple", Color::Purple),
    ("orange", Color::Orange),
    ("cyan", Color::Cyan),
];

fn color_named(name: &str) -> Option<Color> {
    COLORS.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

fn kind_after_color(name: &str) -> PieceKind {
    match name {
        "" => PieceKind::Plain,
        "row" => PieceKind::Row,
        "column" => PieceKind::Column,
        "wrapped" => PieceKind::Wrapped,
        "armed" | "armed_wide" => PieceKind::Armed,
        "flyer" => PieceKind::Flyer,
        "color_bomb" => PieceKind::ColorBomb,
        _ => PieceKind::Element,
    }
}

fn kind_without_color(info: &PieceInfo) -> PieceKind {
    match (info.name.as_str(), info.shape.as_str()) {
        ("color_bomb", _) => PieceKind::ColorBomb,
        ("row", "row") => PieceKind::Row,
        ("column", "column") => PieceKind::Column,
        ("wrapped", "wrapped") => PieceKind::Wrapped,
        ("flyer", "flyer") => PieceKind::Flyer,
        ("garbage", "garbage") => PieceKind::Garbage,
        ("hard_garbage", "hard_garbage") => PieceKind::HardGarbage,
        (name, "card" | "joker") if crate::maid::Setup::is_included() => {
            name.parse().map_or(PieceKind::Element, PieceKind::Card)
        }
        _ => PieceKind::Element,
    }
}

impl Area {
    /// The part of the table that `grid` is.
    pub fn of(grid: &GridInfo) -> Area {
        match grid.name.as_str() {
            "under" => Area::Under,
            "floor" => Area::Floor,
            "board" | "field" | "field_0" | "field_1" => Area::Board,
            "cover" => Area::Cover,
            "queue" | "queue_0" | "queue_1" => Area::Queue,
            "hand" => Area::Hand,
            "pile" => Area::Pile,
            "aside" => Area::Aside,
            _ => Area::Other,
        }
    }
}

impl Cell {
    /// `place` must be on the table.
    pub(super) fn new(legend: &Legend, place: Place) -> Cell {
        let area = Area::of(&legend.grids()[usize::from(place.grid.0)]);
        let (row, column) = legend.row_and_column(place);
        Cell { area, grid: place.grid, row: row as u16, column: column as u16 }
    }

    /// Whether `seat` may see what is here. Frames hold every card, so a game asks before it
    /// draws one face up.
    pub fn is_visible_to(self, seat: u8, legend: &Legend) -> bool {
        let place = legend.place_at(self.grid, self.row, self.column);
        let shown = |place: Place| {
            legend.grid(place.grid).is_some_and(|grid| grid.visibility.shows(place.slot.lane, seat))
        };
        place.is_some_and(shown)
    }
}

impl PlacedPiece {
    pub(super) fn at(tracker: &Tracker, place: Place) -> Option<PlacedPiece> {
        let legend = tracker.table().legend();
        let piece = Piece::new(legend, tracker.id_at(place)?, tracker.table().get(place)?);
        Some(PlacedPiece { piece, cell: Cell::new(legend, place) })
    }
}

/// Every piece on the table, from the back to the front.
pub(crate) fn placed_pieces(tracker: &Tracker) -> Vec<PlacedPiece> {
    tracker.table().pieces().filter_map(|(place, _)| PlacedPiece::at(tracker, place)).collect()
}
