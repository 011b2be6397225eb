//! Fields and puzzles, from a data folder or made up.

use std::path::Path;

use anyhow::{Context, Result};
use popcade::Rng;
use popcade::puyo::{Amount, Field, Goal, Measure, Pair, Puyo, Setup};
use serde_json::Value;

use super::{RULE, plain};
use crate::Options;

fn cases(data: &Path, file: &str) -> Result<Vec<Value>> {
    let path = data.join("puyo").join(file);
    let text = std::fs::read_to_string(&path);
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn rows(case: &Value) -> Result<String> {
    Ok(serde_json::from_value::<Vec<String>>(case["field"].clone())?.join("/"))
}

/// Fields in a shuffled order, and their scores.
pub(crate) fn fields(options: &Options) -> Result<(Vec<Field>, Vec<u32>)> {
    let mut rng = Rng::new(1);
    let read =
        |case: &Value| Ok((rows(case)?.parse()?, serde_json::from_value(case["score"].clone())?));
    let once: Vec<(Field, u32)> = match &options.data {
        Some(data) => cases(data, "tsu.jsonl")?.iter().map(read).collect::<Result<_>>()?,
        None => {
            // As in the public data, a fifth are long chains and the rest are heaps.
            let field = |index| match index % 5 {
                0 => long_chain(13, &mut rng),
                _ => heap(6 + rng.below(8) as usize, &mut rng),
            };
            let scored = |field| (field, plain::chain_score(plain::cells_of(&field)));
            (0..2250).map(field).map(scored).collect()
        }
    };
    let mut all = once.repeat(options.scale as usize);
    rng.shuffle(&mut all);
    Ok(all.into_iter().unzip())
}

/// Columns of up to `height` random puyos.
fn heap(height: usize, rng: &mut Rng) -> Field {
    let mut field = Field::new();
    for column in 0..6 {
        for row in 0..height - rng.below(3) as usize {
            let puyo = if rng.below(12) == 0 { Puyo::Garbage } else { color(rng) };
            field.set(column, row, Some(puyo));
        }
    }
    field
}

fn color(rng: &mut Rng) -> Puyo {
    Puyo::COLORS[rng.below(4) as usize]
}

/// A heap that is recoloured a puyo at a time, so long as its chain gets no shorter.
fn long_chain(height: usize, rng: &mut Rng) -> Field {
    let mut best = heap(height, rng);
    let mut length = 0;
    for _ in 0..1500 {
        let mut field = best;
        let column = rng.below(6) as usize;
        field.set(column, rng.below(best.height(column) as u32) as usize, Some(color(rng)));
        let chain = { field }.resolve(RULE);
        if chain.length >= length {
            best = field;
            length = chain.length;
        }
    }
    best
}

/// Puzzles of five and six pairs: a tenth of those in the data, or all at a scale of 10.
pub(super) fn puzzles(options: &Options) -> Result<Vec<Setup>> {
    let Some(data) = &options.data else {
        let mut rng = Rng::new(2);
        return Ok(std::iter::repeat_with(|| made_up_puzzle(&mut rng))
            .flatten()
            .take(8 * options.scale as usize)
            .collect());
    };
    let mut cases = cases(data, "nazo.jsonl")?;
    let steps = |case: &Value| case["steps"].as_array().map_or(0, Vec::len);
    cases.retain(|case| (5..=6).contains(&steps(case)));
    cases.sort_by_key(steps);
    let sample = cases.iter().zip(0..).filter(|(_, index)| index % 10 < options.scale);
    sample.map(|(case, _)| Ok(level(case)?.parse()?)).collect()
}

/// A puzzle of the data as a level file.
fn level(case: &Value) -> Result<String> {
    let mut pairs = Vec::new();
    let mut drops = Vec::new();
    for step in case["steps"].as_array().context("a puzzle has no steps")? {
        match step["pair"].as_str() {
            Some(pair) => pairs.push(pair),
            None => {
                drops.push(format!("{{ after = {}, columns = {} }}", pairs.len(), step["garbage"]))
            }
        }
    }
    let set = |name: &str| match (name, name.chars().next().and_then(Puyo::from_letter)) {
        ("colour", _) => "colored",
        ("garbage", _) => "garbage",
        (_, color) => color.map_or("all", Puyo::name),
    };
    let goal = &case["goal"];
    let board = rows(case)?;
    let drops = drops.join(", ");
    let mut level =
        format!("game = 'puyo'\nboard = '{board}'\npairs = {pairs:?}\ngarbage = [{drops}]\n");
    if let Some(kind) = goal["kind"].as_str() {
        let op = if goal["op"] == "exact" { "exactly" } else { "at_least" };
        let color = goal["colour"].as_str().map(|name| format!(", color = '{}'", set(name)));
        level +=
            &format!("goals.{kind} = {{ {op} = {}{} }}\n", goal["n"], color.unwrap_or_default());
    }
    level.extend(goal["clear"].as_str().map(|name| format!("goals.clear = '{}'\n", set(name))));
    Ok(level)
}

/// A long chain with five pairs lifted off it, unless that leaves something to pop.
fn made_up_puzzle(rng: &mut Rng) -> Option<Setup> {
    let mut field = long_chain(8, rng);
    let goal = Goal::reach(Measure::Chain, Amount::Exactly({ field }.resolve(RULE).length));
    let mut pairs = Vec::new();
    for _ in 0..5 {
        let left = rng.below(5) as usize;
        let [axis, child] = [left, left + rng.below(2) as usize].map(|column| {
            let row = field.height(column).checked_sub(1)?;
            let puyo = field.get(column, row);
            field.set(column, row, None);
            puyo
        });
        pairs.insert(0, Pair::new(axis?, child?)?);
        ({ field }.resolve(RULE).length == 0).then_some(())?;
    }
    Setup::builder().field(field).pairs(pairs).goal(goal).build().ok()
}
