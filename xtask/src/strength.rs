//! The long measures of Puyo's solver, chain builder and match bot, and of the search in SameGame.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use serde_json::{Value, json};

use crate::workspace::{Popcade, json_lines, read_text};

#[derive(Subcommand)]
pub(crate) enum Task {
    /// Solve the Puyo puzzles of six pairs or more, and check and time each
    Puzzles {
        /// The folder that holds puyo/nazo.jsonl
        data: PathBuf,
        /// The seconds that one puzzle may take
        #[arg(long, default_value_t = 600)]
        time_limit: u32,
    },
    /// Count the games in which Puyo's chain builder fires 100,000 points
    Builder {
        /// The number of games
        #[arg(long, default_value_t = 200)]
        games: u64,
        /// The first game's seed. The bot was tuned on seeds from 10,000
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// The bot, such as search:100000 for another budget
        #[arg(long, default_value = "search")]
        bot: String,
    },
    /// Check that Puyo's match bot beats `greedy` in 95% of matches, and `solo` in 75%
    Versus {
        /// The number of matches against each
        #[arg(long, default_value_t = 200)]
        games: u64,
        /// The first match's seed. The bot was tuned on seeds from 10,000
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// The bot, such as search:50000 for another budget
        #[arg(long, default_value = "search")]
        bot: String,
        /// The builder that ignores it, such as solo:10000 for a quicker one
        #[arg(long, default_value = "solo")]
        solo: String,
    },
    /// Total the scores of a bot on the 20 standard SameGame boards, and time each
    Samegame {
        /// The folder that holds match3/samegame.jsonl
        data: PathBuf,
        /// The bot
        #[arg(long, default_value = "search:700000")]
        bot: String,
    },
}

impl Task {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Task::Puzzles { data, time_limit } => puzzles(&data, time_limit),
            Task::Builder { games, seed, bot } => builder(games, seed, &bot),
            Task::Versus { games, seed, bot, solo } => versus(games, seed, &bot, &solo),
            Task::Samegame { data, bot } => samegame(&data, &bot),
        }
    }
}

fn puzzles(data: &Path, time_limit: u32) -> Result<()> {
    let text = read_text(&data.join("puyo/nazo.jsonl"))?;
    let steps = |case: &Value| case["steps"].as_array().map_or(0, Vec::len);
    let mut cases = json_lines(&text)?;
    cases.retain(|case| steps(case) > 5);
    cases.sort_by_key(steps);
    let popcade = Popcade::build()?;
    let scratch = tempfile::NamedTempFile::new()?;
    let mut partial = 0;
    println!("{:<16} steps  solutions  listed  seconds", "puzzle");
    for case in &cases {
        // Alone, rather than in a batch, a puzzle gets every core.
        fs::write(&scratch, case.to_string())?;
        let link = &popcade.json("puyo url --to pon2 --batch", &[&scratch.path()])?[0]["url"];
        let solve = format!("puyo solve --json --time-limit {time_limit}");
        let start = Instant::now();
        let output = popcade.command(&solve, &[&link.as_str().unwrap_or("")]).output()?;
        let seconds = start.elapsed().as_secs_f64();
        let answer: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        let id = case["id"].as_str().unwrap_or("");
        let found = answer["solution_count"].to_string();
        let listed = case["solutions"].as_array().map_or(0, Vec::len);
        let mark = if answer["complete"] == true { "" } else { "  partial" };
        println!("{id:<16} {:>5}  {found:>9}  {listed:>6}  {seconds:>7.2}{mark}", steps(case));
        match mark {
            "" => check_solutions(case, &answer)?,
            _ => partial += 1,
        }
    }
    println!("{} puzzles solved, {partial} cut short", cases.len() - partial);
    Ok(())
}

/// A case lists the first 20 of its solutions, or some of them if their count is unknown.
pub(crate) fn check_solutions(case: &Value, answer: &Value) -> Result<()> {
    let list = |value: &Value| value["solutions"].as_array().cloned();
    let (listed, found) = list(case).zip(list(answer)).with_context(|| format!("{answer}"))?;
    let agrees = match case["solution_count"].as_u64() {
        Some(count) => found.len() as u64 == count && found.starts_with(&listed),
        None => listed.iter().all(|solution| found.contains(solution)),
    };
    let counted = answer["solution_count"] == json!(found.len());
    ensure!(agrees && counted, "{} should give {}, not {answer}", case["id"], case["solutions"]);
    Ok(())
}

/// The rule under which ama, the strongest public builder, is measured.
const BUILDER_LEVEL: &str = r#"
game = "puyo"
moves = 50
colors = 4
visible_pairs = 2

[goals]
chain_score = 80000
"#;

fn builder(games: u64, seed: u64, bot: &str) -> Result<()> {
    let popcade = Popcade::build()?;
    let level = tempfile::NamedTempFile::new()?;
    fs::write(&level, BUILDER_LEVEL)?;
    let record = format!("record --json --bot {bot} --seed {seed} --games {games}");
    let results = popcade.json(&record, &[&level.path()])?;
    ensure!(games > 0 && results.len() as u64 == games, "{} games were played", results.len());
    let sorted = |key: &str| {
        let mut values: Vec<u64> = results.iter().filter_map(|game| game[key].as_u64()).collect();
        values.sort_unstable();
        values
    };
    let scores = sorted("best_chain_score");
    for points in [80_000, 90_000, 100_000] {
        let reached = scores.iter().filter(|&&score| score >= points).count();
        let share = 100.0 * reached as f64 / games as f64;
        println!("{points:>7} points: {reached} of {games} games ({share:.1}%)");
    }
    for key in ["best_chain_score", "best_chain", "moves"] {
        let values = sorted(key);
        let median = values[values.len() / 2];
        let most = values[values.len() - 1];
        println!("{key}: median {median}, most {most}");
    }
    Ok(())
}

fn versus(games: u64, seed: u64, bot: &str, solo: &str) -> Result<()> {
    let popcade = Popcade::build()?;
    let playtest = format!("playtest puyo-versus --json --bot {bot} --seed {seed} --games {games}");
    let mut missed = Vec::new();
    for (opponent, percent) in [("greedy", 95), (solo, 75)] {
        let report = &popcade.json(&playtest, &[&"--opponent", &opponent])?[0];
        let count = |key: &str| report[key].as_u64().with_context(|| format!("no `{key}`"));
        let wins = count("wins")?;
        println!("{opponent}: {wins} wins, {} losses, {} draws", count("losses")?, count("draws")?);
        if 100 * wins < percent * games {
            missed.push(format!("{percent}% against {opponent}"));
        }
    }
    ensure!(missed.is_empty(), "{bot} falls short of {}", missed.join(" and "));
    Ok(())
}

fn samegame(data: &Path, bot: &str) -> Result<()> {
    const PUBLISHED: [&str; 2] = ["selective_nrpa_2016", "js_games_record_2016"];
    let text = read_text(&data.join("match3/samegame.jsonl"))?;
    let popcade = Popcade::build()?;
    let level = tempfile::NamedTempFile::new()?;
    let record = format!("record --json --threads 1 --seed 1 --bot {bot}");
    let mut totals = [0; 3];
    println!("board   score    NRPA  record  seconds");
    for case in json_lines(&text)? {
        let rows: Vec<String> = serde_json::from_value(case["rows"].clone())?;
        let board = rows.join("/");
        fs::write(&level, format!("game = 'match3'\nmode = 'samegame'\nboard = '{board}'"))?;
        let start = Instant::now();
        let game = &popcade.json(&record, &[&level.path()])?[0];
        let seconds = start.elapsed().as_secs_f64();
        print!("{:>5}", case["position"].to_string());
        let scores = [&game["score"], &case["scores"][PUBLISHED[0]], &case["scores"][PUBLISHED[1]]];
        for (total, score) in totals.iter_mut().zip(scores) {
            let score = score.as_u64().context("a score is missing")?;
            print!("{score:>8}");
            *total += score;
        }
        println!("{seconds:>9.1}");
    }
    println!("total{:>8}{:>8}{:>8}", totals[0], totals[1], totals[2]);
    Ok(())
}
