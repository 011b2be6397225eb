//! Taking a file's records in turn, chunk by chunk.

use popcade_replay::{ReadError, Record, Records};

use super::{Lookahead, VerifyRun};
use crate::replay::verify::prices;
use crate::replay::{Fault, Report};

impl<'a> VerifyRun<'a> {
    /// Checks the file up to its end, or to a failure that stops the check.
    pub(in crate::replay::verify) fn check_file(
        mut self,
        records: &mut Records,
        mut lookahead: Option<Lookahead<'_, 'a>>,
    ) -> Result<Report, ReadError> {
        let progress = &self.verifier.progress;
        progress.expect(records.file_bytes().unwrap_or(0));
        while !self.has_stopped {
            let offset = records.next_chunk_offset();
            match &mut lookahead {
                Some(lookahead) => self.enter_chunk(records, lookahead)?,
                None => self.check_next(records)?,
            }
            while !self.has_stopped && !records.is_between_chunks() {
                self.check_next(records)?;
            }
            progress.advance(records.next_chunk_offset() - offset);
        }
        Ok(Report { cut: records.cut(), ..self.report }.concluded())
    }

    /// Checks the start of the next chunk, and passes over the rest if another thread has checked it.
    fn enter_chunk(
        &mut self,
        records: &mut Records,
        lookahead: &mut Lookahead<'_, 'a>,
    ) -> Result<(), ReadError> {
        let mut sound = lookahead.take(records.next_chunk_offset(), self);
        if let Some(chunk) = &mut sound {
            records.take_body(&mut chunk.records);
        }
        self.check_first_records(records)?;
        if sound.is_some_and(|chunk| !self.catch_up(records, chunk)) {
            lookahead.note_waste(self);
        }
        if !self.has_stopped {
            lookahead.hand_out(records, self);
        }
        Ok(())
    }

    /// Checks what a chunk needs to be read alone: a game's header, or the keyframe that it goes on
    /// from.
    pub(super) fn check_first_records(&mut self, records: &mut Records) -> Result<(), ReadError> {
        self.check_next(records)?;
        let starts_late = matches!(records.current(), Some(Record::Game(h)) if h.first_move() > 0);
        if starts_late && !self.has_stopped { self.check_next(records) } else { Ok(()) }
    }

    pub(super) fn check_next(&mut self, records: &mut Records) -> Result<(), ReadError> {
        match records.next() {
            Ok(Some(record)) => self.check(record),
            Ok(None) => self.finish(),
            Err(damage @ ReadError::Damaged { .. }) => self.add_damage(&damage),
            Err(ReadError::Unusable(reason)) => self.stop_reading(&reason),
            Err(error) => return Err(error),
        }
        if self.verifier.progress.is_cancelled() && !self.has_stopped {
            self.leave_unchecked("the check was cancelled");
            self.has_stopped = true;
        }
        Ok(())
    }

    /// Takes the end of the file.
    fn finish(&mut self) {
        if self.verifier.has_claim() && self.game.is_none() {
            self.add_failure(*self.fail(Fault::Claim, "the replay holds no games"));
        } else if let Err(failure) = self.close_game(None) {
            self.add_failure(*failure);
        }
        self.has_stopped = true;
    }

    fn add_damage(&mut self, damage: &ReadError) {
        let paid = self.spend(prices::RECORD);
        self.add_failure(
            *paid.err().unwrap_or_else(|| self.fail(Fault::Damage, damage.to_string())),
        );
    }

    /// Takes the reader's `reason` for reading no more of the file.
    fn stop_reading(&mut self, reason: &str) {
        let mut failure = self.over_budget();
        failure.detail += &format!(" ({reason})");
        self.add_failure(*failure);
    }
}
