//! Playing a game and recording it, in one.

use std::fs::File;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;

use popcade_core::{Event, Events, Input, Sink};
use popcade_games::{Engine, IllegalMove, Rules};
use popcade_replay::{
    Definition, EncodedGame, End, Header, Keyframe, Note, Options, WriteError, Writer,
};

use super::History;

/// A game that records itself.
///
/// A game's recording is closed only by [`finish`](Recorder::finish) or by the start of another,
/// since a booster can revive a game that was lost. If a recorder is dropped, its file is
/// unfinished but holds every move. It keeps the open game's moves, a few bytes each, and nothing
/// else that grows.
pub struct Recorder<E: Engine, W: Write = File> {
    writer: Writer<W>,
    definition: Arc<Definition>,
    game: E,
    history: History<E>,
    events: Events,
    /// The game's end, if another thread has worked it out.
    end: Option<End>,
}

/// A game that another thread has played to its last move, and encoded.
pub(super) struct PlayedGame<E> {
    pub(super) game: E,
    pub(super) moves: EncodedGame,
    pub(super) end: End,
}

/// Why a move was not both played and recorded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The move was refused, and nothing has changed.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The move was played, but could not be recorded. The game can go on without its replay.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl<E: Engine> Recorder<E> {
    /// Starts a game, and records it live to a new file: a move is written as it is played.
    /// A file that exists is left alone, and is an error.
    pub fn create(path: impl AsRef<Path>, setup: &E::Setup, seed: u64) -> Result<Self, WriteError> {
        Recorder::start(File::create_new(path)?, Options::new().live(true), setup, seed)
    }
}

impl<E: Engine, W: Write> Recorder<E, W> {
    /// Starts a replay on `out`, which needs no buffer, and a game in it.
    pub fn start(
        out: W,
        options: Options,
        setup: &E::Setup,
        seed: u64,
    ) -> Result<Self, WriteError> {
        Recorder::resume(out, options, &History::new(setup, seed))
    }

    /// Starts a replay on `out`, and in it a game that has gone as `history` did.
    pub fn resume(out: W, options: Options, history: &History<E>) -> Result<Self, WriteError> {
        let mut events = Events::new();
        let mut recorder = Recorder {
            writer: Writer::new(out, options)?,
            definition: definition_of(history.setup()),
            game: history.first_state(&mut events),
            history: history.up_to(0),
            events,
            end: None,
        };
        recorder.begin_game()?;
        recorder.catch_up(history.moves())?;
        Ok(recorder)
    }

    /// Closes this game, and starts another of the same setup in the same replay.
    pub fn start_next(&mut self, seed: u64) -> Result<(), WriteError> {
        self.start_next_as(seed, None).map(drop)
    }

    /// As [`start_next`](Self::start_next). If the open chunk has room for `played`, that is recorded
    /// whole and takes no more moves; and it says whether it was.
    pub(super) fn start_next_as(
        &mut self,
        seed: u64,
        played: Option<PlayedGame<E>>,
    ) -> Result<bool, WriteError> {
        self.end_game()?;
        self.history.restart(seed);
        self.events.clear();
        self.begin_game()?;
        if let Some(played) = played
            && self.writer.add_moves(&played.moves)
        {
            self.game = played.game;
            self.end = Some(played.end);
            return Ok(true);
        }
        self.game = self.history.first_state(&mut self.events);
        self.catch_up(&[]).map(|()| false)
    }

    /// Closes this game, and starts in the same replay one that has gone as `history` did.
    ///
    /// To undo a move, branch from this game's own [`history`](Recorder::history), cut short.
    pub fn branch(&mut self, history: &History<E>) -> Result<(), WriteError> {
        self.end_game()?;
        if history.setup() != self.history.setup() {
            self.definition = definition_of(history.setup());
        }
        self.history = history.up_to(0);
        self.events.clear();
        self.game = history.first_state(&mut self.events);
        self.begin_game()?;
        self.catch_up(history.moves())
    }

    /// The game as it stands.
    #[inline]
    pub fn game(&self) -> &E {
        &self.game
    }

    /// The game's setup, seed and moves.
    pub fn history(&self) -> &History<E> {
        &self.history
    }

    /// The events of the opening, and then those of the last move made by [`play`](Self::play).
    pub fn events(&self) -> &Events {
        &self.events
    }

    /// Plays a move, records it and gives its events.
    pub fn play(&mut self, mv: E::Move) -> Result<&Events, PlayError> {
        let mut events = Events::new();
        let played = self.play_with(mv, &mut events);
        if !matches!(played, Err(PlayError::Illegal(_))) {
            self.events = events;
        }
        played.map(|()| &self.events)
    }

    /// Plays a move, records it and tells `sink` its events.
    #[inline]
    pub fn play_with(&mut self, mv: E::Move, sink: &mut dyn Sink) -> Result<(), PlayError> {
        self.record_move(mv, sink)?;
        if self.writer.wants_keyframe() {
            self.keyframe()?;
        }
        Ok(())
    }

    /// Records a remark at this point of the game.
    pub fn note(&mut self, key: &str, value: &str) -> Result<(), WriteError> {
        self.writer.note(&Note::new(key, value))?;
        if self.writer.wants_keyframe() { self.keyframe() } else { Ok(()) }
    }

    /// Closes the game, over or not, and the replay; and hands back the output.
    pub fn finish(mut self) -> Result<W, WriteError> {
        self.end_game()?;
        self.writer.finish()
    }

    /// Lets go of the moves so far, after which the history tells only the setup and the seed.
    pub(super) fn forget_moves(&mut self) {
        self.history.restart(self.history.seed());
    }

    pub(super) fn writer(&mut self) -> &mut Writer<W> {
        &mut self.writer
    }

    fn begin_game(&mut self) -> Result<(), WriteError> {
        let mut header = Header::new(Arc::clone(&self.definition), Some(self.history.seed()));
        header.first_move = self.history.first_move();
        self.writer.begin_game(header)
    }

    /// Records the game's start, and plays `moves`. Even live, they are written out together.
    fn catch_up(&mut self, moves: &[E::Move]) -> Result<(), WriteError> {
        if self.history.first_move() == 0 {
            let sink = self.writer.begin_move(None)?;
            self.events.iter().for_each(|event| sink.event(event));
            self.writer.end_move(None)?;
        } else {
            self.keyframe()?;
        }
        for &mv in moves {
            if self.writer.is_full() {
                self.keyframe()?;
            }
            self.record_move(mv, &mut popcade_core::Silence).map_err(|error| match error {
                PlayError::Write(error) => error,
                PlayError::Illegal(_) => unreachable!("a history holds only accepted moves"),
            })?;
        }
        if self.writer.wants_keyframe() { self.keyframe() } else { Ok(()) }
    }

    #[inline]
    fn record_move(&mut self, mv: E::Move, sink: &mut dyn Sink) -> Result<(), PlayError> {
        let seat = self.game.seat();
        let game = &mut self.game;
        let encoder = match self.writer.begin_move(Some(seat)) {
            Ok(encoder) => encoder,
            Err(error) => {
                game.play_with(mv, sink)?;
                self.history.push(mv);
                return Err(error.into());
            }
        };
        let played = panic::catch_unwind(AssertUnwindSafe(|| {
            if sink.listens() {
                game.play_with(mv, &mut |event: Event<'_>| {
                    encoder.event(event);
                    sink.event(event);
                })
            } else {
                game.play_with(mv, encoder)
            }
        }));
        match played {
            Ok(Ok(())) => {
                self.history.push(mv);
                let input = Input::new(seat, E::move_code(self.history.setup(), mv));
                Ok(self.writer.end_move(Some(input))?)
            }
            Ok(Err(illegal)) => {
                self.writer.cancel_move();
                Err(illegal.into())
            }
            Err(panic) => {
                // The move that caused a panic is what its bug report needs most.
                self.writer.abandon_move(&Note::new("panicked_on", mv.to_string())).ok();
                panic::resume_unwind(panic)
            }
        }
    }

    fn keyframe(&mut self) -> Result<(), WriteError> {
        self.writer.keyframe(&Keyframe { table: self.game.table(), state: Some(self.game.save()) })
    }

    fn end_game(&mut self) -> Result<(), WriteError> {
        let end = self.end.take().unwrap_or_else(|| end_of(&self.game));
        self.writer.end_game(&end)
    }
}

pub(super) fn end_of(game: &impl Engine) -> End {
    End::new(game.outcome(), game.score(), Some(&game.table()), Some(&game.save()))
}

pub(crate) fn definition_of(setup: &impl Rules) -> Arc<Definition> {
    Arc::new(Definition {
        game: setup.game().into(),
        rules_version: setup.rules_version(),
        setup: Some(setup.to_string()),
        legend: Arc::clone(setup.legend()),
        laws: Vec::new(),
    })
}
