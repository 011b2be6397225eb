//! One game in play, with its past.

mod episode;
mod hint;
mod live_replay;
mod save;

use std::sync::OnceLock;

pub use live_replay::LiveReplay;
pub use save::ResumeError;

use crate::bots::{Bot, StandardBot, View};
use crate::frame::{FrameBuilder, PlacedPiece, placed_pieces};
use crate::replay::History;
use crate::table::{Event, Silence, Table, Tracker};
use crate::{Engine, Frame, Game, Move, Refusal, RefusalKind, Rules, Setup, Status};

/// A game in play: all that a game's own loop needs, for any of the games.
///
/// It records as it goes. [`replay`](Playthrough::replay) gives the game as it was finally played,
/// without the moves that were undone, and a server can verify that.
///
/// ```
/// use popcade::replay::{Options, Source, Verdict, Verifier};
/// use popcade::{Playthrough, RefusalKind, Setup};
///
/// let level: Setup = "game = 'match3'\nmoves = 3".parse()?;
/// let mut game = Playthrough::new(&level, 7);
/// assert_eq!(game.play_text("0,0 5,5").unwrap_err().kind(), RefusalKind::NotNeighbors);
///
/// game.play(game.legal_moves()[0])?;
/// game.undo();
/// let mut game = Playthrough::resume(&level, &game.save()?)?;
/// while let Some(hint) = game.hint() {
///     println!("{hint} scores {}", game.play(hint)?.points());
/// }
///
/// let claim = Verifier::new().setup(level).seed(7).score(game.status(0).score);
/// let replay = game.replay(Options::new())?;
/// assert_eq!(claim.verify(Source::bytes(replay))?.verdict(), Verdict::Sound);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playthrough {
    game: Game,
    /// The moves since the start, or since the generator was last replaced.
    history: History<Game>,
    /// The moves before each replacement of the generator.
    earlier: Vec<History<Game>>,
    /// The moves that can be redone, the next one last.
    undone: Vec<Move>,
    /// Worked out only when a frame needs it, so that quiet play makes no events.
    tracker: OnceLock<Tracker>,
}

impl Playthrough {
    /// Starts a game.
    pub fn new(setup: &Setup, seed: u64) -> Playthrough {
        Playthrough::from_history(History::new(setup, seed))
    }

    /// Goes on from a recorded game.
    pub fn from_history(history: History<Game>) -> Playthrough {
        let game = history.game();
        Playthrough {
            game,
            history,
            earlier: Vec::new(),
            undone: Vec::new(),
            tracker: OnceLock::new(),
        }
    }

    /// Frame 0, in which the pieces are dealt. It is empty for a game that was taken up part of
    /// the way through: draw its [`pieces`](Playthrough::pieces).
    pub fn opening(&self) -> Frame {
        let mut tracker = self.first_tracker();
        let mut builder = FrameBuilder::new(&mut tracker);
        let game = self.history.first_state(&mut builder);
        Frame { outcome: game.outcome(), ..builder.finish(0) }
    }

    /// Plays a move to its end. A refused move changes nothing.
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<Frame, Refusal> {
        let mv = mv.into();
        let seat = self.game.seat();
        let mut tracker = self.tracker.take().unwrap_or_else(|| self.track_history());
        let mut builder = FrameBuilder::new(&mut tracker);
        let played = self.game.try_play(mv, &mut builder);
        let frame = builder.finish(self.history.last_move() + 1);
        self.tracker = tracker.into();
        played?;
        self.remember(mv);
        Ok(Frame { seat: Some(seat), played: Some(mv), outcome: self.game.outcome(), ..frame })
    }

    /// Plays a move as a person types it, such as `3,4 right`.
    pub fn play_text(&mut self, text: &str) -> Result<Frame, Refusal> {
        match Game::parse_move(self.setup(), text) {
            Ok(mv) => self.play(mv),
            Err(error) => Err(Refusal::new(RefusalKind::NoSuchMove, error.to_string())),
        }
    }

    /// Plays a move by its [code](Playthrough::code_of).
    pub fn play_code(&mut self, code: u32) -> Result<Frame, Refusal> {
        match Game::move_from_code(self.setup(), code) {
            Some(mv) => self.play(mv),
            None => {
                Err(Refusal::new(RefusalKind::NoSuchMove, format!("no move has the code {code}")))
            }
        }
    }

    /// Plays a move that nobody watches, at the engine's full speed.
    #[inline]
    pub fn play_quietly(&mut self, mv: impl Into<Move>) -> Result<(), Refusal> {
        let mv = mv.into();
        self.game.try_play(mv, &mut Silence)?;
        self.tracker.take();
        self.remember(mv);
        Ok(())
    }

    /// The ordinary moves that can be played now, in a fixed order. Boosters are not among them.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.game.legal_moves()
    }

    /// The number by which replays and other languages know a legal move of this level.
    pub fn code_of(&self, mv: Move) -> u32 {
        Game::move_code(self.setup(), mv)
    }

    /// A good move, by the `search` bot; `None` once the game is over. Show any
    /// [`hint_warning`](Playthrough::hint_warning) with it.
    pub fn hint(&self) -> Option<Move> {
        self.hint_by(StandardBot::SEARCH)
    }

    /// The move of `bot`, which sees what the player sees. Its chance comes from the seed and the
    /// move's number, so neither asking again nor undoing changes its mind.
    pub fn hint_by(&self, bot: StandardBot) -> Option<Move> {
        let mut rng = self.hint_rng();
        self.game.outcome().is_none().then(|| bot.choose(View::of(&self.game), &mut rng))
    }

    /// Takes back the last move, and gives it. Draw the [`pieces`](Playthrough::pieces) afresh.
    pub fn undo(&mut self) -> Option<Move> {
        self.rewind(self.history.moves().len().checked_sub(1)?);
        self.undone()
    }

    /// Takes back the last move of `seat`, and gives it. The other seats' replies go with it.
    pub fn undo_turn(&mut self, seat: u8) -> Option<Move> {
        let mut game = self.history.first_state(&mut Silence);
        let mut last_turn = None;
        for (index, &mv) in self.history.moves().iter().enumerate() {
            if game.seat() == seat {
                last_turn = Some(index);
            }
            game.play(mv).expect("a history holds only accepted moves");
        }
        self.rewind(last_turn?);
        self.undone()
    }

    /// Takes back every move. They can be redone.
    pub fn undo_all(&mut self) {
        self.rewind(0);
    }

    /// The move that [`redo`](Playthrough::redo) would play. Playing any other forgets it.
    pub fn undone(&self) -> Option<Move> {
        self.undone.last().copied()
    }

    /// Plays again the move that was undone last.
    pub fn redo(&mut self) -> Option<Frame> {
        self.play(self.undone()?).ok()
    }

    /// Replaces the game's generator, so that a copy of the game meets other luck.
    ///
    /// Undo stops here, and pieces get new ids. The replay starts another game here, from the
    /// table as it stands, so it is sound but supports no claim of a seed.
    pub fn reseed(&mut self, seed: u64) {
        self.game.reseed(seed);
        let onward = History::taken_up(&self.game, self.seed());
        let ended = std::mem::replace(&mut self.history, onward);
        if !ended.moves().is_empty() {
            self.earlier.push(ended);
        }
        self.undone.clear();
        self.tracker.take();
    }

    /// How the game stands for `seat`, which is 0 in a game for one.
    pub fn status(&self, seat: u8) -> Status {
        Status::of(&self.game, seat)
    }

    /// Every piece on the table, from the back to the front.
    pub fn pieces(&self) -> Vec<PlacedPiece> {
        placed_pieces(self.tracker.get_or_init(|| self.track_history()))
    }

    /// The engine's own game, for what only one of the games has.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The level.
    pub fn setup(&self) -> &Setup {
        self.game.setup()
    }

    /// The seed that it started with.
    pub fn seed(&self) -> u64 {
        self.history.seed()
    }

    /// The moves that stand, in order.
    pub fn moves(&self) -> Vec<Move> {
        self.histories().flat_map(History::moves).copied().collect()
    }

    /// The game for a [`Recorder`](crate::replay::Recorder) to go on from.
    pub fn history(&self) -> &History<Game> {
        &self.history
    }

    fn histories(&self) -> impl Iterator<Item = &History<Game>> {
        self.earlier.iter().chain([&self.history])
    }

    #[inline]
    fn remember(&mut self, mv: Move) {
        self.history.push(mv);
        // Playing the move that was undone last is a redo, which keeps the moves after it.
        if self.undone.pop() != Some(mv) {
            self.undone.clear();
        }
    }

    fn rewind(&mut self, kept: usize) {
        self.undone.extend(self.history.split_off(kept).into_iter().rev());
        self.game = self.history.game();
        self.tracker.take();
    }

    /// The table before the history's first event.
    fn first_tracker(&self) -> Tracker {
        if self.history.first_move() == 0 {
            Tracker::new(Table::new(self.setup().legend().clone()))
        } else {
            Tracker::new(self.history.first_state(&mut Silence).table())
        }
    }

    fn track_history(&self) -> Tracker {
        let mut tracker = self.first_tracker();
        let mut follow = |event: Event<'_>| {
            tracker.follow_event(event).expect("an engine keeps the table's laws");
        };
        let mut game = self.history.first_state(&mut follow);
        for &mv in self.history.moves() {
            game.play_with(mv, &mut follow).expect("a history holds only accepted moves");
        }
        tracker
    }
}
