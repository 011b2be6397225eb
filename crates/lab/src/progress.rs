//! Watching and stopping a long job.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// A handle on a long job. Clones share one state, so another thread can draw a progress bar,
/// keep a time limit or answer Ctrl-C.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// A handle on a job that has not begun.
    pub fn new() -> Progress {
        Progress::default()
    }

    /// The units of work done.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// The units of work announced so far.
    pub fn total(&self) -> u64 {
        self.0.total.load(Relaxed)
    }

    /// Asks the job to stop soon. It returns what it has, marked as partial.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether the job was asked to stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Announces more work.
    #[doc(hidden)]
    pub fn expect(&self, units: u64) {
        self.0.total.fetch_add(units, Relaxed);
    }

    /// Announces that `units` are still to do, unless they are part of work announced before.
    #[doc(hidden)]
    pub fn expect_at_least(&self, units: u64) {
        self.0.total.fetch_max(self.done().saturating_add(units), Relaxed);
    }

    /// Reports work done.
    #[doc(hidden)]
    pub fn advance(&self, units: u64) {
        self.0.done.fetch_add(units, Relaxed);
    }
}
