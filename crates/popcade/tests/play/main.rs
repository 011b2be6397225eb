//! Playing, drawing and watching games through the owned API.

mod frames;
mod mixed_levels;
mod playback;
mod playthrough;
mod taps_and_triggers;

use popcade::bots::StandardBot;
use popcade::{Frame, Playthrough, Setup};

/// The games, and match-3 levels that between them have every element.
fn setups() -> Vec<Setup> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let levels = paths.map(|path| std::fs::read_to_string(path).unwrap());
    let texts = Setup::games().map(String::from).chain(levels).chain(mixed_levels::texts());
    texts.map(|text| text.parse().unwrap()).collect()
}

fn start(level: &str) -> Playthrough {
    Playthrough::new(&level.parse().unwrap(), 7)
}

/// Plays on to the end, or for so many moves.
fn play_on(game: &mut Playthrough, moves: usize) -> Vec<Frame> {
    let mut next = || game.play(game.hint_by(StandardBot::TARGET)?).ok();
    (0..moves).map_while(|_| next()).collect()
}
