//! A match in progress.

mod clock;
mod saved;

use std::fmt;

use popcade_core::{CounterId, Outcome, Sink, Table};

use super::legend::{self, Counter, Counters};
use super::report::MatchReporter;
use super::seat::{Phase, Seat};
use super::{Move, SEATS, Setup, VISIBLE_PAIRS};
use crate::engine::Sealed;
use crate::puyo::Pair;
use crate::puyo::legend::{FIELD, QUEUE, SPAWN, set_field, set_queue};
use crate::puyo::queue::{self, QUEUE_PAIRS};
use crate::{Engine, Refusal, RestoreError, Rules, TextError};

/// A match of Puyo Puyo.
///
/// A move is the decision of the [seat](Engine::seat) that is next on the clock. Playing it runs
/// both fields up to the next decision of either seat, so seats need not take turns, and its pair
/// may land among the events of a later move. When both decide on one frame, seat 0 is asked first,
/// and seat 1 is not shown its answer.
///
/// [`Engine::score`] is always 0: each seat has [its own](Engine::score_of).
#[derive(Clone, PartialEq)]
pub struct Game {
    setup: Setup,
    dealt: [Pair; QUEUE_PAIRS],
    pub(super) seats: [Seat; 2],
    frame: u32,
    waves: u32,
    cancelled: u32,
}

impl Game {
    /// The frame of the next decision, or of the end.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The points that make one garbage puyo just now.
    #[inline]
    pub fn target(&self) -> u32 {
        self.setup.target_at(self.frame)
    }

    /// The pair at `index` in the queue that both seats read.
    #[inline]
    pub(super) fn pair(&self, index: u32) -> Pair {
        let queue = self.setup.pairs().unwrap_or(&self.dealt);
        queue[index as usize % queue.len()]
    }

    pub(super) fn pairs_of(&self, seat: usize) -> [Pair; VISIBLE_PAIRS] {
        std::array::from_fn(|ahead| self.pair(self.seats[seat].placed + ahead as u32))
    }

    /// The number of pairs that either seat has been shown.
    pub(super) fn pairs_shown(&self) -> u32 {
        self.seats[0].placed.max(self.seats[1].placed) + VISIBLE_PAIRS as u32
    }

    pub(super) fn counters(&self) -> Counters {
        let mut counters = Counters::default();
        let mut set = |id: CounterId, value: i64| counters[usize::from(id.0)] = value;
        set(legend::FRAME, self.frame.into());
        set(legend::TARGET, self.target().into());
        set(legend::WAVE, self.waves.into());
        set(legend::CANCELLED, self.cancelled.into());
        for (index, seat) in self.seats.iter().enumerate() {
            set(Counter::Score.of(index), seat.score as i64);
            set(Counter::Chain.of(index), seat.chain.into());
            set(Counter::Pending.of(index), seat.pending.into());
            set(Counter::Committed.of(index), seat.committed.into());
            set(Counter::AllClear.of(index), seat.all_clear.into());
            set(Counter::BestChain.of(index), seat.best_chain.into());
            set(Counter::Carry.of(index), seat.carry.into());
            set(Counter::Made.of(index), seat.made.into());
            set(Counter::Fallen.of(index), seat.fallen.into());
            set(Counter::Placed.of(index), seat.placed.into());
            set(Counter::Phase.of(index), seat.phase.number());
            set(Counter::Due.of(index), seat.due.into());
            if let Phase::Placing { mv, .. } = seat.phase {
                set(Counter::Move.of(index), i64::from(mv.code()) + 1);
            }
        }
        counters
    }

    /// The first seat that decides on this frame.
    #[inline]
    fn deciding_seat(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.is_due(Phase::Deciding, self.frame))
    }
}

/// Only what both seats see, since a bot can print its view.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = [self.side(0), self.side(1)];
        let mut game = f.debug_struct("Game");
        game.field("frame", &self.frame).field("sides", &sides).finish_non_exhaustive()
    }
}

impl Sealed for Game {}

impl Engine for Game {
    type Setup = Setup;
    type Move = Move;

    fn start(setup: &Setup, seed: u64, sink: &mut dyn Sink) -> Game {
        let seat = |seat: u8| Seat {
            committed: setup.garbage(seat),
            made: setup.garbage(1 - seat),
            ..Seat::new(setup.field(seat), seed)
        };
        let game = Game {
            setup: setup.clone(),
            dealt: queue::deal(seed, setup.colors()),
            seats: [seat(0), seat(1)],
            frame: 0,
            waves: 0,
            cancelled: 0,
        };
        let mut report = MatchReporter::new(sink, Counters::default);
        report.counts(|| game.counters());
        for seat in SEATS {
            let board = game.seats[seat].field.board();
            report.side(seat, |side| side.enter(SPAWN, board, board.occupied()));
        }
        for seat in SEATS {
            report.side(seat, |side| side.deal(0, game.pairs_of(seat).into_iter()));
        }
        game
    }

    fn try_play(&mut self, mv: Move, sink: &mut dyn Sink) -> Result<(), Refusal> {
        if let Some(outcome) = self.outcome() {
            return Err(Refusal::over(outcome));
        }
        let seat = usize::from(self.seat());
        let field = self.seats[seat].field;
        if !field.board().moves().contains(mv) {
            return Err(field.unreachable(mv));
        }
        let mut report = MatchReporter::new(sink, || self.counters());
        self.seats[seat].decide(mv, self.frame);
        report.counts(|| self.counters());
        while self.outcome().is_none() && self.deciding_seat().is_none() {
            self.run_next_frame(&mut report);
        }
        Ok(())
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        self.seats[usize::from(self.seat())].field.placements()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        match [self.seats[0].phase, self.seats[1].phase] {
            [Phase::Dead, Phase::Dead] => Some(Outcome::Stalemate),
            [Phase::Dead, _] => Some(Outcome::Loser(0)),
            [_, Phase::Dead] => Some(Outcome::Loser(1)),
            _ => (self.frame >= self.setup.last_frame()).then_some(Outcome::Stalemate),
        }
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    #[inline]
    fn seat(&self) -> u8 {
        self.deciding_seat().unwrap_or(0) as u8
    }

    fn moves_played(&self) -> u32 {
        let is_placing = |seat: &Seat| matches!(seat.phase, Phase::Placing { .. });
        self.seats.iter().map(|seat| seat.placed + u32::from(is_placing(seat))).sum()
    }

    fn score(&self) -> u64 {
        0
    }

    fn score_of(&self, seat: u8) -> u64 {
        self.seats.get(usize::from(seat)).map_or(0, |seat| seat.score)
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.setup.legend().clone());
        for seat in SEATS {
            set_field(&mut table, legend::grid_of(seat, FIELD), &self.seats[seat].field);
            set_queue(&mut table, legend::grid_of(seat, QUEUE), self.pairs_of(seat));
        }
        for (id, value) in (0..).zip(self.counters()) {
            table.set_counter(CounterId(id), value);
        }
        table
    }

    fn hide_counters(&self, table: &mut Table) {
        for seat in SEATS {
            if let Phase::Placing { .. } = self.seats[seat].phase {
                table.set_counter(Counter::Move.of(seat), 0);
                table.set_counter(Counter::Due.of(seat), 0);
            }
        }
    }

    fn reseed(&mut self, seed: u64) {
        let mut dealt = queue::deal(seed, self.setup.colors());
        let first_to_come = self.seats[0].placed.min(self.seats[1].placed);
        // With a scripted queue, none of the seed's pairs has been shown.
        let most_kept = if self.setup.pairs().is_some() { 0 } else { QUEUE_PAIRS };
        for index in (first_to_come..self.pairs_shown()).take(most_kept) {
            dealt[index as usize % QUEUE_PAIRS] = self.dealt[index as usize % QUEUE_PAIRS];
        }
        self.dealt = dealt;
        for seat in &mut self.seats {
            seat.columns = Seat::column_rng(seed);
        }
    }

    fn save(&self) -> Vec<u8> {
        saved::save(self)
    }

    fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
        saved::restore(setup, bytes)
    }

    fn parse_move(_: &Setup, text: &str) -> Result<Move, TextError> {
        text.parse()
    }

    fn move_code(_: &Setup, mv: Move) -> u32 {
        mv.code()
    }

    fn move_from_code(_: &Setup, code: u32) -> Option<Move> {
        Move::from_code(code)
    }
}
