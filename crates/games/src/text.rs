//! Reading what people type: grids, words and level files, with errors that point at the fault.

mod edit;
mod error;
mod faults;
mod grid;
mod level;
pub mod paste;
mod size;
mod toml;
mod tree;
mod value;

pub(crate) use edit::{newline_of, with_value, without_key};
pub use error::{TextError, TextErrorKind};
pub(crate) use faults::Faults;
pub(crate) use grid::Grid;
pub(crate) use level::{Entry, Section, read_every_fault, read_level};
pub use popcade_core::suggest;
pub(crate) use toml::{canonical, quoted};
pub use value::Value;
pub(crate) use value::keys_at;

/// The most bytes in a level, a board or a hand.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// A stretch of some input that knows where in the input it stands.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a> {
    input: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Excerpt<'a> {
    /// All of `input` but a byte-order mark.
    pub fn new(input: &'a str) -> Excerpt<'a> {
        let start = input.len() - input.trim_start_matches('\u{feff}').len();
        Excerpt { input, start, end: input.len() }
    }

    /// As [`Excerpt::new`], refusing more than [`MAX_TEXT_BYTES`], and rich text.
    pub fn limited(input: &'a str) -> Result<Excerpt<'a>, TextError> {
        if input.len() > MAX_TEXT_BYTES {
            let error = TextError::new(format!("the text is over {MAX_TEXT_BYTES} bytes long"));
            return Err(error.of_kind(TextErrorKind::TooLarge));
        }
        if input.starts_with("{\\rtf") {
            let help = "save it as plain text; in TextEdit, choose Format > Make Plain Text";
            return Err(TextError::new("this is rich text (RTF), not plain text").with_help(help));
        }
        Ok(Excerpt::new(input))
    }

    /// Its text.
    pub fn as_str(self) -> &'a str {
        &self.input[self.start..self.end]
    }

    /// Its bytes in the input.
    pub fn span(self) -> std::ops::Range<usize> {
        self.start..self.end
    }

    /// The excerpt for `part`, which must be a slice of [`Excerpt::as_str`].
    pub fn narrow(self, part: &str) -> Excerpt<'a> {
        let start = part.as_ptr().addr() - self.input.as_ptr().addr();
        assert!(
            self.start <= start && start + part.len() <= self.end,
            "not a slice of the excerpt"
        );
        Excerpt { start, end: start + part.len(), ..self }
    }

    /// Its parts between separators, trimmed, without the blank ones.
    pub fn split(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Excerpt<'a>> {
        // Control-Z ends some files from Windows.
        let blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
        let parts = self.as_str().split(separator).map(move |part| part.trim_matches(blank));
        parts.filter(|part| !part.is_empty()).map(move |part| self.narrow(part))
    }

    /// Its lines under any line ending, trimmed, without the blank ones.
    pub fn lines(self) -> impl Iterator<Item = Excerpt<'a>> {
        self.split(|c| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}'))
    }

    /// Its words, which white space, commas, semicolons, bars or quotes set apart.
    pub fn words(self) -> impl Iterator<Item = Excerpt<'a>> {
        self.split(is_separator)
    }

    /// An error that points here.
    pub fn error(self, message: impl Into<String>) -> TextError {
        TextError::new(message).at(self.input, self.start..self.end)
    }

    /// Makes an error about this excerpt's text alone point into the whole input.
    pub fn locate(self, error: TextError) -> TextError {
        let span = error.span().unwrap_or(0..self.end - self.start);
        let shift = |offset: usize| (self.start + offset).min(self.end);
        error.at(self.input, shift(span.start)..shift(span.end))
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '，' | '、' | '\u{200b}')
}

/// The ASCII form of a full-width character, as a Japanese keyboard types them.
pub(crate) fn narrow_char(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}
