//! The parts of a save that a solo game and a match have in common.

use super::queue::QUEUE_PAIRS;
use super::{COLUMNS, Field, Pair, Puyo, ROWS};
use crate::RestoreError;

/// The cells in reading order, without the empty ones at the start: 0 for empty, then `RGBYPOH`.
pub(super) fn save_field(field: &Field) -> Vec<u8> {
    let cells = field.cells().skip_while(Option::is_none);
    cells.map(|cell| cell.map_or(0, |puyo| puyo as u8 + 1)).collect()
}

/// `None` if there are too many cells, or one holds a puyo beyond the first so many `kinds`.
pub(super) fn restore_field(cells: &[u8], kinds: usize) -> Option<Field> {
    let are_known = cells.iter().all(|&cell| usize::from(cell) <= kinds);
    if !are_known || cells.len() > COLUMNS * ROWS {
        return None;
    }
    let puyo = |&cell: &u8| Some(Puyo::ALL[usize::from(cell.checked_sub(1)?)]);
    let cells: Vec<_> = cells.iter().map(puyo).collect();
    Some(Field::from_cells(&cells))
}

/// Each pair as 5 × axis + child.
pub(super) fn save_queue(pairs: &[Pair; QUEUE_PAIRS]) -> Vec<u8> {
    pairs.iter().map(|pair| 5 * pair.axis() as u8 + pair.child() as u8).collect()
}

pub(super) fn restore_queue(codes: &[u8]) -> Result<[Pair; QUEUE_PAIRS], RestoreError> {
    let pairs: Option<Vec<_>> =
        codes.iter().map(|code| Pair::of_colors(code / 5, code % 5)).collect();
    let queue = pairs.and_then(|pairs| pairs.try_into().ok());
    queue.ok_or_else(|| RestoreError("its queue is malformed".into()))
}
