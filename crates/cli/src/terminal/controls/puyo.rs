//! Puyo Puyo: steering a pair.

use popcade::frame::{Area, landing};
use popcade::puyo::{self, Side};
use popcade::table::Place;
use popcade::{Engine, Game, Move, Rules};
use ratatui::crossterm::event::KeyCode;

use super::Controls;
use crate::terminal::picture::{KeyHelp, Pointer};

pub(super) struct Placing(puyo::Move);

impl Default for Placing {
    /// Upright in the third column, where pairs come in.
    fn default() -> Placing {
        Placing(puyo::Move::new(2, Side::Up).expect("the third column is in the field"))
    }
}

impl Placing {
    /// The pair turned clockwise, and pushed off the wall if it hits one.
    fn turned(&self, quarters: usize) -> Option<puyo::Move> {
        let side =
            Side::ALL.into_iter().cycle().skip_while(|&s| s != self.0.side()).nth(quarters)?;
        let column = self.0.column();
        [column, column + 1, column.saturating_sub(1)]
            .into_iter()
            .find_map(|at| puyo::Move::new(at, side))
    }

    fn moved_to(&self, column: usize) -> Option<puyo::Move> {
        puyo::Move::new(column, self.0.side())
    }
}

impl Controls for Placing {
    fn keys(&self) -> &[KeyHelp] {
        &[("←→", "move"), ("↑ x", "turn right"), ("z", "turn left"), ("↓ enter", "drop")]
    }

    fn begin_turn(&mut self, _: &Game) {
        *self = Placing::default();
    }

    fn press(&mut self, key: KeyCode) -> Option<Move> {
        let steered = match key {
            KeyCode::Left | KeyCode::Char('a') => self.moved_to(self.0.column().saturating_sub(1)),
            KeyCode::Right | KeyCode::Char('d') => self.moved_to(self.0.column() + 1),
            KeyCode::Char(digit @ '1'..='9') => self.moved_to(digit as usize - '1' as usize),
            KeyCode::Up | KeyCode::Char('x' | 'w') => self.turned(1),
            KeyCode::Char('z') => self.turned(3),
            KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ' | 's') => {
                return Some(self.0.into());
            }
            _ => None,
        };
        self.0 = steered.unwrap_or(self.0);
        None
    }

    fn aim(&mut self, mv: Move) {
        if let Move::Puyo(mv) = mv {
            self.0 = mv;
        }
    }

    /// Ghosts of the pair where it would land. A pair that cannot get there waits at the top.
    fn pointers(&self, game: &Game) -> Vec<(Place, Pointer)> {
        let Ok(placed) = landing(game, self.0) else {
            let legend = game.setup().legend();
            let mut fields = legend.grid_ids().filter(|(_, info)| Area::of(info) == Area::Board);
            let field = fields.nth(game.seat().into()).map(|(grid, _)| grid);
            let top = |column| legend.place_at(field?, 0, column as u16);
            let columns = [self.0.column(), self.0.child_column()].into_iter();
            return columns.filter_map(top).map(|place| (place, Pointer::Cursor)).collect();
        };
        placed
            .iter()
            .filter_map(|motion| Some((motion.to?, Pointer::Ghost(motion.piece))))
            .collect()
    }

    fn prompt(&self, game: &Game) -> String {
        landing(game, self.0).map_or_else(
            |why| why.to_string(),
            |_| format!("Your turn: place the pair ({})", self.0),
        )
    }
}
