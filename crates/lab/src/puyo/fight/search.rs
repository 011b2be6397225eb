//! Finds the chains in a player's reach.

use popcade_games::puyo::kernel::{Board, COLUMN_CELLS, Plane, rows};
use popcade_games::puyo::{HiddenGarbage, Pair, Puyo};

use super::ledger::{Course, Ledger, SIGHT, Shot};
use super::size;
use crate::puyo::beam::{Beam, FirstMoves, Line};

/// The pairs that a line looks ahead.
pub(super) const HORIZON: usize = 14;
/// A chain of up to this many steps can be fired beside the main one, so its line goes on.
pub(super) const JAB_STEPS: u32 = 4;
/// The last pair in sight is tried for chains in this many times the lines of the beam.
const WIDER: usize = 32;

/// Is told each chain that a line survives, and the first moves of that line. It gives the lead
/// that the line gains, should it go on.
pub(super) type Watch<'a> = dyn FnMut(&Shot, FirstMoves) -> i32 + 'a;

pub(super) struct Search<P> {
    pub(super) course: Course,
    beam: Beam<P, Ledger>,
}

impl<P: Plane> Search<P> {
    pub(super) fn new(course: Course) -> Search<P> {
        Search { course, beam: Beam::new(course.rule) }
    }

    pub(super) fn lines(&self) -> &[Line<P, Ledger>] {
        self.beam.lines()
    }

    pub(super) fn first_moves(&self) -> FirstMoves {
        self.beam.first_moves()
    }

    pub(super) fn effort(&self) -> usize {
        self.beam.effort()
    }

    pub(super) fn restart(&mut self, lines: &[Line<P, Ledger>], width: usize) {
        self.beam.restart(lines, width);
    }

    /// Plays `pairs`, at least those in sight, from `line`. A quick answer may come of moves that
    /// build badly, so the pairs in sight are tried for chains in far more than `width` lines.
    pub(super) fn start(
        &mut self,
        line: Line<P, Ledger>,
        pairs: &[Pair],
        width: usize,
        watch: &mut Watch<'_>,
    ) {
        let (first, later) = pairs.split_at(SIGHT - 1);
        self.restart(&[line], WIDER * width);
        for &pair in first {
            self.advance(pair, watch);
        }
        let lines = self.lines().to_vec();
        let (best, others) = lines.split_at(width.min(lines.len()));
        self.restart(others, width);
        self.place(later[0], false, watch);
        self.restart(best, width);
        for &pair in later {
            self.advance(pair, watch);
        }
    }

    /// Places `pair` every way in every line, and keeps the best.
    pub(super) fn advance(&mut self, pair: Pair, watch: &mut Watch<'_>) {
        self.place(pair, true, watch);
    }

    fn place(&mut self, pair: Pair, lines_go_on: bool, watch: &mut Watch<'_>) {
        let course = self.course;
        self.beam.advance(
            pair,
            #[inline(always)]
            |mut line, mv, may_pop| {
                if !may_pop && !lines_go_on {
                    return None;
                }
                let shot = course.play(&mut line, pair, mv, may_pop);
                if line.board.is_dead() {
                    return None;
                }
                if let Some(mut shot) = shot {
                    if shot.depth < SIGHT && shot.steps <= JAB_STEPS && shot.surplus() > 0 {
                        shot.kept = size::of(standing_points(line.board, course.rule));
                    }

                    line.account.lead += watch(&shot, line.first_moves);
                    if shot.steps > JAB_STEPS {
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
