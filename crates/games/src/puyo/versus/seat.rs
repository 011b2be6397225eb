//! One player's half of a match.

use super::legend::phase;
use super::{ALL_CLEAR_GARBAGE, Move, timing};
use crate::puyo::kernel::Step;
use crate::puyo::queue::QueueRng;
use crate::puyo::{COLUMNS, Field, Garbage, HiddenGarbage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seat {
    /// Always settled, since a step's puyos pop and fall on one frame.
    pub(super) field: Field,
    pub(super) phase: Phase,
    /// The frame on which the phase next acts.
    pub(super) due: u32,
    pub(super) placed: u32,
    pub(super) score: u64,
    pub(super) carry: u32,
    pub(super) all_clear: bool,
    pub(super) pending: u32,
    pub(super) committed: u32,
    /// The steps that the last pair to land has popped.
    pub(super) chain: u32,
    pub(super) best_chain: u32,
    pub(super) made: u32,
    pub(super) fallen: u32,
    /// Chooses the columns of garbage that fills no whole row.
    pub(super) columns: QueueRng,
}

/// What a seat does on the frame that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// It decides.
    Deciding,
    /// The pair lands as was decided on the frame `since`.
    Placing { mv: Move, since: u32 },
    /// A step pops, or else it is the rest.
    Chaining,
    /// It takes the death test.
    Testing,
    /// It has failed the death test.
    Dead,
}

impl Phase {
    /// The value of the seat's `phase` counter.
    pub(super) fn number(self) -> i64 {
        match self {
            Phase::Deciding => phase::DECIDING,
            Phase::Placing { .. } => phase::PLACING,
            Phase::Chaining => phase::CHAINING,
            Phase::Testing => phase::TESTING,
            Phase::Dead => phase::DEAD,
        }
    }
}

impl Seat {
    /// A seat that decides on frame 0.
    pub(super) fn new(field: Field, seed: u64) -> Seat {
        Seat {
            field,
            phase: Phase::Deciding,
            due: 0,
            placed: 0,
            score: 0,
            carry: 0,
            all_clear: false,
            pending: 0,
            committed: 0,
            chain: 0,
            best_chain: 0,
            made: 0,
            fallen: 0,
            columns: Seat::column_rng(seed),
        }
    }

    pub(super) fn column_rng(seed: u64) -> QueueRng {
        QueueRng::new(seed ^ 0x9e37_79b9)
    }

    #[inline]
    pub(super) fn is_due(&self, phase: Phase, frame: u32) -> bool {
        self.due == frame && self.phase == phase
    }

    /// Starts to place the pair in hand on the frame `since`.
    pub(super) fn decide(&mut self, mv: Move, since: u32) {
        self.phase = Phase::Placing { mv, since };
        self.due = since + timing::placement(self.field.board().heights(), mv);
    }

    /// The next step of the chain, unless it is over.
    #[inline]
    pub(super) fn next_step(&self, rule: HiddenGarbage) -> Option<Step<u128>> {
        Step::find(self.field.board(), rule, self.chain + 1)
    }

    /// Pops `step`, whose number `chain` already is, and gives the garbage that it makes.
    pub(super) fn pop(&mut self, step: Step<u128>, target: u32) -> u32 {
        let points = step.score();
        let bonus = if self.all_clear { ALL_CLEAR_GARBAGE } else { 0 };
        let made = (self.carry + points) / target + bonus;
        let left = step.before.occupied() & !step.cleared;
        self.field = step.after().field();
        self.due += timing::step(timing::longest_fall(left));
        self.score += u64::from(points);
        self.carry = (self.carry + points) % target;
        self.all_clear = self.field.is_empty();
        self.best_chain = self.best_chain.max(self.chain);
        made
    }

    /// Cancels as much waiting garbage as `made` can, and gives how much that is.
    pub(super) fn offset(&mut self, made: u32) -> u32 {
        let committed = made.min(self.committed);
        let pending = (made - committed).min(self.pending);
        self.committed -= committed;
        self.pending -= pending;
        committed + pending
    }

    /// Shares `count` garbage puyos, at most a few rows, among the columns.
    pub(super) fn spread(&mut self, count: u32) -> Garbage {
        let mut counts = [(count / COLUMNS as u32) as u8; COLUMNS];
        let mut unused: [usize; COLUMNS] = std::array::from_fn(|column| column);
        for left in (1..=COLUMNS).rev().take(count as usize % COLUMNS) {
            let entry = ((self.columns.draw() >> 16) as usize * left) >> 16;
            counts[unused[entry]] += 1;
            unused.copy_within(entry + 1.., entry);
        }
        counts.into()
    }
}
