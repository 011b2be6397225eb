//! Putting a tree together. `toml_parser` checks the grammar and decodes keys and values; the rules
//! of which table a key goes in are here.

use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use toml_edit::Datetime;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{ParseError, Source, Span};

use super::{Content, Entries, Form, Key, Node};

/// The most that a table of a level may have, which bounds the search for one.
const MAX_KEYS: usize = 256;
/// The one fault that is sound TOML.
pub(in crate::text) const TOO_MANY_KEYS: &str = "there are more than 256 keys here";
const MAX_DEPTH: u32 = 80;

type Result<T> = std::result::Result<T, ParseError>;

/// The tree of `text`, or its first fault.
pub(in crate::text) fn assemble(text: &str) -> Result<Node> {
    let source = Source::new(text);
    let mut events = Vec::new();
    let mut keep = |event: Event| {
        use EventKind::{Comment, Newline, ValueSep, Whitespace};
        if !matches!(event.kind(), Whitespace | Comment | Newline | ValueSep) {
            events.push(event);
        }
    };
    let mut validator = ValidateWhitespace::new(&mut keep, source);
    let mut guard = RecursionGuard::new(&mut validator, MAX_DEPTH);
    let mut fault = None;
    parse_document(&source.lex().into_vec(), &mut guard, &mut fault);
    fault.map_or(Ok(()), Err)?;
    Events { source, rest: events.into_iter().peekable() }.document()
}

/// What is left of a document whose grammar is sound.
struct Events<'a> {
    source: Source<'a>,
    rest: Peekable<vec::IntoIter<Event>>,
}

/// A key, and the tables that are dotted before it.
struct Path {
    tables: Vec<Key>,
    key: Key,
}

impl Events<'_> {
    fn take(&mut self) -> Result<Event> {
        self.rest.next().ok_or_else(|| ParseError::new("it ends too soon"))
    }

    fn take_if(&mut self, kind: EventKind) -> Option<Event> {
        self.rest.next_if(|event| event.kind() == kind)
    }

    fn document(&mut self) -> Result<Node> {
        let mut file = table(Form::Heading, 0..0);
        self.entries(&mut file)?;
        while let Some(open) = self.rest.next() {
            let path = self.path()?;
            let heading = open.span().start()..self.take()?.span().end();
            let parent = descend(&mut file, path.tables, Form::Implied)?;
            let section = if open.kind() == EventKind::ArrayTableOpen {
                add_to_tables(parent, path.key, heading)?
            } else {
                add_heading(parent, path.key, heading)?
            };
            self.entries(section)?;
        }
        Ok(file)
    }

    /// Reads each `key = value` up to the next heading or the closing brace.
    fn entries(&mut self, table: &mut Node) -> Result<()> {
        let is_in_braces = table.form() == Some(Form::Braces);
        let dotted = if is_in_braces { Form::DottedInBraces } else { Form::Dotted };
        while self.rest.peek().is_some_and(|event| event.kind() == EventKind::SimpleKey) {
            let Path { tables, key } = self.path()?;
            self.take_if(EventKind::KeyValSep);
            let value = self.value()?;
            let is_dotted = !tables.is_empty();
            let parent = descend(table, tables, dotted)?;
            if is_dotted != parent.is_dotted() || position(parent, &key).is_some() {
                return Err(duplicate(&key));
            }
            add(parent, key, value)?;
        }
        Ok(())
    }

    fn path(&mut self) -> Result<Path> {
        let mut tables = Vec::new();
        let mut key = self.key()?;
        while self.take_if(EventKind::KeySep).is_some() {
            tables.push(key);
            key = self.key()?;
            if tables.len() == MAX_DEPTH as usize {
                return Err(fault("the key has too many parts", &key.span));
            }
        }
        Ok(Path { tables, key })
    }

    fn key(&mut self) -> Result<Key> {
        let event = self.take()?;
        let mut name = String::new();
        let mut fault = None;
        self.source.get(event).expect("it is of this text").decode_key(&mut name, &mut fault);
        fault.map_or(Ok(Key { name, span: range(event) }), Err)
    }

    fn value(&mut self) -> Result<Node> {
        let first = self.take()?;
        let mut node = table(Form::Braces, range(first));
        match first.kind() {
            EventKind::InlineTableOpen => self.entries(&mut node)?,
            EventKind::ArrayOpen => {
                let mut items = Vec::new();
                while self.rest.peek().is_some_and(|next| next.kind() != EventKind::ArrayClose) {
                    items.push(self.value()?);
                }
                node.content = Content::List(items);
            }
            _ => return Ok(Node { content: self.scalar(first)?, ..node }),
        }
        node.span.end = self.take()?.span().end();
        Ok(node)
    }

    fn scalar(&self, event: Event) -> Result<Content> {
        let raw = self.source.get(event).expect("it is of this text");
        let mut text = String::new();
        let mut first_fault = None;
        let kind = raw.decode_scalar(&mut text, &mut first_fault);
        first_fault.map_or(Ok(()), Err)?;
        match kind {
            ScalarKind::String => Ok(Content::Text(text)),
            ScalarKind::Boolean(flag) => Ok(Content::Boolean(flag)),
            ScalarKind::Integer(radix) => i64::from_str_radix(&text, radix.value())
                .map(Content::Integer)
                .map_err(|_| fault("integer number overflowed", &range(event))),
            ScalarKind::Float => Ok(Content::Other),
            ScalarKind::DateTime => match text.parse::<Datetime>() {
                Ok(_) => Ok(Content::Other),
                Err(error) => Err(ParseError::new(error.to_string()).with_unexpected(event.span())),
            },
        }
    }
}

/// The table that `keys` lead to from `node`. Those on the way that are new have the form `way`.
fn descend(mut node: &mut Node, keys: Vec<Key>, way: Form) -> Result<&mut Node> {
    for key in keys {
        node = match position(node, &key) {
            Some(index) => &mut entries_of(node)[index].1,
            None => add(node, key.clone(), table(way, key.span.clone()))?,
        };
        match &mut node.content {
            Content::Tables(_) => node = last_table(node),
            Content::Table(form, _) => match (*form, way) {
                (Form::Implied, _) => *form = way,
                (Form::Heading | Form::Dotted, Form::Implied) => {}
                _ if *form == way => {}
                _ => return Err(duplicate(&key)),
            },
            _ => return Err(fault("this key has a value, so it cannot hold keys", &key.span)),
        }
    }
    Ok(node)
}

/// The table under `[key]`. One that was implied keeps its keys, and moves to the heading's place.
fn add_heading(parent: &mut Node, key: Key, heading: Range<usize>) -> Result<&mut Node> {
    let earlier = position(parent, &key).map(|index| entries_of(parent).remove(index).1);
    let entries = match earlier.map(|node| node.content) {
        None => Vec::new(),
        Some(Content::Table(Form::Implied, entries)) => entries,
        Some(_) => return Err(duplicate(&key)),
    };
    add(parent, key, Node { span: heading, content: Content::Table(Form::Heading, entries) })
}

/// The table under `[[key]]`.
fn add_to_tables(parent: &mut Node, key: Key, heading: Range<usize>) -> Result<&mut Node> {
    let none_yet = Node { span: heading.clone(), content: Content::Tables(Vec::new()) };
    let list = match position(parent, &key) {
        Some(index) => &mut entries_of(parent)[index].1,
        None => add(parent, key.clone(), none_yet)?,
    };
    let Content::Tables(tables) = &mut list.content else { return Err(duplicate(&key)) };
    list.span.end = heading.end;
    tables.push(table(Form::Heading, heading));
    Ok(last_table(list))
}

fn add(parent: &mut Node, key: Key, node: Node) -> Result<&mut Node> {
    let entries = entries_of(parent);
    let index = entries.len();
    if index == MAX_KEYS {
        return Err(fault(TOO_MANY_KEYS, &key.span));
    }
    entries.push((key, node));
    Ok(&mut entries[index].1)
}

fn position(table: &Node, key: &Key) -> Option<usize> {
    table.entries().iter().position(|(other, _)| other.name == key.name)
}

fn entries_of(table: &mut Node) -> &mut Entries {
    let Content::Table(_, entries) = &mut table.content else { unreachable!("it is a table") };
    entries
}

fn last_table(list: &mut Node) -> &mut Node {
    let Content::Tables(tables) = &mut list.content else { unreachable!("they are tables") };
    tables.last_mut().expect("a heading makes the first")
}

fn table(form: Form, span: Range<usize>) -> Node {
    Node { span, content: Content::Table(form, Vec::new()) }
}

fn range(event: Event) -> Range<usize> {
    event.span().start()..event.span().end()
}

fn duplicate(key: &Key) -> ParseError {
    fault("duplicate key", &key.span)
}

fn fault(message: &'static str, at: &Range<usize>) -> ParseError {
    ParseError::new(message).with_unexpected(Span::new_unchecked(at.start, at.end))
}
