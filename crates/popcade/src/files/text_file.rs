//! The text of a file, which errors keep in order to quote it.

use crate::text::Encoding;

/// Some text, and the name to blame for its faults.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// How messages call it.
    pub name: String,
    /// Without its byte-order mark. Line ends are left alone.
    pub text: String,
    pub(super) encoding: Encoding,
}

impl TextFile {
    /// Text that came from no file, such as an argument.
    pub fn typed(name: &str, text: &str) -> TextFile {
        TextFile { name: name.into(), text: text.into(), encoding: Encoding::default() }
    }
}
