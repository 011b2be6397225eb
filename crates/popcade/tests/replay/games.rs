//! Games to test with.

use std::io::Write;

use popcade::bots::{Player, StandardBot};
use popcade::replay::{Options, Recorder};
use popcade::table::Table;
use popcade::{Engine, Events, Game, Move, Setup};

pub(crate) fn every_game() -> impl Iterator<Item = Setup> {
    Setup::games().map(|name| name.parse().unwrap())
}

/// A game played on the bare engine: what a replay of it must say.
pub(crate) struct Played {
    pub(crate) moves: Vec<Move>,
    /// The opening's, and then each move's.
    pub(crate) events: Vec<Events>,
    pub(crate) tables: Vec<Table>,
    pub(crate) game: Game,
}

pub(crate) fn play(setup: &Setup, seed: u64, most_moves: usize) -> Played {
    let mut player = Player::new(&StandardBot::Random, seed).against(&StandardBot::Random, 1);
    let mut events = Events::new();
    let game = Game::start(setup, seed, &mut events);
    let mut played =
        Played { moves: vec![], events: vec![events], tables: vec![game.table()], game };
    while played.game.outcome().is_none() && played.moves.len() < most_moves {
        let mv = player.choose(&played.game).unwrap();
        let mut events = Events::new();
        played.game.play_with(mv, &mut events).unwrap();
        played.moves.push(mv);
        played.events.push(events);
        played.tables.push(played.game.table());
    }
    played
}

/// Records `games`, whose seeds count from 0.
pub(crate) fn record_to<W: Write>(
    out: W,
    options: Options,
    games: &[Played],
) -> Result<W, Box<dyn std::error::Error>> {
    let mut recorder = Recorder::<Game, W>::start(out, options, games[0].game.setup(), 0)?;
    for (seed, game) in (0..).zip(games) {
        if seed > 0 {
            recorder.start_next(seed)?;
        }
        for &mv in &game.moves {
            recorder.play(mv)?;
        }
    }
    Ok(recorder.finish()?)
}

/// A batch of games of at most `most_moves`, and its replay.
pub(crate) fn batch(
    setup: &Setup,
    games: u64,
    most_moves: usize,
    options: Options,
) -> (Vec<Played>, Vec<u8>) {
    let games: Vec<_> = (0..games).map(|seed| play(setup, seed, most_moves)).collect();
    let file = record_to(Vec::new(), options, &games).unwrap();
    (games, file)
}
