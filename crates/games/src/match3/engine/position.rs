//! A game at rest, as planes that can only be read: what bots weigh and observations are made of.

use popcade_core::Slot;

use super::actions::ActionPlanes;
use super::board::{Board, COUNT_BITS};
use super::clusters::earned_by;
use super::digits::Digits;
use super::masks::{LevelMasks, Link};
use super::plane::Plane;
use super::state::State;
use crate::match3::element::{Cause, Food, Spread};
use crate::match3::level::{GoalKind, Level};
use crate::match3::piece::Layer;
use crate::match3::special::{Family, Special};
use crate::match3::{Cell, Mode};

/// A game at rest. It gives no way to the game's generator.
#[derive(Clone, Copy)]
pub struct Position<'a, const N: usize> {
    pub(in crate::match3) level: &'a Level,
    pub(in crate::match3) masks: &'a LevelMasks<N>,
    pub(in crate::match3) board: &'a Board<N>,
    pub(in crate::match3) state: &'a State,
}

/// One of the level's goals.
#[derive(Clone, Copy)]
pub struct GoalLeft {
    /// What it counts.
    pub kind: GoalKind,
    /// The amount still missing; 0 or less once it is met.
    pub left: i64,
}

/// Where the pieces of one element are, and how they are collected.
pub struct ElementCells<const N: usize> {
    /// Its layer.
    pub layer: Layer,
    /// Every cell that it takes.
    pub cells: Plane<N>,
    /// One cell for each piece, however large.
    pub anchors: Plane<N>,
    /// Whether anything damages it.
    pub can_be_cleared: bool,
    /// Whether it spreads over matches, as a carpet does.
    pub paints: bool,
    /// Whether it leaves by an exit.
    pub exits: bool,
    /// Whether it is hit by having no floor over it.
    pub is_dug_out: bool,
    /// Whether its count is a countdown, and not hit points.
    pub counts_down: bool,
    /// Whether it stays when it has no hit point left.
    pub heals: bool,
    /// The cells of its linked pieces that have no hit point left, and wait for the others.
    pub spent: Plane<N>,
    /// The pieces that would hit it by leaving.
    pub food: Plane<N>,
}

impl<'a, const N: usize> Position<'a, N> {
    /// Whether the level has nothing but plain tiles that fall straight down.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.masks.is_plain
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> u16 {
        self.level.size.rows
    }

    /// The row and column of a slot.
    #[inline]
    pub fn cell(self, slot: Slot) -> Cell {
        self.level.cell(slot)
    }

    /// All the cells of the board.
    #[inline]
    pub fn cells(self) -> Plane<N> {
        self.masks.cells
    }

    /// The cells that have a neighbour among `cells`.
    #[inline]
    pub fn beside(self, cells: Plane<N>) -> Plane<N> {
        self.masks.beside(cells)
    }

    /// The exits; `None` if no element leaves by one.
    #[inline]
    pub fn exits(self) -> Option<Plane<N>> {
        (!self.masks.exiting.is_empty()).then_some(self.masks.exits)
    }

    /// The cells that a piece leaves by a portal or a pipe.
    #[inline]
    pub fn entries(self) -> Plane<N> {
        self.masks.entries
    }

    /// Where the entries lead.
    #[inline]
    pub fn links(self) -> &'a [Link<N>] {
        &self.masks.links
    }

    /// The score so far.
    #[inline]
    pub fn score(self) -> i64 {
        self.state.score
    }

    /// The points for a tile in the first wave of a cascade.
    #[inline]
    pub fn tile_points(self) -> u32 {
        self.level.points.tile
    }

    /// More points for a tile in each later wave.
    #[inline]
    pub fn cascade_points(self) -> u32 {
        self.level.points.cascade
    }

    /// The goals, in the level's order.
    #[inline]
    pub fn goals(self) -> impl ExactSizeIterator<Item = GoalLeft> {
        self.level.goals.iter().enumerate().map(move |(index, goal)| GoalLeft {
            kind: goal.kind,
            left: goal.amount.saturating_sub(self.state.progress(self.level, index)),
        })
    }

    /// The colour of each cell.
    #[inline]
    pub fn colors(self) -> &'a Digits<N, 3> {
        &self.board.colors
    }

    /// The specials, covered or not.
    #[inline]
    pub fn specials(self) -> Plane<N> {
        self.board.specials.any()
    }

    /// The special in a slot.
    #[inline]
    pub fn special_at(self, slot: Slot) -> Option<Special> {
        self.board.special_at(slot)
    }

    /// The specials of one family.
    #[inline]
    pub fn family(self, family: Family) -> Plane<N> {
        self.board.family(family)
    }

    /// The cells that hold anything on `layer`.
    #[inline]
    pub fn occupied(self, layer: Layer) -> Plane<N> {
        self.board.occupied(self.masks, layer)
    }

    /// The elements of the board layer that shield the floor.
    #[inline]
    pub fn blockers(self) -> Plane<N> {
        self.board.with(self.masks.blockers)
    }

    /// The elements that leave by an exit.
    #[inline]
    pub fn exiting(self) -> Plane<N> {
        self.board.with(self.masks.exiting)
    }

    /// For each element on `layer`, the hits that it survives or the moves on its countdown.
    #[inline]
    pub fn counts(self, layer: Layer) -> &'a Digits<N, COUNT_BITS> {
        &self.board.counts[layer as usize]
    }

    /// The moves left on each countdown.
    #[inline]
    pub fn countdowns(self) -> impl Iterator<Item = u8> {
        self.masks.count_down.iter().flat_map(move |index| {
            let counts = self.counts(self.level.elements[index].layer);
            self.board.elements[index].slots().map(|slot| counts.get(slot))
        })
    }

    /// The level's elements, in its order.
    #[inline]
    pub fn elements(self) -> impl ExactSizeIterator<Item = ElementCells<N>> {
        (0..self.level.elements.len()).map(move |index| self.element(index))
    }

    /// One of the level's elements.
    #[inline]
    pub fn element(self, index: usize) -> ElementCells<N> {
        let element = &self.level.elements[index];
        let cells = self.board.elements[index];
        ElementCells {
            layer: element.layer,
            cells,
            anchors: cells - self.masks.non_anchor_cells[index],
            can_be_cleared: element.can_be_hit(),
            paints: element.spreads == Spread::Match,
            exits: element.damaged_by.has(Cause::Exit),
            is_dug_out: element.damaged_by.has(Cause::Uncovered),
            counts_down: element.countdown > 0,
            heals: element.heals(),
            spent: if element.linked {
                cells & self.board.spent(element.layer)
            } else {
                Plane::EMPTY
            },
            food: match element.fed_by {
                Some(Food::Color(color)) => self.board.colors.equal(color, self.masks.cells),
                Some(Food::Element(food)) => self.board.elements[usize::from(food)],
                None => Plane::EMPTY,
            },
        }
    }

    /// The elements that the goal at `index` counts, and those that put such pieces or count for it.
    #[inline]
    pub fn serving(self, index: usize) -> impl Iterator<Item = usize> {
        self.masks.serving[index].iter()
    }

    /// The colours that the piece of an element with its first cell in `slot` still needs.
    pub fn needs(self, element: usize, slot: Slot) -> impl Iterator<Item = u8> {
        let element = &self.level.elements[element];
        element.needs_left(self.board.stage(element.layer, slot)).map(|(_, color)| color)
    }

    /// The colour that the colour bomb in `slot` remembers; 0 for none.
    #[inline]
    pub fn remembered_color(self, slot: Slot) -> u8 {
        if self.family(Family::ColorBomb).has(slot) {
            self.board.stage(Layer::Board, slot)
        } else {
            0
        }
    }

    /// What the player does to clear pieces.
    #[inline]
    pub fn mode(self) -> Mode {
        self.level.style.mode
    }

    /// The cells that can be tapped.
    #[inline]
    pub fn taps(self) -> Plane<N> {
        self.board.actions.taps
    }

    /// The cluster of the piece in `slot`, however small.
    #[inline]
    pub fn cluster(self, slot: Slot) -> Plane<N> {
        self.board.cluster(self.masks, slot)
    }

    /// Each cluster that can be tapped, in the slot order of its first cell that can.
    #[inline]
    pub fn clusters(self) -> impl Iterator<Item = Plane<N>> {
        self.board.clusters(self.masks, self.taps())
    }

    /// The special that a cluster of `size` pieces earns.
    #[inline]
    pub fn earned_by(self, size: u32) -> Option<Family> {
        earned_by(self.level, size)
    }

    /// The legal actions, with only one tap for each cluster that earns nothing: its others come to
    /// the same.
    #[inline]
    pub(in crate::match3) fn distinct_actions(self) -> ActionPlanes<N> {
        let mut actions = self.board.actions;
        for cluster in self.clusters().filter(|cluster| self.earned_by(cluster.count()).is_none()) {
            actions.taps -= cluster - (cluster & actions.taps).first();
        }
        actions
    }

    /// The left cell of each legal horizontal swap.
    #[inline]
    pub fn swaps_across(self) -> Plane<N> {
        self.board.actions.swaps.across
    }

    /// The lower cell of each legal vertical swap.
    #[inline]
    pub fn swaps_upward(self) -> Plane<N> {
        self.board.actions.swaps.upward
    }
}
