//! The moves that work on a goal. This is no rule, but `View::goal_swaps` promises it.

use super::actions::ActionPlanes;
use super::dispatch::for_each_cpu;
use super::plane::{Plane, any_of};
use super::position::Position;
use super::swaps::{Pairs, Surroundings, SwapPlanes};
use super::tier::ANY;
use crate::match3::element::{Cause, Spread};
use crate::match3::level::GoalKind;
use crate::match3::piece::Layer;

/// What the goals that are not met yet ask of a match.
#[derive(Clone, Copy, Default)]
struct Wants<const N: usize> {
    /// Pieces that help wherever they are matched.
    pieces: Plane<N>,
    /// Cells that help whatever is matched on them.
    cells: Plane<N>,
    specials: bool,
}

for_each_cpu! {
    fn goal_swaps<N>(position: &Position<'_, N>) -> SwapPlanes<N> {
        match position.wants() {
            Some(wants) => position.swaps_for(wants),
            None => position.board.actions.swaps,
        }
    }
}

impl<const N: usize> Position<'_, N> {
    /// The legal swaps that work on a goal which is not met yet.
    #[inline]
    pub(in crate::match3) fn goal_swaps(self) -> SwapPlanes<N> {
        goal_swaps(&self)
    }

    /// The same, and the taps that do.
    #[inline]
    pub(in crate::match3) fn goal_actions(self) -> ActionPlanes<N> {
        let taps = if self.taps().is_empty() { Plane::EMPTY } else { self.goal_taps() };
        ActionPlanes { swaps: self.goal_swaps(), taps }
    }

    /// `None` if any match will do.
    #[inline]
    fn wants(self) -> Option<Wants<N>> {
        let Position { level, masks, board, .. } = self;
        let mut wants = Wants::default();
        for (index, goal) in self.goals().enumerate().filter(|(_, goal)| goal.left > 0) {
            match goal.kind {
                GoalKind::Score => return None,
                GoalKind::Color(color) => wants.pieces |= board.colors.equal(color, masks.cells),
                GoalKind::Fired(family) => {
                    wants.pieces |= board.family(family);
                    wants.specials = true;
                }
                GoalKind::Element(_) | GoalKind::Hits(_) | GoalKind::Counted(_) => {}
            }
            for index in self.serving(index) {
                if level.elements[index].has_color() {
                    wants.pieces |= board.elements[index];
                } else {
                    wants.cells |= self.working_cells(index);
                }
                if masks.fed.has(index) {
                    let food = self.element(index).food;
                    wants.pieces |= food & board.colors.any();
                    wants.cells |= self.beside(food - board.colors.any());
                }
            }
        }
        wants.pieces |= board.with(masks.count_down) & board.colors.any();
        Some(wants)
    }

    /// Every special, and the clusters that help or that earn a special which would.
    #[inline(never)]
    fn goal_taps(self) -> Plane<N> {
        let Some(wants) = self.wants() else { return self.taps() };
        let helps = |cluster: &Plane<N>| {
            cluster.meets(wants.pieces | wants.cells)
                || wants.specials && self.earned_by(cluster.count()).is_some()
        };
        self.clusters().filter(helps).fold(self.specials(), |all, cluster| all | cluster)
            & self.taps()
    }

    #[inline]
    fn swaps_for(self, wants: Wants<N>) -> SwapPlanes<N> {
        let Position { masks, board, .. } = self;
        let Wants { pieces, cells, specials: wants_specials } = wants;
        let around = Surroundings::of(&board.matchable(masks));
        let all = around.pairs;
        let wanted = pieces | cells;
        let useful = Pairs {
            north: all.north & (cells | (wanted | wanted.down()).down()),
            south: all.south & (cells | (wanted | wanted.up()).up()),
            east: all.east & (cells | (wanted | wanted.left()).left()),
            west: all.west & (cells | (wanted | wanted.right()).right()),
            north_and_south: all.north_and_south & (cells | wanted.up() | wanted.down()),
            east_and_west: all.east_and_west & (cells | wanted.left() | wanted.right()),
        };
        let mut swaps = around.swaps(&useful, None, any_of);
        if !masks.is_plain {
            swaps = swaps.or(around.swaps(&all, Some(pieces), any_of));
            swaps = swaps.or(board.special_pairs::<ANY>(masks));
            // A flyer goes for the goals by itself.
            if masks.style.has_squares() {
                swaps = swaps.or(self.square_swaps());
            }
        }
        if wants_specials {
            let two_or_more = |[a, b, c, d]: [Plane<N>; 4]| (a & b) | (c & d) | ((a | b) & (c | d));
            swaps = swaps.or(around.swaps(&all, None, two_or_more));
        }
        swaps.and(board.actions.swaps)
    }

    #[inline(never)]
    fn square_swaps(self) -> SwapPlanes<N> {
        Surroundings::of(&self.board.matchable(self.masks)).square_swaps()
    }

    /// The cells where a match brings the pieces of an element nearer to being collected.
    #[inline]
    fn working_cells(self, index: usize) -> Plane<N> {
        let element = &self.level.elements[index];
        let mut cells = self.board.elements[index];
        if element.linked {
            cells -= self.board.spent(element.layer);
        }
        let by = |cause| element.damaged_by.has(cause);
        let targets = if element.spreads == Spread::Match {
            self.beside(cells) - cells
        } else if by(Cause::Uncovered) {
            cells & self.occupied(Layer::Floor)
        } else if by(Cause::Exit) {
            cells.below() & self.cells()
        } else {
            cells
        };
        // Blockers, whether the goal or in its way, are reached from the side.
        let from_the_side = (targets & self.blockers()) | targets.when(by(Cause::Adjacent));
        targets | self.beside(from_the_side)
    }
}
