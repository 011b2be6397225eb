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
    /// Pieces or trips, as the kind says.
    items: Span,
    /// The words of a set that does not fit `short`.
    long: Span,
    /// The words of a set, as those of most boards fit; or first, a count's amount.
    short: [u64; 2],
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

    #[inline(always)]
    fn holds<T: PartialEq>(self, store: &[T], items: &[T]) -> bool {
        let ours = self.of(store);
        ours.len() == items.len() && ours.iter().zip(items).all(|(ours, theirs)| ours == theirs)
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.start == self.end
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
            items: Span::default(),
            long: Span::default(),
            short: [0; 2],
        };
        if let Some(slots) = event.effect.slots() {
            entry.depth = slots.depth();
            match *slots.words() {
                [low] => entry.short = [low, 0],
                [low, high] => entry.short = [low, high],
                _ => entry.long = Span::append(&mut self.words, slots.words()),
            }
        }
        match event.effect {
            Effect::Enter { pieces, .. } | Effect::Change { pieces, .. } => {
                entry.items = Span::append(&mut self.pieces, pieces);
            }
            Effect::Carry { trips } => entry.items = Span::append(&mut self.trips, trips),
            Effect::Shift { by, .. } => entry.offset = by,
            Effect::Count { by } => entry.short[0] = by as u64,
            Effect::Leave { .. } | Effect::Mark { .. } => {}
        }
        self.entries.push(entry);
    }

    /// The event at `index`, from 0.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Event<'_>> {
        Some(self.event_of(self.entries.get(index)?))
    }

    /// Whether `event` is the one at `index`. It is quicker than comparing what `get` gives.
    #[doc(hidden)]
    #[inline(always)]
    pub fn has_at(&self, index: usize, event: Event<'_>) -> bool {
        let Some(entry) = self.entries.get(index) else { return false };
        if entry.verb != event.verb || entry.kind != event.effect.kind() {
            return false;
        }
        match event.effect {
            Effect::Enter { slots, pieces } | Effect::Change { slots, pieces } => {
                self.has_slots(entry, slots) && entry.items.holds(&self.pieces, pieces)
            }
            Effect::Leave { slots } | Effect::Mark { slots } => self.has_slots(entry, slots),
            Effect::Shift { slots, by } => self.has_slots(entry, slots) && entry.offset == by,
            Effect::Carry { trips } => entry.items.holds(&self.trips, trips),
            Effect::Count { by } => entry.short[0] as i64 == by,
        }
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

    #[inline(always)]
    fn has_slots(&self, entry: &Entry, slots: Slots<'_>) -> bool {
        match *slots.words() {
            [low, high] if entry.long.is_empty() => {
                entry.short == [low, high] && entry.depth == slots.depth()
            }
            _ => self.slots_of(entry) == slots,
        }
    }

    #[inline(always)]
    fn slots_of<'a>(&'a self, entry: &'a Entry) -> Slots<'a> {
        let words = if entry.long.is_empty() { &entry.short } else { entry.long.of(&self.words) };
        Slots::from_words(words, entry.depth)
    }

    // Inlined, an event stays in registers; copying one through memory stalls.
    #[inline(always)]
    fn event_of<'a>(&'a self, entry: &'a Entry) -> Event<'a> {
        let slots = || self.slots_of(entry);
        let pieces = || entry.items.of(&self.pieces);
        let effect = match entry.kind {
            EffectKind::Enter => Effect::Enter { slots: slots(), pieces: pieces() },
            EffectKind::Leave => Effect::Leave { slots: slots() },
            EffectKind::Change => Effect::Change { slots: slots(), pieces: pieces() },
            EffectKind::Shift => Effect::Shift { slots: slots(), by: entry.offset },
            EffectKind::Carry => Effect::Carry { trips: entry.items.of(&self.trips) },
            EffectKind::Count => Effect::Count { by: entry.short[0] as i64 },
            EffectKind::Mark => Effect::Mark { slots: slots() },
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
