//! The board's contents as the pieces of the legend, for events, tables and saves.

use popcade_core::{Piece, Slot};

use super::board::Board;
use super::masks::LevelMasks;
use super::plane::Plane;
use crate::match3::catalog::Catalog;
use crate::match3::level::Level;
use crate::match3::piece::{Content, Layer};

impl<const N: usize> Board<N> {
    /// Calls `take` with the piece of `layer` in each of `cells`, in slot order.
    #[inline]
    pub(super) fn each_piece(
        &self,
        level: &Level,
        catalog: &Catalog,
        masks: &LevelMasks<N>,
        layer: Layer,
        cells: Plane<N>,
        mut take: impl FnMut(Slot, Piece),
    ) {
        let others = || self.specials.any() | self.with(masks.on(layer));
        if masks.has_only_tiles || layer == Layer::Board && !cells.meets(others()) {
            cells.each_number(&self.colors.0, |slot, color| {
                take(slot, catalog.piece(level, slot, Content::tile(color, None)));
            });
        } else {
            for slot in cells.slots() {
                take(slot, catalog.piece(level, slot, self.content(masks, layer, slot)));
            }
        }
    }

    /// Writes the pieces of `layer` into its `grid`, which is empty.
    pub(in crate::match3) fn fill_grid(
        &self,
        level: &Level,
        catalog: &Catalog,
        masks: &LevelMasks<N>,
        layer: Layer,
        grid: &mut [Option<Piece>],
    ) {
        let cells = self.occupied(masks, layer);
        self.each_piece(level, catalog, masks, layer, cells, |slot, piece| {
            grid[level.index(slot)] = Some(piece);
        });
    }
}
