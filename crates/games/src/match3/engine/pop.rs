//! Playing a wave: popping its tiles, and arming and making specials.

use super::board::{Board, Specials};
use super::digits::Digits;
use super::events::EventSource;
use super::masks::LevelMasks;
use super::plane::Plane;
use super::score::WaveGains;
use super::tier::{ANY, Tier};
use super::wave::Wave;
use super::{damage, flyers};
use crate::match3::Mode;
use crate::match3::level::Level;
use crate::match3::piece::Layer;
use crate::match3::special::{Family, Special};
use crate::match3::style::Squares;

impl<const N: usize> Wave<'_, N> {
    /// Pops, damages and paints, and then arms and makes specials.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn play<const TIER: Tier>(
        &self,
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        events: &mut EventSource<'_, N>,
        gains: &mut WaveGains<N>,
    ) {
        let style = masks.style_in::<TIER>();
        let mut made: Specials<N> = Digits::ZERO;
        let mut keeping_color = Plane::EMPTY;
        if level.specials {
            let mut tapped = self.trigger.tapped_group().filter(|_| style.mode != Mode::Swap);
            let mut earning = self.matches.earning();
            while let Some(group) =
                if tapped.is_some() { tapped.take() } else { self.matches.take_group(&mut earning) }
            {
                let Some(new) = self.new_special(level, masks, board, &group) else { continue };
                made.set(new.cell, new.special as u8);
                keeping_color |= new.cell.when(style.gives_color_to(new.special));
                gains.points += new.points;
            }
        }
        if !self.blast.fired.is_empty() {
            for family in Family::ALL {
                gains.fired[family as usize] = (board.family(family) & self.blast.fired).count();
            }
        }
        if TIER == ANY && masks.has_flyers {
            let is_instant = style.squares == Squares::Instant;
            let instant = made.equal(Special::Flyer as u8, masks.cells).when(is_instant);
            made.set(instant, 0);
            keeping_color -= instant;
            gains.fired[Family::Flyer as usize] += instant.count();
            flyers::take_off(masks, board, self, instant);
        }
        events.emit_mark(events.verbs().blast, self.blast.area);

        if level.elements.is_empty() {
            board.clear_tiles::<TIER>(masks, self.popped);
            events.emit_leave(Layer::Board, self.popped);
        } else {
            damage::pop_damage_and_paint::<N, TIER>(level, masks, board, events, self, gains);
        }
        if !(self.arming | self.trigger.survivor | made.any()).is_empty() {
            self.arm(board, events);
            board.specials.flip(made.0);
            if !style.colorless {
                board.colors.flip(gains.colors.map(|plane| plane & keeping_color).0);
            } else if let Some(bomb) = keeping_color.slots().next() {
                // Only a tapped cluster earns a colour bomb that remembers, so there is but one.
                board.convert(level, keeping_color, gains.colors.get(bomb), Special::ColorBomb);
            }
            events.emit_enter(events.verbs().make, board, Layer::Board, made.any());
        }
    }

    #[inline]
    fn arm(&self, board: &mut Board<N>, events: &mut EventSource<'_, N>) {
        let before = board.specials;
        for special in Special::ALL {
            if let Some(armed) = special.info().becomes {
                board.specials.set(before.equal(special as u8, self.arming), armed as u8);
            }
        }
        board.specials.set(self.trigger.survivor, Special::ArmedWide as u8);
        let armed = self.arming | self.trigger.survivor;
        events.emit_change(events.verbs().arm, board, Layer::Board, armed);
    }
}
