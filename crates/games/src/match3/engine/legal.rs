//! Which actions a board allows.

use super::actions::ActionPlanes;
use super::board::Board;
use super::masks::LevelMasks;
use super::plane::{Plane, any_of};
use super::swaps::{Surroundings, SwapPlanes};
use super::tier::{ANY, PLAIN, Tier};
use crate::match3::Mode;
use crate::match3::special::Family;

impl<const N: usize> Board<N> {
    /// A board that has none is dead.
    #[inline(never)]
    pub(super) fn legal_actions(&self, masks: &LevelMasks<N>) -> ActionPlanes<N> {
        let (swaps, clusters) = match masks.style.mode {
            Mode::Swap => (self.legal_swaps::<ANY>(masks), Plane::EMPTY),
            Mode::Blast | Mode::SameGame => (SwapPlanes::NONE, self.large_clusters(masks)),
        };
        let taps = (clusters | self.specials.any()) - self.covered(masks);
        ActionPlanes { swaps, taps: taps.when(masks.style.colorless) }
    }

    /// The same, as part of the hot code of a tier.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn legal_actions_in<const TIER: Tier>(
        &self,
        masks: &LevelMasks<N>,
    ) -> ActionPlanes<N> {
        if const { TIER == ANY } {
            self.legal_actions(masks)
        } else {
            ActionPlanes::only(self.legal_swaps::<TIER>(masks))
        }
    }

    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn legal_swaps<const TIER: Tier>(&self, masks: &LevelMasks<N>) -> SwapPlanes<N> {
        let colors = if TIER == PLAIN { self.colors } else { self.matchable(masks) };
        let swappable = if TIER == PLAIN { self.colors.any() } else { self.swappable(masks) };
        let around = Surroundings::of(&colors);
        let mut matching = around.swaps(&around.pairs, None, any_of);
        if masks.style_in::<TIER>().has_squares() {
            matching = matching.or(around.square_swaps());
        }
        let legal =
            if TIER == PLAIN { matching } else { matching.or(self.special_pairs::<TIER>(masks)) };
        legal.and(masks.swaps_between(swappable, swappable))
    }

    /// The swaps that blast with no match: two specials, or a colour bomb and a colour. A special
    /// with no colour needs no partner of any kind.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn special_pairs<const TIER: Tier>(&self, masks: &LevelMasks<N>) -> SwapPlanes<N> {
        let specials = self.specials.any();
        if specials.is_empty() {
            return SwapPlanes::NONE;
        }
        if masks.style_in::<TIER>().colorless {
            return masks.swaps_between(specials, masks.cells);
        }
        let with_a_bomb = masks.swaps_between(self.family(Family::ColorBomb), self.colors.any());
        masks.swaps_between(specials, specials).or(with_a_bomb)
    }
}
