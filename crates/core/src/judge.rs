//! How a move is judged against the laws.

use crate::{Breach, Event, Events, Input, Table, Violation};

/// Applies one move's events to `table`, under the table's own laws and the referee's.
///
/// After a breach the table stands as it did before the event at fault.
pub fn judge(
    table: &mut Table,
    input: Option<Input>,
    events: &Events,
    referee: Option<&dyn Referee>,
) -> Result<(), Breach> {
    let mut cursor = EventCursor { table, events, next: 0 };
    let mut verdict = referee.map_or(Ok(()), |referee| referee.judge(input, &mut cursor));
    while verdict.is_ok() && cursor.next < events.len() {
        verdict = cursor.advance();
    }
    verdict.map_err(|violation| Breach { event: cursor.next, violation })
}

/// Knows what one game's moves must look like, and shares no logic with its engine.
///
/// A referee keeps nothing between moves, so that judging can start at any keyframe. Events may
/// come from any file: nothing in them may make it panic.
pub trait Referee: Send + Sync {
    /// Judges one move by stepping through its events. The opening has no `input`.
    fn judge(&self, input: Option<Input>, cursor: &mut EventCursor<'_>) -> Result<(), Violation>;
}

/// A move's events, laid before a [`Referee`] one at a time with the table that they change.
pub struct EventCursor<'a> {
    table: &'a mut Table,
    events: &'a Events,
    next: usize,
}

impl<'a> EventCursor<'a> {
    /// The table as it stands before the next event.
    #[inline]
    pub fn table(&self) -> &Table {
        self.table
    }

    /// The next event, which a violation is blamed on.
    #[inline(always)]
    pub fn peek(&self) -> Option<Event<'a>> {
        self.events.get(self.next)
    }

    /// Applies the next event, if there is one, to the table.
    pub fn advance(&mut self) -> Result<(), Violation> {
        self.peek().map_or(Ok(()), |event| self.accept(event))
    }

    /// As [`EventCursor::advance`], and quicker, for the event that [`EventCursor::peek`] has just given.
    #[doc(hidden)]
    #[inline(always)]
    pub fn accept(&mut self, event: Event<'_>) -> Result<(), Violation> {
        self.table.apply_inline(event)?;
        self.next += 1;
        Ok(())
    }
}
