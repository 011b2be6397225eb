//! The games of a playtest that a bot gave up.

use serde::{Deserialize, Serialize};

use crate::{ForfeitKind, ForfeitedGame};

/// The games that one bot forfeited in one way. Each is a loss for that bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeits {
    /// Whether that bot is the opponent in a match, and not the one that is tested.
    pub by_opponent: bool,
    /// What went wrong.
    pub kind: ForfeitKind,
    /// How many games it ended.
    pub games: u64,
    /// The one of the lowest seed, with its cause.
    pub first: ForfeitedGame,
}

impl Forfeits {
    pub(super) fn of(game: &ForfeitedGame, by_opponent: bool) -> Forfeits {
        Forfeits { by_opponent, kind: game.forfeit.kind(), games: 1, first: game.clone() }
    }

    /// Adds these to `all`, which stays in an order that does not depend on that of the games.
    pub(super) fn add_to(self, all: &mut Vec<Forfeits>) {
        let key = |forfeits: &Forfeits| (forfeits.by_opponent, forfeits.kind);
        match all.binary_search_by_key(&key(&self), key) {
            Ok(index) => {
                let known = &mut all[index];
                known.games = known.games.saturating_add(self.games);
                if self.first.seed < known.first.seed {
                    known.first = self.first;
                }
            }
            Err(index) => all.insert(index, self),
        }
    }
}
