//! Puyo's rules, links and level files. Expected values are worked out from the Tsu rules.

mod chains;
mod game;
mod goals;
mod hard_garbage;
mod links;
mod placements;
mod text;
mod versus;

use popcade_games::Engine;
use popcade_games::puyo::{Field, Game, Setup};

fn field(rows: &str) -> Field {
    rows.parse().unwrap()
}

/// The game of a level, given without its `game` key, after `moves`.
fn play(level: &str, moves: &str) -> Game {
    let setup: Setup = format!("game = 'puyo'\n{level}").parse().unwrap();
    let mut game = Game::new(&setup, 0);
    for mv in moves.split_whitespace() {
        game.play(mv.parse().unwrap()).unwrap();
    }
    game
}
