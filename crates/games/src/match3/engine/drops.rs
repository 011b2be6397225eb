//! Spawners that differ from each other, or drop more than tiles.

use super::board::Board;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::state::{DropState, State};
use crate::match3::level::{Drop, Level};
use crate::match3::piece::{Content, Layer};

/// Fills `cells` one at a time, each with a drop that is due or else with a tile.
#[inline(never)]
pub(super) fn fill_one_by_one<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    cells: Plane<N>,
) {
    for slot in cells.slots() {
        spawn_one(level, masks, board, state, Plane::at(slot));
    }
}

fn spawn_one<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    cell: Plane<N>,
) {
    let mut kinds = masks.spawner_kinds.iter().zip(&level.spawners);
    let (kind, spawner) = kinds.find(|(kind, _)| kind.cells.meets(cell)).expect("it is a spawner");
    let drop_states = &mut state.drops[kind.first_drop..][..spawner.drops.len()];
    for drop_state in drop_states.iter_mut() {
        drop_state.since = drop_state.since.saturating_add(1);
    }
    let mut drops = spawner.drops.iter().zip(drop_states);
    let rng = &mut state.rng;
    let due = drops.find(|(drop, its_state)| {
        is_due(masks, board, drop, its_state, state.moves_used)
            && drop.chance.is_none_or(|chance| rng.below(100) < chance.into())
    });
    match due {
        None => board.colors.flip(cell.all_coded(kind.palette.draw(rng))),
        Some((Drop { spec, .. }, drop_state)) => {
            let dropped = drop_state.dropped.saturating_add(1);
            *drop_state = DropState { since: 0, dropped, last: state.moves_used };
            board.put(Layer::Board, cell, kind.palette.draw_piece(*spec, rng));
        }
    }
}

fn is_due<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    drop: &Drop,
    state: &DropState,
    moves_used: u32,
) -> bool {
    let on_board = || match drop.spec.content {
        Content { element: Some(element), .. } => board.elements[usize::from(element)],
        Content { special: Some(special), .. } => {
            special.family().map_or(Plane::EMPTY, |family| board.family(family))
        }
        Content { color: 0, .. } => board.colors.any(),
        Content { color, .. } => board.colors.equal(color, masks.cells),
    };
    state.since >= drop.every
        && moves_used.saturating_sub(state.last) >= drop.wait.into()
        && drop.total.is_none_or(|total| state.dropped < total)
        && drop.on_board.is_none_or(|most| on_board().count() < most.into())
}
