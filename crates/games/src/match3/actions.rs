//! Sets of legal moves, which take no allocation.

use std::fmt;

use popcade_core::{Rng, Slot};

use super::engine::{Action, ActionPlanes, NARROW, WIDE, pick};
use super::setup::ByWidth;
use super::{Cell, Move, Setup};

type AnyPlanes = ByWidth<ActionPlanes<NARROW>, ActionPlanes<WIDE>>;

impl From<ActionPlanes<NARROW>> for AnyPlanes {
    #[inline]
    fn from(planes: ActionPlanes<NARROW>) -> Self {
        ByWidth::Narrow(planes)
    }
}

#[cfg(not(for_size))]
impl From<ActionPlanes<WIDE>> for AnyPlanes {
    #[inline]
    fn from(planes: ActionPlanes<WIDE>) -> Self {
        ByWidth::Wide(planes)
    }
}

/// A set of the moves that cost a move, of whatever kind. The bots that ship choose among these.
#[derive(Clone, Copy)]
pub struct Actions {
    planes: AnyPlanes,
    top_row: u8,
}

impl Actions {
    #[inline]
    pub(super) fn new(setup: &Setup, planes: impl Into<AnyPlanes>) -> Actions {
        Actions { planes: planes.into(), top_row: setup.0.level.size.rows as u8 - 1 }
    }

    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.planes {
            ByWidth::Narrow(planes) => planes.count() as usize,
            ByWidth::Wide(planes) => planes.count() as usize,
        }
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.planes {
            ByWidth::Narrow(planes) => planes.is_empty(),
            ByWidth::Wide(planes) => planes.is_empty(),
        }
    }

    /// The moves in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Move> {
        (0..self.len() as u32).map(move |rank| {
            self.as_move(match &self.planes {
                ByWidth::Narrow(planes) => planes.nth(rank),
                ByWidth::Wide(planes) => planes.nth(rank),
            })
        })
    }

    /// One of the moves, each as likely as any other; `None`, with no draw, if there are none.
    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> Option<Move> {
        (!self.is_empty()).then(|| {
            self.as_move(match &self.planes {
                ByWidth::Narrow(planes) => pick(planes, rng),
                ByWidth::Wide(planes) => pick(planes, rng),
            })
        })
    }

    #[inline]
    fn as_move(&self, action: Action) -> Move {
        let cell = |slot: Slot| Cell::new(self.top_row - slot.position as u8, slot.lane as u8);
        match action {
            Action::Swap { from, to } => Move::Swap { from: cell(from), to: cell(to) },
            Action::Tap(slot) => Move::Tap(cell(slot)),
        }
    }
}

/// A set of swaps, which takes no allocation. Horizontal ones come first, dragged to the right,
/// and then vertical ones, dragged up.
#[derive(Clone, Copy)]
pub struct Swaps(Actions);

impl Swaps {
    /// `planes` must hold nothing but swaps.
    #[inline]
    pub(super) fn new(setup: &Setup, planes: impl Into<AnyPlanes>) -> Swaps {
        Swaps(Actions::new(setup, planes))
    }

    /// The number of swaps.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The swaps in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Move> {
        self.0.iter()
    }

    /// One of the swaps, each as likely as any other; `None`, with no draw, if there are none.
    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> Option<Move> {
        self.0.pick(rng)
    }
}

impl fmt::Debug for Swaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
