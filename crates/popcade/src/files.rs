//! Reading and writing files as the command line does: text in its own encoding, levels by name,
//! link or path, and outputs that are written whole and never replace a file in silence.
//!
//! The path `-` stands for standard input or output; `./-` is the file of that name.
//!
//! ```
//! use popcade::files::{Destination, FileErrorKind, LevelFile};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("short.toml");
//! let mut level = LevelFile::load("match3".as_ref())?.document();
//! level.set("moves", "12")?;
//! Destination::claim(&path, false, &[])?.write_bytes(level.text().as_bytes())?;
//!
//! assert_eq!(*LevelFile::load(&path)?.setup(), level.setup()?);
//! assert_eq!(Destination::claim(&path, false, &[]).unwrap_err().kind(), FileErrorKind::Exists);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drafts;
mod error;
mod folders;
mod levels;
mod lock;
mod read;
mod replays;
mod text_file;
mod write;

use std::path::{MAIN_SEPARATOR, Path};

pub use drafts::remove_drafts;
pub use error::{FileError, FileErrorKind};
pub use folders::files_in;
pub use levels::{LevelFile, level_paths};
pub use read::open;
pub use replays::{replay_paths, replay_source, seekable_source};
pub use text_file::TextFile;
pub use write::{Destination, is_standard_output, rewrite};

use crate::text::printable;

/// Whether `path` is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// How messages call the input at `path`.
pub fn name_of(path: &Path) -> String {
    if is_standard_stream(path) {
        return "standard input".into();
    }
    printable(&path.to_string_lossy()).into_owned()
}

/// `path` with `/` between folders on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
