//! The TOML of level files: bounded before it is parsed, and with causes for what is not TOML.

use std::ops::Range;

use toml_parser::lexer::TokenKind;
use toml_parser::{Expected, ParseError, Source};

use super::size::check_size;
use super::tree::{Node, TOO_MANY_KEYS, assemble};
use super::{Excerpt, TextError, TextErrorKind, narrow_char};

/// A level file that has been parsed.
pub(super) struct Document {
    /// Its text, once [`normalized`].
    pub(super) text: String,
    pub(super) root: Node,
}

/// Parses a level file. Spans in the result are those of `text`.
pub(super) fn parse(text: &str) -> Result<Document, TextError> {
    Excerpt::limited(text)?;
    let text = normalized(text);
    check_size(&text)?;
    let root = assemble(&text).map_err(|fault| explained(&text, &fault))?;
    Ok(Document { text, root })
}

fn explained(text: &str, fault: &ParseError) -> TextError {
    let span = fault.unexpected().map_or(0..0, |span| span.start()..span.end());
    if fault.description() == TOO_MANY_KEYS {
        return TextError::new(TOO_MANY_KEYS).at(text, span);
    }
    let causes = [file_name, code_fence, foreign_sign, bare_word];
    let cause = causes.iter().find_map(|find| find(text, &span));
    let mut message = format!("this is not TOML: {}", fault.description().trim());
    if let Some(expected) = fault.expected() {
        let names: Vec<_> = expected.iter().map(name_of).collect();
        message += ", expected ";
        message += &if names.is_empty() { "nothing".into() } else { names.join(", ") };
    }
    let error = cause.unwrap_or_else(|| TextError::new(message).at(text, span));
    error.of_kind(TextErrorKind::NotToml)
}

fn name_of(expected: &Expected) -> String {
    match *expected {
        Expected::Literal("\n") => "newline".into(),
        Expected::Literal(literal) => format!("`{literal}`"),
        Expected::Description(description) => description.into(),
        _ => "something else".into(),
    }
}

/// Mends what editors leave in a file and TOML refuses. Every byte keeps its offset.
fn normalized(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    let mut in_indent = true;
    while let Some(letter) = letters.next() {
        match letter {
            '\r' if letters.peek() != Some(&'\n') => clean.push('\n'),
            '\u{1a}' => clean.push(' '),
            '\u{a0}' | '\u{3000}' if in_indent => clean.push_str(&" ".repeat(letter.len_utf8())),
            _ => clean.push(letter),
        }
        in_indent = matches!(letter, '\n' | '\r') || in_indent && letter.is_whitespace();
    }
    clean
}

/// A path, given to something that reads no files.
fn file_name(text: &str, _: &Range<usize>) -> Option<TextError> {
    let is_path = text.ends_with(".toml") && !text.contains(['\n', '=']);
    let error = TextError::new("this is not TOML: it is the name of a file");
    is_path.then(|| error.with_help("read the file, and give its text").at(text, 0..text.len()))
}

/// The line that Markdown puts around code, copied with it.
fn code_fence(text: &str, fault: &Range<usize>) -> Option<TextError> {
    let line = line_around(text, fault.start);
    let error = TextError::new("this is not TOML: it is a fence of Markdown");
    let is_fence = text[line.clone()].trim_start().starts_with("```");
    is_fence.then(|| error.with_help("delete the lines that begin with ```").at(text, line))
}

/// A character on the line at fault that looks like one of TOML's, and is not.
fn foreign_sign(text: &str, fault: &Range<usize>) -> Option<TextError> {
    let line = line_around(text, fault.start);
    let words = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Atom);
    let spans = words.map(|word| word.span().start()..word.span().end());
    let mut letters = spans.filter(|span| line.contains(&span.start)).flat_map(|span| {
        text[span.clone()].char_indices().map(move |(at, letter)| (span.start + at, letter))
    });
    letters.find_map(|(at, letter)| {
        let retype = "delete it, and type an ordinary space if one is wanted";
        let (what, help) = match letter {
            '“' | '”' | '‘' | '’' | '„' => {
                ("a curly quote", "use straight quotes (\"), not curly ones".into())
            }
            '\u{a0}' | '\u{202f}' => ("a no-break space", retype.into()),
            '\u{3000}' => ("a full-width space", retype.into()),
            '\u{2000}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                ("an unseen character", retype.into())
            }
            '０'..='９' => ("a full-width digit", "type the number in half-width digits".into()),
            _ if narrow_char(letter) != letter => {
                ("a full-width character", format!("type `{}` in its place", narrow_char(letter)))
            }
            _ => return None,
        };
        let message = format!("this is not TOML: there is {what} (U+{:04X}) here", letter as u32);
        Some(TextError::new(message).with_help(help).at(text, at..at + letter.len_utf8()))
    })
}

/// A value that is a word with no quotes, as in `crate = all`.
fn bare_word(text: &str, fault: &Range<usize>) -> Option<TextError> {
    let line = line_around(text, fault.start);
    let before = text.get(line.start..fault.start)?.trim_end();
    let rest = &text[fault.start..line.end];
    let word = rest.split([',', ']', '}', '#']).next()?.trim_end();
    let is_value = before.contains('=') && before.ends_with(['=', '[', ',']) && !word.contains('=');
    if !is_value || !word.starts_with(|c: char| c.is_alphabetic() || c == '?') {
        return None;
    }
    let error = match word.to_ascii_lowercase().as_str() {
        "true" | "false" | "yes" | "no" | "on" | "off" => {
            TextError::new(format!("this is not TOML: `{word}` is not a value"))
                .with_help("write true or false, in lower case")
        }
        _ => TextError::new(format!("this is not TOML: `{word}` needs quotes"))
            .with_help(format!("write \"{word}\"")),
    };
    Some(error.at(text, fault.start..fault.start + word.len()))
}

/// The line that holds the byte `at`, without its end.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    start..text[at..].find(['\n', '\r']).map_or(text.len(), |end| at + end)
}

/// The spelling under which keys and choices are compared. All that exist are ASCII.
pub(crate) fn canonical(word: &str) -> String {
    let word: String = word.trim().chars().map(narrow_char).collect();
    word.to_ascii_lowercase().replace(['-', ' '], "_").replace("colour", "color")
}

/// `text` as a TOML string on one line.
pub(crate) fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", c as u32),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// `key` as TOML: in quotes, if it needs them.
pub(crate) fn written_key(key: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !key.is_empty() && key.chars().all(is_bare) { key.into() } else { quoted(key) }
}
