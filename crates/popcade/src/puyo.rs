//! Solo Puyo Puyo under the Tsu rules: chains, games and puzzles.
//!
//! ```
//! use popcade::Engine;
//! use popcade::puyo::{Field, Game, HiddenGarbage, Setup};
//!
//! let mut field: Field = ".Y....
//!                         .YG...
//!                         RRYG..
//!                         RRYGG.".parse()?;
//! let chain = field.resolve(HiddenGarbage::Survives);
//! assert_eq!((chain.length, chain.score), (3, 1000));
//!
//! let mut game = Game::new(&Setup::default(), 7);
//! game.play("34".parse()?)?;
//! assert_eq!(game.field().height(3), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use popcade_games::puyo::{
    Amount, Chain, ChainStep, Field, Game, Garbage, GarbageDrop, Goal, HiddenGarbage, Link,
    LinkStep, Measure, Move, Pair, Puyo, PuyoSet, Setup, SetupBuilder, Side, Site, Url,
};
pub use popcade_lab::puyo::{Solution, Solutions, SolveError, Solver};
