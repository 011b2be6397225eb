//! Playing a level many times by bot, to learn how hard it is and why.
//!
//! ```
//! use popcade::bots::StandardBot;
//! use popcade::match3::Setup;
//! use popcade::playtest::Playtest;
//!
//! let level = Setup::builder().moves(20).goal("red", 30).build()?;
//! let report = Playtest::new().games(200).run(&level, StandardBot::TARGET).report();
//! let [low, high] = report.pass_rate_interval;
//! assert!(low < report.pass_rate && report.pass_rate < high);
//! assert!(report.move_limit_for(0.9) > report.move_limit_for(0.3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A bot of your own is a closure, and work can be split by seed and merged exactly:
//!
//! ```
//! use popcade::Rng;
//! use popcade::bots::View;
//! use popcade::match3::{Game, Setup};
//! use popcade::playtest::Playtest;
//!
//! let last_swap = |view: View<'_, Game>, _: &mut Rng| view.swaps().iter().last().unwrap();
//! let level = Setup::default();
//! let run = |seed, games| Playtest::new().seed(seed).games(games).run_with(&level, "last", &last_swap);
//! let mut tally = run(60, 40)?;
//! tally.merge(&run(0, 60)?)?;
//! assert_eq!(tally, run(0, 100)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use popcade_lab::playtest::{
    BadChoice, Blocker, MergeError, MovesNeeded, Percentiles, Playable, Playtest, Report, Sample,
    SampleKind, Tally,
};
