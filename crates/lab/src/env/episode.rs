//! One game of an environment, with the moves that led to it.

use popcade_core::{Rng, Silence};
use popcade_games::{AnyGame, AnyMove, AnySetup, Engine, Refusal, Rules, View};
use serde::{Deserialize, Serialize};

use super::EnvError;
use crate::{Bot, bot_rng, seat_rng};

/// One game of an environment, and how it has gone. A `Playthrough` can be made from it, to record
/// it or to play on.
#[derive(Clone, Debug)]
pub struct Episode {
    game: AnyGame,
    log: MoveLog,
    /// The generator that `record` would give a bot, so that both play the same game.
    bot_rng: Rng,
    /// The same for seat 1 of a match.
    second_rng: Option<Rng>,
}

/// The moves of a game. Each change of its generator begins another leg.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveLog {
    seed: u64,
    earlier: Vec<Leg>,
    current: Leg,
}

/// Moves that follow from one state.
#[derive(Clone, Debug, Default)]
pub struct Leg {
    /// `None` for the opening that the seed gives.
    pub start: Option<Box<AnyGame>>,
    /// All were accepted.
    pub moves: Vec<AnyMove>,
}

/// The whole state of an [`Episode`] but its level, to be stored with serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedEpisode {
    log: SavedLog,
    bot_rng: [u64; 4],
    #[serde(default)]
    second_rng: Option<[u64; 4]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedLog {
    seed: u64,
    legs: Vec<SavedLeg>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedLeg {
    start: Option<Vec<u8>>,
    codes: Vec<u32>,
}

impl Episode {
    /// The game as it stands.
    #[inline]
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The seed that it started with.
    pub fn seed(&self) -> u64 {
        self.log.seed
    }

    /// The moves made so far.
    pub fn moves(&self) -> impl Iterator<Item = AnyMove> {
        self.legs().flat_map(|leg| leg.moves.iter().copied())
    }

    /// Its moves between one change of the generator and the next.
    #[doc(hidden)]
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.log.legs()
    }

    /// The generator from which a bot's next move comes.
    pub fn bot_rng(&self) -> &Rng {
        &self.bot_rng
    }

    /// The generator of the bot in `seat`. It is [`bot_rng`](Episode::bot_rng), except for seat 1 of
    /// a match.
    pub fn seat_rng(&self, seat: u8) -> &Rng {
        match &self.second_rng {
            Some(rng) if seat == 1 => rng,
            _ => &self.bot_rng,
        }
    }

    /// Begins with `game`, which `seed` opened, in the memory of a `spare` log.
    pub(super) fn new(game: AnyGame, seed: u64, spare: MoveLog) -> Episode {
        let mut moves = spare.current.moves;
        moves.clear();
        let log = MoveLog { seed, earlier: Vec::new(), current: Leg { start: None, moves } };
        Episode { second_rng: second_rng(&game, seed), game, log, bot_rng: bot_rng(seed) }
    }

    /// Plays the last leg of `log` again.
    pub(super) fn from_log(setup: &AnySetup, log: MoveLog) -> Episode {
        let game = log.current.end(setup, log.seed).expect("a log holds only accepted moves");
        Episode { second_rng: second_rng(&game, log.seed), game, bot_rng: bot_rng(log.seed), log }
    }

    pub(super) fn into_log(self) -> MoveLog {
        self.log
    }

    #[inline]
    pub(super) fn play(&mut self, mv: AnyMove) -> Result<(), Refusal> {
        self.game.try_play(mv, &mut Silence)?;
        self.log.current.moves.push(mv);
        Ok(())
    }

    /// The move that `bot` would make, unless the game is over.
    #[inline]
    pub(super) fn suggest(&mut self, bot: &impl Bot<AnyGame>) -> Option<AnyMove> {
        let second = self.second_rng.as_mut().filter(|_| self.game.seat() == 1);
        let rng = second.unwrap_or(&mut self.bot_rng);
        self.game.outcome().is_none().then(|| bot.choose(View::of(&self.game), rng))
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.game.reseed(seed);
        self.bot_rng = bot_rng(seed);
        self.second_rng = second_rng(&self.game, seed);
        let next = Leg { start: Some(Box::new(self.game.clone())), moves: Vec::new() };
        let ended = std::mem::replace(&mut self.log.current, next);
        if !ended.moves.is_empty() {
            self.log.earlier.push(ended);
        }
    }

    /// Its state, for a checkpoint.
    pub fn save(&self) -> SavedEpisode {
        SavedEpisode {
            log: self.log.save(self.game.setup()),
            bot_rng: self.bot_rng.state(),
            second_rng: self.second_rng.as_ref().map(Rng::state),
        }
    }

    /// The episode that was saved, given its level.
    pub fn restore(setup: &AnySetup, saved: &SavedEpisode) -> Result<Episode, EnvError> {
        let episode = Episode::from_log(setup, MoveLog::restore(setup, &saved.log)?);
        Ok(Episode {
            bot_rng: Rng::from_state(saved.bot_rng),
            second_rng: saved.second_rng.map(Rng::from_state),
            ..episode
        })
    }
}

fn second_rng(game: &AnyGame, seed: u64) -> Option<Rng> {
    game.setup().has_opponent().then(|| seat_rng(seed, 1))
}

impl MoveLog {
    fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.earlier.iter().chain([&self.current])
    }

    pub(super) fn save(&self, setup: &AnySetup) -> SavedLog {
        let save = |leg: &Leg| SavedLeg {
            start: leg.start.as_ref().map(|game| game.save()),
            codes: leg.moves.iter().map(|&mv| AnyGame::move_code(setup, mv)).collect(),
        };
        SavedLog { seed: self.seed, legs: self.legs().map(save).collect() }
    }

    pub(super) fn restore(setup: &AnySetup, saved: &SavedLog) -> Result<MoveLog, EnvError> {
        let malformed = || EnvError::invalid("not a saved game of this setup");
        let legs = saved.legs.iter().map(|leg| leg.restore(setup, saved.seed));
        let mut earlier: Vec<Leg> = legs.collect::<Option<_>>().ok_or_else(malformed)?;
        let current = earlier.pop().ok_or_else(malformed)?;
        Ok(MoveLog { seed: saved.seed, earlier, current })
    }
}

impl Leg {
    /// The game after the last move, if all are accepted.
    fn end(&self, setup: &AnySetup, seed: u64) -> Option<AnyGame> {
        let mut game = self.start.as_deref().cloned().unwrap_or_else(|| AnyGame::new(setup, seed));
        for &mv in &self.moves {
            game.play(mv).ok()?;
        }
        Some(game)
    }
}

impl SavedLeg {
    fn restore(&self, setup: &AnySetup, seed: u64) -> Option<Leg> {
        let start = self.start.as_ref().map(|bytes| AnyGame::restore(setup, bytes).map(Box::new));
        let moves = self.codes.iter().map(|&code| AnyGame::move_from_code(setup, code));
        let leg = Leg { start: start.transpose().ok()?, moves: moves.collect::<Option<_>>()? };
        leg.end(setup, seed)?;
        Some(leg)
    }
}
