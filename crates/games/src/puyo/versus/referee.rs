//! Judges moves from the table alone, frame by frame, with none of the engine's logic. It takes
//! only the colours of dealt pairs and the columns of odd garbage from the events.

mod durations;
mod frame;

use popcade_core::{
    CounterId, Effect, EventCursor, Input, Law, Piece, Referee, Slot, Table, Verb, Violation,
};

use super::legend::{self, CANCELLED, Counter, Counters, FRAME, TARGET, phase};
use super::{Move, SEATS, Setup, VISIBLE_PAIRS};
use crate::puyo::legend::{DEAL, FIELD, QUEUE, SPAWN, piece};
use crate::puyo::referee::landing::{heights, is_reachable};
use crate::puyo::{COLUMNS, Puyo, ROWS};

pub(super) struct VersusReferee(pub(super) Setup);

impl Referee for VersusReferee {
    fn judge(&self, input: Option<Input>, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        let mut check = MoveCheck::new(&self.0, cursor)?;
        match input {
            Some(input) => check.decision(input)?,
            None => check.opening()?,
        }
        check.end_frame()?;
        while !check.is_over() && check.deciding_seat().is_none() {
            check.next_frame()?;
            check.end_frame()?;
        }
        require(cursor.peek().is_none(), Law::Conservation, "more happens than was due")
    }
}

/// Steps through a move's events, and works out what the counters should be.
struct MoveCheck<'a, 'b> {
    setup: &'a Setup,
    cursor: &'a mut EventCursor<'b>,
    /// What the table must show at the end of the frame.
    due: Counters,
}

impl<'a, 'b> MoveCheck<'a, 'b> {
    fn new(
        setup: &'a Setup,
        cursor: &'a mut EventCursor<'b>,
    ) -> Result<MoveCheck<'a, 'b>, Violation> {
        let due: Counters = std::array::from_fn(|id| cursor.table().counter(CounterId(id as u8)));
        // A keyframe may hold any numbers. These leave room for all that a move adds.
        let in_range = due.iter().all(|value| (0..1 << 50).contains(value));
        require(in_range, Law::Conservation, "a counter is out of range")?;
        Ok(MoveCheck { setup, cursor, due })
    }

    fn get(&self, id: CounterId) -> i64 {
        self.due[usize::from(id.0)]
    }

    fn set(&mut self, id: CounterId, value: i64) {
        self.due[usize::from(id.0)] = value;
    }

    fn add(&mut self, id: CounterId, by: i64) {
        self.due[usize::from(id.0)] += by;
    }

    fn is_due(&self, seat: usize, phase: i64) -> bool {
        self.get(Counter::Phase.of(seat)) == phase
            && self.get(Counter::Due.of(seat)) == self.get(FRAME)
    }

    fn deciding_seat(&self) -> Option<usize> {
        SEATS.into_iter().find(|&seat| self.is_due(seat, phase::DECIDING))
    }

    fn last_frame(&self) -> i64 {
        60 * i64::from(self.setup.time_limit())
    }

    fn is_over(&self) -> bool {
        let is_dead = |seat| self.get(Counter::Phase.of(seat)) == phase::DEAD;
        SEATS.into_iter().any(is_dead) || self.get(FRAME) >= self.last_frame()
    }

    /// The field and the queue of `seat` as a solo table, for the solo referee's checks.
    fn side(&self, seat: usize) -> Table {
        let mut side = Table::new(legend::SOLO.clone());
        for grid in [FIELD, QUEUE] {
            let depth = legend::SOLO.grids()[usize::from(grid.0)].depth;
            let cells = self.cursor.table().grid(legend::grid_of(seat, grid));
            for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| cell.is_some()) {
                let slot = Slot::from_index(index, depth);
                side.set(grid.at(slot.lane, slot.position), cell);
            }
        }
        side
    }

    /// Passes the counts that come next, up to the clock's. They are judged when the frame ends.
    fn pass_counts(&mut self) -> Result<(), Violation> {
        while let Some(event) = self.cursor.peek()
            && matches!(event.effect, Effect::Count { .. })
            && event.verb != legend::counting(FRAME)
        {
            self.cursor.accept(event)?;
        }
        Ok(())
    }

    /// What the next event after any counts does, if it is the solo `verb` on the side of `seat`.
    fn upcoming(&mut self, seat: usize, verb: Verb) -> Result<Option<Effect<'b>>, Violation> {
        self.pass_counts()?;
        let event = self.cursor.peek().filter(|event| event.verb == legend::verb_of(seat, verb));
        Ok(event.map(|event| event.effect))
    }

    fn opening(&mut self) -> Result<(), Violation> {
        self.due = Counters::default();
        self.set(TARGET, durations::target(self.setup.margin_time(), 0));
        for seat in SEATS {
            let garbage = self.setup.garbage(seat as u8).into();
            self.set(Counter::Committed.of(seat), garbage);
            self.set(Counter::Made.of(1 - seat), garbage);
            if self.upcoming(seat, SPAWN)?.is_some() {
                self.cursor.advance()?;
            }
            let field = self.setup.field(seat as u8);
            let cells = (0..COLUMNS * ROWS).map(|at| field.get(at / ROWS, at % ROWS).map(piece));
            let is_due = cells.eq(self.side(seat).grid(FIELD).iter().copied());
            require(is_due, Law::Conservation, "a starting field is not the level's")?;
        }
        SEATS.into_iter().try_for_each(|seat| self.deal(seat, 0))
    }

    /// The queue of `seat` is filled from `lane` on.
    fn deal(&mut self, seat: usize, lane: usize) -> Result<(), Violation> {
        let Some(Effect::Enter { slots, pieces }) = self.upcoming(seat, DEAL)? else {
            return Err(Law::Conservation.broken("a pair that is due is not dealt"));
        };
        let due = (2 * lane..2 * VISIBLE_PAIRS).map(|index| Slot::from_index(index, 2));
        require(slots.iter().eq(due), Law::Conservation, "the deal does not fill the queue")?;
        let are_due = slots.iter().zip(pieces).all(|(at, &piece)| self.may_deal(seat, at, piece));
        require(are_due, Law::Conservation, "the queue does not hold this pair")?;
        self.cursor.advance()
    }

    fn may_deal(&self, seat: usize, slot: Slot, dealt: Piece) -> bool {
        let index = self.get(Counter::Placed.of(seat)) + i64::from(slot.lane);
        if let Some(pairs) = self.setup.pairs() {
            let pair = pairs[(index % pairs.len() as i64) as usize];
            return dealt == piece(if slot.position == 0 { pair.axis() } else { pair.child() });
        }
        // Both read one queue, so the other seat may be showing the same pair.
        let other_lane = u16::try_from(index - self.get(Counter::Placed.of(1 - seat)));
        let other_queue = legend::grid_of(1 - seat, QUEUE);
        let shown = |lane| self.cursor.table().get(other_queue.at(lane, slot.position));
        match other_lane.ok().and_then(shown) {
            Some(shown) => dealt == shown,
            None => Puyo::COLORS[..self.setup.colors().into()].iter().any(|&c| piece(c) == dealt),
        }
    }

    fn decision(&mut self, input: Input) -> Result<(), Violation> {
        let seat = usize::from(input.seat);
        if self.is_over() || self.deciding_seat() != Some(seat) {
            return Err(broken_for(seat, Law::Conservation, "has no decision to make"));
        }
        let heights = heights(&self.side(seat));
        let mv = Move::ALL.get(input.code as usize).filter(|&&mv| is_reachable(heights, mv));
        let &mv = mv.ok_or_else(|| broken_for(seat, Law::Conservation, "cannot steer there"))?;
        self.set(Counter::Phase.of(seat), phase::PLACING);
        self.set(Counter::Move.of(seat), i64::from(input.code) + 1);
        self.add(Counter::Due.of(seat), durations::placement(heights, mv));
        Ok(())
    }

    fn end_frame(&mut self) -> Result<(), Violation> {
        self.pass_counts()?;
        let table = self.cursor.table();
        check_garbage(table)?;
        let counters = table.legend().counters().iter().zip(table.counters());
        match counters.zip(self.due).find(|((_, found), due)| *found != due) {
            Some(((info, found), due)) => {
                Err(Law::Matches.broken(format!("`{}` is {found}, not {due}", info.name)))
            }
            None => Ok(()),
        }
    }
}

/// All garbage that was made has been cancelled by as much again, has fallen, or waits.
fn check_garbage(table: &Table) -> Result<(), Violation> {
    let both = |counter: Counter| -> i128 {
        SEATS.into_iter().map(|seat| i128::from(table.counter(counter.of(seat)))).sum()
    };
    let made = both(Counter::Made);
    let cancelled = i128::from(table.counter(CANCELLED));
    let fallen = both(Counter::Fallen);
    let waiting = both(Counter::Pending) + both(Counter::Committed);
    if made == 2 * cancelled + fallen + waiting {
        return Ok(());
    }
    Err(Law::Garbage.broken(format!(
        "{made} were made, but twice {cancelled} are cancelled, {fallen} have fallen and {waiting} wait"
    )))
}

fn require(holds: bool, law: Law, otherwise: &str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(law.broken(otherwise)) }
}

fn broken_for(seat: usize, law: Law, what: &str) -> Violation {
    law.broken(format!("seat {seat} {what}"))
}
