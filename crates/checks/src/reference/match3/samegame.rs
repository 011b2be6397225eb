//! What SameGame adds to blast mode: columns that close, and its ending.

use popcade::Outcome;

use super::PlainMatch3;
use super::grid::BOARD;

impl PlainMatch3 {
    pub(super) fn close_columns(&mut self) {
        let grid = &self.level.grid;
        let columns = self.layers[BOARD].chunks(grid.rows);
        let held = columns.filter(|column| column.iter().any(Option::is_some));
        let mut board: Vec<_> = held.flatten().copied().collect();
        board.resize(grid.cells().len(), None);
        self.layers[BOARD] = board;
    }

    /// Ends the game, if it is over.
    pub(super) fn decide_samegame(&mut self) -> Option<Outcome> {
        if self.moves_left > 0 && !self.plays().is_empty() {
            return None;
        }
        let left = (1..=7).map(|color| self.of_color(color).len() as i64);
        let left: Vec<i64> = left.filter(|&count| count > 0).collect();
        if left.is_empty() {
            self.score += 1000;
        } else if self.level.style.has_penalty {
            self.score -= left.iter().map(|count| (count - 2).pow(2)).sum::<i64>();
        }
        if self.level.goals.is_empty() {
            Some(Outcome::Finished)
        } else {
            Some(if self.are_goals_met() { Outcome::Won } else { Outcome::Lost })
        }
    }
}
