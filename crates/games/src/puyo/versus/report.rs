//! The events of a match: those of solo play, moved to a seat's side, and the counts.

use popcade_core::{Cause, CounterId, Effect, Event, Sink, Trip};

use super::legend::{self, Counters};
use crate::puyo::report::Reporter;

/// Makes events, unless nobody listens.
pub(super) struct MatchReporter<'a> {
    sink: &'a mut dyn Sink,
    /// The counters as the events so far leave them; `None` if nobody listens.
    told: Option<Counters>,
}

impl<'a> MatchReporter<'a> {
    /// For a table whose counters stand as `counters` gives them.
    pub(super) fn new(
        sink: &'a mut dyn Sink,
        counters: impl FnOnce() -> Counters,
    ) -> MatchReporter<'a> {
        MatchReporter { told: sink.listens().then(counters), sink }
    }

    /// Lets `tell` report on the field and the queue of `seat`.
    #[inline]
    pub(super) fn side(&mut self, seat: usize, tell: impl FnOnce(&mut Reporter<'_>)) {
        if self.told.is_some() {
            tell(&mut Reporter::new(&mut SeatSink { sink: &mut *self.sink, seat }));
        }
    }

    /// Tells each of the `counters` that has changed, in the order of their ids.
    #[inline]
    pub(super) fn counts(&mut self, counters: impl FnOnce() -> Counters) {
        let Some(told) = &mut self.told else { return };
        let counters = counters();
        for (id, (before, now)) in (0..).zip(told.iter().zip(&counters)) {
            if now != before {
                let verb = legend::counting(CounterId(id));
                self.sink.event(Event::new(verb, Effect::Count { by: now - before }));
            }
        }
        *told = counters;
    }
}

/// Passes on the events of a solo table as those of one seat.
struct SeatSink<'a> {
    sink: &'a mut dyn Sink,
    seat: usize,
}

impl Sink for SeatSink<'_> {
    fn event(&mut self, event: Event<'_>) {
        let verb = legend::verb_of(self.seat, event.verb);
        let Effect::Carry { trips } = event.effect else {
            return self.sink.event(Event::new(verb, event.effect));
        };
        let moved = |place| legend::place_of(self.seat, place);
        let trips: Vec<_> =
            trips.iter().map(|trip| Trip { from: moved(trip.from), to: moved(trip.to) }).collect();
        self.sink.event(Event::new(verb, Effect::Carry { trips: &trips }));
    }

    fn wants_causes(&self) -> bool {
        self.sink.wants_causes()
    }

    fn cause(&mut self, mut cause: Cause<'_>) {
        if let Cause::Match { grid, .. } = &mut cause {
            *grid = legend::grid_of(self.seat, *grid);
        }
        self.sink.cause(cause);
    }
}
