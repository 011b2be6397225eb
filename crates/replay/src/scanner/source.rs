//! Bytes to read, with a buffer that can look ahead.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

/// Where a replay is read from.
pub struct Source {
    input: Input,
    buffer: Vec<u8>,
    /// How much of the buffer has been consumed.
    used: usize,
    /// The place in the input of the first byte not consumed.
    offset: u64,
    /// What went wrong in looking ahead, to be told when reading gets there.
    error_ahead: Option<io::Error>,
}

trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

enum Input {
    Stream(Box<dyn Read + Send>),
    Seekable { input: Box<dyn ReadSeek>, length: u64 },
}

impl Source {
    fn new(input: Input) -> Source {
        Source { input, buffer: Vec::new(), used: 0, offset: 0, error_ahead: None }
    }

    /// Just the `bytes` that stand at `offset` in some file.
    pub(crate) fn part(bytes: Vec<u8>, offset: u64) -> Source {
        Source { buffer: bytes, offset, ..Source::stream(io::empty()) }
    }

    /// A file; or a pipe or device, by its name.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Source> {
        let file = File::open(path)?;
        if file.metadata()?.is_file() { Source::seekable(file) } else { Ok(Source::stream(file)) }
    }

    /// Bytes in memory.
    pub fn bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Source {
        let length = bytes.as_ref().len() as u64;
        Source::new(Input::Seekable { input: Box::new(Cursor::new(bytes)), length })
    }

    /// Anything that can seek, from its start. Jumps use the replay's index.
    pub fn seekable(mut input: impl Read + Seek + Send + 'static) -> io::Result<Source> {
        let length = input.seek(SeekFrom::End(0))?;
        input.rewind()?;
        Ok(Source::new(Input::Seekable { input: Box::new(input), length }))
    }

    /// Anything that can be read. Jumps can only go forward.
    pub fn stream(input: impl Read + Send + 'static) -> Source {
        Source::new(Input::Stream(Box::new(input)))
    }

    /// The number of bytes, if it can seek.
    pub(crate) fn len(&self) -> Option<u64> {
        match self.input {
            Input::Stream(_) => None,
            Input::Seekable { length, .. } => Some(length),
        }
    }

    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// What has been fetched and not consumed.
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    /// The next `count` bytes, or all that are left. It waits for no more than that, so that a
    /// live game can be followed through a pipe.
    pub(crate) fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        if let Some(wanted @ 1..) = count.checked_sub(self.buffered().len()) {
            self.error_ahead.take().map_or(Ok(()), Err)?;
            if self.used >= self.buffer.len() / 2 {
                self.buffer.drain(..std::mem::take(&mut self.used));
            }
            let input: &mut dyn Read = match &mut self.input {
                Input::Stream(input) => input,
                Input::Seekable { input, .. } => input,
            };
            input.take(wanted as u64).read_to_end(&mut self.buffer)?;
        }
        Ok(&self.buffered()[..count.min(self.buffered().len())])
    }

    /// The next `count` bytes, if they can all be had. An error is kept for [`Source::peek`].
    pub(crate) fn look_ahead(&mut self, count: usize) -> Option<&[u8]> {
        if let Err(error) = self.peek(count) {
            self.error_ahead = Some(error);
        }
        self.buffered().get(..count)
    }

    /// Passes over bytes that have been peeked at.
    pub(crate) fn consume(&mut self, count: usize) {
        self.used += count;
        self.offset += count as u64;
    }

    pub(crate) fn seek(&mut self, offset: u64) -> io::Result<()> {
        let Input::Seekable { input, .. } = &mut self.input else {
            return Err(io::Error::new(io::ErrorKind::NotSeekable, "a pipe cannot go back"));
        };
        input.seek(SeekFrom::Start(offset))?;
        self.buffer.clear();
        self.used = 0;
        self.offset = offset;
        self.error_ahead = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_been_consumed_is_not_kept() {
        let mut source = Source::stream(io::repeat(0));
        for _ in 0..100 {
            assert_eq!(source.peek(100).unwrap().len(), 100);
            source.consume(70);
            assert!(source.buffer.len() <= 200);
        }
    }
}
