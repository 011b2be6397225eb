//! Chains, placements, links and puzzles against the public data.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{Check, Suite};
use crate::strength::check_solutions;
use crate::workspace::{build_release, json_lines, run};

pub(super) const CHECKS: &[Check] = &[
    ("puyo judge", |suite| suite.batch("puyo chain", "puyo/judge.jsonl", &["chains"])),
    ("puyo judge-floating", |suite| one_by_one(suite, "puyo/judge-floating.jsonl")),
    ("puyo judge-public", |suite| one_by_one(suite, "puyo/judge-public.jsonl")),
    ("puyo tsu", |suite| suite.batch("puyo chain", "puyo/tsu.jsonl", &CHAIN_KEYS)),
    ("puyo tsu hidden garbage", hidden_garbage),
    ("puyo reach", reach),
    ("puyo urls", urls),
    ("puyo nazo links", nazo_links),
    ("puyo nazo", nazo),
    ("puyo nazo hard garbage", nazo_hard),
];

const CHAIN_KEYS: [&str; 3] = ["chains", "score", "final"];
const LINK_KEYS: [&str; 3] = ["field", "steps", "goal"];

/// The answers of `command --batch`, refusals included.
fn answers(suite: &Suite, command: &str, cases: &[Value], cpu_path: &str) -> Result<Vec<Value>> {
    let mut file = tempfile::NamedTempFile::new()?;
    cases.iter().try_for_each(|case| writeln!(file, "{case}"))?;
    let mut command = suite.popcade.command(command, &[&"--batch", &file.path()]);
    let output = command.env("POPCADE_CPU", cpu_path).output()?;
    let answers = json_lines(&String::from_utf8(output.stdout)?)?;
    ensure!(answers.len() == cases.len(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(answers)
}

fn agree(case: &Value, answer: &Value, keys: &[&str]) -> Result<()> {
    for key in keys {
        ensure!(case[key] == answer[key], "`{key}` should be {}, in {answer}", case[key]);
    }
    Ok(())
}

/// As the judge runs a solution: a field in a file, and a bare number out.
fn one_by_one(suite: &Suite, file: &str) -> Result<usize> {
    let cases = suite.cases(file)?;
    for (case, line) in cases.iter().zip(1..) {
        let rows: Vec<String> = serde_json::from_value(case["field"].clone())?;
        let mut field = tempfile::NamedTempFile::new()?;
        writeln!(field, "{}", rows.join("\n"))?;
        let printed = suite.popcade.text("puyo chain", &[&field.path()])?;
        ensure!(printed == format!("{}\n", case["chains"]), "line {line} gives {printed:?}");
    }
    Ok(cases.len())
}

/// The other rule changes exactly the cases that are marked.
fn hidden_garbage(suite: &Suite) -> Result<usize> {
    let cases = suite.cases("puyo/tsu.jsonl")?;
    let answers = answers(suite, "puyo chain --hidden-garbage cleared", &cases, "")?;
    for ((case, answer), line) in cases.iter().zip(&answers).zip(1..) {
        let differs = agree(case, answer, &CHAIN_KEYS).is_err();
        ensure!(differs == (case["hidden_garbage_matters"] == true), "line {line}: {answer}");
    }
    Ok(cases.len())
}

fn reach(suite: &Suite) -> Result<usize> {
    const ORDER: &str = "1N 2N 3N 4N 5N 6N 12 23 34 45 56 1S 2S 3S 4S 5S 6S 21 32 43 54 65";
    let cases = suite.cases("puyo/reach.jsonl")?;
    for (case, answer) in cases.iter().zip(answers(suite, "puyo moves", &cases, "")?) {
        let digits = case["pon2"].as_str().context("a case has no `pon2`")?.chars();
        let allowed = ORDER.split(' ').zip(digits).filter(|&(_, digit)| digit == '1');
        let allowed: Vec<_> = allowed.map(|(name, _)| name).collect();
        ensure!(answer["moves"] == json!(allowed), "{} gives {answer}", case["heights"]);
    }
    Ok(cases.len())
}

/// Every link is read, or refused by name; and what is read survives its own site's writer.
fn urls(suite: &Suite) -> Result<usize> {
    let cases = suite.cases("puyo/urls.jsonl")?;
    for (case, answer) in cases.iter().zip(answers(suite, "puyo url", &cases, "")?) {
        if case["field"].to_string().contains('I') {
            let refusal = answer["error"].as_str().unwrap_or("");
            ensure!(refusal.contains("iron"), "{} gives {answer}", case["url"]);
            continue;
        }
        agree(case, &answer, &["format", "field", "steps", "goal"])?;
        if !case["replay"].is_null() {
            agree(case, &answer, &["replay"])?;
        }
        round_trip(suite, answer["format"].as_str().unwrap_or(""), std::slice::from_ref(case))?;
    }
    Ok(cases.len())
}

fn round_trip(suite: &Suite, site: &str, cases: &[Value]) -> Result<()> {
    let written = answers(suite, &format!("puyo url --to {site}"), cases, "")?;
    let links: Vec<_> = written.iter().map(|answer| json!({ "url": answer["url"] })).collect();
    let read = answers(suite, "puyo url", &links, "")?;
    for ((case, written), read) in cases.iter().zip(&written).zip(&read) {
        let whole = written["dropped"] == json!([]);
        ensure!(whole || site == "ishikawa" && case["goal"]["clear"].is_string(), "{written}");
        agree(case, read, &LINK_KEYS[..if whole { 3 } else { 2 }])?;
    }
    Ok(())
}

fn nazo_links(suite: &Suite) -> Result<usize> {
    let cases = suite.cases("puyo/nazo.jsonl")?;
    let link = |case: &Value| {
        let url = format!("https://ishikawapuyo.net/simu/pn.html?{}", case["query"].as_str()?);
        Some((case.clone(), json!({ "url": url })))
    };
    let (linked, links): (Vec<_>, Vec<_>) = cases.iter().filter_map(link).unzip();
    for (case, answer) in linked.iter().zip(answers(suite, "puyo url", &links, "")?) {
        agree(case, &answer, &LINK_KEYS)?;
    }
    round_trip(suite, "ishikawa", &cases)?;
    round_trip(suite, "pon2", &cases)?;
    Ok(cases.len())
}

/// `cargo xtask puzzles` solves the longer ones.
fn nazo(suite: &Suite) -> Result<usize> {
    let mut cases = suite.cases("puyo/nazo.jsonl")?;
    cases.retain(|case| case["steps"].as_array().is_some_and(|steps| steps.len() <= 5));
    for cpu_path in ["", "portable"] {
        for (case, answer) in cases.iter().zip(answers(suite, "puyo solve", &cases, cpu_path)?) {
            check_solutions(case, &answer)?;
        }
    }
    Ok(cases.len())
}

/// No solutions are on record, but each puzzle was published as having one. Those of up to five
/// pairs are solved, and the plain engine plays every solution.
fn nazo_hard(suite: &Suite) -> Result<usize> {
    let cases = suite.cases("puyo/nazo-hard.jsonl")?;
    let read = answers(suite, "puyo url", &cases, "")?;
    round_trip(suite, "pon2", &read)?;
    let mut short = Vec::new();
    for (case, read) in cases.into_iter().zip(read) {
        let steps = read["steps"].as_array().with_context(|| format!("{read}"))?;
        if steps.iter().filter(|step| step["pair"].is_string()).count() <= 5 {
            short.push(case);
        }
    }
    let mut file = tempfile::NamedTempFile::new()?;
    for (case, answer) in short.iter().zip(answers(suite, "puyo solve", &short, "")?) {
        let url = case["url"].as_str().context("a case has no `url`")?;
        let solutions: Vec<String> = serde_json::from_value(answer["solutions"].clone())?;
        ensure!(!solutions.is_empty(), "{url} gives {answer}");
        solutions.iter().try_for_each(|solution| writeln!(file, "{url} {solution}"))?;
    }
    let checks = match std::env::var_os("POPCADE_CHECKS_BIN") {
        Some(path) => path.into(),
        None => build_release("popcade-checks", "popcade-checks")?,
    };
    run(Command::new(checks).arg("solutions").arg(file.path()))?;
    Ok(short.len())
}
