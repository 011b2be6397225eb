//! How well a solution hides among moves that look better.

use popcade_games::puyo::kernel::Board;
use popcade_games::puyo::{Goal, Move, Setup};

use crate::puyo::solve::{DistanceEstimator, Reserve};

/// The product of the ranks of the solution's moves, each among the placements of its pair.
///
/// A placement looks as good as the best chain that one or two of the puyos to come would then set
/// off. For the last pair, all that pop look alike. A move comes halfway through those that tie
/// with it. The puzzle must have no drops.
pub(super) fn difficulty(puzzle: &Setup, goal: Goal, solution: &[Move]) -> u64 {
    let estimator = DistanceEstimator::new(goal, puzzle.hidden_garbage());
    let pairs = puzzle.pairs().unwrap_or_default();
    let mut board = Board::<u128>::load(puzzle.field());
    let mut carried = 0;
    let mut product = 1;
    for (index, (&pair, &right)) in pairs.iter().zip(solution).enumerate() {
        let to_come = &pairs[index + 1..];
        let reserve = to_come.iter().copied().fold(Reserve::default(), Reserve::and);
        let play = |mv| estimator.play(board.place(pair, mv), carried, reserve);
        let distance = |mv| {
            let played = play(mv);
            if to_come.is_empty() {
                i32::from(played.steps == 0)
            } else {
                estimator.prospect(played.board, played.carried, reserve).distance
            }
        };
        let own = distance(right);
        let others: Vec<_> =
            board.distinct_moves(pair).filter(|&mv| mv != right).map(distance).collect();
        let better = others.iter().filter(|&&other| other < own).count();
        let alike = others.iter().filter(|&&other| other == own).count();
        product *= (1 + better + alike / 2) as u64;
        let played = play(right);
        board = played.board;
        carried = played.carried;
    }
    product
}
