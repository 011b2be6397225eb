//! Players that need no person: the ones that ship, and the trait for your own.
//!
//! ```
//! use popcade::bots::{Player, StandardBot};
//! use popcade::{Engine, match3};
//!
//! let mut game = match3::Game::new(&match3::Setup::default(), 7);
//! Player::new(&StandardBot::Greedy, 7).play_out(&mut game)?;
//! assert!(game.outcome().is_some());
//! # Ok::<(), popcade::playtest::BadChoice>(())
//! ```

#[cfg(feature = "programs")]
mod program;
#[cfg(feature = "programs")]
mod protocol;

pub use popcade_games::{KeptView, View};
pub use popcade_lab::{
    AnyBot, Bot, Forfeit, ForfeitKind, ForfeitedGame, Player, StandardBot, bot_rng, seat_rng,
};
#[cfg(feature = "programs")]
pub use program::ProgramBot;
