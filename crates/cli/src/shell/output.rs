//! Outputs whose drafts do not outlast a signal.

use std::fs;
use std::io::Write;
use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result};
use popcade::files;
use popcade::pages::Page;
use popcade::text::printable;

use super::{name_of, note, signals, warn};

#[derive(Clone, Debug)]
pub(crate) struct Destination(pub(crate) files::Destination);

impl Destination {
    pub(crate) fn claim(path: &Path, force: bool, inputs: &[&Path]) -> Result<Destination> {
        Ok(Destination(files::Destination::claim(path, force, inputs)?))
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        self.0.is_standard_output()
    }

    pub(crate) fn write_whole<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        signals::listen();
        self.0.write_whole(write)
    }

    pub(crate) fn write_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_whole(|out| Ok(out.write_all(bytes.as_ref())?))
    }

    /// Writes a web page, and says so, with what the page leaves out.
    pub(crate) fn write_page(&self, page: &Page) -> Result<()> {
        self.write_bytes(page.html())?;
        page.warnings().iter().for_each(|warning| warn(printable(warning)));
        if !self.is_standard_output() {
            note(format_args!("wrote {}", self.name()));
        }
        Ok(())
    }
}

impl Deref for Destination {
    type Target = files::Destination;

    fn deref(&self) -> &files::Destination {
        &self.0
    }
}

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", name_of(path)))
}
