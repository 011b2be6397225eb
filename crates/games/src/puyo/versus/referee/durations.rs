//! How long each part of a turn takes, and the target, worked out apart from the engine's `timing`.

use crate::puyo::{COLUMNS, Move, Side};

pub(super) fn target(margin_time: u32, frame: i64) -> i64 {
    let mut target = 70;
    let mut from = 60 * i64::from(margin_time);
    for lower in [52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1] {
        if frame >= from {
            target = lower;
        }
        from += 960;
    }
    target
}

pub(super) fn descent(heights: [usize; COLUMNS], mv: Move) -> i64 {
    let height = heights[mv.column()].max(heights[mv.child_column()]) as i64;
    match mv.side() {
        _ if height >= 12 => 6,
        Side::Up => 2 * (12 - height),
        Side::Down => 2 * (11 - height).max(6),
        Side::Left | Side::Right => 2 * (12 - height).max(3),
    }
}

pub(super) fn placement(heights: [usize; COLUMNS], mv: Move) -> i64 {
    let sideways = [6, 4, 0, 4, 6, 8][mv.column()];
    let difference = heights[mv.column()].abs_diff(heights[mv.child_column()]) as i64;
    let split = if difference > 0 { slow_fall(difference) + 20 } else { 0 };
    sideways + descent(heights, mv) + 20 + split
}

pub(super) fn step(longest_fall: i64) -> i64 {
    if longest_fall > 0 { 70 + 2 * longest_fall } else { 50 }
}

pub(super) fn garbage(least_height: usize, count: i64) -> i64 {
    let shaking = 8 + 16 * i64::from(count > 3) + 8 * i64::from(count > 18);
    slow_fall(12 - least_height as i64) + shaking
}

fn slow_fall(rows: i64) -> i64 {
    let each_row = [10, 6, 6, 2, 4, 4, 2, 2, 4, 2, 2, 2, 2];
    each_row.iter().take(rows.max(0) as usize).sum()
}
