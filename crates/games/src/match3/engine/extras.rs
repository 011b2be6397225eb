//! The part of a board that only the second rules need. Other levels neither copy nor move it.

use popcade_core::{BlastKind, Slot};

use super::digits::Digits;
use super::masks::{ElementSet, needs_extras};
use super::plane::Plane;
use crate::match3::level::Level;
use crate::match3::piece::{Color, Content, Layer};
use crate::match3::reaction::{On, Shape};

#[derive(Clone, Debug)]
pub(super) struct Extras<const N: usize> {
    /// By layer: each element's [`Content::stage`], and the colour that each colour bomb remembers.
    pub(super) stages: [Digits<N, 8>; 4],
    /// By layer: the pieces that have taken a hit in this move.
    pub(super) hurt: [Plane<N>; 4],
    /// By layer: the pieces that are at 0 in this wave, and will be healed.
    pub(super) exhausted: [Plane<N>; 4],
    /// The pieces whose triggers will run at the end of this wave.
    pub(super) actors: Vec<Actor<N>>,
    /// The flyers that will land in the next wave.
    pub(super) flights: Vec<Flight>,
    /// The elements' blasts that will come in the next wave.
    pub(super) due_blasts: Vec<DueBlast<N>>,
    /// Those of both that have come in this wave.
    pub(super) arrivals: Vec<Arrival<N>>,
    /// A count of the steps taken piece by piece, of which no event need tell. It wraps.
    pub(super) work: u32,
}

impl<const N: usize> Extras<N> {
    /// `None` for a level that needs none.
    pub(super) fn of(level: &Level) -> Option<Box<Self>> {
        needs_extras(level).then(|| {
            Box::new(Extras {
                stages: [Digits::ZERO; 4],
                hurt: [Plane::EMPTY; 4],
                exhausted: [Plane::EMPTY; 4],
                actors: Vec::new(),
                flights: Vec::new(),
                due_blasts: Vec::new(),
                arrivals: Vec::new(),
                work: 0,
            })
        })
    }

    /// Rewrites every plane that follows the pieces of `layer`.
    #[inline]
    pub(super) fn rewrite(&mut self, layer: Layer, change: impl Fn(Plane<N>) -> Plane<N>) {
        self.stages[layer as usize] = self.stages[layer as usize].map(&change);
        self.hurt[layer as usize] = change(self.hurt[layer as usize]);
    }

    #[inline(never)]
    pub(super) fn clear(&mut self, layer: Layer, cells: Plane<N>) {
        self.rewrite(layer, |plane| plane - cells);
    }

    /// The linked pieces of `layer` that have no hit point left.
    pub(super) fn spent(&self, layer: Layer) -> Plane<N> {
        let stages = &self.stages[layer as usize];
        stages.equal(Content::SPENT, stages.any())
    }

    pub(super) fn add_work(&mut self, steps: u32) {
        self.work = self.work.wrapping_add(steps);
    }
}

/// A flyer in the air.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub(super) take_off: Slot,
    /// The blast of the special that it carries.
    pub(super) carries: Option<Shape>,
    /// The carpets that it took off from.
    pub(super) paints: ElementSet,
}

/// A blast that an element has called for.
#[derive(Clone, Copy, Debug)]
pub(super) struct DueBlast<const N: usize> {
    pub(super) cells: Plane<N>,
    pub(super) shape: Shape,
}

/// One blast that a wave begins with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival<const N: usize> {
    pub(super) kind: BlastKind,
    pub(super) source: Slot,
    pub(super) area: Plane<N>,
    /// Where its flyer took off; `None` for an element's blast.
    pub(super) take_off: Option<Slot>,
    /// The carpets that it paints with.
    pub(super) paints: ElementSet,
}

/// A piece whose triggers are due.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor<const N: usize> {
    pub(super) element: usize,
    /// Where it is, or last was.
    pub(super) cells: Plane<N>,
    pub(super) color: Color,
    /// In this wave or this move, whichever has ended.
    pub(super) was_hit: bool,
    /// Whether it has neither left nor become another piece.
    pub(super) is_present: bool,
    /// Whether it is at 0, and waits to be healed.
    pub(super) is_exhausted: bool,
}

impl<const N: usize> Actor<N> {
    /// A piece that is listed for one trigger.
    pub(super) fn new(element: usize, cells: Plane<N>, color: Color, on: On) -> Self {
        let (was_hit, is_present) = (on == On::Hit, on != On::Gone);
        Actor { element, cells, color, was_hit, is_present, is_exhausted: false }
    }
}
