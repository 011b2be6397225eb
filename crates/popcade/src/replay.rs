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

mod history;
mod reader;
mod recorder;
mod rerun;

pub use history::History;
pub use popcade_replay::{
    Cut, End, Header, Note, Options, ReadError, RecordedMove, Recording, Source, Totals, WriteError,
};
pub use reader::{Reader, Step};
pub use recorder::{PlayError, Recorder};
