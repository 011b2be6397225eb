//! The positions known to lead to no solution, so that lines which meet are searched once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A table of fixed size that all threads share. A newer position replaces an older one.
///
/// It holds 64-bit fingerprints. A solution is lost only if a position on its own line is taken
/// for the one in its slot, for which the odds are under 1 in 10^12.
pub(super) struct DeadEnds(Vec<AtomicU64>);

impl DeadEnds {
    /// 64 MiB.
    const MAX_BITS: usize = 23;

    /// A table that suits a puzzle of so many pairs.
    pub(super) fn new(pairs: usize) -> DeadEnds {
        let bits = (4 * pairs).saturating_sub(7).min(DeadEnds::MAX_BITS);
        DeadEnds((0..1 << bits).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    pub(super) fn contains(&self, fingerprint: u64) -> bool {
        self.slot(fingerprint).load(Relaxed) == fingerprint | 1
    }

    #[inline(always)]
    pub(super) fn insert(&self, fingerprint: u64) {
        self.slot(fingerprint).store(fingerprint | 1, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, fingerprint: u64) -> &AtomicU64 {
        &self.0[fingerprint as usize & (self.0.len() - 1)]
    }
}
