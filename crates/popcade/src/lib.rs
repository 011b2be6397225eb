//! A deterministic rules engine and flight recorder for games in which things match, pop and
//! close up: [`puyo`], [`match3`] and Old [`maid`].

pub mod bots;
pub mod evolve;
pub mod maid;
pub mod match3;
pub mod pages;
pub mod playtest;
pub mod puyo;
pub mod replay;
pub mod table;
pub mod testing;

pub use popcade_core::{Events, Outcome, Rng, Sink};
pub use popcade_games::cpu::CpuPath;
pub use popcade_games::{AnyGame as Game, AnyMove as Move, AnySetup as Setup};
pub use popcade_games::{Engine, IllegalMove, RestoreError, Rules, TextError};
pub use popcade_lab::Progress;

/// What the command line and the Python package share with the library. Not part of the API.
#[doc(hidden)]
pub mod internal {
    pub use popcade_core::printable;
    pub use popcade_games::match3::{MAX_SIDE, Onlooker};
    pub use popcade_games::{KeptView, text};
    pub use popcade_lab::{parallel, stats};
    pub use popcade_replay as format;

    pub use crate::replay::batch::Batch;
    pub use crate::replay::dump::Dump;
    pub use crate::replay::rerun::Setups;
    pub use crate::replay::script::play_script;
}
