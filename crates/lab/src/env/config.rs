//! What environments play by.

use std::sync::Arc;

use popcade_games::{AnySetup, Rules};

use super::reward::WeightedSum;
use super::{Encoding, EnvError, ObservationWriter, Reward};

/// The levels, rewards and encoding of some environments. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct EnvConfig(pub(super) Arc<Settings>);

#[derive(Debug)]
pub(super) struct Settings {
    encoding: Arc<Encoding>,
    /// One for each level that is drawn.
    pub(super) writers: Vec<ObservationWriter>,
    pub(super) reward: WeightedSum,
    pub(super) on_illegal: OnIllegal,
}

/// What comes of an action that the mask forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnIllegal {
    /// It changes nothing and costs no move, but this many in a row truncate the episode.
    Ignore(u32),
    /// It terminates the episode, as a loss.
    End,
    /// It changes nothing, and is an [error](EnvError::Illegal).
    Raise,
}

/// The settings of an [`EnvConfig`], not yet checked.
#[derive(Clone, Debug)]
#[must_use]
pub struct EnvConfigBuilder {
    levels: Vec<AnySetup>,
    encoding: Option<Encoding>,
    reward: Option<Vec<(Reward, f64)>>,
    on_illegal: OnIllegal,
}

impl EnvConfig {
    /// Begins the settings of environments whose episodes are drawn evenly from `levels`.
    pub fn builder(levels: impl IntoIterator<Item = impl Into<AnySetup>>) -> EnvConfigBuilder {
        EnvConfigBuilder {
            levels: levels.into_iter().map(Into::into).collect(),
            encoding: None,
            reward: None,
            on_illegal: OnIllegal::Ignore(100),
        }
    }

    /// What its observations and actions mean.
    #[inline]
    pub fn encoding(&self) -> &Encoding {
        &self.0.encoding
    }

    /// The levels that episodes are drawn from.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &AnySetup> {
        self.0.writers.iter().map(|writer| &writer.level)
    }

    pub(super) fn level(&self, index: usize) -> Result<&AnySetup, EnvError> {
        let level = self.0.writers.get(index).map(|writer| &writer.level);
        level.ok_or_else(|| EnvError::Invalid(format!("there is no level {index}")))
    }
}

impl EnvConfigBuilder {
    /// An encoding with room for the levels, such as one that training and test levels share. The
    /// default is the smallest.
    pub fn encoding(self, encoding: Encoding) -> EnvConfigBuilder {
        EnvConfigBuilder { encoding: Some(encoding), ..self }
    }

    /// The terms of the reward, each with its weight. The default is [`Reward::Progress`], or
    /// [`Reward::Score`] if a level has no goal. In a match it is 1 for a win and -1 for a loss.
    pub fn reward(self, weights: impl IntoIterator<Item = (Reward, f64)>) -> EnvConfigBuilder {
        EnvConfigBuilder { reward: Some(weights.into_iter().collect()), ..self }
    }

    /// What comes of an illegal action. The default ignores up to 100 in a row.
    pub fn on_illegal(self, on_illegal: OnIllegal) -> EnvConfigBuilder {
        EnvConfigBuilder { on_illegal, ..self }
    }

    /// Checks the settings.
    pub fn build(self) -> Result<EnvConfig, EnvError> {
        let EnvConfigBuilder { levels, encoding, reward, on_illegal } = self;
        let game = levels.first().ok_or_else(|| EnvError::invalid("there are no levels"))?.game();
        let encoding = Arc::new(encoding.map_or_else(|| Encoding::new(&levels), Ok)?);
        let writers = levels.iter().map(|level| ObservationWriter::sharing(&encoding, level));
        let writers = writers.collect::<Result<_, _>>()?;
        let reward = WeightedSum::new(game, reward.unwrap_or_else(|| usual_reward(&levels)))?;
        Ok(EnvConfig(Arc::new(Settings { encoding, writers, reward, on_illegal })))
    }
}

fn usual_reward(levels: &[AnySetup]) -> Vec<(Reward, f64)> {
    if levels.iter().all(Rules::has_opponent) {
        vec![(Reward::Win, 1.0), (Reward::Loss, -1.0)]
    } else if levels.iter().all(has_goals) {
        vec![(Reward::Progress, 1.0)]
    } else {
        vec![(Reward::Score, 1.0)]
    }
}

fn has_goals(level: &AnySetup) -> bool {
    match level {
        AnySetup::Match3(level) => level.goals().len() > 0,
        AnySetup::Puyo(level) => level.goal().is_some(),
        _ => false,
    }
}
