//! Match-3 moves.

use anyhow::Result;
use popcade::Engine;
use popcade::bots::{Bot, StandardBot, View, bot_rng};
use popcade::match3::{Game, Setup};

use crate::{Benchmark, Options, measure, yardstick};

pub(crate) const BENCHMARKS: &[Benchmark] = &[("match3-plain", plain)];

/// The yardstick's board, in games of 25 moves.
pub(crate) fn plain_level() -> Setup {
    Setup::builder()
        .size(9, 9)
        .colors(6)
        .moves(25)
        .specials(false)
        .build()
        .expect("the level is sound")
}

fn plain(options: &Options) -> Result<()> {
    let (level, games) = (plain_level(), 1000 * options.scale);
    let mut round = || {
        let mut cleared = 0;
        for seed in 0..games {
            let (mut game, mut rng) = (Game::new(&level, seed), bot_rng(seed));
            while game.outcome().is_none() {
                game.play(StandardBot::Random.choose(View::of(&game), &mut rng))
                    .expect("the swap is legal");
            }
            cleared += game.tiles_cleared();
        }
        assert!((120 * games..130 * games).contains(&cleared), "about 5 tiles clear in a move");
        25 * games
    };
    measure::against(
        options,
        "match-3, plain 9x9, random moves",
        Some(10.0),
        &mut yardstick::match3(),
        &mut round,
    );
    Ok(())
}
