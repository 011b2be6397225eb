//! A game as a player sees it.

mod key;

use std::sync::Arc;

use popcade_core::{Outcome, Silence, Table};

use crate::{Engine, Refusal, Rules, TextError};

/// What the player to move may know. It gives no way to the game's generator, to pairs not yet
/// shown or to another hand. Each game adds its own methods.
#[derive(Debug)]
pub struct View<'a, E> {
    pub(crate) game: &'a E,
}

impl<E> Clone for View<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for View<'_, E> {}

impl<'a, E: Engine> View<'a, E> {
    /// The view of the player to move in `game`.
    #[inline]
    pub fn of(game: &'a E) -> View<'a, E> {
        View { game }
    }

    /// The same view, to hold on to.
    pub fn keep(self) -> KeptView<E> {
        KeptView(self.game.clone())
    }

    /// How the game ended, if it has. A bot is never shown one that has.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// The player's seat.
    pub fn seat(self) -> u8 {
        self.game.seat()
    }

    /// The moves that the player can make.
    pub fn legal_moves(self) -> Vec<E::Move> {
        self.game.legal_moves()
    }

    /// Reads a move as a person types it, legal or not.
    pub fn parse_move(self, text: &str) -> Result<E::Move, TextError> {
        E::parse_move(self.game.setup(), text)
    }

    /// Whether the game would accept `mv`. It accepts some that are not listed, such as boosters.
    pub fn check(self, mv: E::Move) -> Result<(), Refusal> {
        self.game.clone().try_play(mv, &mut Silence)
    }

    /// The number of moves made so far, by all seats.
    pub fn moves_played(self) -> u32 {
        self.game.moves_played()
    }

    /// The player's score so far.
    pub fn score(self) -> u64 {
        self.game.score_of(self.seat())
    }

    /// The table without the pieces that the player cannot see, and with 0 for any such counter.
    pub fn table(self) -> Table {
        let legend = Arc::clone(self.game.setup().legend());
        let mut table = self.game.table();
        let shown =
            |grid, lane| legend.grid(grid).is_some_and(|g| g.visibility.shows(lane, self.seat()));
        let hidden: Vec<_> =
            table.pieces().filter(|(at, _)| !shown(at.grid, at.slot.lane)).collect();
        for (place, _) in hidden {
            table.set(place, None);
        }
        self.game.hide_counters(&mut table);
        table
    }
}

/// A [`View`] that outlives the move, and gives no more away.
#[derive(Clone, Debug)]
pub struct KeptView<E>(E);

impl<E: Engine> KeptView<E> {
    /// What the player saw.
    pub fn view(&self) -> View<'_, E> {
        View::of(&self.0)
    }
}
