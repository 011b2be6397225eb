//! Text from a file, standard input or an argument, and errors that quote it.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use popcade::TextError;
use popcade::internal::printable;
use popcade::internal::text::MAX_TEXT_BYTES;

use super::{is_standard_stream, note, wants_color};

/// Some text, and the name to blame for its faults.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Result<Source> {
        Source::read_up_to(path, MAX_TEXT_BYTES)
    }

    pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Source> {
        let name = name_of(path);
        if is_standard_stream(path) && io::stdin().is_terminal() {
            note("reading standard input; end it with Ctrl-D");
        }
        let mut bytes = Vec::new();
        let read = open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() <= limit, "{name} is over the limit of {limit} bytes");
        let text = decode(&bytes);
        ensure!(!text.contains('\0'), "{name} is not a text file");
        Ok(Source { name, text })
    }

    /// Text that was typed on the command line.
    pub(crate) fn argument(text: &str) -> Source {
        Source { name: "argument".into(), text: text.into() }
    }

    /// Runs a reader on the text, so that its error shows the line at fault.
    pub(crate) fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T, TextError>) -> Result<T> {
        read(&self.text).map_err(|error| self.blame(error))
    }

    pub(crate) fn blame(&self, error: TextError) -> anyhow::Error {
        Diagnostic { source: self.clone(), error }.into()
    }
}

/// How messages call `path`.
pub(crate) fn name_of(path: &Path) -> String {
    if is_standard_stream(path) {
        return "standard input".into();
    }
    printable(&path.to_string_lossy()).into_owned()
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        bail!("{} is a folder, not a file", name_of(path));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name_of(path)))?))
}

/// UTF-8, UTF-16 as Windows saves it, or else Windows-1252. Line ends are left alone.
fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess, and is dropped.
    guess.decode(bytes).0.into_owned()
}

/// A [`TextError`] with the text that it is about.
#[derive(Debug)]
pub(crate) struct Diagnostic {
    source: Source,
    error: TextError,
}

impl Diagnostic {
    pub(crate) fn render(&self) -> String {
        let Diagnostic { source, error } = self;
        // The renderer ends lines only at LF, and passes some control characters through.
        let mut text = String::with_capacity(source.text.len());
        for (at, letter) in source.text.char_indices() {
            match letter {
                '\r' if !source.text[at..].starts_with("\r\n") => text.push('\n'),
                '\u{80}'..='\u{9f}' => text.push('¿'),
                _ => text.push(letter),
            }
        }
        let placed = error.span().filter(|span| text.get(span.clone()).is_some());
        let title = match placed {
            Some(_) => error.message().to_owned(),
            None => format!("{}: {}", source.name, error.message()),
        };
        let snippet = placed.map(|span| {
            Snippet::source(&text).path(&source.name).annotation(AnnotationKind::Primary.span(span))
        });
        let group = Group::with_title(Level::ERROR.primary_title(title))
            .elements(snippet)
            .elements(error.help().map(|help| Level::HELP.message(help)));
        let renderer =
            if wants_color(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.source.name, self.error)
    }
}

impl std::error::Error for Diagnostic {}
