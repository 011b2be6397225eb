//! Guesses at the pairs to come.

use popcade_core::Rng;
use popcade_games::puyo::kernel::Board;
use popcade_games::puyo::{Field, Pair, Puyo};

use super::COLUMNS;

/// A field is crowded when it has no more [`room`] than this.
pub(super) const CROWDED: u32 = 18;

/// The empty cells of the columns that a pair can reach.
pub(super) fn room(field: &Field) -> u32 {
    let board = Board::<u128>::load(field).settled();
    let heights = board.heights();
    let is_open = |&column: &usize| board.moves().any(|mv| mv.column() == column);
    let empty_cells = |column: usize| (field.rows() - usize::from(heights[column])) as u32;
    (0..COLUMNS).filter(is_open).map(empty_cells).sum()
}

/// Deals a guess.
///
/// It gives every colour in turn, since lucky runs of one colour would mislead the search. But a
/// player with little room or time left must reckon with a long wait for the colour that it needs,
/// so it is dealt any colours.
pub(super) struct Bag {
    colors: Vec<Puyo>,
    drawn: usize,
    in_turn: bool,
}

impl Bag {
    pub(super) fn new(colors: &[Puyo], is_pressed: bool) -> Bag {
        Bag { colors: colors.to_vec(), drawn: 0, in_turn: !is_pressed }
    }

    pub(super) fn pair(&mut self, rng: &mut Rng) -> Pair {
        let axis = self.color(rng);
        let child = self.color(rng);
        Pair::new(axis, child).expect("the bag holds no garbage")
    }

    fn color(&mut self, rng: &mut Rng) -> Puyo {
        let at = self.drawn % self.colors.len();
        if at == 0 || !self.in_turn {
            rng.shuffle(&mut self.colors);
        }
        self.drawn += 1;
        self.colors[at]
    }
}
