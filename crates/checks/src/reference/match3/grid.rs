//! The cells of a board, its layers, and the ways from cell to cell.

use std::collections::BTreeSet;
use std::ops::Range;

pub(super) type Cells = BTreeSet<usize>;

pub(super) const UNDER: usize = 0;
pub(super) const FLOOR: usize = 1;
pub(super) const BOARD: usize = 2;
pub(super) const COVER: usize = 3;

/// Rows down and columns to the right.
pub(super) type Way = (isize, isize);
pub(super) const UP: Way = (-1, 0);
pub(super) const DOWN: Way = (1, 0);
pub(super) const LEFT: Way = (0, -1);
pub(super) const RIGHT: Way = (0, 1);

/// The board's rectangle. A cell is its number in slot order.
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) is_open: Vec<bool>,
    pub(super) is_pipe: Vec<bool>,
    pub(super) is_exit: Vec<bool>,
    /// Where the portal that starts in each cell leads.
    pub(super) portal: Vec<Option<usize>>,
}

impl Grid {
    pub(super) fn new(rows: usize, columns: usize) -> Grid {
        let (is_open, is_pipe, is_exit) = Default::default();
        Grid { rows, columns, is_open, is_pipe, is_exit, portal: vec![None; rows * columns] }
    }

    pub(super) fn cells(&self) -> Range<usize> {
        0..self.rows * self.columns
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> usize {
        column * self.rows + self.rows - 1 - row
    }

    pub(super) fn row_and_column(&self, cell: usize) -> (usize, usize) {
        (self.rows - 1 - cell % self.rows, cell / self.rows)
    }

    /// The place one step from `cell`, hole or not.
    pub(super) fn step(&self, cell: usize, way: Way) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        let row = row.wrapping_add_signed(way.0);
        let column = column.wrapping_add_signed(way.1);
        (row < self.rows && column < self.columns).then(|| self.cell(row, column))
    }

    /// The places beyond `cell`, up to the edge.
    pub(super) fn ray(&self, cell: usize, way: Way) -> impl Iterator<Item = usize> {
        std::iter::successors(self.step(cell, way), move |&cell| self.step(cell, way))
    }

    pub(super) fn neighbors(&self, cell: usize) -> impl Iterator<Item = usize> {
        [UP, DOWN, LEFT, RIGHT].into_iter().filter_map(move |way| self.step(cell, way))
    }

    /// The places that are joined to `cell` by their sides, and of all of which `holds`.
    pub(super) fn joined(&self, cell: usize, holds: impl Fn(usize) -> bool) -> Cells {
        let mut cells = Cells::new();
        let mut to_visit = vec![cell];
        while let Some(cell) = to_visit.pop() {
            if holds(cell) && cells.insert(cell) {
                to_visit.extend(self.neighbors(cell));
            }
        }
        cells
    }

    /// The places up to `reach` rows and columns from `cell`.
    pub(super) fn square(&self, cell: usize, reach: isize) -> Vec<usize> {
        let ways = (-reach..=reach).flat_map(|rows| (-reach..=reach).map(move |c| (rows, c)));
        ways.filter_map(|way| self.step(cell, way)).collect()
    }
}
