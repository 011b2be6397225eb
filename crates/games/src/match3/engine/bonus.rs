//! The bonus after a win, which spends the moves that are left.

use super::actions::pick;
use super::palette::draw_stripe;
use super::plane::Plane;
use super::score::add_score;
use super::state::{BeforeBonus, State};
use super::trigger::Origin;
use super::turn::Turn;
use crate::match3::caps;
use crate::match3::level::Bonus;
use crate::match3::piece::Layer;

impl<const N: usize> Turn<'_, N> {
    pub(super) fn play_bonus(&mut self) {
        let State { score, tiles, shuffles, .. } = *self.state;
        self.state.before_bonus = Some(BeforeBonus { score, tiles, shuffles });
        if self.state.skips_bonus || self.caps.is_reached {
            return;
        }
        let moves = self.state.moves_left.min(caps::BONUS_MOVES);
        match self.level.bonus {
            Bonus::Swaps => self.play_bonus_actions(moves),
            Bonus::Specials => self.fire_bonus_specials(moves),
            Bonus::None if self.level.points.unused_move > 0 => self.spend_in_bonus(moves),
            Bonus::None => {}
        }
    }

    fn spend_in_bonus(&mut self, moves: u32) {
        self.state.bonus_moves += moves;
        self.events.emit_count(self.events.verbs().bonus, -i64::from(moves));
        let points = i64::from(moves) * i64::from(self.level.points.unused_move);
        add_score(self.state, &mut self.events, points);
    }

    fn play_bonus_actions(&mut self, moves: u32) {
        for _ in 0..moves {
            let mut shuffles = 0;
            while !self.caps.is_reached && self.board.actions.is_empty() {
                if shuffles == caps::SHUFFLES || !self.shuffle_dead_board() {
                    return;
                }
                shuffles += 1;
            }
            if self.caps.is_reached {
                return;
            }
            let action = pick(&self.board.actions, &mut self.state.rng);
            self.spend_in_bonus(1);
            self.perform(action);
        }
    }

    fn fire_bonus_specials(&mut self, moves: u32) {
        self.spend_in_bonus(moves);
        let rng = &mut self.state.rng;
        let plain = self.board.free_plain_tiles(self.masks);
        let mut left = plain;
        for _ in 0..moves.min(plain.count()) {
            let slot = left.nth(rng.below(left.count()));
            let color = self.board.colors.get(slot);
            self.board.convert(self.level, Plane::at(slot), color, draw_stripe(rng));
            left -= Plane::at(slot);
        }
        self.events.emit_change(
            self.events.verbs().convert,
            self.board,
            Layer::Board,
            plain - left,
        );
        loop {
            let specials = self.board.specials.any() - self.board.covered(self.masks);
            if specials.is_empty() || self.caps.is_reached {
                return;
            }
            self.strike(Origin::Bonus, specials);
        }
    }
}
