//! What every game can do.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::Arc;

use popcade_core::{Legend, Outcome, Referee, Silence, Sink, Table};

use crate::{IllegalMove, Refusal, RestoreError, TextError};

/// Keeps [`Rules`] and [`Engine`] to this crate's types, so that they can gain methods.
pub trait Sealed {}

/// A checked setup: the rules of a game with all their settings. It is cheap to clone.
///
/// `FromStr` reads a level file, and `Display` writes one that states every setting. That text is
/// what a replay stores, so a setup from a replay gets the same checks as one that was typed.
pub trait Rules:
    Sealed + Clone + Debug + PartialEq + Send + Sync + Display + FromStr<Err = TextError> + 'static
{
    /// The game's name in level files: `puyo`, `puyo-versus`, `match3` or `maid`.
    fn game(&self) -> &'static str;

    /// The lowest version of the game's rules that can express this setup. A release that has that
    /// version plays it alike.
    fn rules_version(&self) -> u32;

    /// The name that its designer gave it.
    fn name(&self) -> Option<&str>;

    /// What the grids, pieces, counters and verbs of its games mean.
    fn legend(&self) -> &Arc<Legend>;

    /// Whether its games are between two opponents, each of whom may be a bot of its own.
    #[inline]
    fn has_opponent(&self) -> bool {
        false
    }

    /// A referee for its games.
    #[doc(hidden)]
    fn referee(&self) -> Box<dyn Referee>;
}

/// One game in progress. The same setup, seed and moves give the same events everywhere.
pub trait Engine: Sealed + Clone + Debug + Send + Sync + 'static {
    /// Its rules and settings.
    type Setup: Rules;
    /// What a player does. `Display` writes what [`Engine::parse_move`] reads.
    type Move: Copy + Eq + Debug + Display + Send + Sync;

    /// Starts a game, and tells `sink` the events of the opening.
    fn start(setup: &Self::Setup, seed: u64, sink: &mut dyn Sink) -> Self;

    /// Starts a game.
    fn new(setup: &Self::Setup, seed: u64) -> Self {
        Self::start(setup, seed, &mut Silence)
    }

    /// Plays a move to its end and tells `sink` its events. A refused move changes nothing.
    #[inline]
    fn play_with(&mut self, mv: Self::Move, sink: &mut dyn Sink) -> Result<(), IllegalMove> {
        Ok(self.try_play(mv, sink)?)
    }

    /// As [`Engine::play_with`], with a refusal whose kind a program can match.
    fn try_play(&mut self, mv: Self::Move, sink: &mut dyn Sink) -> Result<(), Refusal>;

    /// Plays a move to its end. A refused move changes nothing.
    #[inline]
    fn play(&mut self, mv: Self::Move) -> Result<(), IllegalMove> {
        self.play_with(mv, &mut Silence)
    }

    /// The ordinary moves that can be played now, in a fixed order. There are some unless the
    /// game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// How the game ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The setup that it was started with.
    fn setup(&self) -> &Self::Setup;

    /// Whose move it is, from 0.
    fn seat(&self) -> u8;

    /// The number of moves accepted so far.
    fn moves_played(&self) -> u32;

    /// The score so far.
    fn score(&self) -> u64;

    /// The score of `seat`. It is the game's, unless each seat has its own.
    fn score_of(&self, _seat: u8) -> u64 {
        self.score()
    }

    /// Every piece and counter, hidden ones too, read from the engine's own state.
    fn table(&self) -> Table;

    /// Zeroes those counters of the game's `table` that the player to move may not know.
    #[doc(hidden)]
    fn hide_counters(&self, _table: &mut Table) {}

    /// Replaces the game's generator, so that chance goes another way from here on.
    fn reseed(&mut self, seed: u64);

    /// The whole state but the setup, as bytes that are the same on every machine.
    fn save(&self) -> Vec<u8>;

    /// The game that was saved as `bytes`. Any bytes give a playable game or an error.
    fn restore(setup: &Self::Setup, bytes: &[u8]) -> Result<Self, RestoreError>;

    /// Reads a move as a person types it. Whether it is legal is for [`Engine::play`] to say.
    fn parse_move(setup: &Self::Setup, text: &str) -> Result<Self::Move, TextError>;

    /// The number by which a replay stores `mv`, a move that the game accepts.
    fn move_code(setup: &Self::Setup, mv: Self::Move) -> u32;

    /// The move that a replay stores as `code`.
    fn move_from_code(setup: &Self::Setup, code: u32) -> Option<Self::Move>;
}
