//! The board as plain numbers, many times faster than a table: what a learning agent is shown, and
//! what a playtest counts.

use std::borrow::Cow;

use popcade_games::match3::planes::{self, AnyPosition, GoalKind, Layer, Plane, Position, Special};
use popcade_games::match3::{Cell, Game, MAX_SIDE, Mode, Setup};
use popcade_games::{Rules, View, with_position};

/// Is given all that a player sees on a board.
pub(crate) trait BoardVisitor {
    /// The colours of one row, from 1, with 0 for none. Rows come in order from the top.
    fn colors(&mut self, row: usize, colors: [u8; MAX_SIDE]);

    /// One of the level's [`features`], with its hit points, its countdown or else 1.
    fn feature(&mut self, index: usize, cell: Cell, amount: u8);

    /// A legal swap of `cell` with the one to its right, or else with the one above it.
    fn swap(&mut self, cell: Cell, is_across: bool);

    /// A legal tap.
    fn tap(&mut self, cell: Cell);
}

/// Something that a cell can hold besides a colour.
pub(crate) struct Feature<'a> {
    /// The name of an element, a special or a state.
    pub name: Cow<'a, str>,
    /// The element's layer, `special` or `state`.
    pub group: &'static str,
    /// Its red, green and blue.
    pub tint: [u8; 3],
}

/// Each element of a level, each special that can be on a board at rest, and then any states.
pub(crate) fn features(level: &Setup) -> impl Iterator<Item = Feature<'_>> {
    let elements = planes::element_labels(level).map(|element| Feature {
        name: element.name.into(),
        group: element.layer.name(),
        tint: element.tint,
    });
    let specials = resting_specials(level).map(|special| Feature {
        name: special.name().into(),
        group: "special",
        tint: [u8::MAX; 3],
    });
    elements.chain(specials).chain(states(level))
}

/// Whether the level has pieces that need colours, are linked, or remember a colour.
fn has_states(level: &Setup) -> bool {
    let mut elements = planes::element_labels(level);
    level.mode() == Mode::Blast || elements.any(|element| element.has_needs || element.is_linked)
}

/// `spent`, and for each colour what wants it: an element that needs it, or a bomb that will strike it.
fn states(level: &Setup) -> impl Iterator<Item = Feature<'_>> {
    let state = |name: String, tint| Feature { name: name.into(), group: "state", tint };
    let mut states = Vec::new();
    if has_states(level) {
        states.push(state("spent".into(), [u8::MAX; 3]));
        for color in level.legend().pieces().iter().take(level.colors().into()) {
            states.push(state(format!("wants_{}", color.name), color.color));
        }
    }
    states.into_iter()
}

#[inline]
fn resting_specials(level: &Setup) -> impl Iterator<Item = Special> {
    planes::specials(level).iter().copied().filter(|special| !special.is_armed())
}

/// Shows the board to `visitor`, but not what lies under the floor.
#[inline]
pub(crate) fn visit_board(view: View<'_, Game>, visitor: &mut impl BoardVisitor) {
    with_position!(AnyPosition::of(view), |position| visit(view.setup(), position, visitor))
}

#[inline]
fn visit<const N: usize>(
    level: &Setup,
    position: Position<'_, N>,
    visitor: &mut impl BoardVisitor,
) {
    let [ones, twos, fours] = position.colors().0.map(Plane::lanes);
    for (row, height) in (0..position.rows()).rev().enumerate() {
        let bit = |lane: u16| lane >> height & 1;
        let color = |at: usize| (bit(ones[at]) | bit(twos[at]) << 1 | bit(fours[at]) << 2) as u8;
        visitor.colors(row, std::array::from_fn(color));
    }
    let floor = position.occupied(Layer::Floor);
    for (index, element) in position.elements().enumerate() {
        let counts = position.counts(element.layer);
        let last_hit = u8::from(!element.counts_down);
        for slot in (element.cells - floor.when(element.layer == Layer::Under)).slots() {
            visitor.feature(index, position.cell(slot), counts.get(slot) + last_hit);
        }
    }
    for slot in position.specials().slots() {
        // A tile that a cap left armed passes for the wrapped one that it was.
        let special = position.special_at(slot).filter(|special| !special.is_armed());
        let special = special.unwrap_or(Special::Wrapped);
        let rank = resting_specials(level).take_while(|&other| other != special).count();
        visitor.feature(position.elements().len() + rank, position.cell(slot), 1);
    }
    position.swaps_across().slots().for_each(|slot| visitor.swap(position.cell(slot), true));
    position.swaps_upward().slots().for_each(|slot| visitor.swap(position.cell(slot), false));
    position.taps().slots().for_each(|slot| visitor.tap(position.cell(slot)));
    if has_states(level) {
        let first = position.elements().len() + resting_specials(level).count();
        visit_states(position, first, visitor);
    }
}

/// `first` is the index of the first state among the features.
fn visit_states<const N: usize>(
    position: Position<'_, N>,
    first: usize,
    visitor: &mut impl BoardVisitor,
) {
    let floor = position.occupied(Layer::Floor);
    for (index, element) in position.elements().enumerate() {
        let hidden = floor.when(element.layer == Layer::Under);
        for slot in (element.spent - hidden).slots() {
            visitor.feature(first, position.cell(slot), 1);
        }
        for slot in (element.anchors - hidden).slots() {
            for color in position.needs(index, slot) {
                let times = position.needs(index, slot).filter(|&other| other == color).count();
                visitor.feature(first + usize::from(color), position.cell(slot), times as u8);
            }
        }
    }
    for slot in position.specials().slots() {
        let color = position.remembered_color(slot);
        if color > 0 {
            visitor.feature(first + usize::from(color), position.cell(slot), 1);
        }
    }
}

/// Visits the cells that hold an element which can be cleared, or lack the carpet of an unmet goal.
pub(crate) fn for_each_uncleared(view: View<'_, Game>, visit: impl FnMut(Cell)) {
    with_position!(AnyPosition::of(view), |position| {
        uncleared(position).slots().map(|slot| position.cell(slot)).for_each(visit)
    })
}

fn uncleared<const N: usize>(position: Position<'_, N>) -> Plane<N> {
    let mut cells = Plane::EMPTY;
    for (index, element) in (0..).zip(position.elements()) {
        if element.paints {
            let mut unmet = position.goals().filter(|goal| goal.left > 0);
            let is_wanted = unmet.any(|goal| goal.kind == GoalKind::Element(index));
            cells |= (position.cells() - element.cells).when(is_wanted);
        } else if element.can_be_cleared {
            cells |= (element.cells - element.spent).when(!element.heals);
        }
    }
    cells
}
