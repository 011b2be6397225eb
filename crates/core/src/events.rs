//! A list that owns its events.

use std::fmt;

use crate::{Effect, EffectKind, Event, Offset, Piece, Sink, Slots, Trip, Verb};

/// A list of events, usually those of one move. It is a [`Sink`], and keeps its memory when
/// cleared, so that one list can serve a whole game without allocating.
#[derive(Clone, Default)]
pub struct Events {
    entries: Vec<Entry>,
    words: Vec<u64>,
    pieces: Vec<Piece>,
    trips: Vec<Trip>,
}

/// An event whose lists stand in the shared vectors.
#[derive(Clone, Copy)]
struct Entry {
    verb: Verb,
    kind: EffectKind,
    depth: u16,
    offset: Offset,
    words: Span,
    /// Pieces or trips, as the kind says.
    items: Span,
    amount: i64,
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    fn append<T: Copy>(store: &mut Vec<T>, items: &[T]) -> Span {
        let start = store.len() as u32;
        // Lists are mostly a few items long, where a loop beats a call to memcpy.
        items.iter().for_each(|&item| store.push(item));
        Span { start, end: store.len() as u32 }
    }

    #[inline]
    fn of<T>(self, store: &[T]) -> &[T] {
        &store[self.start as usize..self.end as usize]
    }
}

impl Events {
    /// An empty list.
    pub fn new() -> Events {
        Events::default()
    }

    /// Adds a copy of `event` at the end.
    #[inline(always)]
    pub fn push(&mut self, event: Event<'_>) {
        let mut entry = Entry {
            verb: event.verb,
            kind: event.effect.kind(),
            depth: 0,
            offset: Offset::DOWN,
            words: Span::default(),
            items: Span::default(),
            amount: 0,
        };
        if let Some(slots) = event.effect.slots() {
            entry.depth = slots.depth();
            entry.words = Span::append(&mut self.words, slots.words());
        }
        match event.effect {
            Effect::Enter { pieces, .. } | Effect::Change { pieces, .. } => {
                entry.items = Span::append(&mut self.pieces, pieces);
            }
            Effect::Carry { trips } => entry.items = Span::append(&mut self.trips, trips),
            Effect::Shift { by, .. } => entry.offset = by,
            Effect::Count { by } => entry.amount = by,
            Effect::Leave { .. } | Effect::Mark { .. } => {}
        }
        self.entries.push(entry);
    }

    /// The event at `index`, from 0.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Event<'_>> {
        Some(self.event_of(self.entries.get(index)?))
    }

    /// The events in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Event<'_>> + Clone {
        self.entries.iter().map(|entry| self.event_of(entry))
    }

    /// The number of events.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Forgets the events.
    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.words.clear();
        self.pieces.clear();
        self.trips.clear();
    }

    // Inlined, an event stays in registers; copying one through memory stalls.
    #[inline(always)]
    fn event_of(&self, entry: &Entry) -> Event<'_> {
        let slots = Slots::from_words(entry.words.of(&self.words), entry.depth);
        let effect = match entry.kind {
            EffectKind::Enter => Effect::Enter { slots, pieces: entry.items.of(&self.pieces) },
            EffectKind::Leave => Effect::Leave { slots },
            EffectKind::Change => Effect::Change { slots, pieces: entry.items.of(&self.pieces) },
            EffectKind::Shift => Effect::Shift { slots, by: entry.offset },
            EffectKind::Carry => Effect::Carry { trips: entry.items.of(&self.trips) },
            EffectKind::Count => Effect::Count { by: entry.amount },
            EffectKind::Mark => Effect::Mark { slots },
        };
        Event::new(entry.verb, effect)
    }
}

impl PartialEq for Events {
    fn eq(&self, other: &Events) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Events {}

impl Sink for Events {
    fn event(&mut self, event: Event<'_>) {
        self.push(event);
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
