//! One wave of a cascade: everything that pops at the same moment.

use super::blast::{Blast, chain_reaction};
use super::board::Board;
use super::masks::LevelMasks;
use super::matcher::{Group, Matches};
use super::plane::Plane;
use super::tier::{ANY, Tier};
use super::trigger::{Origin, WaveTrigger};
use crate::match3::Mode;
use crate::match3::level::Level;
use crate::match3::special::Special;

/// A wave, as worked out from the board that it found.
pub(super) struct Wave<'a, const N: usize> {
    pub(super) trigger: &'a WaveTrigger<N>,
    pub(super) matches: Matches<N>,
    /// The cells of its groups.
    pub(super) matched: Plane<N>,
    pub(super) blast: Blast<N>,
    /// The elements that leave by an exit.
    pub(super) leaving: Plane<N>,
    /// The specials that fire alone, and stay for another blast.
    pub(super) arming: Plane<N>,
    /// The tiles that pop.
    pub(super) popped: Plane<N>,
}

/// A special that a group earns.
pub(super) struct NewSpecial<const N: usize> {
    pub(super) special: Special,
    pub(super) cell: Plane<N>,
    pub(super) points: i64,
}

impl<'a, const N: usize> Wave<'a, N> {
    /// The next wave, if there is one.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn find<const TIER: Tier>(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &Board<N>,
        trigger: &'a WaveTrigger<N>,
    ) -> Option<Self> {
        let style = masks.style_in::<TIER>();
        let matches = Matches::on(style, &board.matchable(masks));
        let matched = if style.mode == Mode::Swap { matches.cells } else { trigger.cluster };
        let covered = board.covered(masks);
        let leaving = board.on_exits(masks) - covered;
        let blast = chain_reaction(
            level,
            masks,
            board,
            trigger,
            matched | trigger.lit.when(style.colorless),
            covered,
        );
        let reached = matched | blast.area;
        if (reached | leaving).is_empty() && !(TIER == ANY && trigger.origin == Origin::Arrivals) {
            return None;
        }
        let staying = board.specials_that(|info| info.becomes.is_some()).when(!style.colorless);
        let arming = (blast.fired - trigger.spent) & staying;
        let popped = (reached & board.tiles(masks)) - covered - arming - trigger.survivor;
        Some(Wave { trigger, matches, matched, blast, leaving, arming, popped })
    }

    /// Every group, in the slot order of their first cells.
    pub(super) fn groups(&self) -> impl Iterator<Item = Group<N>> {
        self.matches.groups().chain(self.trigger.tapped_group())
    }

    /// The cells of every group that has one of `cells`.
    #[inline]
    pub(super) fn groups_on(&self, cells: Plane<N>) -> Plane<N> {
        let cluster = self.trigger.cluster;
        if cluster.meets(cells) { cluster } else { self.matches.joined_to(cells) }
    }

    /// What `group` earns, if it also has a plain uncovered tile for that to replace.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn new_special(
        &self,
        level: &Level,
        masks: &LevelMasks<N>,
        board: &Board<N>,
        group: &Group<N>,
    ) -> Option<NewSpecial<N>> {
        let special = group.form.earns()?;
        let room = group.cells & board.free_plain_tiles(masks);
        let [dragged, partner] = self.trigger.landed;
        let choices = [dragged, partner, group.center, room.first()];
        let cell = choices.into_iter().find(|&cell| cell.meets(room))?;
        let points = special.family().map_or(0, |family| level.points.made[family as usize]);
        Some(NewSpecial { special, cell, points: points.into() })
    }
}
