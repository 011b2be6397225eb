//! A search that can stop after any number of positions, and go on from there.
//!
//! Its state is a list of lines in the order of search. A slice replaces each open line that it
//! takes with the solutions under it, and with the lines under it that it had to leave open.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use popcade_games::puyo::Move;

use super::Solver;
use super::bounds::Bounds;
use super::dead_ends::DeadEnds;
use super::puzzle::Puzzle;
use super::search::{Branch, DepthFirst, Shared};
use crate::parallel;

pub(super) struct FullSearch {
    solver: Solver,
    puzzle: Puzzle,
    dead_ends: DeadEnds,
    /// Those of earlier slices, for what they have worked out.
    spare_bounds: Mutex<Vec<Bounds>>,
    /// The solutions that come before every pending line.
    settled: Vec<Vec<Move>>,
    pending: VecDeque<Task>,
    /// Whether some lines were given up, because it was cancelled or had enough solutions.
    is_cut_short: bool,
    /// The positions searched so far.
    pub(super) positions: u64,
}

struct Task {
    line: Branch,
    /// Whether a unit of progress is done once nothing under the line is open.
    ends_unit: bool,
}

impl FullSearch {
    pub(super) fn new(solver: Solver, puzzle: Puzzle) -> FullSearch {
        let pairs = puzzle.turns.len();
        let mut run = FullSearch {
            dead_ends: DeadEnds::new(if solver.shortcuts { pairs } else { 0 }),
            solver,
            puzzle,
            spare_bounds: Mutex::default(),
            settled: Vec::new(),
            pending: VecDeque::new(),
            is_cut_short: false,
            positions: 0,
        };
        // Each line of the first few moves is a task, so that there are enough for every thread.
        let mut lines = vec![Branch::Open(Vec::new(), run.puzzle.start)];
        let depth = pairs.saturating_sub(3).min(3);
        if depth > 0 {
            let shared = run.shared();
            let mut search = DepthFirst::new(&shared, run.take_bounds(), u64::MAX);
            lines = search.lines_down_to(depth, &lines[0]);
            run.positions = run.finish(search);
            run.is_cut_short = run.solver.progress.is_cancelled();
        }
        run.solver.progress.expect(lines.len() as u64);
        run.pending.extend(lines.into_iter().map(|line| Task { line, ends_unit: true }));
        run
    }

    fn shared(&self) -> Shared<'_> {
        let FullSearch { solver, puzzle, dead_ends, .. } = self;
        Shared { solver, puzzle, dead_ends, last_task: AtomicUsize::new(usize::MAX) }
    }

    fn take_bounds(&self) -> Bounds {
        let spare = self.spare_bounds.lock().expect("no thread panics with the lock").pop();
        spare.unwrap_or_else(|| Bounds::new(&self.puzzle))
    }

    /// Keeps the bounds of a search, and gives the positions that it searched.
    fn finish(&self, search: DepthFirst<'_>) -> u64 {
        self.spare_bounds.lock().expect("no thread panics with the lock").push(search.bounds);
        search.positions
    }

    /// Searches about this many more positions. On one thread, they are always the same ones.
    pub(super) fn advance(&mut self, positions: u64, threads: usize) {
        if self.is_over() {
            return;
        }
        let progress = &self.solver.progress;
        let threads = parallel::threads_for(threads, self.pending.len() as u64);
        let wanted = self.solver.limit - self.settled.len();
        let shared = self.shared();
        let next = AtomicUsize::new(0);
        let found = Mutex::new(Found::default());
        let work = || {
            let allowed = positions.div_ceil(threads as u64);
            let mut search = DepthFirst::new(&shared, self.take_bounds(), allowed);
            while search.positions < allowed {
                let index = next.fetch_add(1, Relaxed);
                let Some(task) = self.pending.get(index).filter(|_| shared.wants(index)) else {
                    break;
                };
                let tasks = task.replaced_by(search.lines_under(index, &task.line, wanted));
                let is_passed_on = tasks.iter().any(|task| task.ends_unit);
                progress.advance((task.ends_unit && !is_passed_on).into());
                if !tasks.is_empty() {
                    let mut found = found.lock().expect("no thread panics with the lock");
                    shared.last_task.fetch_min(found.add(index, tasks, wanted), Relaxed);
                }
            }
            self.finish(search)
        };
        let searched: u64 = parallel::on_threads(threads, work).into_iter().sum();
        let found = found.into_inner().expect("no thread panicked");

        self.positions += searched;
        self.is_cut_short = progress.is_cancelled();
        let taken = if found.solutions < wanted { next.into_inner() } else { usize::MAX };
        self.pending.drain(..taken.min(self.pending.len()));
        for task in found.by_task.into_values().flatten().rev() {
            self.pending.push_front(task);
        }
        self.settle();
    }

    /// Moves the solutions at the front of the pending lines to the settled ones.
    fn settle(&mut self) {
        while let Some(task) = self.pending.pop_front_if(|task| task.line.is_solved()) {
            self.solver.progress.advance(task.ends_unit.into());
            self.settled.push(task.line.into_moves());
        }
        if self.settled.len() >= self.solver.limit {
            self.settled.truncate(self.solver.limit);
            self.pending.clear();
            self.is_cut_short = true;
        }
    }

    /// Ends a search for one solution with one that was found elsewhere.
    pub(super) fn end_with(&mut self, solution: &[Move]) {
        self.settled = vec![solution.to_vec()];
        self.settle();
    }

    pub(super) fn is_over(&self) -> bool {
        self.pending.is_empty() || self.solver.progress.is_cancelled()
    }

    /// Whether there are no solutions but those that were found.
    pub(super) fn is_complete(&self) -> bool {
        self.pending.is_empty() && !self.is_cut_short
    }

    /// The solutions so far, in the order of search.
    pub(super) fn solutions(&self) -> impl Iterator<Item = &[Move]> {
        let lines = self.pending.iter().map(|task| &task.line);
        let later = lines.filter(|line| line.is_solved()).map(Branch::moves);
        self.settled.iter().map(Vec::as_slice).chain(later).take(self.solver.limit)
    }
}

impl Task {
    /// The tasks of the `lines` under this one, of which the last that is open ends its unit.
    fn replaced_by(&self, lines: Vec<Branch>) -> Vec<Task> {
        let last_open = lines.iter().rposition(|line| !line.is_solved());
        let task = |(at, line)| Task { line, ends_unit: self.ends_unit && Some(at) == last_open };
        lines.into_iter().enumerate().map(task).collect()
    }
}

/// What takes the place of each task of a slice.
#[derive(Default)]
struct Found {
    by_task: BTreeMap<usize, Vec<Task>>,
    solutions: usize,
}

impl Found {
    /// Keeps what a task gave, forgets all that follows the `wanted` solutions, and says which is
    /// the last task needed.
    fn add(&mut self, index: usize, tasks: Vec<Task>, wanted: usize) -> usize {
        let solutions = |tasks: &[Task]| tasks.iter().filter(|task| task.line.is_solved()).count();
        self.solutions += solutions(&tasks);
        self.by_task.insert(index, tasks);
        while self.solutions >= wanted
            && let Some(last) = self.by_task.last_entry()
        {
            let before_last = self.solutions - solutions(last.get());
            if before_last < wanted {
                return *last.key();
            }
            last.remove();
            self.solutions = before_last;
        }
        usize::MAX
    }
}
