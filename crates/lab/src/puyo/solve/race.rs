//! The search for any one solution of a long puzzle.
//!
//! The full search takes turns with searches that only guess, and that are often a hundred times
//! quicker. A turn is a fixed amount of work on one thread, and the earliest turn that finds a
//! solution wins, so neither threads nor slices change the answer. Only the full search can show
//! that there is none, so in the end it goes on alone, on every thread.

use std::sync::Mutex;

use popcade_games::puyo::Move;

use super::anneal::Annealing;
use super::beam::BeamSearch;
use super::puzzle::Puzzle;
use super::run::FullSearch;
use crate::parallel;

/// The positions of the full search in a turn, which takes a few milliseconds.
const TURN_POSITIONS: u64 = 6_000;
/// The work of a guessing search in about the same time.
const TURN_WORK: u32 = 100_000;
/// The turns that the full search takes first. They are enough for most puzzles.
const HEAD_START: u64 = 30;
/// The full search of a shorter puzzle takes a moment.
const FEWEST_PAIRS: usize = 6;
/// The rounds of turns for a puzzle of [`FEWEST_PAIRS`]. Each pair more has eight times as many.
const FEWEST_ROUNDS: u64 = 50;

pub(super) struct Race {
    puzzle: Puzzle,
    guessers: Vec<Guesser>,
    head_start_left: u64,
    rounds_left: u64,
    /// The turn that comes next in this round. The full search has the first.
    next_turn: usize,
    pub(super) solution: Option<Vec<Move>>,
}

enum Guesser {
    BeamSearch(Box<BeamSearch>),
    Annealing(Box<Annealing>),
}

/// A search whose turn it is.
enum Racer<'a> {
    Full(&'a mut FullSearch),
    Guess(&'a mut Guesser),
}

impl Race {
    /// The race for a puzzle, if it is long enough to gain by one.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Race> {
        let more_pairs = puzzle.turns.len().checked_sub(FEWEST_PAIRS)?;
        let annealing = |seed| Guesser::Annealing(Box::new(Annealing::new(puzzle, seed)));
        Some(Race {
            puzzle: puzzle.clone(),
            guessers: vec![
                Guesser::BeamSearch(Box::new(BeamSearch::new(puzzle, 0))),
                annealing(1),
                annealing(2),
            ],
            head_start_left: HEAD_START,
            rounds_left: FEWEST_ROUNDS.saturating_mul(8u64.saturating_pow(more_pairs as u32)),
            next_turn: 0,
            solution: None,
        })
    }

    /// Does about as much work as `positions` of the full search take, and at least a turn.
    pub(super) fn advance(&mut self, run: &mut FullSearch, positions: u64, threads: usize) {
        let mut turns = positions.div_ceil(TURN_POSITIONS);
        while turns > 0 && self.solution.is_none() && !run.is_over() {
            if self.head_start_left > 0 {
                run.advance(TURN_POSITIONS, 1);
                self.head_start_left -= 1;
                turns -= 1;
            } else if self.rounds_left > 0 {
                turns -= self.take_turns(run, turns, threads);
            } else {
                return run.advance(turns.saturating_mul(TURN_POSITIONS), threads);
            }
        }
    }

    /// Takes up to `most` of the turns that are left in this round, and says how many.
    fn take_turns(&mut self, run: &mut FullSearch, most: u64, threads: usize) -> u64 {
        let round = 1 + self.guessers.len();
        let count = most.min((round - self.next_turn) as u64);
        let turns =
            [Racer::Full(run)].into_iter().chain(self.guessers.iter_mut().map(Racer::Guess));
        let waiting = Mutex::new(turns.enumerate().skip(self.next_turn).take(count as usize));
        let next = || waiting.lock().expect("no thread panics with the lock").next();
        let work = || {
            let mut taken = std::iter::from_fn(next);
            taken.find_map(|(order, turn)| Some((order, turn.take_turn(&self.puzzle)?)))
        };
        let found = parallel::on_threads(parallel::threads_for(threads, count), work);
        self.solution =
            found.into_iter().flatten().min_by_key(|&(order, _)| order).map(|(_, moves)| moves);
        self.next_turn = (self.next_turn + count as usize) % round;
        self.rounds_left -= u64::from(self.next_turn == 0);
        count
    }
}

impl Racer<'_> {
    fn take_turn(self, puzzle: &Puzzle) -> Option<Vec<Move>> {
        match self {
            Racer::Full(run) => {
                run.advance(TURN_POSITIONS, 1);
                run.solutions().next().map(<[Move]>::to_vec)
            }
            Racer::Guess(Guesser::BeamSearch(beam)) => beam.advance(puzzle, TURN_WORK),
            Racer::Guess(Guesser::Annealing(annealing)) => annealing.advance(puzzle, TURN_WORK),
        }
    }
}
