//! Recording many games that a bot plays.

use std::io::Write;

use popcade_core::Silence;
use popcade_games::{Engine, View};
use popcade_lab::{Bot, Progress, bot_rng, parallel};

use super::{PlayError, Recorder};

/// Games of consecutive seeds. The replay does not depend on the number of threads.
pub struct Batch<'a, E: Engine, B> {
    /// Moves that every game starts with.
    pub script: &'a [E::Move],
    /// Who plays on from there, if anyone.
    pub bot: Option<&'a B>,
    /// The number of games.
    pub games: u64,
    /// The number of moves at which the bot gives a game up.
    pub most_moves: u32,
    /// 0 for one on each core.
    pub threads: usize,
    /// Whether a move takes the bot so long that games are best shared out one by one.
    pub is_slow: bool,
    /// Counts games. Once it is cancelled, the game in hand is given up and no more are started.
    pub progress: &'a Progress,
}

impl<E: Engine, B: Bot<E>> Batch<'_, E, B> {
    /// Plays out the game that `recorder` has started, and then the others, showing each to
    /// `report` when it is over.
    pub fn record<W: Write, Error: From<PlayError>>(
        &self,
        recorder: &mut Recorder<E, W>,
        mut report: impl FnMut(&Recorder<E, W>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        const MOVES_PER_JOB: u64 = 4096;
        let (setup, first_seed) = (recorder.history().setup().clone(), recorder.history().seed());
        let seed_of = |game: u64| first_seed.wrapping_add(game);
        self.progress.expect(self.games);
        let mut record = |recorder: &mut Recorder<E, W>, game: u64, planned: Option<&[E::Move]>| {
            if game > 0 {
                recorder.start_next(seed_of(game)).map_err(PlayError::from)?;
            }
            match planned {
                Some(moves) => {
                    moves.iter().try_for_each(|&mv| recorder.play_with(mv, &mut Silence))?
                }
                None => {
                    self.play_out(recorder, seed_of(game), Recorder::game, |recorder, mv| {
                        recorder.play_with(mv, &mut Silence)
                    })?
                }
            }
            self.progress.advance(1);
            report(recorder)
        };
        record(recorder, 0, None)?;
        let is_wanted = |_: &u64| !self.progress.is_cancelled();
        if self.threads == 1 {
            return (1..self.games)
                .take_while(is_wanted)
                .try_for_each(|game| record(recorder, game, None));
        }
        // Other threads only choose the moves, which this one then plays into the replay.
        let moves_per_game = u64::from(recorder.game().moves_played()) + 16;
        let per_job = if self.is_slow { 1 } else { MOVES_PER_JOB.div_ceil(moves_per_game) };
        let plan = |job: u64| {
            let games =
                (1 + job * per_job..self.games).take(per_job as usize).take_while(is_wanted);
            games.map(|game| (game, self.plan(&setup, seed_of(game)))).collect::<Vec<_>>()
        };
        let jobs = self.games.saturating_sub(1).div_ceil(per_job);
        let recorded = parallel::in_order(jobs, self.threads, plan, |games| {
            games.iter().try_for_each(|(game, moves)| match is_wanted(game) {
                true => record(recorder, *game, Some(moves)).map_err(Some),
                false => Err(None),
            })?;
            if self.progress.is_cancelled() { Err(None) } else { Ok(()) }
        });
        recorded.or_else(|error| error.map_or(Ok(()), Err))
    }

    /// The moves of a game, up to and including one that is refused.
    fn plan(&self, setup: &E::Setup, seed: u64) -> Vec<E::Move> {
        let mut moves = Vec::new();
        let play = |game: &mut E, mv| {
            moves.push(mv);
            game.play(mv).map_err(PlayError::from)
        };
        self.play_out(&mut E::new(setup, seed), seed, |game| game, play).ok();
        moves
    }

    #[inline]
    fn play_out<T>(
        &self,
        player: &mut T,
        seed: u64,
        game_of: impl Fn(&T) -> &E,
        mut play: impl FnMut(&mut T, E::Move) -> Result<(), PlayError>,
    ) -> Result<(), PlayError> {
        self.script.iter().try_for_each(|&mv| play(player, mv))?;
        let Some(bot) = self.bot else { return Ok(()) };
        let mut rng = bot_rng(seed);
        loop {
            let game = game_of(player);
            let is_over = game.outcome().is_some() || game.moves_played() >= self.most_moves;
            if is_over || self.progress.is_cancelled() {
                return Ok(());
            }
            let mv = bot.choose(View::of(game), &mut rng);
            play(player, mv)?;
        }
    }
}
