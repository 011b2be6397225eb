//! How likely each deal is, counted outright.
//!
//! After the discards, all that matters of a rank is which seats hold one of it. So the deals are
//! counted rank by rank, keeping track of the pairs that each seat is dealt: with the cards that
//! it keeps, they must fill its hand exactly.

use std::array;

pub(super) const MAX_SEATS: usize = 4;
const RANKS: u8 = 13;
const CARDS: usize = 53;
const SETS: usize = 7;

/// The sets of seats, a bit each, that can hold a rank: two or four of them.
pub(super) const HOLDERS: [u8; SETS] = [0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100, 0b1111];

/// Who holds what, leaving out suits, the names of ranks and the order of hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Holdings {
    /// How many ranks each set of [`HOLDERS`] has.
    pub(super) ranks: [u8; SETS],
    pub(super) joker: u8,
}

impl Holdings {
    pub(super) fn hand_sizes(&self) -> [u8; MAX_SEATS] {
        array::from_fn(|seat| {
            let held = HOLDERS.iter().zip(self.ranks).map(|(set, ranks)| (set >> seat & 1) * ranks);
            held.sum::<u8>() + u8::from(usize::from(self.joker) == seat)
        })
    }
}

/// Every result of the deal and its discards, with its probability.
pub(super) fn deals(players: u8) -> Vec<(Holdings, f64)> {
    let counter = DealCounter::new(players.into());
    let mut deals = Vec::new();
    counter.visit(Holdings::default(), 0, &counter.discarded[0], &mut deals);
    let all: f64 = deals.iter().map(|(_, ways)| ways).sum();
    for (_, ways) in &mut deals {
        *ways /= all;
    }
    deals
}

/// The number of pairs dealt to each seat but seat 0, whose number follows from theirs.
type Pairs = [u8; MAX_SEATS - 1];
/// The ways to deal some ranks, for each entry of [`DealCounter::pairs`].
type Ways = Vec<f64>;
/// What dealing one more rank does to [`Ways`]: from an entry, to an entry, in so many ways.
type Steps = Vec<(usize, usize, f64)>;

struct DealCounter {
    players: usize,
    dealt: [u8; MAX_SEATS],
    pairs: Vec<Pairs>,
    /// For a rank left with each set of [`HOLDERS`].
    steps: [Steps; SETS],
    /// The ways to deal each number of ranks so that all their cards are discarded.
    discarded: Vec<Ways>,
}

impl DealCounter {
    fn new(players: usize) -> DealCounter {
        let share = |seat| (0..CARDS).filter(|card| card % players == seat).count() as u8;
        let dealt: [u8; MAX_SEATS] = array::from_fn(share);
        let up_to = |seat: usize| 0..=dealt[seat] / 2;
        let pairs = up_to(1)
            .flat_map(|a| up_to(2).flat_map(move |b| up_to(3).map(move |c| [a, b, c])))
            .collect();
        let mut counter =
            DealCounter { players, dealt, pairs, steps: Default::default(), discarded: Vec::new() };
        counter.steps = HOLDERS.map(|holders| counter.steps_for(holders));
        let nothing = counter.pairs.iter().map(|&pairs| f64::from(pairs == [0; 3])).collect();
        let steps = counter.steps_for(0);
        let powers = std::iter::successors(Some(nothing), |ways| Some(deal_rank(ways, &steps)));
        counter.discarded = powers.take(usize::from(RANKS) + 1).collect();
        counter
    }

    fn index_of(&self, pairs: Pairs) -> Option<usize> {
        pairs.iter().zip(&self.dealt[1..]).try_fold(0, |index, (&pairs, dealt)| {
            (pairs <= dealt / 2).then_some(index * usize::from(dealt / 2 + 1) + usize::from(pairs))
        })
    }

    /// Tries every seat for each of a rank's four cards, keeping the deals that leave `holders`.
    fn steps_for(&self, holders: u8) -> Steps {
        let mut ways = std::collections::BTreeMap::new();
        for deal in 0..self.players.pow(4) {
            let mut cards = [0; MAX_SEATS];
            for suit in 0..4 {
                cards[deal / self.players.pow(suit) % self.players] += 1;
            }
            if (0..MAX_SEATS).all(|seat| cards[seat] % 2 == holders >> seat & 1) {
                *ways.entry([1, 2, 3].map(|seat| cards[seat] / 2)).or_insert(0.0) += 1.0;
            }
        }
        let step = |from: usize, more: Pairs, ways| {
            Some((from, self.index_of(array::from_fn(|i| self.pairs[from][i] + more[i]))?, ways))
        };
        let from = |from| ways.iter().filter_map(move |(&more, &ways)| step(from, more, ways));
        (0..self.pairs.len()).flat_map(from).collect()
    }

    /// Tries every number of ranks for the sets of holders from `set` on.
    fn visit(&self, mut held: Holdings, set: usize, ways: &Ways, deals: &mut Vec<(Holdings, f64)>) {
        let left = RANKS - held.ranks.iter().sum::<u8>();
        let Some(steps) = self.steps.get(set) else {
            let with_joker =
                (0..self.players as u8).map(|joker| Holdings { ranks: held.ranks, joker });
            deals.extend(with_joker.filter_map(|held| Some((held, self.count(held, left, ways)?))));
            return;
        };
        self.visit(held, set + 1, ways, deals);
        let mut more = None;
        for ranks in (1..=left).take_while(|_| !steps.is_empty()) {
            held.ranks[set] = ranks;
            let more = more.insert(deal_rank(more.as_ref().unwrap_or(ways), steps));
            self.visit(held, set + 1, more, deals);
        }
    }

    /// In proportion to the deals that leave `held`, if there are any.
    fn count(&self, held: Holdings, discarded_ranks: u8, ways: &Ways) -> Option<f64> {
        let mut due = [0; MAX_SEATS];
        for (seat, kept) in held.hand_sizes().into_iter().enumerate() {
            due[seat] = self.dealt[seat].checked_sub(kept).filter(|cards| cards % 2 == 0)? / 2;
        }
        let discarded = &self.discarded[usize::from(discarded_ranks)];
        let completed = |(&[a, b, c], ways): (&Pairs, &f64)| {
            let rest = [due[1].checked_sub(a)?, due[2].checked_sub(b)?, due[3].checked_sub(c)?];
            Some(ways * discarded[self.index_of(rest)?])
        };
        let deals: f64 = self.pairs.iter().zip(ways).filter_map(completed).sum();
        // The 13 ranks can be shared among the sets in 13! ways, less the orders within each set.
        let groups = held.ranks.into_iter().chain([discarded_ranks]);
        let orders: f64 = groups.flat_map(|ranks| 1..=ranks).map(f64::from).product();
        (deals > 0.0).then_some(deals / orders)
    }
}

fn deal_rank(ways: &Ways, steps: &Steps) -> Ways {
    let mut next = vec![0.0; ways.len()];
    for &(from, to, factor) in steps {
        next[to] += ways[from] * factor;
    }
    next
}
