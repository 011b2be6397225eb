//! `popcade match3`.

mod board;

use anyhow::Result;
use clap::Subcommand;

use crate::shell::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the legal swaps of a board
    Swaps(board::Swaps),
    /// Let a board pop, fall and cascade, with no refill
    Resolve(board::Resolve),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::Swaps(command) => command.run(),
            Command::Resolve(command) => command.run(),
        }
    }
}
