//! What a wave does to elements: hits, feeding and paint.

use super::board::Board;
use super::elements::place_element;
use super::events::EventSource;
use super::losses::{Losses, cells_hit};
use super::masks::{ElementSet, LevelMasks};
use super::plane::Plane;
use super::score::WaveGains;
use super::tier::{ANY, Tier};
use super::wave::Wave;
use super::weakness::DamageMasks;
use super::{carpet, hits};
use crate::match3::element::MAX_ELEMENTS;
use crate::match3::level::Level;
use crate::match3::piece::Layer;

/// Damages each layer from the front to the back, feeds, and then paints. The wave's tiles pop with
/// the elements of their layer.
#[cfg_attr(inline_hot, inline(always))]
pub(super) fn pop_damage_and_paint<const N: usize, const TIER: Tier>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    events: &mut EventSource<'_, N>,
    wave: &Wave<'_, N>,
    gains: &mut WaveGains<N>,
) {
    let damage = DamageMasks {
        matched: wave.matched,
        struck: wave.blast.struck,
        adjacent: masks.beside(wave.matched | wave.blast.struck),
        blasted: wave.blast.area,
        leaving: wave.leaving,
        exposed: board.exposed(masks, wave.leaving),
    };
    let mut spreads = [Plane::EMPTY; MAX_ELEMENTS];
    for index in masks.paint.iter() {
        spreads[index] = carpet::spread::<N, TIER>(masks, board, wave, index)
            & damage.exposed[Layer::Floor as usize];
    }
    board.clear_tiles::<TIER>(masks, wave.popped);
    for &layer in &masks.layers_in_use {
        let popped = wave.popped.when(layer == Layer::Board);
        damage_layer::<N, TIER>(level, masks, board, layer, &damage, gains)
            .apply::<TIER>(masks, board, events, layer, popped, gains);
    }
    if TIER == ANY && !masks.fed.is_empty() {
        hits::feed(level, masks, board, events.reborrow(), damage.exposed, gains);
    }
    for index in masks.paint.iter() {
        let painted = spreads[index] - board.with(masks.on(Layer::Floor));
        if !painted.is_empty() {
            place_element(level, masks, board, &mut events.reborrow(), index, painted);
        }
        gains.elements[index] = painted.count();
        gains.points += i64::from(painted.count()) * i64::from(level.elements[index].points);
    }
}

#[cfg_attr(inline_hot, inline(always))]
fn damage_layer<const N: usize, const TIER: Tier>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    layer: Layer,
    damage: &DamageMasks<N>,
    gains: &mut WaveGains<N>,
) -> Losses<N> {
    let piecewise =
        if TIER == ANY { masks.on(layer).and(masks.piecewise) } else { ElementSet::default() };
    let mut losses = Losses::default();
    for index in masks.on(layer).and(masks.damageable).without(piecewise).iter() {
        let hit = cells_hit(masks, board, layer, index, damage);
        if hit.is_empty() {
            continue;
        }
        let element = &level.elements[index];
        let sturdy = board.counts[layer as usize].any();
        let anchors = hit - masks.non_anchor_cells[index];
        let survivors = (hit & sturdy).when(element.countdown == 0);
        losses.weakened |= survivors;
        losses.destroyed |= hit - survivors;
        gains.elements[index] = (anchors - survivors).count();
        gains.add_hits(index, element, anchors.count());
    }
    if !losses.weakened.is_empty() {
        board.counts[layer as usize].decrement(losses.weakened);
    }
    if !piecewise.is_empty() {
        losses = hits::damage_pieces(level, masks, board, layer, *damage, gains, losses);
    }
    losses
}
