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
//!
//! [`Playtest::run_all`] gives a [`Row`] for each of many levels, variants and bots. With the
//! `files` feature, rows can be printed as a table or as CSV, and compared with earlier ones:
//!
//! ```
//! use popcade::bots::StandardBot;
//! use popcade::playtest::{self, Baseline, Case, Playtest, Variant};
//!
//! let play = |file: &str| -> Result<_, popcade::TextError> {
//!     let mut cases = Vec::new();
//!     for variant in Variant::all(&["colors=4,6".parse()?])? {
//!         let setup = variant.apply(file)?.parse()?;
//!         cases.push(Case::new("pond", &variant.to_string(), setup, StandardBot::TARGET));
//!     }
//!     Ok(Playtest::new().games(100).run_all(&cases))
//! };
//! let saved = playtest::csv(&play("game = 'match3'\nmoves = 15\n[goals]\nred = 10")?);
//! let mut rows = play("game = 'match3'\nmoves = 15\n[goals]\nred = 25")?;
//! let verdict = saved.parse::<Baseline>()?.compare(&mut rows, 0.03);
//! assert_eq!(verdict.moved, ["pond colors=6 (target)"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use popcade_lab::playtest::{
    BadChoice, Blocker, Case, Comparison, Forfeits, MatchResults, MergeError, MovesNeeded,
    Percentiles, Playable, Playtest, Report, Row, Sample, SampleKind, Tally, Variant, Variation,
    WantedRate,
};
#[cfg(feature = "files")]
pub use popcade_lab::playtest::{Baseline, SheetError, Verdict, csv, table};
