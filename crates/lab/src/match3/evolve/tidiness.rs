//! What makes a level look designed, and how far one is from another.
//!
//! An untidiness of 1 weighs as much as missing the target by the tolerance.

use popcade_games::match3::draft::{Draft, Mark};

use super::direction::Direction;
use super::mutator::{Mutator, hits, kind_of};
use super::shapes::Rectangle;

/// A corner of an outline, beyond those that the designer drew.
const CORNER: f64 = 0.02;
/// A patch of pieces or of holes, beyond the designer's.
const PATCH: f64 = 0.06;
/// More for a patch of one or two pieces.
const SPECK: f64 = 0.15;
/// A cell that no run of three passes through.
const DEAD_END: f64 = 0.5;
/// Changing every cell.
const REPAINT: f64 = 3.0;
/// Doubling or halving an amount.
const RESCALE: f64 = 1.2;
const NEW_GOAL: f64 = 0.2;
const NEW_COLOR_GOAL: f64 = 0.6;
/// A colour more or less changes how every move feels.
const RECOLOR: f64 = 1.2;
const UNROUND_AMOUNT: f64 = 0.05;
/// Losing nearly all of one of the designer's elements, or having many times as much of it.
const RESIZED_ELEMENT: f64 = 2.0;
/// Doubling an amount to make a level easier, or halving one to make it harder.
const BACKTRACKING: f64 = 2.0;
/// Covering the whole board with blockers and locks, counted from a third of it.
const CROWDING: f64 = 6.0;

/// The cells in which two candidates must differ, as a share of the board.
const DISTINCT: f64 = 0.15;

/// How untidy `draft` is, and how far it has strayed from what the designer meant.
pub(super) fn untidiness(mutator: &Mutator, draft: &Draft, direction: Direction) -> f64 {
    let rectangle = mutator.rectangle;
    let start = &mutator.start;
    let old = Irregularities::of(rectangle, start);
    let new = Irregularities::of(rectangle, draft);
    let more = |new: usize, old: usize| new.saturating_sub(old) as f64;
    let irregularity = CORNER * more(new.corners, old.corners)
        + PATCH * more(new.patches, old.patches)
        + SPECK * more(new.specks, old.specks)
        + DEAD_END * more(new.dead_ends, old.dead_ends)
        + CROWDING * (new.crowding - old.crowding.max(1.0 / 3.0)).max(0.0);
    let resized = (0..mutator.draft_file.kinds.len() as u8).map(|kind| {
        let old = hits(start, kind);
        let new = hits(draft, kind);
        let share = if old == 0 { 0.0 } else { old.abs_diff(new) as f64 / old.max(new) as f64 };
        RESIZED_ELEMENT * share * share
    });
    let goals = draft.goals.iter().enumerate().map(|(index, goal)| {
        match (start.goals.get(index), goal.1) {
            (None, None) => NEW_GOAL,
            (None, Some(new)) => NEW_COLOR_GOAL + unroundness(new),
            (Some(&(_, Some(old))), Some(new)) if old != new => {
                rescaling(old, new) + unroundness(new)
            }
            _ => 0.0,
        }
    });
    irregularity
        + resized.chain(goals).sum::<f64>()
        + BACKTRACKING * 2.0 * direction.backtracking(mutator, draft)
        + REPAINT * changed_share(start, draft)
        + RECOLOR * f64::from(start.colors.abs_diff(draft.colors))
        + rescaling(start.moves.into(), draft.moves.into())
}

fn unroundness(amount: u64) -> f64 {
    if amount < 15 || amount.is_multiple_of(5) { 0.0 } else { UNROUND_AMOUNT }
}

fn rescaling(old: u64, new: u64) -> f64 {
    RESCALE * 2.0 * old.abs_diff(new) as f64 / old.max(new).max(1) as f64
}

pub(super) fn changed_cells(a: &Draft, b: &Draft) -> impl Iterator<Item = usize> {
    let differs = |&cell: &usize| a.layers.iter().zip(&b.layers).any(|(a, b)| a[cell] != b[cell]);
    (0..a.layers[Draft::BOARD].len()).filter(differs)
}

fn changed_share(a: &Draft, b: &Draft) -> f64 {
    changed_cells(a, b).count() as f64 / a.layers[Draft::BOARD].len() as f64
}

/// Whether a designer would call them two levels, and not one level twice.
pub(super) fn are_distinct(a: &Draft, b: &Draft) -> bool {
    changed_share(a, b) >= DISTINCT || a.colors != b.colors
}

#[derive(Default)]
struct Irregularities {
    corners: usize,
    patches: usize,
    specks: usize,
    dead_ends: usize,
    /// The share of cells that are blocked or covered.
    crowding: f64,
}

impl Irregularities {
    fn of(rectangle: Rectangle, draft: &Draft) -> Irregularities {
        let mut found = Irregularities::default();
        for marks in &draft.layers {
            found.corners += corners(rectangle, marks);
            let mut is_counted = vec![false; marks.len()];
            for cell in rectangle
                .cells()
                .filter(|&cell| !matches!(marks[cell], Mark::Clear | Mark::Landmark))
            {
                if !is_counted[cell] {
                    let patch = rectangle.patch(cell, |other| marks[other] == marks[cell]);
                    found.patches += 1;
                    found.specks += usize::from(patch.len() <= 2 && marks[cell] != Mark::Hole);
                    for cell in patch {
                        is_counted[cell] = true;
                    }
                }
            }
        }
        let is_open = |cell: usize| draft.layers[Draft::BOARD][cell] != Mark::Hole;
        let has_run = |cell, (down, right): (i32, i32)| {
            let is_open = |steps: i32| {
                rectangle.step(cell, (down * steps, right * steps)).is_some_and(is_open)
            };
            (-2..=0).any(|first| (first..first + 3).all(is_open))
        };
        let open = || rectangle.cells().filter(|&cell| is_open(cell));
        found.dead_ends =
            open().filter(|&cell| !has_run(cell, (0, 1)) && !has_run(cell, (1, 0))).count();
        let is_blocked = |&cell: &usize| {
            draft.layers[Draft::BOARD..].iter().any(|marks| kind_of(marks[cell]).is_some())
        };
        found.crowding = open().filter(is_blocked).count() as f64 / open().count().max(1) as f64;
        found
    }
}

/// The points between four cells where an outline turns or branches.
fn corners(rectangle: Rectangle, marks: &[Mark]) -> usize {
    let is_corner = |&cell: &usize| {
        let at = |step| rectangle.step(cell, step).map(|cell| marks[cell]);
        let here = at((0, 0));
        let right = at((0, 1));
        let below = at((1, 0));
        let across = at((1, 1));
        across.is_some() && (here, below) != (right, across) && (here, right) != (below, across)
    };
    rectangle.cells().filter(is_corner).count()
}
