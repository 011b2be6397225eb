//! The bots in SameGame, which has no chance and so can be planned to its end.
//!
//! `search` is nested rollout policy adaptation. A playout draws each tap by its weight, and each level
//! of the search shifts the weights toward the best game that the level below has found. Playouts
//! save one colour for last, since a large cluster is worth far more than its parts.

use popcade_core::{Outcome, Rng, sort_short};
use popcade_games::match3::planes::{AnyPosition, Layer, Plane, Position};
use popcade_games::match3::{Game, Move};
use popcade_games::{Engine, View, with_position};

const DEFAULT_PLAYOUTS: u32 = 5000;
/// The playouts between two shifts of the weights. With fewer, they settle on a poor game.
const BATCH: u32 = 4;
/// A search stops improving after about this many playouts, and a new one is then worth more.
const PLAYOUTS_PER_SEARCH: u32 = 160_000;
/// The fewest playouts that a third level pays for.
const DEEP_SEARCH: u32 = 30_000;
/// A colour is worth saving if it has at least this many pieces for each 100 of the commonest.
const RIVAL_SHARE: u32 = 90;
/// Taps share this many weights, by a hash of their clusters.
const WEIGHT_BITS: u32 = 16;

/// What a tap's weight is multiplied by if it takes a pair of the saved colour, or any larger part.
const SAVED_PAIR: f32 = 0.01;
const SAVED_PART: f32 = 0.0001;
/// The same for each row beneath the cluster: a high tap disturbs little.
const EACH_ROW: f32 = 1.2;

/// The best way to the end that `playouts` find.
pub(super) fn plan(view: View<'_, Game>, playouts: Option<u32>, rng: &mut Rng) -> Vec<Move> {
    let playouts = playouts.unwrap_or(DEFAULT_PLAYOUTS);
    let searches = playouts.div_ceil(PLAYOUTS_PER_SEARCH).max(1);
    let (levels, rounds) = levels_and_rounds(playouts / searches);
    let colors = with_position!(AnyPosition::of(view), |position| colors_worth_saving(position));
    let start = view.imagine(0);
    let mut search = Search { scratch: start.clone(), start, saved: colors[0], rounds, rng };
    let mut best = search.playout(&Weights::new());
    for index in 0..searches as usize {
        // Each colour gets a search, and the rest go to the one that did best.
        search.saved = colors.get(index).copied().unwrap_or(best.saved);
        best = best.or_better(search.nested(levels, &Weights::new()));
    }
    best.chosen.iter().map(|&at| best.taps[at].mv).collect()
}

/// What a position is worth to the bots that look one move ahead, at 10 for a point.
#[inline(never)]
pub(super) fn promise<const N: usize>(position: Position<'_, N>) -> i64 {
    const LONE_PIECE: i64 = 200;
    let points = |cells: Plane<N>| i64::from(cells.count().saturating_sub(2)).pow(2);
    let of_color = |color| points(position.colors().equal(color, position.cells()));
    let of_colors: i64 = (1..=7).map(of_color).sum();
    let of_clusters: i64 = position.clusters().map(points).sum();
    let lone = position.occupied(Layer::Board) - position.taps();
    10 * position.score() + 5 * of_clusters + 2 * of_colors - LONE_PIECE * i64::from(lone.count())
}

/// The depth of a search that takes about so many playouts, and the rounds at each of its levels.
fn levels_and_rounds(playouts: u32) -> (u32, u32) {
    let levels = if playouts < DEEP_SEARCH { 2 } else { 3 };
    let fits = |rounds: &u32| BATCH * rounds.pow(levels) <= playouts;
    (levels, (1..).take_while(fits).last().unwrap_or(1))
}

/// The commonest colour, and then those that come near it.
fn colors_worth_saving<const N: usize>(position: Position<'_, N>) -> Vec<u8> {
    let count = |color| position.colors().equal(color, position.cells()).count();
    let mut colors = Vec::from_iter(1..=7);
    sort_short(&mut colors, |&color| std::cmp::Reverse(count(color)));
    let most = count(colors[0]);
    colors.retain(|&color| 100 * count(color) >= RIVAL_SHARE * most);
    colors
}

struct Search<'a> {
    start: Game,
    scratch: Game,
    /// The colour that is left for last.
    saved: u8,
    rounds: u32,
    rng: &'a mut Rng,
}

impl Search<'_> {
    fn nested(&mut self, level: u32, weights: &Weights) -> Playout {
        if level == 0 {
            let first = self.playout(weights);
            return (1..BATCH).fold(first, |best, _| best.or_better(self.playout(weights)));
        }
        let mut weights = weights.clone();
        let mut best = self.nested(level - 1, &weights);
        for _ in 1..self.rounds {
            weights.shift_toward(&best);
            best = best.or_better(self.nested(level - 1, &weights));
        }
        best
    }

    fn playout(&mut self, weights: &Weights) -> Playout {
        let game = &mut self.scratch;
        game.clone_from(&self.start);
        let mut playout = Playout { saved: self.saved, ..Playout::default() };
        while game.outcome().is_none() {
            let first = playout.taps.len();
            with_position!(AnyPosition::of(View::of(game)), |position| {
                list_taps(position, self.saved, &mut playout.taps)
            });
            let chosen = first + weights.draw(&playout.taps[first..], self.rng);
            game.play(playout.taps[chosen].mv).expect("the tap is legal");
            playout.chosen.push(chosen);
            playout.ends.push(playout.taps.len());
        }
        playout.is_won = game.outcome() == Some(Outcome::Won);
        playout.score = with_position!(AnyPosition::of(View::of(game)), |end| end.score());
        playout
    }
}

/// One game to its end, with every tap that it could have made.
#[derive(Default)]
struct Playout {
    saved: u8,
    /// The legal taps of each move, one move after another.
    taps: Vec<Tap>,
    /// For each move, where its taps end, and which of them was made.
    ends: Vec<usize>,
    chosen: Vec<usize>,
    is_won: bool,
    score: i64,
}

impl Playout {
    /// A tie goes to `other`, which keeps the search moving.
    fn or_better(self, other: Playout) -> Playout {
        if (other.is_won, other.score) >= (self.is_won, self.score) { other } else { self }
    }
}

struct Tap {
    mv: Move,
    /// Where its weight is.
    index: usize,
    /// What that is multiplied by.
    bias: f32,
}

/// Adds one tap for each cluster.
fn list_taps<const N: usize>(position: Position<'_, N>, saved: u8, taps: &mut Vec<Tap>) {
    let saved_cells = position.colors().equal(saved, position.cells());
    for cluster in position.clusters() {
        let slot = cluster.slots().next().expect("a cluster has pieces");
        let bias = if !cluster.meets(saved_cells) || cluster == saved_cells {
            (0..slot.position).fold(1.0, |bias, _| bias * EACH_ROW)
        } else if cluster.count() == 2 {
            SAVED_PAIR
        } else {
            SAVED_PART
        };
        let index = weight_index(cluster, position.colors().get(slot));
        taps.push(Tap { mv: Move::Tap(position.cell(slot)), index, bias });
    }
}

fn weight_index<const N: usize>(cluster: Plane<N>, color: u8) -> usize {
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut hash = u64::from(color).wrapping_mul(SPREAD);
    for lanes in cluster.lanes().chunks_exact(4) {
        let word = lanes.iter().fold(0, |word, &lane| word << 16 | u64::from(lane));
        hash = (hash ^ hash >> 32 ^ word).wrapping_mul(SPREAD);
    }
    (hash >> (u64::BITS - WEIGHT_BITS)) as usize
}

/// How much each tap is favoured. Only arithmetic touches them, which is exact on every machine.
#[derive(Clone)]
struct Weights(Vec<f32>);

impl Weights {
    /// Keeps sums and quotients finite.
    const MOST: f32 = 1e15;

    fn new() -> Weights {
        Weights(vec![1.0; 1 << WEIGHT_BITS])
    }

    fn of(&self, tap: &Tap) -> f32 {
        self.0[tap.index] * tap.bias
    }

    fn total(&self, taps: &[Tap]) -> f32 {
        taps.iter().map(|tap| self.of(tap)).sum()
    }

    fn draw(&self, taps: &[Tap], rng: &mut Rng) -> usize {
        const SCALE: u32 = 1 << 24;
        let mut rest = self.total(taps) * (rng.below(SCALE) as f32 / SCALE as f32);
        for (index, tap) in taps.iter().enumerate() {
            rest -= self.of(tap);
            if rest < 0.0 {
                return index;
            }
        }
        taps.len() - 1
    }

    /// Raises each tap that `best` made, and lowers its rivals by the chance that they had.
    fn shift_toward(&mut self, best: &Playout) {
        let mut shifts = Vec::with_capacity(best.taps.len());
        let mut first = 0;
        for (&end, &chosen) in best.ends.iter().zip(&best.chosen) {
            let total = self.total(&best.taps[first..end]);
            for at in first..end {
                let chance = self.of(&best.taps[at]) / total;
                shifts.push(f32::from(at == chosen) - chance);
            }
            first = end;
        }
        for (tap, shift) in best.taps.iter().zip(shifts) {
            let weight = &mut self.0[tap.index];
            *weight = (*weight * exp(shift)).clamp(1.0 / Weights::MOST, Weights::MOST);
        }
    }
}

/// Close to `f32::exp` from -1 to 1. That one's last digit depends on the machine.
fn exp(x: f32) -> f32 {
    let sixth = x * x / 6.0;
    (2.0 + x + sixth) / (2.0 - x + sixth)
}
