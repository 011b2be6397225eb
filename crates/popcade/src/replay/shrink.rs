//! Cutting a failing replay down to what fails.

use std::io::Write;

use popcade_core::Events;
use popcade_games::Engine;
use popcade_replay::{
    CopyError, Header, Keyframe, Options, Playhead, ReadError, Record, Records, Simulator, Source,
    Totals, Writer,
};

use super::rerun::Expander;
use super::{Failure, Fault, Verifier};

/// A replay that fails, ready to be cut down.
pub struct Shrinker {
    records: Records,
    failure: Failure,
    keeps_start: bool,
}

impl Shrinker {
    /// Verifies `source`, which must be able to seek; `None` if nothing is wrong with it.
    pub fn new(source: Source) -> Result<Option<Shrinker>, ReadError> {
        let mut records = Records::new(source)?;
        let failure = Verifier::new().verify_records(&mut records, 1)?.failure;
        Ok(failure.map(|failure| Shrinker { records, failure, keeps_start: false }))
    }

    /// What is wrong with the replay, and will be with the small one.
    pub fn failure(&self) -> &Failure {
        &self.failure
    }

    /// Keeps the moves that lead up to the one at fault, so that the game re-runs from its seed.
    #[must_use]
    pub fn keep_start(self, keeps_start: bool) -> Shrinker {
        Shrinker { keeps_start, ..self }
    }

    /// Writes the one game at fault, up to its fault. Unless that would change the failure, it
    /// starts from a keyframe just before the move at fault, which keeps its number.
    ///
    /// Damage is not a failure of any game, and is an error here.
    pub fn write(mut self, out: impl Write) -> Result<Totals, CopyError> {
        if self.failure.fault == Fault::Damage {
            return Err(ReadError::Unusable(self.failure.summary()).into());
        }
        let mut writer = Writer::new(out, Options::new())?;
        let start = self.failure.move_number.filter(|_| !self.keeps_start).unwrap_or(0);
        let start = if start > 0 && self.fails_alike_from(start) { start } else { 0 };
        self.copy(start, &mut writer)?;
        Ok(writer.finish_counting()?)
    }

    fn fails_alike_from(&mut self, start: u32) -> bool {
        let mut attempt = || {
            let mut writer = Writer::new(Vec::new(), Options::new()).ok()?;
            self.copy(start, &mut writer).ok()?;
            Verifier::new().verify(Source::bytes(writer.finish().ok()?)).ok()?.failure
        };
        let essence = |f: &Failure| (f.fault, f.move_number, f.event, f.detail.clone());
        attempt().is_some_and(|failure| essence(&failure) == essence(&self.failure))
    }

    /// Copies the game from the move numbered `start`, or from its own start if that is no earlier.
    fn copy(&mut self, start: u32, writer: &mut Writer<impl Write>) -> Result<(), CopyError> {
        // Verifying stopped at the failure, so the index has not been checked.
        self.records.scan_to(self.failure.game.unwrap_or(0))?;
        self.records.next()?;
        let header = self.records.header().expect("a seek stops before a header").clone();
        let mut playhead = Playhead::default();
        let mut engine = Expander::default();
        let mut follow = |record: Record<'_>| {
            playhead.follow(record);
            engine.simulate(record, &mut Events::new()).ok();
            let table = match engine.game().filter(|_| header.is_inputs_only()) {
                Some(game) => game.table(),
                None => playhead.table().clone(),
            };
            Keyframe { table, state: engine.game().map(Engine::save) }
        };
        let mut keyframe =
            Some(follow(Record::Game(&header))).filter(|_| start > header.first_move());
        writer.write(Record::Game(&Header {
            first_move: start.max(header.first_move()),
            ..header.clone()
        }))?;
        // A game that starts late cannot be written without its first keyframe.
        for _ in 0..self.failure.record.max(u64::from(header.first_move() > 0)) {
            let Some(record) = self.records.next()? else { break };
            match (&keyframe, record) {
                (Some(before), Record::Move(mv)) if mv.number == start => {
                    writer.write(Record::Keyframe(before))?;
                    writer.write(record)?;
                    keyframe = None;
                }
                (Some(_), _) => keyframe = Some(follow(record)),
                (None, _) => writer.write(record)?,
            }
        }
        Ok(())
    }
}
