//! One environment: an endless run of episodes.

use popcade_core::{Rng, Silence};
use popcade_games::{AnyGame, AnyMove, Engine, Refusal, View};
use serde::{Deserialize, Serialize};

use super::episode::{MoveLog, SavedEpisode, SavedLog};
use super::{EnvConfig, EnvError, Episode, Image, Observation, OnIllegal};
use crate::Bot;

/// One game after another, played by numbered actions. A clone has the same future until it is
/// [reseeded](Env::reseed).
///
/// In a match, each action and observation is that of the seat to move, which may move again.
#[derive(Clone, Debug)]
pub struct Env {
    config: EnvConfig,
    episode: Episode,
    level: usize,
    previous: Option<Previous<MoveLog>>,
    /// Draws levels and seeds.
    dealer: Rng,
    illegal_in_a_row: u32,
    is_over: bool,
}

/// The episode before, whose game is played again if it is asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Previous<Log> {
    log: Log,
    level: usize,
}

/// The whole state of an [`Env`] but its configuration, to be stored with serde.
// Python's pickles hold these fields by position, as they do those of the parts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedEnv {
    episode: SavedEpisode,
    level: usize,
    previous: Option<Previous<SavedLog>>,
    dealer: [u64; 4],
    illegal_in_a_row: u32,
    is_over: bool,
}

/// What came of an action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The weighted sum of the reward's terms.
    pub reward: f64,
    /// In a match, the same for the seat that did not take the action.
    pub opponent_reward: f64,
    /// Whether the game ended, or was forfeited. Running out of moves ends it.
    pub terminated: bool,
    /// Whether the episode was given up after too many illegal actions.
    pub truncated: bool,
}

impl Env {
    /// Starts an episode of the level with this index, or else of one that is drawn.
    ///
    /// Its game has `seed` itself, which also fixes the level and seed of every later episode. A
    /// seed whose game is over as it opens is passed over.
    pub fn new(config: &EnvConfig, seed: u64, level: Option<usize>) -> Result<Env, EnvError> {
        let mut dealer = dealer_of(seed);
        let deal = Deal::draw(config, &mut dealer, Some(seed), level)?;
        Ok(Env {
            config: config.clone(),
            episode: Episode::new(deal.game, deal.seed, MoveLog::default()),
            level: deal.level,
            previous: None,
            dealer,
            illegal_in_a_row: 0,
            is_over: false,
        })
    }

    /// Starts the next episode, of the level with this index or else of one that is drawn.
    pub fn reset(&mut self, level: Option<usize>) -> Result<(), EnvError> {
        let deal = Deal::draw(&self.config, &mut self.dealer, None, level)?;
        let spare = self.previous.take().map(|previous| previous.log).unwrap_or_default();
        let ended = std::mem::replace(&mut self.episode, Episode::new(deal.game, deal.seed, spare));
        self.previous = Some(Previous { log: ended.into_log(), level: self.level });
        self.level = deal.level;
        self.illegal_in_a_row = 0;
        self.is_over = false;
        Ok(())
    }

    /// Plays a move to the end of its cascade.
    #[inline]
    pub fn step(&mut self, action: i64) -> Result<Step, EnvError> {
        if self.is_over {
            return Err(EnvError::ResetNeeded);
        }
        let mv = self.config.encoding().move_of(action)?;
        let settings = &*self.config.0;
        let step = match (settings.reward.earn(&mut self.episode, mv), settings.on_illegal) {
            (Ok([reward, opponent_reward]), _) => {
                self.illegal_in_a_row = 0;
                let terminated = self.game().outcome().is_some();
                Step { reward, opponent_reward, terminated, truncated: false }
            }
            (Err(refusal), OnIllegal::Raise) => return Err(self.illegal(mv, refusal)),
            (Err(_), rule) => {
                let count = self.illegal_in_a_row.saturating_add(1);
                self.illegal_in_a_row = count;
                let terminated = rule == OnIllegal::End;
                let truncated = matches!(rule, OnIllegal::Ignore(most) if count >= most);
                let [reward, opponent_reward] = settings.reward.of_illegal(self.game(), terminated);
                Step { reward, opponent_reward, terminated, truncated }
            }
        };
        self.is_over = step.terminated || step.truncated;
        Ok(step)
    }

    /// What the agent is shown now.
    pub fn observe(&self) -> Observation {
        let mut observation = Observation::with_capacity(self.config.encoding(), 1);
        self.append_observation(&mut observation);
        observation
    }

    /// What `seat` of a match is shown now. It has no legal action unless it is to move.
    pub fn observe_as(&self, seat: u8) -> Observation {
        let mut observation = Observation::with_capacity(self.config.encoding(), 1);
        self.config.0.writers[self.level].append_for(View::of(self.game()), seat, &mut observation);
        observation
    }

    /// A picture of the observation; in a match, of seat 0's.
    pub fn render(&self) -> Image {
        Image::of(self.config.encoding(), &self.observe_as(0))
    }

    /// The action that `bot` would take, unless the game is over. Following a bot from the start
    /// plays the game that a playtest or a recording of that seed has.
    #[inline]
    pub fn suggest(&mut self, bot: &impl Bot<AnyGame>) -> Option<i64> {
        self.config.encoding().action_of(self.episode.suggest(bot)?)
    }

    /// Sends the rest of this episode, and all that follow, another way. Nothing in sight changes.
    pub fn reseed(&mut self, seed: u64) {
        self.episode.reseed(seed);
        self.dealer = dealer_of(seed);
    }

    /// What it plays by.
    #[inline]
    pub fn config(&self) -> &EnvConfig {
        &self.config
    }

    /// The episode's level, as an index into [`EnvConfig::levels`].
    #[inline]
    pub fn level(&self) -> usize {
        self.level
    }

    /// The episode's game, with all that is hidden from the agent.
    #[inline]
    pub fn game(&self) -> &AnyGame {
        self.episode.game()
    }

    /// This episode so far.
    pub fn episode(&self) -> &Episode {
        &self.episode
    }

    /// The episode before this one.
    pub fn previous_episode(&self) -> Option<Episode> {
        let Previous { log, level } = self.previous.as_ref()?;
        Some(Episode::from_log(&self.config.0.writers[*level].level, log.clone()))
    }

    /// Whether the episode has terminated or been truncated.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The illegal actions of this episode since its last move.
    #[inline]
    pub fn illegal_in_a_row(&self) -> u32 {
        self.illegal_in_a_row
    }

    /// Its state, for a checkpoint.
    pub fn save(&self) -> SavedEnv {
        let previous = self.previous.as_ref().map(|&Previous { ref log, level }| Previous {
            log: log.save(&self.config.0.writers[level].level),
            level,
        });
        SavedEnv {
            episode: self.episode.save(),
            level: self.level,
            previous,
            dealer: self.dealer.state(),
            illegal_in_a_row: self.illegal_in_a_row,
            is_over: self.is_over,
        }
    }

    /// The environment that was saved, given the configuration that it had.
    pub fn restore(config: &EnvConfig, saved: &SavedEnv) -> Result<Env, EnvError> {
        let previous = match saved.previous {
            Some(Previous { ref log, level }) => {
                Some(Previous { log: MoveLog::restore(config.level(level)?, log)?, level })
            }
            None => None,
        };
        Ok(Env {
            config: config.clone(),
            episode: Episode::restore(config.level(saved.level)?, &saved.episode)?,
            level: saved.level,
            previous,
            dealer: Rng::from_state(saved.dealer),
            illegal_in_a_row: saved.illegal_in_a_row,
            is_over: saved.is_over,
        })
    }

    #[inline]
    pub(super) fn append_observation(&self, observation: &mut Observation) {
        self.config.0.writers[self.level].append(View::of(self.game()), observation);
    }

    /// Refuses an action that is out of range, or that is illegal where that is an error.
    #[inline]
    pub(super) fn check(&self, action: i64) -> Result<(), EnvError> {
        let mv = self.config.encoding().move_of(action)?;
        let must_be_legal = self.config.0.on_illegal == OnIllegal::Raise && !self.is_over;
        if must_be_legal && !self.game().legal_moves().contains(&mv) {
            let played = self.game().clone().try_play(mv, &mut Silence);
            played.map_err(|refusal| self.illegal(mv, refusal))?;
        }
        Ok(())
    }

    fn illegal(&self, mv: AnyMove, refusal: Refusal) -> EnvError {
        EnvError::Illegal { number: self.game().moves_played() + 1, mv, refusal }
    }
}

fn dealer_of(seed: u64) -> Rng {
    Rng::new(seed ^ u64::from_be_bytes(*b"a dealer"))
}

/// A game that has a move to make.
struct Deal {
    game: AnyGame,
    seed: u64,
    level: usize,
}

impl Deal {
    fn draw(
        config: &EnvConfig,
        dealer: &mut Rng,
        mut first_seed: Option<u64>,
        level: Option<usize>,
    ) -> Result<Deal, EnvError> {
        const TRIES: usize = 100;
        let level = level.unwrap_or_else(|| dealer.below(config.levels().len() as u32) as usize);
        let setup = config.level(level)?;
        for _ in 0..TRIES {
            // Seeds of 53 bits survive JSON and floats.
            let seed = first_seed.take().unwrap_or_else(|| dealer.next_u64() >> 11);
            let game = AnyGame::new(setup, seed);
            if game.outcome().is_none() {
                return Ok(Deal { game, seed, level });
            }
        }
        Err(EnvError::Invalid(format!(
            "level {level} is over before its first move, on {TRIES} seeds in a row"
        )))
    }
}
