//! The value of a position to a chain builder: its shape, and the best chain that up to three
//! more puyos of one colour in one column would fire.
//!
//! The weights were fitted together, by random perturbation, to raise the best chain that a narrow
//! beam finds in random queues. One alone says little: several offset each other.

use popcade_games::puyo::kernel::{
    BATCH_SIZE, Batch, Board, COLUMN_CELLS, Links, Plane, power, rows, triggers,
};
use popcade_games::puyo::{HiddenGarbage, Puyo};

use super::{COLORS, COLUMNS};

/// For each puyo on the field.
const PUYO: i32 = -89;
/// For each colour in the hidden row.
const HIDDEN: i32 = -192;
/// For each upright link, each level link and each group of three.
const LINKS: [i32; 3] = [126, 45, -173];

/// The best height of each column over the mean, in sixths of a row: a valley at the fourth.
const PROFILE: [i32; COLUMNS] = [25, 14, -2, -25, -11, -1];
const OFF_PROFILE: i32 = -6;
/// For the square of each step between neighbouring columns.
const BUMP: i32 = -26;
/// For each row by which a column is lower than both its neighbours.
const WELL: i32 = -213;
/// For each empty cell behind a full column.
const CUT_OFF: i32 = -41;
const NEAR_DEATH: i32 = -218;

/// For a chain that needs one, two or three more puyos.
const TRIGGER: [i32; 3] = [2000, 1890, 1745];
const TRIGGER_ROW: i32 = 460;
const TRIGGER_ROW_OVER_EIGHT: i32 = -176;
const TRIGGER_OPEN_SIDE: i32 = 32;
const TRIGGER_AT_WALL: i32 = -178;
const STEP: i32 = 1000;
/// For each puyo that pops, in 256ths of its step's power.
const POWER: i32 = 155;
/// As [`PUYO`] and [`LINKS`], for what the chain leaves.
const PUYO_LEFT: i32 = -107;
const LINKS_LEFT: [i32; 3] = [136, 368, 206];

/// A chain to try on a position.
#[derive(Clone, Copy, Default)]
struct TriggerChain {
    position: u32,
    value: i32,
}

/// Judges many positions at a time, so that their chains can run together.
pub(super) struct Evaluator<P> {
    rule: HiddenGarbage,
    batch: Batch<P>,
    trigger_chains: [TriggerChain; BATCH_SIZE],
    values: Vec<i32>,
    /// For each position of the batch, the value of its best chain and then a byte for its index.
    best: Vec<i32>,
}

impl<P: Plane> Evaluator<P> {
    pub(super) fn new(rule: HiddenGarbage) -> Evaluator<P> {
        let trigger_chains = [TriggerChain::default(); BATCH_SIZE];
        Evaluator {
            rule,
            batch: Batch::empty(),
            trigger_chains,
            values: Vec::new(),
            best: Vec::new(),
        }
    }

    /// The value of each of `boards`, which are settled and hold no group.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, boards: impl Iterator<Item = Board<P>>) -> &[i32] {
        self.values.clear();
        let mut boards = boards.peekable();
        while boards.peek().is_some() {
            while self.batch.room() >= COLORS * COLUMNS
                && let Some(board) = boards.next()
            {
                self.add(board);
            }
            self.run_trigger_chains();
        }
        &self.values
    }

    #[inline(always)]
    fn add(&mut self, board: Board<P>) {
        let heights = board.heights().map(i32::from);
        let links = Links::of(board);
        let visible = P::of(rows(12));
        let hidden = board.colored().without(visible).count() as i32;
        self.values
            .push(value_of_heights(heights) + value_of_links(links, LINKS) + HIDDEN * hidden);

        let first = board.tops() & visible;
        let second = first.up() & visible;
        let stacks = [first, first | second, first | second | second.up() & visible];
        // A byte for each colour, with a bit for each column in which one, two or three would pop.
        let mut pops_with = [0; 3];
        for (color, cells) in board.colors().into_iter().enumerate() {
            if !cells.is_empty() {
                let keys = key_cells(cells & visible, links.degrees()[0], first, second);
                for (columns, cells) in pops_with.iter_mut().zip(keys) {
                    *columns |= u64::from(cells.columns()) << (8 * color);
                }
            }
        }
        let mut untried = pops_with[2] & (open_columns(heights) * 0x01_0101_0101);
        while untried != 0 {
            let bit = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let color = Puyo::COLORS[bit / 8];
            let column = bit % 8;
            let extra = ((!pops_with[0] >> bit & 1) + (!pops_with[1] >> bit & 1)) as usize;
            let cells = stacks[extra] & P::of(COLUMN_CELLS[column]);
            let value = TRIGGER[extra] + value_of_trigger(heights, column);
            let position = self.best.len() as u32;
            self.trigger_chains[self.batch.push(board.with(color, cells))] =
                TriggerChain { position, value };
        }
        self.best.push(0);
    }

    /// Adds its best chain to the value of each position in the batch.
    #[inline(always)]
    fn run_trigger_chains(&mut self) {
        let count = BATCH_SIZE - self.batch.room();
        self.batch.run(
            self.rule,
            #[inline(always)]
            |index, number, puyos| {
                let strength = (puyos * power(number)) as i32;
                self.trigger_chains[index].value +=
                    STEP * i32::from(puyos > 0) + POWER * strength / 256;
            },
        );
        for (chain, index) in self.trigger_chains[..count].iter().zip(0..) {
            let best = &mut self.best[chain.position as usize];
            *best = (chain.value << 8 | index).max(*best);
        }
        let first = self.values.len() - self.best.len();
        for (value, &best) in self.values[first..].iter_mut().zip(&self.best) {
            if best > 0 {
                // What the chain leaves is what a longer one can be made of.
                let left = self.batch.board(usize::from(best as u8));
                *value += (best >> 8) + value_of_links(Links::of(left), LINKS_LEFT);
                *value += PUYO_LEFT * left.occupied().count() as i32;
            }
        }
        self.best.clear();
    }
}

/// Cells in the columns where up to one, two and three more puyos would pop with `cells`, given
/// where the first two land. A third is tried only if the first touches its colour.
#[inline(always)]
fn key_cells<P: Plane>(cells: P, linked: P, first: P, second: P) -> [P; 3] {
    let below = cells.up();
    let left = cells.right();
    let right = cells.left();
    let joins_one = cells.neighbors();
    let joins_two = (cells & linked).neighbors() | below & (left | right) | left & right;
    let one = first & triggers(cells);
    let two = one | (first | second) & joins_two | second & joins_one & (first & joins_one).up();
    [one, two, two | first & joins_one]
}

/// A bit for each column that no full one cuts off from where pairs come in.
#[inline(always)]
fn open_columns(heights: [i32; COLUMNS]) -> u64 {
    let behind = |wall: usize, columns: u64| u64::from(heights[wall] >= 12) * columns;
    0b11_1111 & !(behind(1, 0b11) | behind(3, 0b11_1000) | behind(4, 0b11_0000))
}

#[inline(always)]
fn value_of_links<P: Plane>(links: Links<P>, [upright, level, three]: [i32; 3]) -> i32 {
    upright * links.up.count() as i32
        + level * links.right.count() as i32
        + three * links.degrees()[1].count() as i32
}

/// The heights on the left and the right of a column, where a wall counts as full.
#[inline(always)]
fn beside([a, b, c, d, e, f]: [i32; COLUMNS], column: usize) -> (i32, i32) {
    let walled = [13, a, b, c, d, e, f, 13];
    (walled[column], walled[column + 2])
}

#[inline(always)]
fn value_of_heights(heights: [i32; COLUMNS]) -> i32 {
    let puyos = heights.iter().sum::<i32>();
    let open = open_columns(heights);
    let mut value = PUYO * puyos + NEAR_DEATH * i32::from(heights[2] >= 10);
    for (column, height) in heights.into_iter().enumerate() {
        let (left, right) = beside(heights, column);
        let is_cut_off = open >> column & 1 == 0 && height < 12;
        value += OFF_PROFILE * (6 * height - puyos - PROFILE[column]).abs();
        value += WELL * (left.min(right) - height).max(0);
        value += CUT_OFF * i32::from(is_cut_off) * (13 - height);
        if column > 0 {
            value += BUMP * (left - height).pow(2);
        }
    }
    value
}

#[inline(always)]
fn value_of_trigger(heights: [i32; COLUMNS], column: usize) -> i32 {
    let height = heights[column];
    let (left, right) = beside(heights, column);
    TRIGGER_ROW * height
        + TRIGGER_ROW_OVER_EIGHT * (height - 8).max(0)
        + TRIGGER_OPEN_SIDE * (i32::from(left <= height) + i32::from(right <= height))
        + TRIGGER_AT_WALL * i32::from(column == 0 || column == COLUMNS - 1)
}
