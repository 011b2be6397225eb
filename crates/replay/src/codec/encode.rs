//! From events to streams.

use std::sync::Arc;

use popcade_core::{
    Effect, EffectKind, Event, GridId, Input, Legend, Offset, Piece, Place, Sink, Slots, Table,
    Trip, Verb,
};

use super::{END_OF_MOVE, Model, NUMBERED, Occupancy, Streams, Weight, form};
use crate::error::{Flaw, require};
use crate::wire::{kind, put, put_signed, put_small};

/// The sink that stores a move. An event that the format cannot hold spoils the move.
#[derive(Default)]
pub(crate) struct Encoder {
    pub(crate) streams: Streams<Vec<u8>>,
    model: Model,
    scratch: Vec<u64>,
    skips_events: bool,
    events: u64,
    weight: Weight,
    flaw: Option<Flaw>,
}

impl Encoder {
    pub(crate) fn start_game(&mut self, legend: &Arc<Legend>, inputs_only: bool) {
        self.model.start(legend);
        self.scratch.resize(Legend::MAX_GRID_SLOTS / 64, 0);
        self.skips_events = inputs_only;
    }

    pub(crate) fn adopt(&mut self, table: &Table) {
        self.model.adopt(table);
    }

    /// Starts a move, by `seat` if it has an input.
    #[inline]
    pub(crate) fn begin_move(&mut self, seat: Option<u8>) {
        match seat {
            Some(seat) => self.streams.script.extend_from_slice(&[kind::MOVE, seat]),
            None => self.streams.script.push(kind::MOVE_WITHOUT_INPUT),
        }
    }

    /// Closes the move, and says how many events it had.
    #[inline]
    pub(crate) fn end_move(&mut self, input: Option<Input>) -> Result<u64, Flaw> {
        if let Some(input) = input {
            put_small(&mut self.streams.inputs, input.code);
        }
        if !self.skips_events {
            self.streams.script.push(END_OF_MOVE);
        }
        self.weight = Weight::default();
        let events = std::mem::take(&mut self.events);
        self.flaw.take().map_or(Ok(events), Err)
    }

    #[inline(always)]
    fn encode(&mut self, event: Event<'_>) -> Result<(), Flaw> {
        // With its kind as a constant, each arm keeps only the code that it needs.
        match event.effect {
            Effect::Count { by } => {
                self.verb(event.verb, EffectKind::Count)?;
                put_signed(&mut self.streams.script, by);
                Ok(())
            }
            Effect::Enter { slots, pieces } => {
                self.on_set(event.verb, EffectKind::Enter, slots, Offset::DOWN)?;
                self.pieces(slots, pieces)
            }
            Effect::Change { slots, pieces } => {
                self.on_set(event.verb, EffectKind::Change, slots, Offset::DOWN)?;
                self.pieces(slots, pieces)
            }
            Effect::Leave { slots } => {
                self.on_set(event.verb, EffectKind::Leave, slots, Offset::DOWN)
            }
            Effect::Mark { slots } => {
                self.on_set(event.verb, EffectKind::Mark, slots, Offset::DOWN)
            }
            Effect::Shift { slots, by } => self.on_set(event.verb, EffectKind::Shift, slots, by),
            Effect::Carry { trips } => self.carry(event.verb, trips),
        }
    }

    /// Stores a verb, and gives its grid.
    #[inline(always)]
    fn verb(&mut self, verb: Verb, kind: EffectKind) -> Result<GridId, Flaw> {
        let declared = self.model.verbs.get(usize::from(verb.0)).filter(|verb| verb.0 == kind);
        let &(_, grid) = declared.ok_or(Flaw::Malformed("the legend declares no such event"))?;
        self.weight.add(Weight::EVENT)?;
        self.streams.script.push(verb.0);
        Ok(GridId(grid))
    }

    /// Stores a verb and its set, with its offset if it is a shift's.
    #[inline(always)]
    fn on_set(
        &mut self,
        verb: Verb,
        kind: EffectKind,
        slots: Slots<'_>,
        by: Offset,
    ) -> Result<(), Flaw> {
        let grid = self.verb(verb, kind)?;
        let grid = &mut self.model.grids[usize::from(grid.0)];
        require(slots.fits(grid.depth, grid.area), "an event is outside its grid")?;
        let words = grid.len();
        self.weight.add(words)?;
        let streams = &mut self.streams;
        match (words, slots.words()) {
            // Most boards take two words, which then stay in registers.
            (2, &[low, high]) => write_set(streams, grid, kind, &[low, high], by, &mut [0; 2]),
            (_, set) => {
                let set = &set[..words.min(set.len())];
                write_set(streams, grid, kind, set, by, &mut self.scratch[..words]);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pieces(&mut self, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Flaw> {
        let mut indices = slots.indices();
        let mut is_matched = true;
        for piece in pieces {
            is_matched &= indices.next().is_some();
            match piece.number() {
                0 => self.streams.pieces.push(piece.kind()),
                number => self.streams.pieces.extend([NUMBERED, piece.kind(), number]),
            }
        }
        is_matched &= indices.next().is_none();
        require(is_matched, "an event's pieces and slots differ in number")?;
        self.weight.add(pieces.len())
    }

    #[inline(never)]
    fn carry(&mut self, verb: Verb, trips: &[Trip]) -> Result<(), Flaw> {
        let home = self.verb(verb, EffectKind::Carry)?;
        self.weight.add(trips.len().saturating_mul(Weight::TRIP))?;
        let crosses = trips.iter().any(|trip| trip.from.grid != home || trip.to.grid != home);
        let Streams { script, places, .. } = &mut self.streams;
        put_small(script, 2 * trips.len() as u32 + u32::from(crosses));
        let grids = &self.model.grids[..];
        let index_of = |Place { grid, slot }| {
            let grid = grids.get(usize::from(grid.0))?;
            let is_inside = slot.lane < grid.lanes && slot.position < grid.depth;
            is_inside.then_some(slot.index(grid.depth) as i64)
        };
        let mut last = None;
        for trip in trips {
            let (Some(from), Some(to)) = (index_of(trip.from), index_of(trip.to)) else {
                return Err(Flaw::Malformed("a trip is off the table"));
            };
            if crosses {
                script.push(trip.from.grid.0);
            }
            match last.replace(to) {
                None => put_small(places, from as u16),
                Some(last) => put_signed(script, from - last),
            }
            if crosses {
                script.push(trip.to.grid.0);
            }
            put_signed(script, to - from);
        }
        self.model.carry(trips);
        Ok(())
    }
}

/// Stores `set` in its shortest form, and has `grid` follow it. `difference` is a set to work in.
#[inline(always)]
fn write_set(
    streams: &mut Streams<Vec<u8>>,
    grid: &mut Occupancy,
    kind: EffectKind,
    set: &[u64],
    by: Offset,
    difference: &mut [u64],
) {
    grid.guess(kind, difference);
    grid.follow(kind, set, by);
    difference.iter_mut().zip(set).for_each(|(word, set)| *word ^= set);
    let is_guessed = Slots::from_words(difference, 1).is_empty();
    if is_guessed && by == Offset::DOWN {
        return put_small(&mut streams.script, form::GUESSED);
    }
    let size = |words| Slots::from_words(words, 1).len();
    let guesses = matches!(kind, EffectKind::Enter | EffectKind::Shift);
    let is_difference = guesses && !is_guessed && size(difference) < size(set);
    write_bitmap(streams, if is_difference { difference } else { set }, is_difference);
    if kind == EffectKind::Shift {
        put(&mut streams.script, (by.lanes, by.positions));
    }
}

/// Stores a set as its first slot, and a bit for each slot from the next to its last.
#[inline(always)]
fn write_bitmap(streams: &mut Streams<Vec<u8>>, set: &[u64], is_difference: bool) {
    let is_used = |word: &u64| *word != 0;
    let (Some(low), Some(high)) = (set.iter().position(is_used), set.iter().rposition(is_used))
    else {
        return put_small(&mut streams.script, form::EMPTY);
    };
    let first = low * 64 + set[low].trailing_zeros() as usize;
    let last = high * 64 + set[high].ilog2() as usize;
    let bytes = (last - first).div_ceil(8);
    put_small(&mut streams.script, form::BITMAP + 2 * bytes as u16 + u16::from(is_difference));
    put_small(&mut streams.places, first as u16);
    let end = streams.script.len() + bytes;
    let mut at = first + 1;
    while at <= last {
        let above = set.get(at / 64 + 1).copied().unwrap_or(0);
        let both = u128::from(above) << 64 | u128::from(set[at / 64]);
        streams.script.extend(((both >> (at % 64)) as u64).to_le_bytes());
        at += 64;
    }
    streams.script.truncate(end);
}

impl Sink for Encoder {
    #[inline]
    fn event(&mut self, event: Event<'_>) {
        if !self.skips_events {
            self.events += 1;
            if let Err(flaw) = self.encode(event) {
                self.flaw.get_or_insert(flaw);
            }
        }
    }

    fn listens(&self) -> bool {
        !self.skips_events
    }
}
