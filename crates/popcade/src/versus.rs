//! Two-player Puyo Puyo: two fields on one clock, which send each other garbage.
//!
//! A move is the decision of whichever seat is next on the clock, so seats need not take turns.
//!
//! ```
//! use popcade::bots::View;
//! use popcade::versus::{Activity, Game, Setup};
//! use popcade::{Engine, Outcome};
//!
//! let mut game = Game::new(&Setup::default(), 0);
//! game.play("3N".parse()?)?;
//! // Seat 1 decides on the same frame, and is not shown where the other pair is going.
//! assert_eq!((game.seat(), game.frame()), (1, 0));
//! assert!(matches!(View::of(&game).opponent().activity, Activity::Placing { since: 0, .. }));
//!
//! while game.outcome().is_none() {
//!     game.play("3N".parse()?)?;
//! }
//! assert_eq!((game.outcome(), game.frame()), (Some(Outcome::Stalemate), 264));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use popcade_games::versus::timing::FRAMES_PER_SECOND;
pub use popcade_games::versus::{Activity, Game, Move, PlayerSide, Setup, SetupBuilder};
