//! The events of what the kernel did.

use popcade_core::{Cause, Effect, Event, Legend, Offset, Piece, Place, Sink, Slots, Trip, Verb};

use super::kernel::{Board, Links, floating, rows};
use super::legend::{self, Counter, FIELD, QUEUE};
use super::setup::MAX_VISIBLE_PAIRS;
use super::{COLUMNS, Pair, Puyo, ROWS};

/// Makes events, unless nobody listens. Cells are bits in the kernel's layout.
pub(super) struct Reporter<'a>(Option<&'a mut dyn Sink>);

impl<'a> Reporter<'a> {
    pub(super) fn new(sink: &'a mut dyn Sink) -> Reporter<'a> {
        Reporter(sink.listens().then_some(sink))
    }

    #[inline]
    pub(super) fn listens(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    fn emit(&mut self, verb: Verb, effect: Effect<'_>) {
        let is_empty = effect.slots().is_some_and(Slots::is_empty);
        if let Some(sink) = self.0.as_mut().filter(|_| !is_empty) {
            sink.event(Event::new(verb, effect));
        }
    }

    #[inline]
    pub(super) fn count(&mut self, counter: Counter, by: impl Into<i64>) {
        let by = by.into();
        if by != 0 {
            self.emit(counter.verb(), Effect::Count { by });
        }
    }

    /// The puyos that `board` has in `cells` appear.
    pub(super) fn enter(&mut self, verb: Verb, board: Board<u128>, cells: u128) {
        if self.listens() {
            let words = slot_words(cells);
            let field = board.field();
            let slots = Slots::from_words(&words, ROWS as u16);
            let puyos = slots.iter().filter_map(|at| field.get(at.lane.into(), at.position.into()));
            let pieces: Vec<Piece> = puyos.map(legend::piece).collect();
            self.emit(verb, Effect::Enter { slots, pieces: &pieces });
        }
    }

    /// The groups among the `popped` puyos, which share the step's `points` by their sizes.
    pub(super) fn groups(&mut self, board: Board<u128>, popped: u128, points: u32) {
        let Some(sink) = self.0.as_mut().filter(|sink| sink.wants_causes()) else { return };
        let links = Links::of(board);
        let mut rest = popped;
        // Hard garbage can make points that do not divide evenly.
        let share = |cells: u128| points * cells.count_ones() / popped.count_ones();
        while rest != 0 {
            let group = links.spread(rest & rest.wrapping_neg());
            let words = slot_words(group);
            let slots = Slots::from_words(&words, ROWS as u16);
            let points = i64::from(share(rest) - share(rest ^ group));
            sink.cause(Cause::Match { grid: FIELD, slots, points, made: None });
            rest ^= group;
        }
    }

    pub(super) fn pop(&mut self, cells: u128) {
        let words = slot_words(cells);
        self.emit(legend::POP, Effect::Leave { slots: Slots::from_words(&words, ROWS as u16) });
    }

    /// The hard garbage in `cells` turns plain.
    pub(super) fn soften(&mut self, legend: &Legend, cells: u128) {
        if cells != 0 {
            let words = slot_words(cells);
            let slots = Slots::from_words(&words, ROWS as u16);
            let pieces = vec![legend::piece(Puyo::Garbage); slots.len()];
            self.emit(legend::soften(legend), Effect::Change { slots, pieces: &pieces });
        }
    }

    /// Whatever floats in `occupied` falls, a row at a time.
    pub(super) fn falls(&mut self, mut occupied: u128) {
        while self.listens() && floating(occupied) != 0 {
            let falling = floating(occupied);
            let words = slot_words(falling);
            let slots = Slots::from_words(&words, ROWS as u16);
            self.emit(legend::FALL, Effect::Shift { slots, by: Offset::DOWN });
            occupied = occupied ^ falling | falling >> 1;
        }
    }

    /// The pair in hand lands with its axis and child in these cells.
    pub(super) fn place(&mut self, [axis, child]: [u128; 2]) {
        let trip = |position, cell| Trip { from: QUEUE.at(0, position), to: place_of(cell) };
        if child & rows(ROWS) == 0 {
            self.emit(legend::PLACE, Effect::Carry { trips: &[trip(0, axis)] });
            self.emit(legend::DISCARD, Effect::Leave { slots: Slots::from_words(&[0b10], 2) });
        } else {
            self.emit(legend::PLACE, Effect::Carry { trips: &[trip(0, axis), trip(1, child)] });
        }
    }

    /// The `waiting` pairs behind the empty first lane move up.
    pub(super) fn advance(&mut self, waiting: usize) {
        let words = [lane_bits(1, waiting)];
        let by = Offset { lanes: -1, positions: 0 };
        self.emit(legend::ADVANCE, Effect::Shift { slots: Slots::from_words(&words, 2), by });
    }

    /// `pairs` join the queue, from `lane` on.
    pub(super) fn deal(&mut self, lane: usize, pairs: impl Iterator<Item = Pair>) {
        let mut pieces = [[legend::piece(Puyo::Red); 2]; MAX_VISIBLE_PAIRS];
        let mut count = 0;
        for (slots, pair) in pieces.iter_mut().zip(pairs) {
            *slots = [pair.axis(), pair.child()].map(legend::piece);
            count += 1;
        }
        let words = [lane_bits(lane, count)];
        let pieces = pieces[..count].as_flattened();
        self.emit(legend::DEAL, Effect::Enter { slots: Slots::from_words(&words, 2), pieces });
    }
}

fn lane_bits(first: usize, lanes: usize) -> u64 {
    ((1 << (2 * lanes)) - 1) << (2 * first)
}

fn place_of(cell: u128) -> Place {
    let index = cell.trailing_zeros() as u16;
    FIELD.at(index / 16, index % 16)
}

/// Packs columns of 16 bits into lanes of 13.
fn slot_words(cells: u128) -> [u64; 2] {
    let lane = |column| (cells >> (16 * column) & ((1 << ROWS) - 1)) << (ROWS * column);
    let packed: u128 = (0..COLUMNS).map(lane).sum();
    [packed as u64, (packed >> 64) as u64]
}
