//! Which pieces of elements a wave hits, and what becomes of them.

use super::board::Board;
use super::events::EventSource;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::score::WaveGains;
use super::tier::Tier;
use super::weakness::DamageMasks;
use crate::match3::piece::Layer;

/// The cells of the pieces of one element that take a hit. A large piece takes one at most.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn cells_hit<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    layer: Layer,
    index: usize,
    damage: &DamageMasks<N>,
) -> Plane<N> {
    let cells = board.elements[index];
    let weakness = &masks.weaknesses[index];
    let whole = |parts| masks.whole_pieces(index, parts);
    let mut hit = whole(weakness.reached_by(damage) & damage.exposed[layer as usize] & cells);
    if cells.meets(weakness.uncovered) {
        hit |= cells - whole(board.with(masks.on(Layer::Floor)) & cells);
    }
    hit
}

/// What has become of the pieces of one layer, and has yet to be told.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses<const N: usize> {
    /// They stay, with fewer hit points.
    pub(super) weakened: Plane<N>,
    /// They are still on the board.
    pub(super) destroyed: Plane<N>,
}

impl<const N: usize> Losses<N> {
    /// Emits them, and clears away the pieces that are destroyed. The tiles that have `popped` leave
    /// in the same event.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn apply<const TIER: Tier>(
        self,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        events: &mut EventSource<'_, N>,
        layer: Layer,
        popped: Plane<N>,
        gains: &mut WaveGains<N>,
    ) {
        events.emit_hit(board, layer, self.weakened - self.destroyed);
        if !self.destroyed.is_empty() {
            gains.tiles |= (self.destroyed & gains.colors.any()).when(layer == Layer::Board);
            board.clear::<TIER>(masks, layer, self.destroyed);
        }
        events.emit_leave(layer, self.destroyed | popped);
    }
}
