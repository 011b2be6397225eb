//! A setup as a level file.

use std::fmt;
use std::str::FromStr;

use super::setup::{Fault, MAX_GARBAGE, MAX_SECONDS};
use super::{NAME, Setup, SetupBuilder};
use crate::puyo::Field;
use crate::puyo::level::shared::{
    HIDDEN_GARBAGE, read_entries, read_pairs, write_board, write_hidden_garbage, write_pairs,
};
use crate::text::{Entry, Excerpt, Section, quoted, read_level};
use crate::{Rules, TextError};

const KEYS: [&str; 10] = [
    "game",
    "name",
    "colors",
    "margin_time",
    "time_limit",
    "drop_bonus",
    "hidden_garbage",
    "pairs",
    SEAT_TABLES[0],
    SEAT_TABLES[1],
];
const SEAT_TABLES: [&str; 2] = ["seat_0", "seat_1"];
const SEAT_KEYS: [&str; 2] = ["board", "garbage"];

impl FromStr for Setup {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Setup, TextError> {
        read_level(text, |level| read_setup(&level))
    }
}

pub(crate) fn read_setup(level: &Section<'_>) -> Result<Setup, TextError> {
    level.require_game(NAME)?;
    if let Some(entry) = SEAT_KEYS.iter().find_map(|key| level.get(key)) {
        let error = entry.key_at.error(format!("`{}` must say whose it is", entry.key));
        return Err(error.with_help("put it under the heading [seat_0] or [seat_1]"));
    }
    level.allow(&KEYS)?;
    let mut builder = read_entries(level, Setup::builder(), read_entry)?;
    if let Some(name) = level.level_name()? {
        builder = builder.name(name);
    }
    level.faults.require_none()?;
    builder
        .check()
        .map_err(|fault| place_of(&fault, level).unwrap_or(level.at).error(fault.message))
}

fn place_of<'a>(fault: &Fault, level: &Section<'a>) -> Option<Excerpt<'a>> {
    match fault.seat {
        Some(seat) => Some(level.get(SEAT_TABLES[seat])?.section().ok()?.get(fault.key)?.key_at),
        None => Some(level.get(fault.key)?.key_at),
    }
}

fn read_entry(setup: SetupBuilder, entry: &Entry<'_>) -> Result<SetupBuilder, TextError> {
    Ok(match entry.key.as_str() {
        "colors" => setup.colors(entry.integer(3..=5)?),
        "margin_time" => setup.margin_time(read_seconds(entry, 0)?),
        "time_limit" => setup.time_limit(read_seconds(entry, 1)?),
        "drop_bonus" => setup.drop_bonus(entry.boolean()?),
        "hidden_garbage" => setup.hidden_garbage(entry.choice(&HIDDEN_GARBAGE)?),
        "pairs" => setup.pairs(read_pairs(entry)?),
        "seat_0" => read_seat(setup, 0, &entry.section()?)?,
        "seat_1" => read_seat(setup, 1, &entry.section()?)?,
        _ => setup,
    })
}

fn read_seconds(entry: &Entry<'_>, least: u32) -> Result<u32, TextError> {
    entry.integer(least..=MAX_SECONDS).map_err(|error| error.with_help("it counts seconds"))
}

fn read_seat(
    setup: SetupBuilder,
    seat: u8,
    table: &Section<'_>,
) -> Result<SetupBuilder, TextError> {
    table.allow_within(&KEYS, &SEAT_KEYS)?;
    let field = table.read_or("board", Field::new(), |entry| Field::read(entry.text()?))?;
    let garbage = table.read_or("garbage", 0, |entry| entry.integer(0..=MAX_GARBAGE))?;
    Ok(setup.field(seat, field).garbage(seat, garbage))
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "game = \"{NAME}\"")?;
        if let Some(name) = self.name() {
            writeln!(f, "name = {}", quoted(name))?;
        }
        writeln!(f, "colors = {}", self.colors())?;
        writeln!(f, "margin_time = {}", self.margin_time())?;
        writeln!(f, "time_limit = {}", self.time_limit())?;
        writeln!(f, "drop_bonus = {}", self.drop_bonus())?;
        write_hidden_garbage(f, self.hidden_garbage())?;
        if let Some(pairs) = self.pairs() {
            write_pairs(f, pairs)?;
        }
        for (seat, table) in (0..).zip(SEAT_TABLES) {
            let field = self.field(seat);
            let garbage = self.garbage(seat);
            if !field.is_empty() || garbage > 0 {
                writeln!(f, "\n[{table}]")?;
            }
            write_board(f, &field)?;
            if garbage > 0 {
                writeln!(f, "garbage = {garbage}")?;
            }
        }
        Ok(())
    }
}
