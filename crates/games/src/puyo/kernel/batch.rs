//! Many chains at once.

use super::pop::TWO_GROUPS;
use super::score::points_of_one_group;
use super::{Board, Links, Pack, Plane, Step};
use crate::puyo::{Chain, HiddenGarbage};

/// The most boards in a [`Batch`]. They fit the fastest cache, and a byte numbers them.
pub const BATCH_SIZE: usize = 256;

/// Boards whose chains run together.
///
/// Each step of one chain waits for the last, and the processor cannot guess when it ends. Taking
/// a step of every board in turn gives it independent work, for its widest registers.
pub struct Batch<P> {
    slots: [Slot<P>; BATCH_SIZE],
    len: usize,
    /// The cells in which any of the boards has hard garbage.
    hard_garbage: P,
}

/// A board, and what is about to pop on it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot<P> {
    board: Board<P>,
    popped: P,
}

/// The boards whose chains go on.
struct Live {
    indices: [u8; BATCH_SIZE],
    len: usize,
    /// Those whose step is too small for two groups come first. The others take longer to score
    /// and to fall, and kept apart they are mispredicted less.
    small_len: usize,
}

impl Live {
    #[inline(always)]
    fn first(len: usize) -> Live {
        Live { indices: std::array::from_fn(|index| index as u8), len, small_len: len }
    }

    /// Keeps the boards in which something pops, asking `puyos` how many do in each.
    #[inline(always)]
    fn sort_out(&mut self, mut puyos: impl FnMut(u8) -> u32) {
        let mut large = [0; BATCH_SIZE];
        let mut large_len = 0;
        let mut small_len = 0;
        for at in 0..self.len {
            let index = self.indices[at % BATCH_SIZE];
            let puyos = puyos(index);
            // Writing to both lists, and counting it in one or neither, takes no branch.
            self.indices[small_len % BATCH_SIZE] = index;
            large[large_len % BATCH_SIZE] = index;
            small_len += usize::from((1..TWO_GROUPS).contains(&puyos));
            large_len += usize::from(puyos >= TWO_GROUPS);
        }
        self.small_len = small_len;
        self.len = small_len + large_len;
        self.indices[small_len..self.len].copy_from_slice(&large[..large_len]);
    }

    #[inline(always)]
    fn large(&self) -> &[u8] {
        &self.indices[self.small_len..self.len]
    }
}

impl<P: Plane> Batch<P> {
    /// A batch of no boards.
    #[inline(always)]
    pub fn empty() -> Batch<P> {
        let slot = Slot { board: Board([P::of(0); 3]), popped: P::of(0) };
        Batch { slots: [slot; BATCH_SIZE], len: 0, hard_garbage: P::of(0) }
    }

    /// How many more boards fit.
    #[inline(always)]
    pub fn room(&self) -> usize {
        BATCH_SIZE - self.len
    }

    /// Adds a board, for which there must be room, and gives its index.
    #[inline(always)]
    pub fn push(&mut self, board: Board<P>) -> usize {
        self.slots[self.len].board = board;
        self.hard_garbage = self.hard_garbage | board.hard_garbage();
        self.len += 1;
        self.len - 1
    }

    /// The board at `index`, as the last run left it.
    #[inline(always)]
    pub fn board(&self, index: usize) -> Board<P> {
        self.slots[index].board
    }

    /// Runs every chain to its end. `watch` gets a board's index, the number of a step and the
    /// puyos that pop in it: none, in the step after the last. The next board to be pushed starts
    /// a new batch.
    #[inline(always)]
    pub fn run(&mut self, rule: HiddenGarbage, mut watch: impl FnMut(usize, u32, u32)) {
        if !self.hard_garbage.is_empty() {
            let (_, steps) = self.resolve_one_by_one(rule);
            return steps
                .into_iter()
                .for_each(|(index, number, puyos)| watch(index, number, puyos));
        }
        let mut live = Live::first(std::mem::take(&mut self.len));
        let mut number = 1;
        while live.len > 0 {
            self.round(&mut live, rule, number, |index, puyos| watch(index, number, puyos));
            number += 1;
        }
    }

    /// As [`Batch::run`], giving the chain of each board.
    #[inline(always)]
    pub fn resolve(&mut self, rule: HiddenGarbage) -> [Chain; BATCH_SIZE] {
        if !self.hard_garbage.is_empty() {
            return self.resolve_one_by_one(rule).0;
        }
        let mut chains = [Chain::default(); BATCH_SIZE];
        let mut live = Live::first(std::mem::take(&mut self.len));
        let mut number = 1;
        while live.len > 0 {
            let points = points_of_one_group(number);
            self.round(&mut live, rule, number, |index, puyos| {
                chains[index].length = number - 1;
                chains[index].score += points[puyos.min(TWO_GROUPS) as usize];
            });
            for &index in live.large() {
                let Slot { board, popped } = self.slots[usize::from(index)];
                chains[usize::from(index)].score += Step::of(board, popped, rule, number).score();
            }
            number += 1;
        }
        chains
    }

    /// The chains of a batch with hard garbage, and what [`Batch::run`] shows of them.
    #[cold]
    #[inline(never)]
    fn resolve_one_by_one(
        &mut self,
        rule: HiddenGarbage,
    ) -> ([Chain; BATCH_SIZE], Vec<(usize, u32, u32)>) {
        let mut chains = [Chain::default(); BATCH_SIZE];
        let mut steps = Vec::new();
        self.hard_garbage = P::of(0);
        for (index, chain) in chains.iter_mut().enumerate().take(std::mem::take(&mut self.len)) {
            let mut board = self.slots[index].board.field().board();
            chain.length = board.run_hard_chain(rule, |step| {
                chain.score += step.score();
                steps.push((index, step.number, step.popped.count()));
            });
            steps.push((index, chain.length + 1, 0));
            self.slots[index].board = Board::load(&board.field());
        }
        (chains, steps)
    }

    /// Takes step `number` of each live board, and keeps those in which something pops.
    #[inline(always)]
    fn round(
        &mut self,
        live: &mut Live,
        rule: HiddenGarbage,
        number: u32,
        mut watch: impl FnMut(usize, u32),
    ) {
        // A pack that is not full does its last board several times over.
        let last = live.indices[live.len - 1];
        let padded = live.len.next_multiple_of(P::Pack::FIELDS);
        live.indices[live.len..padded].fill(last);
        for indices in live.indices[..padded].chunks_exact(P::Pack::FIELDS) {
            self.advance(indices, rule, number);
        }
        live.sort_out(
            #[inline(always)]
            |index| {
                let puyos = self.slots[usize::from(index)].popped.count();
                watch(index.into(), puyos);
                puyos
            },
        );
    }

    /// Finishes the last step of a pack of boards, and finds the next.
    #[inline(always)]
    fn advance(&mut self, indices: &[u8], rule: HiddenGarbage, number: u32) {
        let slot = |at: usize| &self.slots[usize::from(indices[at])];
        let mut board = Board([
            P::Pack::join(|at| slot(at).board.0[0]),
            P::Pack::join(|at| slot(at).board.0[1]),
            P::Pack::join(|at| slot(at).board.0[2]),
        ]);
        if number > 1 {
            board = Step::of(board, P::Pack::join(|at| slot(at).popped), rule, number - 1).after();
        }
        let links = Links::of_plain(board);
        let popped = links.grow(links.cores());
        let [a, b, c] = board.0;
        for (at, &index) in indices.iter().enumerate() {
            let board = Board([a.part(at), b.part(at), c.part(at)]);
            self.slots[usize::from(index)] = Slot { board, popped: popped.part(at) };
        }
    }
}
