//! Hard garbage. A chain asks once whether its board has any, and comes here only if it does.

use super::pop::exposed;
use super::{Board, Cells, Links, Plane, Step};
use crate::puyo::{Garbage, HiddenGarbage};

impl<P: Cells> Board<P> {
    /// The cells that hold hard garbage.
    #[inline(always)]
    pub fn hard_garbage(self) -> P {
        self.0[0] & self.0[1] & self.0[2]
    }

    /// Whether any do.
    #[inline(always)]
    pub fn has_hard_garbage(self) -> bool {
        !self.hard_garbage().is_empty()
    }

    /// The board with the hard garbage of `cells` turned plain.
    #[inline(always)]
    pub(super) fn soften(self, cells: P) -> Board<P> {
        let [a, b, c] = self.0;
        Board([a, b.without(cells), c.without(cells)])
    }
}

impl<P: Plane> Board<P> {
    /// Where the hard puyos of a drop land on a settled board, with stray bits above the field.
    #[inline(always)]
    pub(super) fn hard_landing(self, garbage: Garbage) -> P {
        let mut cells = 0;
        for (column, height) in self.heights().into_iter().enumerate() {
            cells |= u128::from(garbage.hard[column] << height) << (16 * column);
        }
        P::of(cells)
    }

    /// As [`Board::run_chain`].
    #[inline(always)]
    pub(super) fn run_hard_chain(
        &mut self,
        rule: HiddenGarbage,
        mut watch: impl FnMut(Step<P>),
    ) -> u32 {
        let mut length = 0;
        while let Some(step) = Step::find(*self, rule, length + 1) {
            *self = step.after();
            watch(step);
            length += 1;
        }
        length
    }
}

impl<P: Plane> Step<P> {
    /// What pops on `before`, if anything does.
    #[inline(always)]
    pub fn find(before: Board<P>, rule: HiddenGarbage, number: u32) -> Option<Step<P>> {
        let links = Links::of(before);
        let cores = links.cores();
        if cores.is_empty() {
            return None;
        }
        let popped = links.grow(cores);
        let upright = popped.up() | popped.down();
        let level = popped.left() | popped.right();
        let opposite = popped.up() & popped.down() | popped.left() & popped.right();
        let touched = before.hard_garbage() & exposed(rule) & (upright | level);
        let broken = touched & (upright & level | opposite);
        let plain = Step::of(before, popped, rule, number);
        Some(Step { cleared: plain.cleared | broken, softened: touched ^ broken, broken, ..plain })
    }
}
