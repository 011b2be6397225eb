//! A puzzle in the making, with the line that is meant to solve it.

use std::iter::repeat_n;

use popcade_core::Rng;
use popcade_games::puyo::kernel::{Board, Job, Links, Plane, cell, dispatch_search};
use popcade_games::puyo::{Field, HiddenGarbage, Move, Pair, Puyo, Setup};

use super::recipe::Recipe;
use crate::puyo::COLUMNS;
use crate::puyo::solve::{DistanceEstimator, FAR, Reserve, Temperature, any_move};

/// The most puyos in each column. One more in the third would end the game.
const HEIGHTS: [usize; COLUMNS] = [12, 12, 11, 12, 12, 12];

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    /// The field's puyos, in the order in which they are stacked.
    stacked: Vec<Stacked>,
    /// The axis and the child of each pair.
    paired: Vec<Puyo>,
    /// A placement for each pair but the last, which goes wherever it does best.
    moves: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq)]
struct Stacked {
    puyo: Puyo,
    column: u8,
}

impl Draft {
    /// The colours are shared out in fours, so that all can pop.
    pub(super) fn random(recipe: &Recipe, rng: &mut Rng) -> Draft {
        let count = (recipe.puyos + rng.below(recipe.spare + 1)) as usize;
        let mut colors = recipe.colors.clone();
        rng.shuffle(&mut colors);
        let share = (count / colors.len()).min(4);
        let groups = colors.iter().cycle().flat_map(|&color| repeat_n(color, share));
        let mut paired: Vec<Puyo> = groups.take(count).collect();
        rng.shuffle(&mut paired);

        let mut puyos = paired.split_off(2 * recipe.pairs);
        puyos.extend(repeat_n(Puyo::Garbage, recipe.garbage as usize));
        puyos.extend(repeat_n(Puyo::HardGarbage, recipe.hard_garbage as usize));
        rng.shuffle(&mut puyos);
        let mut columns: Vec<u8> =
            (0..).zip(HEIGHTS).flat_map(|(column, room)| repeat_n(column, room)).collect();
        rng.shuffle(&mut columns);
        Draft {
            stacked: puyos
                .into_iter()
                .zip(columns)
                .map(|(puyo, column)| Stacked { puyo, column })
                .collect(),
            paired,
            moves: (1..recipe.pairs).map(|_| any_move(rng)).collect(),
        }
    }

    /// The first draft, within so many `changes` of this one, whose line solves it with the last pair.
    pub(super) fn solvable(self, recipe: &Recipe, changes: usize, rng: &mut Rng) -> Option<Draft> {
        let mut temperature = Temperature::new();
        let mut kept_distance = i32::MAX;
        let mut kept = self.clone();
        let mut draft = self;
        for _ in 0..changes {
            let Some(distance) = dispatch_search(Distance(&draft, recipe)) else {
                return Some(draft);
            };
            if temperature.accepts(kept_distance, distance, rng) {
                kept.copy_from(&draft);
                kept_distance = distance;
            } else {
                draft.copy_from(&kept);
            }
            draft.change(recipe, rng);
        }
        None
    }

    /// This draft, a change on.
    pub(super) fn changed(&self, recipe: &Recipe, rng: &mut Rng) -> Draft {
        let mut draft = self.clone();
        while draft == *self {
            draft.change(recipe, rng);
        }
        draft
    }

    pub(super) fn setup(&self, recipe: &Recipe) -> Setup {
        let field = self.field().expect("a draft that was solved fits the field");
        // As a link would be read.
        let colors = if recipe.colors.contains(&Puyo::Purple) { 5 } else { 4 };
        let setup = Setup::builder().colors(colors).field(field).pairs(self.pairs());
        setup.goal(recipe.goal).build().expect("the goal was checked")
    }

    fn copy_from(&mut self, other: &Draft) {
        self.stacked.copy_from_slice(&other.stacked);
        self.paired.copy_from_slice(&other.paired);
        self.moves.copy_from_slice(&other.moves);
    }

    /// Makes one small change, or none if the one that is drawn is not allowed.
    fn change(&mut self, recipe: &Recipe, rng: &mut Rng) {
        let count = self.paired.len() + self.stacked.len();
        let one = rng.below(count as u32) as usize;
        let other = rng.below(count as u32) as usize;
        let puyo = *self.puyo(one);
        match (rng.below(8), one.checked_sub(self.paired.len())) {
            (0..4, _) => {
                let other_puyo = *self.puyo(other);
                if one.min(other) >= self.paired.len() || puyo.is_color() && other_puyo.is_color() {
                    *self.puyo(one) = other_puyo;
                    *self.puyo(other) = puyo;
                }
            }
            (4, _) => {
                let alike = (0..count).filter(|&at| *self.puyo(at) == puyo).count();
                if puyo.is_color() && alike > recipe.fewest_of_a_color {
                    *self.puyo(one) = *rng.pick(&recipe.colors).expect("there are colours");
                }
            }
            (_, Some(index)) => {
                self.stacked.remove(index);
                let column = rng.below(COLUMNS as u32) as u8;
                self.stacked.insert(other % (self.stacked.len() + 1), Stacked { puyo, column });
            }
            (_, None) if self.moves.is_empty() => {}
            (_, None) => {
                let index = other % self.moves.len();
                self.moves[index] = any_move(rng);
            }
        }
    }

    /// Counting those of the pairs first.
    fn puyo(&mut self, index: usize) -> &mut Puyo {
        match index.checked_sub(self.paired.len()) {
            Some(index) => &mut self.stacked[index].puyo,
            None => &mut self.paired[index],
        }
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.paired.chunks(2).map(|two| Pair::new(two[0], two[1]).expect("both are colours"))
    }

    /// `None` if a column is too high.
    #[inline(always)]
    fn field(&self) -> Option<Field> {
        let mut board = Board([0u128; 3]);
        let mut heights = [0; COLUMNS];
        for &Stacked { puyo, column } in &self.stacked {
            let column = usize::from(column);
            if heights[column] == HEIGHTS[column] {
                return None;
            }
            board = board.with(puyo, cell(column, heights[column]));
            heights[column] += 1;
        }
        Some(board.field())
    }
}

/// How far a draft is from being solved by its line; `None` if it is solved.
struct Distance<'a>(&'a Draft, &'a Recipe);

impl Job for Distance<'_> {
    type Output = Option<i32>;

    #[inline(always)]
    fn run<P: Plane>(self) -> Option<i32> {
        let Distance(draft, recipe) = self;
        let Some(field) = draft.field() else { return Some(3 * FAR) };
        let mut board = Board::<P>::load(&field);
        let groups = Links::of(board).cores();
        if !groups.is_empty() {
            return Some(2 * FAR + groups.count() as i32);
        }
        let estimator = DistanceEstimator::new(recipe.goal, HiddenGarbage::default());
        let mut pairs = draft.pairs();
        let mut carried = 0;
        for (&mv, pair) in draft.moves.iter().zip(&mut pairs) {
            let played = estimator.play(board.place(pair, mv), carried, Reserve::default());
            if !board.moves().contains(mv) || played.wins || played.board.is_dead() {
                return Some(FAR + 1);
            }
            board = played.board;
            carried = played.carried;
        }
        let last = pairs.next().expect("there is a pair more than there are moves");
        let mut least = FAR;
        for mv in board.moves_that_may_pop(last) {
            let played = estimator.play(board.place(last, mv), carried, Reserve::default());
            if played.wins {
                return None;
            }
            least = least.min(played.distance);
        }
        Some(least)
    }
}
