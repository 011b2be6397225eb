//! How a game stands, in the same terms for every game.

use popcade_core::{CounterId, Outcome};

use crate::{AnyGame, Engine, Rules, View};

/// How a game stands for one seat: what a game shows beside its board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// What the seat can do, or how it did.
    pub standing: Standing,
    /// Whose move it is, from 0.
    pub seat_to_move: u8,
    /// How the game ended, once it has. A booster can revive a game that was lost.
    pub outcome: Option<Outcome>,
    /// The score so far: the seat's own, where each has one.
    pub score: u64,
    /// The moves made so far, by all seats and boosters too.
    pub moves_played: u32,
    /// The moves left, in a game that has a limit.
    pub moves_left: Option<u32>,
    /// The level's goals, in its order.
    pub goals: Vec<GoalStatus>,
    /// The stars earned: none without a win.
    pub stars: u32,
}

/// What a seat can do, or how it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// It is this seat's move.
    ToMove,
    /// It is another seat's move.
    Waiting,
    /// It met the goals, or another seat lost.
    Won,
    /// It missed the goals, or lost to the others.
    Lost,
    /// The game ended with no winner or loser.
    Ended,
}

/// How far a goal has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoalStatus {
    /// A colour, an element, a special or `score`; in Puyo, the goal in words.
    pub name: String,
    /// The amount asked for. A goal that is simply met or not asks for 1.
    pub target: u64,
    /// The amount still missing; 0 once it is met.
    pub left: u64,
    /// The counter that follows it, move by move.
    pub counter: Option<CounterId>,
}

impl Status {
    /// The status of `seat` in `game`.
    pub fn of(game: &AnyGame, seat: u8) -> Status {
        let standing = match game.outcome() {
            None if seat == game.seat() => Standing::ToMove,
            None => Standing::Waiting,
            Some(Outcome::Lost) => Standing::Lost,
            Some(Outcome::Loser(loser)) if loser == seat => Standing::Lost,
            Some(Outcome::Won | Outcome::Loser(_)) => Standing::Won,
            Some(_) => Standing::Ended,
        };
        let mut status = Status {
            standing,
            seat_to_move: game.seat(),
            outcome: game.outcome(),
            score: game.score_of(seat),
            moves_played: game.moves_played(),
            moves_left: None,
            goals: Vec::new(),
            stars: 0,
        };
        let legend = game.setup().legend();
        if let Some(game) = game.as_match3() {
            status.moves_left = game.setup().has_move_limit().then(|| game.moves_left());
            status.stars = game.stars() as u32;
            status.goals.extend(game.goals().map(|goal| GoalStatus {
                name: goal.name.into(),
                target: goal.target,
                left: goal.left,
                counter: legend.find_counter(goal.name),
            }));
        }
        if let Some(game) = game.as_puyo() {
            let counter = legend.counters().iter().position(|counter| counter.target.is_some());
            status.moves_left = Some(game.moves_left());
            status.goals.extend(game.setup().goal().map(|goal| GoalStatus {
                name: goal.to_string(),
                target: 1,
                left: (standing != Standing::Won).into(),
                counter: counter.map(|index| CounterId(index as u8)),
            }));
        }
        status
    }
}

impl View<'_, AnyGame> {
    /// How the game stands for the player.
    pub fn status(self) -> Status {
        Status::of(self.game, self.seat())
    }
}
