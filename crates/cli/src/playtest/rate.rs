//! Rates, as people type and read them.

/// Reads `0.4` or `40%`.
pub(crate) fn parse(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |n| (n, 100.0));
    let rate = number.trim().parse::<f64>().map(|number| number / whole);
    let rate = rate.ok().filter(|rate| (0.0..=1.0).contains(rate));
    rate.ok_or("give a fraction from 0 to 1, such as 0.4, or a percentage, such as 40%")
}

pub(crate) fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

pub(crate) fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1}-{:.1}", 100.0 * low, 100.0 * high)
}
