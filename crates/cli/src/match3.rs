//! `popcade match3`.

mod board;
mod evolve;
mod tune;

use anyhow::Result;
use clap::Subcommand;

use crate::shell::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the legal swaps of a board
    Swaps(board::Swaps),
    /// Let a board pop, fall and cascade, with no refill
    Resolve(board::Resolve),
    /// Find the move limit that gives each level of a folder the pass rate in a spreadsheet
    Tune(tune::Tune),
    /// Breed a level's layout, elements, colours and goals until it is as hard as wanted
    Evolve(evolve::Evolve),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::Swaps(command) => command.run(),
            Command::Resolve(command) => command.run(),
            Command::Tune(command) => command.run(),
            Command::Evolve(command) => command.run(),
        }
    }
}
