//! Solo Puyo Puyo under the Tsu rules.

mod field;

use popcade::Outcome;
use popcade::puyo::{Amount, Game, Goal, Measure, Move, Pair, Puyo, PuyoSet, Setup, Side};
use popcade::table::{GridId, Table};

pub(crate) use self::field::PlainField;
use self::field::{Pop, count_colors};
use super::{Reference, set_counter};

#[derive(Clone)]
pub(crate) struct PlainPuyo {
    setup: Setup,
    /// It repeats when it runs out.
    queue: Vec<Pair>,
    pub(crate) field: PlainField,
    placed: u32,
    /// Every puyo that has gone since the first pair.
    gone: Vec<Puyo>,
    books: Books,
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Default)]
struct Books {
    score: u32,
    steps: u32,
    best_chain: u32,
    best_chain_score: u32,
    garbage_sent: u32,
    leftover: u32,
    has_all_clear: bool,
}

fn is_in(set: PuyoSet, puyo: Puyo) -> bool {
    match set {
        PuyoSet::Only(Puyo::Garbage) => matches!(puyo, Puyo::Garbage | Puyo::HardGarbage),
        PuyoSet::Only(only) => puyo == only,
        PuyoSet::Colored => Puyo::COLORS.contains(&puyo),
        _ => true,
    }
}

impl PlainPuyo {
    /// Places the pair in hand and runs the chain.
    pub(crate) fn place(&mut self, mv: Move) -> Vec<Pop> {
        self.field.place(self.pair(self.placed), mv);
        self.placed += 1;
        let chain = self.run_chain();
        self.gone.extend(chain.iter().flat_map(|pop| &pop.gone));
        chain
    }

    /// What a move whose chain this was has to show for `measure`. Any one of the values will do.
    pub(crate) fn values(&self, measure: Measure, chain: &[Pop]) -> Vec<u32> {
        let count = |set, puyos: &[Puyo]| puyos.iter().filter(|&&p| is_in(set, p)).count() as u32;
        let sizes = |set, pop: &Pop| -> Vec<u32> {
            pop.groups.iter().filter(|group| is_in(set, group.0)).map(|group| group.1).collect()
        };
        let pops = chain.iter();
        match measure {
            Measure::Chain => vec![chain.len() as u32],
            Measure::ChainScore => vec![pops.map(|pop| pop.score).sum()],
            Measure::Colors => pops.map(|pop| count_colors(pop.gone.iter().copied())).collect(),
            Measure::Count(set) => pops.map(|pop| count(set, &pop.gone)).collect(),
            Measure::Places(set) => pops.map(|pop| sizes(set, pop).len() as u32).collect(),
            Measure::Connection(set) => pops.flat_map(|pop| sizes(set, pop)).collect(),
            Measure::TotalColors => vec![count_colors(self.gone.iter().copied())],
            Measure::TotalCount(set) => vec![count(set, &self.gone)],
            _ => unimplemented!("the plain engine does not know {measure:?}"),
        }
    }

    /// Every way to the goal, by trying every line.
    pub(crate) fn solutions(&self) -> Vec<Vec<Move>> {
        let mut lines = Vec::new();
        for mv in self.legal_moves() {
            let pair = self.pair(self.placed);
            if pair.axis() == pair.child() && matches!(mv.side(), Side::Down | Side::Left) {
                continue;
            }
            let mut next = self.clone();
            next.play(mv);
            let ends = match next.outcome {
                Some(Outcome::Won) => vec![Vec::new()],
                _ => next.solutions(),
            };
            lines.extend(ends.into_iter().map(|end| [vec![mv], end].concat()));
        }
        lines
    }

    fn pair(&self, number: u32) -> Pair {
        self.queue[number as usize % self.queue.len()]
    }

    fn run_chain(&mut self) -> Vec<Pop> {
        let chain = self.field.resolve(self.setup.hidden_garbage());
        let books = &mut self.books;
        for pop in &chain {
            let bonus = if std::mem::take(&mut books.has_all_clear) { 30 } else { 0 };
            books.garbage_sent += (pop.score + books.leftover) / 70 + bonus;
            books.leftover = (pop.score + books.leftover) % 70;
        }
        let steps = chain.len() as u32;
        let score = chain.iter().map(|pop| pop.score).sum::<u32>();
        books.has_all_clear |= steps > 0 && !self.field.holds(PuyoSet::All);
        books.score += score;
        books.steps += steps;
        books.best_chain = books.best_chain.max(steps);
        books.best_chain_score = books.best_chain_score.max(score);
        chain
    }

    fn meets(&self, goal: Goal, chain: &[Pop]) -> bool {
        let is_reached = goal.quota().is_none_or(|(measure, amount)| {
            self.values(measure, chain).into_iter().any(|value| match amount {
                Amount::Exactly(wanted) => value == wanted,
                _ => value >= amount.least(),
            })
        });
        is_reached && goal.to_clear().is_none_or(|set| !self.field.holds(set))
    }

    /// Drops the garbage that is due, and sees whether the game goes on.
    fn end_turn(&mut self) {
        for drop in self.setup.drops().iter().filter(|drop| drop.after == self.placed) {
            self.field.settle();
            let puyo = if drop.garbage.has_hard() { Puyo::HardGarbage } else { Puyo::Garbage };
            for (column, &count) in drop.garbage.columns().iter().enumerate() {
                (0..count).for_each(|_| self.field.land(column, puyo));
            }
        }
        let is_out_of_moves = self.placed == self.setup.moves();
        // A level of no moves only shows a field.
        let is_dead = self.field.is_dead() && self.setup.moves() > 0;
        if is_dead || is_out_of_moves && self.setup.goal().is_some() {
            self.outcome = Some(Outcome::Lost);
        } else if is_out_of_moves {
            self.outcome = Some(Outcome::Finished);
        }
    }
}

impl Reference<Game> for PlainPuyo {
    fn start(setup: &Setup, seed: u64) -> PlainPuyo {
        let mut game = PlainPuyo {
            setup: setup.clone(),
            queue: setup.pairs().map_or_else(|| deal(seed, setup.colors().into()), <[_]>::to_vec),
            field: setup.field().into(),
            placed: 0,
            gone: Vec::new(),
            books: Books::default(),
            outcome: None,
        };
        if setup.opening_chain() {
            game.run_chain();
        }
        game.end_turn();
        game
    }

    fn play(&mut self, mv: Move) -> bool {
        if self.outcome.is_some() || !self.field.can_reach(mv) {
            return false;
        }
        let chain = self.place(mv);
        match self.setup.goal() {
            Some(goal) if self.meets(goal, &chain) => self.outcome = Some(Outcome::Won),
            _ => self.end_turn(),
        }
        true
    }

    fn legal_moves(&self) -> Vec<Move> {
        let moves = Move::ALL.iter().copied().filter(|_| self.outcome.is_none());
        moves.filter(|&mv| self.field.can_reach(mv)).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn lay_out(&self, table: &mut Table) {
        let legend = table.legend().clone();
        let books = self.books;
        let piece = |puyo: Puyo| legend.find_piece(puyo.name());
        for (column, cells) in (0..).zip(self.field.0) {
            for (row, cell) in (0..).zip(cells) {
                table.set(GridId(0).at(column, row), cell.and_then(piece));
            }
        }
        let in_sight = (self.placed..self.setup.moves()).take(self.setup.visible_pairs());
        for (lane, pair) in (0..).zip(in_sight.map(|number| self.pair(number))) {
            table.set(GridId(1).at(lane, 0), piece(pair.axis()));
            table.set(GridId(1).at(lane, 1), piece(pair.child()));
        }
        for (name, value) in [
            ("score", books.score),
            ("moves_left", self.setup.moves() - self.placed),
            ("wave", books.steps),
            ("best_chain", books.best_chain),
            ("best_chain_score", books.best_chain_score),
            ("garbage_sent", books.garbage_sent),
            ("all_clear", books.has_all_clear.into()),
        ] {
            set_counter(table, name, value.into());
        }
        let goal = self.setup.goal().and_then(|goal| legend.find_counter(&goal.to_string()));
        if let Some(goal) = goal {
            table.set_counter(goal, (self.outcome == Some(Outcome::Won)).into());
        }
    }
}

/// The 128 pairs of Puyo Puyo eSports.
pub(super) fn deal(seed: u64, colors: usize) -> Vec<Pair> {
    let mut state = seed as u32 ^ ((seed >> 32) as u32).wrapping_mul(0x9e37_79b9);
    let mut draw = || {
        state = state.wrapping_mul(0x5d58_8b65).wrapping_add(0x26_9ec3);
        state
    };
    (0..5).for_each(|_| _ = draw());
    let pools = [3, 4, 5].map(|colors| {
        let mut pool: Vec<Puyo> = (0..256).map(|entry| Puyo::COLORS[entry % colors]).collect();
        for size in [16_usize, 32, 64] {
            for block in (0..256 / size - 1).flat_map(|block| vec![block; size / 2]) {
                let mut entry_of = |block| block * size + (draw() >> (32 - size.ilog2())) as usize;
                pool.swap(entry_of(block), entry_of(block + 1));
            }
        }
        pool
    });
    let pool = [&pools[0][..4], &pools[colors - 3][4..]].concat();
    pool.chunks(2).filter_map(|pair| Pair::new(pair[0], pair[1])).collect()
}
