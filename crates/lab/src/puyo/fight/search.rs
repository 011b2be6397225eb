//! Finds the chains in a player's reach.

use popcade_games::puyo::kernel::{Board, COLUMN_CELLS, Plane, rows};
use popcade_games::puyo::{HiddenGarbage, Pair, Puyo};

use super::size;
use super::timeline::{Conditions, FiredChain, SeatState, VISIBLE_PAIRS};
use crate::puyo::beam::{Beam, FirstMoves, Line};

/// The pairs that a line looks ahead.
pub(super) const HORIZON: usize = 14;
/// A chain of up to this many steps can be fired beside the main one, so its line goes on.
pub(super) const JAB_STEPS: u32 = 4;
/// The last pair in sight is tried for chains in this many times the lines of the beam.
const WIDER: usize = 32;

/// Called with each chain that a line fires and survives, and with the first moves of that line.
/// It returns the lead that the line gains, if it goes on.
pub(super) type OnChain<'a> = dyn FnMut(&FiredChain, FirstMoves) -> i32 + 'a;

pub(super) struct ChainSearch<P> {
    pub(super) conditions: Conditions,
    beam: Beam<P, SeatState>,
}

impl<P: Plane> ChainSearch<P> {
    pub(super) fn new(conditions: Conditions) -> ChainSearch<P> {
        ChainSearch { conditions, beam: Beam::new(conditions.rule) }
    }

    pub(super) fn lines(&self) -> &[Line<P, SeatState>] {
        self.beam.lines()
    }

    pub(super) fn first_moves(&self) -> FirstMoves {
        self.beam.first_moves()
    }

    pub(super) fn effort(&self) -> usize {
        self.beam.effort()
    }

    pub(super) fn restart(&mut self, lines: &[Line<P, SeatState>], width: usize) {
        self.beam.restart(lines, width);
    }

    /// Plays `pairs`, at least those in sight, from `line`. A quick answer may come of moves that
    /// build badly, so the pairs in sight are tried for chains in far more than `width` lines.
    pub(super) fn start(
        &mut self,
        line: Line<P, SeatState>,
        pairs: &[Pair],
        width: usize,
        on_chain: &mut OnChain<'_>,
    ) {
        let (first, later) = pairs.split_at(VISIBLE_PAIRS - 1);
        self.restart(&[line], WIDER * width);
        for &pair in first {
            self.advance(pair, on_chain);
        }
        let lines = self.lines().to_vec();
        let (best, others) = lines.split_at(width.min(lines.len()));
        self.restart(others, width);
        self.place(later[0], false, on_chain);
        self.restart(best, width);
        for &pair in later {
            self.advance(pair, on_chain);
        }
    }

    /// Places `pair` every way in every line, and keeps the best.
    pub(super) fn advance(&mut self, pair: Pair, on_chain: &mut OnChain<'_>) {
        self.place(pair, true, on_chain);
    }

    fn place(&mut self, pair: Pair, lines_go_on: bool, on_chain: &mut OnChain<'_>) {
        let conditions = self.conditions;
        self.beam.advance(
            pair,
            #[inline(always)]
            |mut line, mv, may_pop| {
                if !may_pop && !lines_go_on {
                    return None;
                }
                let chain = conditions.play(&mut line, pair, mv, may_pop);
                if line.board.is_dead() {
                    return None;
                }
                if let Some(mut chain) = chain {
                    if chain.depth < VISIBLE_PAIRS
                        && chain.steps <= JAB_STEPS
                        && chain.surplus() > 0
                    {
                        chain.kept = size::of(standing_points(line.board, conditions.rule));
                    }

                    line.state.lead += on_chain(&chain, line.first_moves);
                    if chain.steps > JAB_STEPS {
                        return None;
                    }
                }
                lines_go_on.then_some(line)
            },
        );
    }
}

/// The points of the best chain that up to three more puyos of one colour in one column would fire.
#[inline(always)]
fn standing_points<P: Plane>(board: Board<P>, rule: HiddenGarbage) -> u32 {
    let mut best = 0;
    for &color in Puyo::COLORS {
        for column in COLUMN_CELLS {
            let mut board = board;
            for _ in 0..3 {
                board = board.with(color, board.tops() & P::of(column & rows(12)));
                let points = board.resolve(rule).score;
                if points > 0 {
                    best = best.max(points);
                    break;
                }
            }
        }
    }
    best
}
