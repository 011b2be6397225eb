//! A number that stands for a position.

use popcade_core::Rng;

use crate::{AnyGame, View};

impl View<'_, AnyGame> {
    /// A hash of what the player sees, for a table of positions: the pieces, the counters and whose
    /// move it is. It is the same on every machine, however the position was reached. It does not
    /// cover the level, so compare only the keys of one level.
    pub fn key(self) -> u64 {
        let mut key = 0;
        let mut add = |word: u64| key = Rng::new(key ^ word).next_u64();
        let table = self.table();
        for (place, piece) in table.pieces() {
            let [lane, position] = [place.slot.lane, place.slot.position].map(u64::from);
            let [grid, kind, number] = [place.grid.0, piece.kind(), piece.number()].map(u64::from);
            add(grid << 48 | lane << 32 | position << 16 | kind << 8 | number);
        }
        for &counter in table.counters() {
            add(counter as u64);
        }
        add(self.seat().into());
        // What is known and not on the table.
        if let Some(view) = self.as_puyo() {
            add(view.goal_progress().carried.into());
        }
        if let Some(view) = self.as_versus() {
            for pair in view.known_pairs() {
                add((pair.axis() as u64) << 8 | pair.child() as u64);
            }
        }
        if let Some(view) = self.as_maid() {
            for seat in 0..view.players() {
                add(view.hand_size(seat) as u64);
            }
        }
        key
    }
}
