//! Events, and the sinks that take them.

use crate::{Cause, Offset, Piece, Slots, Trip, Verb};

/// One thing that happened on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// What the game calls it. The legend gives the verb's name and its grid or counter.
    pub verb: Verb,
    /// What it does to the table.
    pub effect: Effect<'a>,
}

impl<'a> Event<'a> {
    /// An event. The effect must be of the kind that the legend declares for the verb.
    #[doc(hidden)]
    #[inline]
    pub fn new(verb: Verb, effect: Effect<'a>) -> Event<'a> {
        Event { verb, effect }
    }
}

/// The seven things that can happen on a table. The list is closed: new rules add verbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<'a> {
    /// Pieces appear in empty slots.
    Enter {
        /// Where they appear.
        slots: Slots<'a>,
        /// A piece for each slot, in the slots' order.
        pieces: &'a [Piece],
    },
    /// Pieces disappear.
    Leave {
        /// Where they were.
        slots: Slots<'a>,
    },
    /// Pieces become other pieces where they stand.
    Change {
        /// Where they stand.
        slots: Slots<'a>,
        /// What each becomes, in the slots' order.
        pieces: &'a [Piece],
    },
    /// Pieces move together by one offset.
    Shift {
        /// Where they were.
        slots: Slots<'a>,
        /// How far they go.
        by: Offset,
    },
    /// Pieces move at once, each its own way, across grids too.
    Carry {
        /// Where each was and where it goes.
        trips: &'a [Trip],
    },
    /// A counter changes. It saturates.
    Count {
        /// The amount added.
        by: i64,
    },
    /// Slots are highlighted, and nothing changes.
    Mark {
        /// The slots, full or empty.
        slots: Slots<'a>,
    },
}

/// An [`Effect`] without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the effect of the same name")]
pub enum EffectKind {
    Enter,
    Leave,
    Change,
    Shift,
    Carry,
    Count,
    Mark,
}

impl<'a> Effect<'a> {
    /// Which of the seven it is.
    #[inline]
    pub fn kind(&self) -> EffectKind {
        match self {
            Effect::Enter { .. } => EffectKind::Enter,
            Effect::Leave { .. } => EffectKind::Leave,
            Effect::Change { .. } => EffectKind::Change,
            Effect::Shift { .. } => EffectKind::Shift,
            Effect::Carry { .. } => EffectKind::Carry,
            Effect::Count { .. } => EffectKind::Count,
            Effect::Mark { .. } => EffectKind::Mark,
        }
    }

    /// The set that it acts on. A carry and a count have none.
    #[inline]
    pub fn slots(&self) -> Option<Slots<'a>> {
        match *self {
            Effect::Enter { slots, .. }
            | Effect::Leave { slots }
            | Effect::Change { slots, .. }
            | Effect::Shift { slots, .. }
            | Effect::Mark { slots } => Some(slots),
            Effect::Carry { .. } | Effect::Count { .. } => None,
        }
    }
}

/// Takes an engine's events, in order. Closures are sinks.
pub trait Sink {
    /// Takes the next event.
    fn event(&mut self, event: Event<'_>);

    /// Whether events are wanted at all. If not, an engine skips the work of making them.
    fn listens(&self) -> bool {
        true
    }

    /// Whether causes are wanted beside the events. Working them out takes time.
    #[doc(hidden)]
    fn wants_causes(&self) -> bool {
        false
    }

    /// Takes the reason for some of the events to come.
    #[doc(hidden)]
    fn cause(&mut self, _cause: Cause<'_>) {}
}

impl<F: FnMut(Event<'_>)> Sink for F {
    fn event(&mut self, event: Event<'_>) {
        self(event);
    }
}

/// The sink that wants no events.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silence;

impl Sink for Silence {
    fn event(&mut self, _: Event<'_>) {}

    fn listens(&self) -> bool {
        false
    }
}
