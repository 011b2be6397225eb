//! A search that changes a whole line a little at a time, toward the goal.
//!
//! A line that nearly works, such as one whose chain is a step short, is often a change or two from
//! a solution. The last pair is no part of the line: it is tried in every place where it pops.

use popcade_core::Rng;
use popcade_games::puyo::kernel::{Board, Job, Plane, dispatch_search};
use popcade_games::puyo::{Move, Side};

use super::distance::{DistanceEstimator, FAR};
use super::puzzle::{Position, Puzzle};
use super::temperature::Temperature;

/// The slots of the table of visits.
const SLOTS: usize = 1 << 16;
/// What each earlier visit to a chain adds to its distance, so that the search moves on.
const REVISIT: i32 = 3;

pub(super) struct Annealing {
    rng: Rng,
    estimator: DistanceEstimator,
    temperature: Temperature,
    line: Attempt,
    changed: Attempt,
    /// The distance of `line`, with its visits.
    distance: i32,
    visits: Vec<u8>,
    /// The changes to try before starting again.
    changes_left: u32,
}

/// A placement for each pair but the last.
#[derive(Clone)]
struct Attempt {
    moves: Vec<Move>,
    /// Before each pair, the last included.
    stages: Vec<Stage>,
    nearest: Nearest,
}

#[derive(Clone, Copy)]
struct Stage {
    position: Position,
    /// Among the moves before it.
    nearest: Nearest,
}

/// The chain that came nearest to the goal.
#[derive(Clone, Copy)]
struct Nearest {
    distance: i32,
    slot: usize,
}

impl Nearest {
    const NONE: Nearest = Nearest { distance: FAR, slot: 0 };

    #[inline(always)]
    fn note<P: Plane>(&mut self, distance: i32, landed: Board<P>) {
        if distance < self.distance {
            *self = Nearest { distance, slot: landed.fingerprint(0) as usize % SLOTS };
        }
    }
}

impl Annealing {
    /// The puzzle must have three pairs or more.
    pub(super) fn new(puzzle: &Puzzle, seed: u64) -> Annealing {
        let pairs = puzzle.turns.len();
        let start = Stage { position: puzzle.start, nearest: Nearest::NONE };
        let line = Attempt {
            moves: vec![Move::ALL[0]; pairs - 1],
            stages: vec![start; pairs],
            nearest: Nearest::NONE,
        };
        Annealing {
            rng: Rng::new(seed),
            estimator: DistanceEstimator::new(puzzle.goal, puzzle.rule),
            temperature: Temperature::new(),
            changed: line.clone(),
            line,
            distance: i32::MAX,
            visits: vec![0; SLOTS],
            changes_left: 0,
        }
    }

    /// Goes on for about as long as `work` steps of chains take, or until it has a solution.
    pub(super) fn advance(&mut self, puzzle: &Puzzle, work: u32) -> Option<Vec<Move>> {
        struct Advance<'a>(&'a mut Annealing, &'a Puzzle, u32);
        impl Job for Advance<'_> {
            type Output = Option<Vec<Move>>;

            #[inline(always)]
            fn run<P: Plane>(self) -> Option<Vec<Move>> {
                let Advance(search, puzzle, allowed) = self;
                let mut work = 0;
                while work < allowed {
                    let from = search.change();
                    if let Some(solution) = search.replay::<P>(puzzle, from, &mut work) {
                        return Some(solution);
                    }
                    search.keep_or_drop();
                }
                None
            }
        }
        dispatch_search(Advance(self, puzzle, work))
    }

    /// Makes `changed`, and gives the first move in which it differs from `line`.
    fn change(&mut self) -> usize {
        if self.changes_left == 0 {
            self.start_again();
            return 0;
        }
        self.changes_left -= 1;
        let rng = &mut self.rng;
        let moves = &mut self.changed.moves;
        moves.copy_from_slice(&self.line.moves);
        let count = moves.len() as u32;
        let one = rng.below(count) as usize;
        let other = (one + 1 + rng.below(count - 1) as usize) % moves.len();
        let mut from = one.min(other);
        match rng.below(8) {
            0..3 => {
                moves[one] = any_move(rng);
                from = one;
            }
            3 => {
                moves[one] = flipped(moves[one]);
                from = one;
            }
            4 | 5 => {
                [moves[one], moves[other]] =
                    [moves[other], moves[one]].map(|mv| either_way(mv, rng))
            }
            _ => [moves[one], moves[other]] = with_a_column_traded(moves[one], moves[other], rng),
        }
        self.changed.stages[..=from].copy_from_slice(&self.line.stages[..=from]);
        from
    }

    /// How long a start takes to find a solution varies widely, so most starts are kept short.
    fn start_again(&mut self) {
        let pairs = self.line.stages.len() as u32;
        self.changes_left = (160 * pairs * pairs) << self.rng.next_u64().trailing_zeros().min(5);
        self.estimator = self.estimator.varied(&mut self.rng);
        self.temperature = Temperature::new();
        self.distance = i32::MAX;
        self.visits.fill(0);
        self.changed.moves.fill_with(|| any_move(&mut self.rng));
    }

    /// Plays `changed` from a move on, with another placement for any that cannot be reached. Gives
    /// the solution, if it wins.
    #[inline(always)]
    fn replay<P: Plane>(
        &mut self,
        puzzle: &Puzzle,
        from: usize,
        work: &mut u32,
    ) -> Option<Vec<Move>> {
        let line = &mut self.changed;
        let Stage { position, mut nearest } = line.stages[from];
        let mut board = Board::<P>::load(&position.field);
        let mut carried = position.carried;
        *work += 3;
        for (index, turn) in puzzle.turns.iter().enumerate().skip(from) {
            line.stages[index] =
                Stage { position: Position { field: board.field(), carried }, nearest };
            if board.is_dead() {
                continue;
            }
            let reserve = puzzle.reserves[index + 1];
            let Some(mv) = line.moves.get_mut(index) else {
                for mv in board.moves_that_may_pop(turn.pair) {
                    let landed = board.place(turn.pair, mv);
                    let played = self.estimator.play(landed, carried, reserve);
                    if played.wins {
                        return Some([&line.moves[..], &[mv]].concat());
                    }
                    nearest.note(played.distance, landed);
                    *work += played.work();
                }
                break;
            };
            let legal = board.distinct_moves(turn.pair);
            if turn.pair.is_double() && !legal.contains(*mv) {
                *mv = flipped(*mv);
            }
            while !legal.contains(*mv) {
                *mv = any_move(&mut self.rng);
            }
            let landed = board.place(turn.pair, *mv);
            let played = self.estimator.play(landed, carried, reserve);
            if played.wins {
                return Some(line.moves[..=index].to_vec());
            }
            nearest.note(played.distance, landed);
            *work += played.work();
            board = turn.drop_garbage(played.board);
            carried = played.carried;
        }
        line.nearest = nearest;
        None
    }

    fn keep_or_drop(&mut self) {
        let Nearest { distance, slot } = self.changed.nearest;
        let visits = &mut self.visits[slot];
        if self.temperature.accepts(
            self.distance,
            distance + REVISIT * i32::from(*visits),
            &mut self.rng,
        ) {
            *visits = visits.saturating_add((slot != self.line.nearest.slot).into());
            self.distance = distance + REVISIT * i32::from(*visits);
            std::mem::swap(&mut self.line, &mut self.changed);
        }
    }
}

pub(in crate::puyo) fn any_move(rng: &mut Rng) -> Move {
    Move::ALL[rng.below(Move::ALL.len() as u32) as usize]
}

/// The placement in which the axis and the child have changed places.
fn flipped(mv: Move) -> Move {
    let side = Side::ALL[(mv.side() as usize + 2) % 4];
    Move::new(mv.child_column(), side).expect("it takes the same columns")
}

fn either_way(mv: Move, rng: &mut Rng) -> Move {
    if rng.below(2) == 0 { mv } else { flipped(mv) }
}

/// Two placements that fill the columns as `one` and `other` do; or any two, if the trade that is
/// drawn would part a pair.
fn with_a_column_traded(one: Move, other: Move, rng: &mut Rng) -> [Move; 2] {
    let one = either_way(one, rng);
    let other = either_way(other, rng);
    let spanning = |a: usize, b: usize| match a.abs_diff(b) {
        0 => Move::new(a, Side::Up),
        1 => Move::new(a.min(b), Side::Right),
        _ => None,
    };
    let first = spanning(one.column(), other.child_column());
    let second = spanning(other.column(), one.child_column());
    match first.zip(second) {
        Some((first, second)) => [either_way(first, rng), either_way(second, rng)],
        None => [any_move(rng), any_move(rng)],
    }
}
