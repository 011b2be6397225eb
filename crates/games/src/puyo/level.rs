//! A setup as a level file.

mod bounds;
pub(super) mod shared;

use std::fmt;
use std::str::FromStr;

use self::shared::{
    HIDDEN_GARBAGE, read_entries, read_pairs, write_board, write_hidden_garbage, write_pairs,
};
use super::setup::{MAX_AMOUNT, MAX_DROPS, MAX_MOVES, MAX_VISIBLE_PAIRS};
use super::{
    Amount, Field, Garbage, GarbageDrop, Goal, Link, Measure, PuyoSet, ROWS, Setup, SetupBuilder,
};
use crate::text::{Entry, Excerpt, Section, quoted, read_level};
use crate::{Rules, TextError};

const KEYS: [&str; 11] = [
    "game",
    "name",
    "moves",
    "colors",
    "visible_pairs",
    "hidden_garbage",
    "opening_chain",
    "board",
    "pairs",
    "garbage",
    "goals",
];

/// Whether `text` is meant as a level file. A pasted field may begin with `board =` too, but has
/// no other key.
pub fn is_level(text: &str) -> bool {
    let is_setting = |line: Excerpt<'_>| {
        let Some((key, _)) = line.as_str().split_once('=') else { return false };
        let key = key.split('.').next().unwrap_or(key).trim_matches([' ', '\t', '"', '\'']);
        let key = key.to_ascii_lowercase().replace('-', "_");
        key != "board" && KEYS.contains(&key.as_str())
    };
    Excerpt::new(text).lines().any(|line| line.as_str() == "[goals]" || is_setting(line))
}

impl FromStr for Setup {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Setup, TextError> {
        if Link::is_link(text) {
            return text.parse::<Link>()?.setup();
        }
        read_level(text, |level| read_setup(&level))
    }
}

pub(crate) fn read_setup(level: &Section<'_>) -> Result<Setup, TextError> {
    level.require_game("puyo")?;
    if let Some(entry) = level.get("field") {
        let error = entry.key_at.error("unknown key `field`");
        return Err(error.with_help("the starting field is `board`, as in every game"));
    }
    level.allow(&KEYS)?;
    let mut builder = read_entries(level, Setup::builder(), read_entry)?;
    if let Some(name) = level.level_name()? {
        builder = builder.name(name);
    }
    level.faults.require_none()?;
    let place = |key| level.get(key).map_or(level.at, |entry| entry.key_at);
    let setup = builder.check().map_err(|(key, message)| place(key).error(message))?;
    level.faults.warn(|| {
        let cause = bounds::unattainable(&setup)?;
        let goals = level.entries_under("goals").ok()?;
        let amount = goals.iter().find(|entry| entry.key != "clear")?;
        Some(amount.at.error(cause).with_help("ask for fewer, or add more"))
    });
    Ok(setup)
}

fn read_entry(setup: SetupBuilder, entry: &Entry<'_>) -> Result<SetupBuilder, TextError> {
    Ok(match entry.key.as_str() {
        "moves" => setup.moves(entry.integer(0..=MAX_MOVES)?),
        "colors" => setup.colors(entry.integer(3..=5)?),
        "visible_pairs" => setup.visible_pairs(entry.integer(1..=MAX_VISIBLE_PAIRS)?),
        "hidden_garbage" => setup.hidden_garbage(entry.choice(&HIDDEN_GARBAGE)?),
        "opening_chain" => setup.opening_chain(entry.boolean()?),
        "board" => setup.field(Field::read(entry.text()?)?),
        "pairs" => setup.pairs(read_pairs(entry)?),
        // One too many is enough for the builder to refuse.
        "garbage" => entry.list().iter().take(MAX_DROPS + 1).try_fold(setup, read_drop)?,
        "goals" => match read_goal(&entry.section()?)? {
            Some(goal) => setup.goal(goal),
            None => setup,
        },
        _ => setup,
    })
}

fn read_drop(setup: SetupBuilder, entry: &Entry<'_>) -> Result<SetupBuilder, TextError> {
    let drop = entry.section()?;
    drop.allow(&["after", "columns", "hard"])?;
    let help = "write it as { after = 3, columns = [1, 0, 0, 0, 0, 1] }";
    let (Some(after), Some(columns)) = (drop.get("after"), drop.get("columns")) else {
        return Err(entry.at.error("a drop needs `after` and `columns`").with_help(help));
    };
    let counts = columns.list().into_iter().map(|count| count.integer(0..=ROWS as u8));
    let garbage = Garbage::new(&counts.collect::<Result<Vec<_>, _>>()?)
        .ok_or_else(|| columns.at.error("`columns` must list 6 numbers").with_help(help))?;
    let is_hard = drop.read_or("hard", false, Entry::boolean)?;
    let garbage = if is_hard { garbage.hard() } else { garbage };
    Ok(setup.garbage(after.integer(0..=MAX_MOVES)?, garbage))
}

fn read_goal(goals: &Section<'_>) -> Result<Option<Goal>, TextError> {
    let names = Measure::all(PuyoSet::All).map(Measure::name);
    goals.allow_within(&KEYS, &[&names[..], &["clear"]].concat())?;
    let mut amounts = goals.entries().iter().filter(|entry| names.contains(&entry.key.as_str()));
    let amount = amounts.next().map(read_amount).transpose()?;
    if let Some(second) = amounts.next() {
        let error = second.key_at.error("a level takes one goal, and `clear` beside it");
        return Err(match goals.get("colors") {
            Some(_) => error.with_help("to set the colours dealt, move `colors` above [goals]"),
            None => error,
        });
    }
    let clear = goals.get("clear").map(read_set).transpose()?;
    Ok(Goal::from_parts(amount, clear))
}

fn read_amount(entry: &Entry<'_>) -> Result<(Measure, Amount), TextError> {
    let measure = |set| Measure::from_name(&entry.key, set).expect("the key was allowed");
    if !entry.is_section() {
        return Ok((measure(PuyoSet::All), Amount::AtLeast(entry.integer(0..=MAX_AMOUNT)?)));
    }
    let bound = entry.section()?;
    let takes_set = measure(PuyoSet::All).set().is_some();
    bound.allow(&["exactly", "at_least", "color"][..2 + usize::from(takes_set)])?;
    let amount = match (bound.get("exactly"), bound.get("at_least")) {
        (Some(amount), None) => Amount::Exactly(amount.integer(0..=MAX_AMOUNT)?),
        (None, Some(amount)) => Amount::AtLeast(amount.integer(0..=MAX_AMOUNT)?),
        _ => return Err(entry.at.error("give one of `exactly` and `at_least`")),
    };
    Ok((measure(bound.read_or("color", PuyoSet::All, read_set)?), amount))
}

fn read_set(entry: &Entry<'_>) -> Result<PuyoSet, TextError> {
    entry.choice(&PuyoSet::ALL.map(|set| (set.name(), set)))
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "game = \"puyo\"")?;
        if let Some(name) = self.name() {
            writeln!(f, "name = {}", quoted(name))?;
        }
        writeln!(f, "moves = {}", self.moves())?;
        writeln!(f, "colors = {}", self.colors())?;
        writeln!(f, "visible_pairs = {}", self.visible_pairs())?;
        write_hidden_garbage(f, self.hidden_garbage())?;
        writeln!(f, "opening_chain = {}", self.opening_chain())?;
        write_board(f, self.field())?;
        if let Some(pairs) = self.pairs() {
            write_pairs(f, pairs)?;
        }
        if !self.drops().is_empty() {
            writeln!(f, "garbage = [")?;
            for GarbageDrop { after, garbage } in self.drops() {
                let columns = garbage.columns();
                let hard = if garbage.has_hard() { ", hard = true" } else { "" };
                writeln!(f, "    {{ after = {after}, columns = {columns:?}{hard} }},")?;
            }
            writeln!(f, "]")?;
        }
        self.goal().map_or(Ok(()), |goal| write_goal(f, goal))
    }
}

fn write_goal(f: &mut fmt::Formatter<'_>, goal: Goal) -> fmt::Result {
    writeln!(f, "\n[goals]")?;
    if let Some((measure, amount)) = goal.quota() {
        let set = measure.set().filter(|&set| set != PuyoSet::All);
        let color = set.map_or(String::new(), |set| format!(", color = \"{}\"", set.name()));
        let value = match amount {
            Amount::AtLeast(least) if set.is_none() => least.to_string(),
            Amount::AtLeast(least) => format!("{{ at_least = {least}{color} }}"),
            Amount::Exactly(wanted) => format!("{{ exactly = {wanted}{color} }}"),
        };
        writeln!(f, "{} = {value}", measure.name())?;
    }
    goal.to_clear().map_or(Ok(()), |set| writeln!(f, "clear = \"{}\"", set.name()))
}
