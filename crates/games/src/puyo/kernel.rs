//! The field as three bit planes, and the one implementation of placing, popping and falling.
//!
//! It is public for the solver and the bots alone: the `popcade` crate does not re-export it.
//! Everything is inlined, so that [`Plane::enter`] compiles it for the chosen instructions.

mod batch;
#[cfg(any(has_vectors, target_arch = "x86_64"))]
mod both;
mod hard;
mod plane;
mod pop;
mod score;
#[cfg(has_vectors)]
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use batch::{BATCH_SIZE, Batch};
pub use plane::{Cells, Job, Pack, Plane, dispatch, dispatch_search};
pub use pop::{Links, Step, triggers};
pub use score::power;

pub use super::goal::GoalProgress;
pub use super::moves::Moves;
use super::{
    COLUMNS, Chain, ENTRY_COLUMN, Garbage, HiddenGarbage, Move, Pair, Puyo, PuyoSet, ROWS, Side,
    VISIBLE_ROWS,
};

/// The bit of one cell. Each column has 16 bits, from the floor up.
#[inline(always)]
pub const fn cell(column: usize, row: usize) -> u128 {
    1 << (16 * column + row)
}

/// The cells of the lowest `count` rows.
#[inline(always)]
pub const fn rows(count: usize) -> u128 {
    0x0001_0001_0001_0001_0001_0001 * ((1 << count) - 1)
}

/// The cells of each column.
pub const COLUMN_CELLS: [u128; COLUMNS] =
    [0x1fff, 0x1fff << 16, 0x1fff << 32, 0x1fff << 48, 0x1fff << 64, 0x1fff << 80];

/// A puyo's bit in each plane. Plain garbage has none in the upper two.
#[inline(always)]
pub(super) const fn code(puyo: Puyo) -> usize {
    [2, 3, 4, 5, 6, 1, 7][puyo as usize]
}

/// For each puyo, its code spread over whole planes.
const PAINT: [[u128; 3]; Puyo::ALL.len()] = {
    let mut paint = [[0; 3]; Puyo::ALL.len()];
    let mut index = 0;
    while index < 3 * paint.len() {
        let puyo = index / 3;
        let plane = index % 3;
        paint[puyo][plane] = u128::MAX * (code(Puyo::ALL[puyo]) >> plane & 1) as u128;
        index += 1;
    }
    paint
};

/// A [`Field`](super::Field) in registers.
#[derive(Clone, Copy, Debug)]
pub struct Board<P>(pub [P; 3]);

impl<P: Cells> Board<P> {
    /// The cells that hold a puyo.
    #[inline(always)]
    pub fn occupied(self) -> P {
        self.0[0] | self.colored_or_hard()
    }

    /// The cells that hold a colour.
    #[inline(always)]
    pub fn colored(self) -> P {
        self.colored_or_hard().without(self.hard_garbage())
    }

    /// Quicker than [`Board::colored`], for a board or a part of one that has no hard garbage.
    #[inline(always)]
    fn colored_or_hard(self) -> P {
        self.0[1] | self.0[2]
    }

    /// The board with `cells` emptied.
    #[inline(always)]
    #[must_use]
    pub fn without(self, cells: P) -> Board<P> {
        let [a, b, c] = self.0;
        Board([a.without(cells), b.without(cells), c.without(cells)])
    }

    /// The board after everything has fallen.
    #[cfg_attr(not(for_size), inline(always))]
    #[must_use]
    pub fn settled(self) -> Board<P> {
        let [mut a, mut b, mut c] = self.0;
        let mut occupied = self.occupied();
        loop {
            // Few columns lose more than four puyos in a step, and a loop that always ends
            // after one round is never mispredicted.
            for _ in 0..4 {
                let carried = occupied.plus(P::of(rows(1)));
                a = fall(a, carried);
                b = fall(b, carried);
                c = fall(c, carried);
                occupied = fall(occupied, carried);
            }
            if floating(occupied).is_empty() {
                return Board([a, b, c]);
            }
        }
    }
}

impl<P: Plane> Board<P> {
    /// The cells that hold `puyo`.
    #[inline(always)]
    pub fn cells_of(self, puyo: Puyo) -> P {
        let [a, b, c] = self.0;
        let [x, y, z] = PAINT[puyo as usize];
        P::of(u128::MAX).without((a ^ P::of(x)) | (b ^ P::of(y)) | (c ^ P::of(z)))
    }

    /// The cells of each colour, in the order of [`Puyo::COLORS`].
    #[inline(always)]
    pub fn colors(self) -> [P; 5] {
        let [red, green, blue, yellow, purple] = self.colors_or_hard();
        let hard = self.hard_garbage();
        [red, green ^ hard, blue, yellow ^ hard, purple ^ hard]
    }

    /// Quicker than [`Board::colors`], but hard garbage is taken for three of them.
    #[inline(always)]
    fn colors_or_hard(self) -> [P; 5] {
        let [a, b, c] = self.0;
        [b.without(a | c), a & b, c.without(a | b), a & c, b & c]
    }

    /// The cells that hold a member of `set`.
    #[inline(always)]
    pub fn cells_in(self, set: PuyoSet) -> P {
        match set {
            PuyoSet::All => self.occupied(),
            PuyoSet::Colored => self.colored(),
            PuyoSet::Only(Puyo::Garbage) => self.0[0].without(self.0[1] ^ self.0[2]),
            PuyoSet::Only(puyo) => self.cells_of(puyo),
        }
    }

    /// The board with `puyo` in `cells`, which were empty.
    #[inline(always)]
    #[must_use]
    pub fn with(self, puyo: Puyo, cells: P) -> Board<P> {
        let [a, b, c] = self.0;
        let [x, y, z] = PAINT[puyo as usize];
        Board([a | cells & P::of(x), b | cells & P::of(y), c | cells & P::of(z)])
    }

    /// A hash of the board and `salt`, for tables of positions.
    #[inline(always)]
    pub fn fingerprint(self, salt: u64) -> u64 {
        #[inline(always)]
        fn mix(a: u64, b: u64) -> u64 {
            // No plane has the top bit of a lane, so neither factor is ever 0.
            let product =
                u128::from(a ^ 0xa076_9d64_f8bd_e42f) * u128::from(b ^ 0xe703_fed1_a0b4_a8db);
            product as u64 ^ (product >> 64) as u64
        }
        let [a, b, c] = self.0;
        let [a, b, c] = [a.bits(), b.bits(), c.bits()];
        let high = mix((a >> 64) as u64 | ((b >> 64) as u64) << 32, c as u64);
        mix(mix(a as u64, b as u64) ^ (c >> 64) as u64, high ^ salt)
    }

    /// The number of puyos in each column.
    #[inline(always)]
    pub fn heights(self) -> [u8; COLUMNS] {
        let bits = self.occupied().bits();
        let mut heights = [0; COLUMNS];
        for (column, height) in heights.iter_mut().enumerate() {
            *height = ((bits >> (16 * column)) as u16).count_ones() as u8;
        }
        heights
    }

    /// Whether the cell in which pairs appear is taken.
    #[inline(always)]
    pub fn is_dead(self) -> bool {
        self.occupied().meets(P::of(cell(ENTRY_COLUMN, VISIBLE_ROWS - 1)))
    }

    /// The placements that can be reached on a settled board.
    #[inline(always)]
    pub fn moves(self) -> Moves {
        if self.occupied().meets(P::of(!rows(VISIBLE_ROWS - 1))) {
            Moves::reachable(self.heights())
        } else {
            Moves::ALL
        }
    }

    /// The reachable placements of `pair`, without those that repeat another.
    #[inline(always)]
    pub fn distinct_moves(self, pair: Pair) -> Moves {
        if pair.is_double() { self.moves().for_double() } else { self.moves() }
    }

    /// Some of [`Board::distinct_moves`], among them all that pop something. The board must be
    /// settled, and hold no group yet.
    #[inline(always)]
    pub fn moves_that_may_pop(self, pair: Pair) -> Moves {
        let visible = P::of(rows(VISIBLE_ROWS));
        let first = self.tops() & visible;
        let second = self.tops().up() & visible;
        let axis = self.cells_of(pair.axis()) & visible;
        let (axis, child) = if pair.is_double() {
            (axis.neighbors(), axis.neighbors())
        } else {
            (triggers(axis), triggers(self.cells_of(pair.child()) & visible))
        };
        self.distinct_moves(pair).landing_in(
            [(axis & first).columns(), (axis & second).columns()],
            [(child & first).columns(), (child & second).columns()],
        )
    }

    /// The lowest empty cell of each column of a settled board; row 14 for a full one.
    #[inline(always)]
    pub fn tops(self) -> P {
        self.occupied().plus(P::of(rows(1)))
    }

    /// The cells in which the axis and the child land. One that would be in row 14 has none.
    #[inline(always)]
    pub fn landing(self, mv: Move) -> [P; 2] {
        const FIRST_AND_SECOND: [[u128; 4]; 22] = {
            let mut masks = [[0; 4]; 22];
            let mut index = 0;
            while index < 22 {
                let mv = Move::ALL[index];
                let axis = COLUMN_CELLS[mv.column()];
                let child = COLUMN_CELLS[mv.child_column()];
                masks[index] = match mv.side() {
                    Side::Up => [axis, 0, 0, child],
                    Side::Down => [0, axis, child, 0],
                    Side::Right | Side::Left => [axis, 0, child, 0],
                };
                index += 1;
            }
            masks
        };
        let [a, b, c, d] = FIRST_AND_SECOND[mv.index()];
        let first = self.tops();
        let second = self.tops().up();
        [first & P::of(a) | second & P::of(b), first & P::of(c) | second & P::of(d)]
    }

    /// A settled board with `pair` placed, before anything pops.
    #[inline(always)]
    #[must_use]
    pub fn place(self, pair: Pair, mv: Move) -> Board<P> {
        let [axis, child] = self.landing(mv);
        self.with(pair.axis(), axis).with(pair.child(), child)
    }

    /// The cells that garbage fills on a settled board. What does not fit is lost.
    #[inline(always)]
    pub fn garbage_landing(self, Garbage { counts, .. }: Garbage) -> P {
        let heights = self.heights();
        let mut filled = 0;
        for column in 0..COLUMNS {
            let height = (usize::from(heights[column]) + usize::from(counts[column])).min(ROWS);
            filled |= cell(column, height) - cell(column, 0);
        }
        P::of(filled).without(self.occupied())
    }

    /// A settled board, once `garbage` has fallen on it.
    #[inline(always)]
    #[must_use]
    pub fn with_garbage(self, garbage: Garbage) -> Board<P> {
        let cells = self.garbage_landing(garbage);
        let board = self.with(Puyo::Garbage, cells);
        if garbage.has_hard() {
            return board.with(Puyo::HardGarbage, cells & self.hard_landing(garbage));
        }
        board
    }

    /// Runs the chain to its end, showing `watch` each step, and returns its length.
    #[inline(always)]
    pub fn run_chain(&mut self, rule: HiddenGarbage, mut watch: impl FnMut(Step<P>)) -> u32 {
        // Hard garbage can only add to what seems to pop, so most boards are not asked about it.
        let Some(mut step) = Step::find_plain(*self, rule, 1) else { return 0 };
        if self.has_hard_garbage() {
            return self.run_hard_chain(rule, watch);
        }
        loop {
            // The fall goes first, so that it runs on while `watch` mispredicts a branch.
            *self = step.after();
            watch(step);
            match Step::find_plain(*self, rule, step.number + 1) {
                Some(next) => step = next,
                None => return step.number,
            }
        }
    }

    /// Runs the chain to its end, and scores it.
    #[cfg_attr(not(for_size), inline(always))]
    pub fn resolve(&mut self, rule: HiddenGarbage) -> Chain {
        let mut score = 0;
        let length = self.run_chain(
            rule,
            #[inline(always)]
            |step| score += step.score(),
        );
        Chain { length, score }
    }
}

/// The cells of `occupied` that have a gap somewhere below them.
#[inline(always)]
pub fn floating<P: Cells>(occupied: P) -> P {
    occupied & occupied.plus(P::of(rows(1)))
}

/// Moves what is above each column's lowest gap down a row.
///
/// Adding 1 to a column's occupied bits clears those that rest on the floor, which gives
/// `carried`. The mean of a plane and its resting part keeps that part and halves the rest.
#[inline(always)]
fn fall<P: Cells>(plane: P, carried: P) -> P {
    plane.mean(plane.without(carried))
}
