//! Breeding a level until a bot finds it as hard as its designer wants.
//!
//! The `mutator` makes variants within the designer's constraints, `tidiness` says how untidy each
//! is, and the `population` plays them and chooses. Only sums, products and square roots of floats
//! steer the search, so every machine finds the same levels.

mod changes;
mod constraints;
mod direction;
mod individual;
mod mutator;
mod population;
mod run;
mod shapes;
#[cfg(test)]
mod tests;
mod tidiness;

use popcade_games::TextError;
use popcade_games::match3::{Cell, Game, Mode, Setup};
use serde::Serialize;

use crate::calibrate::{Calibration, Prediction};
use crate::playtest::{BadChoice, Playtest, Report, Tally};
use crate::{AnyBot, Bot, Progress, StandardBot};
use constraints::Constraints;
pub use constraints::{Lock, Symmetry};
pub(crate) use run::EvolutionRun;

/// How hard a level should be for a bot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Difficulty {
    /// The share of games won.
    PassRate(f64),
    /// The mean of moves left ÷ moves allowed, a loss counting 0.
    MovesLeftShare(f64),
}

impl Difficulty {
    fn wanted(self) -> f64 {
        let (Difficulty::PassRate(wanted) | Difficulty::MovesLeftShare(wanted)) = self;
        wanted
    }
}

/// A genetic algorithm over a level's shape, elements, colours and goals. It prefers the smallest
/// change in the direction of the target, and keeps some of each element that the level has, at
/// each of its strengths.
///
/// The same level, settings and seed give the same candidates, on any number of threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Evolution {
    difficulty: Difficulty,
    tolerance: f64,
    constraints: Constraints,
    candidates: usize,
    seed: u64,
    budget: Option<u64>,
    test_games: Option<u64>,
    threads: usize,
    progress: Progress,
    is_random_search: bool,
    /// Through which a pass rate is the players'.
    calibration: Option<Calibration>,
}

/// What an [`Evolution`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evolved {
    /// The pass rate or moves left share that was asked for.
    pub target: f64,
    /// The best first. There are fewer than were asked for if no more distinct ones were found,
    /// and none only if it was cancelled before any level had been played.
    pub candidates: Vec<Candidate>,
    /// The levels that were played.
    pub levels_tried: u64,
    /// The games played on them, without the candidates' tests.
    pub games: u64,
    /// Whether it was cancelled. The candidates are then the best so far, with shorter tests.
    pub is_partial: bool,
}

impl Evolved {
    /// What `popcade match3 evolve --json` prints for one of the candidates, saved as `level`.
    pub fn summary<'a>(
        &self,
        candidate: &'a Candidate,
        level: &'a str,
    ) -> impl Serialize + use<'a> {
        Summary {
            level,
            target: self.target,
            met: candidate.meets_target,
            changes: &candidate.changes,
            changed_cells: candidate.changed_cells.iter().map(|at| [at.row, at.column]).collect(),
            cost: candidate.cost,
            levels_tried: self.levels_tried,
            search_games: self.games,
            interrupted: self.is_partial,
            report: &candidate.report,
            prediction: candidate.prediction,
        }
    }
}

#[derive(Serialize)]
struct Summary<'a> {
    level: &'a str,
    target: f64,
    met: bool,
    changes: &'a [String],
    changed_cells: Vec<[u8; 2]>,
    cost: f64,
    levels_tried: u64,
    search_games: u64,
    interrupted: bool,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    prediction: Option<Prediction>,
}

/// An evolved level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The designer's file with the changes made, and its comments kept.
    pub file: String,
    /// The level of that file.
    pub level: Setup,
    /// All that differs from the designer's level, in words such as `colors 5 to 4`.
    pub changes: Vec<String>,
    /// The cells that differ in any layer, in reading order.
    pub changed_cells: Vec<Cell>,
    /// Its test, on seeds that played no part in finding it.
    pub report: Report,
    /// What is expected of players, if it was evolved through a calibration.
    pub prediction: Option<Prediction>,
    /// The test's pass rate or moves left share, or the predicted rate, whichever was asked for.
    pub figure: f64,
    /// Whether that is within the tolerance.
    pub meets_target: bool,
    /// What the search minimised, worked out from the test.
    #[doc(hidden)]
    pub cost: f64,
}

/// Why an [`Evolution`] could not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvolveError {
    /// The level file has a fault.
    #[error(transparent)]
    Level(#[from] TextError),
    /// What was asked for does not suit the level, for this reason.
    #[error("{0}")]
    Request(String),
    /// A bot of your own chose an illegal move.
    #[error(transparent)]
    Bot(#[from] BadChoice),
}

/// Plays a playtest of a level by the bot.
type PlayFn<'a> = &'a (dyn Fn(&Playtest, &Setup) -> Result<Tally, BadChoice> + Sync);

impl Evolution {
    /// The most candidates that can be asked for.
    const MAX_CANDIDATES: usize = 20;

    /// An evolution toward `difficulty` that may change all but the move limit.
    pub fn new(difficulty: Difficulty) -> Evolution {
        Evolution {
            difficulty,
            tolerance: 0.03,
            constraints: Constraints::default(),
            candidates: 1,
            seed: 0,
            budget: None,
            test_games: None,
            threads: 0,
            progress: Progress::new(),
            is_random_search: false,
            calibration: None,
        }
    }

    /// Counts a level this far from the target as meeting it; 0.03 by default.
    pub fn tolerance(self, tolerance: f64) -> Evolution {
        Evolution { tolerance, ..self }
    }

    /// Keeps some cells or a setting as they are. Locks add up.
    pub fn lock(mut self, lock: Lock) -> Evolution {
        self.constraints.locks.push(lock);
        self
    }

    /// Lets the move limit change too.
    pub fn free_moves(mut self) -> Evolution {
        self.constraints.frees_moves = true;
        self
    }

    /// Keeps this symmetry, in place of whichever the level has.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Evolution {
        self.constraints.symmetry = symmetry;
        self
    }

    /// Adds, moves and removes only these elements, each up to a number of pieces if one is given.
    /// The default is those that the level has; or jelly, crates and locks, if it has none.
    pub fn elements<'a>(
        mut self,
        elements: impl IntoIterator<Item = (&'a str, Option<usize>)>,
    ) -> Evolution {
        let owned = elements.into_iter().map(|(name, most)| (name.trim().to_lowercase(), most));
        self.constraints.elements = Some(owned.collect());
        self
    }

    /// Looks for this many levels that plainly differ from each other, up to 20.
    pub fn candidates(self, candidates: usize) -> Evolution {
        Evolution { candidates, ..self }
    }

    /// Decides which variants are tried. It is also the first seed of the candidates' tests.
    pub fn seed(self, seed: u64) -> Evolution {
        Evolution { seed, ..self }
    }

    /// Plays at most this many games in the search. The default for one candidate is 400,000, or
    /// 150,000 with `player` and `greedy`, and 20,000 with `search`; each further one adds half.
    pub fn budget(self, games: u64) -> Evolution {
        Evolution { budget: Some(games), ..self }
    }

    /// Tests each candidate on this many games; 10,000 by default, or 2,000 with `search`.
    pub fn test_games(self, games: u64) -> Evolution {
        Evolution { test_games: Some(games), ..self }
    }

    /// Uses this many threads, or one for each core if it is 0. The result stays the same.
    pub fn threads(self, threads: usize) -> Evolution {
        Evolution { threads, ..self }
    }

    /// Counts games in `progress`. If that is cancelled, the best levels so far are returned.
    pub fn progress(self, progress: &Progress) -> Evolution {
        Evolution { progress: progress.clone(), ..self }
    }

    /// Varies the designer's level afresh each time, to show what breeding is worth.
    pub fn random_search(self) -> Evolution {
        Evolution { is_random_search: true, ..self }
    }

    /// Evolves the level of a `file` for one of the bots that ship. A [`Setup`] gives its file
    /// with `to_string`.
    pub fn run(&self, file: &str, bot: StandardBot) -> Result<Evolved, EvolveError> {
        self.run_by(file, &bot.into())
    }

    /// As [`Evolution::run`], for a bot that may be one of your own. A forfeit counts as a loss,
    /// and such a bot gets as few games as `search`.
    pub fn run_by(&self, file: &str, bot: &AnyBot) -> Result<Evolved, EvolveError> {
        let games = UsualGames::usual_for(bot.standard().unwrap_or(StandardBot::SEARCH));
        self.evolve(file, games, &|playtest, level| Ok(playtest.run_by(level, bot)))
    }

    /// Evolves the level of a `file` to a pass rate of the players whom `calibration` predicts.
    pub fn run_calibrated(
        &self,
        file: &str,
        calibration: &Calibration,
    ) -> Result<Evolved, EvolveError> {
        let Difficulty::PassRate(wanted) = self.difficulty else {
            return Err(EvolveError::Request("a calibration predicts only pass rates".into()));
        };
        calibration.aim_for(wanted).map_err(EvolveError::Request)?;
        let evolution = Evolution { calibration: Some(calibration.clone()), ..self.clone() };
        evolution.run(file, calibration.bot())
    }

    /// Evolves the level of a `file` for a bot of your own, which reports call `name`.
    pub fn run_with(
        &self,
        file: &str,
        name: &str,
        bot: &impl Bot<Game>,
    ) -> Result<Evolved, EvolveError> {
        self.evolve(file, UsualGames::QUICK_BOT, &|playtest, level| {
            playtest.run_with(level, name, bot)
        })
    }

    fn evolve(
        &self,
        file: &str,
        usual: UsualGames,
        play: PlayFn<'_>,
    ) -> Result<Evolved, EvolveError> {
        let mut run = EvolutionRun::new(self, file, usual)?;
        while !run.is_over() {
            run.advance(u64::MAX, play)?;
        }
        Ok(run.evolved())
    }

    /// The beginning of what [`Evolution::run`] does.
    pub(crate) fn start(&self, file: &str, bot: StandardBot) -> Result<EvolutionRun, EvolveError> {
        EvolutionRun::new(self, file, UsualGames::usual_for(bot))
    }

    /// The figure of `report` that is to meet the target.
    fn figure(&self, report: &Report) -> f64 {
        match (self.difficulty, &self.calibration) {
            (Difficulty::PassRate(_), None) => report.pass_rate,
            (Difficulty::PassRate(_), Some(calibration)) => calibration.correct(report.pass_rate),
            (Difficulty::MovesLeftShare(_), _) => report.moves_left_share,
        }
    }

    fn check(&self, level: &Setup) -> Result<(), String> {
        let most = Evolution::MAX_CANDIDATES;
        let least = population::LEAST_BUDGET;
        let fault = if level.goals().len() == 0 {
            "the level has no [goals], so no game is won".into()
        } else if level.mode() == Mode::SameGame
            && !matches!(self.difficulty, Difficulty::PassRate(_))
        {
            "SameGame is played to its end, so it has no moves left share".into()
        } else if !(0.0..=1.0).contains(&self.difficulty.wanted()) {
            "the target must be from 0 to 1".into()
        } else if !(0.001..=1.0).contains(&self.tolerance) {
            "the tolerance must be from 0.001 to 1".into()
        } else if !(1..=most).contains(&self.candidates) {
            format!("ask for 1 to {most} candidates")
        } else if self.budget.is_some_and(|games| games < least) {
            format!("the budget must be at least {least} games")
        } else if self.test_games == Some(0) {
            "a test needs at least one game".into()
        } else {
            return Ok(());
        };
        Err(fault)
    }
}

/// The games to play when the designer does not say. Slower bots get fewer.
#[derive(Clone, Copy)]
struct UsualGames {
    search: u64,
    test: u64,
}

impl UsualGames {
    const QUICK_BOT: UsualGames = UsualGames { search: 400_000, test: 10_000 };

    fn usual_for(bot: StandardBot) -> UsualGames {
        match bot {
            StandardBot::Search(_) | StandardBot::Solo(_) => {
                UsualGames { search: 20_000, test: 2_000 }
            }
            StandardBot::Greedy | StandardBot::Player(_) => {
                UsualGames { search: 150_000, ..UsualGames::QUICK_BOT }
            }
            _ => UsualGames::QUICK_BOT,
        }
    }
}
