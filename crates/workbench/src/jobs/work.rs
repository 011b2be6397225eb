//! The kinds of long work, each with the defaults of its command.

use std::sync::Arc;

use popcade::bots::StandardBot;
use popcade::evolve::{Candidate, Difficulty, Evolution, EvolveError, Evolved};
use popcade::pages::Playtests;
use popcade::playtest::{Playtest, Report};
use popcade::puyo::{Generator, Move, Solution, Solutions, Solver};
use popcade::replay::{Source, Verifier};
use popcade::tune::{Request, Tuner};
use popcade::{Job, Progress};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::message::{Bytes, Error, data_of};
use crate::puyo::Question;

const MAX_CANDIDATES: usize = 20;
/// The others are only counted.
const SOLUTIONS_LISTED: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Order {
    Playtest {
        text: String,
        bot: String,
        games: u64,
        seed: Option<u64>,
    },
    Tune {
        text: String,
        bot: String,
        rate: f64,
        games: Option<u64>,
    },
    Evolve(EvolveOrder),
    Solve(Question),
    Generate {
        #[serde(flatten)]
        question: Question,
        pairs: u32,
        colors: Option<u32>,
        seed: u64,
    },
    Verify {
        replay: Bytes,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EvolveOrder {
    text: String,
    bot: String,
    rate: f64,
    candidates: Option<usize>,
    #[serde(default)]
    locks: Vec<String>,
    #[serde(default)]
    free_moves: bool,
    symmetry: Option<String>,
    budget: Option<u64>,
    test_games: Option<u64>,
    #[serde(default)]
    seed: u64,
}

/// The library does not slice tuning, generating or verifying, so each is one slice that can be cancelled.
pub(super) enum Work {
    Sliced(Job),
    Tune { tuner: Tuner, request: Request, bot: StandardBot, progress: Progress },
    Generate { generator: Generator, progress: Progress },
    Verify { replay: Arc<[u8]>, progress: Progress },
}

/// How the work stands after a slice.
pub(super) struct Slice {
    pub is_over: bool,
    /// The result so far.
    pub result: Value,
}

impl Slice {
    fn last(result: Value) -> Slice {
        Slice { is_over: true, result }
    }
}

impl Work {
    pub(super) fn new(order: Order) -> Result<Work, Error> {
        let progress = Progress::new();
        Ok(match order {
            Order::Playtest { text, bot, games, seed } => {
                let settings = Playtest::new().games(games.max(1)).seed(seed.unwrap_or(0));
                Work::Sliced(Job::playtest(&settings, &text.parse()?, bot.parse()?))
            }
            Order::Tune { text, bot, rate, games } => {
                let request = Request::new("", text.parse()?, rate);
                let request = request.map_err(|error| Error::new("text", error))?;
                let mut tuner = Tuner::new().progress(&progress);
                if let Some(games) = games {
                    tuner = tuner.games(games.max(1));
                }
                Work::Tune { tuner, request, bot: bot.parse()?, progress }
            }
            Order::Evolve(order) => Work::Sliced(order.start()?),
            Order::Solve(question) => {
                let job = Job::solve(&Solver::new(), &question.position()?.setup()?);
                Work::Sliced(job.map_err(|error| Error::new("text", error))?)
            }
            Order::Generate { question, pairs, colors, seed } => {
                let goal = question.position()?.link().goal;
                let goal = goal.ok_or_else(|| Error::new("text", "a puzzle needs a goal"))?;
                let mut generator = Generator::new(goal).pairs(pairs).seed(seed);
                if let Some(colors) = colors {
                    generator = generator.colors(colors);
                }
                Work::Generate { generator: generator.threads(1).progress(&progress), progress }
            }
            Order::Verify { replay } => Work::Verify { replay: replay.0.into(), progress },
        })
    }

    pub(super) fn progress(&self) -> &Progress {
        match self {
            Work::Sliced(job) => job.progress(),
            Work::Tune { progress, .. }
            | Work::Generate { progress, .. }
            | Work::Verify { progress, .. } => progress,
        }
    }

    /// Does a slice.
    pub(super) fn advance(&mut self, steps: u64) -> Result<Slice, Error> {
        match self {
            Work::Sliced(job) => {
                job.advance(steps);
                let result = job.report().map(playtest);
                let result = result.or_else(|| job.evolved().map(evolved));
                let result = result.or_else(|| job.solutions().map(solved));
                Ok(Slice { is_over: job.is_over(), result: result.into() })
            }
            Work::Tune { tuner, request, bot, .. } => {
                Ok(Slice::last(json!(tuner.run(std::slice::from_ref(request), *bot).first())))
            }
            Work::Generate { generator, .. } => {
                let made = generator.generate().map_err(|error| Error::new("text", error))?;
                let puzzle = made.puzzles.first().map(|puzzle| {
                    json!({ "level": puzzle.setup.to_string(), "difficulty": puzzle.difficulty })
                });
                Ok(Slice::last(puzzle.into()))
            }
            Work::Verify { replay, progress } => {
                let source = Source::bytes(Arc::clone(replay));
                let report = Verifier::new().progress(progress).verify(source)?;
                let text = report.to_string();
                Ok(Slice::last(
                    json!({ "report": report, "summary": report.summary(), "text": text }),
                ))
            }
        }
    }
}

impl EvolveOrder {
    fn start(self) -> Result<Job, Error> {
        let candidates = self.candidates.unwrap_or(1).clamp(1, MAX_CANDIDATES);
        let mut evolution = Evolution::new(Difficulty::PassRate(self.rate));
        evolution = evolution.seed(self.seed).candidates(candidates);
        for lock in &self.locks {
            evolution = evolution.lock(lock.parse()?);
        }
        if self.free_moves {
            evolution = evolution.free_moves();
        }
        if let Some(symmetry) = &self.symmetry {
            evolution = evolution.symmetry(symmetry.parse()?);
        }
        if let Some(games) = self.budget {
            evolution = evolution.budget(games);
        }
        if let Some(games) = self.test_games {
            evolution = evolution.test_games(games);
        }
        Job::evolution(&evolution, &self.text, self.bot.parse()?).map_err(|error| match error {
            EvolveError::Level(error) => error.into(),
            other => Error::new("text", other),
        })
    }
}

fn playtest(report: Report) -> Value {
    let mut page = Playtests::new("");
    page.add(report.name.as_deref().unwrap_or(""), &report, None);
    json!({ "report": report, "level": data_of(&page.page())["levels"][0] })
}

fn evolved(evolved: Evolved) -> Value {
    let candidate = |candidate: &Candidate| {
        json!({
            "text": candidate.file,
            "changes": candidate.changes,
            "rate": candidate.report.pass_rate,
            "interval": candidate.report.pass_rate_interval,
            "games": candidate.report.games,
            "meetsTarget": candidate.meets_target,
        })
    };
    json!({
        "candidates": Value::from_iter(evolved.candidates.iter().map(candidate)),
        "levelsTried": evolved.levels_tried,
        "partial": evolved.is_partial,
    })
}

fn solved(solutions: Solutions) -> Value {
    let solution = |solution: &Solution| {
        let moves = Value::from_iter(solution.moves().iter().map(Move::to_string));
        json!({ "text": solution.to_string(), "moves": moves })
    };
    json!({
        "count": solutions.found.len(),
        "complete": solutions.complete,
        "solutions": Value::from_iter(solutions.found.iter().take(SOLUTIONS_LISTED).map(solution)),
    })
}
