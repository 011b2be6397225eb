//! Match-3 and Puyo Puyo as environments for reinforcement learning: numbered actions in, flat
//! arrays and rewards out. The Python package's Gymnasium and PettingZoo environments are these.
//!
//! ```
//! use popcade::env::{Env, EnvConfig, Reward};
//! use popcade::match3::Setup;
//!
//! let level = Setup::builder().moves(20).goal("red", 15).build()?;
//! let config = EnvConfig::builder([level]).reward([(Reward::Move, -1.0)]).build()?;
//! let mut env = Env::new(&config, 7, None)?;
//! let mut total = 0.0;
//! while !env.is_over() {
//!     let first_legal = env.observe().mask.iter().position(|&is_legal| is_legal).unwrap();
//!     total += env.step(first_legal as i64)?.reward;
//! }
//! assert_eq!(-total, env.episode().moves().count() as f64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Playthrough::from`](crate::Playthrough) takes an [`Episode`], to record it or to play on.
//!
//! A [`VecEnv`] steps many at once, and gives their observations in one batch:
//!
//! ```
//! use popcade::env::{Env, EnvConfig, VecEnv};
//! use popcade::puyo::Setup;
//!
//! let config = EnvConfig::builder([Setup::default()]).build()?;
//! let envs = (0..64).map(|seed| Env::new(&config, seed, None));
//! let mut envs = VecEnv::new(envs.collect::<Result<_, _>>()?);
//! let (observation, steps) = envs.step(&[0; 64])?;
//! assert_eq!(config.encoding().board_shape(), [6, 13, 6]);
//! assert_eq!(observation.board.len(), steps.len() * 6 * 13 * 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use popcade_lab::env::{
    Encoding, Env, EnvConfig, EnvConfigBuilder, EnvError, Episode, Image, Observation,
    ObservationWriter, OnIllegal, Reward, SavedEnv, SavedEpisode, Step, VecEnv,
};
