//! Reading a level's goals.

use super::words::KEYS;
use super::{GoalKind, GoalSpec, Level, MAX_GOALS, check};
use crate::TextError;
use crate::match3::element::Element;
use crate::match3::piece::COLOR_NAMES;
use crate::match3::special::Family;
use crate::text::{Entry, Section, suggest};

pub(super) fn read_goals(file: &Section<'_>, level: &mut Level) -> Result<(), TextError> {
    for entry in file.entries_under("goals")? {
        let goal = file.faults.recover(read_goal(&entry, level))?;
        level.goals.extend(goal);
    }
    Ok(())
}

/// Checks only the goals' names and numbers, for a board that is too faulty to be counted.
pub(super) fn check_goal_forms(
    file: &Section<'_>,
    level: &Level,
    known: &[Element],
) -> Result<(), TextError> {
    for entry in file.entries_under("goals")? {
        let is_known = known.iter().any(|element| {
            element.name == entry.key
                || entry.key.strip_suffix("_hits") == Some(&element.name)
                || element.reactions().any(|reaction| reaction.counted() == Some(&entry.key))
        });
        if is_known || file.faults.recover(read_kind(&entry, level))?.is_some() {
            file.faults.recover(read_amount(&entry))?;
        }
    }
    Ok(())
}

fn read_goal(entry: &Entry<'_>, level: &Level) -> Result<GoalSpec, TextError> {
    let kind = read_kind(entry, level)?;
    if level.goals.iter().any(|goal| goal.kind == kind) {
        return Err(entry
            .key_at
            .error(format!("there are two goals for {}", level.goal_name(kind))));
    }
    if level.goals.len() == MAX_GOALS {
        return Err(entry.key_at.error(format!("there are more than {MAX_GOALS} goals")));
    }
    let placed = |(cause, help)| entry.at.error(cause).with_help(help);
    let goal = match read_amount(entry)? {
        Some(amount) => GoalSpec { kind, amount, all: false },
        None => GoalSpec { kind, amount: check::all_of(level, kind).map_err(placed)?, all: true },
    };
    check::attainable(level, goal).map_err(placed)
}

/// `None` for `"all"`.
fn read_amount(entry: &Entry<'_>) -> Result<Option<i64>, TextError> {
    if entry.word().is_some_and(|word| word == "all") {
        return Ok(None);
    }
    let amount = entry.integer(1..=i64::MAX);
    amount
        .map(Some)
        .map_err(|error| error.with_help("for every piece of an element, write \"all\""))
}

fn read_kind(entry: &Entry<'_>, level: &Level) -> Result<GoalKind, TextError> {
    let colors = (1..=COLOR_NAMES.len() as u8).map(GoalKind::Color);
    let elements = level.each_element().map(|(index, _)| GoalKind::Element(index));
    // An element may have the name of a later special, and then it is the one meant.
    let is_free = |family: &Family| level.elements.iter().all(|e| e.name != family.name());
    let specials = Family::ALL.into_iter().filter(is_free).map(GoalKind::Fired);
    let hits = level.each_element().map(|(index, _)| GoalKind::Hits(index));
    let counted = (0..level.counted_names.len() as u16).map(GoalKind::Counted);
    let pieces = colors.chain(specials).chain([GoalKind::Score]).chain(elements);
    let kinds: Vec<GoalKind> = pieces.chain(hits).chain(counted).collect();
    let key = entry.key.as_str();
    let is_named = |&kind: &GoalKind| match kind {
        GoalKind::Color(color) if key == color.to_string() => true,
        _ => key == level.goal_name(kind),
    };
    if let Some(kind) = kinds.iter().copied().find(is_named) {
        return Ok(kind);
    }
    if let Some(preset) = Element::preset(key) {
        let message = format!("this goal cannot be met: the level has no {key}");
        let help = format!("put `{}` in the `{}` grid", preset.glyph, preset.layer.name());
        return Err(entry.key_at.error(message).with_help(help));
    }
    Err(entry.misplaced(&KEYS).unwrap_or_else(|| {
        let message =
            format!("`{key}` is not a colour, a special, an element of this level or `score`");
        let help = suggest(key, kinds.iter().map(|&kind| level.goal_name(kind)));
        entry.key_at.error(message).with_help(help)
    }))
}
