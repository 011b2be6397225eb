//! The README's pictures, which are screenshots of the web pages.

use std::process::Command;

use anyhow::Result;
use clap::Subcommand;

use crate::workspace::{Popcade, root, run};

#[derive(Subcommand)]
pub(crate) enum Task {
    /// Take the README's pictures again, into docs/images; needs Node.js and Chromium
    Pictures,
}

impl Task {
    pub(crate) fn run(self) -> Result<()> {
        let binary = Popcade::build()?.command("", &[]);
        let folder = root().join("crates/pages");
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(npm).args(["ci", "--silent"]).current_dir(&folder))?;
        let mut node = Command::new("node");
        node.arg("browser/pictures.js").env("POPCADE_BIN", binary.get_program());
        run(node.current_dir(&folder))
    }
}
