//! A playtest's figures as text for people.

use popcade_core::printable;

use super::{MovesNeeded, Percentiles, Report, Row};
use crate::columns::Columns;
use crate::stats::percent;

/// The table that `popcade playtest` prints. It is for people, and its layout may change.
pub fn table(rows: &[Row]) -> String {
    let with_goals = |cell: fn(&Report) -> String| {
        move |row: &Row| row.report.has_goals.then(|| cell(&row.report))
    };
    let with_curve = |cell: fn(&Report) -> String| {
        move |row: &Row| has_curve(&row.report).then(|| cell(&row.report))
    };
    let wanted = rows.iter().find_map(|row| row.wanted).map_or(0.0, |wanted| wanted.pass_rate);
    let limit_for_wanted = |row: &Row| {
        let limit = row.wanted.filter(|_| has_curve(&row.report))?.move_limit;
        // A calibration may have no rate of the bot that stands for the one wanted.
        let is_unknown = limit.is_none() && row.prediction.is_some();
        Some(if is_unknown {
            "none".into()
        } else {
            moves_or_more(limit.map(Into::into), &row.report)
        })
    };
    let any_stuck = rows.iter().any(|row| row.report.stuck > 0);
    let any_forfeit = rows.iter().any(|row| !row.report.forfeits.is_empty());
    let are_matches = rows.iter().all(|row| row.report.matches.is_some());
    Columns::of(rows)
        .words("level", |row| Some(row.label()))
        .words("bot", |row| Some(row.report.bot.clone()))
        .words("opponent", |row| Some(row.report.matches.as_ref()?.opponent.clone()))
        .numbers("games", |row| Some(row.report.games.to_string()))
        .numbers("won-lost-drawn", |Row { report, .. }| {
            let matches = report.matches.as_ref()?;
            Some(format!("{}-{}-{}", report.wins, matches.losses, matches.draws))
        })
        .numbers(
            if are_matches { "won" } else { "pass" },
            with_goals(|report| percent(report.pass_rate)),
        )
        .numbers("95% interval", with_goals(|report| interval(report.pass_rate_interval)))
        .numbers("players", |row| Some(percent(row.prediction?.pass_rate)))
        .numbers("95% of levels", |row| Some(interval(row.prediction?.interval)))
        .numbers("observed", |row| row.prediction?.observed_pass_rate.map(percent))
        .numbers("was", |row| row.baseline.map(|old| percent(old.pass_rate)))
        .numbers("tries", |Row { report, .. }| {
            let tries = report.attempts_per_win.filter(|_| report.matches.is_none())?;
            Some(format!("{tries:.1}"))
        })
        .numbers("limit", |row| row.report.move_limit.map(|moves| moves.to_string()))
        .numbers(&format!("for {}", percent(wanted)), limit_for_wanted)
        .numbers("needed", with_curve(moves_needed))
        .numbers("spare", with_curve(|report| percent(report.moves_left_share)))
        .numbers("score", |row| row.report.score.filter(|score| score.p95 > 0).map(spread))
        .numbers("best chain", |row| row.report.best_chain.map(spread))
        .numbers("shuffles", |Row { report, .. }| {
            (report.game == "match3").then(|| format!("{:.2}", report.shuffles_per_game))
        })
        .numbers("stuck", |row| any_stuck.then(|| row.report.stuck.to_string()))
        .numbers("forfeits", |row| any_forfeit.then(|| row.report.forfeited_games().to_string()))
        .words("losses by seat", |row| Some(list(&row.report.loss, " ", |&share| percent(share))))
        .words("blocked by", |row| {
            let worst = row.report.blockers.first()?;
            Some(format!("{} {:.0}%", worst.name, 100.0 * worst.share))
        })
        .finish()
}

impl Row {
    /// What the [`table`] has no room for: losses, scores, seeds to watch and a chart of move
    /// limits. It is for people, and its layout may change.
    pub fn details(&self) -> String {
        let report = &self.report;
        let blockers = list(&report.blockers, ", ", |blocker| {
            let short = blocker.mean_left.map(|left| format!(" (short by {left:.1})"));
            format!("{} {}{}", blocker.name, percent(blocker.share), short.unwrap_or_default())
        });
        let scores = report.winning_score.map(|Percentiles { p5, p25, median, p75, p95 }| {
            format!("{p5}, {p25}, {median}, {p75}, {p95} at 5, 25, 50, 75 and 95%")
        });
        let has_stalemates = report.stalemates > 0 && report.matches.is_none();
        let stalemates = has_stalemates.then(|| report.stalemates.to_string());
        let seeds = list(&report.samples, ", ", |s| format!("{} ({})", s.seed, s.kind.label()));
        let mut text = format!("{}, played by {}\n", self.label(), printable(&report.bot));
        for (heading, figures) in match_details(report).into_iter().chain([
            ("losses", blockers),
            ("winning scores", scores.unwrap_or_default()),
            ("stars earned", list(&report.stars, ", ", |&share| percent(share))),
            ("stalemates", stalemates.unwrap_or_default()),
            ("seeds to watch", seeds),
        ]) {
            if !figures.is_empty() {
                text += &format!("  {heading:<15} {}\n", printable(&figures));
            }
        }
        text + &curve(report).unwrap_or_default()
    }
}

/// The headings and figures that only matches have.
fn match_details(report: &Report) -> Vec<(&'static str, String)> {
    let Some(matches) = &report.matches else { return Vec::new() };
    let rate = |rate, range| format!("{} ({})", percent(rate), interval(range));
    let [first, second] = matches.wins_by_seat;
    vec![
        ("against", matches.opponent.clone()),
        ("won", rate(report.pass_rate, report.pass_rate_interval)),
        ("lost", rate(matches.loss_rate, matches.loss_rate_interval)),
        ("drawn", rate(matches.draw_rate, matches.draw_rate_interval)),
        ("wins by seat", format!("{first}, {second}")),
        ("mean length", format!("{:.1} seconds", matches.mean_seconds)),
    ]
}

/// Whether the games tell anything about other move limits.
fn has_curve(report: &Report) -> bool {
    !report.pass_rate_by_moves.is_empty()
}

/// The pass rate under about a dozen move limits, over the stretch where it climbs.
fn curve(report: &Report) -> Option<String> {
    const ROWS: usize = 12;
    const BAR: f64 = 40.0;
    let rates = &report.pass_rate_by_moves;
    let highest = *rates.last().filter(|&&rate| rate > 0.0)?;
    let first = rates.partition_point(|&rate| rate < 0.01 * highest);
    let last = rates.partition_point(|&rate| rate < 0.99 * highest);
    let step = (last - first) / ROWS + 1;
    let limit = report.move_limit.unwrap_or(0) as usize;
    let is_shown = |moves: usize| {
        moves == limit
            || (first..=last).contains(&moves) && moves.abs_diff(limit).is_multiple_of(step)
    };
    let mut text = String::from("  pass rate by move limit\n");
    for (moves, &rate) in rates.iter().enumerate().filter(|&(moves, _)| is_shown(moves)) {
        let mark = if moves == limit { ">" } else { "" };
        let bar = "█".repeat((BAR * rate) as usize);
        text += format!("{mark:>3}{moves:>4} {:>7}  {bar}", percent(rate)).trim_end();
        text.push('\n');
    }
    Some(text)
}

pub(super) fn list<T>(items: &[T], separator: &str, text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(separator)
}

fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1}-{:.1}", 100.0 * low, 100.0 * high)
}

fn spread(of: Percentiles) -> String {
    format!("{}/{}/{}", of.p5, of.median, of.p95)
}

fn moves_needed(report: &Report) -> String {
    let MovesNeeded { p5, median, p95 } = report.moves_needed;
    [p5, median, p95].map(|moves| moves_or_more(moves, report)).join("/")
}

fn moves_or_more(moves: Option<u64>, report: &Report) -> String {
    let horizon = report.move_limit.unwrap_or(0).saturating_add(report.overtime);
    moves.map_or(format!(">{horizon}"), |moves| moves.to_string())
}
