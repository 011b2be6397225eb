//! Colour and motion, as far as the terminal can and the user wants.
//!
//! Text and backgrounds keep the terminal's own colours, and the rest are middle tones, so that
//! one picture suits light and dark alike.

use std::env;
use std::io;

use ratatui::style::{Color, Style};

use crate::shell::wants_color;

pub(super) type Rgb = [u8; 3];

pub(super) const WHITE: Rgb = [0xfb, 0xfa, 0xf5];
pub(super) const BLACK: Rgb = [0x14, 0x16, 0x1a];
pub(super) const GRAY: Rgb = [0x80, 0x86, 0x92];
pub(super) const ACCENT: Rgb = [0x3e, 0x7b, 0xfa];
pub(super) const GOOD: Rgb = [0x30, 0xa4, 0x6c];
pub(super) const GOLD: Rgb = [0xf2, 0xb7, 0x05];
pub(super) const BAD: Rgb = [0xe5, 0x48, 0x4d];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Plain,
    /// The 256 colours of xterm.
    Indexed,
    TrueColor,
}

impl Theme {
    pub(super) fn of_environment() -> Theme {
        let true_color =
            env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        if !wants_color(&io::stdout()) {
            Theme::Plain
        } else if true_color {
            Theme::TrueColor
        } else {
            Theme::Indexed
        }
    }

    pub(super) fn has_color(self) -> bool {
        self != Theme::Plain
    }

    pub(super) fn color(self, rgb: Rgb) -> Color {
        match self {
            Theme::Plain => Color::Reset,
            Theme::Indexed => Color::Indexed(nearest_indexed(rgb)),
            Theme::TrueColor => Color::Rgb(rgb[0], rgb[1], rgb[2]),
        }
    }

    pub(super) fn ink(self, rgb: Rgb) -> Style {
        Style::new().fg(self.color(rgb))
    }

    pub(super) fn ink_on(self, ink: Rgb, paper: Rgb) -> Style {
        self.ink(ink).bg(self.color(paper))
    }

    /// For words that must stand out, on a strip of `paper`.
    pub(super) fn banner(self, paper: Rgb) -> Style {
        if self.has_color() { self.ink_on(ink_for(paper), paper) } else { Style::new().reversed() }
    }

    /// For frames, labels and whatever else should stand back.
    pub(super) fn faint(self) -> Style {
        if self.has_color() { self.ink(GRAY) } else { Style::new().dim() }
    }
}

/// The colour that is `share` of the way from one to another.
pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share) as u8)
}

/// White or a deep shade of `paper`, whichever reads better on it.
pub(super) fn ink_for(paper: Rgb) -> Rgb {
    let [red, green, blue] = paper.map(f32::from);
    let is_light = 0.299 * red + 0.587 * green + 0.114 * blue > 155.0;
    if is_light { mix(paper, BLACK, 0.75) } else { WHITE }
}

fn nearest_indexed(rgb: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let color_of = |index: u8| match index.checked_sub(232) {
        Some(gray) => [8 + 10 * gray; 3],
        None => [36, 6, 1].map(|step| LEVELS[usize::from((index - 16) / step % 6)]),
    };
    let distance = |&index: &u8| -> u32 {
        color_of(index).iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let level =
        |value: u8| LEVELS.windows(2).filter(|two| value > two[0].midpoint(two[1])).count() as u8;
    let in_cube = 16 + 36 * level(rgb[0]) + 6 * level(rgb[1]) + level(rgb[2]);
    let mean = rgb.map(u16::from).iter().sum::<u16>() / 3;
    let gray = 232 + (mean.saturating_sub(3) / 10).min(23) as u8;
    std::cmp::min_by_key(in_cube, gray, distance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indexed_colors_are_those_of_xterm() {
        assert_eq!([[255, 0, 0], [90, 130, 250], [128; 3]].map(nearest_indexed), [196, 69, 244]);
    }
}
