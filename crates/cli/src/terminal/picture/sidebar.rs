//! The counters and goals beside the table.

use popcade::frame::Animation;
use popcade::table::{CounterInfo, Legend};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{art, wrap};
use crate::terminal::theme::{ACCENT, GOOD, Theme};

pub(super) const MARGIN: u16 = 2;
pub(super) const WIDTH: u16 = 22;

pub(super) fn lines(animation: &Animation, theme: Theme) -> Vec<Line<'static>> {
    let table = animation.table();
    let legend = animation.table().legend();
    let counters = legend.counters().iter().zip(table.counters().iter().copied());
    let (goals, others): (Vec<_>, Vec<_>) =
        counters.filter(|(info, _)| !info.quiet).partition(|(info, _)| info.target.is_some());
    let others = others.into_iter().map(|(info, value)| (info.name.as_str(), grouped(value)));
    let fact = |(label, value): (&str, String)| {
        row(vec![Span::styled(in_words(label), theme.faint())], value.bold())
    };
    let mut lines: Vec<_> = others.map(fact).collect();
    if lines.is_empty() && goals.is_empty() {
        return lines;
    }
    lines.insert(
        0,
        match animation.wave() {
            wave @ 2.. => {
                Line::styled(format!("chain ×{wave}"), theme.ink(ACCENT).bold()).right_aligned()
            }
            _ => Line::default(),
        },
    );
    lines.extend((!goals.is_empty()).then(Line::default));
    let has_room_for_bars = lines.len() + 2 * goals.len() <= 16;
    for (info, value) in goals {
        if info.target == Some(1) && legend.find_piece(&info.name).is_none() {
            lines.extend(task(&info.name, value >= 1, theme));
        } else {
            lines.extend(
                goal(legend, info, value, theme)
                    .into_iter()
                    .take(1 + usize::from(has_room_for_bars)),
            );
        }
    }
    lines
}

/// A goal's name and count, and a bar of how far it has come.
fn goal(legend: &Legend, info: &CounterInfo, value: i64, theme: Theme) -> [Line<'static>; 2] {
    let target = info.target.unwrap_or(0);
    let piece = legend.find_piece(&info.name).and_then(|piece| legend.piece(piece));
    let color = piece.map_or(ACCENT, |piece| piece.color);
    let icon =
        piece.map(|piece| Span::styled(format!("{} ", art::symbol(piece)), theme.ink(color)));
    let count = format!("{}/{}", grouped(value), grouped(target));
    let (count, share) = if value >= target {
        (Span::styled(format!("✓ {count}"), theme.ink(GOOD).bold()), 1.0)
    } else {
        (count.bold(), (value as f64 / target as f64).clamp(0.0, 1.0))
    };
    let done = (share * f64::from(WIDTH)) as usize;
    let bar = [("━", done, theme.ink(color)), ("─", usize::from(WIDTH) - done, theme.faint())];
    let bar = bar.map(|(stroke, length, style): (&str, _, Style)| {
        Span::styled(stroke.repeat(length), style)
    });
    [
        row(icon.into_iter().chain([in_words(&info.name).into()]).collect(), count),
        bar.into_iter().collect(),
    ]
}

/// A goal that is simply met or not. Its name may be a whole sentence.
fn task(name: &str, is_met: bool, theme: Theme) -> Vec<Line<'static>> {
    let tick = if is_met {
        Span::styled("✓", theme.ink(GOOD))
    } else {
        Span::styled("○", theme.ink(ACCENT))
    };
    let margins = std::iter::once(tick).chain(std::iter::repeat(" ".into()));
    let line = |(margin, text): (_, String)| Line::from(vec![margin, " ".into(), text.bold()]);
    margins.zip(wrap(&in_words(name), usize::from(WIDTH) - 2)).map(line).collect()
}

/// A label on the left, which gives way if it must, and a value on the right.
fn row(mut label: Vec<Span<'static>>, value: Span<'static>) -> Line<'static> {
    let room = usize::from(WIDTH).saturating_sub(value.width() + 1);
    let width = |label: &[Span<'_>]| label.iter().map(Span::width).sum::<usize>();
    while width(&label) > room && label.last_mut().and_then(|s| s.content.to_mut().pop()).is_some()
    {
    }
    let gap = " ".repeat(1 + room.saturating_sub(width(&label)));
    label.into_iter().chain([gap.into(), value]).collect()
}

fn in_words(name: &str) -> String {
    name.replace('_', " ")
}

/// `number` with commas between its thousands.
pub(super) fn grouped(number: i64) -> String {
    let mut text = number.to_string();
    let sign = usize::from(number < 0);
    (sign + 1..text.len().saturating_sub(2)).rev().step_by(3).for_each(|at| text.insert(at, ','));
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        let grouped = [999, 1000, -100, -100_000, 1_234_567].map(super::grouped);
        assert_eq!(grouped, ["999", "1,000", "-100", "-100,000", "1,234,567"]);
    }
}
