//! A match of Puyo: where its two fields stand, and the scoreboard that is drawn around them.

use popcade::table::Table;
use popcade::versus::FRAMES_PER_SECOND;
use popcade::{Outcome, Rules, Setup};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::sidebar::grouped;
use crate::terminal::theme::{ACCENT, BAD, GOLD, GOOD, GRAY, Rgb};

/// The rows over a field: its name and score, and the signs for its garbage.
const HEAD: u16 = 2;
/// The rows under a field: its committed and its pending garbage.
pub(super) const FOOT: u16 = 2;
/// The columns between the fields.
const MIDDLE: u16 = 18;
/// A crown, a moon, a star, a rock, a row and one puyo, and what each is worth.
const SIGNS: [(i64, &str, Rgb); 6] = [
    (720, "♛", GOLD),
    (360, "☾", GOLD),
    (180, "★", GOLD),
    (30, "◆", BAD),
    (6, "O", GRAY),
    (1, "o", GRAY),
];
const MOST_SIGNS: usize = 6;

/// What a match shows apart from its table.
pub(in crate::terminal) struct Scoreboard {
    names: [String; 2],
    margin_frame: i64,
    outcome: Option<Outcome>,
}

/// The area of each seat's field and then its queue, given their sizes.
pub(super) fn areas(field: Size, queue: Size) -> [Rect; 4] {
    let place = |x, size: Size| Rect::new(x, HEAD, size.width, size.height);
    let right = field.width + MIDDLE;
    [
        place(0, field),
        place(field.width + 1, queue),
        place(right, field),
        place(right - 1 - queue.width, queue),
    ]
}

impl Scoreboard {
    /// The scoreboard of `table`, if that is a match's. The `outcome` is given once it may be shown.
    pub(in crate::terminal) fn of(
        setup: &Setup,
        table: &Table,
        names: [String; 2],
        outcome: Option<Outcome>,
    ) -> Option<Scoreboard> {
        let Setup::Versus(setup) = setup else { return None };
        let margin_frame = (setup.margin_time() * FRAMES_PER_SECOND).into();
        (setup.legend() == table.legend()).then_some(Scoreboard { names, margin_frame, outcome })
    }

    /// Draws it around the grids that stand in `areas`.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, table: &Table, areas: &[Rect]) {
        let total =
            |name: &str| table.legend().find_counter(name).map_or(0, |id| table.counter(id));
        for (seat, grids) in (0..).zip(areas.chunks(2)) {
            self.draw_seat(canvas, seat, grids[0], |name| total(&format!("{name}_{seat}")));
        }
        let middle = Rect { x: areas[0].right(), width: MIDDLE, ..areas[0] };
        let theme = canvas.theme;
        centered(canvas, middle, middle.y - 1, "pairs", theme.faint());

        let second = i64::from(FRAMES_PER_SECOND);
        let frame = total("frame");
        let to_margin = self.margin_frame.saturating_sub(frame);
        let (margin, style) = if to_margin > 0 {
            (format!("margin in {}", minutes((to_margin - 1) / second + 1)), theme.faint())
        } else {
            ("margin time".into(), theme.ink(BAD).bold())
        };
        let top = middle.bottom() - 4;
        centered(canvas, middle, top, &minutes(frame / second), Style::new().bold());
        centered(canvas, middle, top + 1, &margin, style);
        centered(canvas, middle, top + 3, &format!("{} points", total("target")), style);
        centered(canvas, middle, top + 4, "per garbage", style);
    }

    fn draw_seat(
        &self,
        canvas: &mut Canvas<'_>,
        seat: u8,
        field: Rect,
        total: impl Fn(&str) -> i64,
    ) {
        let theme = canvas.theme;
        let bold = Style::new().bold();
        let name = &self.names[usize::from(seat)];
        spread(canvas, field, field.y - 2, (name, theme.ink(ACCENT).bold()), total("score"), bold);

        let committed = total("committed");
        let pending = total("pending");
        let pitch = i32::from(field.width - 2) / MOST_SIGNS as i32;
        for (index, sign) in (0..).zip(signs(committed, pending)) {
            let x = i32::from(field.x) + 1 + index * pitch + pitch / 2 - 1;
            let style =
                if sign.is_committed { theme.banner(sign.color) } else { theme.ink(sign.color) };
            canvas.put((x, i32::from(field.y) - 1), &format!(" {} ", sign.symbol), style.bold());
        }
        let rows = [("committed", committed, BAD), ("pending", pending, GOLD)];
        for (y, (label, count, color)) in (field.bottom()..).zip(rows) {
            let style = if count > 0 { theme.ink(color).bold() } else { theme.faint() };
            spread(canvas, field, y, (label, style), count, style);
        }

        if total("chain") > 1 {
            let words = format!(" {}-chain ", total("chain"));
            centered(canvas, field, field.y, &words, theme.banner(ACCENT).bold());
        }
        if total("all_clear") > 0 {
            centered(canvas, field, field.bottom() - 1, " ALL CLEAR ", theme.banner(GOLD).bold());
        }
        let (result, color) = match self.outcome {
            None => return,
            Some(Outcome::Loser(loser)) if loser == seat => ("LOST", BAD),
            Some(Outcome::Loser(_)) => ("WINNER", GOOD),
            Some(_) => ("DRAW", GRAY),
        };
        // On a background of its colour, it would pass for pieces.
        let style = theme.ink(color).bg(Color::Reset).bold();
        let plate = ["┏━━━━━━━━━━┓", &format!("┃{result:^10}┃"), "┗━━━━━━━━━━┛"];
        for (y, line) in (field.y + field.height / 2 - 1..).zip(plate) {
            centered(canvas, field, y, line, style);
        }
    }
}

struct Sign {
    symbol: &'static str,
    color: Rgb,
    /// Whether any of the committed garbage is in it.
    is_committed: bool,
}

/// The largest signs that add up to the garbage that is waiting.
fn signs(committed: i64, pending: i64) -> Vec<Sign> {
    let waiting = committed.saturating_add(pending);
    let mut signs = Vec::new();
    let mut counted = 0;
    for (worth, symbol, color) in SIGNS {
        while counted + worth <= waiting && signs.len() < MOST_SIGNS {
            signs.push(Sign { symbol, color, is_committed: counted < committed });
            counted += worth;
        }
    }
    signs
}

fn centered(canvas: &mut Canvas<'_>, area: Rect, y: u16, text: &str, style: Style) {
    let margin = (i32::from(area.width) - text.width() as i32) / 2;
    canvas.put((i32::from(area.x) + margin, y.into()), text, style);
}

/// Writes a label at the left of `area`, and a number at its right.
fn spread(
    canvas: &mut Canvas<'_>,
    area: Rect,
    y: u16,
    label: (&str, Style),
    number: i64,
    style: Style,
) {
    let number = format!(" {}", grouped(number));
    let right = i32::from(area.right()) - 1;
    canvas.put((i32::from(area.x) + 1, y.into()), label.0, label.1);
    canvas.put((right - number.width() as i32, y.into()), &number, style);
}

fn minutes(seconds: i64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    fn shown(committed: i64, pending: i64) -> String {
        let signs = super::signs(committed, pending).into_iter();
        signs
            .map(
                |sign| {
                    if sign.is_committed {
                        format!("[{}]", sign.symbol)
                    } else {
                        sign.symbol.into()
                    }
                },
            )
            .collect()
    }

    #[test]
    fn garbage_is_shown_by_its_largest_signs() {
        assert_eq!(shown(0, 0), "");
        assert_eq!(shown(30, 14), "[◆]OOoo");
        assert_eq!(shown(0, 720 + 360 + 180 + 30 + 6 + 5), "♛☾★◆Oo");
    }
}
