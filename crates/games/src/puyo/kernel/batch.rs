//! Many chains at once.

use super::{Board, Links, Pack, Plane, Step};
use crate::puyo::HiddenGarbage;

/// The most boards in a [`Batch`]. They fit the fastest cache, and a byte numbers them.
pub const BATCH_SIZE: usize = 256;

/// Boards whose chains run together.
///
/// Each step of one chain waits for the last, and the processor cannot guess when it ends. Taking
/// a step of every board in turn gives it independent work, for its widest registers.
pub struct Batch<P> {
    slots: [Slot<P>; BATCH_SIZE],
    len: usize,
}

/// A board, and what is about to go from it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot<P> {
    board: Board<P>,
    cleared: P,
}

impl<P: Plane> Batch<P> {
    /// A batch of no boards.
    #[inline(always)]
    pub fn empty() -> Batch<P> {
        let slot = Slot { board: Board([P::of(0); 3]), cleared: P::of(0) };
        Batch { slots: [slot; BATCH_SIZE], len: 0 }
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
        self.len += 1;
        self.len - 1
    }

    /// The board at `index`, as the last run left it.
    #[inline(always)]
    pub fn board(&self, index: usize) -> Board<P> {
        self.slots[index].board
    }

    /// Runs every chain to its end, showing `watch` each step and the index of its board. The
    /// next board to be pushed starts a new batch.
    #[inline(always)]
    pub fn run(&mut self, rule: HiddenGarbage, mut watch: impl FnMut(usize, Step<P>)) {
        let width = P::Pack::FIELDS;
        let mut live: [u8; BATCH_SIZE] = std::array::from_fn(|index| index as u8);
        let (mut count, mut number) = (std::mem::take(&mut self.len), 1);
        while count > 0 {
            // A pack that is not full does its last board several times over.
            let (last, padded) = (live[count - 1], count.next_multiple_of(width));
            live[count..padded].fill(last);
            for indices in live[..padded].chunks_exact(width) {
                self.advance(indices, rule, number);
            }
            for at in 0..std::mem::take(&mut count) {
                live[count % BATCH_SIZE] = live[at];
                count += usize::from(!self.slots[usize::from(live[at])].cleared.is_empty());
            }
            for &index in &live[..count] {
                let Slot { board: before, cleared } = self.slots[usize::from(index)];
                let popped = cleared & before.colored();
                watch(index.into(), Step { number, before, popped, cleared });
            }
            number += 1;
        }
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
            board = board.without(P::Pack::join(|at| slot(at).cleared)).settled();
        }
        let links = Links::of(board);
        let cleared = Step::of(board, links.grow(links.cores()), rule, number).cleared;
        let [a, b, c] = board.0;
        for (at, &index) in indices.iter().enumerate() {
            let board = Board([a.part(at), b.part(at), c.part(at)]);
            self.slots[usize::from(index)] = Slot { board, cleared: cleared.part(at) };
        }
    }
}
