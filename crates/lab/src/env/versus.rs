//! What an agent is shown of a match: the two sides, its own first.

use popcade_games::View;
use popcade_games::versus::{Activity, Game, PlayerSide};

/// The gauges that the seats share. They come first.
pub(super) const CLOCK_GAUGES: [&str; 2] = ["time_left", "target"];
/// The gauges of one side. The opponent's follow the agent's own, with [`OPPONENT`] in front.
pub(super) const SIDE_GAUGES: [&str; 7] =
    ["pending", "committed", "carry", "all_clear", "chain", "chain_garbage", "busy"];
pub(super) const OPPONENT: &str = "opponent_";
pub(super) const PAIRS_OF_A_SIDE: usize = 3;

/// The amounts that read as 1. Twice a field of garbage is as deadly as any more.
const FULL_GARBAGE: u32 = 144;
const FULL_POINTS: u32 = 70;
const FULL_CHAIN: u32 = 19;
const FULL_BUSY_FRAMES: u32 = 1800;

/// The side of `seat`, and then the other. Each seat sees as much of one as of the other.
pub(super) fn sides(view: View<'_, Game>, seat: u8) -> [PlayerSide; 2] {
    if seat == view.seat() { [view.own(), view.opponent()] } else { [view.opponent(), view.own()] }
}

/// The value of each gauge, in order.
pub(super) fn gauges(view: View<'_, Game>, sides: [PlayerSide; 2]) -> impl Iterator<Item = f32> {
    let setup = view.setup();
    let time_left = share(setup.last_frame().saturating_sub(view.frame()), setup.last_frame());
    let clock = [time_left, share(view.target(), FULL_POINTS)];
    clock.into_iter().chain(sides.into_iter().flat_map(move |side| side_gauges(side, view.frame())))
}

fn side_gauges(side: PlayerSide, frame: u32) -> [f32; SIDE_GAUGES.len()] {
    let (busy_until, chain, garbage) = match side.activity {
        Activity::Chaining { rest, garbage, .. } => (rest, side.chain, garbage),
        Activity::Waiting { until, .. } => (until, 0, 0),
        _ => (frame, 0, 0),
    };
    [
        share(side.pending, FULL_GARBAGE),
        share(side.committed, FULL_GARBAGE),
        share(side.carry, FULL_POINTS),
        side.all_clear.into(),
        share(chain, FULL_CHAIN),
        share(garbage, FULL_GARBAGE),
        share(busy_until.saturating_sub(frame), FULL_BUSY_FRAMES),
    ]
}

fn share(amount: u32, full: u32) -> f32 {
    (amount as f32 / full.max(1) as f32).min(1.0)
}
