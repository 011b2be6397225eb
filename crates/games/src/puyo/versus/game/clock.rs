//! What happens on one frame, to both seats together.

use super::Game;
use crate::puyo::Puyo;
use crate::puyo::legend::DROP;
use crate::puyo::versus::report::MatchReporter;
use crate::puyo::versus::seat::Phase;
use crate::puyo::versus::{MOST_FALLING, SEATS, VISIBLE_PAIRS, timing};

impl Game {
    /// Goes to the next frame on which anything is due, and runs it up to its decisions.
    pub(super) fn run_next_frame(&mut self, report: &mut MatchReporter<'_>) {
        self.frame = self.seats[0].due.min(self.seats[1].due).min(self.setup.last_frame());
        report.counts(|| self.counters());
        if self.frame == self.setup.last_frame() {
            return;
        }
        for seat in SEATS {
            self.land(seat, report);
        }
        let made = SEATS.map(|seat| self.pop(seat, report));
        self.offset(made);
        report.counts(|| self.counters());
        // A pop makes its seat due later, so a seat that is still due has finished its chain.
        let rests = self.seats.each_ref().map(|seat| seat.is_due(Phase::Chaining, self.frame));
        for seat in SEATS.into_iter().filter(|&seat| rests[seat]) {
            let opponent = &mut self.seats[1 - seat];
            opponent.committed += std::mem::take(&mut opponent.pending);
        }
        report.counts(|| self.counters());
        for seat in SEATS.into_iter().filter(|&seat| rests[seat]) {
            self.drop_garbage(seat, report);
        }
        for seat in SEATS {
            self.test_death(seat);
        }
        report.counts(|| self.counters());
    }

    fn land(&mut self, index: usize, report: &mut MatchReporter<'_>) {
        let Phase::Placing { mv, .. } = self.seats[index].phase else { return };
        if self.seats[index].due != self.frame {
            return;
        }
        let pair = self.pair(self.seats[index].placed);
        let seat = &mut self.seats[index];
        let board = seat.field.board();
        if self.setup.drop_bonus() {
            let points = timing::descent(board.heights(), mv) / 2;
            seat.score += u64::from(points);
            seat.carry += points;
        }
        seat.field = board.place(pair, mv).field();
        seat.phase = Phase::Chaining;
        seat.placed += 1;
        seat.chain = 0;
        report.side(index, |side| {
            let [.., newest] = self.pairs_of(index);
            side.place(board.landing(mv));
            side.advance(VISIBLE_PAIRS - 1);
            side.deal(VISIBLE_PAIRS - 1, std::iter::once(newest));
        });
        report.counts(|| self.counters());
    }

    /// Pops a step, if one is due, and gives the garbage that it makes.
    fn pop(&mut self, index: usize, report: &mut MatchReporter<'_>) -> u32 {
        if !self.seats[index].is_due(Phase::Chaining, self.frame) {
            return 0;
        }
        let Some(step) = self.seats[index].next_step(self.setup.hidden_garbage()) else { return 0 };
        self.waves += 1;
        self.seats[index].chain += 1;
        report.counts(|| self.counters());
        report.side(index, |side| {
            side.groups(step.before, step.popped, step.score());
            side.pop(step.cleared);
        });
        let target = self.target();
        let made = self.seats[index].pop(step, target);
        report.counts(|| self.counters());
        report.side(index, |side| side.falls(step.before.occupied() & !step.cleared));
        made
    }

    /// Books the garbage that each seat has `made` on this frame.
    fn offset(&mut self, made: [u32; 2]) {
        let mut surplus = made;
        for (seat, surplus) in self.seats.iter_mut().zip(&mut surplus) {
            let cancelled = seat.offset(*surplus);
            seat.made += *surplus;
            *surplus -= cancelled;
            self.cancelled += cancelled;
        }
        let crossing = surplus[0].min(surplus[1]);
        self.cancelled += crossing;
        for seat in SEATS {
            self.seats[1 - seat].pending += surplus[seat] - crossing;
        }
    }

    fn drop_garbage(&mut self, index: usize, report: &mut MatchReporter<'_>) {
        let seat = &mut self.seats[index];
        seat.phase = Phase::Testing;
        let count = seat.committed.min(MOST_FALLING);
        if count == 0 {
            return;
        }
        let garbage = seat.spread(count);
        let board = seat.field.board();
        let columns = board.heights().into_iter().zip(garbage.columns());
        let least_height = columns.filter(|(_, count)| **count > 0).map(|(height, _)| height).min();
        let cells = board.garbage_landing(garbage);
        let board = board.with(Puyo::Garbage, cells);
        seat.field = board.field();
        seat.committed -= count;
        seat.fallen += count;
        seat.due += timing::garbage(least_height.unwrap_or(0), count);
        report.side(index, |side| side.enter(DROP, board, cells));
    }

    fn test_death(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        if !seat.is_due(Phase::Testing, self.frame) {
            return;
        }
        if seat.field.is_dead() {
            seat.phase = Phase::Dead;
        } else {
            seat.phase = Phase::Deciding;
            seat.due += timing::PAUSE;
        }
    }
}

/// States that no short match reaches.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;
    use crate::puyo::versus::Setup;

    /// A match in which each seat's four reds pop on frame 1, as the step given, or else it waits.
    fn about_to_pop(steps: [Option<u32>; 2]) -> Game {
        let mut game = Game::new(&Setup::default(), 0);
        for (seat, step) in game.seats.iter_mut().zip(steps) {
            seat.due = 100;
            if let Some(step) = step {
                seat.field = "RRRRG.".parse().unwrap();
                seat.phase = Phase::Chaining;
                seat.chain = step - 1;
                seat.due = 1;
            }
        }
        game
    }

    fn run_next_frame(game: &mut Game) {
        game.run_next_frame(&mut MatchReporter::new(&mut popcade_core::Silence, Default::default));
    }

    #[test]
    fn committed_garbage_is_offset_before_pending() {
        let mut game = about_to_pop([Some(3), None]);
        game.seats[0].committed = 10;
        game.seats[0].pending = 8;
        game.seats[0].carry = 60;
        run_next_frame(&mut game);
        assert_eq!((game.seats[0].score, game.seats[0].made), (640, 10));
        run_next_frame(&mut game);
        let seat = game.seats[0];
        assert_eq!((game.frame, seat.phase), (51, Phase::Deciding));
        assert_eq!([seat.committed, seat.pending, seat.fallen], [0, 8, 0]);
    }

    #[test]
    fn two_surpluses_of_one_frame_cancel() {
        let mut game = about_to_pop([Some(3), Some(2)]);
        game.seats[1].carry = 40;
        run_next_frame(&mut game);
        assert_eq!(game.seats.map(|seat| seat.made), [9, 5]);
        assert_eq!((game.seats.map(|seat| seat.pending), game.cancelled), ([0, 4], 5));
    }
}
