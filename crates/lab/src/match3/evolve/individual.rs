//! Playing one level of the population, and saying how good it is.

use popcade_games::AnySetup;
use popcade_games::match3::Setup;
use popcade_games::match3::draft::Draft;

use super::mutator::Mutator;
use super::{Evolution, PlayFn};
use crate::playtest::{BadChoice, Playtest, Report, Tally};

/// Standard errors in a level's favour, and against it.
const HOPEFUL: f64 = -1.0;
const WARY: f64 = 1.0;
/// A shuffle in every game, and a stuck game in every hundred, as untidiness.
const SHUFFLE: f64 = 1.0;
const STUCK: f64 = 100.0;

/// A level that has been played.
#[derive(Clone)]
pub(super) struct Individual {
    pub(super) draft: Draft,
    pub(super) file: String,
    pub(super) level: Setup,
    pub(super) untidiness: f64,
    pub(super) tally: Tally,
    /// Its figure less the one wanted, so above 0 if it is too easy.
    pub(super) excess: f64,
    pub(super) hopeful_cost: f64,
    pub(super) wary_cost: f64,
}

/// Some games that a level is to play.
pub(super) struct LevelBatch {
    draft: Draft,
    untidiness: f64,
    /// The level's place in the population, unless it is new.
    pub(super) place: Option<usize>,
    /// The level with all its games so far, once it has played one.
    pub(super) individual: Option<Individual>,
    pub(super) games_left: u64,
}

impl LevelBatch {
    pub(super) fn first(draft: Draft, untidiness: f64, games: u64) -> LevelBatch {
        LevelBatch { draft, untidiness, place: None, individual: None, games_left: games }
    }

    pub(super) fn further(individual: &Individual, place: usize, games: u64) -> LevelBatch {
        let first = LevelBatch::first(individual.draft.clone(), individual.untidiness, games);
        LevelBatch { place: Some(place), individual: Some(individual.clone()), ..first }
    }

    /// The level after `games` more; `None` if the draft is no sound level, or no game of it ended.
    pub(super) fn play(
        &self,
        games: u64,
        evolution: &Evolution,
        mutator: &Mutator,
        play: PlayFn<'_>,
    ) -> Result<Option<Individual>, BadChoice> {
        let earlier = self.individual.as_ref();
        let written = || mutator.write(&self.draft).ok();
        let known = earlier.map(|individual| (individual.level.clone(), individual.file.clone()));
        let Some((level, file)) = known.or_else(written) else { return Ok(None) };
        // Half of all seeds lie between these and those of the candidates' tests.
        let played = earlier.map_or(0, |individual| individual.tally.games());
        let seed = (evolution.seed ^ 1 << 63).wrapping_add(played);
        let playtest = Playtest::new().seed(seed).games(games).threads(1).overtime(0);
        let mut tally = play(&playtest.progress(&evolution.progress), &level)?;
        if let Some(earlier) = earlier {
            tally.merge(&earlier.tally).expect("both are of one level and bot");
        }
        let report = tally.report();
        Ok((report.games > 0).then(|| Individual {
            draft: self.draft.clone(),
            file,
            level,
            untidiness: self.untidiness,
            tally,
            excess: evolution.figure(&report) - evolution.difficulty.wanted(),
            hopeful_cost: cost(evolution, self.untidiness, &report, HOPEFUL),
            wary_cost: cost(evolution, self.untidiness, &report, WARY),
        }))
    }
}

/// How bad a level is, if its miss is `doubt` standard errors more than was measured.
pub(super) fn cost(evolution: &Evolution, untidiness: f64, report: &Report, doubt: f64) -> f64 {
    let Evolution { difficulty, tolerance, .. } = *evolution;
    let wanted = difficulty.wanted();
    let games = report.games.max(1) as f64;
    let error = standard_error(wanted, report.games);
    let off = evolution.figure(report) - wanted;
    // Where every game is won, or none, how easily or how narrowly still shows the way.
    let slope = 1.0 + if off > 0.0 { report.moves_left_share } else { shortfall(report) };
    let miss = (off.abs() + doubt * error).max(0.0) / tolerance;
    // Near the target looks decide; further off, little but the miss does.
    let far = 4.0 * slope * (miss - 0.4).max(0.0);
    0.5 * miss
        + far
        + untidiness
        + SHUFFLE * report.shuffles_per_game
        + STUCK * report.stuck as f64 / games
}

/// That of a figure near `wanted`, measured in so many `games`.
pub(super) fn standard_error(wanted: f64, games: u64) -> f64 {
    ((wanted * (1.0 - wanted)).max(0.01) / games.max(1) as f64).sqrt()
}

/// The share of its goals that a loss lacks.
fn shortfall(report: &Report) -> f64 {
    let AnySetup::Match3(level) = report.level() else { return 0.0 };
    let lacking = level.goals().filter_map(|(name, amount)| {
        let blocker = report.blockers.iter().find(|blocker| blocker.name == name)?;
        Some((blocker.share * blocker.mean_left? / amount as f64).min(1.0))
    });
    lacking.sum::<f64>() / level.goals().len() as f64
}
