//! Recording games, reading them back and checking them.
//!
//! A [`Recorder`] stands in for the game in a game loop. A [`Reader`] gives back every move with
//! its events and boards, and needs no rules to do so.
//!
//! ```
//! use popcade::replay::{Options, Reader, Recorder};
//! use popcade::{Engine, maid};
//!
//! let options = Options::new().note("build", "1.4.2");
//! let setup = maid::Setup::default();
//! let mut recorder = Recorder::<maid::Game, _>::start(Vec::new(), options, &setup, 7)?;
//! while let Some(&first) = recorder.game().legal_moves().first() {
//!     recorder.play(first)?;
//! }
//! let last_table = recorder.game().table();
//! let file = recorder.finish()?;
//!
//! let game = Reader::from_bytes(file)?.recording(0)?;
//! assert_eq!(game.header().seed(), Some(7));
//! assert_eq!(game.table_after(u32::MAX), last_table);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod boards;
pub(crate) mod bot_games;
mod diff;
pub(crate) mod dump;
mod history;
mod info;
mod lines_apart;
mod listing;
mod merge;
mod reader;
pub(crate) mod recorder;
pub(crate) mod rerun;
pub(crate) mod script;
mod shrink;
mod verify;
pub(crate) mod wording;

pub use batch::{Batch, BatchResult, GameResult};
pub use diff::{Cause, DiffError, Difference, diff, diff_games};
pub use dump::Dump;
pub use history::History;
pub use info::Info;
pub use listing::{Filter, ListedGame, Listing};
pub use merge::Merger;
pub use popcade_replay::json::{PackError, pack};
pub use popcade_replay::{
    CopyError, Cut, End, Header, Loss, Note, Options, ReadError, RecordedMove, Recording, Recovery,
    Source, Totals, WriteError, recover,
};
pub use reader::{Reader, Step};
pub use recorder::{PlayError, Recorder};
pub use script::play_script;
pub use shrink::Shrinker;
pub use verify::{Failure, FailureGroup, Fault, Report, Summary, Verdict, Verifier};
