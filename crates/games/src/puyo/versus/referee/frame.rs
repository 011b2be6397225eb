//! Judging one frame, in the order of the rules.

use popcade_core::{Effect, Law, Offset, Place, Slot, Trip, Violation};

use super::{MoveCheck, durations, require};
use crate::puyo::legend::{ADVANCE, DISCARD, DROP, FALL, FIELD, PLACE, POP, QUEUE};
use crate::puyo::referee::landing::{
    check_drop, check_placement, check_settled, garbage_cells, heights,
};
use crate::puyo::referee::pop::Pop;
use crate::puyo::versus::legend::{self, CANCELLED, Counter, FRAME, TARGET, WAVE, phase};
use crate::puyo::versus::{Move, SEATS, VISIBLE_PAIRS};
use crate::puyo::{COLUMNS, ROWS};

impl MoveCheck<'_, '_> {
    pub(super) fn next_frame(&mut self) -> Result<(), Violation> {
        let first_due = self.get(Counter::Due.of(0)).min(self.get(Counter::Due.of(1)));
        let frame = first_due.min(self.last_frame());
        let by = frame - self.get(FRAME);
        let is_due = self.cursor.peek().is_some_and(|event| {
            event.verb == legend::counting(FRAME) && event.effect == Effect::Count { by }
        });
        if by <= 0 || !is_due {
            return Err(Law::Order.broken(format!("the clock does not go on to frame {frame}")));
        }
        self.cursor.advance()?;
        self.set(FRAME, frame);
        self.set(TARGET, durations::target(self.setup.margin_time(), frame));
        if self.is_over() {
            return Ok(());
        }
        for seat in SEATS {
            if self.is_due(seat, phase::PLACING) {
                self.landing(seat).map_err(on_side(seat))?;
            }
        }
        let mut made = [0; 2];
        for seat in SEATS {
            if self.is_due(seat, phase::CHAINING) {
                made[seat] = self.step(seat).map_err(on_side(seat))?;
            }
        }
        self.offset(made);
        let rests = SEATS.map(|seat| self.is_due(seat, phase::CHAINING));
        for seat in SEATS.into_iter().filter(|&seat| rests[1 - seat]) {
            self.add(Counter::Committed.of(seat), self.get(Counter::Pending.of(seat)));
            self.set(Counter::Pending.of(seat), 0);
        }
        for seat in SEATS.into_iter().filter(|&seat| rests[seat]) {
            self.garbage(seat).map_err(on_side(seat))?;
            self.set(Counter::Phase.of(seat), phase::TESTING);
        }
        for seat in SEATS {
            if self.is_due(seat, phase::TESTING) {
                self.death_test(seat);
            }
        }
        Ok(())
    }

    fn landing(&mut self, seat: usize) -> Result<(), Violation> {
        let code = usize::try_from(self.get(Counter::Move.of(seat)) - 1);
        let mv = code.ok().and_then(|code| Move::ALL.get(code));
        let (Some(&mv), Some(Effect::Carry { trips })) = (mv, self.upcoming(seat, PLACE)?) else {
            return Err(Law::Conservation.broken("the pair that is due does not land"));
        };
        let is_own = |trip: &Trip| {
            [trip.from.grid, trip.to.grid] == [QUEUE, FIELD].map(|id| legend::grid_of(seat, id))
        };
        require(trips.iter().all(is_own), Law::Conservation, "the pair leaves its side")?;
        let as_solo = |trip: &Trip| Trip {
            from: Place { grid: QUEUE, ..trip.from },
            to: Place { grid: FIELD, ..trip.to },
        };
        let side = self.side(seat);
        check_placement(&side, mv, &trips.iter().map(as_solo).collect::<Vec<_>>())?;
        self.cursor.advance()?;
        if trips.len() < 2 {
            let discard = self.upcoming(seat, DISCARD)?.and_then(|effect| effect.slots());
            let is_child = discard.is_some_and(|slots| slots.iter().eq([Slot::new(0, 1)]));
            require(is_child, Law::Conservation, "a puyo in row 14 was kept")?;
            self.cursor.advance()?;
        }
        let moves_up = matches!(self.upcoming(seat, ADVANCE)?, Some(Effect::Shift { slots, by })
            if slots.len() == 2 * (VISIBLE_PAIRS - 1) && by == Offset { lanes: -1, positions: 0 });
        require(moves_up, Law::Order, "the queue does not move up by one pair")?;
        self.cursor.advance()?;
        if self.setup.drop_bonus() {
            let points = durations::descent(heights(&side), mv) / 2;
            self.add(Counter::Score.of(seat), points);
            self.add(Counter::Carry.of(seat), points);
        }
        self.add(Counter::Placed.of(seat), 1);
        self.set(Counter::Phase.of(seat), phase::CHAINING);
        self.set(Counter::Move.of(seat), 0);
        self.set(Counter::Chain.of(seat), 0);
        self.deal(seat, VISIBLE_PAIRS - 1)
    }

    /// Judges the next step of a chain, if it has one, and gives the garbage that it makes.
    fn step(&mut self, seat: usize) -> Result<i64, Violation> {
        let pop = Pop::due(&self.side(seat), self.setup.hidden_garbage());
        let popped = self.upcoming(seat, POP)?.and_then(|effect| effect.slots());
        if pop.cells.is_empty() {
            require(popped.is_none(), Law::Matches, "puyos pop without a group")?;
            return Ok(0);
        }
        let is_due = popped.is_some_and(|slots| slots.iter().eq(pop.cells.iter().copied()));
        require(is_due, Law::Matches, "what pops is not the groups and the garbage beside them")?;
        self.cursor.advance()?;
        let longest_fall = self.falls(seat)?;
        let chain = self.get(Counter::Chain.of(seat)) + 1;
        let points = pop.points(chain);
        let carry = self.get(Counter::Carry.of(seat)) + points;
        let made = carry / self.get(TARGET) + 30 * self.get(Counter::AllClear.of(seat)).min(1);
        let is_empty = heights(&self.side(seat)) == [0; COLUMNS];
        self.add(WAVE, 1);
        self.add(Counter::Score.of(seat), points);
        self.add(Counter::Due.of(seat), durations::step(longest_fall));
        self.set(Counter::Carry.of(seat), carry % self.get(TARGET));
        self.set(Counter::AllClear.of(seat), is_empty.into());
        self.set(Counter::Chain.of(seat), chain);
        self.set(Counter::BestChain.of(seat), chain.max(self.get(Counter::BestChain.of(seat))));
        Ok(made)
    }

    /// Judges the falls after a pop, and gives the most rows that a puyo goes down.
    fn falls(&mut self, seat: usize) -> Result<i64, Violation> {
        let side = self.side(seat);
        let gaps = |lane| {
            let under_top = side.lane(FIELD, lane).iter().rev().skip_while(|cell| cell.is_none());
            under_top.filter(|cell| cell.is_none()).count() as i64
        };
        let longest_fall = (0..COLUMNS as u16).map(gaps).max().unwrap_or(0);
        while let Some(Effect::Shift { by, .. }) = self.upcoming(seat, FALL)? {
            require(by == Offset::DOWN, Law::Order, "a fall is not one row down")?;
            self.cursor.advance()?;
        }
        check_settled(&self.side(seat))?;
        Ok(longest_fall)
    }

    fn offset(&mut self, mut made: [i64; 2]) {
        for seat in SEATS {
            self.add(Counter::Made.of(seat), made[seat]);
            for waiting in [Counter::Committed.of(seat), Counter::Pending.of(seat)] {
                let cancelled = made[seat].min(self.get(waiting));
                made[seat] -= cancelled;
                self.add(waiting, -cancelled);
                self.add(CANCELLED, cancelled);
            }
        }
        let weaker = usize::from(made[1] < made[0]);
        self.add(CANCELLED, made[weaker]);
        self.add(Counter::Pending.of(weaker), made[1 - weaker] - made[weaker]);
    }

    fn garbage(&mut self, seat: usize) -> Result<(), Violation> {
        let count = self.get(Counter::Committed.of(seat)).min(30);
        if count == 0 {
            return Ok(());
        }
        let side = self.side(seat);
        let before = heights(&side);
        let drop = self.upcoming(seat, DROP)?;
        let dropped = drop.and_then(|effect| effect.slots());
        let landed = |column: usize| {
            let is_there = |slot: &Slot| usize::from(slot.lane) == column;
            dropped.map_or(0, |slots| slots.iter().filter(is_there).count())
        };
        // An odd puyo that is not seen must have gone to a column with no room for it.
        let rows = count as usize / COLUMNS;
        let mut counts = [rows as u8; COLUMNS];
        let seen = (0..COLUMNS).filter(|&column| landed(column) > rows);
        let full = (0..COLUMNS).filter(|&column| before[column] + rows >= ROWS);
        for column in seen.chain(full).take(count as usize % COLUMNS) {
            counts[column] = rows as u8 + 1;
        }
        let cells = garbage_cells(&side, counts.into());
        let is_whole = counts.iter().map(|&count| i64::from(count)).sum::<i64>() == count;
        if !is_whole || !dropped.iter().flat_map(|slots| slots.iter()).eq(cells.iter().copied()) {
            return Err(Law::Garbage.broken(format!("{count} should fall, evenly spread")));
        }
        if let Some(Effect::Enter { slots, pieces }) = drop {
            check_drop(&side, &cells, slots, pieces)?;
            self.cursor.advance()?;
        }
        let receiving = (0..COLUMNS).filter(|&column| counts[column] > 0);
        let least_height = receiving.map(|column| before[column]).min().unwrap_or(0);
        self.add(Counter::Committed.of(seat), -count);
        self.add(Counter::Fallen.of(seat), count);
        self.add(Counter::Due.of(seat), durations::garbage(least_height, count));
        Ok(())
    }

    fn death_test(&mut self, seat: usize) {
        if self.cursor.table().get(legend::grid_of(seat, FIELD).at(2, 11)).is_some() {
            self.set(Counter::Phase.of(seat), phase::DEAD);
        } else {
            self.set(Counter::Phase.of(seat), phase::DECIDING);
            self.add(Counter::Due.of(seat), 12);
        }
    }
}

/// Says whose side a violation is on, which the solo referee's checks do not know.
fn on_side(seat: usize) -> impl Fn(Violation) -> Violation {
    move |violation| violation.law.broken(format!("for seat {seat}, {}", violation.detail))
}
