//! What a player sees of a match.

use popcade_core::Rng;

use super::seat::{Phase, Seat};
use super::{Game, Move, Setup, VISIBLE_PAIRS, timing};
use crate::puyo::{Field, Pair};
use crate::{Engine, View};

/// One seat, as both see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerSide {
    /// Its field, which is settled. In a chain it holds the groups of the next step.
    pub field: Field,
    /// Its pairs, the one in hand first. They move up when that lands.
    pub pairs: [Pair; VISIBLE_PAIRS],
    /// The pairs that have landed, and so the place of the one in hand in the shared queue.
    pub placed: u32,
    /// Its points.
    pub score: u64,
    /// The points that have not made garbage yet.
    pub carry: u32,
    /// Whether the bonus of an all clear waits for its next pop.
    pub all_clear: bool,
    /// Garbage that is on its way, and cannot fall until the opponent's next rest.
    pub pending: u32,
    /// Garbage that falls at its own next rest, 30 at most at a time.
    pub committed: u32,
    /// The steps that the last pair to land has popped so far.
    pub chain: u32,
    /// The most steps in one of its chains.
    pub best_chain: u32,
    /// All the garbage that it has made, before offsetting.
    pub made: u32,
    /// All the garbage that has fallen on it.
    pub fallen: u32,
    /// What it is doing.
    pub activity: Activity,
}

/// What a seat is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It decides, or it has decided and the pair has not landed.
    #[non_exhaustive]
    Placing {
        /// The frame of the decision.
        since: u32,
    },
    /// Its chain is running.
    #[non_exhaustive]
    Chaining {
        /// The frame after the last step.
        rest: u32,
        /// What the steps that are still to pop will make, before offsetting.
        garbage: u32,
    },
    /// Its turn is over, but for the fall of garbage or the pause after the death test.
    #[non_exhaustive]
    Waiting {
        /// The frame of its next decision, if it lives.
        until: u32,
    },
}

impl Game {
    /// What both players see of `seat`.
    ///
    /// # Panics
    /// If the seat is not 0 or 1.
    pub fn side(&self, seat: u8) -> PlayerSide {
        let index = usize::from(seat);
        let seat = &self.seats[index];
        PlayerSide {
            field: seat.field,
            pairs: self.pairs_of(index),
            placed: seat.placed,
            score: seat.score,
            carry: seat.carry,
            all_clear: seat.all_clear,
            pending: seat.pending,
            committed: seat.committed,
            chain: seat.chain,
            best_chain: seat.best_chain,
            made: seat.made,
            fallen: seat.fallen,
            activity: self.activity(seat),
        }
    }

    fn activity(&self, seat: &Seat) -> Activity {
        match seat.phase {
            Phase::Deciding if seat.due == self.frame() => Activity::Placing { since: seat.due },
            Phase::Placing { since, .. } => Activity::Placing { since },
            Phase::Chaining => self.rest_of_chain(*seat),
            Phase::Testing => Activity::Waiting { until: seat.due + timing::PAUSE },
            Phase::Deciding | Phase::Dead => Activity::Waiting { until: seat.due },
        }
    }

    fn rest_of_chain(&self, mut seat: Seat) -> Activity {
        let mut garbage = 0;
        while let Some(step) = seat.next_step(self.setup().hidden_garbage()) {
            let target = self.setup().target_at(seat.due);
            seat.chain += 1;
            garbage += seat.pop(step, target);
        }
        Activity::Chaining { rest: seat.due, garbage }
    }
}

impl<'a> View<'a, Game> {
    /// The frame of the decision.
    pub fn frame(self) -> u32 {
        self.game.frame()
    }

    /// The points that make one garbage puyo just now.
    pub fn target(self) -> u32 {
        self.game.target()
    }

    /// The level, which does not hold the seed.
    pub fn setup(self) -> &'a Setup {
        self.game.setup()
    }

    /// The player's own side.
    pub fn own(self) -> PlayerSide {
        self.game.side(self.seat())
    }

    /// The other side.
    pub fn opponent(self) -> PlayerSide {
        self.game.side(1 - self.seat())
    }

    /// The player's pairs from the one in hand on: three, and all further ones that an opponent
    /// who is ahead has been shown.
    pub fn known_pairs(self) -> impl ExactSizeIterator<Item = Pair> {
        let in_hand = self.game.seats[usize::from(self.seat())].placed;
        (in_hand..self.game.pairs_shown()).map(move |index| self.game.pair(index))
    }

    /// A match to try moves on, for both seats, that fits all that the player sees. Its unseen
    /// pairs, its columns of garbage and the opponent's unseen move come from `seed` alone.
    pub fn imagine(self, seed: u64) -> Game {
        let mut game = self.game.clone();
        game.reseed(seed);
        if let Some(since) = self.opponent_decided()
            && let Some(&reply) = Rng::new(seed).pick(&self.possible_replies(since))
        {
            game.seats[self.opponent_index()].decide(reply, since);
        }
        game
    }

    /// The moves that the opponent may have chosen on the frame `since`: those that it could steer
    /// to, and whose pair would not have landed yet.
    fn possible_replies(self, since: u32) -> Vec<Move> {
        let board = self.game.seats[self.opponent_index()].field.board();
        let is_falling = |&mv: &Move| since + timing::placement(board.heights(), mv) > self.frame();
        board.moves().filter(is_falling).collect()
    }

    fn opponent_index(self) -> usize {
        usize::from(1 - self.seat())
    }

    /// The frame of the opponent's decision, if its pair has not landed in a match that goes on.
    fn opponent_decided(self) -> Option<u32> {
        match self.game.activity(&self.game.seats[self.opponent_index()]) {
            Activity::Placing { since } if self.outcome().is_none() => Some(since),
            _ => None,
        }
    }
}
