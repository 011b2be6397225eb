//! The part of the opening board that is the same in every game of a level.

use popcade_core::Slot;
use wide::u8x16;

use super::board::Board;
use super::digits::Digits;
use super::palette::Palette;
use super::plane::Plane;
use crate::match3::level::Level;
use crate::match3::piece::Color;
use crate::match3::special::Family;
use crate::match3::style::Style;
use crate::match3::{MAX_SIDE, Mode};

/// The opening board before chance has had its say.
#[derive(Debug)]
pub(super) struct Opening<const N: usize> {
    pub(super) board: Board<N>,
    pub(super) grid: ColorGrid,
    /// The cells whose colours are drawn, as indices into the grid.
    pub(super) undrawn: Vec<u16>,
    pub(super) any_stripe: Plane<N>,
    /// The colour bombs whose colours are drawn.
    pub(super) any_bomb: Plane<N>,
    pub(super) palette: Palette,
}

impl<const N: usize> Opening<N> {
    pub(super) fn new(level: &Level) -> Opening<N> {
        let mut board = Board::empty(level);
        let mut any_color = Plane::EMPTY;
        let mut any_stripe = Plane::EMPTY;
        for placed in &level.placed {
            let cells = Plane::of(placed.slots());
            board.put(placed.layer, cells, placed.spec.content);
            any_color |= cells.when(placed.spec.any_color);
            any_stripe |= cells.when(placed.spec.any_stripe);
        }
        let any_bomb = any_color & board.family(Family::ColorBomb);
        any_color -= any_bomb;
        let grid = ColorGrid::of(&board, board.colors.any());
        let palette = Palette::new(&level.weights);
        Opening {
            board,
            grid,
            undrawn: any_color.slots().map(ColorGrid::index).collect(),
            any_stripe,
            any_bomb,
            palette,
        }
    }
}

/// Colours being laid out one cell at a time, as a bit for each, inside an empty border.
#[derive(Clone, Debug)]
pub(super) struct ColorGrid([u8; ColorGrid::SIDE * ColorGrid::SIDE]);

impl ColorGrid {
    const SIDE: usize = MAX_SIDE + 4;

    pub(super) fn of<const N: usize>(board: &Board<N>, cells: Plane<N>) -> ColorGrid {
        let mut grid = ColorGrid([0; ColorGrid::SIDE * ColorGrid::SIDE]);
        cells.slots().for_each(|slot| grid.set(ColorGrid::index(slot), board.colors.get(slot)));
        grid
    }

    #[inline]
    pub(super) fn index(slot: Slot) -> u16 {
        (slot.lane + 2) * ColorGrid::SIDE as u16 + slot.position + 2
    }

    #[inline]
    pub(super) fn set(&mut self, index: u16, color: Color) {
        self.0[usize::from(index)] = 1 << color;
    }

    /// The colours that have been set.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn colors<const N: usize>(&self) -> Digits<N, 3> {
        let cells_of = |colors| Plane::from_lanes(|lane| self.cells_of(lane, colors));
        // For each digit, the colours that have it.
        Digits([cells_of(0b1010_1010), cells_of(0b1100_1100), cells_of(0b1111_0000)])
    }

    /// The cells of a column, bottom bit first, that have one of `colors`.
    #[inline]
    fn cells_of(&self, lane: usize, colors: u8) -> u16 {
        let bottom = ColorGrid::index(Slot::new(lane as u16, 0));
        let column = self.0[usize::from(bottom)..].first_chunk().expect("a column has 16 cells");
        let is_other = (u8x16::from_array(*column) & u8x16::splat(colors)).simd_eq(u8x16::ZERO);
        !is_other.to_bitmask() as u16
    }

    /// A bit for each colour that would complete a run of this style at `index`.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn banned(&self, index: u16, style: Style) -> u8 {
        match style.mode {
            Mode::Swap if style.has_squares() => self.lines(index) | self.squares(index),
            Mode::Swap => self.lines(index),
            Mode::Blast | Mode::SameGame => 0,
        }
    }

    /// A bit for each colour that would complete a straight run at `index`.
    #[inline]
    fn lines(&self, index: u16) -> u8 {
        const SIDE: usize = ColorGrid::SIDE;
        let around: &[u8; 4 * SIDE + 1] = self.0[usize::from(index) - 2 * SIDE..]
            .first_chunk()
            .expect("the border is two cells wide");
        let along = |step: usize| {
            let at = |steps: isize| around[(2 * SIDE).wrapping_add_signed(steps * step as isize)];
            (at(-2) & at(-1)) | (at(-1) & at(1)) | (at(1) & at(2))
        };
        along(1) | along(SIDE)
    }

    /// A bit for each colour that would complete a square at `index`.
    fn squares(&self, index: u16) -> u8 {
        const SIDE: isize = ColorGrid::SIDE as isize;
        let at = |offset: isize| self.0[usize::from(index).wrapping_add_signed(offset)];
        let corner = |across: isize, up: isize| at(across) & at(up) & at(across + up);
        corner(-SIDE, -1) | corner(-SIDE, 1) | corner(SIDE, -1) | corner(SIDE, 1)
    }
}
