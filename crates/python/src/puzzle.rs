//! Solving and making Puyo puzzles.

use std::time::Duration;

use popcade::puyo::{Generator, Solver};
use popcade::{Rules, Setup};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::errors::{in_brief, refusal};
use crate::game::texts;
use crate::level::Level;
use crate::{job, json};

/// The moves of each solution, and whether there are no others.
#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    level: Level,
    limit: Option<usize>,
    seconds: Option<f64>,
    threads: usize,
) -> PyResult<(Vec<Vec<String>>, bool)> {
    let Setup::Puyo(puzzle) = level.0 else {
        return Err(refusal(format_args!("this is not a puzzle: it is {}", level.0.game())));
    };
    let mut solver = Solver::new().threads(threads);
    if let Some(limit) = limit {
        solver = solver.limit(limit);
    }
    let time_limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    job::run_for(py, time_limit, move |progress| {
        let solutions = solver.progress(progress).solve(&puzzle).map_err(refusal)?;
        let lines = solutions.found.iter().map(|solution| texts(solution.moves()));
        Ok((lines.collect(), solutions.complete))
    })
}

/// The arguments of `popcade.generate`.
#[derive(Deserialize)]
struct Wanted {
    goal: String,
    pairs: u32,
    colors: Option<u32>,
    puyos: Option<u32>,
    garbage: u32,
    hard_garbage: u32,
    min_difficulty: u64,
    count: u32,
    seed: u64,
    threads: usize,
}

/// A puzzle's level, its one solution and its difficulty.
type Puzzle = (Level, Vec<String>, u64);

#[pyfunction]
pub(crate) fn generate(wanted: &Bound<'_, PyAny>) -> PyResult<Vec<Puzzle>> {
    let py = wanted.py();
    let wanted: Wanted = json::from_python(wanted)?;
    let mut generator = Generator::new(wanted.goal.parse().map_err(|e| refusal(in_brief(&e)))?)
        .pairs(wanted.pairs)
        .garbage(wanted.garbage)
        .hard_garbage(wanted.hard_garbage)
        .min_difficulty(wanted.min_difficulty)
        .count(wanted.count)
        .seed(wanted.seed)
        .threads(wanted.threads);
    if let Some(colors) = wanted.colors {
        generator = generator.colors(colors);
    }
    if let Some(puyos) = wanted.puyos {
        generator = generator.puyos(puyos);
    }
    job::run(py, move |progress| {
        let made = generator.progress(progress).generate().map_err(refusal)?;
        let puzzles = made.puzzles.into_iter().map(|puzzle| {
            let solution = texts(puzzle.solution.moves());
            (Level(puzzle.setup.into()), solution, puzzle.difficulty)
        });
        Ok(puzzles.collect())
    })
}
