//! Boosters: moves that cost none of the level's. Each makes all its checks before it changes
//! anything.

use popcade_core::Outcome;

use super::deal::find_shuffle;
use super::elements::has_exploded;
use super::plane::Plane;
use super::tier::ANY;
use super::trigger::Origin;
use super::turn::{Turn, require_cell, require_running, require_swappable};
use crate::match3::booster::Booster;
use crate::match3::catalog::Counter;
use crate::match3::{Cell, Mode};
use crate::{Refusal, RefusalKind};

impl<const N: usize> Turn<'_, N> {
    #[inline(never)]
    pub(super) fn use_hammer(mut self, cell: Cell) -> Result<(), Refusal> {
        require_running(self.state)?;
        let counter = self.require_booster(Booster::Hammer)?;
        let slot = require_cell(self.level, cell)?;
        self.spend_booster(Booster::Hammer, counter);
        self.strike(Origin::Hammer(slot), Plane::at(slot));
        self.conclude::<ANY>();
        Ok(())
    }

    #[inline(never)]
    pub(super) fn use_free_swap(mut self, from: Cell, to: Cell) -> Result<(), Refusal> {
        require_running(self.state)?;
        let counter = self.require_booster(Booster::FreeSwap)?;
        let swap = require_swappable(self.level, self.masks, self.board, from, to)?;
        self.spend_booster(Booster::FreeSwap, counter);
        self.perform(swap);
        self.conclude::<ANY>();
        Ok(())
    }

    #[inline(never)]
    pub(super) fn use_shuffle(mut self) -> Result<(), Refusal> {
        require_running(self.state)?;
        let counter = self.require_booster(Booster::Shuffle)?;
        let shuffle = find_shuffle(self.masks, self.board, self.state).ok_or_else(|| {
            let action = if self.level.style.mode == Mode::Swap { "swap" } else { "tap" };
            Refusal::new(RefusalKind::CannotMove, format!("no shuffle leaves a {action} to make"))
        })?;
        self.spend_booster(Booster::Shuffle, counter);
        shuffle.apply(self.board, self.state, &mut self.events);
        self.rest();
        self.conclude::<ANY>();
        Ok(())
    }

    #[inline(never)]
    pub(super) fn use_extra_moves(mut self) -> Result<(), Refusal> {
        if !self.is_out_of_moves() {
            require_running(self.state)?;
        }
        let counter = self.require_booster(Booster::ExtraMoves)?;
        self.spend_booster(Booster::ExtraMoves, counter);
        self.go_on_with(self.level.extra_moves_size.into());
        Ok(())
    }

    /// Goes on with a game that ran out of moves, as if it had had `moves` more from the start.
    pub(in crate::match3) fn extend(&mut self, moves: u32) -> bool {
        let extends = self.is_out_of_moves();
        if extends {
            self.go_on_with(moves);
        }
        extends
    }

    fn go_on_with(&mut self, moves: u32) {
        self.add_moves(moves);
        self.state.outcome = None;
        self.board.actions = self.board.legal_actions(self.masks);
        self.conclude::<ANY>();
    }

    fn is_out_of_moves(&self) -> bool {
        matches!(self.state.outcome, Some(Outcome::Lost | Outcome::Finished))
            && self.level.style.mode != Mode::SameGame
            && !has_exploded(self.level, self.masks, self.board)
    }

    /// The booster's counter, if one is left.
    fn require_booster(&self, booster: Booster) -> Result<Counter, Refusal> {
        let name = booster.name();
        let refuse = |message| Err(Refusal::new(RefusalKind::NoBooster, message));
        match self.events.catalog.boosters[booster as usize] {
            None => refuse(format!("this level allows no `{name}` booster")),
            Some(_) if self.state.boosters_left[booster as usize] == 0 => {
                refuse(format!("no `{name}` booster is left"))
            }
            Some(counter) => Ok(counter),
        }
    }

    fn spend_booster(&mut self, booster: Booster, counter: Counter) {
        self.state.moves_played += 1;
        self.state.boosters_left[booster as usize] -= 1;
        self.events.emit_count(counter.verb, -1);
    }
}
