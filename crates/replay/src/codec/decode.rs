//! From streams to events.

use std::sync::Arc;

use popcade_core::{
    Effect, EffectKind, Event, Events, GridId, Legend, Offset, Piece, Slot, Slots, Table, Trip,
    Verb,
};

use super::{END_OF_MOVE, Model, NUMBERED, Occupancy, Streams, Weight, form};
use crate::error::{Flaw, require};
use crate::wire::{CUT_SHORT, take, take_signed, take_small};

const OUTSIDE: Flaw = Flaw::Malformed("an event is outside its grid");

#[derive(Default)]
pub(crate) struct Decoder {
    model: Model,
    set: Vec<u64>,
    pieces: Vec<Piece>,
    trips: Vec<Trip>,
    /// The weight that each move starts from, with its limit.
    no_weight: Weight,
}

/// The event in hand: where it comes from, and where it goes.
struct Reading<'a, 'body> {
    streams: &'a mut Streams<&'body [u8]>,
    weight: &'a mut Weight,
    verb: Verb,
    events: &'a mut Events,
}

impl Reading<'_, '_> {
    #[inline(always)]
    fn push(&mut self, effect: Effect<'_>) {
        self.events.push(Event::new(self.verb, effect));
    }

    /// Reads the rest of an event on a set, into `set` and `pieces`.
    #[inline(always)]
    fn read_on_set(
        mut self,
        kind: EffectKind,
        grid: &mut Occupancy,
        set: &mut [u64],
        pieces: &mut Vec<Piece>,
    ) -> Result<(), Flaw> {
        let by = read_set(self.streams, grid, kind, set)?;
        let slots = Slots::from_words(set, grid.depth);
        self.weight.add(set.len())?;
        if let EffectKind::Enter | EffectKind::Change = kind {
            read_pieces(&mut self.streams.pieces, slots, pieces)?;
            self.weight.add(pieces.len())?;
        }
        grid.follow(kind, set, by);
        match kind {
            EffectKind::Enter => self.push(Effect::Enter { slots, pieces }),
            EffectKind::Leave => self.push(Effect::Leave { slots }),
            EffectKind::Shift => self.push(Effect::Shift { slots, by }),
            EffectKind::Change => self.push(Effect::Change { slots, pieces }),
            _ => self.push(Effect::Mark { slots }),
        }
        Ok(())
    }
}

impl Decoder {
    pub(crate) fn start_game(&mut self, legend: &Arc<Legend>) {
        self.model.start(legend);
        self.set.resize(Legend::MAX_GRID_SLOTS / 64, 0);
    }

    /// Refuses moves that weigh more than `most`, in place of the format's limit.
    pub(crate) fn limit_weight(&mut self, most: Option<usize>) {
        self.no_weight =
            most.map_or(Weight::default(), |most| Weight { total: 0, most: most as u64 });
    }

    pub(crate) fn free_trips(&mut self) {
        self.trips = Vec::new();
    }

    pub(crate) fn adopt(&mut self, table: &Table) {
        self.model.adopt(table);
    }

    /// Adds one move's events to `events`, and gives the move's weight.
    pub(crate) fn decode(
        &mut self,
        streams: &mut Streams<&[u8]>,
        events: &mut Events,
    ) -> Result<usize, Flaw> {
        let mut weight = self.no_weight;
        loop {
            let verb: u8 = take_small(&mut streams.script)?;
            let Some(&(kind, grid)) = self.model.verbs.get(usize::from(verb)) else {
                require(verb == END_OF_MOVE, "an event's verb is not in the legend")?;
                return Ok(weight.total as usize);
            };
            weight.add(Weight::EVENT)?;
            let mut event = Reading { streams, weight: &mut weight, verb: Verb(verb), events };
            // With its kind as a constant, each call keeps only the code that it needs.
            match kind {
                EffectKind::Count => {
                    let by = take_signed(&mut event.streams.script)?;
                    event.push(Effect::Count { by });
                }
                EffectKind::Carry => {
                    self.carry(event.streams, grid, event.weight)?;
                    event.push(Effect::Carry { trips: &self.trips });
                }
                EffectKind::Enter => self.on_set(EffectKind::Enter, grid, event)?,
                EffectKind::Leave => self.on_set(EffectKind::Leave, grid, event)?,
                EffectKind::Shift => self.on_set(EffectKind::Shift, grid, event)?,
                EffectKind::Change | EffectKind::Mark => self.on_set(kind, grid, event)?,
            }
        }
    }

    #[inline(always)]
    fn on_set(&mut self, kind: EffectKind, grid: u8, event: Reading) -> Result<(), Flaw> {
        let grid = &mut self.model.grids[usize::from(grid)];
        match grid.len() {
            // Most boards take two words, which then stay in registers.
            2 => event.read_on_set(kind, grid, &mut [0; 2], &mut self.pieces),
            words => event.read_on_set(kind, grid, &mut self.set[..words], &mut self.pieces),
        }
    }

    #[inline(always)]
    fn carry(
        &mut self,
        streams: &mut Streams<&[u8]>,
        home: u8,
        weight: &mut Weight,
    ) -> Result<(), Flaw> {
        let count_and_crossing: u32 = take_small(&mut streams.script)?;
        let count = count_and_crossing as usize / 2;
        let crosses = count_and_crossing % 2 == 1;
        weight.add(count.saturating_mul(Weight::TRIP))?;
        let mut last = None::<usize>;
        self.trips.clear();
        for _ in 0..count {
            let mut places = [GridId(home).at(0, 0); 2];
            for place in &mut places {
                if crosses {
                    place.grid = GridId(take_small(&mut streams.script)?);
                }
                let index = match last {
                    None => take_small::<u16>(&mut streams.places)?.into(),
                    Some(last) => {
                        last.wrapping_add_signed(take_signed::<i16>(&mut streams.script)?.into())
                    }
                };
                let grid = self.model.grids.get(usize::from(place.grid.0));
                let grid = grid.filter(|grid| index < grid.area).ok_or(OUTSIDE)?;
                place.slot = Slot::from_index(index, grid.depth);
                last = Some(index);
            }
            self.trips.push(Trip { from: places[0], to: places[1] });
        }
        self.model.carry(&self.trips);
        Ok(())
    }
}

/// Reads a set into `set`, and gives its offset if it is a shift's.
#[inline(always)]
fn read_set(
    streams: &mut Streams<&[u8]>,
    grid: &Occupancy,
    kind: EffectKind,
    set: &mut [u64],
) -> Result<Offset, Flaw> {
    let form: u16 = take_small(&mut streams.script)?;
    let bitmap = form.checked_sub(form::BITMAP);
    let from_guess = form == form::GUESSED || bitmap.is_some_and(|bitmap| bitmap % 2 == 1);
    grid.guess(if from_guess { kind } else { EffectKind::Mark }, set);
    if form == form::GUESSED {
        return Ok(Offset::DOWN);
    }
    if let Some(bitmap) = bitmap {
        flip_bitmap(streams, usize::from(bitmap / 2), grid.area, set)?;
    }
    if kind != EffectKind::Shift {
        return Ok(Offset::DOWN);
    }
    let (lanes, positions) = take(&mut streams.script)?;
    Ok(Offset { lanes, positions })
}

/// Flips the slots of a bitmap of `length` bytes in `set`, whose grid has `area` slots.
#[inline(always)]
fn flip_bitmap(
    streams: &mut Streams<&[u8]>,
    length: usize,
    area: usize,
    set: &mut [u64],
) -> Result<(), Flaw> {
    let first = usize::from(take_small::<u16>(&mut streams.places)?);
    let (bytes, rest) = streams.script.split_at(length.min(streams.script.len()));
    let end =
        first + 1 + bytes.last().map_or(0, |top| 8 * bytes.len() - top.leading_zeros() as usize);
    if end > area {
        return Err(OUTSIDE);
    }
    require(bytes.len() == length, CUT_SHORT)?;
    streams.script = rest;
    set[first / 64] ^= 1 << (first % 64);
    let mut at = first + 1;
    for group in bytes.chunks(8) {
        let bits = group.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let both = u128::from(bits) << (at % 64);
        for (index, half) in [(at / 64, both as u64), (at / 64 + 1, (both >> 64) as u64)] {
            if let Some(word) = set.get_mut(index) {
                *word ^= half;
            }
        }
        at += 64;
    }
    Ok(())
}

#[inline(always)]
fn read_pieces(stream: &mut &[u8], slots: Slots<'_>, pieces: &mut Vec<Piece>) -> Result<(), Flaw> {
    pieces.clear();
    for _ in slots.indices() {
        let (kind, number) = match take_small(stream)? {
            NUMBERED => take(stream)?,
            kind => (kind, 0),
        };
        let piece = Piece::new(kind).ok_or(Flaw::Malformed("a piece has no kind"))?;
        pieces.push(piece.with_number(number));
    }
    Ok(())
}
