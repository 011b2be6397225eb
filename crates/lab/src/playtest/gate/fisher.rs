//! Telling a change in a rate from chance.

/// Whether two rates, each given as hits and trials, differ by more than chance. The bar rises with
/// the number of `comparisons` being made, so that chance passes any of them only one time in 20.
pub(super) fn rates_differ(a: (u64, u64), b: (u64, u64), comparisons: usize) -> bool {
    fisher_tail(a, b) < 0.025 / comparisons.max(1) as f64
}

/// The chance that equal rates would split their hits at least this unevenly, in this direction.
/// Fisher's exact test holds for a few trials and for rates near 0 or 1, as a normal curve does not.
fn fisher_tail(a: (u64, u64), b: (u64, u64)) -> f64 {
    // The odds, against the split that was seen, of all those that give `to` more of the hits.
    let beyond = |to: (u64, u64), from: (u64, u64)| -> f64 {
        let [to_hits, to_misses, from_hits, from_misses] =
            [to.0, to.1 - to.0, from.0, from.1 - from.0].map(|count| count as f64);
        let odds = (0_u64..).map(|moved| moved as f64).scan(1.0, |odds, moved| {
            *odds *= (to_misses - moved) * (from_hits - moved)
                / ((to_hits + moved + 1.0) * (from_misses + moved + 1.0));
            Some(*odds)
        });
        odds.take_while(|&odds| odds > f64::EPSILON).sum()
    };
    let more = beyond(a, b);
    let fewer = beyond(b, a);
    (1.0 + more.min(fewer)) / (1.0 + more + fewer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_must_be_larger_among_many_comparisons() {
        let differs = |hits, comparisons| rates_differ((500, 1000), (hits, 1000), comparisons);
        assert_eq!([differs(544, 1), differs(545, 1), differs(455, 1)], [false, true, true]);
        assert_eq!([differs(578, 100), differs(579, 100)], [false, true]);
        assert!(!rates_differ((0, 10), (0, 50), 1));
    }

    #[test]
    fn tails_are_those_of_the_hypergeometric_distribution() {
        // Summed from binomial coefficients, in whole numbers.
        for (a, b, tail) in [
            ((3, 4), (1, 4), 17.0 / 70.0),
            ((111, 400), (2, 2), 7.851019e-02),
            ((1000, 1000), (97, 100), 7.309178e-04),
            ((500, 1000), (600, 1000), 4.226860e-06),
        ] {
            assert!((fisher_tail(a, b) / tail - 1.0).abs() < 1e-5, "{a:?} {b:?}");
        }
        assert_eq!(fisher_tail((0, u64::MAX), (5000, 5000)), 0.0);
    }
}
