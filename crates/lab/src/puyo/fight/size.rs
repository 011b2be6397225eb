//! The size of a chain: the square root of its points.
//!
//! It grows evenly with the steps of a chain, and so with the puyos and the time put into it.
//! That lets the bot reckon with chains that are not built yet.

/// The size of the chain which a good player gets from a whole field: about 100,000 points.
pub(super) const FULL_SIZE: i32 = 320;
/// What a step adds, and a puyo that was not placed with the chain in mind.
pub(super) const STEP_SIZE: i32 = 22;
pub(super) const PUYO_SIZE: i32 = 3;
/// The frames of a usual turn, and what it adds.
pub(super) const TURN_FRAMES: i32 = 60;
const TURN_SIZE: i32 = 8;

pub(super) fn of(points: u32) -> i32 {
    points.isqrt() as i32
}

/// The size of the chain which can be made of `puyos` that were not placed for it.
pub(super) fn of_loose(puyos: u32) -> i32 {
    (PUYO_SIZE * puyos as i32 - STEP_SIZE).max(0)
}

/// What `frames` of building add.
pub(super) fn growth(frames: i32) -> i32 {
    frames * TURN_SIZE / TURN_FRAMES
}

/// The garbage that a chain of `size` makes, at `target` points each.
pub(super) fn garbage(size: i32, target: u32) -> i32 {
    size * size / target as i32
}

/// About how long a chain of `size` takes, with the pair that sets it off.
pub(super) fn frames(size: i32) -> u32 {
    250 + 3 * size as u32
}
