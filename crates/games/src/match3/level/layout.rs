//! Reading the character grids.

use popcade_core::{Slot, sort_short};

use super::symbols::Vocabulary;
use super::words::is_blank;
use super::{Ground, Level, Placed};
use crate::TextError;
use crate::match3::MAX_SIDE;
use crate::match3::element::Cause;
use crate::match3::piece::{Layer, PieceSpec, Size};
use crate::text::{Entry, Faults, Grid, Section};

/// The board and what stands on its layers.
pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) ground: Vec<Ground>,
    pub(super) placed: Vec<Placed>,
    pub(super) grids: Vec<(&'static str, Vec<String>)>,
}

impl Layout {
    pub(super) fn read(
        file: &Section<'_>,
        vocabulary: &mut Vocabulary<'_>,
    ) -> Result<Layout, TextError> {
        let mut layout = match file.get("board") {
            Some(entry) => {
                if let Some(side) = file.get("rows").or(file.get("columns")) {
                    file.faults
                        .report(side.key_at.error("the `board` grid already gives the size"))?;
                }
                Layout::of_board(entry, vocabulary)?
            }
            None => {
                let side = |key| file.read_or(key, 9, |entry| entry.integer(1..=MAX_SIDE as u16));
                Layout::random(Size { rows: side("rows")?, columns: side("columns")? })
            }
        };
        // Each layer is checked against those read before it.
        for layer in [Layer::Cover, Layer::Floor, Layer::Under] {
            if let Some(entry) = file.get(layer.name()) {
                let grid = entry
                    .grid(MAX_SIDE, MAX_SIDE)
                    .and_then(|grid| require_size(entry, &grid, layout.size).map(|()| grid));
                if let Some(grid) = file.faults.recover(grid)? {
                    layout.place(layer, &grid, vocabulary, file.faults)?;
                }
            }
        }
        sort_short(&mut layout.placed, |placed| (placed.layer, placed.corner));
        Ok(layout)
    }

    fn random(size: Size) -> Layout {
        let whole = Placed {
            layer: Layer::Board,
            corner: Slot::new(0, 0),
            spec: PieceSpec { size, ..PieceSpec::ANY_TILE },
        };
        let tile = |corner| Placed { corner, spec: PieceSpec::ANY_TILE, ..whole };
        let placed: Vec<_> = whole.slots().map(tile).collect();
        let rows = vec!["?".repeat(size.columns.into()); size.rows.into()];
        Layout {
            size,
            ground: vec![Ground::Open; placed.len()],
            placed,
            grids: vec![("board", rows)],
        }
    }

    fn of_board(entry: &Entry<'_>, vocabulary: &mut Vocabulary<'_>) -> Result<Layout, TextError> {
        let grid = entry.grid(MAX_SIDE, MAX_SIDE)?;
        let size = Size { rows: grid.height() as u16, columns: grid.width() as u16 };
        let mut ground = vec![Ground::Open; grid.height() * grid.width()];
        for (row, column, cell) in grid.cells() {
            ground[slot_at(size, row, column).index(size.rows)] = match cell.letter {
                '#' => Ground::Hole,
                '_' => Ground::Pipe,
                _ => Ground::Open,
            };
        }
        if !ground.contains(&Ground::Open) {
            return Err(entry
                .at
                .error("the board has no cell")
                .with_help("write a row such as `?????`"));
        }
        let mut layout = Layout { size, ground, placed: Vec::new(), grids: Vec::new() };
        layout.place(Layer::Board, &grid, vocabulary, entry.faults)?;
        Ok(layout)
    }

    fn place(
        &mut self,
        layer: Layer,
        grid: &Grid<'_>,
        vocabulary: &mut Vocabulary<'_>,
        faults: Faults<'_>,
    ) -> Result<(), TextError> {
        let letter_at = |row: usize, column: usize| {
            Some(grid.rows.get(row)?.get(column)?.letter.to_ascii_uppercase())
        };
        let mut claimed = [[false; MAX_SIDE]; MAX_SIDE];
        for (row, column, cell) in grid.cells() {
            let letter = cell.letter.to_ascii_uppercase();
            if is_blank(letter) || claimed[row][column] || letter == '0' && layer != Layer::Board {
                continue;
            }
            // A tile stands in for a faulty piece, so that a cover over it is not blamed too.
            let stand_in = (layer == Layer::Board).then_some(PieceSpec::ANY_TILE);
            let spec = faults.recover(vocabulary.symbol(layer, letter, cell.at))?;
            let Some(spec) = spec.or(stand_in) else { continue };
            let rows = row..row + usize::from(spec.size.rows);
            let columns = column..column + usize::from(spec.size.columns);
            let mut fits = true;
            for (r, c) in rows.clone().flat_map(|r| columns.clone().map(move |c| (r, c))) {
                fits &=
                    letter_at(r, c) == Some(letter) && !std::mem::replace(&mut claimed[r][c], true);
            }
            if !fits {
                let message = format!(
                    "`{letter}` is a piece of {} cells, which does not fit here",
                    spec.size
                );
                let help =
                    format!("write `{letter}` in each of its cells; this is its top left one");
                faults.report(cell.at.error(message).with_help(help))?;
                continue;
            }
            let placed = Placed { layer, corner: slot_at(self.size, rows.end - 1, column), spec };
            match self.misplaced(&placed, vocabulary) {
                Some(cause) => faults.report(cell.at.error(cause))?,
                None => self.placed.push(placed),
            }
        }
        let typed = |row| (0..grid.width()).filter_map(|column| letter_at(row, column)).collect();
        self.grids.push((layer.name(), (0..grid.height()).map(typed).collect()));
        Ok(())
    }

    fn misplaced(&self, placed: &Placed, vocabulary: &Vocabulary<'_>) -> Option<&'static str> {
        let on = |layer, slot| {
            self.placed
                .iter()
                .find(|other| other.layer == layer && other.slots().any(|s| s == slot))
        };
        let hides =
            vocabulary.element_of(placed.spec).is_some_and(|e| e.damaged_by.has(Cause::Uncovered));
        if placed.slots().any(|slot| self.ground[slot.index(self.size.rows)] != Ground::Open) {
            Some("the board has a hole here")
        } else if hides && placed.slots().all(|slot| on(Layer::Floor, slot).is_none()) {
            Some("nothing in the `floor` grid hides this, so it would be collected at once")
        } else {
            None
        }
    }
}

/// Reads a grid of fixtures, each one of `symbols`. A single row stands for the cell of each
/// column that is nearest to `position`: 0 for the lowest, a large number for the highest.
pub(super) fn read_marks(
    entry: &Entry<'_>,
    level: &Level,
    position: usize,
    symbols: &str,
) -> Result<Vec<(Slot, char)>, TextError> {
    let grid = entry.grid(MAX_SIDE, MAX_SIDE)?;
    let by_column = grid.height() == 1 && grid.width() == usize::from(level.size.columns);
    if !by_column && grid.height() > 0 {
        require_size(entry, &grid, level.size)?;
    }
    let mut marks = Vec::new();
    for (row, column, cell) in grid.cells().filter(|(_, _, cell)| !is_blank(cell.letter)) {
        let letter = cell.letter.to_ascii_uppercase();
        if !symbols.contains(letter) {
            let known: Vec<_> = symbols.chars().map(|symbol| format!("`{symbol}`")).collect();
            let message = format!("`{}` means nothing in the `{}` grid", cell.letter, entry.key);
            let help = format!("use {} or `.`", known.join(", "));
            entry.faults.report(cell.at.error(message).with_help(help))?;
            continue;
        }
        let slot = if by_column {
            level.open_in(column as u16).min_by_key(|slot| position.abs_diff(slot.position.into()))
        } else {
            Some(slot_at(level.size, row, column)).filter(|&slot| level.is_open(slot))
        };
        match slot {
            Some(slot) => marks.push((slot, letter)),
            None => entry.faults.report(cell.at.error("the board has a hole here"))?,
        }
    }
    sort_short(&mut marks, |&mark| mark);
    Ok(marks)
}

impl Level {
    /// The cells of a column, from the bottom.
    pub(super) fn open_in(&self, lane: u16) -> impl DoubleEndedIterator<Item = Slot> {
        (0..self.size.rows)
            .map(move |position| Slot::new(lane, position))
            .filter(|&slot| self.is_open(slot))
    }
}

pub(super) fn require_size(
    entry: &Entry<'_>,
    grid: &Grid<'_>,
    size: Size,
) -> Result<(), TextError> {
    if (grid.height(), grid.width()) == (size.rows.into(), size.columns.into()) {
        return Ok(());
    }
    let key = &entry.key;
    let rows = grid.height();
    let columns = grid.width();
    let message = format!(
        "the `{key}` grid has {rows} rows of {columns} cells, but the board has {} of {}",
        size.rows, size.columns
    );
    Err(entry.key_at.error(message).with_help("give every grid the board's size; `.` is nothing"))
}

fn slot_at(size: Size, row: usize, column: usize) -> Slot {
    Slot::new(column as u16, size.rows - 1 - row as u16)
}
