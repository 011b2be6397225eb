//! Finding the legal swaps, for all colours at once.

use std::hint::select_unpredictable;

use popcade_core::Slot;

use super::digits::Digits;
use super::plane::Plane;

/// A set of swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::match3) struct SwapPlanes<const N: usize> {
    /// The left cell of each horizontal swap.
    pub(super) across: Plane<N>,
    /// The lower cell of each vertical swap.
    pub(super) upward: Plane<N>,
}

impl<const N: usize> SwapPlanes<N> {
    pub(super) const NONE: Self = SwapPlanes { across: Plane::EMPTY, upward: Plane::EMPTY };

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        SwapPlanes { across: self.across | other.across, upward: self.upward | other.upward }
    }

    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        SwapPlanes { across: self.across & other.across, upward: self.upward & other.upward }
    }

    #[inline]
    pub(super) fn count(&self) -> u32 {
        self.across.count() + self.upward.count()
    }

    /// Horizontal swaps come first, each from its left cell, and then vertical ones from below.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn nth(&self, rank: u32) -> (Slot, Slot) {
        let horizontal = self.across.count();
        let is_across = rank < horizontal;
        let starts = select_unpredictable(is_across, &self.across, &self.upward);
        let from = starts.nth(rank - horizontal * u32::from(!is_across));
        (from, Slot::new(from.lane + u16::from(is_across), from.position + u16::from(!is_across)))
    }

    /// Whether it has the swap of two neighbours.
    #[inline]
    pub(super) fn has(&self, a: Slot, b: Slot) -> bool {
        let start = Slot::new(a.lane.min(b.lane), a.position.min(b.position));
        select_unpredictable(a.lane == b.lane, &self.upward, &self.across).has(start)
    }
}

/// For each cell, the pairs near it that a third of their colour would make a run of.
#[derive(Clone, Copy)]
pub(super) struct Pairs<const N: usize> {
    pub(super) north: Plane<N>,
    pub(super) south: Plane<N>,
    pub(super) east: Plane<N>,
    pub(super) west: Plane<N>,
    pub(super) north_and_south: Plane<N>,
    pub(super) east_and_west: Plane<N>,
}

/// How the four neighbours of each cell compare.
pub(super) struct Surroundings<const N: usize> {
    pub(super) pairs: Pairs<N>,
    /// Where north differs from east, north from west, and so on.
    ne: Plane<N>,
    nw: Plane<N>,
    se: Plane<N>,
    sw: Plane<N>,
    ns: Plane<N>,
    ew: Plane<N>,
    /// Swaps of two pieces of one colour, which make nothing new.
    idle: SwapPlanes<N>,
}

impl<const N: usize> Surroundings<N> {
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn of(colors: &Digits<N, 3>) -> Self {
        let north = colors.map(Plane::down);
        let south = colors.map(Plane::up);
        let east = colors.map(Plane::left);
        let west = colors.map(Plane::right);
        let idle = SwapPlanes { across: colors.same(&east), upward: colors.same(&north) };
        let ns = north.differs(&south);
        let ew = east.differs(&west);
        let pairs = Pairs {
            north: idle.upward.down(),
            south: idle.upward.up().up(),
            east: idle.across.left(),
            west: idle.across.right().right(),
            north_and_south: north.any() - ns,
            east_and_west: east.any() - ew,
        };
        let ne = north.differs(&east);
        let nw = north.differs(&west);
        let se = south.differs(&east);
        let sw = south.differs(&west);
        Surroundings { pairs, ne, nw, se, sw, ns, ew, idle }
    }

    /// The swaps that bring one of `movers` to one of `pairs`. Each arrival can complete four
    /// pairs, and `enough` says where sufficiently many are.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn swaps(
        &self,
        pairs: &Pairs<N>,
        movers: Option<Plane<N>>,
        enough: impl Fn([Plane<N>; 4]) -> Plane<N>,
    ) -> SwapPlanes<N> {
        let &Surroundings { ne, nw, se, sw, ns, ew, .. } = self;
        let &Pairs { north, south, east, west, north_and_south, east_and_west } = pairs;
        let mut rightward =
            enough([east - ew, north - nw, south - sw, north_and_south - nw]).left();
        let mut leftward = enough([west - ew, north - ne, south - se, north_and_south - ne]);
        let mut upward = enough([north - ns, east - se, west - sw, east_and_west - se]).down();
        let mut downward = enough([south - ns, east - ne, west - nw, east_and_west - ne]);
        if let Some(movers) = movers {
            rightward &= movers;
            leftward &= movers.left();
            upward &= movers;
            downward &= movers.down();
        }
        SwapPlanes {
            across: (rightward | leftward) - self.idle.across,
            upward: (upward | downward) - self.idle.upward,
        }
    }

    /// The swaps that complete a square.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn square_swaps(&self) -> SwapPlanes<N> {
        let &Surroundings { ne, nw, se, sw, ns, ew, idle, .. } = self;
        // The cells that have three of one colour around one of their corners.
        let north_east = idle.across.down() - ne;
        let north_west = idle.across.down().right() - nw;
        let south_east = idle.across.up() - se;
        let south_west = idle.across.up().right() - sw;
        let rightward = ((north_east | south_east) - ew).left();
        let leftward = (north_west | south_west) - ew;
        let upward = ((north_east | north_west) - ns).down();
        let downward = (south_east | south_west) - ns;
        SwapPlanes {
            across: (rightward | leftward) - idle.across,
            upward: (upward | downward) - idle.upward,
        }
    }
}
