//! How often each value came up, in room that does not grow with the games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Histogram(BTreeMap<u64, u64>);

/// The values that 5%, 25%, 50%, 75% and 95% of the games did not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Percentiles {
    /// The 5th percentile.
    pub p5: u64,
    /// The lower quartile.
    pub p25: u64,
    /// The median.
    pub median: u64,
    /// The upper quartile.
    pub p75: u64,
    /// The 95th percentile.
    pub p95: u64,
}

impl Histogram {
    #[inline]
    pub(super) fn add(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    /// Adds a value that has no bound, cut to its first four digits.
    #[inline]
    pub(super) fn add_rounded(&mut self, value: u64) {
        let unit = || 10_u64.pow(value.ilog10() - 3);
        self.add(if value < 10_000 { value } else { value - value % unit() });
    }

    pub(super) fn absorb(&mut self, other: &Histogram) {
        for (&value, &count) in &other.0 {
            let ours = self.0.entry(value).or_default();
            *ours = ours.saturating_add(count);
        }
    }

    /// Each value, with how many were no greater.
    pub(super) fn running_totals(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().scan(0_u64, |total, (&value, &count)| {
            *total = total.saturating_add(count);
            Some((value, *total))
        })
    }

    pub(super) fn count_up_to(&self, most: u64) -> u64 {
        self.running_totals().take_while(|&(value, _)| value <= most).last().map_or(0, |at| at.1)
    }

    /// The lowest value that `percent` of `whole` do not exceed. What the histogram lacks of
    /// `whole` counts as endless.
    pub(super) fn percentile(&self, percent: u8, whole: u64) -> Option<u64> {
        let reaches = |total| u128::from(total) * 100 >= u128::from(whole) * u128::from(percent);
        self.running_totals().find(|&(_, total)| reaches(total)).map(|(value, _)| value)
    }

    pub(super) fn percentiles(&self) -> Option<Percentiles> {
        let whole = self.count_up_to(u64::MAX);
        let [p5, p25, median, p75, p95] = [5, 25, 50, 75, 95].map(|p| self.percentile(p, whole));
        Some(Percentiles { p5: p5?, p25: p25?, median: median?, p75: p75?, p95: p95? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.percentiles(), None);
        (1..=20).for_each(|value| histogram.add(value));
        let expected = Percentiles { p5: 1, p25: 5, median: 10, p75: 15, p95: 19 };
        assert_eq!(histogram.percentiles(), Some(expected));
        assert_eq!(histogram.percentile(50, 40), Some(20));
        assert_eq!(histogram.percentile(50, 41), None);
    }

    #[test]
    fn large_values_share_their_room() {
        let mut histogram = Histogram::default();
        (9_999..1_000_000).for_each(|value| histogram.add_rounded(value));
        assert_eq!(histogram.0.len(), 1 + 2 * 9_000);
        assert_eq!(histogram.0[&123_400], 100);
    }
}
