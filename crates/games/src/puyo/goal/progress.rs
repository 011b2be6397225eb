//! Following a goal through the steps of a chain.

use super::{Goal, Measure};
use crate::puyo::kernel::{Board, Plane, Step};

/// A move's progress toward a goal.
#[derive(Clone, Copy, Debug)]
pub struct GoalProgress {
    /// What carries over from move to move: a count, or a bit for each colour.
    pub carried: u32,
    this_move: u32,
    some_step_fits: bool,
}

impl GoalProgress {
    /// The progress at the start of a move.
    #[inline(always)]
    pub fn new(carried: u32) -> GoalProgress {
        GoalProgress { carried, this_move: 0, some_step_fits: false }
    }

    /// Counts a step of the move's chain.
    #[inline(always)]
    pub fn add<P: Plane>(&mut self, goal: Goal, step: Step<P>) {
        let Some((measure, amount)) = goal.quota else { return };
        match measure {
            Measure::Chain => self.this_move += 1,
            Measure::ChainScore => self.this_move += step.score(),
            Measure::Colors => self.some_step_fits |= amount.admits(step.colors().count_ones()),
            Measure::Count(set) => {
                let count = (step.cleared & step.before.cells_in(set)).count();
                self.some_step_fits |= amount.admits(count);
            }
            Measure::Places(set) => {
                let mut places = 0;
                step.group_sizes(step.before.cells_in(set), |_| places += 1);
                self.some_step_fits |= amount.admits(places);
            }
            Measure::Connection(set) => step.group_sizes(step.before.cells_in(set), |size| {
                self.some_step_fits |= amount.admits(size);
            }),
            Measure::TotalColors => self.carried |= step.colors(),
            Measure::TotalCount(set) => {
                let count = (step.cleared & step.before.cells_in(set)).count();
                self.carried = self.carried.saturating_add(count);
            }
        }
    }

    /// Whether the move, which left `board`, met the goal.
    #[inline(always)]
    pub fn meets<P: Plane>(self, goal: Goal, board: Board<P>) -> bool {
        let reached = match goal.quota {
            None => true,
            Some((Measure::Chain | Measure::ChainScore, amount)) => amount.admits(self.this_move),
            Some((Measure::TotalColors, amount)) => amount.admits(self.carried.count_ones()),
            Some((Measure::TotalCount(_), amount)) => amount.admits(self.carried),
            Some(_) => self.some_step_fits,
        };
        reached && goal.clear.is_none_or(|set| board.cells_in(set).is_empty())
    }
}
