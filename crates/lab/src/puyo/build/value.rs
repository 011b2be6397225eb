//! What one move leads to, by a beam of its own.
//!
//! The builder's shared beam soon drops the lines of all but the best few moves, so it can rank
//! moves but cannot say what a worse one is worth, or how often the best one fails.

use popcade_core::Rng;
use popcade_games::puyo::kernel::{Board, Job, Plane, dispatch_search};
use popcade_games::puyo::{Chain, Move, Pair};

use super::position::{Position, better};
use crate::puyo::beam::{BRANCHING, Beam, FirstMoves, Line, MAX_WIDTH};

/// The guesses by which moves are compared.
const GUESSES: usize = 8;
/// The guesses by which the risk of a move is measured, and how many of them may fail.
const RISK_GUESSES: usize = 64;
const RISK_TAKEN: usize = 5;
const RISK_WIDTH: usize = 12;

/// What a move is worth to a chain builder.
#[derive(Clone, Copy, Debug)]
pub(in crate::puyo) struct MoveValue {
    pub(in crate::puyo) mv: Move,
    /// Whether the player outlives the move, and the garbage that falls after it.
    pub(in crate::puyo) survives: bool,
    /// The chain that the move sets off.
    pub(in crate::puyo) fires: Chain,
    /// The best chain that it leads to, in the median guess at the pairs to come.
    pub(in crate::puyo) builds: Chain,
    /// The mean points of that chain. The search knows each guess in advance, so a player may
    /// well get less.
    pub(in crate::puyo) expected_score: u32,
}

/// The value of each of `moves`, from the same guesses and an equal share of `budget`.
pub(super) fn values(
    position: &Position,
    moves: &[Move],
    budget: usize,
    rng: &mut Rng,
) -> Vec<MoveValue> {
    let count = if position.pairs.len() < position.horizon() { GUESSES } else { 1 };
    let queues: Vec<_> = (0..count).map(|_| guess_queue(position, rng)).collect();
    let width = budget / (moves.len().max(1) * count * position.horizon() * BRANCHING);
    let width = width.clamp(1, MAX_WIDTH);
    let value = |&mv: &Move| {
        let board = Board::<u128>::load(&position.field);
        let played = position.play(board, position.turn(position.pairs[0], 0), mv, true);
        let enough = position.aim;
        let mut chains =
            dispatch_search(BestChains { position, mv, queues: &queues, width, enough });
        chains.sort_by_key(|chain| chain.score);
        let total: u32 = chains.iter().map(|chain| chain.score).sum();
        MoveValue {
            mv,
            survives: played.survives,
            fires: played.chain,
            builds: chains[count / 2],
            expected_score: total / count as u32,
        }
    };
    moves.iter().map(value).collect()
}

/// Whether `mv` leads to a chain of `points` in nearly every guess.
pub(super) fn is_safe(position: &Position, mv: Move, points: u32, rng: &mut Rng) -> bool {
    failures(position, mv, points, RISK_GUESSES, rng) <= RISK_TAKEN
}

/// In how many of so many `guesses` it leads to no chain of `points`.
pub(super) fn failures(
    position: &Position,
    mv: Move,
    points: u32,
    guesses: usize,
    rng: &mut Rng,
) -> usize {
    let queues: Vec<_> = (0..guesses).map(|_| guess_queue(position, rng)).collect();
    let search = BestChains { position, mv, queues: &queues, width: RISK_WIDTH, enough: points };
    dispatch_search(search).iter().filter(|chain| chain.score < points).count()
}

/// The known pairs, and a guess at the rest.
fn guess_queue(position: &Position, rng: &mut Rng) -> Vec<Pair> {
    let mut bag = position.bag();
    let mut queue = position.pairs.clone();
    queue.resize_with(position.horizon(), || bag.pair(rng));
    queue
}

/// Finds the best chain that `mv` leads to in each of `queues`.
struct BestChains<'a> {
    position: &'a Position,
    mv: Move,
    queues: &'a [Vec<Pair>],
    width: usize,
    /// It looks no further than a chain of this many points.
    enough: u32,
}

impl Job for BestChains<'_> {
    type Output = Vec<Chain>;

    fn run<P: Plane>(self) -> Vec<Chain> {
        let BestChains { position, mv, queues, width, enough } = self;
        let first_turn = position.turn(position.pairs[0], 0);
        let played = position.play(Board::<u128>::load(&position.field), first_turn, mv, true);
        let fired = if played.survives { played.chain } else { Chain::default() };
        if !played.goes_on() {
            return vec![fired; queues.len()];
        }
        let board = Board::<P>::load(&played.board.field());
        let start = Line { board, state: (), first_moves: FirstMoves::only(mv) };
        let mut beam = Beam::new(position.rule);
        let best_chain = |queue: &Vec<Pair>| {
            beam.restart(&[start], width);
            let mut best = fired;
            for (depth, &pair) in queue.iter().enumerate().skip(1) {
                let chains = position.advance(&mut beam, position.turn(pair, depth));
                best = better(best, chains[mv.index()]);
                if best.score >= enough {
                    break;
                }
            }
            best
        };
        queues.iter().map(best_chain).collect()
    }
}
