//! Packing a chunk's body, on the writer's thread or on any other.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, Weak};

use crate::codec::Streams;
use crate::deflate::{self, Redundancy};
use crate::frame::{self, Frame, Position};
use crate::wire::put;

/// A chunk's body as it is stored.
pub(super) struct Body {
    pub(super) codec: u8,
    pub(super) raw_bytes: u32,
    pub(super) stored: Vec<u8>,
    pub(super) check: u32,
}

impl Body {
    pub(super) fn pack(parts: &[(&[u8], Redundancy)], compress: bool) -> Body {
        let raw_bytes: usize = parts.iter().map(|(part, _)| part.len()).sum();
        let compressed = compress.then(|| deflate::compress(parts));
        let (codec, stored) = match compressed {
            Some(compressed) if compressed.len() < raw_bytes => (Frame::DEFLATE, compressed),
            _ => (Frame::STORED, Vec::from_iter(parts.iter().map(|(part, _)| *part)).concat()),
        };
        Body { codec, raw_bytes: raw_bytes as u32, check: frame::checksum(&stored), stored }
    }
}

/// A chunk of games to which nothing more is added.
pub(super) struct SealedChunk {
    streams: Streams<Vec<u8>>,
    compress: bool,
    pub(super) start: Position,
    pub(super) end: Position,
    body: OnceLock<Body>,
}

impl SealedChunk {
    pub(super) fn new(
        streams: Streams<Vec<u8>>,
        compress: bool,
        start: Position,
        end: Position,
    ) -> SealedChunk {
        SealedChunk { streams, compress, start, end, body: OnceLock::new() }
    }

    pub(super) fn is_packed(&self) -> bool {
        self.body.get().is_some()
    }

    /// Its body, which the first thread to ask packs.
    pub(super) fn body(&self) -> &Body {
        self.body.get_or_init(|| {
            let mut lengths = Vec::new();
            put(&mut lengths, self.streams.lengths().map(|length| length as u32));
            let parts = [&[(&lengths[..], Redundancy::Noisy)], &self.streams.parts()[..]].concat();
            Body::pack(&parts, self.compress)
        })
    }
}

/// Lets other threads pack a writer's chunks. The writer packs those that they leave.
#[derive(Clone, Default)]
pub struct Packer(Arc<Mutex<VecDeque<Weak<SealedChunk>>>>);

impl Packer {
    /// Packs every chunk that is waiting.
    pub fn pack_waiting(&self) {
        while let Some(chunk) = self.next() {
            chunk.body();
        }
    }

    pub(super) fn offer(&self, chunk: &Arc<SealedChunk>) {
        self.queue().push_back(Arc::downgrade(chunk));
    }

    fn next(&self) -> Option<Arc<SealedChunk>> {
        let mut queue = self.queue();
        std::iter::from_fn(|| queue.pop_front()).find_map(|chunk| chunk.upgrade())
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<Weak<SealedChunk>>> {
        self.0.lock().expect("nothing panics while it holds the queue")
    }
}
