//! What a calibration says of one level.

use serde::Serialize;

/// What a [`Calibration`](super::Calibration) expects of players on one level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The share of their attempts that they will win.
    #[serde(rename = "predicted_pass_rate")]
    pub pass_rate: f64,
    /// Where that share will lie for 95% of levels that are like those of the fit.
    #[serde(rename = "predicted_pass_rate_interval")]
    pub interval: [f64; 2],
    /// The calibration's [`mean_error`](super::Calibration::mean_error).
    #[serde(rename = "calibration_error")]
    pub mean_error: f64,
    /// The share that was observed, for a [`Row`](crate::playtest::Row) of a level that was
    /// part of the fit.
    pub observed_pass_rate: Option<f64>,
}
