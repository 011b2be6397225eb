//! One player's turns on the match's clock: how long each takes, what it sends and what falls.

use popcade_games::View;
use popcade_games::puyo::kernel::{Board, COLUMN_CELLS, Plane};
use popcade_games::puyo::{Garbage, HiddenGarbage, Move, Pair, Puyo};
use popcade_games::versus::{ALL_CLEAR_GARBAGE, Activity, Game, MOST_FALLING, PlayerSide, timing};

use super::size;
use crate::puyo::beam::{Account, Line};
use crate::puyo::{COLUMNS, ENTRY_COLUMN};

/// The pairs that a player is shown.
pub(super) const SIGHT: usize = 3;
/// The evaluator's units for one of a lead.
const LEAD: i32 = 50;
/// In the evaluator's units: for each frame, each garbage puyo that waits, and each on the field.
const FRAME: i32 = -6;
const OWED: i32 = -400;
const BURIED: i32 = -200;
/// For each row by which the column where pairs appear is over the safe height and the mean. A
/// jab would kill there.
const CHOKED: i32 = -500;
const SAFE_HEIGHT: i32 = 6;
/// The lead that an unspent all clear is worth.
const ALL_CLEAR: i32 = 90;
/// The lead lost with each garbage puyo that falls, beside the chain that it spoils: a buried
/// player is open to the next attack.
const FALLEN: i32 = -3;
/// Where the odd puyos of a fall are taken to land: first where they hurt most.
const ODD_COLUMNS: [usize; COLUMNS] = [2, 3, 1, 4, 0, 5];

/// What a line has come to, beside its board.
#[derive(Clone, Copy)]
pub(super) struct Ledger {
    /// The frame of the next decision.
    pub(super) frame: u32,
    /// The pairs placed.
    depth: u8,
    all_clear: bool,
    carry: u16,
    committed: u32,
    /// With all that the running chain has yet to make.
    pending: u32,
    /// What it has gained by jabs, and lost by garbage.
    pub(super) lead: i32,
}

/// A chain that a line fires.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// The pairs placed before the one that sets it off.
    pub(super) depth: usize,
    /// The frame of the decision that sets it off.
    pub(super) start: u32,
    /// The frame on which it ends.
    pub(super) rest: u32,
    pub(super) steps: u32,
    pub(super) points: u32,
    /// The garbage that it makes.
    pub(super) made: u32,
    /// The garbage that waited for the player before it.
    pub(super) owed: u32,
    /// The size of the chain that can be had from what it leaves.
    pub(super) kept: i32,
    /// The lead of its line before it.
    pub(super) lead: i32,
}

impl Shot {
    /// The garbage that it sends, or else that which it fails to offset.
    pub(super) fn surplus(&self) -> i32 {
        self.made as i32 - self.owed as i32
    }
}

/// What holds for every line of both players.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) now: u32,
    /// The frame on which the opponent's chain ends, and pending garbage is committed.
    pub(super) commit: u32,
    /// The points of one garbage puyo. Margin time lowers it for both alike, so it is not foreseen.
    pub(super) target: u32,
    pub(super) rule: HiddenGarbage,
}

impl Course {
    /// The course, and where the bot and its opponent stand at their next decisions.
    pub(super) fn read<P: Plane>(
        view: View<'_, Game>,
    ) -> (Course, Line<P, Ledger>, Line<P, Ledger>) {
        let now = view.frame();
        let rule = view.setup().hidden_garbage();
        let mut course = Course { now, commit: now, target: view.target(), rule };
        let mut own = Ledger::new(view.own(), now);
        let mut other = Ledger::new(view.opponent(), now);
        let mut field = view.opponent().field;
        match view.opponent().activity {
            Activity::Placing { since, .. } => other.frame = since,
            Activity::Waiting { until, .. } => other.frame = until,
            Activity::Chaining { rest, garbage, .. } => {
                course.commit = rest;
                field.resolve(rule);
                other.all_clear = field.is_empty();
                own.pending += other.offset(garbage);
                field = other.rest(Board::<u128>::load(&field), rest, rest).field();
            }
            _ => {}
        }
        let own = Line::new(Board::load(&view.own().field), own);
        (course, own, Line::new(Board::load(&field), other))
    }

    /// Plays a whole turn in `line`, and gives the chain that it fires. The player may be dead.
    #[inline(always)]
    pub(super) fn play<P: Plane>(
        self,
        line: &mut Line<P, Ledger>,
        pair: Pair,
        mv: Move,
        may_pop: bool,
    ) -> Option<Shot> {
        let before = line.account;
        let mut rest = before.frame + timing::placement(line.board.heights(), mv);
        let mut board = line.board.place(pair, mv);
        let mut points = 0;
        let mut steps = 0;
        if may_pop {
            steps = board.run_chain(
                self.rule,
                #[inline(always)]
                |step| {
                    let left = step.before.occupied().without(step.cleared);
                    points += step.score();
                    rest += timing::step(timing::longest_fall(left.bits()));
                },
            );
        }
        let ledger = &mut line.account;
        let mut shot = None;
        if steps > 0 {
            let made = ledger.make(points, self.target);
            ledger.offset(made);
            // An all clear that needs unseen pairs is mere luck.
            ledger.all_clear = board.occupied().is_empty() && usize::from(before.depth) < SIGHT;
            shot = Some(Shot {
                depth: before.depth.into(),
                start: before.frame,
                rest,
                steps,
                points,
                made,
                owed: before.owed(),
                kept: size::of_loose(board.colored().count()),
                lead: before.full_lead(),
            });
        }
        ledger.depth += 1;
        line.board = ledger.rest(board, rest, self.commit);
        shot
    }
}

impl Ledger {
    fn new(side: PlayerSide, frame: u32) -> Ledger {
        let PlayerSide { all_clear, committed, pending, carry, .. } = side;
        let carry = u16::try_from(carry).unwrap_or(u16::MAX);
        Ledger { frame, depth: 0, all_clear, carry, committed, pending, lead: 0 }
    }

    /// The garbage that waits for the player.
    #[inline(always)]
    pub(super) fn owed(self) -> u32 {
        self.committed + self.pending
    }

    #[inline(always)]
    fn full_lead(self) -> i32 {
        self.lead + ALL_CLEAR * i32::from(self.all_clear)
    }

    /// The garbage that a chain of `points` makes.
    #[inline(always)]
    fn make(&mut self, points: u32, target: u32) -> u32 {
        let points = points + u32::from(self.carry);
        self.carry = (points % target) as u16;
        points / target + ALL_CLEAR_GARBAGE * u32::from(self.all_clear)
    }

    /// Cancels what waits with `made`, and gives the surplus.
    #[inline(always)]
    fn offset(&mut self, made: u32) -> u32 {
        let surplus = made.saturating_sub(self.owed());
        self.pending = self.pending.saturating_sub(made.saturating_sub(self.committed));
        self.committed = self.committed.saturating_sub(made);
        surplus
    }

    /// Ends a turn on the frame `rest`, and gives `board` with the garbage that falls then.
    #[inline(always)]
    fn rest<P: Plane>(&mut self, board: Board<P>, rest: u32, commit: u32) -> Board<P> {
        self.frame = rest + timing::PAUSE;
        if rest >= commit {
            self.committed += std::mem::take(&mut self.pending);
        }
        let count = self.committed.min(MOST_FALLING);
        if count == 0 {
            return board;
        }
        let mut columns = [(count as usize / COLUMNS) as u8; COLUMNS];
        for &column in &ODD_COLUMNS[..count as usize % COLUMNS] {
            columns[column] += 1;
        }
        let lowest = board.heights().into_iter().fold(u8::MAX, u8::min);
        self.frame += timing::garbage(lowest, count);
        self.committed -= count;
        self.lead += FALLEN * count as i32;
        board.with_garbage(Garbage::from(columns))
    }
}

impl Account for Ledger {
    /// The clock tells lines apart only while garbage waits.
    #[inline(always)]
    fn key(self) -> u64 {
        let deadline = if self.owed() > 0 { self.frame ^ (self.owed() << 16) } else { 0 };
        u64::from(deadline) << 32 | u64::from(self.full_lead() as u32)
    }

    #[inline(always)]
    fn bonus<P: Plane>(self, board: Board<P>) -> i32 {
        let mean_height = board.occupied().count() as i32 / COLUMNS as i32;
        let entry_height = (board.occupied() & P::of(COLUMN_CELLS[ENTRY_COLUMN])).count() as i32;
        LEAD * self.full_lead()
            + CHOKED * (entry_height - mean_height.max(SAFE_HEIGHT)).max(0)
            + FRAME * self.frame as i32
            + OWED * self.owed().min(MOST_FALLING) as i32
            + BURIED * board.cells_of(Puyo::Garbage).count() as i32
    }
}

#[cfg(test)]
mod tests {
    use popcade_games::Engine;

    use super::*;

    /// Seat 0's first turn with `RY` at `1N`.
    fn first_turn(seat: &str) -> (Line<u128, Ledger>, Option<Shot>) {
        let level = format!("game = 'puyo-versus'\n[seat_0]\n{seat}");
        let game = Game::new(&level.parse().unwrap(), 0);
        let (course, mut line, _) = Course::read(View::of(&game));
        let shot = course.play(&mut line, "RY".parse().unwrap(), "1N".parse().unwrap(), true);
        (line, shot)
    }

    #[test]
    fn a_chain_takes_its_time_and_offsets() {
        let (line, shot) = first_turn("board = '.B..../RYB.../RYB.../RYB...'\ngarbage = 10");
        let shot = shot.unwrap();
        assert_eq!((shot.rest, shot.made, shot.surplus()), (248, 14, 4));
        let ledger = line.account;
        assert_eq!((ledger.frame, ledger.carry, ledger.owed()), (260, 20, 0));
        assert!(ledger.all_clear);
    }

    #[test]
    fn garbage_falls_thirty_at_a_time() {
        let (line, _) = first_turn("garbage = 69");
        assert_eq!(line.board.heights(), [7, 5, 5, 5, 5, 5]);
        // The pair rests on frame 50. Twelve rows take 46 more, 30 puyos 32, and the pause 12.
        assert_eq!((line.account.frame, line.account.owed()), (140, 39));
    }
}
