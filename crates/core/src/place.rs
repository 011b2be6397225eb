//! Places on the table, and ways from one to another.

use crate::{GridId, Slot};

/// A slot of a named grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The grid.
    pub grid: GridId,
    /// The slot in it.
    pub slot: Slot,
}

impl GridId {
    /// The place at `position` in `lane` of this grid.
    #[inline]
    pub const fn at(self, lane: u16, position: u16) -> Place {
        Place { grid: self, slot: Slot::new(lane, position) }
    }
}

/// One piece's part in a carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    /// Where the piece was.
    pub from: Place,
    /// Where it goes.
    pub to: Place,
}

/// The distance of a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    /// Lanes moved; positive is to the right on a board.
    pub lanes: i16,
    /// Positions moved; negative is down on a board.
    pub positions: i16,
}

impl Offset {
    /// One row down.
    pub const DOWN: Offset = Offset { lanes: 0, positions: -1 };

    /// Where `slot` ends up, unless that is before the first lane or position.
    #[inline]
    pub fn apply(self, slot: Slot) -> Option<Slot> {
        let lane = slot.lane.checked_add_signed(self.lanes)?;
        Some(Slot::new(lane, slot.position.checked_add_signed(self.positions)?))
    }
}
