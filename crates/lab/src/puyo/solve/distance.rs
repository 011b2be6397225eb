//! A guess at how far a move falls short of the goal. It steers searches, and proves nothing.

use popcade_core::Rng;
use popcade_games::puyo::kernel::{
    Board, COLUMN_CELLS, GoalProgress, Links, Plane, Step, rows, triggers,
};
use popcade_games::puyo::{Amount, Goal, HiddenGarbage, Measure, Puyo};

use super::puzzle::Reserve;

/// The distance of a puyo that is missing from a count.
const PUYO: i32 = 4;
/// That of a missing step, group or colour.
const GROUP: i32 = 4 * PUYO;
/// More than that of any move that pops something.
pub(in crate::puyo) const FAR: i32 = 1 << 28;

/// One way of weighing what a move leaves. No weights suit every puzzle, so a search that starts
/// again draws others.
#[derive(Clone, Copy)]
pub(in crate::puyo) struct DistanceEstimator {
    goal: Goal,
    rule: HiddenGarbage,
    /// For each missing step of a chain that the puyos left are too few to make.
    lost_step: i32,
    /// Taken off for each two neighbours of one colour, of which more steps can be made.
    link: i32,
    /// For each puyo that should have been cleared.
    left: i32,
    /// More for each of those that is garbage.
    garbage_left: i32,
    /// Each puyo that is left in these cells adds a little, which leads a search to other parts.
    unwanted: u128,
}

/// What came of a move.
#[derive(Clone, Copy)]
pub(in crate::puyo) struct Played<P> {
    /// Once its chain has ended.
    pub(in crate::puyo) board: Board<P>,
    pub(in crate::puyo) carried: u32,
    pub(in crate::puyo) steps: u32,
    pub(in crate::puyo) wins: bool,
    /// [`FAR`] if nothing popped.
    pub(in crate::puyo) distance: i32,
}

impl DistanceEstimator {
    /// One with middling weights.
    pub(in crate::puyo) fn new(goal: Goal, rule: HiddenGarbage) -> DistanceEstimator {
        DistanceEstimator {
            goal,
            rule,
            lost_step: 8,
            link: 2,
            left: 4,
            garbage_left: 0,
            unwanted: 0,
        }
    }

    /// The same goal under weights that are drawn by chance.
    pub(super) fn varied(self, rng: &mut Rng) -> DistanceEstimator {
        let mut any_of = |weights: [i32; 4]| weights[rng.below(4) as usize];
        let lost_step = any_of([4, 8, 8, 16]);
        let link = any_of([0, 2, 2, 4]);
        let left = any_of([1, 2, 4, 8]);
        let garbage_left = any_of([0, 0, 8, 24]);
        let columns = COLUMN_CELLS.into_iter().filter(|_| rng.below(2) == 0).sum();
        let unwanted = if rng.below(2) == 0 { columns } else { 0 };
        DistanceEstimator { lost_step, link, left, garbage_left, unwanted, ..self }
    }

    /// Runs the chain of a board on which a pair has just landed.
    #[inline(always)]
    pub(in crate::puyo) fn play<P: Plane>(
        &self,
        board: Board<P>,
        carried: u32,
        reserve: Reserve,
    ) -> Played<P> {
        if Links::of(board).cores().is_empty() {
            let wins = GoalProgress::new(carried).meets(self.goal, board);
            return Played { board, carried, steps: 0, wins, distance: FAR };
        }
        self.fire(board, carried, reserve)
    }

    /// The least distance of a board, as it is or once one or two puyos of the reserve have set it
    /// off, and the work that it took to tell.
    #[inline(always)]
    pub(in crate::puyo) fn prospect<P: Plane>(
        &self,
        board: Board<P>,
        carried: u32,
        reserve: Reserve,
    ) -> Prospect {
        let mut best = Prospect { distance: self.fire(board, carried, reserve).distance, work: 3 };
        let visible = P::of(rows(12));
        let first = board.tops() & visible;
        let second = first.up() & visible;
        for (color, cells) in board.colors().into_iter().enumerate() {
            if reserve.colors[color] == 0 {
                continue;
            }
            let cells = cells & visible;
            let with_one = (triggers(cells) & first).columns();
            let with_two = (cells.neighbors() & (first | second)).columns();
            let mut columns =
                if reserve.colors[color] > 1 { with_one | with_two } else { with_one };
            while columns != 0 {
                let column = columns.trailing_zeros() as usize;
                columns &= columns - 1;
                let takes_one = with_one >> column & 1 == 1;
                let stack = if takes_one { first } else { first | second };
                let mut reserve = reserve;
                reserve.colors[color] -= if takes_one { 1 } else { 2 };
                let set_off = board.with(Puyo::COLORS[color], stack & P::of(COLUMN_CELLS[column]));
                let played = self.play(set_off, carried, reserve);
                best.distance = best.distance.min(played.distance);
                best.work += played.work();
            }
        }
        best
    }

    /// Kept out of line, since it is large and has many callers.
    #[inline(never)]
    fn fire<P: Plane>(&self, mut board: Board<P>, carried: u32, reserve: Reserve) -> Played<P> {
        P::enter(
            #[inline(always)]
            || {
                let mut progress = GoalProgress::new(carried);
                let mut shortfall = Shortfall::new(self.goal);
                let steps = board.run_chain(
                    self.rule,
                    #[inline(always)]
                    |step| {
                        progress.add(self.goal, step);
                        shortfall.add(step);
                    },
                );
                let distance = shortfall.distance(steps, progress.carried)
                    + self.of_remains(board, steps, reserve);
                let wins = progress.meets(self.goal, board);
                Played { board, carried: progress.carried, steps, wins, distance }
            },
        )
    }

    /// The distance of what a chain of so many `steps` has left.
    #[inline(always)]
    fn of_remains<P: Plane>(&self, board: Board<P>, steps: u32, reserve: Reserve) -> i32 {
        let links = Links::of(board);
        let mut distance = 2 * (board.occupied() & P::of(self.unwanted)).count() as i32;
        distance -= self.link * (links.up.count() + links.right.count()) as i32;
        if let Some((Measure::Chain, amount)) = self.goal.quota() {
            let mut most = steps;
            for (cells, to_come) in board.colors().into_iter().zip(reserve.colors) {
                most += (cells.count() + u32::from(to_come)) / 4;
            }
            distance += self.lost_step * amount.least().saturating_sub(most) as i32;
        }
        if let Some(set) = self.goal.to_clear() {
            let mut colored = (board.cells_in(set) & board.colored()).count();
            for (&color, to_come) in Puyo::COLORS.iter().zip(reserve.colors) {
                colored += u32::from(set.contains(color)) * u32::from(to_come);
            }
            distance += self.left * colored as i32;
            if set.contains(Puyo::Garbage) {
                // Garbage counts again if it is hard, if no colour touches it, and if none can.
                let garbage = board.occupied().without(board.colored());
                let untouched = garbage.without(board.colored().neighbors());
                let buried =
                    untouched.without(P::of(rows(12)).without(board.occupied()).neighbors());
                let again = board.hard_garbage().count() + untouched.count() + buried.count();
                let count = garbage.count() + again + 2 * reserve.garbage;
                distance += (self.left + self.garbage_left) * count as i32;
            }
        }
        distance
    }
}

/// The answer of [`DistanceEstimator::prospect`].
pub(in crate::puyo) struct Prospect {
    pub(in crate::puyo) distance: i32,
    pub(super) work: u32,
}

impl<P> Played<P> {
    /// About how long it took, in steps of a chain.
    #[inline(always)]
    pub(super) fn work(&self) -> u32 {
        if self.steps == 0 { 1 } else { self.steps + 3 }
    }
}

/// How near a chain comes to the goal's amount.
struct Shortfall {
    quota: Option<(Measure, Amount)>,
    /// The least by which any step has missed it, for a measure of one step.
    least_miss: u32,
    score: u32,
}

impl Shortfall {
    #[inline(always)]
    fn new(goal: Goal) -> Shortfall {
        let quota = goal.quota();
        Shortfall { quota, least_miss: quota.map_or(0, |(_, amount)| amount.least()), score: 0 }
    }

    #[inline(always)]
    fn add<P: Plane>(&mut self, step: Step<P>) {
        let Some((measure, amount)) = self.quota else { return };
        let mut note = |value| self.least_miss = self.least_miss.min(miss(amount, value));
        match measure {
            Measure::ChainScore => self.score += step.score(),
            Measure::Colors => note(step.colors().count_ones()),
            Measure::Count(set) => note((step.cleared & step.before.cells_in(set)).count()),
            Measure::Connection(set) => step.group_sizes(step.before.cells_in(set), note),
            Measure::Places(set) => {
                let mut places = 0;
                step.group_sizes(step.before.cells_in(set), |_| places += 1);
                note(places);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn distance(&self, steps: u32, carried: u32) -> i32 {
        let Some((measure, amount)) = self.quota else { return 0 };
        match measure {
            Measure::Chain => GROUP * miss(amount, steps) as i32,
            Measure::ChainScore if amount.admits(self.score) => 0,
            // A score grows about as the square of a chain's length.
            Measure::ChainScore => 1 + amount.least().isqrt().abs_diff(self.score.isqrt()) as i32,
            Measure::Colors | Measure::Places(_) => GROUP * self.least_miss as i32,
            Measure::TotalColors => GROUP * miss(amount, carried.count_ones()) as i32,
            Measure::TotalCount(_) => PUYO * miss(amount, carried) as i32,
            _ => PUYO * self.least_miss as i32,
        }
    }
}

#[inline(always)]
fn miss(amount: Amount, value: u32) -> u32 {
    if amount.admits(value) { 0 } else { amount.least().abs_diff(value) }
}
