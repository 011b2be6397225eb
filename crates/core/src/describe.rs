//! Pieces, places and events in words.

use std::borrow::Cow;

use crate::{Effect, Event, GridId, Layout, Legend, Piece, Place, Slot, Slots, Table, Target};

/// `text` with control characters written as escapes, so that it cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    // The two ranges are the overrides and isolates of bidirectional text.
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let escape = |c: char| if steers(c) { c.escape_default().collect() } else { String::from(c) };
    text.chars().map(escape).collect()
}

/// Help for a `word` that is none of the `known` ones: the nearest of them, or else the list.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(64).map(|c| c.to_ascii_lowercase()).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&word, name);
    match known.iter().copied().min_by_key(distance) {
        Some(name) if distance(&name) <= (name.len() / 3).max(1) => {
            format!("did you mean `{name}`?")
        }
        Some(_) => format!("expected one of: {}", known.join(", ")),
        None => "nothing is expected here".into(),
    }
}

impl Legend {
    /// The name of `piece`, with its number after a colon: `crate:2`.
    pub fn name_of(&self, piece: Piece) -> String {
        let name = self.piece(piece).map_or("unknown", |info| &info.name);
        match piece.number() {
            0 => name.into(),
            number => format!("{name}:{number}"),
        }
    }

    /// The glyph of `piece`, followed by its number.
    pub fn glyph_of(&self, piece: Piece) -> String {
        let glyph = self.piece(piece).map_or("?", |info| &info.glyph);
        match piece.number() {
            0 => glyph.into(),
            number => format!("{glyph}{number}"),
        }
    }

    /// The row and column at which `place` is drawn, from 0 at the top left.
    pub fn row_and_column(&self, place: Place) -> (i32, i32) {
        let lane = i32::from(place.slot.lane);
        let position = i32::from(place.slot.position);
        match self.grid(place.grid) {
            Some(info) if info.layout == Layout::Columns => {
                (i32::from(info.depth) - 1 - position, lane)
            }
            _ => (lane, position),
        }
    }

    /// The inverse of [`Legend::row_and_column`]; `None` outside the grid.
    pub fn place_at(&self, grid: GridId, row: u16, column: u16) -> Option<Place> {
        let info = self.grid(grid)?;
        let slot = match info.layout {
            Layout::Columns => Slot::new(column, (info.depth - 1).checked_sub(row)?),
            Layout::Rows => Slot::new(row, column),
        };
        info.spans(slot).then_some(Place { grid, slot })
    }

    /// The grid, row and column of `place`: `board(3,4)`.
    pub fn place_name(&self, place: Place) -> String {
        let grid = self.grid(place.grid).map_or("unknown", |info| &info.name);
        format!("{grid}{}", self.cell_name(place))
    }

    fn cell_name(&self, place: Place) -> String {
        let (row, column) = self.row_and_column(place);
        format!("({row},{column})")
    }
}

impl Table {
    /// One line that tells `event`, which is about to be applied to this table.
    pub fn describe(&self, event: Event<'_>) -> String {
        let legend = self.legend();
        let Some(verb) = legend.verb(event.verb) else { return "unknown event".into() };
        let grid = match (verb.target, event.effect) {
            (Target::Grid(grid), _) => grid,
            (Target::Counter(counter), effect) => {
                let by = if let Effect::Count { by } = effect { by } else { 0 };
                let name = &legend.counters()[usize::from(counter.0)].name;
                let counter_name = if *name == verb.name { "" } else { &format!(" {name}") };
                let total = self.counter(counter).saturating_add(by);
                return format!("{}{counter_name} {by:+} = {total}", verb.name);
            }
        };
        let place = |slot| Place { grid, slot };
        let name =
            |at: Place| if at.grid == grid { legend.cell_name(at) } else { legend.place_name(at) };
        let held = |at| {
            format!("{}@{}", self.get(at).map_or(".".into(), |p| legend.glyph_of(p)), name(at))
        };
        let with_pieces =
            |slots: Slots<'_>, pieces: &[Piece], text: &dyn Fn(Place, String) -> _| {
                slots
                    .iter()
                    .zip(pieces)
                    .map(|(slot, &p)| text(place(slot), legend.glyph_of(p)))
                    .collect()
            };
        let words: Vec<String> = match event.effect {
            Effect::Enter { slots, pieces } => {
                with_pieces(slots, pieces, &|at, glyph| format!("{glyph}@{}", name(at)))
            }
            Effect::Change { slots, pieces } => {
                with_pieces(slots, pieces, &|at, glyph| format!("{}={glyph}", held(at)))
            }
            Effect::Leave { slots } => slots.iter().map(place).map(held).collect(),
            Effect::Mark { slots } => slots.iter().map(place).map(name).collect(),
            Effect::Shift { slots, by } => {
                let (rows, columns) = match legend.grids()[usize::from(grid.0)].layout {
                    Layout::Columns => (-i32::from(by.positions), i32::from(by.lanes)),
                    Layout::Rows => (i32::from(by.lanes), i32::from(by.positions)),
                };
                let ways = [("down", rows), ("up", -rows), ("right", columns), ("left", -columns)];
                let ways = ways.into_iter().filter(|way| way.1 > 0);
                let cells = slots.iter().map(place).map(name);
                ways.map(|(way, distance)| format!("{way} {distance}")).chain(cells).collect()
            }
            Effect::Carry { trips } => {
                trips.iter().map(|trip| format!("{}->{}", held(trip.from), name(trip.to))).collect()
            }
            Effect::Count { .. } => Vec::new(),
        };
        let grid = &legend.grids()[usize::from(grid.0)].name;
        format!("{} {grid}: {}", verb.name, words.join(" ")).trim_end().into()
    }
}
