//! Confidence intervals, and telling a change from chance.

/// The standard deviations that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for the rate behind `hits` in `trials`. Unlike the usual one it stays
/// honest near 0 and 1.
pub fn wilson_interval(hits: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let (k, n, z2) = (hits as f64, trials as f64, Z_95 * Z_95);
    let center = (k + z2 / 2.0) / (n + z2);
    let radius = Z_95 * (k * (n - k) / n + z2 / 4.0).sqrt() / (n + z2);
    let low = if hits == 0 { 0.0 } else { center - radius };
    let high = if hits == trials { 1.0 } else { center + radius };
    [low, high]
}

/// Whether two rates, each given as hits and trials, differ by more than chance. The bar rises with
/// the number of `comparisons` being made, so that chance passes any of them only one time in 20.
pub fn rates_differ(a: (u64, u64), b: (u64, u64), comparisons: usize) -> bool {
    let [(hits_a, trials_a), (hits_b, trials_b)] = [a, b].map(|(k, n)| (k as f64, n as f64));
    let pooled = (hits_a + hits_b) / (trials_a + trials_b);
    let deviation = (pooled * (1.0 - pooled) * (1.0 / trials_a + 1.0 / trials_b)).sqrt();
    let bar = deviations_for_tail(0.025 / comparisons.max(1) as f64);
    (hits_a / trials_a - hits_b / trials_b).abs() > bar * deviation
}

/// The standard deviations beyond which `tail` of a normal distribution lies, to within 0.0005
/// (Abramowitz and Stegun, 26.2.23).
fn deviations_for_tail(tail: f64) -> f64 {
    let t = (-2.0 * tail.ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328))
        / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_must_be_larger_among_many_comparisons() {
        for (tail, deviations) in [(0.025, 1.960), (0.005, 2.576), (0.000_25, 3.481)] {
            assert!((deviations_for_tail(tail) - deviations).abs() < 1e-3);
        }
        // One standard deviation of the difference is 22.4 hits.
        let differs = |hits, comparisons| rates_differ((500, 1000), (hits, 1000), comparisons);
        assert_eq!([differs(543, 1), differs(545, 1), differs(455, 1)], [false, true, true]);
        assert_eq!([differs(577, 100), differs(579, 100)], [false, true]);
        assert!(!rates_differ((0, 10), (0, 50), 1));
    }

    #[test]
    fn both_ends_solve_the_score_equation() {
        for (hits, trials) in [(81, 263), (1, 29), (500, 1000)] {
            let (rate, n) = (hits as f64 / trials as f64, trials as f64);
            for end in wilson_interval(hits, trials) {
                let z = (rate - end).abs() / (end * (1.0 - end) / n).sqrt();
                assert!((z - 1.96).abs() < 1e-3, "{hits}/{trials}: {z}");
            }
        }
        assert_eq!(wilson_interval(0, 20)[0], 0.0);
        assert_eq!(wilson_interval(20, 20)[1], 1.0);
    }
}
