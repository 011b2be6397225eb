//! The end of a move: nothing may be left undone, and the bonus must be played out.

use popcade_core::Violation;

use super::wave::Wave;
use super::{MoveCheck, require};
use crate::match3::caps;
use crate::match3::level::Bonus;
use crate::match3::piece::Layer;
use crate::match3::style::Mode;

impl MoveCheck<'_, '_> {
    pub(super) fn close(&mut self) -> Result<(), Violation> {
        if self.elements_are_due {
            self.check_elements_act()?;
        }
        if self.is_start_due {
            self.check_start()?;
        }
        let is_samegame = self.level.style.mode == Mode::SameGame;
        if is_samegame {
            self.settle_samegame();
        }
        self.drop_trigger()?;
        require(self.awaited.is_none(), "the move was never made")?;
        self.check_counters()?;
        self.check_costs()?;
        require(!self.is_shuffle_due, "a shuffle is counted, but not made")?;
        require(self.bonus_due == 0, "the bonus spends a move, and does nothing with it")?;
        if self.is_stuck && self.may_be_capped() {
            return Ok(());
        }
        require(self.waves < caps::WAVES, "the waves reach their cap, but the game is not stuck")?;
        let view = self.view();
        view.check_rest()?;
        let colors = view.colors();
        Wave::expected(&view, &colors, None, 0).check_done(&view)?;
        require(self.flyers.is_empty(), "a flyer never lands")?;
        if is_samegame {
            return self.check_samegame_rest();
        }
        if self.goals_are_met() {
            require(!self.is_stuck, "the game is called stuck, but is won")?;
            return self.check_bonus_is_over();
        }
        if view.has_legal_move_among(&colors) {
            return require(!self.is_stuck, "the game is called stuck, but has a legal swap");
        }
        let mut countdowns = Layer::ALL.into_iter().flat_map(|layer| view.countdowns(layer));
        if self.moves <= 0 || countdowns.any(|(_, countdown)| countdown.count == 0) {
            require(!self.is_stuck, "the game is called stuck, but had already ended")
        } else {
            require(self.is_stuck, "no swap is legal, but the board is neither shuffled nor stuck")
        }
    }

    /// Whether the move may have stopped at a cap. Steps and actions are known only roughly.
    #[inline]
    pub(super) fn may_be_capped(&self) -> bool {
        self.waves == caps::WAVES || self.steps >= caps::STEPS || self.actions >= caps::ACTIONS
    }

    /// The moves that the bonus has yet to spend.
    fn bonus_moves_left(&self) -> i64 {
        if self.level.bonus == Bonus::None && self.level.points.unused_move == 0 {
            return 0;
        }
        self.moves.clamp(0, caps::BONUS_MOVES.into()) - self.bonus_spent
    }

    pub(super) fn check_bonus_count(&mut self, by: i64) -> Result<(), Violation> {
        require(self.goals_are_met(), "the bonus starts before the goals are met")?;
        let left = self.bonus_moves_left();
        require((-left..0).contains(&by), "the bonus spends moves that are not left")?;
        require(self.bonus_due == 0, "the bonus spends a move, and does nothing with it")?;
        let spent = if self.level.bonus == Bonus::Swaps { 1 } else { left };
        require(by == -spent, "the bonus spends the wrong number of moves")?;
        self.bonus_due = match self.level.bonus {
            Bonus::Swaps => 1,
            Bonus::Specials => {
                let view = self.view();
                view.cells()
                    .filter(|&cell| view.is_free_plain_tile(cell))
                    .take(spent as usize)
                    .count()
            }
            Bonus::None => 0,
        };
        self.is_won = true;
        self.bonus_spent += spent;
        self.score = self.score.saturating_add(spent * i64::from(self.level.points.unused_move));
        Ok(())
    }

    /// Whether the bonus has paid for a swap or a tap, which is now made.
    pub(super) fn take_bonus_move(&mut self) -> bool {
        self.level.bonus == Bonus::Swaps && std::mem::take(&mut self.bonus_due) > 0
    }

    fn check_bonus_is_over(&self) -> Result<(), Violation> {
        let view = self.view();
        let is_dead = || self.level.bonus == Bonus::Swaps && !view.has_legal_move();
        require(self.bonus_moves_left() == 0 || is_dead(), "the bonus leaves moves unspent")?;
        let is_unfired =
            self.level.bonus == Bonus::Specials && view.live_specials().next().is_some();
        require(!is_unfired, "the bonus leaves a special unfired")
    }
}
