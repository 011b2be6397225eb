//! Which cells are neighbours. Swaps, clusters, damage from the side and growth all ask here, so
//! this is the one place for anything that comes between two cells.

use popcade_core::Slot;

use super::masks::LevelMasks;
use super::plane::Plane;
use super::swaps::SwapPlanes;

impl<const N: usize> LevelMasks<N> {
    /// The cells that have a neighbour among `cells`.
    #[inline]
    pub(super) fn beside(&self, cells: Plane<N>) -> Plane<N> {
        (cells.up() | cells.down() | cells.left() | cells.right()) & self.cells
    }

    /// Those of `cells` that are joined to `seeds` by their sides.
    #[inline]
    pub(super) fn joined(&self, seeds: Plane<N>, cells: Plane<N>) -> Plane<N> {
        (seeds & cells).grown_by(|joined| self.beside(joined) & cells)
    }

    pub(super) fn are_neighbors(&self, a: Slot, b: Slot) -> bool {
        self.beside(Plane::at(a)).has(b)
    }

    /// The swaps of one of `these` with a neighbour among `those`.
    #[inline]
    pub(super) fn swaps_between(&self, these: Plane<N>, those: Plane<N>) -> SwapPlanes<N> {
        SwapPlanes {
            across: (these & those.left()) | (those & these.left()),
            upward: (these & those.down()) | (those & these.down()),
        }
    }
}
