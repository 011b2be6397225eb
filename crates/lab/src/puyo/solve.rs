//! The solver of nazo puzzles.

mod anneal;
mod beam;
mod bounds;
mod dead_ends;
mod distance;
mod puzzle;
mod race;
mod run;
mod search;
mod solution;
mod temperature;
#[cfg(test)]
mod tests;
mod way;

use popcade_games::puyo::{Game, Setup};
use popcade_games::{Engine, View};

pub(super) use self::anneal::any_move;
pub(super) use self::distance::{DistanceEstimator, FAR};
use self::puzzle::Puzzle;
pub(super) use self::puzzle::Reserve;
use self::race::Race;
use self::run::FullSearch;
pub use self::solution::Solution;
pub(super) use self::temperature::Temperature;
pub use self::way::is_solvable;
pub(super) use self::way::{Way, shortest_way};
use crate::Progress;

/// Finds the solutions of a puzzle: a [`Setup`] with scripted pairs and a goal.
///
/// A solution ends with the move that meets the goal, even if pairs are left. A pair of one
/// colour is tried only with its child above or to the right, since the rest repeat those.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    limit: usize,
    threads: usize,
    progress: Progress,
    shortcuts: bool,
}

/// What a [`Solver`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// The solutions, sorted as text.
    pub found: Vec<Solution>,
    /// Whether the search ran to its end, so that there are no others.
    pub complete: bool,
}

/// Why a setup cannot be solved as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// It has no goal.
    #[error("this is not a puzzle: it has no goal")]
    NoGoal,
    /// Its pairs are dealt.
    #[error("this is not a puzzle: it has no pairs of its own")]
    NoPairs,
    /// It has this many pairs, which is over 64.
    #[error("the puzzle has {0} pairs, and the solver takes at most {MAX_PAIRS}")]
    TooLong(usize),
}

const MAX_PAIRS: usize = 64;

impl Default for Solver {
    fn default() -> Solver {
        Solver { limit: 1_000_000, threads: 0, progress: Progress::new(), shortcuts: true }
    }
}

impl Solver {
    /// A solver that finds all solutions, up to a million, on every core.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Stops at this many solutions, and at least one. They are the same on any thread count.
    ///
    /// With a limit of 1, searches that guess run beside the full one, and most long puzzles are
    /// solved far sooner.
    pub fn limit(self, solutions: usize) -> Solver {
        Solver { limit: solutions.max(1), ..self }
    }

    /// Uses this many threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads, ..self }
    }

    /// Reports to `progress`, which can also stop the search.
    pub fn progress(self, progress: &Progress) -> Solver {
        Solver { progress: progress.clone(), ..self }
    }

    /// Tries every line, with no pruning and no merging, to test those against.
    #[doc(hidden)]
    pub fn unpruned(self) -> Solver {
        Solver { shortcuts: false, ..self }
    }

    /// Solves `setup`.
    pub fn solve(&self, setup: &Setup) -> Result<Solutions, SolveError> {
        let mut run = SolverRun::new(self.clone(), setup)?;
        while !run.is_over() {
            run.advance(u64::MAX);
        }
        Ok(run.solutions())
    }
}

/// The solving of a setup, some positions at a time.
pub(crate) struct SolverRun {
    setup: Setup,
    /// `None` if the game is over before its first move.
    run: Option<FullSearch>,
    race: Option<Race>,
    threads: usize,
}

impl SolverRun {
    pub(crate) fn new(solver: Solver, setup: &Setup) -> Result<SolverRun, SolveError> {
        let goal = setup.goal().ok_or(SolveError::NoGoal)?;
        let pairs = &setup.pairs().ok_or(SolveError::NoPairs)?[..setup.moves() as usize];
        if pairs.len() > MAX_PAIRS {
            return Err(SolveError::TooLong(pairs.len()));
        }
        let game = Game::new(setup, 0);
        let puzzle = Puzzle::new(View::of(&game), pairs, goal);
        let race = if solver.limit == 1 && solver.shortcuts { Race::new(&puzzle) } else { None };
        let threads = solver.threads;
        let run = game.outcome().is_none().then(|| FullSearch::new(solver, puzzle));
        Ok(SolverRun { setup: setup.clone(), run, race, threads })
    }

    pub(crate) fn advance(&mut self, positions: u64) {
        let Some(run) = &mut self.run else { return };
        let Some(race) = &mut self.race else { return run.advance(positions, self.threads) };
        race.advance(run, positions, self.threads);
        if let Some(solution) = &race.solution {
            run.end_with(solution);
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.run.as_ref().is_none_or(FullSearch::is_over)
    }

    /// The solutions so far.
    pub(crate) fn solutions(&self) -> Solutions {
        let lines = self.run.iter().flat_map(FullSearch::solutions);
        let mut found: Vec<_> = lines.map(|moves| Solution::new(&self.setup, moves)).collect();
        found.sort_unstable();
        Solutions { found, complete: self.run.as_ref().is_none_or(FullSearch::is_complete) }
    }
}
