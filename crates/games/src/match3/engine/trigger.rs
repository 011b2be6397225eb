//! What starts a wave besides the matches on the board: a swap, a tap, a strike or an arrival.

use popcade_core::{BlastKind, Slot};

use super::matcher::{Form, Group};
use super::plane::Plane;
use crate::match3::special::Special;

#[derive(Clone, Copy, Default)]
pub(super) struct WaveTrigger<const N: usize> {
    pub(super) origin: Origin,
    /// Whether the player tapped, and did not swap.
    pub(super) is_tap: bool,
    /// Where the dragged piece landed, and where its partner did. For a tap, the cell and the
    /// specials joined to it.
    pub(super) landed: [Plane<N>; 2],
    /// The blast of a pair, a strike or the arrivals.
    pub(super) area: Plane<N>,
    /// The part of it that a colour bomb struck.
    pub(super) struck: Plane<N>,
    /// Specials that the pair used up, which have no blast of their own.
    pub(super) spent: Plane<N>,
    /// Specials that fire with no match or blast.
    pub(super) lit: Plane<N>,
    /// The one of two wrapped tiles that stays for their second blast.
    pub(super) survivor: Plane<N>,
    /// The cluster that was tapped.
    pub(super) cluster: Plane<N>,
    /// The special that it earns.
    pub(super) earned: Option<Special>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Origin {
    /// Nothing but what is on the board.
    #[default]
    Board,
    /// There is no first wave, because pieces may have to fall before any.
    Gravity,
    Pair {
        kind: BlastKind,
        source: Slot,
    },
    /// A flyer takes off with this other special.
    FlyerPair {
        partner: Special,
        source: Slot,
    },
    /// Flyers land, or elements blast. There is a wave even if they reach nothing.
    Arrivals,
    Hammer(Slot),
    Bonus,
}

impl<const N: usize> WaveTrigger<N> {
    /// The tapped cluster as a group.
    #[inline]
    pub(super) fn tapped_group(&self) -> Option<Group<N>> {
        let group =
            Group { cells: self.cluster, form: Form::Cluster(self.earned), center: self.landed[0] };
        (!self.cluster.is_empty()).then_some(group)
    }
}
