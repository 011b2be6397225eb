//! Who draws, and from whom.

use std::fmt;
use std::str::FromStr;

use crate::TextError;

/// Which neighbour a player draws from. Either way the turn passes to rising seat numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DrawFrom {
    /// The seat that has just played, as in the English and Japanese rules.
    #[default]
    Previous,
    /// The seat that plays next, as in some German rules.
    Next,
}

impl DrawFrom {
    pub(super) const NAMES: [(&str, DrawFrom); 2] =
        [("previous", DrawFrom::Previous), ("next", DrawFrom::Next)];
}

impl fmt::Display for DrawFrom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(DrawFrom::NAMES[*self as usize].0)
    }
}

impl FromStr for DrawFrom {
    type Err = TextError;

    fn from_str(text: &str) -> Result<DrawFrom, TextError> {
        let named = DrawFrom::NAMES.iter().find(|(name, _)| text.trim().eq_ignore_ascii_case(name));
        named.map(|named| named.1).ok_or_else(|| TextError::new("expected `previous` or `next`"))
    }
}

/// The seats that still hold cards. The engine and the exact odds both go round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring(u8);

impl Ring {
    /// The ring of the seats for which `still_in` gives true, of up to eight.
    #[inline]
    pub fn new(still_in: impl IntoIterator<Item = bool>) -> Ring {
        Ring(still_in.into_iter().zip(0..8).map(|(is_in, seat)| u8::from(is_in) << seat).sum())
    }

    /// Whether there is anyone to draw from.
    #[inline]
    pub fn plays_on(self) -> bool {
        self.0.count_ones() > 1
    }

    /// `seat` if it is in, or else the next that is.
    #[inline]
    pub fn at_or_after(self, seat: u8) -> u8 {
        (seat + self.0.rotate_right(seat.into()).trailing_zeros() as u8) % 8
    }

    /// Whose turn follows that of `seat`.
    #[inline]
    pub fn after(self, seat: u8) -> u8 {
        self.at_or_after(seat + 1)
    }

    /// The seat that `drawer` takes a card from.
    #[inline]
    pub fn giver(self, drawer: u8, draw_from: DrawFrom) -> u8 {
        match draw_from {
            DrawFrom::Next => self.after(drawer),
            DrawFrom::Previous => {
                (drawer + 15 - self.0.rotate_right(drawer.into()).leading_zeros() as u8) % 8
            }
        }
    }
}
