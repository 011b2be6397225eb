//! replays

use anyhow::Result;
use clap::Subcommand;

use crate::shell::Status;

#[derive(Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {}
    }
}
