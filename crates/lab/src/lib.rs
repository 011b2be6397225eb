//! Everything that plays many games: bots, playtests, level evolution, puzzle solving and odds.
//! Results never depend on the number of threads.
//!
//! This crate is internal. Depend on `popcade`, which re-exports what is promised to stay.

mod any;
mod bot;
pub mod calibrate;
#[cfg(feature = "sheets")]
mod columns;
pub mod env;
mod job;
pub mod maid;
pub mod match3;
pub mod parallel;
mod player;
pub mod playtest;
mod progress;
pub mod puyo;
#[cfg(feature = "sheets")]
pub mod sheet;
mod skill;
mod stats;
pub mod tune;

pub use bot::{AnyBot, Bot, Forfeit, ForfeitKind, ForfeitedGame, StandardBot, bot_rng, seat_rng};
pub use job::Job;
pub use player::Player;
pub use progress::Progress;
