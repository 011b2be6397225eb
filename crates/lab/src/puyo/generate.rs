//! Making puzzles that have exactly one solution.

mod difficulty;
mod draft;
mod recipe;

use std::collections::HashSet;

use popcade_core::Rng;
use popcade_games::puyo::{Goal, Setup};

use self::difficulty::difficulty;
use self::draft::Draft;
use self::recipe::Recipe;
use super::solve::{Solution, Solver};
use crate::{Progress, parallel};

/// Makes puzzles that have exactly one solution, which uses every pair. As for a [`Solver`], the
/// two ways to turn a pair of one colour count as one.
///
/// The same settings give the same puzzles on any thread count, and a higher
/// [`count`](Generator::count) adds to them. Another release may give others.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    goal: Goal,
    pairs: u32,
    colors: Option<u32>,
    puyos: Option<u32>,
    garbage: Option<u32>,
    hard_garbage: u32,
    min_difficulty: u64,
    count: u32,
    seed: u64,
    tries: u32,
    threads: usize,
    progress: Progress,
}

/// What a [`Generator`] made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzles, no two of which are the same.
    pub puzzles: Vec<GeneratedPuzzle>,
    /// Whether there are as many as were asked for. If not, it gave up or was cancelled.
    pub complete: bool,
    /// The tries that it made in all.
    pub tries: u64,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// Its field, pairs and goal.
    pub setup: Setup,
    /// The one way to solve it.
    pub solution: Solution,
    /// About how many lines a player tries who takes the most promising placements first. It is 1
    /// if each move of the solution looks the best.
    pub difficulty: u64,
}

/// Why no puzzle can be as a [`Generator`] asks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(String);

/// The most solutions that are told apart, on the way down to one.
const MANY_SOLUTIONS: usize = 1000;
/// A try is given up after this many versions of its draft in a row have had no fewer solutions.
const PATIENCE: usize = 120;

impl Generator {
    /// A generator of one puzzle of three pairs.
    pub fn new(goal: Goal) -> Generator {
        Generator {
            goal,
            pairs: 3,
            colors: None,
            puyos: None,
            garbage: None,
            hard_garbage: 0,
            min_difficulty: 0,
            count: 1,
            seed: 0,
            tries: 200,
            threads: 0,
            progress: Progress::new(),
        }
    }

    /// Gives each puzzle 1 to 6 pairs. Each pair more takes about twenty times as long.
    pub fn pairs(self, pairs: u32) -> Generator {
        Generator { pairs, ..self }
    }

    /// Uses 1 to 5 colours, among them any that the goal names. The default suits the goal.
    pub fn colors(self, colors: u32) -> Generator {
        Generator { colors: Some(colors), ..self }
    }

    /// Uses this many coloured puyos, those of the pairs included. The default is what the goal
    /// takes, and up to three more.
    pub fn puyos(self, puyos: u32) -> Generator {
        Generator { puyos: Some(puyos), ..self }
    }

    /// Puts this much plain garbage on the field. The default is none, unless the goal needs some.
    pub fn garbage(self, garbage: u32) -> Generator {
        Generator { garbage: Some(garbage), ..self }
    }

    /// Puts this much hard garbage on the field.
    pub fn hard_garbage(self, hard_garbage: u32) -> Generator {
        Generator { hard_garbage, ..self }
    }

    /// Keeps only puzzles of at least this [difficulty](GeneratedPuzzle::difficulty).
    pub fn min_difficulty(self, min_difficulty: u64) -> Generator {
        Generator { min_difficulty, ..self }
    }

    /// Makes this many puzzles, up to 100,000.
    pub fn count(self, count: u32) -> Generator {
        Generator { count, ..self }
    }

    /// Another seed gives other puzzles.
    pub fn seed(self, seed: u64) -> Generator {
        Generator { seed, ..self }
    }

    /// Gives up once this many tries in a row have made no new puzzle. The default is 200.
    pub fn tries(self, tries: u32) -> Generator {
        Generator { tries: tries.max(1), ..self }
    }

    /// Uses this many threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Generator {
        Generator { threads, ..self }
    }

    /// Reports each puzzle to `progress`, which can also stop the work.
    pub fn progress(self, progress: &Progress) -> Generator {
        Generator { progress: progress.clone(), ..self }
    }

    /// Fails if a setting is out of range, or if counting shows that there is no such puzzle.
    pub fn check(&self) -> Result<(), GenerateError> {
        Recipe::new(self).map(drop).map_err(GenerateError)
    }

    /// Makes the puzzles, after a [`check`](Generator::check).
    pub fn generate(&self) -> Result<Generated, GenerateError> {
        let recipe = Recipe::new(self).map_err(GenerateError)?;
        self.progress.expect(self.count.into());
        let mut made = Generated { puzzles: Vec::new(), complete: false, tries: 0 };
        let mut seen = HashSet::new();
        let mut failures = 0;
        // Tries that are under way when the last puzzle is found need not be finished.
        let over = Progress::new();
        let is_stopped = || over.is_cancelled() || self.progress.is_cancelled();
        let take = |puzzle: Option<GeneratedPuzzle>| {
            made.tries += 1;
            failures += 1;
            if let Some(puzzle) = puzzle
                && seen.insert(puzzle.setup.to_string())
            {
                made.puzzles.push(puzzle);
                failures = 0;
                self.progress.advance(1);
            }
            made.complete = made.puzzles.len() == self.count as usize;
            if made.complete || failures == self.tries || is_stopped() {
                over.cancel();
                return Err(());
            }
            Ok(())
        };
        let base = Rng::new(self.seed).next_u64();
        let work = |number| self.try_one(&recipe, &mut Rng::new(base ^ number), &is_stopped);
        parallel::in_order(u64::MAX, self.threads, work, take).ok();
        Ok(made)
    }

    /// Changes a random draft until it has a solution. Then it keeps each further change that adds
    /// no solutions, until only one is left.
    fn try_one(
        &self,
        recipe: &Recipe,
        rng: &mut Rng,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<GeneratedPuzzle> {
        let mut best = Draft::random(recipe, rng).solvable(recipe, recipe.changes(), rng)?;
        let mut fewest = MANY_SOLUTIONS;
        let mut version = Some(best.clone());
        let mut patience = PATIENCE;
        while patience > 0 && !is_stopped() {
            patience -= 1;
            if let Some(draft) = version {
                let setup = draft.setup(recipe);
                let solver = Solver::new().limit(fewest + 1).threads(1);
                let mut found = solver.solve(&setup).expect("it has pairs and a goal").found;
                if found.len() == 1 {
                    let solution = found.remove(0);
                    let difficulty = difficulty(&setup, recipe.goal, &solution.moves());
                    let puzzle = GeneratedPuzzle { setup, solution, difficulty };
                    return (difficulty >= self.min_difficulty).then_some(puzzle);
                }
                if found.len() < fewest {
                    patience = PATIENCE;
                }
                if found.len() <= fewest || fewest == MANY_SOLUTIONS {
                    fewest = found.len().min(MANY_SOLUTIONS);
                    best = draft;
                }
            }
            version = best.changed(recipe, rng).solvable(recipe, recipe.changes() / 100, rng);
        }
        None
    }
}
