//! Puyo: chains, the solver and the chain builder.

mod inputs;
mod plain;

use std::hint::black_box;

use anyhow::Result;
use popcade::bots::{Bot, StandardBot, View, bot_rng};
use popcade::puyo::{Field, Game, HiddenGarbage, Setup, Solver};
use popcade::{CpuPath, Engine, Outcome};

pub(crate) use self::inputs::fields;
use crate::measure::{Clock, against, print_row, race};
use crate::{Benchmark, Options};

pub(crate) const BENCHMARKS: &[Benchmark] =
    &[("puyo-chain", chain), ("puyo-solve", solve), ("puyo-threads", threads), ("puyo-bot", bot)];

const RULE: HiddenGarbage = HiddenGarbage::Survives;

/// A round of the yardstick, which must get these `scores`.
fn yardstick(fields: &[Field], scores: &[u32]) -> impl FnMut() -> u64 {
    let cases: Vec<_> = fields.iter().map(plain::cells_of).zip(scores.iter().copied()).collect();
    move || {
        for &(cells, score) in &cases {
            assert_eq!(plain::chain_score(black_box(cells)), score);
        }
        cases.len() as u64
    }
}

fn chain(options: &Options) -> Result<()> {
    let (fields, scores) = fields(options)?;
    let mut yardstick = yardstick(&fields, &scores);
    against(options, "Puyo chain with score", Some(18.0), &mut yardstick, &mut || {
        for (&field, &score) in fields.iter().zip(&scores) {
            assert_eq!(black_box(field).resolve(RULE).score, score);
        }
        fields.len() as u64
    });
    against(options, "Puyo chains in batches", Some(30.0), &mut yardstick, &mut || {
        let chains = Field::resolve_all(&mut black_box(fields.clone()), RULE);
        assert!(chains.iter().map(|chain| &chain.score).eq(&scores));
        fields.len() as u64
    });
    Ok(())
}

fn count_solutions(puzzles: &[Setup], threads: usize) -> Vec<usize> {
    let solve = |puzzle| Solver::new().threads(threads).solve(puzzle).expect("it is a puzzle");
    puzzles.iter().map(|puzzle| solve(puzzle).found.len()).collect()
}

/// The plain search takes seconds for a puzzle, so it gets one round, and rates are in puzzles
/// an hour.
fn solve(options: &Options) -> Result<()> {
    let puzzles = inputs::puzzles(options)?;
    let mut counts = Vec::new();
    let work = 3600 * puzzles.len() as u64;
    let mut plain = || {
        counts = puzzles.iter().map(plain::count_solutions).collect();
        work
    };
    let [base] = race(1, Clock::Cpu, [&mut plain]);
    let mut ours = || {
        assert_eq!(count_solutions(&puzzles, 1), counts);
        work
    };
    for path in CpuPath::available() {
        assert!(path.force(), "an available path can be forced");
        let [rate] = race(options.rounds.min(3), Clock::Cpu, [&mut ours]);
        print_row(
            &format!("Puyo solver, {} puzzles (an hour)", puzzles.len()),
            rate,
            base,
            Some(30.0),
        );
    }
    Ok(())
}

fn threads(options: &Options) -> Result<()> {
    let puzzles = inputs::puzzles(options)?;
    let counts = count_solutions(&puzzles, 1);
    let on = |threads| {
        assert_eq!(count_solutions(&puzzles, threads), counts);
        3600 * puzzles.len() as u64
    };
    let [one, two] = race(options.rounds.min(5), Clock::Wall, [&mut || on(1), &mut || on(2)]);
    print_row("Puyo solver, two threads to one (an hour)", two, one, Some(1.8));
    Ok(())
}

/// The goal is a move in the time of 45,000 yardstick chains, so that is the yardstick's unit.
fn bot(options: &Options) -> Result<()> {
    const ALLOWED_CHAINS: f64 = 45_000.0;
    let setup: Setup = "game = 'puyo'\nmoves = 50\ngoals.chain_score = 80000".parse()?;
    let (fields, scores) = fields(options)?;
    let mut play = || {
        let mut moves = 0;
        let mut wins = 0;
        for seed in 1..=options.scale {
            let mut game = Game::new(&setup, seed);
            let mut rng = bot_rng(seed);
            while game.outcome().is_none() {
                let mv = StandardBot::SEARCH.choose(View::of(&game), &mut rng);
                game.play(mv).expect("a bot's move is legal");
            }
            moves += u64::from(game.moves_played());
            wins += u64::from(game.outcome() == Some(Outcome::Won));
        }
        assert!(2 * wins >= options.scale, "it wins {wins} of {} games", options.scale);
        moves
    };
    let [chains] = race(options.rounds, Clock::Cpu, [&mut yardstick(&fields, &scores)]);
    let [moves] = race(1, Clock::Cpu, [&mut play]);
    let name = format!("Puyo bot move ({:.0} yardstick chains)", chains / moves);
    print_row(&name, moves, chains / ALLOWED_CHAINS, Some(1.0));
    Ok(())
}
