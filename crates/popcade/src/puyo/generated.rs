//! A generated puzzle, as a report.

use serde::Serialize;

use super::{GeneratedPuzzle, Link, LinkReport, Position, Site};

/// A [`GeneratedPuzzle`] as a level and as a link. It serialises with the keys of its
/// [`LinkReport`] beside its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PuzzleReport {
    /// Its link, which does not show the solution.
    #[serde(flatten)]
    pub link: LinkReport,
    /// Its level file, with the difficulty as a comment.
    pub level: String,
    /// The placements that solve it.
    pub solution: String,
    /// Its [difficulty](GeneratedPuzzle::difficulty).
    pub difficulty: u64,
}

impl PuzzleReport {
    /// The report of `puzzle`, with a link to `site`, or else to the first that holds the most.
    pub fn new(puzzle: &GeneratedPuzzle, site: Option<Site>) -> PuzzleReport {
        let GeneratedPuzzle { setup, solution, difficulty, .. } = puzzle;
        PuzzleReport {
            link: Position::from(Link::of_setup(setup)).link_report(site),
            level: format!("# One solution, difficulty {difficulty}\n{setup}"),
            solution: solution.to_string(),
            difficulty: *difficulty,
        }
    }
}
