//! Solo Puyo Puyo under the Tsu rules.

mod chain;
mod field;
mod game;
mod garbage;
mod goal;
pub mod kernel;
mod legend;
mod level;
mod link;
mod moves;
mod piece;
mod queue;
mod referee;
mod report;
mod resolve;
mod save;
mod setup;
pub mod versus;

pub use chain::{Chain, HiddenGarbage};
pub use field::{Field, Symbols, TypedField};
pub use game::Game;
pub use garbage::{Garbage, GarbageDrop};
pub use goal::{Amount, Goal, Measure};
pub use level::is_level;
pub(crate) use level::read_setup;
pub use link::{Link, LinkStep, Site, Url};
pub use moves::{Move, Side};
pub use piece::{Pair, Puyo, PuyoSet};
pub use queue::Queue;
pub use resolve::ChainStep;
pub use setup::{MAX_VISIBLE_PAIRS, Setup, SetupBuilder};

/// The highest rules version that a setup can need.
pub(crate) const NEWEST_RULES: u32 = 2;

const COLUMNS: usize = 6;
/// The hidden row included.
const ROWS: usize = 13;
const VISIBLE_ROWS: usize = 12;
/// The column in which pairs appear, and in which the player dies.
const ENTRY_COLUMN: usize = 2;
