//! Learning environments: numbered actions in, arrays and rewards out.

mod config;
mod encoding;
mod episode;
mod image;
mod observation;
mod reward;
mod single;
mod vector;
mod versus;

use popcade_games::{AnyMove, Refusal};

pub use config::{EnvConfig, EnvConfigBuilder, OnIllegal};
pub use encoding::Encoding;
pub use episode::{Episode, SavedEpisode};
pub use image::Image;
pub use observation::{Observation, ObservationWriter};
pub use reward::Reward;
pub use single::{Env, SavedEnv, Step};
pub use vector::VecEnv;

/// Why an environment refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// A level, a setting or a saved state cannot be used, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// The number is outside the action space.
    #[error("there is no action {action}: they are 0 to {}", actions - 1)]
    #[non_exhaustive]
    NoSuchAction {
        /// The number that was given.
        action: i64,
        /// How many actions there are.
        actions: usize,
    },
    /// The rules forbid the action, and illegal actions are [errors](OnIllegal::Raise).
    #[error("move {number}, `{mv}`, is illegal: {refusal}")]
    #[non_exhaustive]
    Illegal {
        /// Which move of the game it would have been, from 1.
        number: u32,
        /// The move that the action stands for.
        mv: AnyMove,
        /// What the game said.
        refusal: Refusal,
    },
    /// The episode is over.
    #[error("no episode is under way: call reset()")]
    ResetNeeded,
}

impl EnvError {
    fn invalid(reason: impl Into<String>) -> EnvError {
        EnvError::Invalid(reason.into())
    }
}
