//! Which version of the rules a level needs.
//!
//! A level that uses nothing new must keep the version, the text and the legend that it had, so
//! that an earlier release still verifies its replays.

use super::element::Element;
use super::level::{GoalKind, Level, Placed};
use super::piece::{Layer, Size};
use super::special::{Family, Special};
use super::style::{Squares, Style};
use super::{FIRST_RULES, SECOND_RULES};

impl Level {
    /// The lowest version that can express the level: the highest that anything in it needs. A
    /// setting that later rules add belongs here, and counts only when it is not the default.
    pub(super) fn rules_version(&self) -> u32 {
        let is_named = |&family: &Family| {
            self.points.made[family as usize] > 0
                || self.goals.iter().any(|goal| goal.kind == GoalKind::Fired(family))
        };
        let specials = self.legend_specials().map(|special| special.info().since);
        let families = Family::ALL.into_iter().filter(is_named).map(Family::since);
        let settings = if self.needs_second_rules() { SECOND_RULES } else { FIRST_RULES };
        specials.chain(families).fold(settings, u32::max)
    }

    fn needs_second_rules(&self) -> bool {
        self.style != Style::CLASSIC
            || !self.start.is_empty()
            || self.elements.iter().any(Element::needs_second_rules)
            || self.goals.iter().any(|goal| matches!(goal.kind, GoalKind::Hits(_)))
            || self.drops().any(|drop| drop.chance.is_some())
            || self.covers_more_than_small_pieces()
    }

    fn covers_more_than_small_pieces(&self) -> bool {
        let on = |layer| self.placed.iter().filter(move |placed| placed.layer == layer);
        let mut has_small_piece = vec![false; self.ground.len()];
        for placed in on(Layer::Board) {
            has_small_piece[self.index(placed.corner)] = placed.spec.size == Size::ONE;
        }
        on(Layer::Cover).flat_map(Placed::slots).any(|slot| !has_small_piece[self.index(slot)])
    }

    /// The specials that its legend lists. Those of the first rules come all together or not at
    /// all, and a later one only if the level can have it.
    pub(super) fn legend_specials(&self) -> impl Iterator<Item = Special> {
        let has_specials = self.has_specials();
        Special::ALL.into_iter().filter(move |&special| match special {
            Special::Flyer => {
                self.specials && self.style.squares == Squares::On || self.gives(Special::Flyer)
            }
            _ => has_specials && !(special.is_armed() && self.style.colorless),
        })
    }
}
