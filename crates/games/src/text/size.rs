//! Weighing TOML before it is parsed. Two bytes can open a table that takes a thousand, so the
//! length of the text is no guide to the memory that its tree needs.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{TextError, TextErrorKind};

/// Just room for the largest sound level: a Puyo level with 10,000 drops of garbage.
const MAX_TREE_BYTES: usize = 50_000_000;

// The most that a parser allocates, in bytes: those of `toml_edit` on a 64-bit machine.
const TOKEN: usize = 48;
const WORD: usize = 32;
const LIST_ITEM: usize = 176;
/// With room for its first few keys.
const TABLE: usize = 1100;
/// For each key and each value after those.
const TABLE_ITEM: usize = 400;

/// A list or table that has not been closed, and the keys and values in it so far.
enum Open {
    List(usize),
    Table(usize),
}

impl Open {
    /// Counts a key or value, and gives the bytes that it adds.
    fn add(&mut self) -> usize {
        let (Open::List(items) | Open::Table(items)) = self;
        *items += 1;
        match *self {
            // A list begins with room for four, and doubles when it is full.
            Open::List(1) => 4 * LIST_ITEM,
            Open::List(items @ 5..) if (items - 1).is_power_of_two() => (items - 1) * LIST_ITEM,
            Open::Table(6..) => TABLE_ITEM,
            _ => 0,
        }
    }
}

/// Refuses text whose tree would be larger than that of any level.
pub(super) fn check_size(text: &str) -> Result<(), TextError> {
    let mut bytes = 0;
    let mut section = Open::Table(0);
    let mut nested: Vec<Open> = Vec::new();
    let mut previous = TokenKind::Newline;
    let mut heading = "";
    for token in Source::new(text).lex() {
        let is_outside = nested.is_empty();
        let innermost = nested.last_mut().unwrap_or(&mut section);
        bytes += TOKEN;
        match token.kind() {
            TokenKind::LeftSquareBracket if is_outside && previous == TokenKind::Newline => {
                let rest = &text[token.span().start()..];
                let this = rest.split([']', '\n']).next().unwrap_or(rest);
                // A `[[heading]]` that is repeated adds to a list, where a new one begins one.
                bytes += if this == heading { TABLE + LIST_ITEM } else { 2 * TABLE };
                heading = this;
                section = Open::Table(0);
            }
            TokenKind::LeftSquareBracket if is_outside && previous == token.kind() => {}
            TokenKind::LeftSquareBracket => {
                bytes += innermost.add();
                nested.push(Open::List(0));
            }
            TokenKind::LeftCurlyBracket => {
                bytes += innermost.add() + TABLE;
                nested.push(Open::Table(0));
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(nested.pop()),
            TokenKind::Dot => bytes += TABLE,
            kind if kind == TokenKind::Atom || kind.encoding().is_some() => {
                bytes += innermost.add() + WORD;
            }
            _ => {}
        }
        if bytes > MAX_TREE_BYTES {
            let error = TextError::new("there are more keys, lists and tables than any level has");
            return Err(error.of_kind(TextErrorKind::TooLarge));
        }
        if token.kind() != TokenKind::Whitespace {
            previous = token.kind();
        }
    }
    Ok(())
}
