//! A search that keeps only the most promising positions after each pair. Each pass that fails is
//! followed by a wider one, under other weights.

use popcade_core::Rng;
use popcade_games::puyo::Move;
use popcade_games::puyo::kernel::{Board, Job, Plane, dispatch_search};

use super::bounds::{Bounds, ColorCounts};
use super::distance::DistanceEstimator;
use super::puzzle::{Position, Puzzle};

const FIRST_WIDTH: usize = 1 << 7;
const MOST_WIDTH: usize = 1 << 15;

pub(super) struct BeamSearch {
    rng: Rng,
    estimator: DistanceEstimator,
    bounds: Bounds,
    width: usize,
    /// The positions after `trail.len()` pairs, of which the first `expanded` are done with.
    layer: Vec<Position>,
    expanded: usize,
    /// For each layer after the start, how each of its positions was reached.
    trail: Vec<Vec<Origin>>,
    children: Vec<Child>,
    /// The rank from which a child is known not to be kept.
    cutoff: Rank,
    /// The fingerprints of this layer's children. A newer one replaces an older one.
    seen: Vec<u32>,
    /// Makes each pass break ties in another way.
    salt: u64,
}

#[derive(Clone, Copy)]
struct Origin {
    /// In the layer before.
    parent: u16,
    mv: Move,
}

struct Child {
    position: Position,
    origin: Origin,
    rank: Rank,
}

/// The least is the best. No two of a layer are equal, so no sorting method can change a result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    distance: i32,
    chance: u32,
    order: u32,
}

impl Rank {
    const WORST: Rank = Rank { distance: i32::MAX, chance: 0, order: 0 };
}

impl BeamSearch {
    /// The puzzle must have two pairs or more.
    pub(super) fn new(puzzle: &Puzzle, seed: u64) -> BeamSearch {
        BeamSearch {
            rng: Rng::new(seed),
            estimator: DistanceEstimator::new(puzzle.goal, puzzle.rule),
            bounds: Bounds::new(puzzle),
            width: FIRST_WIDTH,
            layer: vec![puzzle.start],
            expanded: 0,
            trail: Vec::new(),
            children: Vec::new(),
            cutoff: Rank::WORST,
            seen: vec![0; 64],
            salt: 0,
        }
    }

    /// Goes on for about as long as `work` steps of chains take, or until it has a solution.
    pub(super) fn advance(&mut self, puzzle: &Puzzle, work: u32) -> Option<Vec<Move>> {
        struct Advance<'a>(&'a mut BeamSearch, &'a Puzzle, u32);
        impl Job for Advance<'_> {
            type Output = Option<Vec<Move>>;

            #[inline(always)]
            fn run<P: Plane>(self) -> Option<Vec<Move>> {
                let Advance(beam, puzzle, allowed) = self;
                let mut work = 0;
                while work < allowed {
                    if let Some(ending) = beam.expand::<P>(puzzle, &mut work) {
                        return Some([beam.moves_so_far(), ending].concat());
                    }
                    beam.expanded += 1;
                    if beam.expanded == beam.layer.len() {
                        beam.next_layer(puzzle);
                    }
                }
                None
            }
        }
        dispatch_search(Advance(self, puzzle, work))
    }

    /// Ranks the children of the next position, or gives the moves that win from it.
    #[inline(always)]
    fn expand<P: Plane>(&mut self, puzzle: &Puzzle, work: &mut u32) -> Option<Vec<Move>> {
        let Position { field, carried } = self.layer[self.expanded];
        let board = Board::<P>::load(&field);
        let turn = puzzle.turns[self.trail.len()];
        let placed = self.trail.len() + 1;
        let reserve = puzzle.reserves[placed];
        for mv in board.distinct_moves(turn.pair) {
            let played = self.estimator.play(board.place(turn.pair, mv), carried, reserve);
            *work += played.work() + 2;
            if played.wins {
                return Some(vec![mv]);
            }
            let board = turn.drop_garbage(played.board);
            let carried = played.carried;
            if board.is_dead() || !self.bounds.allow(ColorCounts::of(board), placed, carried) {
                continue;
            }
            let fingerprint = board.fingerprint(self.salt ^ u64::from(carried));
            let chance = (fingerprint >> 32) as u32 | 1;
            let slot = fingerprint as usize & (self.seen.len() - 1);
            if std::mem::replace(&mut self.seen[slot], chance) == chance {
                continue;
            }
            if let [last] = puzzle.turns[placed..] {
                // Trying the last pair takes no longer than ranking would.
                for last_mv in board.moves_that_may_pop(last.pair) {
                    let played =
                        self.estimator.play(board.place(last.pair, last_mv), carried, reserve);
                    *work += played.work();
                    if played.wins {
                        return Some(vec![mv, last_mv]);
                    }
                }
                continue;
            }
            let prospect = self.estimator.prospect(board, carried, reserve);
            *work += prospect.work;
            let order = (self.expanded * Move::ALL.len() + mv.index()) as u32;
            self.offer(Child {
                position: Position { field: board.field(), carried },
                origin: Origin { parent: self.expanded as u16, mv },
                rank: Rank { distance: prospect.distance, chance, order },
            });
        }
        None
    }

    fn offer(&mut self, child: Child) {
        if child.rank < self.cutoff {
            self.children.push(child);
            if self.children.len() == 2 * self.width {
                self.keep_best();
            }
        }
    }

    fn keep_best(&mut self) {
        if self.children.len() > self.width {
            self.cutoff =
                self.children.select_nth_unstable_by_key(self.width, |child| child.rank).1.rank;
            self.children.truncate(self.width);
        }
    }

    fn next_layer(&mut self, puzzle: &Puzzle) {
        self.keep_best();
        self.children.sort_unstable_by_key(|child| child.rank);
        if self.children.is_empty() {
            self.width = MOST_WIDTH.min(2 * self.width);
            self.estimator = self.estimator.varied(&mut self.rng);
            self.salt = self.rng.next_u64();
            self.trail.clear();
            self.layer = vec![puzzle.start];
        } else {
            self.trail.push(self.children.iter().map(|child| child.origin).collect());
            self.layer = self.children.drain(..).map(|child| child.position).collect();
        }
        self.expanded = 0;
        self.cutoff = Rank::WORST;
        self.seen.clear();
        self.seen.resize((16 * self.layer.len()).next_power_of_two(), 0);
    }

    /// The moves that lead to the position which is being expanded.
    fn moves_so_far(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut index = self.expanded;
        for origins in self.trail.iter().rev() {
            moves.push(origins[index].mv);
            index = origins[index].parent.into();
        }
        moves.reverse();
        moves
    }
}
