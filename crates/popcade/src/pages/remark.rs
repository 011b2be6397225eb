//! A finding of the coach, as a page marks it.

use popcade_pages::Remark;

use crate::Game;
use crate::frame::landing;
use crate::puyo::{Finding, FindingKind, Move};
use crate::table::Place;

/// `game` stands before the move. Without it, neither placement is drawn.
pub(super) fn remark(finding: &Finding, game: Option<&Game>) -> Remark {
    Remark {
        turn: finding.number,
        label: finding.kind.label().into(),
        text: finding.to_string(),
        serious: finding.kind != FindingKind::Costly,
        played: trips(game, finding.played),
        better: trips(game, finding.better),
    }
}

/// Where each puyo of the pair stands in the queue, and where it would land.
fn trips(game: Option<&Game>, placement: Move) -> Vec<[Place; 2]> {
    let Some(game) = game else { return Vec::new() };
    let motions = landing(game, placement).unwrap_or_default();
    motions.iter().filter_map(|motion| Some([motion.from?, motion.to?])).collect()
}
