//! Turning planes into events. With no sink, each `emit` is one untaken branch.

use popcade_core::{
    Cause, Effect, Event, GridId, Offset, Piece, Place, Sink, Slot, Slots, Trip, Verb,
};

use super::board::Board;
use super::masks::LevelMasks;
use super::plane::Plane;
use crate::match3::catalog::{Catalog, LaterVerbs, Verbs};
use crate::match3::level::Level;
use crate::match3::piece::Layer;

/// A sink, if there is one, and what it takes to name things for it. No event is empty.
pub(super) struct EventSource<'a, const N: usize> {
    sink: Option<&'a mut dyn Sink>,
    level: &'a Level,
    pub(super) catalog: &'a Catalog,
    masks: &'a LevelMasks<N>,
}

impl<'a, const N: usize> EventSource<'a, N> {
    #[inline]
    pub(super) fn new(
        sink: Option<&'a mut dyn Sink>,
        level: &'a Level,
        catalog: &'a Catalog,
        masks: &'a LevelMasks<N>,
    ) -> Self {
        EventSource { sink, level, catalog, masks }
    }

    /// The same source, to hand to code that is not inlined. A reference to this one would force it
    /// out of registers.
    #[inline]
    pub(super) fn reborrow(&mut self) -> EventSource<'_, N> {
        let sink = self.sink.as_mut().map(|sink| &mut **sink as &mut dyn Sink);
        EventSource { sink, ..*self }
    }

    #[inline]
    pub(super) fn verbs(&self) -> &'a Verbs {
        &self.catalog.verbs
    }

    #[inline]
    pub(super) fn later(&self) -> &'a LaterVerbs {
        &self.catalog.later
    }

    #[inline]
    pub(super) fn has_sink(&self) -> bool {
        self.sink.is_some()
    }

    #[inline]
    pub(super) fn wants_causes(&self) -> bool {
        self.sink.as_ref().is_some_and(|sink| sink.wants_causes())
    }

    pub(super) fn emit_cause(&mut self, cause: Cause<'_>) {
        if let Some(sink) = &mut self.sink {
            sink.cause(cause);
        }
    }

    #[inline]
    pub(super) fn emit_count(&mut self, verb: Verb, by: i64) {
        if let Some(sink) = &mut self.sink
            && by != 0
        {
            sink.event(Event::new(verb, Effect::Count { by }));
        }
    }

    #[inline]
    pub(super) fn emit_mark(&mut self, verb: Verb, cells: Plane<N>) {
        self.emit_cells(verb, cells, |slots| Effect::Mark { slots });
    }

    #[inline]
    pub(super) fn emit_shift(&mut self, verb: Verb, cells: Plane<N>, by: Offset) {
        self.emit_cells(verb, cells, move |slots| Effect::Shift { slots, by });
    }

    /// Emits the covers that are about to ride along with the pieces of `cells`.
    #[inline]
    pub(super) fn emit_riders(
        &mut self,
        verb: Option<Verb>,
        board: &Board<N>,
        cells: Plane<N>,
        by: Offset,
    ) {
        if let Some(verb) = verb {
            self.emit_shift(verb, board.with(self.masks.ride) & cells, by);
        }
    }

    #[inline]
    pub(super) fn emit_leave(&mut self, layer: Layer, cells: Plane<N>) {
        if self.has_sink() {
            self.emit_cells(self.catalog.layer(layer).pop, cells, |slots| Effect::Leave { slots });
        }
    }

    /// Emits the pieces that have just entered `cells`.
    #[inline]
    pub(super) fn emit_enter(
        &mut self,
        verb: Verb,
        board: &Board<N>,
        layer: Layer,
        cells: Plane<N>,
    ) {
        if self.has_sink() && !cells.is_empty() {
            self.reborrow().emit_pieces(verb, board, layer, cells, |slots, pieces| Effect::Enter {
                slots,
                pieces,
            });
        }
    }

    /// Emits what the pieces of `cells` have just become.
    #[inline]
    pub(super) fn emit_change(
        &mut self,
        verb: Verb,
        board: &Board<N>,
        layer: Layer,
        cells: Plane<N>,
    ) {
        if self.has_sink() && !cells.is_empty() {
            self.reborrow().emit_pieces(verb, board, layer, cells, |slots, pieces| {
                Effect::Change { slots, pieces }
            });
        }
    }

    #[inline]
    pub(super) fn emit_hit(&mut self, board: &Board<N>, layer: Layer, cells: Plane<N>) {
        if self.has_sink() {
            self.emit_change(self.catalog.layer(layer).hit, board, layer, cells);
        }
    }

    pub(super) fn emit_spread(&mut self, board: &Board<N>, layer: Layer, cells: Plane<N>) {
        let verb = self.catalog.layer(layer).spread;
        if layer == Layer::Board {
            self.emit_change(verb, board, layer, cells)
        } else {
            self.emit_enter(verb, board, layer, cells)
        }
    }

    #[inline]
    pub(super) fn emit_swap(&mut self, from: Slot, to: Slot) {
        if let Some(sink) = &mut self.sink {
            let grid = self.catalog.layer(Layer::Board).grid;
            let trips = &[trip(grid, from, to), trip(grid, to, from)];
            sink.event(Event::new(self.catalog.verbs.swap, Effect::Carry { trips }));
        }
    }

    /// Emits pieces of a layer going from one slot to another.
    #[inline]
    pub(super) fn emit_trips(
        &mut self,
        verb: Verb,
        layer: Layer,
        paths: impl Iterator<Item = (Slot, Slot)>,
    ) {
        if let Some(sink) = &mut self.sink {
            let grid = self.catalog.layer(layer).grid;
            let trips = &Vec::from_iter(paths.map(|(from, to)| trip(grid, from, to)));
            if !trips.is_empty() {
                sink.event(Event::new(verb, Effect::Carry { trips }));
            }
        }
    }

    #[inline]
    fn emit_cells(
        &mut self,
        verb: Verb,
        cells: Plane<N>,
        effect: impl for<'e> FnOnce(Slots<'e>) -> Effect<'e>,
    ) {
        if let Some(sink) = &mut self.sink
            && !cells.is_empty()
        {
            emit_slots(*sink, self.level, verb, cells, effect);
        }
    }

    #[inline(never)]
    fn emit_pieces(
        self,
        verb: Verb,
        board: &Board<N>,
        layer: Layer,
        cells: Plane<N>,
        effect: impl for<'e> FnOnce(Slots<'e>, &'e [Piece]) -> Effect<'e>,
    ) {
        let EventSource { sink: Some(sink), level, catalog, masks } = self else { return };
        // One for each bit of a plane.
        let mut pieces = [[const { Piece::new(1).unwrap() }; 128]; N];
        let pieces = pieces.as_flattened_mut();
        let mut count = 0;
        board.each_piece(level, catalog, masks, layer, cells, |_, piece| {
            pieces[count] = piece;
            count += 1;
        });
        let words = cells.packed(level.size.rows);
        sink.event(Event::new(verb, effect(slots(level, &words), &pieces[..count])));
    }
}

/// One of the later verbs, which the legend has since the level has come to use it.
#[inline]
pub(super) fn declared(verb: Option<Verb>) -> Verb {
    verb.expect("a level declares the verbs that it uses")
}

#[inline(never)]
fn emit_slots<const N: usize>(
    sink: &mut dyn Sink,
    level: &Level,
    verb: Verb,
    cells: Plane<N>,
    effect: impl for<'e> FnOnce(Slots<'e>) -> Effect<'e>,
) {
    let words = cells.packed(level.size.rows);
    sink.event(Event::new(verb, effect(slots(level, &words))));
}

#[inline]
fn slots<'e>(level: &Level, words: &'e [u64; 4]) -> Slots<'e> {
    Slots::from_words(&words[..level.ground.len().div_ceil(64)], level.size.rows)
}

#[inline]
fn trip(grid: GridId, from: Slot, to: Slot) -> Trip {
    Trip { from: Place { grid, slot: from }, to: Place { grid, slot: to } }
}
