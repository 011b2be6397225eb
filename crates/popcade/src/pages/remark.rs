//! What a reviewer says of a move.

use super::plain;
use crate::frame::landing;
use crate::table::Place;
use crate::{Game, Move};

/// Words on one move of a replay page. The move is marked on the timeline, and listed beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Remark {
    pub(super) number: u32,
    label: String,
    text: String,
    is_serious: bool,
    better: Option<Move>,
}

impl Remark {
    /// A remark on the move numbered `number`. The `label` is a word or two, such as `missed fire`,
    /// and the `text` is a sentence.
    pub fn new(number: u32, label: impl Into<String>, text: impl Into<String>) -> Remark {
        Remark { number, label: label.into(), text: text.into(), is_serious: false, better: None }
    }

    /// Whether to mark it as one of the worst.
    pub fn serious(self, is_serious: bool) -> Remark {
        Remark { is_serious, ..self }
    }

    /// The move that should have been played. A placement is drawn on the field.
    pub fn better(self, better: impl Into<Move>) -> Remark {
        Remark { better: Some(better.into()), ..self }
    }

    /// As a page has it. `game` stands before the move, if it could be played again.
    pub(super) fn on(&self, game: Option<&Game>, played: Option<Move>) -> popcade_pages::Remark {
        popcade_pages::Remark {
            turn: self.number,
            label: plain(&self.label),
            text: plain(&self.text),
            serious: self.is_serious,
            played: trips(game, played),
            better: trips(game, self.better),
        }
    }
}

fn trips(game: Option<&Game>, mv: Option<Move>) -> Vec<[Place; 2]> {
    let (Some(game), Some(Move::Puyo(placement))) = (game, mv) else { return Vec::new() };
    let motions = landing(game, placement).unwrap_or_default();
    motions.iter().filter_map(|motion| Some([motion.from?, motion.to?])).collect()
}
