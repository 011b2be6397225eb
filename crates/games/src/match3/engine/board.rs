//! What stands on the board, as planes.

use popcade_core::Slot;

use super::actions::ActionPlanes;
use super::digits::Digits;
use super::extras::Extras;
use super::masks::{ElementSet, LevelMasks};
use super::plane::Plane;
use super::tier::{ANY, Tier};
use crate::match3::level::Level;
use crate::match3::piece::{Color, Content, Layer};
use crate::match3::special::{Family, Special, SpecialInfo};

pub(super) const COUNT_BITS: usize = 6;

/// The code of the special in each cell.
pub(super) type Specials<const N: usize> = Digits<N, { Special::BITS }>;

#[derive(Clone, Debug)]
pub(in crate::match3) struct Board<const N: usize> {
    pub(super) colors: Digits<N, 3>,
    pub(super) specials: Specials<N>,
    /// By element. With a plane for each bit of a set, no index from one needs checking.
    pub(super) elements: [Plane<N>; ElementSet::ROOM],
    /// By layer: each piece's [`Content::count`].
    pub(super) counts: [Digits<N, COUNT_BITS>; 4],
    /// The legal actions, as of the end of the last cascade. A game that is over has none.
    pub(in crate::match3) actions: ActionPlanes<N>,
    pub(super) extras: Option<Box<Extras<N>>>,
}

impl<const N: usize> Board<N> {
    pub(super) fn empty(level: &Level) -> Self {
        Board {
            colors: Digits::ZERO,
            specials: Digits::ZERO,
            elements: [Plane::EMPTY; ElementSet::ROOM],
            counts: [Digits::ZERO; 4],
            actions: ActionPlanes::NONE,
            extras: Extras::of(level),
        }
    }

    /// Becomes a copy of another board of the same level, skipping the planes that it never uses.
    #[inline]
    pub(in crate::match3) fn copy_from(&mut self, masks: &LevelMasks<N>, source: &Self) {
        self.colors = source.colors;
        self.specials = source.specials;
        self.actions = source.actions;
        for layer in Layer::ALL.into_iter().filter(|&layer| !masks.on(layer).is_empty()) {
            self.counts[layer as usize] = source.counts[layer as usize];
            masks.on(layer).iter().for_each(|index| self.elements[index] = source.elements[index]);
        }
        if masks.has_extras {
            self.extras.clone_from(&source.extras);
        }
    }

    /// For code that only a level with extras can reach.
    #[inline]
    pub(super) fn extras_mut(&mut self) -> &mut Extras<N> {
        self.extras.as_mut().expect("a level of these rules has extras")
    }

    /// See [`Extras::work`].
    pub(in crate::match3) fn piecewise_work(&self) -> u32 {
        self.extras.as_ref().map_or(0, |extras| extras.work)
    }

    /// See [`Extras::stages`].
    #[inline]
    pub(super) fn stage(&self, layer: Layer, slot: Slot) -> u8 {
        self.extras.as_ref().map_or(0, |extras| extras.stages[layer as usize].get(slot))
    }

    /// The linked pieces of `layer` that have no hit point left.
    pub(super) fn spent(&self, layer: Layer) -> Plane<N> {
        self.extras.as_ref().map_or(Plane::EMPTY, |extras| extras.spent(layer))
    }

    /// The cells of each piece of an element that has one among `cells`, in slot order.
    pub(super) fn pieces<'a>(
        &self,
        masks: &'a LevelMasks<N>,
        index: usize,
        cells: Plane<N>,
    ) -> impl Iterator<Item = Plane<N>> + use<'a, N> {
        let own = self.elements[index];
        let parts = masks.non_anchor_cells[index];
        let anchors = (own - parts) & if parts.is_empty() { cells } else { own };
        let pieces = anchors.slots().map(move |slot| masks.piece_at(index, slot) & own);
        pieces.filter(move |piece| piece.meets(cells))
    }

    /// By layer: the cells where nothing in front takes a hit instead. An element that is `leaving`
    /// by an exit shields nothing.
    #[inline]
    pub(super) fn exposed(&self, masks: &LevelMasks<N>, leaving: Plane<N>) -> [Plane<N>; 4] {
        let uncovered = masks.cells - self.covered(masks);
        let floor = uncovered - (self.with(masks.blockers) - leaving);
        [floor - self.with(masks.on(Layer::Floor)), floor, uncovered, masks.cells]
    }

    /// The cells that pieces can fall into and out of.
    #[inline]
    pub(super) fn unfixed<const TIER: Tier>(&self, masks: &LevelMasks<N>) -> Plane<N> {
        let unfixed = masks.cells - self.with(masks.fixed);
        if TIER != ANY || masks.ride.is_empty() {
            unfixed
        } else {
            unfixed - (self.with(masks.ride) - self.occupied(masks, Layer::Board))
        }
    }

    /// The cells that hold any of `elements`.
    #[inline]
    pub(super) fn with(&self, elements: ElementSet) -> Plane<N> {
        elements.iter().fold(Plane::EMPTY, |cells, index| cells | self.elements[index])
    }

    /// The specials whose rows of the table pass `test`. The compiler works out which those are.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn specials_that(&self, test: impl Fn(&SpecialInfo) -> bool) -> Plane<N> {
        let any = self.specials.any();
        let mut cells = Plane::EMPTY;
        for special in Special::ALL {
            if test(special.info()) {
                cells |= self.specials.equal(special as u8, any);
            }
        }
        cells
    }

    #[inline]
    pub(super) fn family(&self, family: Family) -> Plane<N> {
        self.specials_that(|info| info.family == Some(family))
    }

    #[inline]
    pub(super) fn special_at(&self, slot: Slot) -> Option<Special> {
        Special::from_code(self.specials.get(slot))
    }

    /// The tiles, plain or special, covered or not.
    #[inline]
    pub(super) fn tiles(&self, masks: &LevelMasks<N>) -> Plane<N> {
        (self.colors.any() | self.specials.any()) - self.with(masks.on(Layer::Board))
    }

    /// The plain tiles that nothing covers.
    #[inline]
    pub(super) fn free_plain_tiles(&self, masks: &LevelMasks<N>) -> Plane<N> {
        self.tiles(masks) - self.specials.any() - self.covered(masks)
    }

    #[inline]
    pub(super) fn covered(&self, masks: &LevelMasks<N>) -> Plane<N> {
        self.with(masks.on(Layer::Cover))
    }

    #[inline]
    pub(super) fn occupied(&self, masks: &LevelMasks<N>, layer: Layer) -> Plane<N> {
        let tiles = (self.colors.any() | self.specials.any()).when(layer == Layer::Board);
        tiles | self.with(masks.on(layer))
    }

    /// The elements that stand on an exit which they leave by. Gravity leaves them there.
    #[inline]
    pub(super) fn on_exits(&self, masks: &LevelMasks<N>) -> Plane<N> {
        self.with(masks.exiting) & masks.exits
    }

    /// The colours that can be part of a run.
    #[inline]
    pub(super) fn matchable(&self, masks: &LevelMasks<N>) -> Digits<N, 3> {
        let sealed = self.with(masks.seals);
        self.colors.map(|plane| plane - sealed)
    }

    /// The pieces that a player can drag.
    #[inline]
    pub(super) fn swappable(&self, masks: &LevelMasks<N>) -> Plane<N> {
        (self.tiles(masks) | self.with(masks.swap)) - self.covered(masks)
    }

    /// Rewrites every plane but the colours that describes pieces of the board layer, or covers that
    /// ride on them.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn rewrite_traits<const TIER: Tier>(
        &mut self,
        masks: &LevelMasks<N>,
        change: impl Fn(Plane<N>) -> Plane<N> + Copy,
    ) {
        self.specials = self.specials.map(change);
        for index in masks.mobile.iter() {
            self.elements[index] = change(self.elements[index]);
        }
        for plane in &mut self.counts[Layer::Board as usize].0[..masks.mobile_count_bits] {
            *plane = change(*plane);
        }
        if TIER == ANY && masks.moves_extras {
            self.rewrite_extras(masks, change);
        }
    }

    #[inline(never)]
    fn rewrite_extras(&mut self, masks: &LevelMasks<N>, change: impl Fn(Plane<N>) -> Plane<N>) {
        self.extras_mut().rewrite(Layer::Board, &change);
        if !masks.ride.is_empty() {
            self.extras_mut().rewrite(Layer::Cover, &change);
            self.counts[Layer::Cover as usize] = self.counts[Layer::Cover as usize].map(&change);
        }
    }

    /// Exchanges two pieces that can be swapped, which are mostly plain tiles.
    #[inline]
    pub(super) fn swap(&mut self, masks: &LevelMasks<N>, a: Slot, b: Slot) {
        if (self.specials.any() | self.with(masks.swap)).meets(Plane::at(a) | Plane::at(b)) {
            self.exchange(masks, Plane::at(a), Plane::at(b));
        } else {
            self.exchange_colors(a, b);
        }
    }

    /// Exchanges what two cells of the board layer hold.
    #[inline(never)]
    pub(super) fn exchange(&mut self, masks: &LevelMasks<N>, a: Plane<N>, b: Plane<N>) {
        let exchanged =
            move |plane: Plane<N>| plane ^ (a | b).when(plane.meets(a) != plane.meets(b));
        self.colors = self.colors.map(exchanged);
        self.rewrite_traits::<ANY>(masks, exchanged);
    }

    /// The same for two plain tiles. Reading their colours is quicker than testing each plane.
    #[inline]
    pub(super) fn exchange_colors(&mut self, a: Slot, b: Slot) {
        let difference = self.colors.get(a) ^ self.colors.get(b);
        self.colors.flip((Plane::at(a) | Plane::at(b)).all_coded(difference));
    }

    /// Empties `cells` of the board layer, which hold no element.
    #[inline]
    pub(super) fn clear_tiles<const TIER: Tier>(&mut self, masks: &LevelMasks<N>, cells: Plane<N>) {
        self.colors.set(cells, 0);
        self.specials.set(cells, 0);
        if TIER == ANY && masks.moves_extras {
            self.extras_mut().clear(Layer::Board, cells);
        }
    }

    /// Empties `cells` of `layer`.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn clear<const TIER: Tier>(
        &mut self,
        masks: &LevelMasks<N>,
        layer: Layer,
        cells: Plane<N>,
    ) {
        if layer == Layer::Board {
            self.colors.set(cells, 0);
            self.specials.set(cells, 0);
        }
        if !masks.on(layer).is_empty() {
            masks.on(layer).iter().for_each(|index| self.elements[index] -= cells);
            self.counts[layer as usize].set(cells, 0);
        }
        if TIER == ANY && masks.has_extras {
            self.extras_mut().clear(layer, cells);
        }
    }

    /// Fills `cells` of `layer`, which must be empty.
    #[inline]
    pub(super) fn put(&mut self, layer: Layer, cells: Plane<N>, content: Content) {
        let is_bomb = content.special == Some(Special::ColorBomb);
        let (color, stage) =
            if is_bomb { (0, content.color) } else { (content.color, content.stage) };
        if stage > 0 {
            self.extras_mut().stages[layer as usize].set(cells, stage);
        }
        if layer == Layer::Board {
            self.colors.set(cells, color);
            self.specials.set(cells, content.special.map_or(0, |special| special as u8));
        }
        if let Some(index) = content.element {
            self.elements[usize::from(index)] |= cells;
            self.counts[layer as usize].set(cells, content.count);
        }
    }

    /// Turns plain tiles of one `color` into `special`, which keeps that colour if it can.
    pub(super) fn convert(
        &mut self,
        level: &Level,
        cells: Plane<N>,
        color: Color,
        special: Special,
    ) {
        let color = if level.style.gives_color_to(special) { color } else { 0 };
        self.put(
            Layer::Board,
            cells,
            Content { color, special: Some(special), ..Content::default() },
        );
    }

    /// What `slot` of `layer` holds, which must be something.
    #[inline]
    pub(super) fn content(&self, masks: &LevelMasks<N>, layer: Layer, slot: Slot) -> Content {
        let color = if layer == Layer::Board { self.colors.get(slot) } else { 0 };
        if masks.has_only_tiles {
            return Content::tile(color, None);
        }
        match masks.on(layer).iter().find(|&index| self.elements[index].has(slot)) {
            Some(index) => {
                let count = self.counts[layer as usize].get(slot);
                let stage = self.stage(layer, slot);
                Content { color, special: None, element: Some(index as u8), count, stage }
            }
            None => {
                let special = self.special_at(slot);
                let is_bomb = special == Some(Special::ColorBomb);
                let color = if is_bomb { self.stage(layer, slot) } else { color };
                Content { color, special, ..Content::default() }
            }
        }
    }
}
