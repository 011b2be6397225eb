//! Where pairs and garbage land.

use popcade_core::{Law, Piece, Slot, Slots, Table, Trip, Violation};

use super::{broken_at, require};
use crate::puyo::legend::{self, FIELD, QUEUE};
use crate::puyo::{COLUMNS, Garbage, Move, Puyo, ROWS, Side};

pub(in crate::puyo) fn heights(table: &Table) -> [usize; COLUMNS] {
    std::array::from_fn(|column| table.lane(FIELD, column as u16).iter().flatten().count())
}

/// The cells that a drop fills once the field has settled. What does not fit is lost.
pub(in crate::puyo) fn garbage_cells(table: &Table, garbage: Garbage) -> Vec<Slot> {
    let mut cells = Vec::new();
    for ((lane, height), &count) in (0..).zip(heights(table)).zip(garbage.columns()) {
        let rows = (height..ROWS).take(count.into());
        cells.extend(rows.map(|row| Slot::new(lane, row as u16)));
    }
    cells
}

/// A drop of plain garbage.
pub(in crate::puyo) fn check_drop(
    table: &Table,
    due: &[Slot],
    slots: Slots<'_>,
    pieces: &[Piece],
) -> Result<(), Violation> {
    check_drop_of(Puyo::Garbage, table, due, slots, pieces)
}

pub(super) fn check_drop_of(
    puyo: Puyo,
    table: &Table,
    due: &[Slot],
    slots: Slots<'_>,
    pieces: &[Piece],
) -> Result<(), Violation> {
    check_settled(table)?;
    let is_garbage = pieces.iter().all(|&piece| piece == legend::piece(puyo));
    require(is_garbage, Law::Conservation, "a colour, or the other kind, falls as garbage")?;
    let is_due = slots.iter().eq(due.iter().copied());
    require(is_due, Law::Conservation, "garbage does not fall as the level says")
}

pub(in crate::puyo) fn check_placement(
    table: &Table,
    mv: Move,
    trips: &[Trip],
) -> Result<(), Violation> {
    check_settled(table)?;
    let heights = heights(table);
    if !is_reachable(heights, mv) {
        return Err(Law::Conservation.broken(format!("a pair cannot reach {mv}")));
    }
    let landings = [(mv.column(), Side::Down), (mv.child_column(), Side::Up)];
    let due = (0..).zip(landings).filter_map(|(position, (column, on_top_when))| {
        let row = heights[column] + usize::from(mv.side() == on_top_when);
        let to = FIELD.at(column as u16, row as u16);
        (row < ROWS).then_some(Trip { from: QUEUE.at(0, position), to })
    });
    if due.clone().count() == trips.len() && due.clone().all(|trip| trips.contains(&trip)) {
        Ok(())
    } else {
        Err(Law::Conservation.broken(format!("the pair does not land as {mv} would")))
    }
}

pub(in crate::puyo) fn is_reachable(heights: [usize; COLUMNS], mv: Move) -> bool {
    let axis = mv.column();
    let child = mv.child_column();
    let tallest = heights[axis.min(child).min(2)..=axis.max(child).max(2)].iter().max();
    let low = |height: &&usize| **height <= 11;
    let left = heights[..2].iter().rev().take_while(low);
    let right = heights[2..].iter();
    let has_step = left.chain(right.take_while(low)).any(|&height| height == 11);
    match tallest {
        _ if heights[2] >= 12 || mv.side() == Side::Down && heights[axis] >= 12 => false,
        Some(13..) => false,
        Some(12) => heights[1] >= 12 && heights[3] >= 12 || has_step,
        _ => true,
    }
}

pub(in crate::puyo) fn check_settled(table: &Table) -> Result<(), Violation> {
    for lane in 0..COLUMNS as u16 {
        let mut stacked = table.lane(FIELD, lane).windows(2);
        if let Some(gap) = stacked.position(|cells| cells[0].is_none() && cells[1].is_some()) {
            let slot = Slot::new(lane, gap as u16 + 1);
            return Err(broken_at(Law::Compaction, table, slot, "floats"));
        }
    }
    Ok(())
}
