//! Hits on the elements that take them piece by piece: those that need colours, are fed, are hit
//! by the cell, are linked or have triggers.

use super::board::Board;
use super::events::EventSource;
use super::extras::Actor;
use super::losses::{Losses, cells_hit};
use super::masks::LevelMasks;
use super::plane::Plane;
use super::score::WaveGains;
use super::tier::ANY;
use super::weakness::DamageMasks;
use crate::match3::element::{Cause, Element, Food, MAX_ELEMENTS};
use crate::match3::level::Level;
use crate::match3::piece::{Color, Content, Layer};
use crate::match3::reaction::On;

/// What reaches one piece.
#[derive(Clone, Copy, Default)]
struct Hits {
    count: u32,
    /// The first of its `needs` that a match or a strike meets.
    color: Option<Color>,
    by_exit: bool,
}

/// Adds to `losses` what the wave does to such elements on `layer`.
#[inline(never)]
pub(super) fn damage_pieces<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    layer: Layer,
    damage: DamageMasks<N>,
    gains: &mut WaveGains<N>,
    mut losses: Losses<N>,
) -> Losses<N> {
    let exposed = damage.exposed[layer as usize];
    for index in masks.on(layer).and(masks.piecewise).iter() {
        let element = &level.elements[index];
        let by = |cause| element.damaged_by.has(cause);
        let colors = gains.colors;
        let reached_by = |color| {
            let matched = colors.equal(color, damage.matched);
            let adjacent = masks.beside(matched | colors.equal(color, damage.struck));
            (matched.when(by(Cause::Match)) | adjacent.when(by(Cause::Adjacent))) & exposed
        };
        let reached = cells_hit(masks, board, layer, index, &damage) - board.spent(layer);
        let by_any_color = if element.needs.is_empty() {
            reached
        } else {
            let leaving = damage.leaving.when(layer == Layer::Board);
            let colorless =
                DamageMasks { matched: Plane::EMPTY, adjacent: Plane::EMPTY, leaving, ..damage };
            cells_hit(masks, board, layer, index, &colorless)
        };
        let counted = (damage.blasted & exposed).when(element.hits_by_cell && by(Cause::Blast));

        let mut victims = Victims { masks, board, gains, losses: &mut losses, index, element };
        for piece in victims.board.pieces(masks, index, reached) {
            let stage = victims.board.stage(layer, piece.nth(0));
            let mut needs = element.needs_left(stage).map(|(_, color)| color);
            let color = needs.find(|&color| reached_by(color).meets(piece));
            if color.is_some() || by_any_color.meets(piece) {
                let count = (counted & piece).count().max(1);
                let by_exit = by(Cause::Exit) && damage.leaving.meets(piece);
                victims.hit(piece, Hits { count, color, by_exit });
            }
        }
        victims.release_linked();
    }
    losses
}

/// Feeds elements with the pieces that have left, and then with those that this makes leave.
#[inline(never)]
pub(super) fn feed<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    mut events: EventSource<'_, N>,
    exposed: [Plane<N>; 4],
    gains: &mut WaveGains<N>,
) {
    let mut eaten_tiles = Plane::EMPTY;
    let mut eaten_elements = [0; MAX_ELEMENTS];
    while (gains.tiles, gains.elements) != (eaten_tiles, eaten_elements) {
        let (tiles, elements) = (gains.tiles, gains.elements);
        for &layer in &masks.layers_in_use {
            let mut losses = Losses::default();
            for index in masks.on(layer).and(masks.fed).iter() {
                let element = &level.elements[index];
                let count = match element.fed_by {
                    Some(Food::Color(color)) => {
                        gains.colors.equal(color, tiles - eaten_tiles).count()
                    }
                    Some(Food::Element(food)) => {
                        elements[usize::from(food)] - eaten_elements[usize::from(food)]
                    }
                    None => 0,
                };
                if count == 0 {
                    continue;
                }
                let at_zero = board.spent(layer) | board.extras_mut().exhausted[layer as usize];
                let hungry = board.pieces(masks, index, exposed[layer as usize] - at_zero);
                let mut victims =
                    Victims { masks, board, gains, losses: &mut losses, index, element };
                for piece in hungry.take(if element.shared { 1 } else { usize::MAX }) {
                    victims.hit(piece, Hits { count, ..Hits::default() });
                }
                victims.release_linked();
            }
            if !(losses.weakened | losses.destroyed).is_empty() {
                losses.apply::<ANY>(masks, board, &mut events, layer, Plane::EMPTY, gains);
            }
        }
        (eaten_tiles, eaten_elements) = (tiles, elements);
    }
}

/// The pieces of one element, as they take hits.
struct Victims<'a, const N: usize> {
    masks: &'a LevelMasks<N>,
    board: &'a mut Board<N>,
    gains: &'a mut WaveGains<N>,
    losses: &'a mut Losses<N>,
    index: usize,
    element: &'a Element,
}

impl<const N: usize> Victims<'_, N> {
    fn hit(&mut self, piece: Plane<N>, hits: Hits) {
        let element = self.element;
        let layer = element.layer;
        let count = self.board.counts[layer as usize].get(piece.nth(0));
        let hp = if element.countdown > 0 { 1 } else { u32::from(count) + 1 };
        let heals = element.heals();
        let lost = if heals && hits.by_exit { hp } else { hits.count.min(hp) };
        self.gains.add_hits(self.index, element, lost);
        self.board.extras_mut().hurt[layer as usize] |= piece;
        self.board.extras_mut().add_work(1);
        self.enlist(piece, On::Hit);
        if lost < hp {
            let stage = self.board.stage(layer, piece.nth(0));
            self.weaken(piece, count - lost as u8, stage_after(element, stage, lost, hits.color));
        } else if element.linked {
            self.weaken(piece, 0, Content::SPENT);
        } else if heals && !hits.by_exit {
            self.board.extras_mut().exhausted[layer as usize] |= piece;
        } else {
            self.destroy(piece);
        }
    }

    fn weaken(&mut self, piece: Plane<N>, count: u8, stage: u8) {
        let layer = self.element.layer as usize;
        self.board.counts[layer].set(piece, count);
        self.board.extras_mut().stages[layer].set(piece, stage);
        self.losses.weakened |= piece;
    }

    fn destroy(&mut self, piece: Plane<N>) {
        self.enlist(piece, On::Gone);
        self.gains.elements[self.index] += 1;
        self.losses.destroyed |= piece;
    }

    /// Destroys the spent pieces that are joined to no live one.
    fn release_linked(&mut self) {
        if !self.element.linked {
            return;
        }
        let all = self.board.elements[self.index];
        let held = self.masks.joined(all - self.board.spent(self.element.layer), all);
        for piece in self.board.pieces(self.masks, self.index, all - held) {
            self.destroy(piece);
        }
    }

    /// Lists a piece that has been hit or has left, if it has triggers to run at the end of the wave.
    fn enlist(&mut self, cells: Plane<N>, on: On) {
        if self.element.reactions_on(On::WAVE).next().is_some() {
            let color = self.gains.colors.get(cells.nth(0));
            self.board.extras_mut().actors.push(Actor::new(self.index, cells, color, on));
        }
    }
}

/// The stage of a piece that has `lost` hit points, the first of them to `color`.
fn stage_after(element: &Element, stage: u8, lost: u32, color: Option<Color>) -> u8 {
    let met = element.needs_left(stage).find(|&(_, need)| Some(need) == color).map(|(bit, _)| bit);
    let stage = stage | met.unwrap_or(0);
    let others = element.needs_left(stage).take(lost as usize - usize::from(met.is_some()));
    others.fold(stage, |stage, (bit, _)| stage | bit)
}
