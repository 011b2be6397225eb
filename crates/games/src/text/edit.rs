//! Changing a key of a level file by splicing its text, so that the rest stays as it was typed.

mod splice;

use std::ops::Range;

pub(crate) use splice::newline_of;
use toml_edit::Value;

use super::TextError;
use super::size::check_size;
use super::toml::{self, canonical, quoted, written_key};
use super::tree::{Form, Key, Node};

/// One step of a path that the file has.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    /// `None` for the file itself and for an item of a list.
    key: Option<&'a Key>,
    pub(super) node: &'a Node,
}

/// The parts of a dotted key.
pub(super) fn path_of(key: &str) -> Vec<&str> {
    key.split('.').map(|part| part.trim().trim_matches(['"', '\''])).collect()
}

/// The file, and then as much of `path` as it has. A number picks an item of a list.
pub(super) fn walk<'a>(file: &'a Node, path: &[&str]) -> Vec<Step<'a>> {
    let mut steps = vec![Step { key: None, node: file }];
    for part in path {
        let parent = steps[steps.len() - 1].node;
        let step = match parent.items() {
            Some(items) => {
                let item = part.parse().ok().and_then(|index: usize| items.get(index));
                item.map(|node| Step { key: None, node })
            }
            None => {
                let wanted = canonical(part);
                let entry = parent.entries().iter().find(|(key, _)| canonical(&key.name) == wanted);
                entry.map(|(key, node)| Step { key: Some(key), node })
            }
        };
        let Some(step) = step else { break };
        steps.push(step);
    }
    steps
}

/// `text` with a dotted `key` set to `value`. A value that is not TOML is taken for a string.
pub(crate) fn with_value(text: &str, key: &str, value: &str) -> Result<String, TextError> {
    let value = value.trim();
    check_size(&format!("key = {value}"))?;
    let value = if value.parse::<Value>().is_ok() { value.into() } else { quoted(value) };
    let value = value.replace("\r\n", "\n").replace('\n', newline_of(text));
    still_toml(set(text, &path_of(key), &value)?, key)
}

/// `text` without a dotted `key`. Comments stay.
pub(crate) fn without_key(text: &str, key: &str) -> Result<String, TextError> {
    let document = toml::parse(text)?;
    let path = path_of(key);
    match walk(&document.root, &path).get(path.len()) {
        Some(&step) => still_toml(splice::cut_all(text, parts_of(text, step)), key),
        None => Ok(text.into()),
    }
}

fn still_toml(edited: String, key: &str) -> Result<String, TextError> {
    match toml::parse(&edited) {
        Ok(_) => Ok(edited),
        Err(error) => {
            let message = format!("`{key}` cannot be changed so: {}", error.message());
            Err(TextError::new(message).of_kind(error.kind()))
        }
    }
}

fn set(text: &str, path: &[&str], value: &str) -> Result<String, TextError> {
    let document = toml::parse(text)?;
    let steps = walk(&document.root, path);
    let Some(&step) = steps.get(path.len()) else { return add(text, &steps, path, value) };
    if step.node.is_value() {
        let span = &step.node.span;
        return Ok([&text[..span.start], value, &text[span.end..]].concat());
    }
    match (step.node.form(), entries_of(value)) {
        // A table under a heading keeps its place, and so its comments.
        (Some(Form::Heading), Some(entries)) => {
            let mut text = splice::cut_all(text, parts_within(text, step.node));
            for (key, value) in entries {
                text = set(&text, &[path, &[key.as_str()]].concat(), &value)?;
            }
            Ok(text)
        }
        (Some(_), None) if step.key.is_none() => Err(not_a_table(path)),
        _ => set(&splice::cut_all(text, parts_of(text, step)), path, value),
    }
}

/// The keys and values of `{ a = 1, b = 2 }`.
fn entries_of(value: &str) -> Option<Vec<(String, String)>> {
    let value: Value = value.parse().ok()?;
    let entries = value.as_inline_table()?.iter();
    Some(entries.map(|(key, value)| (key.into(), value.to_string().trim().into())).collect())
}

/// Adds `path`, of which the file has only `steps`.
fn add(text: &str, steps: &[Step<'_>], path: &[&str], value: &str) -> Result<String, TextError> {
    const DEEPEST: usize = 3;
    let parent = steps[steps.len() - 1].node;
    let missing = &path[steps.len() - 1..];
    let typed = steps.iter().filter_map(|step| step.key).map(|key| key.name.as_str());
    let no_such_key = || TextError::new(format!("a level has no key `{}`", path.join(".")));

    if let Some(items) = parent.items() {
        if missing != [items.len().to_string()] {
            return Err(no_such_key().with_help(format!("the list has {} items", items.len())));
        }
        if parent.is_value() {
            let last = items.last().map(|item| item.span.clone());
            return Ok(splice::add_item(text, parent.span.clone(), last, value));
        }
        let entries = entries_of(value).ok_or_else(|| not_a_table(path))?;
        let mut lines = vec![String::new(), format!("[[{}]]", dotted(typed))];
        lines.extend(entries.iter().map(|(key, value)| format!("{} = {value}", written_key(key))));
        let last = parts_within(text, parent).into_iter().max_by_key(|part| part.end);
        return Ok(splice::add_lines(text, last, &lines));
    }
    // Deeper keys lie in lists, which are not made on the way; but for an element's triggers.
    let is_too_deep = path.len() > DEEPEST && !matches!(path, [_, _, "on", _]);
    if !parent.is_table() || missing.len() > 1 && is_too_deep {
        return Err(no_such_key());
    }

    let has_no_heading = parent.form() == Some(Form::Implied);
    let is_in_list = steps[1..].iter().any(|step| step.key.is_none());
    let needs_heading = missing.len() > 1 || has_no_heading && steps.len() > 1;
    if matches!(parent.form(), Some(Form::Heading | Form::Implied)) && !is_in_list && needs_heading
    {
        let (key, tables) = missing.split_last().ok_or_else(no_such_key)?;
        let heading = format!("[{}]", dotted(typed.chain(tables.iter().copied())));
        return Ok(splice::add_table(text, &heading, &format!("{} = {value}", written_key(key))));
    }

    // Dotted keys are written from the nearest table that has a heading or braces.
    let nearest = steps.iter().rposition(|step| !step.node.is_dotted()).unwrap_or(0);
    let between =
        steps[nearest + 1..].iter().filter_map(|step| step.key).map(|key| key.name.as_str());
    let entry = format!("{} = {value}", dotted(between.chain(missing.iter().copied())));
    let table = steps[nearest].node;
    let last = last_entry(text, parent);
    if table.is_value() {
        return Ok(splice::add_item(text, table.span.clone(), last_entry(text, table), &entry));
    }
    let heading = (nearest > 0).then(|| table.span.clone());
    Ok(splice::add_lines(text, last.or(heading), &[entry]))
}

fn not_a_table(path: &[&str]) -> TextError {
    TextError::new(format!("`{}` must be a table of keys", path.join(".")))
}

fn dotted<'a>(keys: impl Iterator<Item = &'a str>) -> String {
    keys.map(written_key).collect::<Vec<_>>().join(".")
}

/// The last `key = value` of a table, leaving out the tables that have headings of their own.
fn last_entry(text: &str, table: &Node) -> Option<Range<usize>> {
    let entries = table.entries().iter().filter_map(|(key, node)| {
        if node.is_dotted() {
            last_entry(text, node)
        } else {
            node.is_value().then(|| entry_span(text, key, node))
        }
    });
    entries.max_by_key(|entry| entry.end)
}

/// The whole of `key = value`, with any keys that are dotted before it.
fn entry_span(text: &str, key: &Key, value: &Node) -> Range<usize> {
    let before = &text[..key.span.start];
    let start = before
        .rfind(['\n', '\r', ',', '{', '\u{feff}'])
        .map_or(0, |at| at + before[at..].chars().next().map_or(0, char::len_utf8));
    before.len() - before[start..].trim_start().len()..value.span.end
}

/// Every heading, entry or item that a step is written as.
fn parts_of(text: &str, step: Step<'_>) -> Vec<Range<usize>> {
    let node = step.node;
    match step.key {
        Some(key) if node.is_value() => vec![entry_span(text, key, node)],
        None if node.is_value() => vec![node.span.clone()],
        _ if node.form() == Some(Form::Heading) => {
            [vec![node.span.clone()], parts_within(text, node)].concat()
        }
        _ => parts_within(text, node),
    }
}

fn parts_within(text: &str, node: &Node) -> Vec<Range<usize>> {
    let entries = node.entries().iter().map(|(key, node)| Step { key: Some(key), node });
    let items = node.items().into_iter().flatten().map(|node| Step { key: None, node });
    entries.chain(items).flat_map(|step| parts_of(text, step)).collect()
}
