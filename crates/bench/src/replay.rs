//! Recording and verifying, as `popcade record` and `popcade verify` do them.

use std::sync::Arc;

use anyhow::{Result, ensure};
use popcade::bots::StandardBot;
use popcade::match3::Setup;
use popcade::replay::{self, Batch, Source, Verdict, Verifier};

use crate::match3::{plain_level, read_levels};
use crate::measure::{Clock, print_row, race};
use crate::{Benchmark, Options, measure, yardstick};

pub(crate) const BENCHMARKS: &[Benchmark] = &[
    ("record", record),
    ("record-threads", record_on_threads),
    ("verify", verify),
    ("verify-levels", verify_levels),
    ("verify-threads", verify_on_threads),
];

const GAMES: u64 = 2000;
/// Some eighty chunks, so that the first and the last count for little.
const GAMES_ON_THREADS: u64 = 20_000;
const GAMES_OF_EACH_LEVEL: u64 = 50;
const MOST_BYTES_PER_MOVE: u64 = 14;

/// The replay of some random games, which each round must write again or find sound.
struct Games {
    count: u64,
    moves: u64,
    batch: Batch,
    file: Arc<[u8]>,
}

impl Games {
    fn new(level: Setup, count: u64) -> Result<Games> {
        let batch = Batch::new(&level.into(), 0).bot(StandardBot::Random).games(count);
        let mut file = Vec::new();
        let moves = batch.record(&mut file, replay::Options::new())?.moves;
        Ok(Games { count, moves, batch, file: file.into() })
    }

    fn record(&self, threads: usize) -> u64 {
        let mut file = Vec::with_capacity(self.file.len());
        let batch = self.batch.clone().threads(threads);
        let result = batch.record(&mut file, replay::Options::new()).expect("it is recorded");
        assert!(*file == *self.file, "the bytes are always the same");
        result.moves
    }

    fn verify(&self, threads: usize) -> u64 {
        let source = Source::bytes(Arc::clone(&self.file));
        let report = Verifier::new().threads(threads).verify(source).expect("it is a replay");
        assert_eq!(report.verdict(), Verdict::Sound);
        assert_eq!([report.refereed, report.rerun], [self.count; 2]);
        assert_eq!(report.moves, self.moves);
        report.moves
    }
}

fn record(options: &Options) -> Result<()> {
    let games = Games::new(plain_level(), GAMES * options.scale)?;
    let bytes = games.file.len() as u64;
    ensure!(bytes <= MOST_BYTES_PER_MOVE * games.moves, "the replay takes {bytes} bytes");
    let name = format!("record, plain 9x9, {:.1} bytes a move", bytes as f64 / games.moves as f64);
    measure::against(options, &name, Some(5.0), &mut yardstick::match3(), &mut || games.record(1));
    Ok(())
}

fn verify(options: &Options) -> Result<()> {
    let games = Games::new(plain_level(), GAMES * options.scale)?;
    let name = "verify, plain 9x9, laws and re-run";
    measure::against(options, name, Some(3.5), &mut yardstick::match3(), &mut || games.verify(1));
    Ok(())
}

fn verify_levels(options: &Options) -> Result<()> {
    let mut files = Vec::new();
    for level in read_levels(&options.levels)? {
        files.push(Games::new(level, GAMES_OF_EACH_LEVEL * options.scale)?);
    }
    let name = format!("verify, {} levels", files.len());
    let mut round = || files.iter().map(|games| games.verify(1)).sum();
    measure::against(options, &name, None, &mut yardstick::match3(), &mut round);
    Ok(())
}

fn record_on_threads(options: &Options) -> Result<()> {
    compare_threads(options, "record, two threads against one", Games::record)
}

fn verify_on_threads(options: &Options) -> Result<()> {
    compare_threads(options, "verify, two threads against one", Games::verify)
}

fn compare_threads(options: &Options, name: &str, work: fn(&Games, usize) -> u64) -> Result<()> {
    let games = Games::new(plain_level(), GAMES_ON_THREADS * options.scale)?;
    let rounds = options.rounds.min(10);
    let [one, two] = race(rounds, Clock::Wall, [&mut || work(&games, 1), &mut || work(&games, 2)]);
    print_row(name, two, one, Some(1.8));
    Ok(())
}
