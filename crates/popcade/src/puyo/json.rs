//! Fields, steps and goals as JSON, spelt as the public test data spells them.

use serde::{Deserialize, Serialize};

use super::{Amount, Field, Garbage, Goal, LinkStep, Measure, Position, Puyo, PuyoSet};
use crate::TextError;
use crate::batch::{Line, wrong};
use crate::text::Notation;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct StepJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pair: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    garbage: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hard: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct GoalJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    op: Option<Op>,
    #[serde(skip_serializing_if = "Option::is_none", alias = "color")]
    colour: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clear: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Op {
    Exact,
    AtLeast,
}

pub(crate) fn read_position(line: &Line, notation: &Notation) -> Result<Position, TextError> {
    if let Some(url) = line.optional::<String>("url")? {
        return Position::read_link(&url);
    }
    let mut position = match (line.grid("field"), line.optional("heights")) {
        (Ok(field), _) => {
            Position::read(&field, notation).map_err(|error| wrong("field", error))?
        }
        (Err(missing), heights) => stacked(heights?.ok_or(missing)?)?.into(),
    };
    let steps = line.optional::<Vec<StepJson>>("steps")?.unwrap_or_default();
    for (step, number) in steps.into_iter().zip(1..) {
        let refuse = |error| TextError::new(format!("step {number} is wrong: {error}"));
        position.link.steps.push(read_step(step).map_err(refuse)?);
    }
    if let Some(goal) = line.optional("goal")? {
        position.link.goal = read_goal(goal).map_err(|error| wrong("goal", error))?;
    }
    Ok(position)
}

fn stacked(heights: [usize; 6]) -> Result<Field, TextError> {
    let mut field = Field::new();
    for (column, height) in heights.into_iter().enumerate() {
        if height > field.rows() {
            return Err(TextError::new(format!("a column holds at most {} puyos", field.rows())));
        }
        for row in 0..height {
            field.set(column, row, Some(Puyo::Garbage));
        }
    }
    Ok(field)
}

fn read_step(step: StepJson) -> Result<LinkStep, TextError> {
    let is_hard = step.hard == Some(true);
    match (step.pair, step.garbage) {
        (Some(_), None) if is_hard => Err(TextError::new("only `garbage` can be `hard`")),
        (Some(pair), None) => {
            Ok(LinkStep::Pair(pair.parse()?, step.place.map(|mv| mv.parse()).transpose()?))
        }
        (None, Some(columns)) => Garbage::new(&columns)
            .map(|garbage| LinkStep::Garbage(if is_hard { garbage.hard() } else { garbage }))
            .ok_or_else(|| TextError::new("`garbage` must list 6 numbers")),
        _ => Err(TextError::new("it needs either `pair` or `garbage`")),
    }
}

fn read_goal(goal: GoalJson) -> Result<Option<Goal>, TextError> {
    let clear = goal.clear.as_deref().map(read_set).transpose()?;
    let Some(kind) = goal.kind else { return Ok(Goal::from_parts(None, clear)) };
    let set = goal.colour.as_deref().map_or(Ok(PuyoSet::All), read_set)?;
    let measure = Measure::from_name(&kind.replace("colour", "color"), set);
    let measure = measure.ok_or_else(|| TextError::new(format!("there is no kind `{kind}`")))?;
    let amount = match (goal.op, goal.n) {
        (Some(Op::Exact), Some(n)) => Amount::Exactly(n),
        (Some(Op::AtLeast), Some(n)) => Amount::AtLeast(n),
        _ => return Err(TextError::new("a kind needs `n` and `op`")),
    };
    Ok(Goal::from_parts(Some((measure, amount)), clear))
}

fn read_set(name: &str) -> Result<PuyoSet, TextError> {
    let only = Puyo::COLORS.iter().copied().chain([Puyo::Garbage]).map(PuyoSet::Only);
    let mut sets = only.chain([PuyoSet::All, PuyoSet::Colored]);
    let set = sets.find(|&set| set_name(set).eq_ignore_ascii_case(name) || set.name() == name);
    let known = "all, colour, garbage, R, G, B, Y and P";
    set.ok_or_else(|| TextError::new(format!("`{name}` is none of {known}")))
}

fn set_name(set: PuyoSet) -> String {
    match set {
        PuyoSet::Colored => "colour".into(),
        PuyoSet::Only(color) if color != Puyo::Garbage => color.to_string(),
        _ => set.name().into(),
    }
}

/// A drop of both kinds of garbage takes several steps.
pub(super) fn write_step(step: &LinkStep) -> Vec<StepJson> {
    let write_drop = |garbage: Garbage| StepJson {
        garbage: Some(garbage.columns().into()),
        hard: garbage.has_hard().then_some(true),
        ..StepJson::default()
    };
    match *step {
        LinkStep::Pair(pair, mv) => vec![StepJson {
            pair: Some(pair.to_string()),
            place: mv.map(|mv| mv.to_string()),
            ..StepJson::default()
        }],
        LinkStep::Garbage(garbage) => garbage.layers().into_iter().map(write_drop).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn write_goal(goal: Goal) -> GoalJson {
    let clear = goal.to_clear().map(set_name);
    let Some((measure, amount)) = goal.quota() else {
        return GoalJson { clear, ..GoalJson::default() };
    };
    GoalJson {
        kind: Some(measure.name().replace("color", "colour")),
        n: Some(amount.least()),
        op: Some(if matches!(amount, Amount::Exactly(_)) { Op::Exact } else { Op::AtLeast }),
        colour: measure.set().map(set_name),
        clear,
    }
}
