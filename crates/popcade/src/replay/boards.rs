//! Showing how two accounts of a move differ.

use popcade_core::{Effect, Event, Events, Table};

/// Tables under their labels: beside each other if a terminal is wide enough, or else in turn.
pub(super) fn side_by_side(tables: &[(&str, &Table)]) -> String {
    const WIDEST: usize = 120;
    const GAP: usize = 4;
    let blocks: Vec<String> =
        tables.iter().map(|(label, table)| format!("{label}:\n{table}")).collect();
    let width =
        |block: &String| block.lines().map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    let widths: Vec<usize> = blocks.iter().map(width).collect();
    if widths.iter().sum::<usize>() > WIDEST {
        return blocks.join("\n").trim_end().into();
    }
    let line = |row| {
        let cell = |(block, &width): (&String, &usize)| {
            format!("{:width$}", block.lines().nth(row).unwrap_or(""))
        };
        blocks.iter().zip(&widths).map(cell).collect::<String>().trim_end().to_owned()
    };
    let rows = blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0);
    (0..rows).map(line).collect::<Vec<_>>().join("\n")
}

/// The index of the first event in which two lists differ, or at which one has ended.
pub(super) fn first_difference(a: &Events, b: &Events) -> usize {
    a.iter().zip(b.iter()).take_while(|(a, b)| a == b).count()
}

/// `table` after the first `count` of `events`, less those that it refuses.
fn advanced(table: &Table, events: &Events, count: usize) -> Table {
    let mut table = table.clone();
    for event in events.iter().take(count) {
        _ = table.apply(event);
    }
    table
}

/// The event at `index` of a move that starts from `table`, in words, and the table after it.
pub(super) fn account(table: &Table, events: &Events, index: usize) -> (String, Table) {
    let before = advanced(table, events, index);
    let words = events.get(index).map(|event| describe_briefly(&before, event));
    (words.unwrap_or_else(|| "the end of the move".into()), advanced(table, events, index + 1))
}

/// As [`Table::describe`], but a carry of more trips than anyone would read is cut short.
pub(super) fn describe_briefly(table: &Table, event: Event<'_>) -> String {
    const MOST_TRIPS: usize = 1024;
    match event.effect {
        Effect::Carry { trips } if trips.len() > MOST_TRIPS => {
            let first = Event::new(event.verb, Effect::Carry { trips: &trips[..MOST_TRIPS] });
            format!("{} and {} more", table.describe(first), trips.len() - MOST_TRIPS)
        }
        _ => table.describe(event),
    }
}
