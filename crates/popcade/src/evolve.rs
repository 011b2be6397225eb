//! Breeding a match-3 level until a bot finds it as hard as you want.
//!
//! ```
//! use popcade::bots::StandardBot;
//! use popcade::evolve::{Difficulty, Evolution, Lock};
//!
//! let file = r#"
//! game = "match3"
//! moves = 10  # a short one
//! colors = 5
//!
//! [goals]
//! red = 10
//! "#;
//! let evolution = Evolution::new(Difficulty::PassRate(0.5)).lock(Lock::Colors).tolerance(0.1);
//! let evolved = evolution.budget(10_000).test_games(1000).run(file, StandardBot::TARGET)?;
//! let best = &evolved.candidates[0];
//! assert!(best.meets_target && (0.4..=0.6).contains(&best.report.pass_rate));
//! assert!(best.file.contains("moves = 10  # a short one\ncolors = 5"));
//! # Ok::<(), popcade::evolve::EvolveError>(())
//! ```

pub use popcade_lab::match3::evolve::{
    Candidate, Difficulty, Evolution, EvolveError, Evolved, Lock, Symmetry,
};
