//! Choosing a skill and its correction, and testing that choice on levels that had no part in it.

use super::correction::{Correction, Point, square};
use crate::stats::Z_95;

/// The parts into which the levels are split, each to be left out in turn.
const FOLDS: usize = 10;

/// How the bot did at one skill.
pub(super) struct SkillResults {
    pub(super) skill: f64,
    /// On each level.
    pub(super) games: u64,
    /// By level.
    pub(super) pass_rates: Vec<f64>,
}

pub(super) struct Fit<'a> {
    pub(super) at_skill: &'a SkillResults,
    pub(super) correction: Correction,
    mean_square_error: f64,
    /// How far the correction moves a level's rate, on average.
    mean_shift: f64,
}

impl<'a> Fit<'a> {
    /// The fit to the `observed` rates of the `levels` at these places.
    ///
    /// A correction can make up for much of a wrong skill, so several skills may fit about as well.
    /// Of those within a standard error of the best, it takes the one that needs the least.
    pub(super) fn best(
        by_skill: &'a [SkillResults],
        observed: &[f64],
        levels: &[usize],
    ) -> Fit<'a> {
        let fits: Vec<Fit> =
            by_skill.iter().map(|at_skill| Fit::of(at_skill, observed, levels)).collect();
        let least = fits.iter().map(|fit| fit.mean_square_error).fold(f64::INFINITY, f64::min);
        let bar = least * (1.0 + (2.0 / levels.len() as f64).sqrt());
        let good = fits.into_iter().filter(|fit| fit.mean_square_error <= bar);
        good.min_by(|a, b| a.mean_shift.total_cmp(&b.mean_shift)).expect("the best is good")
    }

    fn of(at_skill: &'a SkillResults, observed: &[f64], levels: &[usize]) -> Fit<'a> {
        let point =
            |&level: &usize| Point { bot: at_skill.pass_rates[level], players: observed[level] };
        let points: Vec<Point> = levels.iter().map(point).collect();
        let correction = Correction::fit(&points);
        let errors = points.iter().map(|point| correction.apply(point.bot) - point.players);
        let shifts = points.iter().map(|point| correction.apply(point.bot) - point.bot);
        let mean_square_error = mean(errors.map(square));
        let mean_shift = mean(shifts.map(f64::abs));
        Fit { at_skill, correction, mean_square_error, mean_shift }
    }
}

/// What was said of a level while it was left out.
#[derive(Clone, Copy, Default)]
pub(super) struct HeldOut {
    /// By the skill and the correction that fit the other levels.
    pub(super) predicted: f64,
    /// By the mean of the other levels, with no bot.
    pub(super) guessed: f64,
}

/// Cross-validation, by level.
pub(super) fn hold_out(by_skill: &[SkillResults], observed: &[f64]) -> Vec<HeldOut> {
    let mut results = vec![HeldOut::default(); observed.len()];
    for fold in 0..FOLDS.min(observed.len()) {
        let (left_out, kept): (Vec<_>, Vec<_>) =
            (0..observed.len()).partition(|level| level % FOLDS == fold);
        let fit = Fit::best(by_skill, observed, &kept);
        let guessed = mean(kept.iter().map(|&level| observed[level]));
        for level in left_out {
            let predicted = fit.correction.apply(fit.at_skill.pass_rates[level]);
            results[level] = HeldOut { predicted, guessed };
        }
    }
    results
}

/// How errors vary with the predicted rate: they are smaller near 0 and 1.
pub(super) fn error_scale(predicted: f64) -> f64 {
    (predicted * (1.0 - predicted) + 0.05).sqrt()
}

/// The size that 95% of new errors stay under, to judge by these `errors`. It is the larger of
/// Student's bound, which holds for few errors, and their own percentile, which holds for any shape.
pub(super) fn margin_95(mut errors: Vec<f64>) -> f64 {
    // The first terms of the Cornish-Fisher expansion.
    let freedom = (errors.len() - 1) as f64;
    let student = Z_95 + 2.372 / freedom + 2.823 / square(freedom);
    let deviation = mean(errors.iter().copied().map(square)).sqrt();
    errors.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    let percentile = errors[(errors.len() * 95).div_ceil(100) - 1].abs();
    percentile.max(student * deviation)
}

pub(super) fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}
