//! The table of a match: the grids and verbs of a solo table for each seat, and counters that hold
//! the rest of its state, so that a referee can start at any move.

use std::sync::{Arc, LazyLock};

use popcade_core::{
    CounterId, CounterInfo, GridId, GridInfo, Legend, Place, Target, Verb, VerbInfo,
};

use super::SEATS;
use crate::Rules;
use crate::puyo::legend::{DROP, FIELD, QUEUE};

/// The legend whose grids, pieces and grid verbs each seat has.
pub(super) static SOLO: LazyLock<Arc<Legend>> =
    LazyLock::new(|| Arc::clone(crate::puyo::Setup::default().legend()));
pub(super) static LEGEND: LazyLock<Arc<Legend>> = LazyLock::new(|| Arc::new(build()));

const GRIDS_PER_SEAT: u8 = QUEUE.0 + 1;
const VERBS_PER_SEAT: u8 = DROP.0 + 1;

/// The clock. Events happen on the frame that it shows.
pub(super) const FRAME: CounterId = CounterId(0);
pub(super) const TARGET: CounterId = CounterId(1);
pub(super) const WAVE: CounterId = CounterId(2);
/// Each of these took one puyo of garbage from each seat.
pub(super) const CANCELLED: CounterId = CounterId(3);
const SHARED: [&str; 4] = ["frame", "target", "wave", "cancelled"];

/// The counters that each seat has, after the shared ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counter {
    Score,
    /// The steps that the last pair to land has popped.
    Chain,
    Pending,
    Committed,
    AllClear,
    BestChain,
    Carry,
    Made,
    Fallen,
    Placed,
    /// What the seat does on the frame that is `Due`: one of [`phase`].
    Phase,
    Due,
    /// One more than the code of the move whose pair has not landed yet, or else 0.
    Move,
}

const OF_SEAT: [&str; 13] = [
    "score",
    "chain",
    "pending",
    "committed",
    "all_clear",
    "best_chain",
    "carry",
    "made",
    "fallen",
    "placed",
    "phase",
    "due",
    "move",
];

/// The values of [`Counter::Phase`].
pub(super) mod phase {
    pub(in crate::puyo::versus) const DECIDING: i64 = 0;
    pub(in crate::puyo::versus) const PLACING: i64 = 1;
    pub(in crate::puyo::versus) const CHAINING: i64 = 2;
    pub(in crate::puyo::versus) const TESTING: i64 = 3;
    pub(in crate::puyo::versus) const DEAD: i64 = 4;
}

/// The value of every counter, by its id.
pub(super) type Counters = [i64; SHARED.len() + SEATS.len() * OF_SEAT.len()];

impl Counter {
    pub(super) const fn of(self, seat: usize) -> CounterId {
        CounterId((SHARED.len() + seat * OF_SEAT.len() + self as usize) as u8)
    }
}

/// A solo table's `grid`, on the side of `seat`.
pub(super) fn grid_of(seat: usize, grid: GridId) -> GridId {
    GridId(grid.0 + GRIDS_PER_SEAT * seat as u8)
}

/// A solo table's `place`, on the side of `seat`.
pub(super) fn place_of(seat: usize, place: Place) -> Place {
    Place { grid: grid_of(seat, place.grid), ..place }
}

/// A solo table's grid `verb`, on the side of `seat`.
pub(super) fn verb_of(seat: usize, verb: Verb) -> Verb {
    Verb(verb.0 + VERBS_PER_SEAT * seat as u8)
}

/// The verb that adds to `counter`.
pub(super) fn counting(counter: CounterId) -> Verb {
    Verb(VERBS_PER_SEAT * SEATS.len() as u8 + counter.0)
}

fn build() -> Legend {
    let mut grids = Vec::new();
    let mut verbs = Vec::new();
    let mut counters = Vec::from(SHARED.map(CounterInfo::new));
    for seat in SEATS {
        for id in [FIELD, QUEUE] {
            let mut grid: GridInfo = SOLO.grids()[usize::from(id.0)].clone();
            grid.name = format!("{}_{seat}", grid.name);
            grid.panel = grid_of(seat, id).0;
            grids.push(grid);
        }
        for mut verb in SOLO.verbs().iter().take(VERBS_PER_SEAT.into()).cloned() {
            if let Target::Grid(grid) = &mut verb.target {
                *grid = grid_of(seat, *grid);
            }
            verbs.push(verb);
        }
        for (index, name) in OF_SEAT.into_iter().enumerate() {
            let mut counter = CounterInfo::new(format!("{name}_{seat}"));
            counter.quiet = index > Counter::AllClear as usize;
            counters.push(counter);
        }
    }
    for id in [FRAME, WAVE, CANCELLED] {
        counters[usize::from(id.0)].quiet = true;
    }
    for (id, counter) in (0..).zip(&counters) {
        verbs.push(VerbInfo::counting(&counter.name, CounterId(id)));
    }
    verbs[usize::from(counting(WAVE).0)].opens_wave = true;
    Legend::new(grids, SOLO.pieces().to_vec(), counters, verbs).expect("it is in the limits")
}
