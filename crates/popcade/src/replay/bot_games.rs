//! Playing many games into a recorder, with other threads playing, encoding and packing them.
//!
//! The recorder still decides where each chunk ends, so the bytes are those that one thread writes.

use std::io::Write;

use popcade_core::{Input, Silence};
use popcade_games::{Engine, Rules};
use popcade_lab::{Bot, ForfeitedGame, Player, Progress, parallel};
use popcade_replay::GameEncoder;

use super::recorder::{PlayedGame, end_of};
use super::{PlayError, Recorder};

const MOVES_PER_JOB: u64 = 4096;
const USUAL_MOVES: usize = 32;
/// However long the games turn out, a job holds no more than this.
const MOST_MOVES_PER_JOB: usize = 1 << 14;
const MOST_BYTES_PER_JOB: usize = 1 << 20;

/// Games of consecutive seeds. The replay does not depend on the number of threads.
pub(crate) struct BotGames<'a, E: Engine, B: ?Sized> {
    /// Moves that every game starts with.
    pub(crate) script: &'a [E::Move],
    /// Who plays on from there, if anyone.
    pub(crate) bot: Option<&'a B>,
    /// Who has seat 1 of a match, if not the same bot.
    pub(crate) opponent: Option<&'a B>,
    /// The number of games.
    pub(crate) games: u64,
    /// The number of moves at which the bot gives a game up.
    pub(crate) most_moves: u32,
    /// 0 for one on each core.
    pub(crate) threads: usize,
    /// Whether a move takes the bot so long that games are best shared out one by one.
    pub(crate) is_slow: bool,
    /// Counts games. Once it is cancelled, the game in hand is given up and no more are started.
    pub(crate) progress: &'a Progress,
}

/// A game, as far as it has been played away from the recorder.
struct Plan<'a, E: Engine, B: ?Sized> {
    seed: u64,
    moves: Vec<E::Move>,
    /// The bot as it stands after them.
    player: Option<Player<'a, B>>,
    /// The whole game, if they are all its moves. The recorder then need not play them again.
    played: Option<PlayedGame<E>>,
}

impl<'a, E: Engine, B: Bot<E> + ?Sized> BotGames<'a, E, B> {
    /// Plays out the game that `recorder` has started, and then the others, showing each to
    /// `report` when it is over or forfeited. So that memory is bounded, the recorder's history keeps no move.
    pub(crate) fn record<W: Write, Error: From<PlayError>>(
        &self,
        recorder: &mut Recorder<E, W>,
        mut report: impl FnMut(&Recorder<E, W>, Option<&ForfeitedGame>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let first_seed = recorder.history().seed();
        let seed_of = |game: u64| first_seed.wrapping_add(game);
        let mut report = |recorder: &Recorder<E, W>, player: Option<Player<'a, B>>| {
            self.progress.advance(1);
            // A bot that was cut short is not to blame.
            let player = player.filter(|_| !self.progress.is_cancelled());
            report(recorder, player.as_ref().and_then(Player::forfeited))
        };
        self.progress.expect(self.games);
        let player = self.play_out(recorder, self.unplayed(first_seed))?;
        report(recorder, player)?;
        if self.threads == 1 {
            for game in (1..self.games).take_while(|_| !self.progress.is_cancelled()) {
                let player = self.record_next(recorder, self.unplayed(seed_of(game)))?;
                report(recorder, player)?;
            }
            return Ok(());
        }

        let setup = recorder.history().setup().clone();
        let options = recorder.writer().options().clone();
        let packer = recorder.writer().share_packing();
        let moves_per_game = u64::from(recorder.game().moves_played()) + 16;
        let per_job = if self.is_slow { 1 } else { MOVES_PER_JOB.div_ceil(moves_per_game) };
        let jobs = self.games.saturating_sub(1).div_ceil(per_job);
        let work = |job: u64| {
            packer.pack_waiting();
            let mut encoder = GameEncoder::new(setup.legend(), &options, MOST_BYTES_PER_JOB);
            let mut room = MOST_MOVES_PER_JOB;
            let mut plans = Vec::with_capacity(per_job as usize);
            for game in (1 + job * per_job..self.games).take(per_job as usize) {
                let plan = self.plan(&setup, seed_of(game), room, &mut encoder);
                room = room.saturating_sub(plan.moves.len());
                plans.push(plan);
            }
            plans
        };
        // An error of `None` only stops the threads.
        let recorded = parallel::in_order(jobs, self.threads, work, |plans| {
            plans.into_iter().try_for_each(|plan| {
                if self.progress.is_cancelled() {
                    return Err(None);
                }
                let player =
                    self.record_next(recorder, plan).map_err(|error| Some(error.into()))?;
                report(recorder, player).map_err(Some)
            })
        });
        recorded.or_else(|error| error.map_or(Ok(()), Err))
    }

    fn unplayed(&self, seed: u64) -> Plan<'a, E, B> {
        Plan { seed, moves: self.script.to_vec(), player: self.player(seed), played: None }
    }

    /// Plays the game of `seed` until it has `most` moves, or up to and including one that is refused.
    fn plan(
        &self,
        setup: &E::Setup,
        seed: u64,
        most: usize,
        encoder: &mut GameEncoder,
    ) -> Plan<'a, E, B> {
        let mut plan = self.unplayed(seed);
        plan.moves.reserve(USUAL_MOVES);
        let mut game = E::start(setup, seed, encoder.begin_move(None));
        encoder.end_move(None);
        let mut is_accepted = plan.moves.iter().all(|&mv| play_into(encoder, &mut game, mv));
        let mut is_whole = false;
        while is_accepted && !is_whole && plan.moves.len() < most {
            match self.choose(&game, &mut plan.player) {
                Some(mv) => {
                    plan.moves.push(mv);
                    is_accepted = play_into(encoder, &mut game, mv);
                }
                None => is_whole = true,
            }
        }
        let moves = encoder.take_game().filter(|_| is_whole);
        plan.played = moves.map(|moves| PlayedGame { end: end_of(&game), game, moves });
        plan
    }

    fn record_next<W: Write>(
        &self,
        recorder: &mut Recorder<E, W>,
        mut plan: Plan<'a, E, B>,
    ) -> Result<Option<Player<'a, B>>, PlayError> {
        let is_recorded = recorder.start_next_as(plan.seed, plan.played.take())?;
        if is_recorded { Ok(plan.player) } else { self.play_out(recorder, plan) }
    }

    /// Gives back the bot, as it stands at the end.
    fn play_out<W: Write>(
        &self,
        recorder: &mut Recorder<E, W>,
        Plan { moves, mut player, .. }: Plan<'a, E, B>,
    ) -> Result<Option<Player<'a, B>>, PlayError> {
        let mut planned = moves.into_iter();
        while let Some(mv) = planned.next().or_else(|| self.choose(recorder.game(), &mut player)) {
            recorder.play_with(mv, &mut Silence)?;
            recorder.forget_moves();
        }
        Ok(player)
    }

    /// The bot at the start of the game of `seed`.
    fn player(&self, seed: u64) -> Option<Player<'a, B>> {
        self.bot.map(|bot| Player::new(bot, seed).against(self.opponent.unwrap_or(bot), 1))
    }

    /// The bot's move, unless it is to stop.
    #[inline]
    fn choose(&self, game: &E, player: &mut Option<Player<'a, B>>) -> Option<E::Move> {
        if game.moves_played() >= self.most_moves || self.progress.is_cancelled() {
            return None;
        }
        player.as_mut()?.choose(game)
    }
}

/// Plays a move into `encoder`, and says whether it was accepted.
#[inline]
fn play_into<E: Engine>(encoder: &mut GameEncoder, game: &mut E, mv: E::Move) -> bool {
    let seat = game.seat();
    let is_accepted = game.play_with(mv, encoder.begin_move(Some(seat))).is_ok();
    let input = is_accepted.then(|| Input::new(seat, E::move_code(game.setup(), mv)));
    encoder.end_move(input);
    is_accepted
}
