//! The figures of a playtest, as its page words them.

use popcade_pages::Fact;

use crate::playtest::{Percentiles, Report};

const GLOSSARY: [(&str, &str); 9] = [
    (
        "Wins by seat",
        "The matches won from seat 0 and from seat 1. The bot changes seat each match.",
    ),
    ("Length", "The mean length of a match, on its own clock."),
    ("Attempts per win", "The games played for each one that was won."),
    ("Moves needed", "The move limit under which half of the games are won; then 5% and 95%."),
    ("Moves to spare", "The share of the move limit left unused, on average. A loss leaves none."),
    ("Winning score", "The median score of the wins, with its 5th and 95th percentiles."),
    ("Score", "The median score, with its 5th and 95th percentiles."),
    ("Stars earned", "The share of all games that earned at least one star, two, and so on."),
    ("Best chain", "The median of each game's longest chain, with its 5th and 95th percentiles."),
];

/// The blockers that end a game whatever its move limit, each with the words for that.
const ENDERS: [(&str, &str); 3] = [
    ("expired countdown", "A countdown ended"),
    ("death", "A full third column ended"),
    ("stuck", "A stuck board ended"),
];

pub(super) fn glossary() -> Vec<Fact> {
    GLOSSARY.map(|(label, meaning)| (label.into(), meaning.into())).into()
}

/// Those of the report's figures that mean something for its level.
pub(super) fn of(report: &Report, wanted_rate: Option<f64>) -> Vec<Fact> {
    let spread = |of: Percentiles| format!("{} ({} to {})", of.median, of.p5, of.p95);
    let stars = (1..).zip(&report.stars).map(|(n, &share)| format!("{n}★ {}", percent(share)));
    let stars: Vec<_> = stars.collect();
    // A level with no goal, or with no limit, has no moves to need or spare.
    let has_curve = !report.pass_rate_by_moves.is_empty();
    let has_score = report.mean_score > 0.0;
    let mean_moves = report.moves as f64 / report.games.max(1) as f64;
    let spare = format!("{} of the limit", percent(report.moves_left_share));
    let shuffles = report.shuffles_per_game;
    let matches = report.matches.as_ref();
    let attempts = report.attempts_per_win.filter(|_| matches.is_none());
    let has_stalemates = report.stalemates > 0 && matches.is_none();
    let figures = [
        (
            "Wins by seat",
            matches.map(|it| format!("{} and {}", it.wins_by_seat[0], it.wins_by_seat[1])),
        ),
        ("Length", matches.map(|matches| format!("{:.0} s", matches.mean_seconds))),
        ("Attempts per win", attempts.map(|attempts| format!("{attempts:.1}"))),
        ("Moves needed", has_curve.then(|| moves_needed(report))),
        ("Moves to spare", has_curve.then_some(spare)),
        ("Moves a game", (!has_curve).then(|| format!("{mean_moves:.1}"))),
        ("Winning score", report.winning_score.map(spread)),
        ("Score", report.score.filter(|_| has_score && report.wins == 0).map(spread)),
        ("Stars earned", (!stars.is_empty()).then(|| stars.join(" · "))),
        ("Best chain", report.best_chain.map(spread)),
        ("Shuffles a game", (shuffles >= 0.005).then(|| format!("{shuffles:.2}"))),
        ("Stuck games", (report.stuck > 0).then(|| report.stuck.to_string())),
        ("Stalemates", has_stalemates.then(|| report.stalemates.to_string())),
    ];
    let figures = figures.into_iter().filter_map(|(label, value)| Some((label.into(), value?)));
    let wanted = wanted_rate.filter(|_| has_curve).map(|rate| {
        let label = format!("Limit for {}", percent(rate).replace(".0%", "%"));
        (label, limit(report, rate, report.move_limit_for(rate).map(u64::from)))
    });
    wanted.into_iter().chain(figures).collect()
}

/// Says so if more moves would not have saved the games that were lost.
pub(super) fn caveat(report: &Report) -> String {
    match commonest_ender(report).filter(|_| report.has_goals && report.matches.is_none()) {
        Some((words, share)) => {
            format!("{words} {} of the games. More moves would not save those.", percent(share))
        }
        None => String::new(),
    }
}

fn moves_needed(report: &Report) -> String {
    let needed = report.moves_needed;
    let median = limit(report, 0.5, needed.median);
    match needed.p5 {
        Some(p5) => format!("{median} ({p5} to {})", limit(report, 0.95, needed.p95)),
        None => median,
    }
}

/// The limit for a pass rate of `rate`, or why none was found.
fn limit(report: &Report, rate: f64, found: Option<u64>) -> String {
    let horizon = report.move_limit.unwrap_or(0).saturating_add(report.overtime);
    let is_hopeless = commonest_ender(report).is_some_and(|(_, share)| 1.0 - share < rate);
    match found {
        Some(moves) => moves.to_string(),
        None if is_hopeless => "never".into(),
        None => format!("not within {horizon}"),
    }
}

/// What ended most games before their moves did, and the share of all games that it ended.
fn commonest_ender(report: &Report) -> Option<(&'static str, f64)> {
    report.blockers.iter().find_map(|blocker| {
        let (_, words) = ENDERS.into_iter().find(|(name, _)| *name == blocker.name)?;
        Some((words, blocker.share * (1.0 - report.pass_rate)))
    })
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
