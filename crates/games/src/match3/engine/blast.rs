//! What specials hit, alone and in chain reactions.

use popcade_core::{BlastKind, Slot};

use super::board::Board;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::trigger::WaveTrigger;
use crate::match3::level::Level;
use crate::match3::piece::{Color, Layer};
use crate::match3::reaction::Shape;
use crate::match3::special::{Reach, Special};

/// A chain reaction, run to its end.
pub(super) struct Blast<const N: usize> {
    pub(super) area: Plane<N>,
    /// The part of it that colour bombs struck.
    pub(super) struck: Plane<N>,
    pub(super) fired: Plane<N>,
}

/// Fires every uncovered special that is `started`, blasted or armed, each once. All of them see the
/// board as the wave found it, so their order cannot matter.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn chain_reaction<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &Board<N>,
    trigger: &WaveTrigger<N>,
    started: Plane<N>,
    covered: Plane<N>,
) -> Blast<N> {
    let live = board.specials.any() - covered;
    let ready = started | board.specials_that(|info| info.is_armed);
    let mut blast = Blast { area: trigger.area, struck: trigger.struck, fired: trigger.spent };
    loop {
        let firing = (live & (ready | blast.area)) - blast.fired;
        if firing.is_empty() {
            blast.area &= masks.cells;
            return blast;
        }
        let bombs = firing & board.specials_that(|info| info.reach == Reach::Color);
        for bomb in bombs.slots() {
            blast.struck |= strike(level, masks, board, bomb, blast.struck);
        }
        blast.fired |= firing;
        blast.area |= firing | reach(masks, board, firing) | blast.struck;
    }
}

/// The pieces that a colour bomb strikes by itself, when others have `struck` some.
pub(super) fn strike<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &Board<N>,
    bomb: Slot,
    struck: Plane<N>,
) -> Plane<N> {
    if level.style.bombs_remember() {
        return board.colors.equal(board.stage(Layer::Board, bomb), masks.cells);
    }
    let left = masks.cells - struck;
    board.colors.equal(commonest_color(level, board, left), left)
}

/// The colour that most of `cells` have; the lowest, in a tie.
pub(super) fn commonest_color<const N: usize>(
    level: &Level,
    board: &Board<N>,
    cells: Plane<N>,
) -> Color {
    let count = |&color: &Color| board.colors.equal(color, cells).count();
    (1..=level.colors()).rev().max_by_key(count).expect("a level has colours")
}

/// The cells that the beams, squares and take-offs of `specials` cover, holes too.
pub(super) fn reach<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    specials: Plane<N>,
) -> Plane<N> {
    let mut rows = Plane::EMPTY;
    let mut columns = Plane::EMPTY;
    let mut squares = Plane::EMPTY;
    let mut wide_squares = Plane::EMPTY;
    let mut take_offs = Plane::EMPTY;
    for special in Special::ALL {
        let cells = board.specials.equal(special as u8, specials);
        match special.info().reach {
            Reach::Row => rows |= cells,
            Reach::Column => columns |= cells,
            Reach::Square => squares |= cells,
            Reach::WideSquare => wide_squares |= cells,
            Reach::TakeOff => take_offs |= cells,
            // What it strikes depends on what others have struck.
            Reach::Color => {}
        }
    }
    if masks.style.colorless {
        take_offs |= masks.beside(take_offs);
    }
    let squares = square(squares | square(wide_squares, 1), masks.style.radius);
    beams(masks, board, rows, columns) | squares | take_offs
}

/// The rows through `across` and the columns through `upright`. A beam crosses holes, and ends with
/// the first thing that stops beams.
pub(super) fn beams<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    across: Plane<N>,
    upright: Plane<N>,
) -> Plane<N> {
    let clear = masks.rectangle - board.with(masks.stop_beams);
    across.grown_by(|lit| (lit & clear).wider()) | upright.grown_by(|lit| (lit & clear).taller())
}

/// `cells`, and all that are at most `radius` rows and columns from one.
#[inline]
pub(super) fn square<const N: usize>(cells: Plane<N>, radius: u8) -> Plane<N> {
    (1..radius).fold(cells.taller().wider(), |cells, _| cells.taller().wider())
}

/// The form and the cells of a blast that starts in `cells`.
pub(super) fn blast_of<const N: usize>(
    masks: &LevelMasks<N>,
    board: &Board<N>,
    cells: Plane<N>,
    shape: Shape,
) -> (BlastKind, Plane<N>) {
    let (kind, area) = match shape {
        Shape::Row => (BlastKind::Row, beams(masks, board, cells, Plane::EMPTY)),
        Shape::Column => (BlastKind::Column, beams(masks, board, Plane::EMPTY, cells)),
        Shape::Square(radius) => (BlastKind::Square, square(cells, radius)),
        Shape::Board => (BlastKind::Board, masks.cells),
    };
    (kind, area & masks.cells)
}
