//! Drawing colours and stripes.

use std::num::NonZero;
use std::ops::Range;

use popcade_core::Rng;

use crate::match3::piece::{Color, Content, PieceSpec};
use crate::match3::special::Special;

/// Colours with weights.
#[derive(Debug)]
pub(super) struct Palette {
    /// Each colour, as many times as its weight.
    colors: Box<[Color]>,
    /// By colour: where it is in that list.
    spans: [Range<u32>; 8],
}

impl Palette {
    pub(super) fn new(weights: &[u16]) -> Palette {
        let mut colors = Vec::new();
        let mut spans: [Range<u32>; 8] = Default::default();
        for (color, &weight) in (1..).zip(weights) {
            let start = colors.len() as u32;
            colors.extend(std::iter::repeat_n(color, weight.into()));
            spans[usize::from(color)] = start..colors.len() as u32;
        }
        Palette { colors: colors.into(), spans }
    }

    #[inline]
    pub(super) fn draw(&self, rng: &mut Rng) -> Color {
        self.colors[rng.below(self.colors.len() as u32) as usize]
    }

    /// A colour among those whose bits are not in `banned`; `None`, with no draw, if there is none.
    #[inline]
    pub(super) fn draw_except(&self, banned: u8, rng: &mut Rng) -> Option<Color> {
        let banned_weight: u32 = self.spans_of(banned).map(|span| span.end - span.start).sum();
        let total = self.colors.len() as u32 - banned_weight;
        let mut drawn = (total > 0).then(|| rng.below(total))?;
        for span in self.spans_of(banned) {
            drawn += u32::from(drawn >= span.start) * (span.end - span.start);
        }
        Some(self.colors[drawn as usize])
    }

    /// The spans of the colours whose bits are in `set`, in order.
    #[inline]
    fn spans_of(&self, mut set: u8) -> impl Iterator<Item = &Range<u32>> {
        std::iter::from_fn(move || {
            let color = NonZero::new(set)?.trailing_zeros();
            set &= set - 1;
            Some(&self.spans[color as usize])
        })
    }

    /// The piece that `spec` asks for. Its colour is drawn before its stripe.
    pub(super) fn draw_piece(&self, spec: PieceSpec, rng: &mut Rng) -> Content {
        let color = if spec.any_color { self.draw(rng) } else { spec.content.color };
        let special = if spec.any_stripe { Some(draw_stripe(rng)) } else { spec.content.special };
        Content { color, special, ..spec.content }
    }
}

pub(super) fn draw_stripe(rng: &mut Rng) -> Special {
    if rng.below(2) == 0 { Special::Row } else { Special::Column }
}
