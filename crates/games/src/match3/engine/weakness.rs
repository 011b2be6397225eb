//! What reaches cells in a wave, and which of it damages an element.

use super::plane::Plane;
use crate::match3::element::{Cause, Element};
use crate::match3::piece::Layer;

/// What reaches the cells in a wave, for elements to be damaged by.
#[derive(Clone, Copy)]
pub(super) struct DamageMasks<const N: usize> {
    pub(super) matched: Plane<N>,
    pub(super) struck: Plane<N>,
    /// Beside either of those.
    pub(super) adjacent: Plane<N>,
    pub(super) blasted: Plane<N>,
    pub(super) leaving: Plane<N>,
    /// By layer: the cells where nothing in front takes the hit instead.
    pub(super) exposed: [Plane<N>; 4],
}

/// For each thing that reaches cells in a wave, where it damages one element: everywhere or nowhere.
#[derive(Debug)]
pub(super) struct Weakness<const N: usize> {
    matched: Plane<N>,
    adjacent: Plane<N>,
    blasted: Plane<N>,
    leaving: Plane<N>,
    pub(super) uncovered: Plane<N>,
}

impl<const N: usize> Weakness<N> {
    pub(super) fn of(element: &Element, cells: Plane<N>) -> Self {
        let to = |cause| cells.when(element.damaged_by.has(cause));
        // What leaves by an exit peels the floor, as a match does.
        let peeled = to(Cause::Match).when(element.layer == Layer::Floor);
        Weakness {
            matched: to(Cause::Match),
            adjacent: to(Cause::Adjacent),
            blasted: to(Cause::Blast),
            leaving: to(Cause::Exit) | peeled,
            uncovered: to(Cause::Uncovered),
        }
    }

    /// The cells where `damage` would hit it, were it there and exposed.
    #[inline]
    pub(super) fn reached_by(&self, damage: &DamageMasks<N>) -> Plane<N> {
        (damage.matched & self.matched)
            | (damage.adjacent & self.adjacent)
            | (damage.blasted & self.blasted)
            | (damage.leaving & self.leaving)
    }
}
