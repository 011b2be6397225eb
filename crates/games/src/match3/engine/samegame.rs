//! SameGame: a tap is one wave, the columns close up, and the last pieces are scored at the end.

use popcade_core::{Cause, Offset, Outcome, Slot, Slots};

use super::actions::ActionPlanes;
use super::board::Board;
use super::caps::Caps;
use super::dispatch::for_each_cpu;
use super::events::{EventSource, declared};
use super::gravity;
use super::masks::LevelMasks;
use super::score::{WaveGains, add_score};
use super::state::State;
use super::tier::PLAIN;
use crate::match3::level::Level;
use crate::match3::piece::Layer;

const EMPTY_BOARD_POINTS: i64 = 1000;

/// What so many pieces of one colour score together, or cost if they are left.
#[inline]
fn worth(pieces: u32) -> i64 {
    (i64::from(pieces) - 2).pow(2)
}

for_each_cpu! {
    /// Pops the cluster of `slot`, and brings the board to rest.
    pub(super) fn tap<N>(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        state: &mut State,
        events: &mut EventSource<'_, N>,
        slot: Slot,
    ) {
        let cluster = board.cluster(masks, slot);
        let mut gains = WaveGains::new(cluster, board.colors);
        gains.points = worth(cluster.count());
        state.waves += 1;
        events.emit_count(events.verbs().waves.verb, 1);
        if events.wants_causes() {
            let rows = level.size.rows;
            events.emit_cause(Cause::Match {
                grid: events.catalog.layer(Layer::Board).grid,
                slots: Slots::from_words(&cluster.packed(rows), rows),
                points: gains.points,
                made: None,
            });
        }
        board.colors.set(cluster, 0);
        events.emit_leave(Layer::Board, cluster);
        gains.award(level, state, events, 0);
        rest(level, masks, board, state, events);
    }
}

/// Lets the pieces fall, closes the empty columns, and finds the legal taps.
#[inline]
pub(super) fn rest<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
) {
    // With no refill, gravity takes too few steps to reach a cap.
    gravity::settle::<N, PLAIN>(level, masks, board, state, &mut Caps::default(), events);
    let bottom_row = masks.cells - masks.cells.up();
    let first_column = masks.cells - masks.cells.right();
    loop {
        let feet = board.colors.any() & bottom_row;
        let Some(gap) = (feet.left() - feet).slots().next() else { break };
        let staying = (0..gap.lane).fold(first_column, |columns, _| columns | columns.right());
        let moving = board.colors.any() - staying;
        board.colors = board.colors.map(|plane| (plane & staying) | (plane & moving).left());
        events.emit_shift(
            declared(events.later().close),
            moving,
            Offset { lanes: -1, positions: 0 },
        );
    }
    board.actions = ActionPlanes { taps: board.large_clusters(masks), ..ActionPlanes::NONE };
}

/// Ends the game if no tap or no move is left. Only then do its goals count.
pub(super) fn decide<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: &mut EventSource<'_, N>,
) {
    if state.moves_left > 0 && !board.actions.is_empty() {
        return;
    }
    let left = (1..=level.colors()).map(|color| board.colors.equal(color, masks.cells).count());
    let points = if board.colors.any().is_empty() {
        EMPTY_BOARD_POINTS
    } else if level.style.penalty {
        -left.filter(|&count| count > 0).map(worth).sum::<i64>()
    } else {
        0
    };
    add_score(state, events, points);
    state.outcome = Some(match state.has_met_goals(level) {
        true => Outcome::Won,
        false if level.goals.is_empty() => Outcome::Finished,
        false => Outcome::Lost,
    });
    board.actions = ActionPlanes::NONE;
}
