//! The wave that a player's swap or tap starts.

use popcade_core::{Rng, Slot};

use super::board::Board;
use super::clusters::draw_earned;
use super::events::EventSource;
use super::masks::LevelMasks;
use super::pairs::Pair;
use super::plane::Plane;
use super::trigger::WaveTrigger;
use crate::match3::Mode;
use crate::match3::level::Level;

impl<const N: usize> WaveTrigger<N> {
    /// Swaps two pieces, and returns the trigger of that. A colour bomb's partner is copied here.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn swap(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        events: &mut EventSource<'_, N>,
        from: Slot,
        to: Slot,
    ) -> Self {
        board.swap(masks, from, to);
        events.emit_swap(from, to);
        let landed = [Plane::at(to), Plane::at(from)];
        let cells = landed[0] | landed[1];
        if !board.specials.any().meets(cells) {
            return WaveTrigger { landed, ..WaveTrigger::default() };
        }
        let pair = Pair { center: to, pieces: [to, from], cells };
        WaveTrigger { landed, ..pair.trigger(level, masks, board, &mut events.reborrow()) }
    }

    /// The trigger of a legal tap.
    #[inline(never)]
    pub(super) fn of_tap(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        rng: &mut Rng,
        events: &mut EventSource<'_, N>,
        slot: Slot,
    ) -> Self {
        let tapped = Plane::at(slot);
        let specials = board.specials.any() - board.covered(masks);
        let joined = masks.joined(tapped, specials).when(level.style.mode == Mode::Blast) - tapped;
        let trigger = if !specials.has(slot) {
            let cluster = board.cluster(masks, slot);
            let has_room = cluster.meets(board.free_plain_tiles(masks));
            let earned = if has_room { draw_earned(level, cluster.count(), rng) } else { None };
            WaveTrigger { cluster, earned, ..WaveTrigger::default() }
        } else if joined.is_empty() {
            WaveTrigger { lit: tapped, ..WaveTrigger::default() }
        } else {
            Pair::best_of(board, slot, joined).trigger(level, masks, board, events)
        };
        WaveTrigger { is_tap: true, landed: [tapped, joined], ..trigger }
    }
}
