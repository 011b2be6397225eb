//! The rules of Puyo Puyo, match-3 and Old Maid: for each an engine, a referee and its text forms.
//! Nothing here does I/O, reads a clock or uses floating point.
//!
//! This crate is internal. Depend on `popcade`, which re-exports what is promised to stay.

mod any;
pub mod cpu;
pub mod document;
mod engine;
#[cfg(feature = "arbitrary")]
pub mod generate;
pub mod maid;
pub mod match3;
pub mod puyo;
mod refusal;
mod save;
mod status;
pub mod text;
mod view;

pub use any::{AnyGame, AnyMove, AnySetup};
pub use engine::{Engine, Rules};
pub use puyo::versus;
pub use refusal::{IllegalMove, Refusal, RefusalKind};
pub use save::RestoreError;
pub use status::{GoalStatus, Standing, Status};
pub use text::TextError;
pub use view::{KeptView, View};
