//! Match-3 moves.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use popcade::Engine;
use popcade::bots::{Bot, StandardBot, View, bot_rng};
use popcade::match3::{Game, Setup};
use popcade::playtest::{Playtest, Report};

use crate::{Benchmark, Options, measure, yardstick};

pub(crate) const BENCHMARKS: &[Benchmark] = &[
    ("match3-loop", game_loop),
    ("match3-playtest", playtest),
    ("match3-specials", specials),
    ("match3-flyers", flyers),
    ("match3-blast", blast),
    ("match3-levels", levels),
];

/// Of each level in a round, so that its report counts for little.
const FEWEST_GAMES: u64 = 100;
const WITH_SPECIALS: &str = "game = 'match3'\nrows = 9\ncolumns = 9\ncolors = 6\nmoves = 25";
const WITH_FLYERS: &str = include_str!("../../../levels/12-paper-planes.toml");
const BLAST: &str = include_str!("../../../levels/14-toy-box.toml");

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

fn game_loop(options: &Options) -> Result<()> {
    let level = plain_level();
    let games = 1000 * options.scale;
    let mut round = || {
        let mut cleared = 0;
        for seed in 0..games {
            let mut game = Game::new(&level, seed);
            let mut rng = bot_rng(seed);
            while game.outcome().is_none() {
                game.play(StandardBot::Random.choose(View::of(&game), &mut rng))
                    .expect("the swap is legal");
            }
            cleared += game.tiles_cleared();
        }
        plain_moves(25 * games, cleared)
    };
    measure::against(
        options,
        "match-3, plain 9x9, in a game loop",
        Some(10.0),
        &mut yardstick::match3(),
        &mut round,
    );
    Ok(())
}

fn playtest(options: &Options) -> Result<()> {
    let level = plain_level();
    let mut round = || {
        let report = random_play(&level, 4000 * options.scale);
        plain_moves(report.moves, report.tiles_cleared)
    };
    let name = "match-3, plain 9x9, through playtest";
    measure::against(options, name, Some(19.0), &mut yardstick::match3(), &mut round);
    Ok(())
}

fn specials(options: &Options) -> Result<()> {
    random_moves(options, "match-3, 9x9 with specials", 16.0, &[WITH_SPECIALS.parse()?]);
    Ok(())
}

fn flyers(options: &Options) -> Result<()> {
    random_moves(options, "match-3, a level with squares and flyers", 5.0, &[WITH_FLYERS.parse()?]);
    Ok(())
}

fn blast(options: &Options) -> Result<()> {
    random_moves(options, "match-3, a blast level", 5.0, &[BLAST.parse()?]);
    Ok(())
}

fn levels(options: &Options) -> Result<()> {
    let levels = read_levels(&options.levels)?;
    random_moves(options, &format!("match-3, {} levels", levels.len()), 7.0, &levels);
    Ok(())
}

/// What `popcade playtest --bot random --overtime 0` does. The bonus after a win is timed, but its
/// moves are not counted.
fn random_moves(options: &Options, name: &str, goal: f64, levels: &[Setup]) {
    let games = (2000 / levels.len() as u64).max(FEWEST_GAMES) * options.scale;
    let mut round = || {
        let reports = levels.iter().map(|level| random_play(level, games));
        let count = |report: Report| {
            assert!(report.games == games && report.tiles_cleared >= report.moves);
            report.moves
        };
        reports.map(count).sum()
    };
    measure::against(options, name, Some(goal), &mut yardstick::match3(), &mut round);
}

fn random_play(level: &Setup, games: u64) -> Report {
    Playtest::new().games(games).threads(1).overtime(0).run(level, StandardBot::Random).report()
}

fn plain_moves(moves: u64, cleared: u64) -> u64 {
    assert!((48 * moves..52 * moves).contains(&(10 * cleared)), "about 5 tiles clear in a move");
    moves
}

pub(crate) fn read_levels(folder: &Path) -> Result<Vec<Setup>> {
    let mut levels = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {folder:?}"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let level = fs::read_to_string(&path)?.parse();
            levels.push(level.with_context(|| format!("cannot load {path:?}"))?);
        }
    }
    ensure!(!levels.is_empty(), "{folder:?} holds no levels");
    Ok(levels)
}
