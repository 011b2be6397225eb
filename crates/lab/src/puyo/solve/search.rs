//! The depth-first search.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use popcade_games::puyo::kernel::{Board, GoalProgress, Job, Plane, dispatch_search};
use popcade_games::puyo::{Field, Measure, Move};

use super::Solver;
use super::bounds::{Bounds, ColorCounts};
use super::dead_ends::DeadEnds;
use super::puzzle::{Position, Puzzle};

/// What the threads of one slice share.
pub(super) struct Shared<'a> {
    pub(super) solver: &'a Solver,
    pub(super) puzzle: &'a Puzzle,
    pub(super) dead_ends: &'a DeadEnds,
    /// The tasks up to this one hold as many solutions as are wanted.
    pub(super) last_task: AtomicUsize,
}

impl Shared<'_> {
    #[inline]
    pub(super) fn wants(&self, task: usize) -> bool {
        task <= self.last_task.load(Relaxed) && !self.solver.progress.is_cancelled()
    }
}

/// Some first moves, and where they lead.
#[derive(Clone)]
pub(super) enum Branch {
    Solved(Vec<Move>),
    Open(Vec<Move>, Position),
}

impl Branch {
    pub(super) fn is_solved(&self) -> bool {
        matches!(self, Branch::Solved(_))
    }

    pub(super) fn moves(&self) -> &[Move] {
        let (Branch::Solved(moves) | Branch::Open(moves, _)) = self;
        moves
    }

    pub(super) fn into_moves(self) -> Vec<Move> {
        let (Branch::Solved(moves) | Branch::Open(moves, _)) = self;
        moves
    }
}

/// One thread's search, of one line after another.
pub(super) struct DepthFirst<'a> {
    shared: &'a Shared<'a>,
    pub(super) bounds: Bounds,
    /// The positions searched. Once there are as many as are allowed, lines are left open.
    pub(super) positions: u64,
    allowed_positions: u64,
    /// Lines of this many moves are left open.
    depth: usize,
    task: usize,
    path: Vec<Move>,
    lines: Vec<Branch>,
    solutions_wanted: usize,
}

/// A position, in registers.
#[derive(Clone, Copy)]
struct Node<P> {
    board: Board<P>,
    color_counts: ColorCounts,
    carried: u32,
}

/// A move that is worth following.
#[derive(Clone, Copy)]
struct Child<P> {
    mv: Move,
    /// `None` if it wins.
    node: Option<Node<P>>,
}

/// The search under a line, to be compiled for each CPU path.
struct Descent<'s, 'a> {
    search: &'s mut DepthFirst<'a>,
    from: &'s Position,
}

impl Job for Descent<'_, '_> {
    type Output = ();

    fn run<P: Plane>(self) {
        let board = Board::<P>::load(&self.from.field);
        let node = Node { board, color_counts: ColorCounts::of(board), carried: self.from.carried };
        self.search.visit(&node, &mut Vec::new());
    }
}

impl<'a> DepthFirst<'a> {
    pub(super) fn new(
        shared: &'a Shared<'a>,
        bounds: Bounds,
        allowed_positions: u64,
    ) -> DepthFirst<'a> {
        DepthFirst {
            shared,
            bounds,
            positions: 0,
            allowed_positions,
            depth: usize::MAX,
            task: 0,
            path: Vec::new(),
            lines: Vec::new(),
            solutions_wanted: 0,
        }
    }

    /// The lines of up to `depth` moves under `line` that are solutions, or may lead to one.
    pub(super) fn lines_down_to(&mut self, depth: usize, line: &Branch) -> Vec<Branch> {
        self.depth = depth;
        self.lines_under(0, line, usize::MAX)
    }

    /// The first solutions under the `line` of a task, and the lines that were left open.
    pub(super) fn lines_under(&mut self, task: usize, line: &Branch, wanted: usize) -> Vec<Branch> {
        let Branch::Open(path, from) = line else { return vec![line.clone()] };
        self.task = task;
        self.solutions_wanted = wanted;
        self.path.clone_from(path);
        dispatch_search(Descent { search: self, from });
        std::mem::take(&mut self.lines)
    }

    /// Searches a position, unless it is known to be in vain. `children` is a stack, which it leaves
    /// as it was. The kernel is inlined into `try_moves` alone, so that what recurs stays small.
    fn visit<P: Plane>(&mut self, node: &Node<P>, children: &mut Vec<Child<P>>) {
        let shared = self.shared;
        let placed = self.path.len();
        if placed == self.depth {
            return self.leave_open(node.board.field(), node.carried);
        }
        // The last pair takes less time than a look in the table.
        let merges = shared.solver.shortcuts && placed + 1 < shared.puzzle.turns.len();
        let salt = u64::from(node.carried) << 8 | placed as u64;
        let key = merges.then(|| node.board.fingerprint(salt));
        if key.is_some_and(|key| shared.dead_ends.contains(key)) || !self.goes_on() {
            return;
        }
        if self.positions == self.allowed_positions {
            return self.leave_open(node.board.field(), node.carried);
        }
        self.positions += 1;
        let found = self.lines.len();
        let first = children.len();
        P::enter(
            #[inline(always)]
            || self.try_moves(node, children),
        );
        for index in first..children.len() {
            let Child { mv, node } = children[index];
            self.path.push(mv);
            if let Some(node) = node {
                self.visit(&node, children);
            } else {
                self.lines.push(Branch::Solved(self.path.clone()));
                self.solutions_wanted = self.solutions_wanted.saturating_sub(1);
            }
            self.path.pop();
        }
        children.truncate(first);
        if let Some(key) = key.filter(|_| self.lines.len() == found && self.goes_on()) {
            shared.dead_ends.insert(key);
        }
    }

    #[cold]
    fn leave_open(&mut self, field: Field, carried: u32) {
        self.lines.push(Branch::Open(self.path.clone(), Position { field, carried }));
    }

    #[inline(always)]
    fn goes_on(&self) -> bool {
        self.solutions_wanted > 0 && self.shared.wants(self.task)
    }

    /// Adds the moves that win, or may lead to a win, to `children`.
    #[inline(always)]
    fn try_moves<P: Plane>(&mut self, node: &Node<P>, children: &mut Vec<Child<P>>) {
        let Node { board, color_counts, carried } = *node;
        let puzzle = self.shared.puzzle;
        let prunes = self.shared.solver.shortcuts;
        let goal = puzzle.goal;
        let turn = &puzzle.turns[self.path.len()];
        let placed = self.path.len() + 1;
        let pair = turn.pair;
        let is_last = placed == puzzle.turns.len();
        // A later move that pops nothing changes nothing that the move before was judged by,
        // unless the goal is to pop nothing.
        let idle_wins = matches!(
            goal.quota(),
            Some((Measure::Chain | Measure::ChainScore, amount)) if amount.admits(0)
        );
        let may_win = if prunes && placed > 1 && !idle_wins {
            board.moves_that_may_pop(pair)
        } else {
            board.distinct_moves(pair)
        };
        for mv in if is_last { may_win } else { board.distinct_moves(pair) } {
            let [axis, child] = board.landing(mv);
            let mut color_counts = color_counts.with(pair.axis(), mv.column());
            if !child.is_empty() {
                color_counts = color_counts.with(pair.child(), mv.child_column());
            }
            if prunes && !self.bounds.allow(color_counts, placed, carried) {
                continue;
            }
            let mut board = board.with(pair.axis(), axis).with(pair.child(), child);
            let mut progress = GoalProgress::new(carried);
            let mut length = 0;
            if may_win.contains(mv) {
                length = board.run_chain(
                    puzzle.rule,
                    #[inline(always)]
                    |step| progress.add(goal, step),
                );
                if progress.meets(goal, board) {
                    children.push(Child { mv, node: None });
                    continue;
                }
            }
            if is_last {
                continue;
            }
            board = turn.drop_garbage(board);
            if length > 0 {
                color_counts = ColorCounts::of(board);
                if prunes && !self.bounds.allow(color_counts, placed, progress.carried) {
                    continue;
                }
            }
            if !board.is_dead() {
                let node = Node { board, color_counts, carried: progress.carried };
                children.push(Child { mv, node: Some(node) });
            }
        }
    }
}
