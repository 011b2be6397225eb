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
mod temperature;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;

use popcade_games::puyo::{Game, Move, Setup, Side};
use popcade_games::{Engine, View};

pub(super) use self::anneal::any_move;
pub(super) use self::distance::{FAR, Judge};
use self::puzzle::Puzzle;
pub(super) use self::puzzle::Reserve;
use self::race::Race;
use self::run::Run;
pub(super) use self::temperature::Temperature;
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

/// The placements that solve a puzzle. `Display` writes them with `-` for each garbage drop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution(Vec<Option<Move>>);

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
/// About a second's work.
const HINT_POSITIONS: u64 = 5_000_000;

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

    /// The first move of a shortest way to the goal with the pairs that are in sight.
    pub(super) fn hint(view: View<'_, Game>, budget: Option<u32>) -> Option<Move> {
        match Solver::way(view, view.pairs().len(), budget) {
            Way::Found(moves) => moves.first().copied(),
            Way::None | Way::Unknown => None,
        }
    }

    /// A shortest way to the goal with the first so many `pairs` in sight. It gives up after a
    /// number of positions in proportion to a bot's `budget`.
    pub(super) fn way(view: View<'_, Game>, pairs: usize, budget: Option<u32>) -> Way {
        let Some(goal) = view.goal() else { return Way::None };
        let pairs = view.pairs().take(pairs).collect::<Vec<_>>();
        let most_positions = budget.map_or(HINT_POSITIONS, |budget| 10 * u64::from(budget));
        let solver = Solver::new().limit(1);
        for count in 1..=pairs.len() {
            let mut run = Run::new(solver.clone(), Puzzle::new(view, &pairs[..count], goal));
            run.advance((most_positions + 1).saturating_sub(run.positions), 1);
            if !run.is_complete() || run.positions > most_positions {
                let found = run.solutions().next();
                return found.map_or(Way::Unknown, |moves| Way::Found(moves.to_vec()));
            }
        }
        Way::None
    }
}

/// What a bounded search for the goal came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Found(Vec<Move>),
    /// Every line was tried.
    None,
    /// It gave up.
    Unknown,
}

/// The solving of a setup, some positions at a time.
pub(crate) struct SolverRun {
    setup: Setup,
    /// `None` if the game is over before its first move.
    run: Option<Run>,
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
        let run = game.outcome().is_none().then(|| Run::new(solver, puzzle));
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
        self.run.as_ref().is_none_or(Run::is_over)
    }

    /// The solutions so far.
    pub(crate) fn solutions(&self) -> Solutions {
        let lines = self.run.iter().flat_map(Run::solutions);
        let mut found: Vec<_> = lines.map(|moves| Solution::new(&self.setup, moves)).collect();
        found.sort_unstable();
        Solutions { found, complete: self.run.as_ref().is_none_or(Run::is_complete) }
    }
}

impl Solution {
    fn new(setup: &Setup, moves: &[Move]) -> Solution {
        let mut steps = Vec::with_capacity(moves.len());
        for (&mv, made) in moves.iter().zip(0..) {
            steps.extend(setup.drops_after(made).iter().map(|_| None));
            steps.push(Some(mv));
        }
        Solution(steps)
    }

    /// Its placements.
    pub fn moves(&self) -> Vec<Move> {
        self.0.iter().flatten().copied().collect()
    }
}

/// The order of their text.
impl Ord for Solution {
    fn cmp(&self, other: &Solution) -> Ordering {
        let rank = |step: &Option<Move>| {
            let sides = [Side::Left, Side::Right, Side::Up, Side::Down];
            step.map(|mv| (mv.column(), sides.iter().position(|&side| side == mv.side())))
        };
        self.0.iter().map(rank).cmp(other.0.iter().map(rank))
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Solution) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |step: &Option<Move>| step.map_or("-".into(), |mv| mv.to_string());
        f.pad(&self.0.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}
