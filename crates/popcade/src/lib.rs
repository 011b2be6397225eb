//! A deterministic rules engine and flight recorder for games in which things match, pop and
//! close up: [`puyo`], [`match3`] and Old [`maid`].
//!
//! # In a game
//!
//! A [`Playthrough`] plays any of the games, with hints, undo and saves, and records as it goes.
//! Each move gives a [`Frame`] to draw, and a [`Playback`] gives the same frames from the replay.
//!
//! ```
//! use popcade::Playthrough;
//!
//! let level = "game = 'match3'\nmoves = 3".parse()?;
//! let mut game = Playthrough::new(&level, 7);
//! while let Some(hint) = game.hint() {
//!     for beat in game.play(hint)?.beats() {
//!         println!("{:?}: {} pieces in {} ms", beat.kind, beat.paths.len(), beat.millis);
//!     }
//! }
//! assert_eq!(game.status(0).moves_left, Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The bare engines
//!
//! Each game has a `Setup`, a `Game` and a `Move`, and every game is an [`Engine`]. The same setup,
//! seed and moves give the same game on every machine.
//!
//! ```
//! use popcade::{Engine, match3};
//!
//! let level: match3::Setup = "game = 'match3'\nmoves = 20\n[goals]\nred = 15".parse()?;
//! let mut game = match3::Game::new(&level, 7);
//! while let Some(&swap) = game.legal_moves().first() {
//!     game.play(swap)?;
//! }
//! assert!(game.outcome().is_some());
//! println!("{}", game.table());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Setup`], [`Game`] and [`Move`] at this level stand for any of the games, for programs that
//! learn which one only when they run. A game is `Clone + Send + Sync`, and can be saved:
//!
//! ```
//! use popcade::{Engine, Game, Setup};
//!
//! let setup: Setup = "puyo".parse()?;
//! let mut game = Game::new(&setup, 7);
//! game.play(Game::parse_move(&setup, "3N")?)?;
//! assert_eq!(Game::restore(&setup, &game.save())?.table(), game.table());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Events
//!
//! A move tells a [`Sink`] every swap, pop and gravity step. [`Events`] keeps them, and a
//! [`table::Tracker`] turns them into the motions of pieces, for animation.
//!
//! ```
//! use popcade::{Engine, Events, Rules, match3};
//!
//! let level = match3::Setup::builder().colors(4).board("1211/3423").build()?;
//! let mut game = match3::Game::new(&level, 7);
//! let mut events = Events::new();
//! game.play_with("0,0 right".parse()?, &mut events)?;
//! let verbs = events.iter().filter_map(|event| level.legend().verb(event.verb));
//! assert_eq!(verbs.take(4).map(|verb| &verb.name).collect::<Vec<_>>(), ["moves", "swap", "wave", "pop"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # And then
//!
//! | To | See |
//! |---|---|
//! | record games, read them back, verify a claimed score | [`replay`] |
//! | snapshot a game in a test, or check your own levels | [`testing`] |
//! | edit a level, and list its faults | [`level`] |
//! | read levels and text as people save them, and write files safely | [`files`], [`text`] |
//! | record and check an engine of your own | [`custom`], [`laws`] |
//! | learn how hard a level is | [`playtest`], [`bots`] |
//! | predict your own players' pass rates | [`calibrate`] |
//! | find move limits for the pass rates that you want | [`tune`] |
//! | playtest, evolve or solve in slices, on one thread | [`job`] |
//! | train an agent, or load replays as a data frame | [`env`](mod@env), [`columns`] |
//! | show a replay or a playtest in a browser | [`pages`] |
//! | have a program in any language play | `bots::ProgramBot`, with the feature `programs` |
//! | test a program in any language against these rules | `fuzz`, with the feature `fuzz` |
//! | fuzz your own Rust with setups, boards and moves | their `Arbitrary` impls, with the feature `arbitrary` |
//!
//! # Stability
//!
//! What is documented here keeps working in every later release, and so does every replay and level
//! file. How the bots play may improve. The crates whose names begin with `popcade-` are internal.

pub mod batch;
pub mod bots;
pub mod calibrate;
pub mod columns;
pub mod custom;
pub mod env;
#[cfg(feature = "evolve")]
pub mod evolve;
#[cfg(feature = "files")]
pub mod files;
pub mod frame;
#[cfg(feature = "fuzz")]
pub mod fuzz;
pub mod job;
pub mod laws;
pub mod level;
pub mod maid;
pub mod match3;
#[cfg(feature = "pages")]
pub mod pages;
mod playback;
pub mod playtest;
mod playthrough;
#[cfg(feature = "programs")]
#[cfg_attr(
    not(feature = "fuzz"),
    expect(dead_code, unreachable_pub, reason = "only `fuzz` makes it public, and uses all of it")
)]
mod program;
pub mod puyo;
pub mod replay;
pub mod table;
pub mod testing;
pub mod text;
pub mod threads;
pub mod tune;
pub mod versus;

pub use frame::Frame;
pub use job::Job;
pub use playback::Playback;
pub use playthrough::{LiveReplay, Playthrough, ResumeError};
pub use popcade_core::{Events, Outcome, Rng, Sink};
pub use popcade_games::cpu::CpuPath;
pub use popcade_games::text::TextErrorKind;
pub use popcade_games::{AnyGame as Game, AnyMove as Move, AnySetup as Setup};
pub use popcade_games::{
    Engine, IllegalMove, Refusal, RefusalKind, RestoreError, Rules, TextError,
};
pub use popcade_games::{GoalStatus, Standing, Status};
pub use popcade_lab::Progress;
