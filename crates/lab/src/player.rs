//! A bot playing one game.

use popcade_core::{Rng, Silence};
use popcade_games::{Engine, IllegalMove, RefusalKind, Rules, View};

use crate::{Bot, Forfeit, ForfeitedGame, bot_rng, seat_rng};

/// A bot in the game of one seed, with the generator that it gets there. It makes the moves that
/// playtests and `popcade record` make with that bot and seed.
///
/// It plays every seat, unless it has an [opponent](Player::against). In a match each of the two
/// seats has a generator of its own.
#[derive(Debug)]
pub struct Player<'a, B: ?Sized> {
    bot: &'a B,
    seed: u64,
    rng: Rng,
    /// Another bot, and the seat that it has.
    opponent: Option<(&'a B, u8)>,
    /// The generator of seat 1 of a match, once that has moved.
    second_rng: Option<Rng>,
    /// What is left of the bot's plan, with the next move last; `None` until it has been asked.
    plan: Option<Vec<PlannedMove>>,
    forfeited: Option<Box<ForfeitedGame>>,
}

#[derive(Debug)]
struct PlannedMove {
    /// The saved game that it is meant for.
    before: Vec<u8>,
    code: u32,
}

/// A bot chose a move that the game refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bot chose `{choice}` as move {number} of the game with seed {seed}, but {reason}")]
#[non_exhaustive]
pub struct BadChoice {
    /// The game's seed.
    pub seed: u64,
    /// The move's number, from 1.
    pub number: u32,
    /// The move, as text.
    pub choice: String,
    /// Why it was refused.
    pub reason: IllegalMove,
    /// The way in which it is wrong.
    pub kind: RefusalKind,
}

impl<'a, B: ?Sized> Player<'a, B> {
    /// `bot`, at the start of the game of `seed`.
    #[inline]
    pub fn new(bot: &'a B, seed: u64) -> Player<'a, B> {
        Player {
            bot,
            seed,
            rng: bot_rng(seed),
            opponent: None,
            second_rng: None,
            plan: None,
            forfeited: None,
        }
    }

    /// Gives `seat` of a match to `opponent`. It has no seat in any other game.
    #[inline]
    #[must_use]
    pub fn against(self, opponent: &'a B, seat: u8) -> Player<'a, B> {
        Player { opponent: Some((opponent, seat)), ..self }
    }

    /// Its next move, for the caller to play or record; `None` once the game is over or
    /// [forfeited](Player::forfeited).
    #[inline]
    pub fn choose<E: Engine>(&mut self, game: &E) -> Option<E::Move>
    where
        B: Bot<E>,
    {
        if game.outcome().is_some() || self.forfeited.is_some() {
            return None;
        }
        let view = View::of(game);
        if game.setup().has_opponent() {
            let choice = self.choose_in_match(view);
            return self.unless_forfeit(view, choice);
        }
        let plan =
            self.plan.get_or_insert_with(|| lay_out(game, self.bot.plan(view, &mut self.rng)));
        if let Some(next) = plan.pop() {
            if next.before == game.save() {
                return E::move_from_code(game.setup(), next.code);
            }
            plan.clear();
        }
        let choice = self.bot.try_choose(view, &mut self.rng);
        self.unless_forfeit(view, choice)
    }

    /// Where and why a bot gave the game up, if one has.
    #[inline]
    pub fn forfeited(&self) -> Option<&ForfeitedGame> {
        self.forfeited.as_deref()
    }

    #[inline]
    fn unless_forfeit<E: Engine>(
        &mut self,
        view: View<'_, E>,
        choice: Result<E::Move, Forfeit>,
    ) -> Option<E::Move> {
        match choice {
            Ok(mv) => Some(mv),
            Err(forfeit) => {
                let number = view.moves_played() + 1;
                let game = ForfeitedGame { seed: self.seed, number, seat: view.seat(), forfeit };
                self.forfeited = Some(Box::new(game));
                None
            }
        }
    }

    /// No plan outlasts an opponent's move, so none is asked for.
    fn choose_in_match<E: Engine>(&mut self, view: View<'_, E>) -> Result<E::Move, Forfeit>
    where
        B: Bot<E>,
    {
        let bot = match self.opponent {
            Some((opponent, seat)) if seat == view.seat() => opponent,
            _ => self.bot,
        };
        let rng = match view.seat() {
            0 => &mut self.rng,
            seat => self.second_rng.get_or_insert_with(|| seat_rng(self.seed, seat)),
        };
        bot.try_choose(view, rng)
    }

    /// Plays `game` to its end, or to a forfeit.
    #[inline]
    pub fn play_out<E: Engine>(&mut self, game: &mut E) -> Result<(), BadChoice>
    where
        B: Bot<E>,
    {
        self.play_while(game, |_| true)
    }

    /// Plays `game` to its end, or until `goes_on`, which is asked before each move, says no.
    #[inline]
    pub fn play_while<E: Engine>(
        &mut self,
        game: &mut E,
        mut goes_on: impl FnMut(&E) -> bool,
    ) -> Result<(), BadChoice>
    where
        B: Bot<E>,
    {
        while goes_on(game)
            && let Some(choice) = self.choose(game)
        {
            if let Err(refusal) = game.try_play(choice, &mut Silence) {
                let number = game.moves_played() + 1;
                let choice = choice.to_string();
                let kind = refusal.kind();
                let reason = refusal.into();
                return Err(BadChoice { seed: self.seed, number, choice, reason, kind });
            }
        }
        Ok(())
    }
}

/// Pairs each move with the game that it should find, up to the first that would be refused.
fn lay_out<E: Engine>(game: &E, moves: Vec<E::Move>) -> Vec<PlannedMove> {
    let mut plan = Vec::new();
    if moves.is_empty() {
        return plan;
    }
    let mut game = game.clone();
    for mv in moves {
        let before = game.save();
        if game.play(mv).is_err() {
            break;
        }
        plan.push(PlannedMove { before, code: E::move_code(game.setup(), mv) });
    }
    plan.reverse();
    plan
}
