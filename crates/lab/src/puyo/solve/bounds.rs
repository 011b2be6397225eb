//! Proving that a position cannot meet the goal.
//!
//! A puyo never changes column, and a group takes one from every column that it spans. So the
//! count of a colour in each column limits what that colour can do, however the rest falls.

use popcade_games::puyo::kernel::{Board, Plane};
use popcade_games::puyo::{Amount, Garbage, Goal, Measure, Puyo, PuyoSet};

use super::puzzle::{Puzzle, Reserve};
use crate::puyo::{COLORS, COLUMNS};

/// For each colour, four bits for its count in each column.
#[derive(Clone, Copy)]
pub(super) struct ColorCounts([u32; COLORS]);

impl ColorCounts {
    #[inline(always)]
    pub(super) fn of<P: Plane>(board: Board<P>) -> ColorCounts {
        let mut color_counts = [0; COLORS];
        for (counts, cells) in color_counts.iter_mut().zip(board.colors()) {
            let cells = cells.bits();
            for column in 0..COLUMNS {
                *counts |= ((cells >> (16 * column)) as u16).count_ones() << (4 * column);
            }
        }
        ColorCounts(color_counts)
    }

    #[inline(always)]
    pub(super) fn with(mut self, color: Puyo, column: usize) -> ColorCounts {
        self.0[color as usize] += 1 << (4 * column);
        self
    }
}

/// The most that a colour can do.
#[derive(Clone, Copy)]
struct ColorLimits {
    groups: u32,
    /// Its puyos, if it can pop at all.
    puyos: u32,
    can_vanish: bool,
}

impl ColorLimits {
    /// Of `counts`, with up to `reserve` more puyos put anywhere.
    #[cold]
    fn of(counts: u32, reserve: u32) -> ColorLimits {
        let count = |column: usize| counts >> (4 * column) & 15;
        let used = (0..COLUMNS).fold(0u32, |bits, column| bits | count(column).min(1) << column);
        let mut groups = 0;
        let mut can_vanish = false;
        // Try every choice of empty columns to put a first puyo in.
        for bridges in (0..1u32 << COLUMNS).filter(|bridges| bridges & used == 0) {
            let Some(mut spare) = reserve.checked_sub(bridges.count_ones()) else { continue };
            // The puyos of each run of neighbouring columns.
            let mut runs = [0; COLUMNS + 1];
            let mut run = 0;
            for column in 0..COLUMNS {
                runs[run] += count(column) + (bridges >> column & 1);
                run += usize::from((used | bridges) >> column & 1 == 0);
            }
            let short = runs.iter().filter(|&&run| run > 0).map(|&run| 4u32.saturating_sub(run));
            can_vanish |= short.sum::<u32>() <= spare;
            let mut made: u32 = runs.iter().map(|run| run / 4).sum();
            for missing in 1..4 {
                for _ in runs.iter().filter(|&&run| run % 4 == 4 - missing) {
                    made += u32::from(spare >= missing);
                    spare = spare.saturating_sub(missing);
                }
            }
            groups = groups.max(made + spare / 4);
        }
        let puyos = if groups > 0 { (0..COLUMNS).map(count).sum::<u32>() + reserve } else { 0 };
        ColorLimits { groups, puyos, can_vanish }
    }
}

/// One thread's means of judging positions.
pub(super) struct Bounds {
    goal: Goal,
    /// For each number of pairs placed, the puyos that are still to come.
    reserves: Vec<Reserve>,
    /// The garbage that there is and that will fall, if the goal counts it.
    garbage: u32,
    /// For each colour, its counts and reserve, and their [share](Bounds::share), by a hash.
    known: Box<[[(u32, u32); Bounds::KNOWN]; COLORS]>,
}

impl Bounds {
    const KNOWN: usize = 1 << 11;
    /// The share of a colour that must vanish and cannot. No other shares add up to it.
    const HOPELESS: u32 = 1 << 16;

    pub(super) fn new(puzzle: &Puzzle) -> Bounds {
        let drops = puzzle.turns.iter().filter_map(|turn| turn.garbage.as_ref());
        let to_fall = drops.flat_map(Garbage::columns).copied().map(u32::from);
        let garbage = puzzle.start.field.count(PuyoSet::Only(Puyo::Garbage)) as u32;
        let counted = puzzle.goal.quota().and_then(|(measure, _)| measure.set());
        let counts_garbage = counted.is_some_and(|set| set.contains(Puyo::Garbage));
        Bounds {
            goal: puzzle.goal,
            reserves: puzzle.reserves.clone(),
            garbage: if counts_garbage { garbage + to_fall.sum::<u32>() } else { 0 },
            known: Box::new([[(u32::MAX, 0); Bounds::KNOWN]; COLORS]),
        }
    }

    /// False only if no chain, now or later, can meet the goal.
    #[inline(always)]
    pub(super) fn allow(&mut self, color_counts: ColorCounts, placed: usize, carried: u32) -> bool {
        let mut shares = 0;
        for (color, reserve) in self.reserves[placed].colors.into_iter().enumerate() {
            let key = color_counts.0[color] | u32::from(reserve) << 24;
            let slot = (key.wrapping_mul(0x9e37_79b9) >> (32 - Bounds::KNOWN.ilog2())) as usize;
            if self.known[color][slot].0 != key {
                let limits = ColorLimits::of(color_counts.0[color], reserve.into());
                self.known[color][slot] = (key, self.share(Puyo::COLORS[color], limits));
            }
            shares += self.known[color][slot].1;
        }
        if shares >= Bounds::HOPELESS {
            return false;
        }
        let Some((measure, amount)) = self.goal.quota() else { return true };
        let (so_far, most) = match measure {
            Measure::Chain | Measure::Places(_) | Measure::Connection(_) => (0, shares),
            Measure::Colors | Measure::TotalColors => {
                (carried.count_ones(), (carried | shares).count_ones())
            }
            Measure::Count(_) | Measure::TotalCount(_) => {
                (carried, carried.saturating_add(shares + self.garbage))
            }
            _ => return true,
        };
        most >= amount.least() && !matches!(amount, Amount::Exactly(wanted) if so_far > wanted)
    }

    /// The most that a colour can add to the goal's measure; or its bit, if that counts colours.
    #[cold]
    fn share(&self, color: Puyo, ColorLimits { groups, puyos, can_vanish }: ColorLimits) -> u32 {
        if !can_vanish && self.goal.to_clear().is_some_and(|set| set.contains(color)) {
            return Bounds::HOPELESS;
        }
        let Some((measure, amount)) = self.goal.quota() else { return 0 };
        match measure {
            _ if measure.set().is_some_and(|set| !set.contains(color)) => 0,
            Measure::Chain | Measure::Places(_) => groups,
            Measure::Colors | Measure::TotalColors => groups.min(1) << color as u32,
            // A group has one colour, so several that fall short add up to nothing.
            Measure::Connection(_) if puyos < amount.least() => 0,
            _ => puyos,
        }
    }
}
