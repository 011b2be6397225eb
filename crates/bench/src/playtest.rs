//! Playtests and evolution, on two threads against one.

use anyhow::Result;
use popcade::bots::StandardBot;
use popcade::evolve::{Difficulty, Evolution};
use popcade::match3::Setup;
use popcade::playtest::Playtest;

use crate::measure::{Clock, print_row, race};
use crate::{Benchmark, Options};

pub(crate) const BENCHMARKS: &[Benchmark] =
    &[("playtest-threads", playtest), ("evolve-threads", evolve)];

const LEVEL: &str = include_str!("../../../levels/04-warehouse.toml");

fn playtest(options: &Options) -> Result<()> {
    let (level, games): (Setup, _) = (LEVEL.parse()?, 30_000 * options.scale);
    compare_threads(options, "playtest, two threads against one", |threads| {
        let tally = Playtest::new().games(games).threads(threads).run(&level, StandardBot::TARGET);
        assert!((0.3..0.5).contains(&tally.report().pass_rate), "two games in five are won");
        (tally.games(), tally)
    });
    Ok(())
}

fn evolve(options: &Options) -> Result<()> {
    let evolution = Evolution::new(Difficulty::PassRate(0.7)).budget(100_000 * options.scale);
    compare_threads(options, "evolve, two threads against one", |threads| {
        let evolved = evolution.clone().threads(threads).run(LEVEL, StandardBot::TARGET);
        let evolved = evolved.expect("the level can be evolved");
        assert!(evolved.candidates[0].meets_target);
        (evolved.games, evolved)
    });
    Ok(())
}

/// `work` gives the games that it played and its answer, which must always be the same.
fn compare_threads<T: PartialEq>(options: &Options, name: &str, work: impl Fn(usize) -> (u64, T)) {
    let expected = work(2);
    let on = |threads| {
        assert!(work(threads) == expected, "the answer does not depend on the threads");
        expected.0
    };
    let [one, two] = race(options.rounds.min(5), Clock::Wall, [&mut || on(1), &mut || on(2)]);
    print_row(name, two, one, Some(1.8));
}
