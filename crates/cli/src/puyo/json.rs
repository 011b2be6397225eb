//! Fields, steps and goals as JSON, spelt as the public test data spells them.

use anyhow::{Context, Result, bail};
use popcade::puyo::{Amount, Garbage, Goal, Link, LinkStep, Measure, Puyo, PuyoSet};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::shell::Line;

#[derive(Default, Deserialize, Serialize)]
struct StepJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pair: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    garbage: Option<Vec<u8>>,
}

#[derive(Default, Deserialize, Serialize)]
struct GoalJson {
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

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Op {
    Exact,
    AtLeast,
}

/// A line's `url`, or else its `field`, `steps` and `goal`.
pub(super) fn read_link(line: &Line) -> Result<Link> {
    match line.optional::<String>("url")? {
        Some(url) => Ok(url.parse()?),
        None => read_parts(line),
    }
}

fn read_parts(line: &Line) -> Result<Link> {
    let mut link = Link::new(line.rows("field")?.parse().context("`field` is wrong")?);
    let steps = line.optional::<Vec<StepJson>>("steps")?.unwrap_or_default();
    for (step, number) in steps.into_iter().zip(1..) {
        link.steps.push(read_step(step).with_context(|| format!("step {number} is wrong"))?);
    }
    if let Some(goal) = line.optional("goal")? {
        link.goal = read_goal(goal).context("`goal` is wrong")?;
    }
    Ok(link)
}

fn read_step(step: StepJson) -> Result<LinkStep> {
    match (step.pair, step.garbage) {
        (Some(pair), None) => {
            Ok(LinkStep::Pair(pair.parse()?, step.place.map(|mv| mv.parse()).transpose()?))
        }
        (None, Some(columns)) => {
            Garbage::new(&columns).map(LinkStep::Garbage).context("`garbage` must list 6 numbers")
        }
        _ => bail!("it needs either `pair` or `garbage`"),
    }
}

fn read_goal(goal: GoalJson) -> Result<Option<Goal>> {
    let clear = goal.clear.as_deref().map(read_set).transpose()?;
    let Some(kind) = goal.kind else { return Ok(Goal::from_parts(None, clear)) };
    let set = goal.colour.as_deref().map_or(Ok(PuyoSet::All), read_set)?;
    let measure = Measure::from_name(&kind.replace("colour", "color"), set);
    let measure = measure.with_context(|| format!("there is no kind `{kind}`"))?;
    let amount = match (goal.op, goal.n) {
        (Some(Op::Exact), Some(n)) => Amount::Exactly(n),
        (Some(Op::AtLeast), Some(n)) => Amount::AtLeast(n),
        _ => bail!("a kind needs `n` and `op`"),
    };
    Ok(Goal::from_parts(Some((measure, amount)), clear))
}

fn read_set(name: &str) -> Result<PuyoSet> {
    let only = Puyo::COLORS.iter().copied().chain([Puyo::Garbage]).map(PuyoSet::Only);
    let mut sets = only.chain([PuyoSet::All, PuyoSet::Colored]);
    let set = sets.find(|&set| set_name(set).eq_ignore_ascii_case(name) || set.name() == name);
    set.with_context(|| format!("`{name}` is none of all, colour, garbage, R, G, B, Y and P"))
}

fn set_name(set: PuyoSet) -> String {
    match set {
        PuyoSet::Colored => "colour".into(),
        PuyoSet::Only(color) if color != Puyo::Garbage => color.to_string(),
        _ => set.name().into(),
    }
}

/// The `field`, `steps` and `goal` of a link.
pub(super) fn write_link(link: &Link) -> Value {
    let steps: Vec<_> = link.steps.iter().map(write_step).collect();
    json!({ "field": link.field.lines(), "steps": steps, "goal": link.goal.map(write_goal) })
}

fn write_step(step: &LinkStep) -> StepJson {
    match *step {
        LinkStep::Pair(pair, mv) => StepJson {
            pair: Some(pair.to_string()),
            place: mv.map(|mv| mv.to_string()),
            garbage: None,
        },
        LinkStep::Garbage(garbage) => {
            StepJson { garbage: Some(garbage.columns().into()), ..StepJson::default() }
        }
        _ => StepJson::default(),
    }
}

fn write_goal(goal: Goal) -> GoalJson {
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
