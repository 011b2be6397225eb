//! Verifying, playtests, questions about positions, and other engines' logs. Reports go as JSON.

#![expect(unreachable_pub, reason = "wasm-bindgen exports only functions that are `pub`")]

use popcade::laws::Laws;
use popcade::maid::TypedHand;
use popcade::puyo::{ChainQuery, Field, HiddenGarbage};
use popcade::replay::{Options, Source, Verifier};
use popcade::{Job, Setup};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::error::{Error, Result};

/// The report as JSON, and then in words.
#[wasm_bindgen]
pub fn verify(
    replay: Vec<u8>,
    level: Option<String>,
    seed: Option<u64>,
    score: Option<u64>,
    allow_boosters: bool,
    budget: Option<u64>,
) -> Result<Vec<String>> {
    let level = level.as_deref().map(str::parse::<Setup>).transpose()?;
    let mut verifier = Verifier::new().claim(level, seed, score).allow_boosters(allow_boosters);
    if let Some(budget) = budget {
        verifier = verifier.budget(budget);
    }
    let report = verifier.verify(Source::bytes(replay))?;
    Ok(vec![json(&report), report.summary()])
}

#[wasm_bindgen]
pub struct Playtest(Job);

#[wasm_bindgen]
impl Playtest {
    pub fn start(
        level: &str,
        bot: &str,
        games: u32,
        seed: u64,
        overtime: Option<u32>,
    ) -> Result<Playtest> {
        let mut settings =
            popcade::playtest::Playtest::new().games(games.into()).seed(seed).threads(1);
        if let Some(overtime) = overtime {
            settings = settings.overtime(overtime);
        }
        Ok(Playtest(Job::playtest(&settings, &level.parse()?, bot.parse()?)))
    }

    pub fn advance(&mut self, games: u32) -> bool {
        self.0.advance(games.into())
    }

    pub fn report(&self) -> String {
        json(&self.0.report())
    }
}

#[wasm_bindgen]
pub fn chain(field: &str, settle: bool, clears_hidden_garbage: Option<bool>) -> Result<String> {
    let mut query = ChainQuery::new(&field.parse()?).settle(settle).steps(true);
    if let Some(clears) = clears_hidden_garbage {
        let rule = if clears { HiddenGarbage::Cleared } else { HiddenGarbage::Survives };
        query = query.hidden_garbage(rule);
    }
    Ok(json(&query.run()?))
}

/// For `cargo xtask bench`, which times chains apart from reading their fields.
#[wasm_bindgen]
pub struct Fields(Vec<Field>);

#[wasm_bindgen]
impl Fields {
    pub fn parse(texts: Vec<String>) -> Result<Fields> {
        Ok(Fields(texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?))
    }

    pub fn scores(&self) -> Vec<u32> {
        self.0.iter().map(|&field| { field }.resolve(HiddenGarbage::Survives).score).collect()
    }
}

#[wasm_bindgen]
pub fn pairs(hand: &str) -> Result<String> {
    Ok(json(&hand.parse::<TypedHand>()?.pairs()))
}

/// Each law spelt out, as a log needs it.
#[wasm_bindgen]
pub fn laws(text: &str) -> Result<Vec<String>> {
    let laws: Laws = text.parse().map_err(|error| Error::new("bad_log", error))?;
    Ok(laws.as_slice().iter().map(ToString::to_string).collect())
}

#[wasm_bindgen]
pub fn pack(log: &str) -> Result<Vec<u8>> {
    let mut replay = Vec::new();
    popcade::replay::pack(log.as_bytes(), &mut replay, Options::new())?;
    Ok(replay)
}

fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report's keys are text")
}
