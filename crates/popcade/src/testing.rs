//! For your own tests: snapshots of games, and a check of your levels.
//!
//! A snapshot is the text of `popcade dump`: the setup, and then each move with its events and its
//! board. Keep it with [insta](https://insta.rs) or in any file, and a change to your level or to
//! the rules shows as a diff that reads like the game.
//!
//! ```
//! use popcade::{puyo, testing};
//!
//! let text = testing::snapshot_of_script::<puyo::Game>(&puyo::Setup::default(), 7, "1N 34")?;
//! // insta::assert_snapshot!(text);
//! assert!(text.contains("move 2: 34"));
//!
//! let level: popcade::Setup = "game = 'match3'\nmoves = 10".parse()?;
//! testing::Check::new(level).games(20).run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod snapshot;

pub use check::{Check, CheckFailure, Checked};
pub use snapshot::{snapshot_of_bot, snapshot_of_replay, snapshot_of_script};
