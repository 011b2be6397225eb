//! The most promising lines of play, a pair at a time.

use popcade_games::puyo::kernel::{Board, Moves, Plane};
use popcade_games::puyo::{HiddenGarbage, Move, Pair};

use super::evaluate::Evaluator;

/// A value for each of [`Move::ALL`].
pub(super) type ByMove<T> = [T; Move::ALL.len()];

/// About how many positions a pair can make of one.
pub(super) const BRANCHING: usize = 20;
pub(super) const MAX_WIDTH: usize = 10_000;

/// What a line keeps track of beside its board.
pub(super) trait LineState: Copy {
    /// Lines with the same board and the same key are merged.
    fn key(self) -> u64;
    /// What it adds to the value of `board`.
    fn bonus<P: Plane>(self, board: Board<P>) -> i32;
}

impl LineState for () {
    #[inline(always)]
    fn key(self) -> u64 {
        0
    }

    #[inline(always)]
    fn bonus<P: Plane>(self, _: Board<P>) -> i32 {
        0
    }
}

/// Where some moves lead.
#[derive(Clone, Copy)]
pub(super) struct Line<P, A = ()> {
    pub(super) board: Board<P>,
    pub(super) state: A,
    /// Those from which it was reached; none before the first.
    pub(super) first_moves: FirstMoves,
}

impl<P, A> Line<P, A> {
    /// The line of no moves.
    pub(super) fn new(board: Board<P>, state: A) -> Line<P, A> {
        Line { board, state, first_moves: FirstMoves(0) }
    }
}

/// A set of moves, which iterates over their indices.
#[derive(Clone, Copy)]
pub(super) struct FirstMoves(u32);

impl FirstMoves {
    pub(super) fn only(mv: Move) -> FirstMoves {
        FirstMoves(1 << mv.index())
    }

    pub(super) fn contains(self, mv: Move) -> bool {
        self.0 >> mv.index() & 1 == 1
    }
}

impl Iterator for FirstMoves {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

pub(super) struct Beam<P, A = ()> {
    /// The best first.
    lines: Vec<Line<P, A>>,
    width: usize,
    effort: usize,
    children: Vec<Line<P, A>>,
    /// By fingerprint, the rest of a child's fingerprint and its index.
    seen: Vec<(u32, u32)>,
    ranks: Vec<u64>,
    evaluator: Box<Evaluator<P>>,
}

impl<P: Plane, A: LineState> Beam<P, A> {
    /// A beam with no lines.
    pub(super) fn new(rule: HiddenGarbage) -> Beam<P, A> {
        Beam {
            lines: Vec::new(),
            width: 1,
            effort: 0,
            children: Vec::new(),
            seen: Vec::new(),
            ranks: Vec::new(),
            evaluator: Box::new(Evaluator::new(rule)),
        }
    }

    pub(super) fn lines(&self) -> &[Line<P, A>] {
        &self.lines
    }

    /// The positions that it has judged, and one more for each pair.
    pub(super) fn effort(&self) -> usize {
        self.effort
    }

    /// The first moves that still have a line.
    pub(super) fn first_moves(&self) -> FirstMoves {
        FirstMoves(self.lines.iter().fold(0, |moves, line| moves | line.first_moves.0))
    }

    /// Goes on from `lines`, and keeps `width` after each pair.
    pub(super) fn restart(&mut self, lines: &[Line<P, A>], width: usize) {
        lines.clone_into(&mut self.lines);
        self.width = width;
    }

    /// Makes room for the lines of other first moves.
    pub(super) fn retire(&mut self, first_move: Move) {
        self.lines.retain_mut(|line| {
            line.first_moves.0 &= !(1 << first_move.index());
            line.first_moves.0 != 0
        });
    }

    /// Places `pair` every way in every line, and keeps the best.
    ///
    /// `play` gets a line, a move and whether that may pop anything. It gives the line after the
    /// move, unless it ends there. Mark it `#[inline(always)]`.
    pub(super) fn advance(
        &mut self,
        pair: Pair,
        play: impl FnMut(Line<P, A>, Move, bool) -> Option<Line<P, A>>,
    ) {
        P::enter(
            #[inline(always)]
            || {
                self.expand(pair, play);
                self.select();
            },
        );
    }

    #[inline(always)]
    fn expand(
        &mut self,
        pair: Pair,
        mut play: impl FnMut(Line<P, A>, Move, bool) -> Option<Line<P, A>>,
    ) {
        self.children.clear();
        self.seen.clear();
        self.seen.resize((64 * self.lines.len()).next_power_of_two(), (0, 0));
        for index in 0..self.lines.len() {
            let line = self.lines[index];
            // A starting field may hold a group already.
            let is_start = line.first_moves.0 == 0;
            let may_pop = if is_start { Moves::ALL } else { line.board.moves_that_may_pop(pair) };
            for mv in line.board.distinct_moves(pair) {
                let first_moves = if is_start { FirstMoves::only(mv) } else { line.first_moves };
                if let Some(child) = play(Line { first_moves, ..line }, mv, may_pop.contains(mv)) {
                    self.add_child(child);
                }
            }
        }
    }

    #[inline(always)]
    fn add_child(&mut self, child: Line<P, A>) {
        let fingerprint = child.board.fingerprint(child.state.key());
        let mask = self.seen.len() - 1;
        let seen = &mut self.seen[fingerprint as usize & mask];
        let tag = (fingerprint >> 32) as u32;
        if seen.0 == tag | 1 {
            self.children[seen.1 as usize].first_moves.0 |= child.first_moves.0;
        } else {
            *seen = (tag | 1, self.children.len() as u32);
            self.children.push(child);
        }
    }

    #[inline(always)]
    fn select(&mut self) {
        self.effort += self.children.len() + 1;
        let values = self.evaluator.evaluate(self.children.iter().map(|child| child.board));
        self.ranks.clear();
        for ((child, value), index) in self.children.iter().zip(values).zip(0..) {
            let value = value + child.state.bonus(child.board);
            // The index breaks ties, so that no sorting method can change the result.
            self.ranks.push(u64::from(i32::MAX.abs_diff(value)) << 32 | index);
        }
        if self.ranks.len() > self.width {
            self.ranks.select_nth_unstable(self.width);
            self.ranks.truncate(self.width);
        }
        self.ranks.sort_unstable();
        self.lines.clear();
        self.lines.extend(self.ranks.iter().map(|&rank| self.children[rank as u32 as usize]));
    }
}
