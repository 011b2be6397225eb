//! Writing at any point of the window, clipped, and the ways in which a piece can be drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::terminal::theme::Theme;

/// A column and a row of the window, which may be outside it.
pub(super) type Point = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Large,
    Small,
    /// Small, and packed tight: no gaps between hands, and the sidebar under the last board.
    Tiny,
}

/// How a piece is drawn just now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    Plain,
    /// Face down.
    Hidden,
    Lit,
    /// Popped, from 0 to 1 of the way to gone.
    Bursting(f32),
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) clip: Rect,
    pub(super) theme: Theme,
}

impl Canvas<'_> {
    /// Writes `text`. It keeps the background that is there unless `style` has one.
    pub(super) fn put(&mut self, point: Point, text: &str, style: Style) {
        let clip = self.clip.intersection(self.buffer.area);
        let (Ok(x), Ok(y)) = (u16::try_from(point.0), u16::try_from(point.1)) else { return };
        if clip.contains((x, y).into()) {
            let cleared = Style { bg: None, fg: Some(Color::Reset), ..Style::reset() };
            self.buffer.set_stringn(x, y, text, (clip.right() - x).into(), cleared.patch(style));
        }
    }
}
