//! The whole window: a title, the table, its counters, a message and the keys.
//! It is drawn from the table, its legend and its events, and knows the rules of no game.

mod art;
mod board;
mod canvas;
mod cards;
mod sidebar;
mod stage;
mod versus;

use popcade::frame::Animation;
use popcade::table::{Piece, Place};
use popcade::text::printable;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Offset, Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use self::stage::Stage;
pub(super) use self::versus::Scoreboard;
use super::theme::{ACCENT, BAD, GOOD, Theme};

/// Some keys, and what they do.
pub(super) type KeyHelp = (&'static str, &'static str);

pub(super) struct Picture<'a> {
    pub(super) theme: Theme,
    pub(super) title: &'a str,
    /// What stands opposite the title.
    pub(super) status: Line<'a>,
    pub(super) scene: Scene<'a>,
    pub(super) message: Message,
    pub(super) keys: &'a [&'a [KeyHelp]],
}

/// A table, and what is drawn over it.
pub(super) struct Scene<'a> {
    pub(super) animation: &'a Animation,
    /// The seat through whose eyes it is seen; `None` sees everything.
    pub(super) viewer: Option<u8>,
    /// The seat that is moving.
    pub(super) mover: Option<u8>,
    pub(super) pointers: Vec<(Place, Pointer)>,
    /// What a match has in place of the sidebar.
    pub(super) scoreboard: Option<Scoreboard>,
}

/// Something that points at a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pointer {
    Cursor,
    /// The piece there has been picked up.
    Held,
    /// This piece would land there.
    Ghost(Piece),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Plain(String),
    Good(String),
    Bad(String),
}

impl Picture<'_> {
    /// Draws it, or else asks for a larger window and returns false.
    pub(super) fn draw(self, frame: &mut Frame<'_>) -> bool {
        const WIDEST: u16 = 100;
        let window = frame.area();
        let sidebar = match self.scene.scoreboard {
            Some(_) => Vec::new(),
            None => sidebar::lines(self.scene.animation, self.theme),
        };
        let stage = match self.fit(window.as_size(), &sidebar) {
            Ok(stage) => stage,
            Err(needed) => {
                ask_for_room(frame, needed);
                return false;
            }
        };
        let (body, beside) = arrange(&stage, &sidebar);
        let width = window.width.min(WIDEST.max(body.width));
        let keys = self.key_lines(width);
        let rows = [1, body.height, 1, keys.len() as u16];
        let spacing = u16::from(window.height >= rows.iter().sum::<u16>() + 3);
        let rows = Layout::vertical(rows).flex(Flex::Center).spacing(spacing);
        let [head, middle, message, foot] =
            rows.areas(window.centered_horizontally(Constraint::Length(width)));
        let middle = middle.centered_horizontally(Constraint::Length(body.width));
        let buffer = frame.buffer_mut();
        stage.draw(&self.scene, self.theme, middle.as_position(), buffer);
        let offset = Offset { x: middle.x.into(), y: middle.y.into() };
        Paragraph::new(sidebar).render(beside.offset(offset), buffer);
        self.draw_message(Rect { height: 1 + spacing, ..message }, buffer);
        Paragraph::new(keys).centered().render(foot, buffer);
        let [title, status] =
            Layout::horizontal([Constraint::Fill(1), (self.status.width() as u16).into()])
                .spacing(1)
                .horizontal_margin(1)
                .areas(head);
        let logo = " popcade ".bold().patch_style(self.theme.banner(ACCENT));
        Line::from(vec![logo, " ".into(), printable(self.title).bold()]).render(title, buffer);
        self.status.render(status, buffer);
        true
    }

    /// The largest stage that `window` has room for, or else the window that the smallest needs.
    fn fit(&self, window: Size, sidebar: &[Line<'_>]) -> Result<Stage, Size> {
        const NARROWEST: u16 = 44;
        let mut needed = Size::default();
        for stage in Stage::choices(&self.scene, window.width) {
            let (body, _) = arrange(&stage, sidebar);
            let width = body.width.max(NARROWEST);
            let keys = self.key_lines(width.max(window.width)).len() as u16;
            needed = Size::new(width, body.height.saturating_add(2 + keys));
            if needed.width <= window.width && needed.height <= window.height {
                return Ok(stage);
            }
        }
        Err(needed)
    }

    /// A long message runs on over the rows of `area`, and is then cut short.
    fn draw_message(&self, area: Rect, buffer: &mut Buffer) {
        let (text, style) = match &self.message {
            Message::Plain(text) => (text, Style::new()),
            Message::Good(text) => (text, self.theme.banner(GOOD).bold()),
            Message::Bad(text) => (text, self.theme.banner(BAD).bold()),
        };
        let mut lines = wrap(&printable(text), usize::from(area.width) - 4);
        if lines.len() > area.height.into() {
            lines[usize::from(area.height) - 1].push_str(" …");
        }
        for (line, row) in lines.iter().zip(area.rows()) {
            Line::from(Span::styled(format!(" {line} "), style)).centered().render(row, buffer);
        }
    }

    /// Each group of keys starts a line, and wraps at `width`.
    fn key_lines(&self, width: u16) -> Vec<Line<'static>> {
        const GAP: &str = "  ";
        let mut lines = Vec::new();
        for group in self.keys {
            let mut line = Line::default();
            for &(keys, action) in *group {
                let entry = [keys.bold(), " ".into(), Span::styled(action, self.theme.faint())];
                let entry_width = entry.iter().map(Span::width).sum::<usize>();
                if line.width() + GAP.len() + entry_width > width.into() {
                    lines.push(std::mem::take(&mut line));
                }
                line.extend((line.width() > 0).then_some(Span::raw(GAP)));
                line.extend(entry);
            }
            lines.push(line);
        }
        lines
    }
}

/// The room that the stage and the sidebar take together, and where in it the sidebar stands.
fn arrange(stage: &Stage, sidebar: &[Line<'_>]) -> (Size, Rect) {
    /// What an ordinary window holds. A longer sidebar is cut short.
    const SIDEBAR_LINES: usize = 19;
    let whole = Rect::from((Position::ORIGIN, stage.size()));
    if sidebar.is_empty() {
        return (whole.as_size(), Rect::ZERO);
    }
    let corner =
        stage.nook().unwrap_or(Position::new(whole.width.saturating_add(sidebar::MARGIN), 0));
    let lines = sidebar.len().min(SIDEBAR_LINES.max(whole.height.into()));
    let area = Rect::new(corner.x, corner.y, sidebar::WIDTH, lines as u16);
    (whole.union(area).as_size(), area)
}

/// `text` broken between words into lines of up to `width` columns.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.width() + 1 + word.width() <= width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn ask_for_room(frame: &mut Frame<'_>, needed: Size) {
    let window = frame.area();
    let text = vec![
        Line::from("Window too small").bold(),
        Line::from(format!(
            "{}×{}; needs {}×{}",
            window.width, window.height, needed.width, needed.height
        )),
        Line::from("Enlarge it, or q to quit"),
    ];
    let top = window.height.saturating_sub(4) / 2;
    let area = Rect { y: top, height: window.height - top, ..window };
    frame.render_widget(Paragraph::new(text).centered().wrap(Wrap { trim: true }), area);
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use popcade::table::Table;
    use popcade::{Engine, Playthrough, Rules};
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    /// The picture's text, if the window has room for it.
    fn drawn(animation: &Animation, (width, height): (u16, u16)) -> Option<String> {
        let picture = Picture {
            theme: Theme::TrueColor,
            title: "a title that is a good deal longer than the narrowest window",
            status: "status".into(),
            scene: Scene {
                animation,
                viewer: Some(0),
                mover: None,
                pointers: Vec::new(),
                scoreboard: None,
            },
            message: Message::Bad("a long message ".repeat(20)),
            keys: &[&[("q", "quit")], &[("u", "undo")]],
        };
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut fits = false;
        terminal.draw(|frame| fits = picture.draw(frame)).unwrap();
        fits.then(|| terminal.backend().to_string())
    }

    /// A game's opening, not yet begun.
    fn opening(level: &str) -> (Playthrough, Animation) {
        let game = Playthrough::new(&level.parse().unwrap(), 1);
        let animation = Animation::new(Table::new(game.setup().legend().clone()), &game.opening());
        (game, animation)
    }

    #[test]
    fn the_largest_games_fit_an_ordinary_window_and_no_window_is_overdrawn() {
        for level in [
            "game = 'puyo'\nvisible_pairs = 16",
            "game = 'match3'\nrows = 16\ncolumns = 16",
            &format!("game = 'maid'\nplayers = {}", popcade::maid::Setup::MAX_PLAYERS),
        ] {
            let (_, mut animation) = opening(level);
            animation.skip();
            assert!(drawn(&animation, (80, 24)).is_some(), "{level}");
            for size in (0..110).step_by(11).flat_map(|w| (0..45).step_by(4).map(move |h| (w, h))) {
                assert!(
                    drawn(&animation, size).is_none_or(|text| text.contains("u undo")),
                    "{size:?}"
                );
            }
        }
    }

    #[test]
    fn a_placed_pair_is_seen_to_fall() {
        let (mut game, _) = opening("game = 'puyo'\npairs = 'RB'");
        let before = game.game().table();
        let mut animation = Animation::new(before, &game.play(game.legal_moves()[0]).unwrap());
        let mut rows = Vec::new();
        while !animation.is_finished() {
            animation.advance(Duration::from_millis(16));
            rows.extend(
                drawn(&animation, (80, 24)).unwrap().lines().position(|row| row.contains('●')),
            );
        }
        rows.dedup();
        assert!(rows.len() > 4 && rows.is_sorted(), "{rows:?}");
    }
}
