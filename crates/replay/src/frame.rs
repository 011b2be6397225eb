//! The fixed-width parts of a file: its header, each chunk's header and the footer.

use crate::limits::CHUNK_BYTES;

/// The version of the container that this release writes, and the newest that it reads.
pub const VERSION: u16 = 1;

/// The high bit and the line ends give away a transfer in text mode.
pub(crate) const MAGIC: [u8; 8] = *b"\x89POP\r\n\x1a\n";
/// Starts every chunk. No UTF-8 text can hold it.
pub(crate) const SYNC: [u8; 4] = *b"\xffPop";
pub(crate) const FILE_HEADER_BYTES: usize = 16;
pub(crate) const FOOTER_BYTES: usize = 16;

pub(crate) fn file_header() -> [u8; FILE_HEADER_BYTES] {
    let mut bytes = [0; FILE_HEADER_BYTES];
    bytes[..8].copy_from_slice(&MAGIC);
    bytes[8..10].copy_from_slice(&VERSION.to_le_bytes());
    seal(&mut bytes);
    bytes
}

pub(crate) fn footer(index_offset: u64) -> [u8; FOOTER_BYTES] {
    let mut bytes = [0; FOOTER_BYTES];
    bytes[..8].copy_from_slice(&index_offset.to_le_bytes());
    bytes[8..].copy_from_slice(&MAGIC);
    bytes
}

pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    zlib_rs::crc32::crc32(0, bytes)
}

/// Makes the last four bytes the checksum of the others.
fn seal(bytes: &mut [u8]) {
    let (covered, check) = bytes.split_at_mut(bytes.len() - 4);
    check.copy_from_slice(&checksum(covered).to_le_bytes());
}

pub(crate) fn is_sealed(bytes: &[u8]) -> bool {
    let (covered, check) = bytes.split_at(bytes.len() - 4);
    checksum(covered).to_le_bytes() == check
}

/// A point in a file's games: before move `next_move` of game `game`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub(crate) game: u64,
    pub(crate) next_move: u32,
}

/// A chunk's header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) kind: u8,
    pub(crate) codec: u8,
    /// The number of chunks before it, so that a missing or misplaced one shows.
    pub(crate) sequence: u32,
    pub(crate) first_game: u64,
    /// Where its records leave off.
    pub(crate) end: Position,
    pub(crate) stored_bytes: u32,
    pub(crate) raw_bytes: u32,
    pub(crate) body_check: u32,
}

impl Frame {
    pub(crate) const BYTES: usize = 46;

    pub(crate) const GAMES: u8 = 0;
    pub(crate) const INDEX: u8 = 1;
    /// Kinds of chunk and of record from this one up may be skipped by a reader that does not
    /// know them.
    pub(crate) const FIRST_OPTIONAL: u8 = 128;

    pub(crate) const STORED: u8 = 0;
    pub(crate) const DEFLATE: u8 = 1;

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = [
            &SYNC[..],
            &[self.kind, self.codec],
            &self.sequence.to_le_bytes(),
            &self.first_game.to_le_bytes(),
            &self.end.game.to_le_bytes(),
            &self.end.next_move.to_le_bytes(),
            &self.stored_bytes.to_le_bytes(),
            &self.raw_bytes.to_le_bytes(),
            &self.body_check.to_le_bytes(),
            &[0; 4],
        ]
        .concat();
        seal(&mut bytes);
        bytes
    }

    /// The header at the start of `bytes`, if there is a sound one.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Frame> {
        Frame::parse_unchecked(bytes).filter(|_| is_sealed(&bytes[..Frame::BYTES]))
    }

    fn parse_unchecked(bytes: &[u8]) -> Option<Frame> {
        fn field<const N: usize>(bytes: &[u8; Frame::BYTES], at: usize) -> [u8; N] {
            std::array::from_fn(|index| bytes[at + index])
        }
        let bytes = bytes.first_chunk().filter(|bytes| bytes.starts_with(&SYNC))?;
        let short = |at| u32::from_le_bytes(field(bytes, at));
        let long = |at| u64::from_le_bytes(field(bytes, at));
        Some(Frame {
            kind: bytes[4],
            codec: bytes[5],
            sequence: short(6),
            first_game: long(10),
            end: Position { game: long(18), next_move: short(26) },
            stored_bytes: short(30),
            raw_bytes: short(34),
            body_check: short(38),
        })
    }

    pub(crate) fn is_within_limits(self) -> bool {
        self.stored_bytes.max(self.raw_bytes) as usize <= CHUNK_BYTES
    }
}

/// Makes every checksum in `file` right, so that a fuzzer's changes reach the decoder.
pub fn reseal(file: &mut [u8]) {
    let Some((header, mut rest)) = file.split_at_mut_checked(FILE_HEADER_BYTES) else { return };
    seal(header);
    while !rest.is_empty() {
        let mut step = 1;
        if let Some(frame) = Frame::parse_unchecked(rest) {
            let (head, tail) = rest.split_at_mut(Frame::BYTES);
            let body = &tail[..tail.len().min(frame.stored_bytes as usize)];
            head.copy_from_slice(&Frame { body_check: checksum(body), ..frame }.to_bytes());
            step = Frame::BYTES + body.len();
        }
        rest = &mut rest[step..];
    }
}
