//! A review as text, as JSON and as a page.

use std::fmt;

use serde::Serialize;

use crate::Game;
use crate::puyo::{Field, Finding, FindingKind, Move, Puyo};
use crate::replay::History;
use crate::replay::wording::counted;

/// What the coach found in a game. `Display` draws each marked move beside the better one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The seat that was reviewed, in a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<u8>,
    /// The moves that were judged.
    pub moves: u32,
    /// Whether those are all the moves, as they are unless it was cancelled.
    pub complete: bool,
    /// The moves that were clearly wrong, in the order of the game.
    pub findings: Vec<Finding>,
    /// Where the input could have been read in another way, and what was left out of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) history: History<Game>,
}

impl Review {
    /// The game that was reviewed.
    pub fn history(&self) -> &History<Game> {
        &self.history
    }

    /// Its result in a line, such as `45 moves reviewed: 1 missed fire, 2 costly moves`.
    pub fn summary(&self) -> String {
        use FindingKind::{Costly, Fatal, LostPuzzle, MissedFire};
        let mut counts = Vec::new();
        for kind in [LostPuzzle, MissedFire, Fatal, Costly] {
            let count = self.findings.iter().filter(|finding| finding.kind == kind).count();
            if count > 0 {
                counts.push(counted(count as u64, kind.label()));
            }
        }
        let moves = counted(self.moves.into(), "move");
        let whose = self.seat.map(|seat| format!(" of seat {seat}")).unwrap_or_default();
        let found = if counts.is_empty() { "nothing to mark".into() } else { counts.join(", ") };
        format!("{moves}{whose} reviewed: {found}")
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            let Finding { number, kind, pair, played, better, cost, .. } = finding;
            write!(f, "move {number}, {pair}: {}", kind.label())?;
            if *cost > 0 {
                write!(f, ", {cost} points")?;
            }
            writeln!(f, "\n{finding}\n")?;
            writeln!(f, " played {:<14} better {better}", played.to_string())?;
            let rows = (0..finding.field.columns()).map(|column| finding.field.height(column));
            let rows = (rows.max().unwrap_or(0) + 2).min(finding.field.rows());
            for row in (0..rows).rev() {
                let [left, right] = [*played, *better].map(|mv| draw_row(finding, mv, row));
                writeln!(f, "{left}    {}", right.trim_end())?;
            }
            writeln!(f)?;
        }
        f.write_str(&self.summary())
    }
}

/// A row of the field once the pair has landed at `mv`, with the pair in brackets.
fn draw_row(finding: &Finding, mv: Move, row: usize) -> String {
    let mut before: Field = finding.field;
    before.settle();
    let mut after = before;
    // A caller may have changed the finding, and then the pair is not drawn.
    _ = after.place(finding.pair, mv);
    let cell = |column| {
        let puyo = after.get(column, row);
        let letter = puyo.map_or('.', Puyo::letter);
        if puyo == before.get(column, row) { format!(" {letter} ") } else { format!("[{letter}]") }
    };
    (0..after.columns()).map(cell).collect()
}
