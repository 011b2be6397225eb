//! What stands on the board, as planes.

use popcade_core::Slot;

use super::digits::Digits;
use super::plane::Plane;
use super::scan::SwapPlanes;
use super::shape::{ElementSet, Shape};
use crate::match3::element::MAX_ELEMENTS;
use crate::match3::piece::{Content, Layer, Special};

pub(super) const COUNT_BITS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::match3) struct Board<const N: usize> {
    pub(super) colors: Digits<N, 3>,
    pub(super) specials: Digits<N, 3>,
    /// By element.
    pub(super) elements: [Plane<N>; MAX_ELEMENTS],
    /// By layer: each piece's [`Content::count`].
    pub(super) counts: [Digits<N, COUNT_BITS>; 4],
    /// The legal swaps, as of the end of the last move.
    pub(in crate::match3) swaps: SwapPlanes<N>,
}

impl<const N: usize> Board<N> {
    pub(super) const EMPTY: Self = Board {
        colors: Digits::ZERO,
        specials: Digits::ZERO,
        elements: [Plane::EMPTY; MAX_ELEMENTS],
        counts: [Digits::ZERO; 4],
        swaps: SwapPlanes::NONE,
    };

    /// The cells that hold any of `elements`.
    #[inline(always)]
    pub(super) fn with(&self, elements: ElementSet) -> Plane<N> {
        elements.iter().fold(Plane::EMPTY, |cells, index| cells | self.elements[index])
    }

    #[inline(always)]
    pub(super) fn special(&self, special: Special) -> Plane<N> {
        self.specials.equal(special as u8, self.specials.any())
    }

    /// The tiles, plain or special, covered or not.
    #[inline(always)]
    pub(super) fn tiles(&self, shape: &Shape<N>) -> Plane<N> {
        (self.colors.any() | self.specials.any()) - self.with(shape.on(Layer::Board))
    }

    /// The plain tiles that nothing covers.
    #[inline(always)]
    pub(super) fn free_plain_tiles(&self, shape: &Shape<N>) -> Plane<N> {
        self.tiles(shape) - self.specials.any() - self.covered(shape)
    }

    #[inline(always)]
    pub(super) fn covered(&self, shape: &Shape<N>) -> Plane<N> {
        self.with(shape.on(Layer::Cover))
    }

    #[inline(always)]
    pub(super) fn occupied(&self, shape: &Shape<N>, layer: Layer) -> Plane<N> {
        let tiles = (self.colors.any() | self.specials.any()).when(layer == Layer::Board);
        tiles | self.with(shape.on(layer))
    }

    /// The colours that can be part of a run.
    #[inline(always)]
    pub(super) fn matchable(&self, shape: &Shape<N>) -> Digits<N, 3> {
        let sealed = self.with(shape.seals);
        self.colors.map(|plane| plane - sealed)
    }

    /// The pieces that a player can drag.
    #[inline(always)]
    pub(super) fn swappable(&self, shape: &Shape<N>) -> Plane<N> {
        (self.tiles(shape) | self.with(shape.swap)) - self.covered(shape)
    }

    /// Rewrites every plane that describes pieces of the board layer.
    #[inline(always)]
    pub(super) fn rewrite<const PLAIN: bool>(
        &mut self,
        shape: &Shape<N>,
        change: impl Fn(Plane<N>) -> Plane<N>,
    ) {
        self.colors = self.colors.map(&change);
        if PLAIN {
            return;
        }
        self.specials = self.specials.map(&change);
        for index in shape.mobile.iter() {
            self.elements[index] = change(self.elements[index]);
        }
        for plane in &mut self.counts[Layer::Board as usize].0[..shape.mobile_count_bits] {
            *plane = change(*plane);
        }
    }

    /// Exchanges what two cells of the board layer hold.
    #[inline(always)]
    pub(super) fn exchange(&mut self, shape: &Shape<N>, a: Plane<N>, b: Plane<N>) {
        self.rewrite::<false>(shape, |plane| {
            plane ^ (a | b).when(plane.meets(a) != plane.meets(b))
        });
    }

    /// The same for two plain tiles. Reading their colours is quicker than testing each plane.
    #[inline(always)]
    pub(super) fn exchange_colors(&mut self, a: Slot, b: Slot) {
        let difference = self.colors.get(a) ^ self.colors.get(b);
        self.colors.flip((Plane::at(a) | Plane::at(b)).all_coded(difference));
    }

    /// Empties `cells` of `layer`.
    #[inline]
    pub(super) fn clear(&mut self, shape: &Shape<N>, layer: Layer, cells: Plane<N>) {
        if layer == Layer::Board {
            self.colors.set(cells, 0);
            self.specials.set(cells, 0);
        }
        if !shape.on(layer).is_empty() {
            shape.on(layer).iter().for_each(|index| self.elements[index] -= cells);
            self.counts[layer as usize].set(cells, 0);
        }
    }

    /// Fills `cells` of `layer`, which must be empty.
    #[inline]
    pub(super) fn put(&mut self, layer: Layer, cells: Plane<N>, content: Content) {
        if layer == Layer::Board {
            self.colors.set(cells, content.color);
            self.specials.set(cells, content.special.map_or(0, |special| special as u8));
        }
        if let Some(index) = content.element {
            self.elements[usize::from(index)] |= cells;
            self.counts[layer as usize].set(cells, content.count);
        }
    }

    /// What `slot` of `layer` holds, which must be something.
    #[inline(always)]
    pub(super) fn content(&self, shape: &Shape<N>, layer: Layer, slot: Slot) -> Content {
        let color = if layer == Layer::Board { self.colors.get(slot) } else { 0 };
        if shape.is_plain {
            return Content::tile(color, None);
        }
        match shape.on(layer).iter().find(|&index| self.elements[index].has(slot)) {
            Some(index) => {
                let count = self.counts[layer as usize].get(slot);
                Content { color, special: None, element: Some(index as u8), count }
            }
            None => {
                let code = usize::from(self.specials.get(slot));
                Content::tile(color, code.checked_sub(1).map(|index| Special::ALL[index]))
            }
        }
    }

    /// Everything on `layer`, by lane and then by position.
    pub(in crate::match3) fn contents<'a>(
        &'a self,
        shape: &'a Shape<N>,
        layer: Layer,
    ) -> impl Iterator<Item = (Slot, Content)> + 'a {
        self.occupied(shape, layer)
            .slots()
            .map(move |slot| (slot, self.content(shape, layer, slot)))
    }
}
