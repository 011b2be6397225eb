//! Finding sound chunks in a file or a pipe, past any damage.

mod source;

use std::fmt;

pub use source::Source;

use crate::ReadError;
use crate::error::{Flaw, require};
use crate::frame::{self, FILE_HEADER_BYTES, FOOTER_BYTES, Frame, MAGIC, SYNC, VERSION};
use crate::index::Index;

/// Where an unfinished file stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The number of bytes up to the end of the last whole chunk.
    pub sound_bytes: u64,
    /// The number of bytes after that, which cannot be read.
    pub torn_bytes: u64,
    /// How many more the torn chunk should have, if its header tells.
    pub missing_bytes: Option<u64>,
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.sound_bytes;
        match (self.torn_bytes, self.missing_bytes) {
            (0, _) => write!(f, "it stops between chunks, at byte {at}"),
            (_, Some(missing)) => {
                write!(f, "the chunk at byte {at} lacks its last {missing} bytes")
            }
            (torn, None) => write!(f, "it stops {torn} bytes into the part at byte {at}"),
        }
    }
}

pub(crate) struct Scanner {
    source: Source,
    /// Whether to search for the next chunk rather than expect it.
    lost: bool,
    /// The length of the last chunk given, which is consumed when the next is asked for.
    held_bytes: usize,
    pub(crate) cut: Option<Cut>,
    pub(crate) is_archive: bool,
}

fn damaged<T>(offset: u64, reason: impl Into<String>) -> Result<T, ReadError> {
    Err(ReadError::Damaged { offset, reason: reason.into() })
}

/// Where the first sound chunk header in `bytes` starts.
fn find_frame(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| bytes[at] == SYNC[0] && Frame::parse(&bytes[at..]).is_some())
}

/// The kind of compressed file or archive that starts with `head`.
fn archive_format(head: &[u8]) -> Option<&'static str> {
    const FORMATS: [(&[u8], &str); 6] = [
        (b"\x1f\x8b\x08", "gzip"),
        (b"PK\x03\x04", "zip"),
        (b"\x28\xb5\x2f\xfd", "zstd"),
        (b"\xfd7zXZ\0", "xz"),
        (b"BZh", "bzip2"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
    ];
    FORMATS.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, name)| name)
}

impl Scanner {
    pub(crate) fn new(source: Source) -> Scanner {
        Scanner { source, lost: false, held_bytes: 0, cut: None, is_archive: false }
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// Reads the file's header. After an error, scanning goes on from the first sound chunk.
    pub(crate) fn read_header(&mut self) -> Result<(), ReadError> {
        const SEARCHED_BYTES: usize = 1 << 20;
        let head = self.source.peek(FILE_HEADER_BYTES)?;
        if head.len() == FILE_HEADER_BYTES && head.starts_with(&MAGIC) && frame::is_sealed(head) {
            let [version, flags] = [8, 10].map(|at| u16::from_le_bytes([head[at], head[at + 1]]));
            self.source.consume(FILE_HEADER_BYTES);
            return match (version, flags) {
                (VERSION, 0) => Ok(()),
                (0, _) => damaged(0, "the file's version is 0"),
                (VERSION, _) => Err(ReadError::TooNew(format!("it needs features {flags:#x}"))),
                _ => Err(ReadError::TooNew(format!(
                    "its format is version {version}, and this release reads up to {VERSION}"
                ))),
            };
        }
        if !head.is_empty() && frame::file_header().starts_with(head) {
            return self.stop(None);
        }
        self.lost = true;
        // A replay hardly compresses, so its chunks stand whole in an archive and look like damage.
        if let Some(name) = archive_format(head) {
            self.is_archive = true;
            return Err(ReadError::NotAReplay(format!(
                "it is packed with {name}; unpack it first"
            )));
        }
        let start = self.source.peek(SEARCHED_BYTES)?;
        let same = start.iter().zip(MAGIC).filter(|&(&byte, magic)| byte == magic).count();
        if start.starts_with(b"\x89POP\n") || start.starts_with(b"\x89POP\r\r") {
            damaged(0, "its line ends were converted, as if it were text")
        } else if same >= 6 || find_frame(start).is_some() {
            damaged(0, "the file's header is wrong")
        } else {
            Err(ReadError::NotAReplay(match start.first() {
                None => "it is empty".into(),
                Some(b'{') => "it looks like JSON, which `popcade pack` makes a replay of".into(),
                Some(_) => "it does not start as one does".into(),
            }))
        }
    }

    /// The next sound chunk and its offset. After an error, it is the next beyond the damage.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, Frame)>, ReadError> {
        self.source.consume(std::mem::take(&mut self.held_bytes));
        let searched = self.lost;
        if self.cut.is_some() || searched && !self.search()? {
            return Ok(None);
        }
        let offset = self.source.offset();
        let head = self.source.peek(Frame::BYTES)?;
        let Some(frame) = Frame::parse(head) else {
            if head.len() < Frame::BYTES && head.iter().zip(SYNC).all(|(&a, b)| a == b) {
                return self.stop(None);
            }
            return self.lose(offset, "no sound chunk starts there");
        };
        if !frame.is_within_limits() {
            return self.lose(offset, "a chunk is over the limit of 8 MiB");
        }
        let stored = frame.stored_bytes as usize;
        let body = &self.source.peek(Frame::BYTES + stored)?[Frame::BYTES..];
        // Looking for a header first keeps a search linear when chunks claim to overlap.
        if (searched || body.len() < stored) && find_frame(body).is_some() {
            return self.lose(offset, "a chunk has lost some of its bytes");
        }
        if body.len() < stored {
            let missing = stored - body.len();
            return self.stop(Some(missing as u64));
        }
        if frame::checksum(body) != frame.body_check {
            return self.lose(offset, format!("chunk {} fails its checksum", frame.sequence));
        }
        self.held_bytes = Frame::BYTES + stored;
        Ok(Some((offset, frame)))
    }

    /// Where [`Scanner::next`] looks first.
    pub(crate) fn next_offset(&self) -> u64 {
        self.source.offset() + self.held_bytes as u64
    }

    /// The bytes of the chunk at `offset`, which is ahead, if its head is sound and `is_wanted`.
    pub(crate) fn look_at(&mut self, offset: u64, is_wanted: fn(Frame) -> bool) -> Option<&[u8]> {
        let start = (offset - self.source.offset()) as usize;
        let body = start + Frame::BYTES;
        let frame = Frame::parse(&self.source.look_ahead(body)?[start..]);
        let end = body + frame.filter(|&frame| is_wanted(frame))?.stored_bytes as usize;
        Some(&self.source.look_ahead(end)?[start..])
    }

    /// Makes [`Scanner::next`] give its last chunk again.
    pub(crate) fn put_back(&mut self) {
        self.held_bytes = 0;
    }

    /// Puts the body of the chunk that [`Scanner::next`] last gave into `raw`.
    pub(crate) fn unpack(&self, frame: Frame, raw: &mut Vec<u8>) -> Result<(), Flaw> {
        let stored = &self.source.buffered()[Frame::BYTES..self.held_bytes];
        raw.clear();
        match frame.codec {
            Frame::STORED => {
                raw.extend_from_slice(stored);
                require(frame.stored_bytes == frame.raw_bytes, "a chunk's lengths disagree")
            }
            Frame::DEFLATE => {
                raw.resize(frame.raw_bytes as usize, 0);
                crate::deflate::decompress(stored, raw)
            }
            _ => Err(Flaw::Unknown("codec")),
        }
    }

    /// Reads what must follow the index at `index_offset`, and says whether the file is complete.
    pub(crate) fn read_footer(&mut self, index_offset: u64) -> Result<bool, ReadError> {
        self.source.consume(std::mem::take(&mut self.held_bytes));
        let offset = self.source.offset();
        let footer = frame::footer(index_offset);
        match self.source.peek(FOOTER_BYTES + 1)? {
            rest if rest == footer => Ok(true),
            rest if footer.starts_with(rest) => self.stop(None),
            rest if rest.starts_with(&footer) => {
                self.lose(offset + FOOTER_BYTES as u64, "there is more after the replay's end")
            }
            _ => self.lose(offset, "the footer is wrong"),
        }
    }

    /// The index, if the source can seek and has a sound one. The scan stays where it was.
    pub(crate) fn read_index(&mut self) -> Result<Option<Index>, ReadError> {
        let Some(footer_at) = self.source.len().and_then(|n| n.checked_sub(FOOTER_BYTES as u64))
        else {
            return Ok(None);
        };
        let offset = self.source.offset();
        let lost = self.lost;
        let held_bytes = self.held_bytes;
        let cut = self.cut;
        let index = self.index_before(footer_at);
        self.seek(offset + held_bytes as u64)?;
        self.lost = lost;
        self.cut = cut;
        Ok(index)
    }

    fn index_before(&mut self, footer_at: u64) -> Option<Index> {
        self.seek(footer_at).ok()?;
        let footer = self.source.peek(FOOTER_BYTES).ok()?;
        let offset = u64::from_le_bytes(*footer.first_chunk()?);
        (offset < footer_at && footer.ends_with(&MAGIC)).then_some(())?;
        self.seek(offset).ok()?;
        let (_, frame) = self.next().ok()?.filter(|(_, frame)| frame.kind == Frame::INDEX)?;
        let mut raw = Vec::new();
        self.unpack(frame, &mut raw).ok()?;
        self.read_footer(offset).ok().filter(|&complete| complete)?;
        Index::from_bytes(&raw).ok()
    }

    pub(crate) fn seek(&mut self, offset: u64) -> Result<(), ReadError> {
        self.lost = false;
        self.held_bytes = 0;
        self.cut = None;
        Ok(self.source.seek(offset)?)
    }

    /// Skips to the next sound chunk header, if there is one.
    fn search(&mut self) -> Result<bool, ReadError> {
        const STEP: usize = 1 << 12;
        loop {
            let window = self.source.peek(STEP + Frame::BYTES)?;
            let found = find_frame(window);
            let length = window.len();
            self.source.consume(found.unwrap_or(length.min(STEP)));
            if found.is_some() || length == 0 {
                self.lost = found.is_none();
                return Ok(found.is_some());
            }
        }
    }

    fn lose<T>(&mut self, offset: u64, reason: impl Into<String>) -> Result<T, ReadError> {
        self.source.consume(1);
        self.lost = true;
        damaged(offset, reason)
    }

    /// Notes that the input has run out.
    fn stop<T: Default>(&mut self, missing_bytes: Option<u64>) -> Result<T, ReadError> {
        let sound_bytes = self.source.offset();
        let torn_bytes = self.source.buffered().len() as u64;
        self.cut = Some(Cut { sound_bytes, torn_bytes, missing_bytes });
        Ok(T::default())
    }
}
