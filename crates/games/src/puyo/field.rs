//! The field, and its text form.

mod read;
mod symbols;

use std::fmt;

pub use self::read::TypedField;
pub use self::symbols::Symbols;
use super::kernel::{Board, COLUMN_CELLS, Plane, cell, code, floating};
use super::{COLUMNS, ENTRY_COLUMN, Move, Pair, Puyo, PuyoSet, ROWS, VISIBLE_ROWS};
use crate::text::Excerpt;
use crate::text::paste::Notation;
use crate::{IllegalMove, Refusal, RefusalKind, TextError};

/// Six columns of twelve rows, and a hidden thirteenth. Columns count from 0 on the left, and
/// rows from 0 on the floor. Loop to [`Field::columns`] and [`Field::rows`], which leaves room for
/// other sizes.
///
/// As text it is up to 13 rows of `.RGBYPOH`, the top one first; fewer rows sit at the bottom.
/// `FromStr` also takes the starting field of a share link, and a field as people paste it, unless
/// that could be read in two ways.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub(super) planes: [u128; 3],
}

impl Field {
    /// The empty field.
    pub fn new() -> Field {
        Field::default()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        COLUMNS
    }

    /// The number of rows, the hidden one included.
    pub fn rows(&self) -> usize {
        ROWS
    }

    /// The puyo in a cell; `None` if it is empty or outside the field.
    #[inline]
    pub fn get(&self, column: usize, row: usize) -> Option<Puyo> {
        if column >= COLUMNS || row >= ROWS {
            return None;
        }
        let bit = |plane: usize| usize::from(self.planes[plane] & cell(column, row) != 0) << plane;
        let found = bit(0) | bit(1) | bit(2);
        Puyo::ALL.into_iter().find(|&puyo| code(puyo) == found)
    }

    /// Fills or empties a cell. Nothing falls or pops.
    ///
    /// # Panics
    /// If the cell is outside the field.
    pub fn set(&mut self, column: usize, row: usize, puyo: Option<Puyo>) {
        assert!(column < COLUMNS && row < ROWS, "({column}, {row}) is outside the field");
        let emptied = self.board().without(cell(column, row));
        *self = puyo.map_or(emptied, |puyo| emptied.with(puyo, cell(column, row))).field();
    }

    /// The number of puyos in a column.
    pub fn height(&self, column: usize) -> usize {
        self.board().heights().get(column).map_or(0, |&height| height.into())
    }

    /// The number of puyos of `set`.
    pub fn count(&self, set: PuyoSet) -> usize {
        self.board().cells_in(set).count_ones() as usize
    }

    /// Whether it holds no puyo.
    pub fn is_empty(&self) -> bool {
        self.planes == [0; 3]
    }

    pub(super) fn has_hard_garbage(&self) -> bool {
        self.board().has_hard_garbage()
    }

    /// Whether no puyo floats over a gap.
    pub fn is_settled(&self) -> bool {
        floating(self.board().occupied()) == 0
    }

    /// Whether the third column is twelve high, which ends a game.
    pub fn is_dead(&self) -> bool {
        (self.board().occupied() & COLUMN_CELLS[ENTRY_COLUMN]).count_ones() >= VISIBLE_ROWS as u32
    }

    /// Lets everything fall. Nothing pops.
    pub fn settle(&mut self) {
        *self = self.board().settled().field();
    }

    /// The placements that a pair can be steered to, in the order of [`Move::ALL`].
    pub fn placements(&self) -> Vec<Move> {
        self.board().settled().moves().collect()
    }

    /// Settles the field and puts a pair on it; a puyo that would land in row 14 is lost.
    /// Nothing pops until [`Field::resolve`].
    pub fn place(&mut self, pair: Pair, mv: Move) -> Result<(), IllegalMove> {
        let board = self.board().settled();
        if !board.moves().contains(mv) {
            return Err(self.unreachable(mv).into());
        }
        *self = board.place(pair, mv).field();
        Ok(())
    }

    #[cold]
    pub(super) fn unreachable(&self, mv: Move) -> Refusal {
        let heights = self.board().heights().map(|height| height.to_string()).join(", ");
        let reason = format!("a pair cannot reach {mv} among columns {heights} high");
        Refusal::new(RefusalKind::CannotMove, reason)
    }

    /// All 13 rows as text, the hidden one first.
    pub fn lines(&self) -> Vec<String> {
        let letter = |column, row| self.get(column, row).map_or('.', Puyo::letter);
        (0..ROWS).rev().map(|row| (0..COLUMNS).map(|at| letter(at, row)).collect()).collect()
    }

    /// The rows as text from the highest that holds a puyo.
    pub(super) fn used_lines(&self) -> impl Iterator<Item = String> {
        self.lines().into_iter().skip_while(|line| line.bytes().all(|letter| letter == b'.'))
    }

    /// The cells in reading order, from the left of the hidden row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Option<Puyo>> {
        (0..ROWS * COLUMNS).map(|index| self.get(index % COLUMNS, ROWS - 1 - index / COLUMNS))
    }

    /// The field whose [`Field::cells`] end with these, of which there are at most 78.
    pub(super) fn from_cells(cells: &[Option<Puyo>]) -> Field {
        let mut field = Field::new();
        for (index, &puyo) in cells.iter().rev().enumerate() {
            field.set(COLUMNS - 1 - index % COLUMNS, index / COLUMNS, puyo);
        }
        field
    }

    #[inline]
    pub(super) fn board(&self) -> Board<u128> {
        Board::load(self)
    }

    /// Reads the field of a level, which may have no rows.
    pub(super) fn read(text: Excerpt<'_>) -> Result<Field, TextError> {
        let typed = TypedField::read_if_any(text, &Notation::new())?;
        typed.map_or(Ok(Field::new()), TypedField::beyond_doubt)
    }
}

impl<P: Plane> Board<P> {
    /// The board of `field`.
    #[inline(always)]
    pub fn load(field: &Field) -> Board<P> {
        let [a, b, c] = field.planes;
        Board([P::of(a), P::of(b), P::of(c)])
    }

    /// The inverse of [`Board::load`].
    #[inline(always)]
    pub fn field(self) -> Field {
        let [a, b, c] = self.0;
        Field { planes: [a.bits(), b.bits(), c.bits()] }
    }
}

/// Twelve rows, and the hidden one above them if it holds a puyo.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.used_lines().count().max(VISIBLE_ROWS);
        f.write_str(&self.lines()[ROWS - shown..].join("\n"))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({})", self.used_lines().collect::<Vec<_>>().join("/"))
    }
}
