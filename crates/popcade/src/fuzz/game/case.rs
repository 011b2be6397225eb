//! What an engine is sent: a board and moves.

use std::fmt;

use popcade_core::{GridId, Piece, Table};
use serde_json::{Value, json};

pub(super) const BOARD: GridId = GridId(0);

/// A row and a column, from 0 at the top left.
pub(super) type Cell = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

/// A game that can be played again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameCase {
    /// Rows from the top. A cell is a colour from 1, or 0 if it is empty.
    pub(super) board: Vec<Vec<u8>>,
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Move {
    /// Two are a swap, and one is a tap.
    pub(super) cells: Vec<Cell>,
    /// For the engine's refill.
    pub(super) seed: u32,
}

impl GameCase {
    pub(super) fn blank(size: Size) -> GameCase {
        GameCase { board: vec![vec![0; size.columns]; size.rows], moves: Vec::new() }
    }

    pub(super) fn size(&self) -> Size {
        Size { rows: self.board.len(), columns: self.board[0].len() }
    }

    /// The case without a row (`axis` 0) or a column (1), unless a move is made there.
    pub(super) fn without_line(&self, axis: usize, line: usize) -> Option<GameCase> {
        let mut case = self.clone();
        for cell in case.moves.iter_mut().flat_map(|mv| &mut mv.cells) {
            if cell[axis] == line {
                return None;
            }
            cell[axis] -= usize::from(cell[axis] > line);
        }
        if axis == 0 {
            case.board.remove(line);
        } else {
            for row in &mut case.board {
                row.remove(line);
            }
        }
        Some(case)
    }
}

impl Move {
    /// The line that asks for it, as move `number` of a game.
    pub(super) fn question(&self, board: &Table, number: usize, colors: u8) -> Value {
        let (key, cells) = match self.cells[..] {
            [cell] => ("tap", json!(cell)),
            _ => ("swap", json!(self.cells)),
        };
        let board = text_of(board);
        json!({ "board": board, key: cells, "move": number, "colors": colors, "seed": self.seed })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |[row, column]: &Cell| format!("({row},{column})");
        let cells: Vec<String> = self.cells.iter().map(name).collect();
        write!(f, "{} {}", if cells.len() == 1 { "tap" } else { "swap" }, cells.join(" with "))
    }
}

/// The colours of `table`, as in a [`GameCase`].
pub(super) fn rows_of(table: &Table) -> Vec<Vec<u8>> {
    let info = &table.legend().grids()[0];
    let color = |lane, position| table.get(BOARD.at(lane, position)).map_or(0, Piece::kind);
    let row = |position| (0..info.lanes).map(|lane| color(lane, position)).collect();
    (0..info.depth).rev().map(row).collect()
}

/// The rows of `table`, as digits and `.`.
pub(super) fn text_of(table: &Table) -> Vec<String> {
    let letter = |&color: &u8| if color == 0 { '.' } else { char::from(b'0' + color) };
    rows_of(table).iter().map(|row| row.iter().map(letter).collect()).collect()
}
