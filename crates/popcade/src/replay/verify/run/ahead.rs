//! Having other threads check the chunks that lie ahead.
//!
//! They only ever save work. The run from the file's start still checks each chunk's first records,
//! and passes over the rest if another thread has found it sound, at a price that the budget allows.
//! Any other chunk it checks itself. So only that run reports anything, and the report is the same
//! on any number of threads.

use std::collections::VecDeque;

use popcade_lab::Progress;
use popcade_lab::parallel::{Pending, Pool};
use popcade_replay::Records;

use super::VerifyRun;

/// The chunks that are being checked ahead of a run.
pub(in crate::replay::verify) struct Lookahead<'scope, 'env> {
    pool: Pool<'scope, 'env>,
    /// With their offsets, in order.
    chunks: VecDeque<(u64, Pending<Option<SoundChunk<'env>>>)>,
    most_chunks: usize,
    /// Cancelled once no more results are wanted.
    stop: Progress,
}

/// A chunk in which nothing is wrong or unchecked.
pub(super) struct SoundChunk<'a> {
    pub(super) records: Records,
    /// As it stands at the chunk's end, but with only the counts after the chunk's first records.
    run: VerifyRun<'a>,
    /// What those counts cost of the budget.
    price: u64,
    /// Whether there was a re-run after its first records.
    had_engine: bool,
}

impl<'scope, 'env> Lookahead<'scope, 'env> {
    pub(in crate::replay::verify) fn new(pool: Pool<'scope, 'env>) -> Lookahead<'scope, 'env> {
        let most_chunks = 2 * pool.threads();
        Lookahead { pool, chunks: VecDeque::new(), most_chunks, stop: Progress::new() }
    }

    /// Hands out the chunks after the one in hand, until enough are under way.
    pub(super) fn hand_out(&mut self, records: &mut Records, run: &VerifyRun<'env>) {
        while self.chunks.len() < self.most_chunks
            && !self.stop.is_cancelled()
            && let Some(ahead) = records.read_ahead()
        {
            let offset = ahead.next_chunk_offset();
            // Together they can waste no more than what is left of the budget.
            let run = run.fork(run.allowance / self.most_chunks as u64);
            let stop = self.stop.clone();
            self.chunks.push_back((offset, self.pool.run(move || run.check_alone(ahead, &stop))));
        }
    }

    /// Waits for the chunk at `offset`, and gives it if it is sound. `run` has come up to it.
    pub(super) fn take(&mut self, offset: u64, run: &VerifyRun<'_>) -> Option<SoundChunk<'env>> {
        while let Some((start, pending)) = self.chunks.pop_front_if(|chunk| chunk.0 <= offset) {
            match pending.wait() {
                Some(chunk) if start == offset => return Some(chunk),
                _ => self.note_waste(run),
            }
        }
        None
    }

    /// Work that is thrown away is not paid for, so under a budget that may happen only once.
    pub(super) fn note_waste(&self, run: &VerifyRun<'_>) {
        if run.budget.is_some() {
            self.stop.cancel();
        }
    }
}

impl Drop for Lookahead<'_, '_> {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

impl<'a> VerifyRun<'a> {
    /// A run for a later chunk, which need not read the definition in hand again.
    fn fork(&self, allowance: u64) -> VerifyRun<'a> {
        VerifyRun {
            allowance,
            prices: self.prices,
            definition: self.definition.clone(),
            table: self.table.clone(),
            may_start_late: true,
            ..VerifyRun::new(self.verifier, self.budget)
        }
    }

    fn check_alone(mut self, mut records: Records, stop: &Progress) -> Option<SoundChunk<'a>> {
        let is_fine = |run: &VerifyRun<'_>| {
            let is_stopped = run.has_stopped || stop.is_cancelled();
            !is_stopped && run.report.failure.is_none() && run.report.remarks.is_empty()
        };
        if !is_fine(&self) || self.check_first_records(&mut records).is_err() || !is_fine(&self) {
            return None;
        }
        records.mark();
        self.report = Default::default();
        self.may_start_late = false;
        let allowance = self.allowance;
        let had_engine = self.engine.is_some();
        while !records.is_between_chunks() {
            if self.check_next(&mut records).is_err() || !is_fine(&self) {
                return None;
            }
        }
        Some(SoundChunk { records, price: allowance - self.allowance, had_engine, run: self })
    }

    /// Passes over the rest of `chunk`, whose first records have been checked, if it can.
    pub(super) fn catch_up(&mut self, records: &mut Records, chunk: SoundChunk<'_>) -> bool {
        let Some(game) = self.game.filter(|game| game.is_open) else { return false };
        let is_alike = !self.has_stopped && self.engine.is_some() == chunk.had_engine;
        if !is_alike || chunk.price > self.allowance || !records.catch_up(chunk.records) {
            return false;
        }
        let ahead = chunk.run;
        self.allowance -= chunk.price;
        self.report.add(ahead.report);
        self.prices = ahead.prices;
        self.definition = ahead.definition;
        self.table = ahead.table;
        self.engine = ahead.engine;
        self.game = ahead.game;
        if let Some(same) = self.game.as_mut().filter(|last| last.number == game.number) {
            // Both have counted the keyframe from which the game was taken up, if there was one.
            same.records += game.records.saturating_sub(1);
            same.last_move = same.last_move.or(game.last_move);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::StandardBot;
    use crate::replay::{Batch, Options, Source, Verifier};

    #[test]
    fn passing_over_a_chunk_costs_and_counts_what_checking_it_does() {
        const BUDGET: u64 = 10_000_000;
        for (games, moves) in [(50, 25), (1, 1600)] {
            let setup = format!("game = 'match3'\nmoves = {moves}").parse().unwrap();
            let batch = Batch::new(&setup, 0).bot(StandardBot::Random).games(games);
            let mut file = Vec::new();
            batch.record(&mut file, Options::new().chunk_bytes(16 << 10)).unwrap();
            let verifier = Verifier::new().setup(setup);
            let [checked, passed] = [false, true].map(|passes_over| {
                let mut records = Records::new(Source::bytes(file.clone())).unwrap();
                let mut run = VerifyRun::new(&verifier, Some(BUDGET));
                run.check_first_records(&mut records).unwrap();
                let ahead = records.read_ahead().unwrap();
                let second = run.fork(BUDGET).check_alone(ahead, &Progress::new()).unwrap();
                while !records.is_between_chunks() {
                    run.check_next(&mut records).unwrap();
                }
                run.check_first_records(&mut records).unwrap();
                assert!(!passes_over || run.catch_up(&mut records, second));
                while !records.is_between_chunks() {
                    run.check_next(&mut records).unwrap();
                }
                let game = run.game.map(|game| (game.number, game.last_move, game.records));
                (run.allowance, run.report, run.table, game, records.totals_read().clone())
            });
            assert_eq!(passed, checked);
        }
    }
}
