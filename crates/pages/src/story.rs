//! What a move did, in words. Those who know the game write them.

use popcade_core::{Legend, Place};
use serde::Serialize;

use crate::scene::{Cell, cell_of};

/// The words for one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// Its line in the list of moves.
    pub label: String,
    /// What is said before the first caption.
    pub lead: String,
    /// In order. Stepping stops at each.
    pub captions: Vec<Caption>,
}

/// What is said, and marked, at one point of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Caption<P = Place> {
    /// How many of the move's events have happened by then.
    pub at: usize,
    /// Such as `Chain 3`, or nothing.
    pub title: String,
    /// What happens next; at the move's end, what it did.
    pub text: String,
    /// The points to show on the board, as they are written, or nothing.
    pub points: String,
    /// The cells that it speaks of.
    pub cells: Vec<P>,
    /// Other cells that are reached.
    pub area: Vec<P>,
    /// From a piece to another that it sets off.
    pub links: Vec<[P; 2]>,
    /// From where something flies to where it lands.
    pub flights: Vec<[P; 2]>,
}

/// What a reviewer says of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remark<P = Place> {
    /// The move's number.
    #[serde(rename = "move")]
    pub turn: u32,
    /// A word or two, such as `missed fire`.
    pub label: String,
    /// A sentence.
    pub text: String,
    /// Whether it is among the worst.
    pub serious: bool,
    /// Where each piece that the move took stood, and where it went.
    pub played: Vec<[P; 2]>,
    /// The same for a better move.
    pub better: Vec<[P; 2]>,
}

/// What a match shows beside its fields, apart from its counters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Versus {
    /// Who has each seat.
    pub names: [String; 2],
    /// The frame at which margin time starts.
    pub margin_frame: u32,
    /// Whether the match is played to its end.
    pub is_over: bool,
    /// The seat that loses it. A draw has none.
    pub loser: Option<u8>,
}

impl Remark {
    pub(crate) fn numbered(self, legend: &Legend) -> Remark<Cell> {
        Remark {
            turn: self.turn,
            label: self.label,
            text: self.text,
            serious: self.serious,
            played: cell_pairs(legend, self.played),
            better: cell_pairs(legend, self.better),
        }
    }
}

fn cell_pairs(legend: &Legend, pairs: Vec<[Place; 2]>) -> Vec<[Cell; 2]> {
    let cell = |place| cell_of(legend, place);
    pairs.into_iter().filter_map(|[from, to]| Some([cell(from)?, cell(to)?])).collect()
}

impl Caption {
    /// A caption with no title, which marks nothing.
    pub fn new(at: usize, text: String) -> Caption {
        Caption {
            at,
            title: String::new(),
            text,
            points: String::new(),
            cells: Vec::new(),
            area: Vec::new(),
            links: Vec::new(),
            flights: Vec::new(),
        }
    }

    pub(crate) fn numbered(self, legend: &Legend) -> Caption<Cell> {
        let cell = |place| cell_of(legend, place);
        let cells = |places: Vec<Place>| {
            let mut cells: Vec<_> = places.into_iter().filter_map(cell).collect();
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        Caption {
            at: self.at,
            title: self.title,
            text: self.text,
            points: self.points,
            cells: cells(self.cells),
            area: cells(self.area),
            links: cell_pairs(legend, self.links),
            flights: cell_pairs(legend, self.flights),
        }
    }
}
