//! A level's keys and values as plain data.

use std::fmt;

use super::TextError;
use super::edit::{path_of, walk};
use super::toml::{self, canonical, quoted, written_key};
use super::tree::{Content, Key, Node};

/// What a key of a level holds. It displays as it would be written in a level file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// Keys, in lower case and American spelling, and their values, in the order of the file.
    Table(Vec<(String, Value)>),
    /// A fraction or a date, as it was typed. No key takes one.
    Other(String),
}

impl Value {
    /// The value of a dotted `key` in `text`, or the whole level for an empty key.
    pub(crate) fn read(text: &str, key: &str) -> Result<Option<Value>, TextError> {
        let document = toml::parse(text)?;
        let path = if key.is_empty() { Vec::new() } else { path_of(key) };
        let steps = walk(&document.root, &path);
        Ok(steps.get(path.len()).map(|step| Value::of(step.node, text)))
    }

    fn of(node: &Node, text: &str) -> Value {
        match &node.content {
            Content::Boolean(flag) => Value::Boolean(*flag),
            Content::Integer(number) => Value::Integer(*number),
            Content::Text(string) => Value::Text(string.replace("\r\n", "\n")),
            Content::Other => Value::Other(text[node.span.clone()].into()),
            Content::List(items) | Content::Tables(items) => {
                Value::List(items.iter().map(|item| Value::of(item, text)).collect())
            }
            Content::Table(_, entries) => {
                let entry =
                    |(key, node): &(Key, Node)| (canonical(&key.name), Value::of(node, text));
                Value::Table(entries.iter().map(entry).collect())
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs_escape = |c: char| c.is_control() && c != '\n' && c != '\t' || "\"\\".contains(c);
        match self {
            Value::Boolean(flag) => write!(f, "{flag}"),
            Value::Integer(number) => write!(f, "{number}"),
            // Grids take no escapes.
            Value::Text(text) if text.contains('\n') && !text.contains(needs_escape) => {
                write!(f, "\"\"\"\n{text}\"\"\"")
            }
            Value::Text(text) => f.write_str(&quoted(text)),
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(Value::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Value::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Value::Table(entries) => {
                let entries = entries.iter().map(|(k, v)| format!("{} = {v}", written_key(k)));
                write!(f, "{{ {} }}", entries.collect::<Vec<_>>().join(", "))
            }
            Value::Other(typed) => f.write_str(typed),
        }
    }
}

/// For each of `offsets`, the dotted key of the innermost entry or item of `text` that holds it.
pub(crate) fn keys_at(text: &str, offsets: &[Option<usize>]) -> Vec<Option<String>> {
    let document = toml::parse(text).ok();
    let key_at = |&at: &Option<usize>| key_within(&document.as_ref()?.root, at?);
    offsets.iter().map(key_at).collect()
}

fn key_within(parent: &Node, at: usize) -> Option<String> {
    let find = |name: String, is_on_key: bool, node: &Node| match key_within(node, at) {
        Some(inner) => Some(format!("{name}.{inner}")),
        None if matches!(node.content, Content::Tables(_)) && !is_on_key => None,
        None => (is_on_key || node.span.contains(&at)).then_some(name),
    };
    if parent.is_value() && !parent.span.contains(&at) {
        return None;
    }
    match parent.items() {
        Some(items) => {
            (0..).zip(items).find_map(|(i, item): (u32, _)| find(i.to_string(), false, item))
        }
        None => parent
            .entries()
            .iter()
            .find_map(|(key, node)| find(canonical(&key.name), key.span.contains(&at), node)),
    }
}
