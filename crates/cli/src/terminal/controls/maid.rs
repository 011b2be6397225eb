//! Old Maid: choosing one of a neighbour's cards.

use popcade::bots::View;
use popcade::table::Place;
use popcade::{Engine, Game, Move, Rules, maid};
use ratatui::crossterm::event::KeyCode;

use super::Controls;
use crate::terminal::picture::{KeyHelp, Pointer};

#[derive(Default)]
pub(super) struct Drawing {
    giver: u8,
    offered: u8,
    slot: u8,
}

impl Controls for Drawing {
    fn keys(&self) -> &[KeyHelp] {
        &[("←→", "choose a card"), ("enter", "draw it")]
    }

    fn begin_turn(&mut self, game: &Game) {
        if let Some(view) = View::of(game).as_maid() {
            *self = Drawing { giver: view.giver().unwrap_or(0), offered: view.offered(), slot: 0 };
        }
    }

    fn press(&mut self, key: KeyCode) -> Option<Move> {
        let last = self.offered.checked_sub(1)?;
        self.slot = match key {
            KeyCode::Left | KeyCode::Char('a') => self.slot.checked_sub(1).unwrap_or(last),
            KeyCode::Right | KeyCode::Char('d') => (self.slot + 1) % self.offered,
            KeyCode::Enter | KeyCode::Char(' ') => return Some(maid::Move::draw(self.slot).into()),
            _ => self.slot,
        };
        None
    }

    fn aim(&mut self, mv: Move) {
        if let Move::Maid(mv) = mv {
            self.slot = mv.slot();
        }
    }

    fn pointers(&self, game: &Game) -> Vec<(Place, Pointer)> {
        let hands = game.setup().legend().find_grid("hand").filter(|_| self.offered > 0);
        Vec::from_iter(
            hands.map(|grid| (grid.at(self.giver.into(), self.slot.into()), Pointer::Cursor)),
        )
    }

    fn prompt(&self, _: &Game) -> String {
        format!("Your turn: draw a card from seat {}", self.giver)
    }
}
