//! `popcade maid`: pairs and odds.

mod odds;
mod pairs;

use anyhow::Result;
use clap::Subcommand;

use crate::shell::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Discard a hand's pairs and close it up
    Pairs(pairs::Pairs),
    /// The chance of losing from each seat, when every draw is at random
    Odds(odds::OddsCommand),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::Pairs(command) => command.run(),
            Command::Odds(command) => command.run(),
        }
    }
}
