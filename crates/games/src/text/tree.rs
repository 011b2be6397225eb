//! A TOML document as a tree in which every key and value knows its place.
//!
//! `toml_edit` has such a tree, but it brings hashing, layout and the reading of fractions, which
//! came to a tenth of a game's download.

mod assemble;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(super) use assemble::{TOO_MANY_KEYS, assemble};

/// Whatever a key or a place in a list can hold.
#[derive(Debug)]
pub(super) struct Node {
    /// A value's own bytes, a table's heading, or the key that first implies a table.
    pub(super) span: Range<usize>,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Boolean(bool),
    Integer(i64),
    Text(String),
    /// A fraction or a date, which no key takes.
    Other,
    List(Vec<Node>),
    Table(Form, Entries),
    /// Those under a `[[heading]]`.
    Tables(Vec<Node>),
}

/// In the order of the file.
type Entries = Vec<(Key, Node)>;

#[derive(Clone, Debug)]
pub(super) struct Key {
    pub(super) name: String,
    pub(super) span: Range<usize>,
}

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// Under a `[heading]`, or as the file itself.
    Heading,
    /// Only in longer headings, as `element` is in `[element.ice]`.
    Implied,
    /// In dotted keys, as `goals` is in `goals.red = 5`.
    Dotted,
    Braces,
    DottedInBraces,
}

impl Node {
    /// `None` unless it is a table.
    pub(super) fn form(&self) -> Option<Form> {
        if let Content::Table(form, _) = self.content { Some(form) } else { None }
    }

    pub(super) fn is_table(&self) -> bool {
        self.form().is_some()
    }

    pub(super) fn is_dotted(&self) -> bool {
        matches!(self.form(), Some(Form::Dotted | Form::DottedInBraces))
    }

    /// Whether it stands in one piece, after an `=` or in a list.
    pub(super) fn is_value(&self) -> bool {
        match self.content {
            Content::Table(form, _) => form == Form::Braces,
            Content::Tables(_) => false,
            _ => true,
        }
    }

    /// The keys of a table. Anything else has none.
    pub(super) fn entries(&self) -> &[(Key, Node)] {
        if let Content::Table(_, entries) = &self.content { entries } else { &[] }
    }

    /// The items of a list.
    pub(super) fn items(&self) -> Option<&[Node]> {
        match &self.content {
            Content::List(items) | Content::Tables(items) => Some(items),
            _ => None,
        }
    }
}
