//! The parts of a level file that a solo game and a match have in common.

use std::fmt;

use crate::TextError;
use crate::puyo::{Field, HiddenGarbage, Pair};
use crate::text::{Entry, Section};

pub(in crate::puyo) const HIDDEN_GARBAGE: [(&str, HiddenGarbage); 2] =
    [("survives", HiddenGarbage::Survives), ("cleared", HiddenGarbage::Cleared)];

/// Gives each entry of `level` to `builder`. When every fault is being listed, a faulty entry is
/// noted and passed over.
pub(in crate::puyo) fn read_entries<B: Clone>(
    level: &Section<'_>,
    mut builder: B,
    read_entry: fn(B, &Entry<'_>) -> Result<B, TextError>,
) -> Result<B, TextError> {
    for entry in level.entries() {
        if let Some(changed) = level.faults.recover(read_entry(builder.clone(), entry))? {
            builder = changed;
        }
    }
    Ok(builder)
}

pub(in crate::puyo) fn read_pairs(entry: &Entry<'_>) -> Result<Vec<Pair>, TextError> {
    let mut pairs = Vec::new();
    for item in entry.list() {
        pairs.extend(Pair::read_list(item.text()?)?);
    }
    Ok(pairs)
}

pub(in crate::puyo) fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: &[Pair]) -> fmt::Result {
    let pairs: Vec<_> = pairs.iter().map(Pair::to_string).collect();
    writeln!(f, "pairs = \"{}\"", pairs.join(" "))
}

/// An empty field is left out.
pub(in crate::puyo) fn write_board(f: &mut fmt::Formatter<'_>, field: &Field) -> fmt::Result {
    if field.is_empty() {
        return Ok(());
    }
    let lines: Vec<_> = field.used_lines().collect();
    writeln!(f, "board = \"\"\"\n{}\n\"\"\"", lines.join("\n"))
}

pub(in crate::puyo) fn write_hidden_garbage(
    f: &mut fmt::Formatter<'_>,
    rule: HiddenGarbage,
) -> fmt::Result {
    let named = HIDDEN_GARBAGE.iter().find(|(_, known)| *known == rule);
    let (name, _) = named.expect("every rule has a name");
    writeln!(f, "hidden_garbage = \"{name}\"")
}
