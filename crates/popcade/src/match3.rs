//! Match-3: swap two neighbours to line up three.
//!
//! ```
//! use popcade::Engine;
//! use popcade::match3::{Game, Move, Setup};
//!
//! let level = Setup::builder().colors(4).board("1211/3423").goal("red", 3).build()?;
//! let mut game = Game::new(&level, 7);
//! game.play(Move::swap((0, 0), (0, 1)))?;
//! assert_eq!(game.outcome(), Some(popcade::Outcome::Won));
//! assert_eq!(game.moves_left(), 24);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use popcade_games::match3::{Cell, Game, Goal, Move, Setup, SetupBuilder, Swaps};
