//! All of a game's state but its board.

use popcade_core::{Outcome, Rng};
use serde::{Deserialize, Serialize};

use crate::match3::level::{GoalKind, Level, MAX_DROPS, MAX_GOALS};

#[derive(Clone, Debug)]
pub(in crate::match3) struct State {
    pub(in crate::match3) rng: Rng,
    pub(in crate::match3) outcome: Option<Outcome>,
    /// Inputs accepted, boosters too.
    pub(in crate::match3) moves_played: u32,
    /// The actions that cost a move.
    pub(in crate::match3) moves_used: u32,
    /// Not counting those that the bonus spends.
    pub(in crate::match3) moves_left: u32,
    pub(in crate::match3) bonus_moves: u32,
    pub(in crate::match3) score: i64,
    pub(in crate::match3) waves: u64,
    pub(in crate::match3) shuffles: u32,
    pub(in crate::match3) is_stuck: bool,
    pub(in crate::match3) before_bonus: Option<BeforeBonus>,
    pub(in crate::match3) tiles: u64,
    /// By goal.
    pub(super) collected: [i64; MAX_GOALS],
    /// By booster.
    pub(in crate::match3) boosters_left: [u16; 4],
    pub(super) drops: [DropState; MAX_DROPS],
    /// Which way pieces would rather slide next.
    pub(super) slides_right: bool,
    /// Set in imagined games, which are not saved or recorded.
    pub(in crate::match3) skips_bonus: bool,
    /// Attempts at an opening board or a shuffle. It wraps, and is not saved.
    pub(in crate::match3) layout_tries: u32,
}

/// The totals when the bonus began. Saves hold these fields, in this order.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::match3) struct BeforeBonus {
    pub(in crate::match3) score: i64,
    pub(in crate::match3) tiles: u64,
    pub(in crate::match3) shuffles: u32,
}

/// Saves hold these fields, in this order.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct DropState {
    /// Pieces from its spawners since it last dropped.
    pub(super) since: u16,
    pub(super) dropped: u16,
    /// The moves used when it last dropped.
    pub(super) last: u32,
}

impl State {
    #[inline]
    pub(in crate::match3) fn new(seed: u64) -> State {
        State {
            rng: Rng::new(seed),
            outcome: None,
            moves_played: 0,
            moves_used: 0,
            moves_left: 0,
            bonus_moves: 0,
            score: 0,
            waves: 0,
            shuffles: 0,
            is_stuck: false,
            before_bonus: None,
            tiles: 0,
            collected: [0; MAX_GOALS],
            boosters_left: [0; 4],
            drops: Default::default(),
            slides_right: true,
            skips_bonus: false,
            layout_tries: 0,
        }
    }

    /// What has been collected towards one of the level's goals.
    #[inline]
    pub(in crate::match3) fn progress(&self, level: &Level, goal: usize) -> i64 {
        if level.goals[goal].kind == GoalKind::Score { self.score } else { self.collected[goal] }
    }

    #[inline]
    pub(super) fn has_met_goals(&self, level: &Level) -> bool {
        let is_met = |index| self.progress(level, index) >= level.goals[index].amount;
        !level.goals.is_empty() && (0..level.goals.len()).all(is_met)
    }
}
