//! The levels and replays of one folder, and nothing else on the machine.

use std::error::Error as _;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use popcade::Setup;
use popcade::files::{self, Destination, FileError, FileErrorKind, TextFile};
use popcade::level::{LevelDocument, Value};
use popcade::replay::Reader;
use serde::Deserialize;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use crate::level::check_size;
use crate::message::{Answer, Bytes, Error};

const LEVEL: &str = "toml";
const REPLAY: &str = "pop";
const MAX_REPLAY_BYTES: u64 = 16 << 20;

pub(super) struct Folder {
    /// With no link left in it.
    root: PathBuf,
    /// Held from a file's check to its replacement, so that of two pages one meets a conflict.
    saving: Mutex<()>,
}

#[derive(Deserialize)]
pub(super) struct FileName {
    path: String,
}

#[derive(Deserialize)]
pub(super) struct NewText {
    path: String,
    text: String,
    /// Of the text that was edited; none for a new file.
    version: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct NewReplay {
    path: String,
    replay: Bytes,
}

impl Folder {
    pub(super) fn open(path: &Path) -> io::Result<Folder> {
        let failed = |error: io::Error| {
            let name = files::name_of(path);
            io::Error::new(error.kind(), format!("cannot open the folder {name}: {error}"))
        };
        fs::read_dir(path).map_err(failed)?;
        Ok(Folder { root: path.canonicalize().map_err(failed)?, saving: Mutex::new(()) })
    }

    pub(super) fn list(&self) -> Answer {
        let mut levels = self.names(LEVEL)?;
        // One whose encoding is at fault is listed, so that opening it can say so.
        levels.retain(|name| match TextFile::read(&self.root.join(name)) {
            Ok(file) => is_level(&file.text),
            Err(error) => error.kind() == FileErrorKind::Encoding,
        });
        let path = self.root.to_string_lossy();
        Ok(json!({ "path": path, "levels": levels, "replays": self.names(REPLAY)? }))
    }

    pub(super) fn read(&self, FileName { path }: FileName) -> Answer {
        let file = TextFile::read(&self.locate(&path, LEVEL)?)?;
        if !is_level(&file.text) {
            return Err(Error::new("file", format!("{path} is not a level")));
        }
        Ok(json!({ "text": file.text.replace("\r\n", "\n"), "version": version_of(&file.text) }))
    }

    pub(super) fn write(&self, NewText { path: name, text, version }: NewText) -> Answer {
        let path = self.locate(&name, LEVEL)?;
        check_size(text.len())?;
        if !is_level(&text) {
            return Err(Error::new("text", "a level needs a line such as: game = \"match3\""));
        }
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(version) = version else {
            create(&name, &path, text.as_bytes())?;
            return Ok(json!({ "version": version_of(&text) }));
        };
        if !path.exists() {
            return Err(Error::new("conflict", format!("{name} was moved or removed outside")));
        }
        let old = TextFile::read(&path)?;
        if version_of(&old.text) != version || !is_level(&old.text) {
            return Err(Error::new("conflict", format!("{name} was changed outside")));
        }
        if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(Error::new("file", format!("{name} is read-only")));
        }
        let text = with_line_ends_of(&old.text, &text);
        Destination::claim(&path, true, &[])?.write_bytes(&old.encode(&text)?)?;
        Ok(json!({ "version": version_of(&text) }))
    }

    pub(super) fn read_replay(&self, FileName { path }: FileName) -> Answer {
        let mut bytes = Vec::new();
        let mut file = files::open(&self.locate(&path, REPLAY)?)?.take(MAX_REPLAY_BYTES + 1);
        let read = file.read_to_end(&mut bytes);
        read.map_err(|error| Error::new("file", format!("cannot read {path}: {error}")))?;
        if bytes.len() as u64 > MAX_REPLAY_BYTES {
            let most = MAX_REPLAY_BYTES >> 20;
            return Err(Error::new("too_large", format!("{path} is over the limit of {most} MiB")));
        }
        Reader::from_bytes(bytes.clone())?;
        Ok(json!({ "replay": Bytes(bytes) }))
    }

    /// A replay is never replaced.
    pub(super) fn write_replay(&self, NewReplay { path: name, replay }: NewReplay) -> Answer {
        let path = self.locate(&name, REPLAY)?;
        Reader::from_bytes(replay.0.clone())?;
        create(&name, &path, &replay.0)?;
        Ok(json!({}))
    }

    fn names(&self, ending: &str) -> Result<Vec<String>, Error> {
        let paths = files::files_in(&self.root, ending)?;
        let names = paths.iter().filter_map(|path| path.strip_prefix(&self.root).ok());
        let names = names.filter(|name| name.to_str().is_some()).map(files::portable);
        Ok(names.filter(|name| self.locate(name, ending).is_ok()).collect())
    }

    /// The path of `name`, if that is a plain file of the folder with this `ending`, or could be.
    fn locate(&self, name: &str, ending: &str) -> Result<PathBuf, Error> {
        let refuse = |why: &str| Err(Error::new("file", format!("{name} {why}")));
        if !Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)) {
            return refuse(&format!("does not end in .{ending}"));
        }
        let mut path = self.root.clone();
        for part in name.split('/') {
            if !is_plain_name(part) {
                return refuse("is not a name within the folder");
            }
            path.push(part);
            if path.is_symlink() {
                return refuse("goes through a link, which the workbench does not follow");
            }
        }
        if path.exists() && !path.is_file() {
            return refuse("is not a file");
        }
        Ok(path)
    }
}

/// Whether it names one thing in a folder, and nothing hidden. On Windows, `:` starts a stream.
fn is_plain_name(part: &str) -> bool {
    let parts = Vec::from_iter(Path::new(part).components());
    let is_odd = |letter: char| letter.is_control() || cfg!(windows) && "\\:".contains(letter);
    matches!(parts[..], [Component::Normal(_)]) && !part.starts_with('.') && !part.contains(is_odd)
}

/// Whether `text` is meant as a level, sound or not, and is no other program's TOML.
fn is_level(text: &str) -> bool {
    let sets_game = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("game"))
    };
    match LevelDocument::new(text).get("game") {
        Ok(game) => matches!(game, Some(Value::Text(_))),
        Err(_) => text.lines().any(sets_game) || text.parse::<Setup>().is_ok(),
    }
}

fn version_of(text: &str) -> String {
    format!("{:032x}", xxh3_128(text.as_bytes()))
}

/// A browser's text box knows only `\n`, so a file gets back the line end that it mostly had.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let new = new.replace("\r\n", "\n");
    if 2 * old.matches("\r\n").count() > old.matches('\n').count() {
        return new.replace('\n', "\r\n");
    }
    new
}

fn create(name: &str, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match Destination::claim(path, false, &[]).and_then(|file| file.write_bytes(bytes)) {
        Err(error) if error.kind() == FileErrorKind::Exists => {
            Err(Error::new("conflict", format!("{name} already exists")))
        }
        written => Ok(written?),
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Error {
        let is_missing = error.io_error().is_some_and(|io| io.kind() == io::ErrorKind::NotFound);
        let cause = error.source().map_or(String::new(), |cause| format!(": {cause}"));
        Error::new(if is_missing { "missing" } else { "file" }, format!("{error}{cause}"))
    }
}
