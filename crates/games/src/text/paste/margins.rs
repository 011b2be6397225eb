//! What stands round a pasted grid: frames, captions, a line of sizes, and numbered rows and columns.

use std::collections::BTreeSet;

use popcade_core::printable;

use super::{Expected, PastedGrid, Row, is_nothing, number, plain};
use crate::text::Excerpt;

impl PastedGrid<'_> {
    pub(super) fn trim_margins(&mut self, expected: Expected) {
        self.drop_frame_lines();
        self.drop_captions(expected);
        self.keep_blank_fields(expected);
        self.rows.retain(|row| !row.words.is_empty());
        self.drop_size_line();
        self.drop_numbering();
    }

    /// Lines such as `+----+` and `|---|---|`. Dashes are cells if other rows have them too.
    fn drop_frame_lines(&mut self) {
        let is_drawn = |row: &Row<'_>| {
            let is_line = |c| matches!(c, '-' | '+' | '─'..='╿');
            let is_stroke = |word: &Excerpt<'_>| word.as_str().chars().all(is_line);
            row.words.iter().all(is_stroke) && row.words.iter().any(|w| w.as_str().len() >= 3)
        };
        let has_dashes =
            self.rows.iter().any(|row| !is_drawn(row) && row.text.as_str().contains('-'));
        let may_be_cells = |row: &Row<'_>| {
            has_dashes && matches!(row.words[..], [only] if only.as_str().chars().all(|c| c == '-'))
        };
        self.rows.retain(|row| !is_drawn(row) || may_be_cells(row));
    }

    /// Lines of prose above and below. They have another shape than the rows, and other letters.
    fn drop_captions(&mut self, expected: Expected) {
        let rows = std::mem::take(&mut self.rows);
        let shapes: Vec<_> = rows.iter().filter(|row| !row.words.is_empty()).map(shape).collect();
        let count = |wanted: &&Shape| shapes.iter().filter(|shape| shape == wanted).count();
        let usual = shapes.iter().take(64).max_by_key(count).copied();
        let body = rows.iter().filter(|row| Some(shape(row)) == usual);
        let cells = set_of(body.clone().flat_map(|row| &row.words).map(|word| word.as_str()));
        let used = set_of(body.flat_map(|row| row.text.as_str().chars()));
        let is_foreign = |letter: &char| {
            letter.is_alphabetic()
                && !used.contains(letter)
                && !(expected.is_cell)(&plain(&letter.to_string()))
        };
        let is_caption = |row: &Row<'_>| {
            let words = row.words.iter().map(|word| word.as_str());
            let is_mostly_cells =
                2 * words.clone().filter(|word| cells.contains(word)).count() > row.words.len();
            let unknown = words.filter(|word| !(expected.is_cell)(&plain(word)));
            let foreign = set_of(unknown.flat_map(str::chars).filter(is_foreign));
            Some(shape(row)) != usual && !row.is_list && !is_mostly_cells && foreign.len() >= 3
        };
        let is_row = |row: &Row<'_>| !row.words.is_empty() && !is_caption(row);
        let first = rows.iter().position(is_row).unwrap_or(0);
        let last = rows.iter().rposition(is_row).unwrap_or(0);
        for (index, row) in rows.into_iter().enumerate() {
            let text = row.text.as_str().trim();
            if (first..=last).contains(&index) || !is_caption(&row) {
                self.rows.push(row);
            } else if !text.starts_with('#') && self.warnings.len() < 3 {
                let start = printable(&text[..text.floor_char_boundary(40)]);
                self.warnings.push(format!("`{start}` is taken for a caption, and not for a row"));
            }
        }
    }

    /// A spreadsheet writes nothing for an empty cell: `1,,3`.
    fn keep_blank_fields(&mut self, expected: Expected) {
        let is_blank = |field: &Excerpt<'_>| field.as_str().is_empty();
        let Some(table) =
            self.rows.iter().map(|row| row.fields.clone()).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        let mut columns = 0..table.first().map_or(0, Vec::len);
        if table.iter().any(|fields| fields.len() != columns.end) {
            return;
        }
        let is_unused = |column: usize| table.iter().all(|fields| is_blank(&fields[column]));
        let fewest = expected.columns.filter(|&expected| expected <= columns.end).unwrap_or(1);
        for _ in 0..columns.end {
            if columns.len() > fewest && is_unused(columns.end - 1) {
                columns.end -= 1;
            }
            if columns.len() > fewest && is_unused(columns.start) {
                columns.start += 1;
            }
        }
        let is_mixed = |fields: &Vec<Excerpt<'_>>| {
            let fields = &fields[columns.clone()];
            fields.iter().any(is_blank) && !fields.iter().all(is_blank)
        };
        if !table.iter().any(is_mixed) {
            return;
        }
        let last = self.rows.iter().rposition(|row| !row.words.is_empty()).unwrap_or(0);
        for (row, fields) in self.rows[..=last].iter_mut().zip(&table) {
            row.words = fields[columns.clone()].to_vec();
        }
    }

    /// The first line of a judge's input: `3 4`, or `3` for three rows.
    fn drop_size_line(&mut self) {
        let [first, second, ..] = &self.rows[..] else { return };
        let Some(sizes) = numbers(&first.words) else { return };
        let height = self.rows.len() as i64 - 1;
        let (Shape::Words(width) | Shape::Characters(width)) = shape(second);
        let width = width as i64;
        if sizes != [height, width] && sizes != [width, height] && sizes != [height] {
            return;
        }
        let is_spaced = second.words.len() > 1 && first.words.len() > 1;
        let cells = if is_spaced { first.words.len() } else { first.characters().len() };
        if cells as i64 != width {
            self.rows.remove(0);
        } else if sizes.len() == 2 {
            let warning = "the first line is read as a row; leave it out if it gives the size";
            self.warnings.push(warning.into());
        }
    }

    /// Numbers could be cells, unless both rows and columns have them, or the pieces are not numbers.
    fn drop_numbering(&mut self) {
        let heading = [0, self.rows.len().saturating_sub(1)]
            .into_iter()
            .find(|&index| self.rows.len() > 1 && is_column_numbers(&self.rows[index]));
        let mut body = self.rows.clone();
        let heading = heading.map(|index| body.remove(index));
        let labels: Vec<_> = body.iter().map(|row| row.words[0]).collect();
        let has_labels = body.iter().all(|row| row.words.len() > 1) && is_counting(&labels);
        if has_labels {
            for row in &mut body {
                row.words.remove(0);
                row.text.start = row.words[0].start.min(row.text.end);
            }
        }
        let has_digit = |word: &Excerpt<'_>| word.as_str().contains(char::is_numeric);
        let has_both = heading.is_some_and(|heading| {
            let columns = heading.words.iter().filter(|word| has_digit(word)).count();
            has_labels && body.iter().all(|row| row.words.len() == columns)
        });
        let cells = || body.iter().flat_map(Row::characters);
        let is_piece =
            |cell: Excerpt<'_>| cell.as_str() != "#" && !is_nothing(&plain(cell.as_str()));
        if has_both || cells().any(is_piece) && !cells().any(|cell| has_digit(&cell)) {
            self.rows = body;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Words(usize),
    /// Of a row that is one word.
    Characters(usize),
}

fn shape(row: &Row<'_>) -> Shape {
    match row.words.len() {
        1 => Shape::Characters(row.characters().len()),
        words => Shape::Words(words),
    }
}

fn numbers(words: &[Excerpt<'_>]) -> Option<Vec<i64>> {
    words.iter().map(|&word| number(word).filter(|_| !word.as_str().ends_with('.'))).collect()
}

/// Whether the words are numbers that go up, or down, one at a time.
fn is_counting(words: &[Excerpt<'_>]) -> bool {
    let Some(numbers) = numbers(words).filter(|numbers| numbers.len() > 1) else { return false };
    let goes_by = |step| numbers.windows(2).all(|two| two[0].checked_add(step) == Some(two[1]));
    goes_by(1) || goes_by(-1)
}

fn is_column_numbers(row: &Row<'_>) -> bool {
    let mut words = if row.words.len() == 1 { row.characters() } else { row.words.clone() };
    words.retain(|word| !word.as_str().is_empty());
    is_counting(&words) && matches!(number(words[0]), Some(0 | 1))
}

/// `collect` would bring a sort into a game's download.
fn set_of<T: Ord>(items: impl Iterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}
