//! Clusters: pieces of one colour that are joined by their sides.

use popcade_core::{Rng, Slot};

use super::board::Board;
use super::masks::LevelMasks;
use super::palette::draw_stripe;
use super::plane::Plane;
use crate::match3::level::Level;
use crate::match3::special::{Family, Special};

impl<const N: usize> Board<N> {
    /// The cluster of the piece in `slot`, however small; nothing if it can be in none.
    #[inline]
    pub(in crate::match3) fn cluster(&self, masks: &LevelMasks<N>, slot: Slot) -> Plane<N> {
        let colors = self.matchable(masks);
        masks.joined(Plane::at(slot), colors.equal(colors.get(slot), colors.any()))
    }

    /// Each cluster that has one of `seeds`, in the slot order of those.
    #[inline]
    pub(super) fn clusters<'a>(
        &'a self,
        masks: &'a LevelMasks<N>,
        seeds: Plane<N>,
    ) -> impl Iterator<Item = Plane<N>> + 'a {
        let mut seeds = seeds & self.matchable(masks).any();
        std::iter::from_fn(move || {
            let cluster = self.cluster(masks, seeds.slots().next()?);
            seeds -= cluster;
            Some(cluster)
        })
    }

    /// The cells of all the clusters that are large enough to tap.
    #[inline]
    pub(super) fn large_clusters(&self, masks: &LevelMasks<N>) -> Plane<N> {
        let colors = self.matchable(masks);
        let across = colors.same(&colors.map(Plane::left));
        let upright = colors.same(&colors.map(Plane::down));
        let in_pairs = across | across.right() | upright | upright.up();
        let least = u32::from(masks.style.min_group);
        if least == 2 {
            return in_pairs;
        }
        let large = self.clusters(masks, in_pairs).filter(|cluster| cluster.count() >= least);
        large.fold(Plane::EMPTY, |all, cluster| all | cluster)
    }
}

/// The special that a cluster of `size` pieces earns.
#[inline]
pub(super) fn earned_by(level: &Level, size: u32) -> Option<Family> {
    let families = [Family::Striped, Family::Wrapped, Family::ColorBomb];
    let mut steps = families.into_iter().zip(level.style.cluster_sizes);
    steps.rfind(|&(_, least)| level.specials && size >= least.into()).map(|(family, _)| family)
}

/// The same, with a direction drawn for a stripe.
pub(super) fn draw_earned(level: &Level, size: u32, rng: &mut Rng) -> Option<Special> {
    earned_by(level, size).map(|family| match family {
        Family::Striped => draw_stripe(rng),
        Family::Wrapped => Special::Wrapped,
        Family::ColorBomb => Special::ColorBomb,
        Family::Flyer => Special::Flyer,
    })
}
