//! One player's turns on the match's clock: how long each takes, what it sends and what falls.

use popcade_games::View;
use popcade_games::puyo::kernel::{Board, COLUMN_CELLS, Plane};
use popcade_games::puyo::{Garbage, HiddenGarbage, Move, Pair, Puyo};
use popcade_games::versus::{ALL_CLEAR_GARBAGE, Activity, Game, MOST_FALLING, PlayerSide, timing};

use super::size;
use crate::puyo::beam::{Line, LineState};
use crate::puyo::{COLUMNS, ENTRY_COLUMN};

/// The pairs that a player is shown.
pub(super) const VISIBLE_PAIRS: usize = 3;
/// How many of the evaluator's units make a lead of 1.
const UNITS_PER_LEAD: i32 = 50;
/// In the evaluator's units: for each frame, each garbage puyo that waits, and each on the field.
const FRAME: i32 = -6;
const OWED: i32 = -400;
const BURIED: i32 = -200;
/// For each row by which the column where pairs appear is over the safe height and the mean. A
/// jab would kill there.
const HIGH_ENTRY: i32 = -500;
const SAFE_HEIGHT: i32 = 6;
/// The lead that an unspent all clear is worth.
const ALL_CLEAR: i32 = 90;
/// The lead lost with each garbage puyo that falls, beside the chain that it spoils: a buried
/// player is open to the next attack.
const FALLEN: i32 = -3;
/// Where the odd puyos of a fall are taken to land: first where they hurt most.
const ODD_COLUMNS: [usize; COLUMNS] = [2, 3, 1, 4, 0, 5];

/// A player at the end of a line, apart from the board.
#[derive(Clone, Copy)]
pub(super) struct SeatState {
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
pub(super) struct FiredChain {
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

impl FiredChain {
    /// The garbage that it sends, or else that which it fails to offset.
    pub(super) fn surplus(&self) -> i32 {
        self.made as i32 - self.owed as i32
    }
}

/// What holds for every line of both players.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub(super) now: u32,
    /// The frame on which the opponent's chain ends, and pending garbage is committed.
    pub(super) commit: u32,
    /// The points of one garbage puyo. Margin time lowers it for both alike, so it is not foreseen.
    pub(super) target: u32,
    pub(super) rule: HiddenGarbage,
}

/// Where a search starts: each player stands at its next decision.
pub(super) struct Start<P> {
    pub(super) conditions: Conditions,
    pub(super) own: Line<P, SeatState>,
    pub(super) other: Line<P, SeatState>,
}

impl<P: Plane> Start<P> {
    pub(super) fn of(view: View<'_, Game>) -> Start<P> {
        let now = view.frame();
        let rule = view.setup().hidden_garbage();
        let mut conditions = Conditions { now, commit: now, target: view.target(), rule };
        let mut own = SeatState::new(view.own(), now);
        let mut other = SeatState::new(view.opponent(), now);
        let mut field = view.opponent().field;
        match view.opponent().activity {
            Activity::Placing { since, .. } => other.frame = since,
            Activity::Waiting { until, .. } => other.frame = until,
            Activity::Chaining { rest, garbage, .. } => {
                conditions.commit = rest;
                field.resolve(rule);
                other.all_clear = field.is_empty();
                own.pending += other.offset(garbage);
                field = other.rest(Board::<u128>::load(&field), rest, rest).field();
            }
            _ => {}
        }
        Start {
            conditions,
            own: Line::new(Board::load(&view.own().field), own),
            other: Line::new(Board::load(&field), other),
        }
    }
}

impl Conditions {
    /// Plays a whole turn in `line`, and gives the chain that it fires. The player may be dead.
    #[inline(always)]
    pub(super) fn play<P: Plane>(
        self,
        line: &mut Line<P, SeatState>,
        pair: Pair,
        mv: Move,
        may_pop: bool,
    ) -> Option<FiredChain> {
        let before = line.state;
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
        let state = &mut line.state;
        let mut chain = None;
        if steps > 0 {
            let made = state.make(points, self.target);
            state.offset(made);
            // An all clear that needs unseen pairs is mere luck.
            state.all_clear =
                board.occupied().is_empty() && usize::from(before.depth) < VISIBLE_PAIRS;
            chain = Some(FiredChain {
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
        state.depth += 1;
        line.board = state.rest(board, rest, self.commit);
        chain
    }
}

impl SeatState {
    fn new(side: PlayerSide, frame: u32) -> SeatState {
        let PlayerSide { all_clear, committed, pending, carry, .. } = side;
        let carry = u16::try_from(carry).unwrap_or(u16::MAX);
        SeatState { frame, depth: 0, all_clear, carry, committed, pending, lead: 0 }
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

impl LineState for SeatState {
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
        UNITS_PER_LEAD * self.full_lead()
            + HIGH_ENTRY * (entry_height - mean_height.max(SAFE_HEIGHT)).max(0)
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
    fn first_turn(seat: &str) -> (Line<u128, SeatState>, Option<FiredChain>) {
        let level = format!("game = 'puyo-versus'\n[seat_0]\n{seat}");
        let game = Game::new(&level.parse().unwrap(), 0);
        let Start { conditions, own: mut line, .. } = Start::of(View::of(&game));
        let chain = conditions.play(&mut line, "RY".parse().unwrap(), "1N".parse().unwrap(), true);
        (line, chain)
    }

    #[test]
    fn a_chain_takes_its_time_and_offsets() {
        let (line, chain) = first_turn("board = '.B..../RYB.../RYB.../RYB...'\ngarbage = 10");
        let chain = chain.unwrap();
        assert_eq!((chain.rest, chain.made, chain.surplus()), (248, 14, 4));
        let state = line.state;
        assert_eq!((state.frame, state.carry, state.owed()), (260, 20, 0));
        assert!(state.all_clear);
    }

    #[test]
    fn garbage_falls_thirty_at_a_time() {
        let (line, _) = first_turn("garbage = 69");
        assert_eq!(line.board.heights(), [7, 5, 5, 5, 5, 5]);
        // The pair rests on frame 50. Twelve rows take 46 more, 30 puyos 32, and the pause 12.
        assert_eq!((line.state.frame, line.state.owed()), (140, 39));
    }
}
