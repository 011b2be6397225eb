//! Points and goals.

use super::digits::Digits;
use super::events::EventSource;
use super::masks::ElementSet;
use super::plane::Plane;
use super::state::State;
use crate::match3::element::{Element, MAX_ELEMENTS};
use crate::match3::level::{GoalKind, Level};
use crate::match3::special::Family;

/// What a wave earns.
pub(super) struct WaveGains<const N: usize> {
    /// The cells whose tile, or coloured element, was cleared.
    pub(super) tiles: Plane<N>,
    /// The colours as the wave found them.
    pub(super) colors: Digits<N, 3>,
    /// Points for anything but tiles.
    pub(super) points: i64,
    /// By family.
    pub(super) fired: [u32; Family::COUNT],
    /// By element: the pieces destroyed or the cells painted.
    pub(super) elements: [u32; MAX_ELEMENTS],
    /// By element: the hit points lost.
    hits: [u16; MAX_ELEMENTS],
    /// The elements that took a hit.
    pub(super) damaged: ElementSet,
}

impl<const N: usize> WaveGains<N> {
    #[inline]
    pub(super) fn new(tiles: Plane<N>, colors: Digits<N, 3>) -> Self {
        WaveGains {
            tiles,
            colors,
            points: 0,
            fired: [0; Family::COUNT],
            elements: [0; MAX_ELEMENTS],
            hits: [0; MAX_ELEMENTS],
            damaged: ElementSet::default(),
        }
    }

    /// Counts the hit points that the element at `index` has `lost`.
    #[inline]
    pub(super) fn add_hits(&mut self, index: usize, element: &Element, lost: u32) {
        self.hits[index] += lost as u16;
        self.points += i64::from(lost) * i64::from(element.points);
        self.damaged.insert(index);
    }

    /// Adds them to the score and the goals. `depth` waves of the cascade came before this one.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn award(
        &self,
        level: &Level,
        state: &mut State,
        events: &mut EventSource<'_, N>,
        depth: u32,
    ) {
        let tiles = self.tiles.count();
        state.tiles += u64::from(tiles);
        add_score(state, events, i64::from(tiles) * tile_points(level, depth) + self.points);
        for (index, goal) in level.goals.iter().enumerate() {
            let gain = match goal.kind {
                GoalKind::Score | GoalKind::Counted(_) => 0,
                GoalKind::Color(color) => self.colors.equal(color, self.tiles).count(),
                GoalKind::Fired(family) => self.fired[family as usize],
                GoalKind::Element(element) => self.elements[usize::from(element)],
                GoalKind::Hits(element) => self.hits[usize::from(element)].into(),
            };
            collect(state, events, index, gain.into());
        }
    }
}

/// What a tile scores after `depth` waves of a cascade.
#[inline]
pub(super) fn tile_points(level: &Level, depth: u32) -> i64 {
    i64::from(level.points.tile) + i64::from(level.points.cascade) * i64::from(depth)
}

#[inline]
pub(super) fn add_score<const N: usize>(
    state: &mut State,
    events: &mut EventSource<'_, N>,
    points: i64,
) {
    state.score = state.score.saturating_add(points);
    events.emit_count(events.verbs().score.verb, points);
}

#[inline]
pub(super) fn collect<const N: usize>(
    state: &mut State,
    events: &mut EventSource<'_, N>,
    goal: usize,
    amount: i64,
) {
    state.collected[goal] = state.collected[goal].saturating_add(amount);
    if events.has_sink() {
        events.emit_count(events.catalog.goals[goal].verb, amount);
    }
}
