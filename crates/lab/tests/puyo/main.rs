//! Puyo's solver and bots.

mod builder;
mod fighter;
mod solver;

use popcade_games::puyo::Setup;

/// A level, given without its `game` key.
fn level(text: &str) -> Setup {
    format!("game = 'puyo'\n{text}").parse().unwrap()
}
