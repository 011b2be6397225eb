//! Reading a baseline from JSON or from a sheet.

use std::str::FromStr;

use serde::Deserialize;

use super::{Baseline, SavedRow};
use crate::sheet::{Record, Sheet, SheetError, Table, letters, number, unguarded};

const HELP: &str = "a baseline is what `popcade playtest` prints with --json or --csv";

impl FromStr for Baseline {
    type Err = SheetError;

    fn from_str(text: &str) -> Result<Baseline, SheetError> {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let is_json = text.lines().any(opens_object);
        let mut notes = Vec::new();
        let saved = if is_json { from_json(text)? } else { from_sheet(text, &mut notes)? };
        if saved.is_empty() {
            return Err(SheetError::new(format!("it has no results; {HELP}")));
        }
        Ok(Baseline::new(saved, notes))
    }
}

fn opens_object(line: &str) -> bool {
    let rest = line.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    rest.is_some_and(|rest| rest.trim().is_empty() || rest.trim_start().starts_with('"'))
}

/// Counts are floats, since data frames write whole numbers so.
#[derive(Deserialize)]
struct Line {
    level: String,
    variant: Option<String>,
    bot: String,
    games: f64,
    wins: f64,
}

impl Line {
    fn checked(self) -> Result<SavedRow, String> {
        let Line { level, variant, bot, games, wins } = self;
        let are_whole = games.fract() == 0.0 && wins.fract() == 0.0;
        if !(are_whole && games >= 1.0 && (0.0..=games).contains(&wins)) {
            return Err(format!("{level} has {wins} wins in {games} games"));
        }
        let variant = variant.unwrap_or_default();
        Ok(SavedRow { level, variant, bot, games: games as u64, wins: wins as u64 })
    }
}

/// JSON Lines, or one list of them.
fn from_json(text: &str) -> Result<Vec<SavedRow>, SheetError> {
    let lines: Result<Vec<Line>, _> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    let lines = lines.map_err(|error| SheetError::new(format!("{error}; {HELP}")))?;
    lines.into_iter().map(|line| line.checked().map_err(SheetError::new)).collect()
}

struct Columns {
    level: usize,
    variant: Option<usize>,
    bot: usize,
    games: usize,
    wins: usize,
}

impl Columns {
    fn of(headings: &Record) -> Option<Columns> {
        let find = |name| headings.cells.iter().position(|cell| letters(cell) == name);
        Some(Columns {
            level: find("level")?,
            variant: find("variant"),
            bot: find("bot")?,
            games: find("games")?,
            wins: find("wins")?,
        })
    }

    fn check_unique(&self, headings: &Record) -> Result<(), SheetError> {
        let columns = [self.level, self.bot, self.games, self.wins].into_iter().chain(self.variant);
        for column in columns {
            let name = letters(headings.cell(column));
            if headings.cells[column + 1..].iter().any(|cell| letters(cell) == name) {
                return Err(headings.error(format!(" has two columns headed `{name}`")));
            }
        }
        Ok(())
    }

    fn has_counts(&self, record: &Record) -> bool {
        [self.games, self.wins].iter().any(|&column| count(record.cell(column)).is_some())
    }
}

fn from_sheet(text: &str, notes: &mut Vec<String>) -> Result<Vec<SavedRow>, SheetError> {
    let is_headings = |record: &Record| Columns::of(record).is_some();
    let Some(sheet) = Sheet::read(text, |sheet| sheet.records.iter().any(is_headings))? else {
        let message = format!("no row has the headings level, bot, games and wins; {HELP}");
        return Err(SheetError::new(message));
    };
    let (above, tables) = sheet.tables(is_headings);
    let mut saved = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let columns = Columns::of(table.headings).expect("a table begins with its headings");
        columns.check_unique(table.headings)?;
        if index == 0 {
            let results = above.iter().filter(|record| columns.has_counts(record));
            notes.extend(results.map(|row| row.note(" is above the headings, and is not read")));
        }
        saved.extend(read_table(table, &columns, notes)?);
    }
    Ok(saved)
}

fn read_table(
    table: &Table<'_>,
    columns: &Columns,
    notes: &mut Vec<String>,
) -> Result<Vec<SavedRow>, SheetError> {
    let mut records = Vec::new();
    for record in table.records {
        if record.is_comment && !columns.has_counts(record) {
            continue;
        } else if record.cell(columns.bot).is_empty() {
            notes.push(record.note(" names no bot, and is not read"));
        } else {
            record.check_not_comment()?;
            record.check_fits(table.headings)?;
            records.push(record);
        }
    }
    // Had the counts three decimals, every one would end so.
    let may_be_decimal = |record: &&Record| {
        let cells = [columns.games, columns.wins].map(|column| record.cell(column));
        cells.iter().all(|cell| cell.ends_with(".000") || cell.ends_with(",000"))
    };
    if let Some(first) = records.first().filter(|_| records.iter().all(may_be_decimal)) {
        let games = first.quote(columns.games);
        let help = "write the games and wins as plain whole numbers";
        return Err(first.error(format!(": {games} could have thousands or decimals; {help}")));
    }
    records.into_iter().map(|record| read_record(record, columns)).collect()
}

fn read_record(record: &Record, columns: &Columns) -> Result<SavedRow, SheetError> {
    let text = |column| unguarded(record.cell(column)).to_owned();
    let count = |column, what| {
        let cell = record.quote(column);
        count(record.cell(column))
            .ok_or_else(|| record.error(format!(": {cell} is not a number of {what}")))
    };
    if record.cell(columns.level).is_empty() {
        return Err(record.error(" has results but no level"));
    }
    let line = Line {
        level: text(columns.level),
        variant: columns.variant.map(text),
        bot: text(columns.bot),
        games: count(columns.games, "games")?,
        wins: count(columns.wins, "wins")?,
    };
    line.checked().map_err(|fault| record.error(format!(": {fault}")))
}

/// A count, in which a mark before three digits sets thousands apart.
fn count(cell: &str) -> Option<f64> {
    let is_mark = |c: char| matches!(c, ',' | '.' | '\'' | '’' | '_') || c.is_whitespace();
    let mut groups = cell.trim_start_matches('\'').split(is_mark);
    let mut digits = groups.next()?.to_owned();
    for group in groups {
        if group.len() != 3 {
            digits.push('.');
        }
        digits += group;
    }
    number(&digits).filter(|_| !cell.contains('%'))
}
