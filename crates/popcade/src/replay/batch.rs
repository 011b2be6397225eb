//! Recording games that a bot or a list of moves plays.

mod results;

use std::io::Write;

use popcade_games::{AnyGame, AnyMove, AnySetup, TextError};
use popcade_lab::{AnyBot, Bot, Progress, StandardBot};

use super::bot_games::BotGames;
use super::{History, Options, PlayError, Recorder, play_script};
pub use results::{BatchResult, GameResult};

/// Games of one setup and consecutive seeds, to be played and recorded in flat memory.
///
/// ```
/// use popcade::bots::StandardBot;
/// use popcade::replay::{Batch, Options, Reader};
///
/// let mut file = Vec::new();
/// let batch = Batch::new(&"maid".parse()?, 7).bot(StandardBot::Random).games(20);
/// println!("{}", batch.record(&mut file, Options::new())?);
/// assert_eq!(Reader::from_bytes(file)?.seek_game(19)?.seed(), Some(26));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    start: History<AnyGame>,
    script: Vec<AnyMove>,
    bot: Option<AnyBot>,
    opponent: Option<AnyBot>,
    games: u64,
    max_moves: u32,
    threads: usize,
    progress: Progress,
}

impl Batch {
    /// One game of `setup` and `seed`, in which nobody moves until there is a bot or a script.
    pub fn new(setup: &AnySetup, seed: u64) -> Batch {
        Batch::resume(History::new(setup, seed))
    }

    /// As [`Batch::new`], but the first game has already gone as `history` did.
    pub fn resume(history: History<AnyGame>) -> Batch {
        Batch {
            start: history,
            script: Vec::new(),
            bot: None,
            opponent: None,
            games: 1,
            max_moves: u32::MAX,
            threads: 1,
            progress: Progress::new(),
        }
    }

    /// Starts each game with these moves, in the form that [`play_script`] reads. They are tried
    /// on the first game now, so that a mistake is found before anything is written.
    pub fn script(self, script: &str) -> Result<Batch, TextError> {
        Ok(Batch { script: play_script(&mut self.start.game(), script)?, ..self })
    }

    /// Has `bot` play each game out, after any script.
    pub fn bot(self, bot: StandardBot) -> Batch {
        self.played_by(bot.into())
    }

    /// As [`bot`](Batch::bot), for a bot that may be one of your own. A game that it forfeits is
    /// recorded as far as it went, and the rest go on.
    pub fn played_by(self, bot: AnyBot) -> Batch {
        Batch { bot: Some(bot), ..self }
    }

    /// Gives seat 1 of a match to `opponent`, where the bot would have played both seats. Other
    /// games take no notice.
    pub fn opponent(self, opponent: impl Into<AnyBot>) -> Batch {
        Batch { opponent: Some(opponent.into()), ..self }
    }

    /// The number of games, which is at least 1.
    pub fn games(self, games: u64) -> Batch {
        Batch { games: games.max(1), ..self }
    }

    /// Stops the bot once a game has this many moves.
    pub fn max_moves(self, max_moves: u32) -> Batch {
        Batch { max_moves, ..self }
    }

    /// The threads that play and encode the games: one, unless this is called, and one for each core if it is
    /// given 0. The replay does not depend on it.
    pub fn threads(self, threads: usize) -> Batch {
        Batch { threads, ..self }
    }

    /// Counts games in `progress`. If that is cancelled, the game in hand is given up, no more are
    /// started, and the replay is finished.
    pub fn progress(self, progress: &Progress) -> Batch {
        Batch { progress: progress.clone(), ..self }
    }

    /// Plays the games into a replay on `out`, which needs no buffer.
    pub fn record(&self, out: impl Write, options: Options) -> Result<BatchResult, PlayError> {
        self.record_each(out, options, |_| Ok(()))
    }

    /// As [`record`](Self::record), with a bot of your own in place of a standard one.
    pub fn record_with(
        &self,
        bot: &impl Bot<AnyGame>,
        out: impl Write,
        options: Options,
    ) -> Result<BatchResult, PlayError> {
        self.run(Some(bot), out, options, |_| Ok(()))
    }

    /// As [`record`](Self::record), and shows each game to `report` when it is over.
    pub fn record_each<Error: From<PlayError>>(
        &self,
        out: impl Write,
        options: Options,
        report: impl FnMut(GameResult<'_>) -> Result<(), Error>,
    ) -> Result<BatchResult, Error> {
        self.run(self.bot.as_ref().map(|bot| bot as _), out, options, report)
    }

    fn run<Error: From<PlayError>>(
        &self,
        bot: Option<&dyn Bot<AnyGame>>,
        out: impl Write,
        options: Options,
        mut report: impl FnMut(GameResult<'_>) -> Result<(), Error>,
    ) -> Result<BatchResult, Error> {
        let is_slow = |bot: &AnyBot| {
            matches!(bot.standard(), None | Some(StandardBot::Search(_) | StandardBot::Solo(_)))
        };
        let games = BotGames {
            script: &self.script,
            bot,
            opponent: self.opponent.as_ref().map(|opponent| opponent as _),
            games: self.games,
            most_moves: self.max_moves,
            threads: self.threads,
            is_slow: self.bot.iter().chain(&self.opponent).any(is_slow),
            progress: &self.progress,
        };
        let mut result = BatchResult::default();
        let mut recorder = Recorder::resume(out, options, &self.start).map_err(PlayError::from)?;
        games.record(&mut recorder, |played, forfeit| {
            let number = result.games;
            let seed = played.history().seed();
            let game = GameResult { number, seed, game: played.game(), forfeit };
            result.add(&game);
            report(game)
        })?;
        recorder.finish().map_err(PlayError::from)?;
        Ok(result)
    }
}
