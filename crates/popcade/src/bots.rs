//! Players that need no person: the ones that ship, and the trait for your own.

pub use popcade_games::View;
pub use popcade_lab::{Bot, StandardBot, bot_rng};
