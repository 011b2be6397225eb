//! Finding the groups of all colours at once.

use super::{Board, Cells, Plane, rows};
use crate::puyo::{HiddenGarbage, ROWS, VISIBLE_ROWS};

/// The fewest puyos that can pop as two groups.
pub(super) const TWO_GROUPS: u32 = 8;

/// Which visible puyos have the colour of a neighbour.
#[derive(Clone, Copy, Debug)]
pub struct Links<P> {
    /// The cells that match the one above.
    pub up: P,
    /// The cells that match the one to the right.
    pub right: P,
}

impl<P: Cells> Links<P> {
    /// The links of `board`.
    #[inline(always)]
    pub fn of(board: Board<P>) -> Links<P> {
        Links::between(board, board.colored())
    }

    /// Quicker than [`Links::of`], but hard garbage is taken for a colour.
    #[inline(always)]
    pub(super) fn of_plain(board: Board<P>) -> Links<P> {
        Links::between(board, board.colored_or_hard())
    }

    #[inline(always)]
    fn between(board: Board<P>, colored: P) -> Links<P> {
        let [a, b, c] = board.0;
        let unlike_above = (a ^ a.down()) | (b ^ b.down()) | (c ^ c.down());
        let unlike_right = (a ^ a.left()) | (b ^ b.left()) | (c ^ c.left());
        Links {
            up: (colored & P::of(rows(VISIBLE_ROWS - 1))).without(unlike_above),
            right: (colored & P::of(rows(VISIBLE_ROWS))).without(unlike_right),
        }
    }

    /// The links among `cells`, which are visible and of one colour.
    #[inline(always)]
    pub fn among(cells: P) -> Links<P> {
        Links { up: cells & cells.down(), right: cells & cells.left() }
    }

    /// Those that have both ends in `cells`.
    #[inline(always)]
    pub fn within(self, cells: P) -> Links<P> {
        Links { up: cells & self.up & cells.down(), right: cells & self.right & cells.left() }
    }

    /// The cells with at least one, two and three links.
    #[inline(always)]
    pub fn degrees(self) -> [P; 3] {
        let down = self.up.up();
        let left = self.right.right();
        let upright = self.up | down;
        let upright_twice = self.up & down;
        let level = self.right | left;
        let level_twice = self.right & left;
        let two = upright_twice | level_twice | upright & level;
        [upright | level, two, upright_twice & level | level_twice & upright]
    }

    /// The heart of every group of four or more: its other cells are one link away.
    ///
    /// Such a group has a cell with three links, or two linked cells with two each.
    #[inline(always)]
    pub fn cores(self) -> P {
        let [_, two, three] = self.degrees();
        let Links { up: upright, right: level } = self.within(two);
        let cores = three | upright | level;
        cores | (upright.up() | level.right())
    }

    /// `cells`, and those one link away.
    #[inline(always)]
    pub fn grow(self, cells: P) -> P {
        let upright = (cells & self.up).up() | cells.down() & self.up;
        let level = (cells & self.right).right() | cells.left() & self.right;
        cells | upright | level
    }

    /// The whole groups that hold `cells`.
    #[cfg_attr(not(for_size), inline(always))]
    pub fn spread(self, cells: P) -> P {
        let mut group = self.grow(self.grow(self.grow(cells)));
        loop {
            let grown = self.grow(group);
            if (grown ^ group).is_empty() {
                return group;
            }
            group = self.grow(grown);
        }
    }
}

/// Where one more puyo would make a group of four with `cells`, which are visible and of one
/// colour. It is right for cells that have nothing above them.
#[inline(always)]
pub fn triggers<P: Cells>(cells: P) -> P {
    let links = Links::among(cells);
    let [linked, middles, _] = links.degrees();
    let below = cells.up();
    let left = cells.right();
    let right = cells.left();
    let between_two = below & (left | right) | left & right;
    links.grow(middles).neighbors() | between_two & linked.neighbors() | below & left & right
}

/// The rows in which a pop reaches garbage.
#[inline(always)]
pub(super) fn exposed<P: Cells>(rule: HiddenGarbage) -> P {
    match rule {
        HiddenGarbage::Survives => P::of(rows(VISIBLE_ROWS)),
        HiddenGarbage::Cleared => P::of(rows(ROWS)),
    }
}

/// One step of a chain.
#[derive(Clone, Copy, Debug)]
pub struct Step<P> {
    /// Its place in the chain, from 1.
    pub number: u32,
    /// The board on which it pops.
    pub before: Board<P>,
    /// The coloured puyos that pop.
    pub popped: P,
    /// Those, and the garbage that goes with them.
    pub cleared: P,
    /// The hard garbage that turns plain.
    pub softened: P,
    /// The hard garbage among what is cleared.
    pub(super) broken: P,
}

impl<P: Cells> Step<P> {
    /// The step in which `popped` pop, and no hard garbage is touched.
    #[inline(always)]
    pub(super) fn of(before: Board<P>, popped: P, rule: HiddenGarbage, number: u32) -> Step<P> {
        let garbage = before.0[0].without(before.colored_or_hard()) & exposed(rule);
        let cleared = popped | popped.neighbors() & garbage;
        Step { number, before, popped, cleared, softened: P::of(0), broken: P::of(0) }
    }

    /// The board once what was left has fallen.
    #[inline(always)]
    pub fn after(self) -> Board<P> {
        self.before.without(self.cleared).soften(self.softened).settled()
    }
}

impl<P: Plane> Step<P> {
    /// As [`Step::find`], for a board without hard garbage. On another, only `None` is right.
    #[inline(always)]
    pub(super) fn find_plain(
        before: Board<P>,
        rule: HiddenGarbage,
        number: u32,
    ) -> Option<Step<P>> {
        let links = Links::of_plain(before);
        let cores = links.cores();
        if cores.is_empty() {
            return None;
        }
        Some(Step::of(before, links.grow(cores), rule, number))
    }

    /// The colours that pop, a bit for each.
    #[inline(always)]
    pub fn colors(self) -> u32 {
        let mut bits = 0;
        for (index, cells) in self.before.colors_or_hard().into_iter().enumerate() {
            bits |= u32::from(cells.meets(self.popped)) << index;
        }
        bits
    }

    /// Tells `each` the size of every group that pops within `cells`, which split no group.
    #[inline(always)]
    pub fn group_sizes(self, cells: P, mut each: impl FnMut(u32)) {
        let mut rest = (self.popped & cells).bits();
        while rest.count_ones() >= TWO_GROUPS {
            let group =
                Links::of_plain(self.before).spread(P::of(rest & rest.wrapping_neg())).bits();
            each(group.count_ones());
            rest ^= group;
        }
        if rest != 0 {
            each(rest.count_ones());
        }
    }
}
