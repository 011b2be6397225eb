//! A game in progress, as the setup of another that starts there.

use popcade_games::View;
use popcade_games::puyo::{Game, Pair, Setup, SetupBuilder};

/// The moves of a game whose end is too far off to matter: more than the builder looks ahead.
pub const LONG_GAME: u32 = 128;

/// The settings of a game that starts where `view` stands and lasts for `moves`, with just
/// `pairs` in sight. There must be from 1 to 16 of them.
pub fn restate(view: View<'_, Game>, pairs: &[Pair], moves: u32) -> SetupBuilder {
    // Nobody looks beyond the pairs in sight, so repeats of them can stand for the rest.
    let mut setup = Setup::builder()
        .field(*view.field())
        .hidden_garbage(view.hidden_garbage())
        .colors(view.colors())
        .visible_pairs(pairs.len())
        .pairs(pairs.iter().copied().cycle().take(moves as usize));
    for drop in view.drops() {
        let after = drop.after - view.moves_played();
        if after <= moves {
            setup = setup.garbage(after, drop.garbage);
        }
    }
    match view.goal() {
        Some(goal) => setup.goal(goal),
        None => setup,
    }
}
