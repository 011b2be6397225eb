//! Finding what matches, for all colours at once, and taking it apart into groups.

use super::digits::Digits;
use super::plane::Plane;
use crate::match3::special::Special;
use crate::match3::style::{Mode, Style};

/// Everything that matches on a board.
#[derive(Default)]
pub(super) struct Matches<const N: usize> {
    /// The cells from which three of a colour run right.
    rightward: Plane<N>,
    /// The cells from which three of a colour run up.
    upward: Plane<N>,
    /// The bottom left cell of each square that matches.
    squares: Plane<N>,
    /// The cells that are in a run of each direction.
    crossings: Plane<N>,
    pub(super) cells: Plane<N>,
}

/// Pieces that match together. Runs that share a cell are one group.
#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize> {
    pub(super) cells: Plane<N>,
    pub(super) form: Form,
    /// Where a special would stand if no swap or obstacle had a say.
    pub(super) center: Plane<N>,
}

/// The first of these that a group has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Five,
    Crossing,
    FourAcross,
    FourUpright,
    Square,
    Three,
    /// It was tapped, and earns this.
    Cluster(Option<Special>),
}

impl Form {
    #[inline]
    pub(super) fn earns(self) -> Option<Special> {
        match self {
            Form::Five => Some(Special::ColorBomb),
            Form::Crossing => Some(Special::Wrapped),
            Form::FourAcross => Some(Special::Column),
            Form::FourUpright => Some(Special::Row),
            Form::Square => Some(Special::Flyer),
            Form::Three => None,
            Form::Cluster(special) => special,
        }
    }
}

impl<const N: usize> Matches<N> {
    /// What matches by itself in a level of this style.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn on(style: Style, colors: &Digits<N, 3>) -> Matches<N> {
        match style.mode {
            Mode::Swap => Matches::find(colors, style.has_squares()),
            Mode::Blast | Mode::SameGame => Matches::default(),
        }
    }

    #[cfg_attr(inline_hot, inline(always))]
    fn find(colors: &Digits<N, 3>, has_squares: bool) -> Matches<N> {
        let right = colors.same(&colors.map(Plane::left));
        let up = colors.same(&colors.map(Plane::down));
        let rightward = right & right.left();
        let upward = up & up.down();
        let mut matches = Matches { rightward, upward, ..Matches::default() };
        matches.cells = matches.horizontal() | matches.vertical();
        matches.crossings = matches.horizontal() & matches.vertical();
        if has_squares {
            matches.squares = right & right.down() & up;
            let bottoms = matches.squares | matches.squares.right();
            matches.cells |= bottoms | bottoms.up();
        }
        matches
    }

    /// Every group, in the slot order of their first cells.
    pub(super) fn groups(&self) -> impl Iterator<Item = Group<N>> {
        let mut seeds = self.cells;
        std::iter::from_fn(move || self.take_group(&mut seeds))
    }

    /// At least one cell of each group that earns a special.
    #[inline]
    pub(super) fn earning(&self) -> Plane<N> {
        self.fours_across() | self.fours_upright() | self.crossings | self.squares
    }

    /// The group of the first of `seeds`, whose cells it takes out of them.
    #[cfg_attr(inline_hot, inline(always))]
    pub(super) fn take_group(&self, seeds: &mut Plane<N>) -> Option<Group<N>> {
        if seeds.is_empty() {
            return None;
        }
        let cells = self.joined_to(seeds.first());
        *seeds -= cells;
        Some(Group { cells, form: self.form(cells), center: self.center(cells) })
    }

    /// The cells of every group that has one of `seeds`.
    #[inline]
    pub(super) fn joined_to(&self, seeds: Plane<N>) -> Plane<N> {
        let right = self.rightward | self.rightward.right() | self.squares | self.squares.up();
        let up = self.upward | self.upward.up() | self.squares | self.squares.right();
        (seeds & self.cells).grown_by(|cells| {
            (cells & right).right()
                | (cells.left() & right)
                | (cells & up).up()
                | (cells.down() & up)
        })
    }

    #[inline]
    fn form(&self, group: Plane<N>) -> Form {
        let across = self.fours_across();
        let upright = self.fours_upright();
        if group.meets((across & across.left()) | (upright & upright.down())) {
            Form::Five
        } else if group.meets(self.crossings) {
            Form::Crossing
        } else if group.meets(across) {
            Form::FourAcross
        } else if group.meets(upright) {
            Form::FourUpright
        } else if group.meets(self.squares) {
            Form::Square
        } else {
            Form::Three
        }
    }

    /// The first crossing, or else the middle: of two cells, the left or upper one.
    #[inline]
    fn center(&self, group: Plane<N>) -> Plane<N> {
        let crossings = group & self.crossings;
        if !crossings.is_empty() {
            return crossings.first();
        }
        if group.meets(self.squares) {
            return self.middle_among_squares(group);
        }
        middle(group, group.meets(self.rightward))
    }

    /// The middle of the run that earns a group its special; nothing if a square does.
    #[cold]
    fn middle_among_squares(&self, group: Plane<N>) -> Plane<N> {
        let across = self.fours_across();
        let upright = self.fours_upright();
        let starts = [across & across.left(), upright & upright.down(), across, upright];
        let Some(best) = starts.iter().position(|start| start.meets(group)) else {
            return Plane::EMPTY;
        };
        // With no crossing, the straight runs of a group share no cell.
        let straight = Matches { squares: Plane::EMPTY, ..*self };
        middle(straight.joined_to((starts[best] & group).first()), best % 2 == 0)
    }

    #[inline]
    fn horizontal(&self) -> Plane<N> {
        self.rightward | (self.rightward | self.rightward.right()).right()
    }

    #[inline]
    fn vertical(&self) -> Plane<N> {
        self.upward | (self.upward | self.upward.up()).up()
    }

    /// The cells from which four of a colour run right.
    #[inline]
    fn fours_across(&self) -> Plane<N> {
        self.rightward & self.rightward.left()
    }

    #[inline]
    fn fours_upright(&self) -> Plane<N> {
        self.upward & self.upward.down()
    }
}

#[inline]
fn middle<const N: usize>(run: Plane<N>, is_across: bool) -> Plane<N> {
    // Columns count from the bottom.
    let size = run.count();
    Plane::at(run.nth(if is_across { (size - 1) / 2 } else { size / 2 }))
}
