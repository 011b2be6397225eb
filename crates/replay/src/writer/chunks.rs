//! Framing chunks and putting them out, in order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use super::packing::{Body, Packer, SealedChunk};
use crate::deflate::Redundancy;
use crate::frame::{self, Frame, Position};
use crate::index::{Entry, Index};

pub(super) struct Chunks<W> {
    /// Gone after a failed write, since whatever followed the torn chunk would look like damage.
    out: Option<W>,
    offset: u64,
    sequence: u32,
    waiting: VecDeque<Arc<SealedChunk>>,
    pub(super) packer: Option<Packer>,
    pub(super) index: Index,
}

impl<W: Write> Chunks<W> {
    pub(super) fn new(out: W) -> io::Result<Chunks<W>> {
        let mut chunks = Chunks {
            out: Some(out),
            offset: 0,
            sequence: 0,
            waiting: VecDeque::new(),
            packer: None,
            index: Index::default(),
        };
        chunks.send(&frame::file_header())?;
        Ok(chunks)
    }

    pub(super) fn add(&mut self, chunk: SealedChunk) {
        let chunk = Arc::new(chunk);
        if let Some(packer) = &self.packer {
            packer.offer(&chunk);
        }
        self.waiting.push_back(chunk);
    }

    /// Writes out the chunks that wait, but for a few that other threads may be about to pack.
    pub(super) fn send_ready(&mut self) -> io::Result<()> {
        const MOST_WAITING: usize = 8;
        self.send_all_but(if self.packer.is_some() { MOST_WAITING } else { 0 })
    }

    pub(super) fn send_all(&mut self) -> io::Result<()> {
        self.send_all_but(0)
    }

    fn send_all_but(&mut self, unpacked: usize) -> io::Result<()> {
        while let Some(chunk) = self.waiting.front().cloned()
            && (chunk.is_packed() || self.waiting.len() > unpacked)
        {
            self.waiting.pop_front();
            let start = chunk.start;
            self.index.add_chunk(Entry { offset: self.offset, sequence: self.sequence, start });
            let bytes = self.frame(Frame::GAMES, start.game, chunk.end, chunk.body());
            self.send(&bytes)?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, end: Position, compress: bool) -> io::Result<W> {
        let body = Body::pack(&[(&self.index.to_bytes(), Redundancy::Repetitive)], compress);
        let mut bytes = self.frame(Frame::INDEX, end.game, end, &body);
        bytes.extend(frame::footer(self.offset));
        self.send(&bytes)?;
        Ok(self.out.take().expect("the last write succeeded"))
    }

    /// The bytes of the next chunk.
    fn frame(&mut self, kind: u8, first_game: u64, end: Position, body: &Body) -> Vec<u8> {
        let frame = Frame {
            kind,
            codec: body.codec,
            sequence: self.sequence,
            first_game,
            end,
            stored_bytes: body.stored.len() as u32,
            raw_bytes: body.raw_bytes,
            body_check: body.check,
        };
        self.sequence = self.sequence.wrapping_add(1);
        [&frame.to_bytes()[..], &body.stored].concat()
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut out = self.out.take().ok_or_else(|| io::Error::other("an earlier write failed"))?;
        out.write_all(bytes)?;
        out.flush()?;
        self.offset += bytes.len() as u64;
        self.out = Some(out);
        Ok(())
    }
}
