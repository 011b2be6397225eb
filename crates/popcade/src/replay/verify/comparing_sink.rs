//! Comparing a re-run's events with the recorded ones as they come.

use popcade_core::{Event, Events, Sink};

/// A sink that stores nothing while it hears what was recorded.
pub(super) struct ComparingSink<'a> {
    recorded: &'a Events,
    /// How many events have been the same; `None` once one has not.
    same: Option<usize>,
    differing: &'a mut Events,
}

impl<'a> ComparingSink<'a> {
    /// If the events differ from `recorded` at all, `differing` gets the whole list.
    #[inline]
    pub(super) fn new(recorded: &'a Events, differing: &'a mut Events) -> ComparingSink<'a> {
        differing.clear();
        ComparingSink { recorded, same: Some(0), differing }
    }

    /// Whether the events were exactly those recorded.
    #[inline]
    pub(super) fn close(mut self) -> bool {
        let is_same = self.same == Some(self.recorded.len());
        if !is_same {
            self.diverge();
        }
        is_same
    }

    #[inline(never)]
    fn keep(&mut self, event: Event<'_>) {
        self.diverge();
        self.differing.event(event);
    }

    fn diverge(&mut self) {
        let same = self.recorded.iter().take(self.same.take().unwrap_or(0));
        same.for_each(|event| self.differing.event(event));
    }
}

impl Sink for ComparingSink<'_> {
    fn event(&mut self, event: Event<'_>) {
        match &mut self.same {
            Some(same) if self.recorded.has_at(*same, event) => *same += 1,
            _ => self.keep(event),
        }
    }
}
