//! The end of a move: whether the game goes on, and the shuffles of a dead board.

use popcade_core::Outcome;

use super::actions::ActionPlanes;
use super::deal::find_shuffle;
use super::elements::has_exploded;
use super::samegame;
use super::tier::{PLAIN, Tier};
use super::turn::Turn;
use crate::match3::{Mode, caps};

impl<const N: usize> Turn<'_, N> {
    /// Decides whether the game goes on. It mostly does, which this finds out quickly.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn conclude<const TIER: Tier>(&mut self) {
        let may_end = self.caps.is_reached
            || self.state.moves_left == 0
            || self.board.actions.is_empty()
            || self.state.has_met_goals(self.level)
            || TIER != PLAIN && has_exploded(self.level, self.masks, self.board);
        if may_end {
            self.reborrow().decide();
        }
    }

    #[inline(never)]
    fn decide(mut self) {
        if self.level.style.mode == Mode::SameGame {
            return samegame::decide(
                self.level,
                self.masks,
                self.board,
                self.state,
                &mut self.events,
            );
        }
        let mut shuffles = 0;
        let outcome = loop {
            if self.state.has_met_goals(self.level) {
                self.play_bonus();
                break Outcome::Won;
            } else if self.caps.is_reached {
                break Outcome::Stuck;
            } else if has_exploded(self.level, self.masks, self.board) {
                break Outcome::Lost;
            } else if self.state.moves_left == 0 {
                break if self.level.goals.is_empty() { Outcome::Finished } else { Outcome::Lost };
            } else if !self.board.actions.is_empty() {
                return;
            } else if shuffles == caps::SHUFFLES || !self.shuffle_dead_board() {
                break Outcome::Stuck;
            }
            shuffles += 1;
        };
        self.state.outcome = Some(outcome);
        self.state.is_stuck = outcome == Outcome::Stuck || self.caps.is_reached;
        self.events.emit_count(self.events.verbs().stuck.verb, self.state.is_stuck.into());
        self.board.actions = ActionPlanes::NONE;
    }

    /// Shuffles and brings the board to rest. Returns false if no shuffle would help.
    pub(super) fn shuffle_dead_board(&mut self) -> bool {
        let Some(shuffle) = find_shuffle(self.masks, self.board, self.state) else { return false };
        shuffle.apply(self.board, self.state, &mut self.events);
        self.rest();
        true
    }
}
