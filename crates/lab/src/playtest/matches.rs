//! Playtests of a game for two, in which the bot that is tested changes seat each game.

use std::marker::PhantomData;

use popcade_core::Rng;
use popcade_games::{AnyGame, AnyMove, View, versus};
use serde::Serialize;

use super::counts::Counts;
use super::playable::Playable;
use crate::stats::wilson_interval;
use crate::{Bot, Forfeit};

const OF_THE_LEVEL: &str = "a playtest plays only its own level";

/// How a bot's matches ended. Its keys stand beside those of the [`Report`](super::Report), whose
/// `wins` and `pass_rate` are the bot's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchResults {
    /// The other bot's name.
    pub opponent: String,
    /// The matches that the opponent won.
    pub losses: u64,
    /// Their share of all matches.
    pub loss_rate: f64,
    /// Wilson's 95% interval for that.
    pub loss_rate_interval: [f64; 2],
    /// The matches that nobody won.
    pub draws: u64,
    /// Their share of all matches.
    pub draw_rate: f64,
    /// Wilson's 95% interval for that.
    pub draw_rate_interval: [f64; 2],
    /// The bot's wins from seat 0, and from seat 1.
    pub wins_by_seat: [u64; 2],
    /// The mean length of a match on its own clock.
    pub mean_seconds: f64,
}

impl MatchResults {
    pub(super) fn of(opponent: &str, counts: &Counts) -> MatchResults {
        let per_game = |count: u64| count as f64 / counts.games.max(1) as f64;
        let draws = counts.stalemates.min(counts.games);
        let losses = (counts.games - draws).saturating_sub(counts.wins);
        MatchResults {
            opponent: opponent.into(),
            losses,
            loss_rate: per_game(losses),
            loss_rate_interval: wilson_interval(losses, counts.games),
            draws,
            draw_rate: per_game(draws),
            draw_rate_interval: wilson_interval(draws, counts.games),
            wins_by_seat: [0, 1].map(|seat| counts.wins_by_seat.get(seat).copied().unwrap_or(0)),
            mean_seconds: per_game(counts.frames) / f64::from(versus::timing::FRAMES_PER_SECOND),
        }
    }
}

/// A bot of one game as a bot of any, so that it can meet an opponent that is chosen at run time.
pub(super) struct AsAnyBot<'a, L, B>(&'a B, PhantomData<L>);

impl<'a, L, B> AsAnyBot<'a, L, B> {
    pub(super) fn new(bot: &'a B) -> AsAnyBot<'a, L, B> {
        AsAnyBot(bot, PhantomData)
    }
}

impl<L: Playable, B: Bot<L::Game>> Bot<AnyGame> for AsAnyBot<'_, L, B> {
    fn choose(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> AnyMove {
        L::any_move(self.0.choose(L::own_view(view).expect(OF_THE_LEVEL), rng))
    }

    fn try_choose(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> Result<AnyMove, Forfeit> {
        self.0.try_choose(L::own_view(view).expect(OF_THE_LEVEL), rng).map(L::any_move)
    }
}
