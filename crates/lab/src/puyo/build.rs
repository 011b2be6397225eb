//! The chain builder.
//!
//! It searches the pairs in sight, and then several guesses at the pairs to come, each with a
//! beam. Every first move is credited with the best chain that its lines fire in each guess.

mod position;
mod value;

use std::cmp::Reverse;

use popcade_core::Rng;
use popcade_games::puyo::kernel::{Board, Job, Plane, dispatch_search};
use popcade_games::puyo::{Chain, Game, Move};
use popcade_games::{View, versus};

use self::position::Position;
pub(super) use self::value::MoveValue;
use super::beam::{BRANCHING, Beam, ByMove, Line, MAX_WIDTH};

/// The positions judged for one move, unless the caller says otherwise.
pub(super) const DEFAULT_BUDGET: u32 = 100_000;
/// Once a line has fired a big chain, the others get this many more pairs to do so.
const GRACE: usize = 2;
/// A sure chain of this many points, about seven steps, is too good to gamble with.
pub(super) const WORTH_KEEPING: u32 = 10_000;

/// Every legal move, the builder's own first, by a search of about `budget` positions. Only the
/// first few places mean much.
pub(super) fn rank_moves(view: View<'_, Game>, budget: Option<u32>, rng: &mut Rng) -> Vec<Move> {
    rank(&Position::of(view), budget, rng)
}

/// The value of each of `moves`, which are legal, by a search of about `budget` positions in all.
pub(super) fn value_moves(
    view: View<'_, Game>,
    moves: &[Move],
    budget: Option<u32>,
    rng: &mut Rng,
) -> Vec<MoveValue> {
    value::values(&Position::of(view), moves, budget.unwrap_or(DEFAULT_BUDGET) as usize, rng)
}

/// The builder's move in a match, which it plays as if it were alone.
pub(super) fn build_alone(
    view: View<'_, versus::Game>,
    budget: Option<u32>,
    rng: &mut Rng,
) -> Move {
    rank(&Position::alone(view), budget, rng)[0]
}

/// The percentage of so many `guesses` in which `mv` leads to no chain of `points`.
pub(super) fn risk(
    view: View<'_, Game>,
    mv: Move,
    points: u32,
    guesses: usize,
    rng: &mut Rng,
) -> u32 {
    (100 * value::failures(&Position::of(view), mv, points, guesses, rng) / guesses) as u32
}

fn rank(position: &Position, budget: Option<u32>, rng: &mut Rng) -> Vec<Move> {
    let budget = budget.unwrap_or(DEFAULT_BUDGET) as usize;
    let mut ranking = dispatch_search(Builder { position, budget, rng });
    if position.is_pressed() {
        ranking.keep_sure_chain(position, rng);
    }
    ranking.moves
}

struct Ranking {
    /// The best first.
    moves: Vec<Move>,
    /// The points that each can fire with the known pairs alone.
    sure: ByMove<u32>,
}

impl Ranking {
    /// A few lucky guesses can outweigh a sure chain, though the others end in death. So the first
    /// place goes to the best move that keeps half its points, or is nearly sure to fire as many.
    fn keep_sure_chain(&mut self, position: &Position, rng: &mut Rng) {
        let best = self.sure.into_iter().fold(0, u32::max);
        if best < WORTH_KEEPING {
            return;
        }
        let least = best / 2;
        let is_sound =
            |&mv: &Move| self.sure[mv.index()] >= least || value::is_safe(position, mv, least, rng);
        if let Some(place) = self.moves.iter().position(is_sound) {
            self.moves[..=place].rotate_right(1);
        }
    }
}

struct Builder<'a> {
    position: &'a Position,
    budget: usize,
    rng: &'a mut Rng,
}

impl Job for Builder<'_> {
    type Output = Ranking;

    fn run<P: Plane>(mut self) -> Ranking {
        let position = self.position;
        let known = position.pairs.len();
        let must_guess = known < position.horizon();
        // With nothing to guess, one beam gets all the budget.
        let lines = self.budget / BRANCHING;
        let width = if must_guess { lines.isqrt() } else { lines / known };
        let width = width.clamp(1, MAX_WIDTH);

        let mut beam = Beam::<P>::new(position.rule);
        beam.restart(&[Line::new(Board::load(&position.field), ())], 2 * width);
        let mut known_credits = [0; Move::ALL.len()];
        let mut sure = [0; Move::ALL.len()];
        for (depth, &pair) in position.pairs.iter().enumerate() {
            let fired = position.advance(&mut beam, position.turn(pair, depth));
            self.credit(&mut known_credits, &fired, &beam, depth);
            sure = std::array::from_fn(|index| fired[index].score.max(sure[index]));
        }

        let start = beam.lines().to_vec();
        let mut total = known_credits;
        let is_settled = sure.iter().any(|&score| score >= position.aim);
        while !is_settled && must_guess && !start.is_empty() {
            beam.restart(&start, width);
            let credits = self.guess(&mut beam, known_credits);
            for (total, credit) in total.iter_mut().zip(credits) {
                *total += credit;
            }
            if beam.effort() >= self.budget {
                break;
            }
        }
        let leads_best_line = |mv| start.first().is_some_and(|line| line.first_moves.contains(mv));
        let mut moves = position.field.placements();
        moves.sort_by_key(|&mv| Reverse((total[mv.index()], leads_best_line(mv), mv.index())));
        Ranking { moves, sure }
    }
}

impl Builder<'_> {
    /// Follows `beam` through one guess at the pairs after the known ones.
    fn guess<P: Plane>(&mut self, beam: &mut Beam<P>, mut credits: ByMove<u64>) -> ByMove<u64> {
        let position = self.position;
        let mut bag = position.bag();
        let mut depths = position.pairs.len()..position.horizon();
        while let Some(depth) = depths.next() {
            let fired = position.advance(beam, position.turn(bag.pair(self.rng), depth));
            self.credit(&mut credits, &fired, beam, depth);
            for &mv in Move::ALL.iter().filter(|mv| fired[mv.index()].score >= position.aim) {
                beam.retire(mv);
                depths.end = depths.end.min(depth + 1 + GRACE);
            }
        }
        credits
    }

    /// Raises the credit of each first move to that of the chain which it has just `fired`.
    ///
    /// A chain under the aim is worth its points. One that reaches the aim is worth up to twice
    /// that, and less the longer it takes, since a guess is less sure the further it goes. With no
    /// chain at all, it is best to live long.
    fn credit<P: Plane>(
        &self,
        credits: &mut ByMove<u64>,
        fired: &ByMove<Chain>,
        beam: &Beam<P>,
        depth: usize,
    ) {
        let aim = u64::from(self.position.aim);
        let early_bonus = (0..depth).fold(aim, |bonus, _| bonus * 93 / 100);
        for (credit, chain) in credits.iter_mut().zip(fired) {
            let value = match u64::from(chain.score).checked_sub(aim) {
                Some(surplus) => aim + early_bonus + surplus / 16,
                None => chain.score.into(),
            };
            *credit = value.max(*credit);
        }
        for index in beam.first_moves() {
            credits[index] = credits[index].max(depth as u64 + 1);
        }
    }
}
