//! ishikawapuyo.net and ips.karou.jp: `/simu/PAGE?FIELD_STEPS__GOAL`.

use super::packed::{self, digit};
use super::{
    Link, LinkStep, cut, drop_goal, field_of, letters, read_cell, unsupported, write_cells,
};
use crate::TextError;
use crate::puyo::{
    Amount, COLUMNS, Field, Garbage, Goal, Measure, Move, Pair, Puyo, PuyoSet, Side,
};
use crate::text::Excerpt;

/// Those of a field that begins with `~`.
const CELLS: &[u8; 8] = b"01234569";
const CLEAR: u8 = 2;
/// The kinds of "exactly"; one more is "at least".
const CHAIN_AND_CLEAR: u8 = 32;

fn kinds(set: PuyoSet) -> [(u8, Measure); 7] {
    [
        (10, Measure::TotalColors),
        (12, Measure::TotalCount(set)),
        (30, Measure::Chain),
        (40, Measure::Colors),
        (42, Measure::Count(set)),
        (44, Measure::Places(set)),
        (52, Measure::Connection(set)),
    ]
}

pub(super) fn read(path: Excerpt<'_>, query: Excerpt<'_>) -> Result<Link, TextError> {
    let pages = ["/pe.html", "/ps.html", "/pv.html", "/pn.html"];
    if !pages.iter().any(|page| path.as_str().ends_with(page)) {
        let error = path.error("this page of ishikawapuyo holds no field");
        return Err(error.with_help("expected /simu/ and pe.html, ps.html, pv.html or pn.html"));
    }
    let (field, rest) = cut(cut(query, '&').0, '_');
    let (steps, rest) = cut(rest, '_');
    // Some writers leave out the empty third part.
    let goal = rest.narrow(rest.as_str().strip_prefix('_').unwrap_or(rest.as_str()));
    if goal.as_str().contains('_') {
        return Err(unsupported(rest, "a link with more than a field, steps and a goal"));
    }
    let field = match field.as_str().strip_prefix(['~', '‾']) {
        Some(cells) => read_rows(field.narrow(cells)),
        None => packed::read_field(field),
    }?;
    let steps = packed::steps(steps)?.into_iter().map(read_step).collect::<Result<_, _>>()?;
    Ok(Link { steps, goal: read_goal(goal)?, ..Link::new(field) })
}

/// A character for each cell, where a dot ends a row early.
fn read_rows(text: Excerpt<'_>) -> Result<Field, TextError> {
    let mut cells = Vec::new();
    for piece in text.as_str().split('.') {
        for (letter, at) in letters(text.narrow(piece)) {
            cells.push(match letter.to_ascii_lowercase() {
                '7' | 'w' => Err(unsupported(at, "a wall")),
                '8' | 't' | 'i' => Err(unsupported(at, "iron garbage")),
                'k' => Ok(Some(Puyo::HardGarbage)),
                'j' => Ok(Some(Puyo::Garbage)),
                letter @ 'a'..='z' => read_cell(letter, at, b"0rgbypo"),
                letter => read_cell(letter, at, CELLS),
            }?);
        }
        cells.resize((cells.len() + usize::from(piece.is_empty())).next_multiple_of(COLUMNS), None);
    }
    field_of(text, &cells)
}

fn read_step((what, place, at): (u8, u8, Excerpt<'_>)) -> Result<LinkStep, TextError> {
    let axis = what / 2 % 6;
    let child = what / 12;
    if what % 2 == 1 {
        return Err(unsupported(at, "a second route"));
    }
    if child == 5 {
        return Err(unsupported(at, "a special step"));
    }
    let Some(pair) = Pair::of_colors(axis, child) else {
        let columns: [u8; COLUMNS] = std::array::from_fn(|x| child + (place >> (5 - x) & 1));
        return Ok(LinkStep::Garbage(columns.into()));
    };
    if place % 2 == 1 {
        return Ok(LinkStep::Pair(pair, None));
    }
    let side = Side::ALL.get(usize::from(place / 12));
    let mv = side.and_then(|&side| Move::new(usize::from(place % 12 / 2), side));
    let mv = mv.ok_or_else(|| at.error("this pair is placed outside the field"))?;
    Ok(LinkStep::Pair(pair, Some(mv)))
}

/// Real puzzles carry junk in the digits that their kind does not use, and after the third.
fn read_goal(text: Excerpt<'_>) -> Result<Option<Goal>, TextError> {
    let [(kind, kind_at), (color, color_at), (number, _)] = match packed::digits(text)?[..] {
        [] => return Ok(None),
        [kind, color, number, ..] => [kind, color, number],
        _ => return Err(text.error("the goal is cut short")),
    };
    let set = PuyoSet::ALL.get(usize::from(color)).copied();
    let needed_set = || set.ok_or_else(|| color_at.error("this is no colour of a goal"));
    let amount = [Amount::Exactly, Amount::AtLeast][usize::from(kind % 2)](number.into());
    let mut measures = kinds(set.unwrap_or(PuyoSet::All)).into_iter();
    Ok(Some(match measures.find(|&(exactly, _)| exactly == kind & !1) {
        Some((_, measure)) => {
            measure.set().map(|_| needed_set()).transpose()?;
            Goal::reach(measure, amount)
        }
        None if kind == CLEAR => Goal::clear(needed_set()?),
        None if kind & !1 == CHAIN_AND_CLEAR => {
            Goal::reach(Measure::Chain, amount).and_clear(needed_set()?)
        }
        None => return Err(unsupported(kind_at, "this kind of goal")),
    }))
}

pub(super) fn write(link: &Link, dropped: &mut Vec<String>) -> String {
    let mut steps = String::new();
    for (number, step) in (1..).zip(&link.steps) {
        match *step {
            LinkStep::Pair(pair, mv) => steps.extend([
                digit(2 * pair.axis() as usize + 12 * pair.child() as usize),
                digit(mv.map_or(1, |mv| 2 * mv.column() + 12 * mv.side() as usize)),
            ]),
            LinkStep::Garbage(garbage) if garbage.has_hard() => {
                dropped.push(format!("step {number} (a drop of hard garbage) and all after it"));
                break;
            }
            LinkStep::Garbage(garbage) => write_garbage(garbage, &mut steps),
        }
    }
    let (page, rest) = match link.goal.and_then(write_goal) {
        Some(goal) => ("pn", format!("_{steps}__{goal}")),
        None if steps.is_empty() => ("pe", steps),
        None if link.moves().is_empty() => ("ps", format!("_{steps}")),
        None => ("pv", format!("_{steps}")),
    };
    if page != "pn" {
        drop_goal(link, dropped);
    }
    format!("https://ishikawapuyo.net/simu/{page}.html?{}{rest}", write_field(&link.field))
}

fn write_field(field: &Field) -> String {
    if !field.has_hard_garbage() {
        return packed::write_field(field);
    }
    let cells = write_cells(field, CELLS);
    format!("~{cells:0>width$}", width = cells.len().next_multiple_of(COLUMNS))
}

/// A step holds up to four full rows and one more in any columns; other drops take several.
fn write_garbage(garbage: Garbage, steps: &mut String) {
    let mut left = garbage.counts;
    loop {
        let least = left.into_iter().min();
        let most = left.into_iter().max();
        let rows = least.unwrap_or(0).min(most.unwrap_or(0).saturating_sub(1)).min(4);
        let extra = left.iter().fold(0, |bits, &count| bits << 1 | usize::from(count > rows));
        steps.extend([digit(10 + 12 * usize::from(rows)), digit(extra)]);
        left = left.map(|count| count.saturating_sub(rows + 1));
        if left == [0; COLUMNS] {
            return;
        }
    }
}

fn write_goal(goal: Goal) -> Option<String> {
    let (kind, set, amount) = match (goal.quota(), goal.to_clear()) {
        (None, set) => (CLEAR, set?, Amount::Exactly(0)),
        (Some((Measure::Chain, amount)), Some(set)) => (CHAIN_AND_CLEAR, set, amount),
        (Some(_), Some(_)) => return None,
        (Some((measure, amount)), None) => {
            let set = measure.set().unwrap_or(PuyoSet::All);
            (kinds(set).into_iter().find(|kind| kind.1 == measure)?.0, set, amount)
        }
    };
    let kind = usize::from(kind) + usize::from(matches!(amount, Amount::AtLeast(_)));
    let color = PuyoSet::ALL.iter().position(|&known| known == set)?;
    let number = amount.least() as usize;
    (number < 64).then(|| [kind, color, number].map(digit).into_iter().collect())
}
