//! Whether a move of a match was clearly wrong.
//!
//! Against an opponent a small chain can be right and a big one wrong, so no move is judged by
//! what it builds. Only what is certain counts: the garbage that falls next, and death.

use std::cmp::Reverse;

use popcade_games::View;
use popcade_games::puyo::{Chain, Move};
use popcade_games::versus::{ALL_CLEAR_GARBAGE, Game, MOST_FALLING};

use super::finding::in_words;
use super::judge::LEAST_FIRE;
use super::{Finding, FindingKind};
use crate::puyo::ENTRY_COLUMN;

/// What a move does before the opponent can change anything.
#[derive(Clone, Copy)]
struct Defence {
    mv: Move,
    chain: Chain,
    /// The committed garbage that it does not cancel.
    uncancelled: u32,
    /// Whether the player dies, wherever the odd garbage falls.
    is_fatal: bool,
    /// Whether the player would outlive all that is committed, and not just put death off.
    is_safe: bool,
}

impl Defence {
    fn of(view: View<'_, Game>, mv: Move) -> Option<Defence> {
        const DEADLY_HEIGHT: u32 = 12;
        let own = view.own();
        let mut field = own.field;
        field.place(own.pairs[0], mv).ok()?;
        let chain = field.resolve(view.setup().hidden_garbage());
        let mut made = 0;
        if chain.length > 0 {
            let bonus = if own.all_clear { ALL_CLEAR_GARBAGE } else { 0 };
            made = (own.carry + chain.score) / view.target() + bonus;
        }
        let uncancelled = own.committed.saturating_sub(made);
        let falling = uncancelled.min(MOST_FALLING);
        let columns = field.columns() as u32;
        let height = field.height(ENTRY_COLUMN) as u32;
        Some(Defence {
            mv,
            chain,
            uncancelled,
            is_fatal: height + falling / columns >= DEADLY_HEIGHT,
            is_safe: height + uncancelled.div_ceil(columns) < DEADLY_HEIGHT,
        })
    }
}

/// What is clearly wrong with playing `played`, if anything. It marks a move that dies when another
/// lives, and one that takes five rows of garbage when another cancels all that is committed.
pub fn judge_move_in_match(view: View<'_, Game>, played: Move) -> Option<Finding> {
    let ours = Defence::of(view, played)?;
    let defences = view.legal_moves().into_iter().filter_map(|mv| Defence::of(view, mv));
    let best = defences.filter(|other| other.is_safe).min_by_key(|d| Reverse(d.chain.score))?;
    let better = best.mv;
    let fires = in_words(best.chain);
    let (kind, text) = if ours.is_fatal && best.chain.score >= LEAST_FIRE {
        (FindingKind::MissedFire, format!("playing {better} fires {fires}; playing {played} loses"))
    } else if ours.is_fatal {
        (FindingKind::Fatal, format!("playing {played} loses; playing {better} would not have"))
    } else if ours.uncancelled >= MOST_FALLING && best.uncancelled == 0 {
        let text = format!(
            "playing {better} fires {fires}, which cancels the garbage; playing {played} \
                 leaves {} of it",
            ours.uncancelled
        );
        (FindingKind::MissedFire, text)
    } else {
        return None;
    };
    Some(Finding {
        number: view.moves_played() + 1,
        kind,
        pair: view.own().pairs[0],
        field: view.own().field,
        played,
        better,
        fires: best.chain,
        cost: best.chain.score.saturating_sub(ours.chain.score),
        text,
    })
}
