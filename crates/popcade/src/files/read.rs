//! Reading a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{FileError, FileErrorKind, TextFile, is_standard_stream, name_of};
use crate::TextError;
use crate::level::LevelDocument;
use crate::text::{Decoded, MAX_TEXT_BYTES, decode};

impl TextFile {
    /// Reads a file of up to [`MAX_TEXT_BYTES`], in any encoding that [`decode`] takes.
    pub fn read(path: &Path) -> Result<TextFile, FileError> {
        TextFile::read_up_to(path, MAX_TEXT_BYTES)
    }

    /// As [`TextFile::read`], with another limit.
    pub fn read_up_to(path: &Path, limit: usize) -> Result<TextFile, FileError> {
        let name = name_of(path);
        let mut bytes = Vec::new();
        let read = open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes);
        read.map_err(|error| FileError::unreadable(&name, error))?;
        if bytes.len() > limit {
            let message = format!("{name} is over the limit of {limit} bytes");
            return Err(FileError::new(FileErrorKind::TooLarge, message));
        }
        let Decoded { text, encoding } =
            decode(&bytes).map_err(|error| FileError::encoding(&name, &error))?;
        Ok(TextFile { name, text, encoding })
    }

    /// Runs a reader on the text, so that its error names the file and can show the line.
    pub fn parse<T>(
        &self,
        read: impl FnOnce(&str) -> Result<T, TextError>,
    ) -> Result<T, FileError> {
        read(&self.text).map_err(|error| self.blame(error))
    }

    /// An error about the text, as one that names the file.
    pub fn blame(&self, error: TextError) -> FileError {
        FileError::in_text(self.clone(), error)
    }

    /// The [warnings](super::LevelFile::warnings) of the text, if it is a level.
    pub fn level_warnings(&self) -> Vec<FileError> {
        let warnings = LevelDocument::new(&self.text).check().warnings.into_iter();
        warnings.map(|warning| self.blame(warning.error)).collect()
    }

    /// The bytes of an edited text, saved as this file was.
    pub fn encode(&self, edited: &str) -> Result<Vec<u8>, FileError> {
        self.encoding.encode(edited).map_err(|error| FileError::encoding(&self.name, &error))
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, FileError> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        return Err(FileError::folder(&name_of(path)));
    }
    let file = File::open(path).map_err(|error| FileError::unreadable(&name_of(path), error))?;
    Ok(Box::new(file))
}
