//! Neither a replay's bytes nor its report depend on the number of threads.

use std::io::{self, Cursor, Read};

use popcade::bots::StandardBot;
use popcade::replay::{
    Batch, Fault, Options, PlayError, ReadError, Report, Source, Verdict, Verifier,
};
use popcade::{Engine, Setup};
use popcade_replay::reseal;

use crate::games::{batch, every_game};

/// The least that a verifier shares out.
const CHUNK_BYTES: usize = 16 << 10;

fn level(moves: u32) -> Setup {
    format!("game = 'match3'\nmoves = {moves}\nspecials = false").parse().unwrap()
}

fn record(setup: &Setup, games: u64, options: Options) -> Vec<u8> {
    let mut file = Vec::new();
    let batch = Batch::new(setup, 0).bot(StandardBot::Random).games(games);
    batch.record(&mut file, options.chunk_bytes(CHUNK_BYTES)).unwrap();
    file
}

/// The report, which is the same for bytes on one thread and on three, and for a pipe on two.
fn agreed_report(verifier: &Verifier, file: &[u8]) -> Result<Report, String> {
    let verify = |threads, source| {
        verifier.clone().threads(threads).verify(source).map_err(|error| error.to_string())
    };
    let alone = verify(1, Source::bytes(file.to_vec()));
    assert_eq!(verify(2, Source::stream(Cursor::new(file.to_vec()))), alone);
    assert_eq!(verify(3, Source::bytes(file.to_vec())), alone);
    alone
}

#[test]
fn a_batch_is_what_a_recorder_writes_of_its_games() {
    // Some games end in the chunk that they start in, and some do not.
    let small = Options::new().chunk_bytes(4000);
    let ways = [small.clone(), small.clone().inputs_only(true), small.flush_every(100)];
    for (setup, options) in every_game().zip(ways.iter().cycle()).chain([(level(40), &ways[0])]) {
        let (games, expected) = batch(&setup, 80, 40, options.clone());
        for threads in [2, 5] {
            let batch = Batch::new(&setup, 0).bot(StandardBot::Random).games(80).max_moves(40);
            let mut file = Vec::new();
            let mut games = games.iter();
            let recorded =
                batch.threads(threads).record_each(&mut file, options.clone(), |result| {
                    assert_eq!(result.game.save(), games.next().unwrap().game.save());
                    Ok::<(), PlayError>(())
                });
            assert_eq!(recorded.unwrap().games, 80);
            assert!(file == expected, "{options:?} on {threads} threads");
        }
    }
}

#[test]
fn sound_games_are_counted_once_wherever_their_chunks_end() {
    for (games, moves) in [(60, 25), (2, 800), (1, 1600)] {
        let file = record(&level(moves), games, Options::new());
        let report = agreed_report(&Verifier::new().setup(level(moves)), &file).unwrap();
        assert_eq!(report.verdict(), Verdict::Sound);
        assert_eq!(
            [report.games, report.rerun, report.moves],
            [games, games, games * moves as u64]
        );
        assert_eq!(report.outcome.is_some(), games == 1);
    }
}

#[test]
fn changed_and_missing_bytes_give_the_same_failures() {
    for (games, moves) in [(50, 25), (1, 1300)] {
        let file = record(&level(moves), games, Options::new().compress(false));
        for (case, at) in (file.len() / 3..file.len()).step_by(file.len() / 7).enumerate() {
            let mut changed = file.clone();
            match case {
                0 => changed.truncate(at),
                _ => changed[at] ^= 1,
            }
            if case > 1 {
                reseal(&mut changed);
            }
            let report = agreed_report(&Verifier::new().keep_going(case % 2 == 1), &changed);
            assert!(!report.is_ok_and(|report| report.verdict() == Verdict::Sound), "byte {at}");
        }
    }
}

#[test]
fn a_chunk_that_is_sound_alone_must_follow_from_the_last() {
    let chunks = |file: &[u8]| {
        Vec::from_iter((0..file.len()).filter(|&at| file[at..].starts_with(b"\xffPop")))
    };
    let ours = record(&level(1000), 1, Options::new());
    let theirs = record(&level(1001), 1, Options::new());
    let spliced = [&ours[..chunks(&ours)[1]], &theirs[chunks(&theirs)[1]..]].concat();
    let failure = agreed_report(&Verifier::new(), &spliced).unwrap().failure.unwrap();
    assert!(failure.detail.contains("does not follow from the last"), "{failure}");
}

#[test]
fn a_budget_runs_out_at_the_same_move() {
    let file = record(&level(25), 130, Options::new());
    let mut last_game = None;
    for budget in [300_000, 600_000] {
        let failure =
            agreed_report(&Verifier::new().budget(budget), &file).unwrap().failure.unwrap();
        assert_eq!(failure.fault, Fault::Budget);
        assert!(failure.game > last_game);
        last_game = failure.game;
    }
}

#[test]
fn a_pipe_that_fails_once_is_not_taken_for_one_that_ends() {
    struct FailsOnce(bool);
    impl Read for FailsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(io::Error::other("reset")) } else { Ok(0) }
        }
    }
    let mut file = record(&level(25), 70, Options::new());
    file.truncate(file.len() * 2 / 3);
    for threads in [1, 2] {
        let pipe = Source::stream(Cursor::new(file.clone()).chain(FailsOnce(true)));
        assert!(matches!(Verifier::new().threads(threads).verify(pipe), Err(ReadError::Io(_))));
    }
}
