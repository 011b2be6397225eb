//! What a move did, in the game's own words.

mod ending;
mod facts;
mod maid;
mod match3;
mod plain;
mod puyo;
#[cfg(test)]
mod tests;
mod versus;
mod words;

use popcade_pages::{Story, Versus};

use self::ending::ending;
use self::facts::MoveFacts;
pub(super) use self::words::capitalized;
use crate::table::{Legend, Table};
use crate::{Frame, Game, Outcome, Rules, Setup};

/// Words the moves of one game, for one reader.
#[derive(Clone, Copy)]
pub(super) struct Captioner<'a> {
    /// `None` for another engine's game, which is told plainly.
    pub setup: Option<&'a Setup>,
    /// The seat that is told only what it may see.
    pub seat: Option<u8>,
}

impl Captioner<'_> {
    /// The words for `frame`, which leads on from the table `before`. A faulty replay's frame may
    /// hold any events at all.
    pub(super) fn story(self, before: &Table, frame: &Frame) -> Story {
        let facts = MoveFacts::new(before, frame);
        match self.setup {
            Some(Setup::Match3(setup)) => match3::story(&facts, setup.mode()),
            Some(Setup::Puyo(_)) => puyo::story(&facts),
            Some(Setup::Maid(_)) => maid::story(&facts, self.seat),
            Some(Setup::Versus(_)) => versus::story(&facts, self.seat),
            _ => plain::story(&facts),
        }
    }

    /// How a game ended, in a few words.
    pub(super) fn outcome(self, outcome: Option<Outcome>) -> String {
        match (self.setup, outcome) {
            (_, None) => "abandoned".into(),
            (Some(Setup::Versus(_)), Some(outcome)) => versus::outcome(outcome, self.seat),
            (_, Some(outcome)) => outcome.to_string(),
        }
    }

    /// The same, with its reason if the `game` that ended so is at hand.
    pub(super) fn ending(self, outcome: Outcome, game: Option<&Game>) -> String {
        match self.setup {
            Some(Setup::Versus(_)) => {
                versus::ending(outcome, game.and_then(Game::as_versus), self.seat)
            }
            _ => ending(outcome, game),
        }
    }

    /// The scoreboard of a match. A faulty replay's `legend` may be no match's, and then has none.
    pub(super) fn versus(self, legend: &Legend, outcome: Option<Outcome>) -> Option<Versus> {
        match self.setup? {
            Setup::Versus(setup) if **setup.legend() == *legend => {
                Some(versus::scoreboard(setup, outcome, self.seat))
            }
            _ => None,
        }
    }
}
