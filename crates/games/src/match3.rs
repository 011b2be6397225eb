//! Match-3: swap two neighbours to line up three, or tap a cluster. `docs/match3.md` states the
//! rules.
//!
//! A level file is read into a `level::Level`, which is plain data. The `engine` plays it on bit
//! planes and the `referee` judges it on arrays; they share the level and the `catalog` of pieces
//! and verbs, and no logic.

mod actions;
mod board;
mod booster;
mod builder;
mod catalog;
mod element;
mod engine;
mod game;
mod level;
mod moves;
mod piece;
pub mod planes;
mod reaction;
mod referee;
mod rules;
mod setup;
mod special;
mod style;
mod version;
mod view;

pub use actions::{Actions, Swaps};
pub use board::{Board, CascadeStep, ResolveReport, SwapsReport};
pub use builder::SetupBuilder;
pub use game::{Game, Goal};
pub use level::draft;
pub(crate) use level::editing;
pub use moves::{Cell, Move};
pub use setup::Setup;
pub(crate) use setup::read_setup;
pub use style::Mode;

/// The most rows, and the most columns, on a board.
pub const MAX_SIDE: usize = 16;

/// The rules of the first release.
const FIRST_RULES: u32 = 1;
/// Those that add flyers, taps, blast games and the triggers of elements.
const SECOND_RULES: u32 = 2;

/// The highest rules version that a setup can need.
pub(crate) const NEWEST_RULES: u32 = SECOND_RULES;

/// The caps that make every move end. They are part of the rules.
mod caps {
    /// Waves in one move, its bonus included.
    pub(super) const WAVES: u32 = 500;
    /// Steps of gravity in one move, its bonus included.
    pub(super) const STEPS: u32 = 4000;
    /// Actions of triggers, and flyers, in one move. The wave that reaches it is played out.
    pub(super) const ACTIONS: u32 = 10_000;
    /// Shuffles of a dead board in a row.
    pub(super) const SHUFFLES: u32 = 10;
    /// Attempts at an opening board, and at one shuffle.
    pub(super) const TRIES: u32 = 100;
    /// Unused moves that the bonus spends.
    pub(super) const BONUS_MOVES: u32 = 100;
}
