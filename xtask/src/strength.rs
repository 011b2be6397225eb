//! strength

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(crate) enum Task {}

impl Task {
    pub(crate) fn run(self) -> Result<()> {
        match self {}
    }
}
