//! Having other threads read the chunks that lie ahead.
//!
//! Both readers take a chunk's first records, since only the one that has come from the file's start
//! can tell whether they follow from the last chunk. From there on the two stand alike, so it can
//! pass over the rest.

use std::ops::RangeInclusive;

use super::Records;
use crate::Source;
use crate::frame::Frame;
use crate::index::Index;
use crate::scanner::Scanner;

/// A smaller chunk is not worth handing over, and a larger would multiply a reader's memory.
const RAW_BYTES: RangeInclusive<u32> = 16 << 10..=1 << 20;

fn is_worth_sharing(frame: Frame) -> bool {
    frame.kind == Frame::GAMES
        && RAW_BYTES.contains(&frame.raw_bytes)
        && frame.stored_bytes <= frame.raw_bytes
}

impl Records {
    /// Whether the next record is in a chunk that is not yet open.
    #[inline]
    pub fn is_between_chunks(&self) -> bool {
        self.open.is_none() || self.chunk.is_spent()
    }

    /// Where the next chunk that is not yet open should start.
    pub fn next_chunk_offset(&self) -> u64 {
        self.scanner.next_offset()
    }

    /// A reader of just the next chunk that has had none, unless that is unfit to be shared. It has
    /// tight limits of its own, and where this reader's work is limited it parses no definition.
    pub fn read_ahead(&mut self) -> Option<Records> {
        self.open.filter(|&(_, frame)| is_worth_sharing(frame))?;
        let offset = self.shared_until.max(self.next_chunk_offset());
        let bytes = self.scanner.look_at(offset, is_worth_sharing)?.to_vec();
        self.shared_until = offset + bytes.len() as u64;
        let mut ahead = Records::on(Scanner::new(Source::part(bytes, offset)));
        ahead.forget();
        ahead.chunk = self.chunk.fork(self.allowance.unseen_work.is_none());
        Some(ahead)
    }

    /// Notes the place from which this reader, which is ahead, does the work of the one behind.
    pub fn mark(&mut self) {
        self.seen = Index::default();
        self.chunk.mark();
    }

    /// Takes the body that `ahead` has unpacked, for when its chunk is opened.
    pub fn take_body(&mut self, ahead: &mut Records) {
        let body = std::mem::take(&mut ahead.chunk.body);
        self.unpacked = ahead.open.map(|(offset, _)| (offset, body));
    }

    /// Passes over all that `ahead` has read since its mark, if this reader stands at that mark.
    #[must_use]
    pub fn catch_up(&mut self, ahead: Records) -> bool {
        let is_at_mark = self.open.is_some()
            && self.open == ahead.open
            && self.chunk.is_at_mark_of(&ahead.chunk);
        if !is_at_mark || !self.seen.has_room_for(&ahead.seen.totals) {
            return false;
        }
        self.seen.add_totals(&ahead.seen.totals);
        self.chunk.catch_up(ahead.chunk);
        self.last = None;
        true
    }
}
