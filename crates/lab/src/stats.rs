//! Rates and their confidence intervals.

/// The standard deviations that hold 95% of a normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// A rate as reports print it.
pub(crate) fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

/// Wilson's 95% interval for the rate behind `hits` in `trials`. Unlike the usual one it stays
/// honest near 0 and 1.
pub(crate) fn wilson_interval(hits: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let k = hits as f64;
    let n = trials as f64;
    let z2 = Z_95 * Z_95;
    let center = (k + z2 / 2.0) / (n + z2);
    let radius = Z_95 * (k * (n - k) / n + z2 / 4.0).sqrt() / (n + z2);
    let low = if hits == 0 { 0.0 } else { center - radius };
    let high = if hits == trials { 1.0 } else { center + radius };
    [low, high]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_solve_the_score_equation() {
        for (hits, trials) in [(81, 263), (1, 29), (500, 1000)] {
            let rate = hits as f64 / trials as f64;
            let n = trials as f64;
            for end in wilson_interval(hits, trials) {
                let z = (rate - end).abs() / (end * (1.0 - end) / n).sqrt();
                assert!((z - 1.96).abs() < 1e-3, "{hits}/{trials}: {z}");
            }
        }
        assert_eq!(wilson_interval(0, 20)[0], 0.0);
        assert_eq!(wilson_interval(20, 20)[1], 1.0);
    }
}
