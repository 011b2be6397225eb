//! How many frames each part of a turn takes. Heights are those of the columns, from the left.

use crate::puyo::{COLUMNS, ENTRY_COLUMN, Move, Side, VISIBLE_ROWS};

/// The frames of a match's clock that make one second.
pub const FRAMES_PER_SECOND: u32 = 60;
/// From a death test to the next decision.
pub const PAUSE: u32 = 12;
/// A step of a chain after which nothing falls.
pub const POP: u32 = 50;
/// What has fallen takes this long to come to rest.
const GROUNDING: u32 = 20;

/// From a decision until both puyos of the pair have landed.
#[inline]
pub fn placement(heights: [u8; COLUMNS], mv: Move) -> u32 {
    let sideways = [0, 4, 6, 8][mv.column().abs_diff(ENTRY_COLUMN)];
    let split = match heights[mv.column()].abs_diff(heights[mv.child_column()]) {
        0 => 0,
        rows => slow_fall(rows) + GROUNDING,
    };
    sideways + descent(heights, mv) + GROUNDING + split
}

/// The part of a placement in which the pair is steered down. The drop bonus is half of it.
#[inline]
pub fn descent(heights: [u8; COLUMNS], mv: Move) -> u32 {
    const OVER_A_WALL: u32 = 6;
    let room = room_above(heights[mv.column()].max(heights[mv.child_column()]));
    let rows = match mv.side() {
        _ if room == 0 => return OVER_A_WALL,
        Side::Up => room,
        Side::Down => (room - 1).max(6),
        Side::Left | Side::Right => room.max(3),
    };
    2 * u32::from(rows)
}

/// A step of a chain, after which no puyo falls more than `longest_fall` rows.
#[inline]
pub fn step(longest_fall: u32) -> u32 {
    if longest_fall == 0 { POP } else { POP + GROUNDING + 2 * longest_fall }
}

/// The most rows that any of the `occupied` cells will fall. They are in the kernel's layout.
#[inline]
pub fn longest_fall(occupied: u128) -> u32 {
    let gaps = |column: usize| {
        let cells = (occupied >> (16 * column)) as u16;
        u16::BITS - cells.leading_zeros() - cells.count_ones()
    };
    (0..COLUMNS).map(gaps).max().unwrap_or(0)
}

/// The fall of `count` garbage puyos, if the lowest column that gets any is `least_height` high.
#[inline]
pub fn garbage(least_height: u8, count: u32) -> u32 {
    let shaking = match count {
        0 => return 0,
        1..=3 => 8,
        4..=18 => 24,
        _ => 32,
    };
    slow_fall(room_above(least_height)) + shaking
}

#[inline]
fn room_above(height: u8) -> u8 {
    (VISIBLE_ROWS as u8).saturating_sub(height)
}

#[inline]
fn slow_fall(rows: u8) -> u32 {
    const FRAMES: [u32; 14] = [0, 10, 16, 22, 24, 28, 32, 34, 36, 40, 42, 44, 46, 48];
    FRAMES[usize::from(rows).min(FRAMES.len() - 1)]
}
