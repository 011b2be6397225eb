//! What a player may do for the price of a move.

use popcade_core::{Rng, Slot};

use super::dispatch::for_each_cpu;
use super::plane::Plane;
use super::swaps::SwapPlanes;

/// Something that costs a move. Boosters cost none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::match3) enum Action {
    /// Drags a piece onto its neighbour.
    Swap { from: Slot, to: Slot },
    /// Taps a cluster or a special.
    Tap(Slot),
}

/// A set of actions. Their order is a rule, since the bonus draws among them: swaps come
/// first, and then taps in slot order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::match3) struct ActionPlanes<const N: usize> {
    pub(in crate::match3) swaps: SwapPlanes<N>,
    pub(in crate::match3) taps: Plane<N>,
}

impl<const N: usize> ActionPlanes<N> {
    pub(super) const NONE: Self = ActionPlanes::only(SwapPlanes::NONE);

    #[inline]
    pub(in crate::match3) const fn only(swaps: SwapPlanes<N>) -> Self {
        ActionPlanes { swaps, taps: Plane::EMPTY }
    }

    #[inline]
    pub(in crate::match3) fn is_empty(&self) -> bool {
        (self.swaps.across | self.swaps.upward | self.taps).is_empty()
    }

    #[inline]
    pub(in crate::match3) fn count(&self) -> u32 {
        self.swaps.count() + self.taps.count()
    }

    /// The action that has `rank` before it, which must exist.
    #[inline]
    pub(in crate::match3) fn nth(&self, rank: u32) -> Action {
        if !self.taps.is_empty()
            && let Some(rank) = rank.checked_sub(self.swaps.count())
        {
            return Action::Tap(self.taps.nth(rank));
        }
        let (from, to) = self.swaps.nth(rank);
        Action::Swap { from, to }
    }

    /// The two cells of a swap must be side by side.
    #[inline]
    pub(super) fn has(&self, action: Action) -> bool {
        match action {
            Action::Swap { from, to } => self.swaps.has(from, to),
            Action::Tap(slot) => self.taps.has(slot),
        }
    }
}

for_each_cpu! {
    /// One of `actions`, of which there must be some, each as likely as any other.
    pub(in crate::match3) fn pick<N>(actions: &ActionPlanes<N>, rng: &mut Rng) -> Action {
        if !actions.taps.is_empty() {
            return pick_with_taps(actions, rng);
        }
        let (from, to) = actions.swaps.nth(rng.below(actions.swaps.count()));
        Action::Swap { from, to }
    }
}

#[inline(never)]
fn pick_with_taps<const N: usize>(actions: &ActionPlanes<N>, rng: &mut Rng) -> Action {
    actions.nth(rng.below(actions.count()))
}
