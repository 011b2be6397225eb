//! How keys make a move: all that the terminal knows of any one game.

mod maid;
mod match3;
mod puyo;

use popcade::table::Place;
use popcade::{Engine, Game, Move, Setup};
use ratatui::crossterm::event::KeyCode;

use super::picture::{KeyHelp, Pointer};

/// A move in the making. Whether it is legal is for the engine to say.
pub(super) trait Controls {
    fn keys(&self) -> &[KeyHelp];

    /// Gets ready for a new position.
    fn begin_turn(&mut self, game: &Game);

    /// Takes a key, and gives the move that it completes.
    fn press(&mut self, key: KeyCode) -> Option<Move>;

    /// Lines up `mv`, so that Enter plays it.
    fn aim(&mut self, mv: Move);

    fn pointers(&self, game: &Game) -> Vec<(Place, Pointer)>;

    /// What to tell the player while they choose.
    fn prompt(&self, game: &Game) -> String;
}

/// The controls of `game`, if it can be played by keys.
pub(super) fn controls_for(game: &Game) -> Option<Box<dyn Controls>> {
    match game.setup() {
        Setup::Puyo(_) | Setup::Versus(_) => Some(Box::new(puyo::Placing::default())),
        Setup::Match3(setup) => Some(Box::new(match3::BoardCursor::new(setup))),
        Setup::Maid(_) => Some(Box::new(maid::Drawing::default())),
        _ => None,
    }
}
