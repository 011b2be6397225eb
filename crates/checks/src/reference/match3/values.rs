//! The names, lists and sizes in a level file.

use toml_edit::{Item, Value};

pub(super) const COLORS: [&str; 7] = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];
pub(super) const LAYERS: [&str; 4] = ["under", "floor", "board", "cover"];

pub(super) fn color_named(name: &str) -> Option<u8> {
    COLORS.iter().position(|&color| color == name).map(|index| index as u8 + 1)
}

pub(super) fn color_name(color: u8) -> &'static str {
    COLORS[usize::from(color) - 1]
}

pub(super) fn size_of(word: &str) -> Option<(usize, usize)> {
    let (rows, columns) = word.split_once('x')?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

pub(super) fn list(item: Option<&Item>) -> impl Iterator<Item = &Value> {
    item.and_then(Item::as_array).into_iter().flatten()
}

pub(super) fn numbers(item: Option<&Item>) -> Vec<u32> {
    list(item).filter_map(Value::as_integer).map(|number| number as u32).collect()
}

pub(super) fn words(item: Option<&Item>) -> impl Iterator<Item = &str> {
    list(item).filter_map(Value::as_str)
}
