//! The hidden files that outputs are written to before they get their names.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The path of every draft, or `None` once they have been removed.
static DRAFTS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

fn drafts() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the draft of every file that is being written whole, and lets no other begin.
///
/// Call it just before a signal ends the program, from an ordinary thread: it takes a lock.
pub fn remove_drafts() {
    let mut drafts = drafts();
    for path in drafts.take().unwrap_or_default() {
        // The program is ending, and can do nothing about a failure.
        fs::remove_file(path).ok();
    }
}

/// A new file, which is removed when it is dropped or by [`remove_drafts`].
pub(super) struct Draft {
    pub(super) file: NamedTempFile,
    _registration: Registration,
}

/// A path's place in [`DRAFTS`].
struct Registration(PathBuf);

impl Draft {
    pub(super) fn new(folder: &Path) -> io::Result<Draft> {
        let mut drafts = drafts();
        let paths = drafts.as_mut().ok_or_else(|| io::Error::other("the program is ending"))?;
        // A temporary file's own permissions would be too narrow for an output.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(".popcade").make_in(folder, create)?;
        paths.push(file.path().into());
        Ok(Draft { _registration: Registration(file.path().into()), file })
    }

    /// Gives it the name `target`, and the permissions of any file that it replaces.
    pub(super) fn keep(self, target: &Path, may_replace: bool) -> io::Result<()> {
        if let Ok(old) = fs::metadata(target) {
            self.file.as_file().set_permissions(old.permissions())?;
        }
        self.file.as_file().sync_all()?;
        if may_replace {
            self.file.persist(target)?;
        } else {
            self.file.persist_noclobber(target)?;
        }
        Ok(())
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(paths) = drafts().as_mut() {
            paths.retain(|path| *path != self.0);
        }
    }
}
