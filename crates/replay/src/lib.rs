//! The replay file: a stream of [`Record`]s in checksummed chunks, each readable alone. It knows
//! the rules of no game. `docs/format.md` specifies the bytes.
//!
//! This crate is internal. Depend on `popcade`, which re-exports what is promised to stay.

mod codec;
mod deflate;
mod error;
mod frame;
mod index;
pub mod infer;
pub mod json;
pub mod limits;
pub mod log;
mod playhead;
mod record;
mod recording;
mod records;
mod recover;
mod scanner;
mod wire;
mod writer;

pub use error::{CopyError, ReadError, WriteError};
pub use frame::{VERSION, reseal};
pub use index::Totals;
pub use playhead::Playhead;
pub use record::{Definition, End, Header, Keyframe, Move, Note, Record};
pub use recording::{RecordedMove, Recording};
pub use records::{Records, Simulator};
pub use recover::{Loss, Recovery, recover};
pub use scanner::{Cut, Source};
pub use writer::{EncodedGame, GameEncoder, Options, Packer, Writer};
