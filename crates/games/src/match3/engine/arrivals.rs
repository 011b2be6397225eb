//! The blasts that one wave leaves for the next: flyers that land, and those of elements.

use super::blast::blast_of;
use super::board::Board;
use super::events::{EventSource, declared};
use super::extras::{Arrival, DueBlast};
use super::flyers;
use super::masks::{ElementSet, LevelMasks};
use super::plane::Plane;
use super::state::State;
use super::trigger::{Origin, WaveTrigger};
use crate::match3::level::Level;

impl<const N: usize> Board<N> {
    #[inline]
    pub(super) fn awaits_arrivals(&self) -> bool {
        self.extras.as_ref().is_some_and(|e| !e.flights.is_empty() || !e.due_blasts.is_empty())
    }

    /// Those of the wave that is being played: the landings first.
    pub(super) fn arrivals(&self) -> &[Arrival<N>] {
        self.extras.as_ref().map_or(&[], |extras| &extras.arrivals)
    }
}

/// Lands the flyers and aims the elements' blasts, for the wave that this returns the trigger of.
#[inline(never)]
pub(super) fn arrive<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
) -> WaveTrigger<N> {
    let mut arrivals = flyers::land(level, masks, board, state);
    for DueBlast { cells, shape } in std::mem::take(&mut board.extras_mut().due_blasts) {
        let (kind, area) = blast_of(masks, board, cells, shape);
        let paints = ElementSet::default();
        arrivals.push(Arrival { kind, source: cells.nth(0), area, take_off: None, paints });
    }
    let area = arrivals.iter().fold(Plane::EMPTY, |area, arrival| area | arrival.area);
    board.extras_mut().arrivals = arrivals;
    WaveTrigger { origin: Origin::Arrivals, area, ..WaveTrigger::default() }
}

#[inline(never)]
pub(super) fn emit_landings<const N: usize>(board: &Board<N>, mut events: EventSource<'_, N>) {
    for arrival in board.arrivals() {
        if let Some(take_off) = arrival.take_off {
            events.emit_mark(declared(events.later().fly), Plane::at(take_off));
            events.emit_mark(declared(events.later().land), Plane::at(arrival.source));
        }
    }
}
