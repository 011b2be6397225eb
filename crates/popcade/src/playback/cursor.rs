//! One recorded game, and a place in it.

use popcade_core::judge;

use crate::frame::FrameBuilder;
use crate::replay::rerun::Setups;
use crate::replay::{History, ReadError, Reader, RecordedMove, Recording};
use crate::table::{Breach, Silence, Tracker};
use crate::{Engine, Frame, Game, Rules, Setup, Sink};

/// The moves between two positions that are kept, so that going back costs little.
const MOVES_PER_CHECKPOINT: usize = 64;

pub(super) struct Cursor {
    recording: Recording,
    damage: Option<ReadError>,
    setup: Option<Setup>,
    /// Playing it again gives the causes of each frame. `None` if it does not go as recorded.
    history: Option<History<Game>>,
    position: Position,
    /// As far as the cursor has been.
    checkpoints: Vec<Position>,
}

#[derive(Clone)]
struct Position {
    /// The next of the recording's moves.
    index: usize,
    tracker: Tracker,
    /// `None` before the opening, or with no history.
    game: Option<Game>,
}

impl Cursor {
    /// As much of `game` as can be read.
    pub(super) fn load(reader: &mut Reader, game: u64) -> Result<Cursor, ReadError> {
        reader.records().seek(game, 0)?;
        let (recording, damage) = Recording::read_partly(reader.records());
        let Some(recording) = recording else {
            return Err(damage.unwrap_or(ReadError::Missing(format!("there is no game {game}"))));
        };
        let last_move = recording.moves().last().map(|mv| mv.number);
        let history =
            last_move.and_then(|last| History::<Game>::read(reader, game, Some(last)).ok());
        let taken_up = history.as_ref().filter(|history| history.first_move() > 0);
        let game = taken_up.map(|history| history.first_state(&mut Silence));
        let table = game.as_ref().map_or_else(|| recording.table_before(0), Game::table);
        let position = Position { index: 0, tracker: Tracker::new(table), game };
        let setup = Setups::default().known(recording.header()).cloned();
        let checkpoints = vec![position.clone()];
        Ok(Cursor { recording, damage, setup, history, position, checkpoints })
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(super) fn damage(&self) -> Option<&ReadError> {
        self.damage.as_ref()
    }

    pub(super) fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    pub(super) fn index(&self) -> usize {
        self.position.index
    }

    pub(super) fn tracker(&self) -> &Tracker {
        &self.position.tracker
    }

    pub(super) fn game(&self) -> Option<&Game> {
        self.position.game.as_ref()
    }

    pub(super) fn seek(&mut self, index: usize) {
        let index = index.min(self.recording.moves().len());
        let nearest = (index / MOVES_PER_CHECKPOINT).min(self.checkpoints.len() - 1);
        let checkpoint = &self.checkpoints[nearest];
        if !(checkpoint.index..=index).contains(&self.position.index) {
            self.position = checkpoint.clone();
        }
        while self.position.index < index {
            let mv = &self.recording.moves()[self.position.index];
            for event in mv.events.iter() {
                // An event that the table refuses changes nothing.
                self.position.tracker.follow_event(event).ok();
            }
            if let Some(history) = &self.history {
                play_again(history, mv, &mut self.position.game, &mut Silence);
            }
            self.pass_move();
        }
    }

    pub(super) fn step(&mut self) -> Option<Frame> {
        let mv = self.recording.moves().get(self.position.index)?;
        let breach = self.breach(mv);
        let mut builder = FrameBuilder::new(&mut self.position.tracker);
        match &self.history {
            Some(history) => play_again(history, mv, &mut self.position.game, &mut builder),
            None => mv.events.iter().for_each(|event| builder.event(event)),
        }
        let frame = builder.finish(mv.number);
        let seat = mv.input.map(|input| input.seat);
        let input = self.setup.as_ref().zip(mv.input);
        let played = input.and_then(|(setup, input)| Game::move_from_code(setup, input.code));
        self.pass_move();
        let is_last = self.position.index == self.recording.moves().len();
        let outcome = match &self.position.game {
            Some(game) => game.outcome(),
            None => self.recording.end().filter(|_| is_last).and_then(|end| end.outcome),
        };
        Some(Frame { seat, played, outcome, breach, ..frame })
    }

    fn breach(&self, mv: &RecordedMove) -> Option<Breach> {
        let can_judge = mv.number == 0 || mv.input.is_some();
        let referee = self.setup.as_ref().filter(|_| can_judge).map(Setup::referee);
        judge(&mut self.tracker().table().clone(), mv.input, &mv.events, referee.as_deref()).err()
    }

    fn pass_move(&mut self) {
        self.position.index += 1;
        // A game that is played again needs no correction, and must not be given a false one.
        if self.history.is_none()
            && let Some(table) = self.recording.kept_table(self.position.index)
        {
            self.position.tracker.adopt(table.clone());
        }
        if self.position.index == self.checkpoints.len() * MOVES_PER_CHECKPOINT {
            self.checkpoints.push(self.position.clone());
        }
    }
}

fn play_again(
    history: &History<Game>,
    mv: &RecordedMove,
    game: &mut Option<Game>,
    sink: &mut dyn Sink,
) {
    match game {
        None => *game = Some(history.first_state(sink)),
        Some(game) => {
            let index = (mv.number - history.first_move().max(1)) as usize;
            game.play_with(history.moves()[index], sink).expect("it was played once already");
        }
    }
}
