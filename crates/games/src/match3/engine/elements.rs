//! What elements do by themselves after a move: countdowns tick, and those left alone grow.

use super::board::Board;
use super::events::EventSource;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::score::collect;
use super::state::State;
use super::tier::ANY;
use crate::match3::level::{GoalKind, Level};
use crate::match3::piece::{Content, Layer};

/// Takes a move off every countdown.
pub(super) fn tick<const N: usize>(
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    events: &mut EventSource<'_, N>,
) {
    for layer in Layer::ALL {
        let countdowns = masks.count_down.and(masks.on(layer));
        if !countdowns.is_empty() {
            let ticking = board.with(countdowns) & board.counts[layer as usize].any();
            board.counts[layer as usize].decrement(ticking);
            events.emit_change(events.catalog.layer(layer).tick, board, layer, ticking);
        }
    }
}

/// Whether a countdown is at 0.
#[inline]
pub(super) fn has_exploded<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &Board<N>,
) -> bool {
    masks.count_down.iter().any(|index| {
        let counts = &board.counts[level.elements[index].layer as usize];
        !(board.elements[index] - counts.any()).is_empty()
    })
}

/// Gives an element one more cell if it has room, and says whether it had.
pub(super) fn grow<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
    index: usize,
) -> bool {
    let layer = level.elements[index].layer;
    let room = match layer {
        Layer::Board | Layer::Cover => {
            (board.colors.any() | board.specials.any()) - board.covered(masks)
        }
        Layer::Floor | Layer::Under => masks.cells - board.occupied(masks, layer),
    };
    let room = room & masks.beside(board.elements[index]);
    if room.is_empty() {
        return false;
    }
    let slot = room.nth(state.rng.below(room.count()));
    let eaten =
        if layer == Layer::Board { board.content(masks, layer, slot).element } else { None };
    place_element(level, masks, board, events, index, Plane::at(slot));
    for (number, goal) in level.goals.iter().enumerate() {
        let GoalKind::Element(element) = goal.kind else { continue };
        if usize::from(element) == index && goal.all {
            collect(state, events, number, -1);
        } else if Some(element) == eaten {
            collect(state, events, number, 1);
        }
    }
    true
}

/// Puts new pieces of an element in `cells` of its layer, in place of what is there.
pub(super) fn place_element<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    events: &mut EventSource<'_, N>,
    index: usize,
    cells: Plane<N>,
) {
    let element = &level.elements[index];
    let count = element.count_for(None);
    let content = Content { element: Some(index as u8), count, ..Content::default() };
    board.clear::<ANY>(masks, element.layer, cells);
    board.put(element.layer, cells, content);
    events.emit_spread(board, element.layer, cells);
}
