//! pon2 1.2: `?mode=M&field=0_CELLS&steps=STEPS&goal=GOAL`.

use super::{
    Link, LinkStep, cut, drop_goal, letters, parameters, read_cell, read_cells, unsupported,
    write_cells,
};
use crate::TextError;
use crate::puyo::{Amount, Field, Garbage, Goal, Measure, Pair, Puyo, PuyoSet, ROWS};
use crate::text::{Excerpt, suggest};

const KEYS: [&str; 4] = ["mode", "field", "steps", "goal"];
const CELLS: &[u8; 8] = b".rgbypoh";
const SETS: [PuyoSet; 8] = {
    let [all, red, green, blue, yellow, purple, garbage, colored] = PuyoSet::ALL;
    [all, garbage, colored, red, green, blue, yellow, purple]
};
/// The first of `Measure::all`.
const KINDS: usize = 7;

pub(super) fn read(path: Excerpt<'_>, query: Excerpt<'_>) -> Result<Link, TextError> {
    if !path.as_str().contains("/pon2") {
        return Err(path.error("this is not a page of pon2"));
    }
    if path.as_str().contains("/grimoire") {
        let error = path.error("this link names a puzzle in pon2's grimoire, and holds none");
        return Err(
            error.with_help("open the puzzle, and copy its own link, which has `field=` in it")
        );
    }
    if query.as_str().is_empty() && !path.as_str().contains("/studio") {
        return Err(path
            .error("this page of pon2 holds no field")
            .with_help("expected /studio/?field=…"));
    }
    let mut link = Link::default();
    let mut seen = Vec::new();
    for (key, value) in parameters(query) {
        match key.as_str() {
            name if seen.contains(&name) => return Err(key.error(format!("`{name}` is set twice"))),
            "mode" => {}
            "field" => link.field = read_field(value)?,
            "steps" => link.steps = read_steps(value)?,
            "goal" => link.goal = read_goal(value)?,
            name => {
                let error = key.error(format!("pon2 1.2 has no key `{name}`"));
                return Err(error.with_help(suggest(name, KEYS)));
            }
        }
        seen.push(key.as_str());
    }
    Ok(link)
}

fn read_field(text: Excerpt<'_>) -> Result<Field, TextError> {
    let (rule, cells) = cut(text, '_');
    match rule.as_str() {
        "0" | "" => read_cells(cells, |letter, at| read_cell(letter, at, CELLS)),
        "1" => Err(unsupported(rule, "the Spinner rule")),
        "2" => Err(unsupported(rule, "the Cross Spinner rule")),
        "3" => Err(unsupported(rule, "the Water rule")),
        _ => Err(rule
            .error("this is no rule of pon2 1.2")
            .with_help("open an older link in pon2, and share it again")),
    }
}

fn read_steps(text: Excerpt<'_>) -> Result<Vec<LinkStep>, TextError> {
    let mut steps = Vec::new();
    let mut rest = text.as_str();
    while let Some((first, at)) = letters(text.narrow(rest)).next() {
        let (step, length) = match first {
            'R' | 'C' => Err(unsupported(at, "turning the field (the Spinner rules)")),
            'o' | 'h' => read_garbage(first, &rest[1..]).ok_or_else(|| {
                let example = format!("{first}0_1_0_0_0_1{first}");
                at.error(format!("a garbage drop is six counts from 0 to 13, as in {example}"))
            }),
            _ => read_pair(text.narrow(rest)),
        }?;
        steps.push(step);
        rest = &rest[length..];
    }
    Ok(steps)
}

/// A drop from after the first of the two `letter`s round it, and its whole length.
fn read_garbage(letter: char, text: &str) -> Option<(LinkStep, usize)> {
    let (listed, _) = text.split_once(letter)?;
    let count = |count: &str| count.parse().ok().filter(|&count| usize::from(count) <= ROWS);
    let counts: Vec<u8> = listed.split('_').map(count).collect::<Option<_>>()?;
    let garbage = Garbage::new(&counts)?;
    let garbage = if letter == 'h' { garbage.hard() } else { garbage };
    Some((LinkStep::Garbage(garbage), listed.len() + 2))
}

/// The pair at the start of `text`, and its length.
fn read_pair(text: Excerpt<'_>) -> Result<(LinkStep, usize), TextError> {
    let whole = text.as_str();
    let two_from = |start| text.narrow(&whole[start..whole.ceil_char_boundary(start + 2)]);
    let mut colors = whole.chars().map(|c| Puyo::from_letter(c).filter(|_| c.is_ascii()));
    let pair = colors.next().flatten().zip(colors.next().flatten());
    let pair = pair.and_then(|(axis, child)| Pair::new(axis, child));
    let pair = pair.ok_or_else(|| two_from(0).error("this is not a pair"))?;
    if !whole[2..].starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((LinkStep::Pair(pair, None), 2));
    }
    let place = two_from(2);
    let mv = place.as_str().parse().map_err(|error| place.locate(error))?;
    Ok((LinkStep::Pair(pair, Some(mv)), 2 + place.as_str().len()))
}

fn read_goal(text: Excerpt<'_>) -> Result<Option<Goal>, TextError> {
    let number = |part: &str, limit: usize| {
        let number = part.parse::<usize>().ok().filter(|&number| number < limit);
        number.ok_or_else(|| text.narrow(part).error(format!("expected a number under {limit}")))
    };
    let (quota, clear) = match text.as_str().split('_').collect::<Vec<_>>()[..] {
        [""] => (None, ""),
        ["", clear] => (None, clear),
        [kind, color, amount, op, clear] => {
            let set =
                if color.is_empty() { PuyoSet::All } else { SETS[number(color, SETS.len())?] };
            let amount = number(amount, 1000)? as u32;
            let amount = [Amount::Exactly(amount), Amount::AtLeast(amount)][number(op, 2)?];
            (Some((Measure::all(set)[number(kind, KINDS)?], amount)), clear)
        }
        _ => return Err(text.error("a goal is KIND_COLOUR_N_OP_CLEAR, or _CLEAR")),
    };
    let clear = (!clear.is_empty()).then(|| number(clear, SETS.len())).transpose()?;
    Ok(Goal::from_parts(quota, clear.map(|index| SETS[index])))
}

pub(super) fn write(link: &Link, dropped: &mut Vec<String>) -> String {
    let step = |step: &LinkStep| match *step {
        LinkStep::Pair(pair, mv) => {
            pair.to_string().to_lowercase() + &mv.map_or(String::new(), |mv| mv.to_string())
        }
        LinkStep::Garbage(garbage) => garbage.layers().into_iter().map(write_garbage).collect(),
    };
    let steps: String = link.steps.iter().map(step).collect();
    let equals = if steps.is_empty() { "" } else { "=" };
    let goal = link.goal.and_then(write_goal).unwrap_or_else(|| {
        drop_goal(link, dropped);
        "_".into()
    });
    let field = write_cells(&link.field, CELLS);
    format!(
        "https://24ik.github.io/pon2/stable/studio/?mode=0&field=0_{field}&steps{equals}{steps}&goal={goal}"
    )
}

fn write_garbage(garbage: Garbage) -> String {
    let letter = if garbage.has_hard() { 'h' } else { 'o' };
    format!("{letter}{}{letter}", garbage.counts.map(|count| count.to_string()).join("_"))
}

fn write_goal(goal: Goal) -> Option<String> {
    let index = |set| SETS.iter().position(|&known| known == set);
    let clear = goal.to_clear().and_then(index).map_or(String::new(), |index| index.to_string());
    let Some((measure, amount)) = goal.quota() else { return Some(format!("_{clear}")) };
    let set = measure.set().unwrap_or(PuyoSet::All);
    let kind = Measure::all(set)[..KINDS].iter().position(|&known| known == measure)?;
    let color = index(set)?;
    let number = amount.least();
    let op = u8::from(matches!(amount, Amount::AtLeast(_)));
    (number < 1000).then(|| format!("{kind}_{color}_{number}_{op}_{clear}"))
}
