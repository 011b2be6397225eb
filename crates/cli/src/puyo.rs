//! `popcade puyo`: chains, placements, puzzles and share links.

mod chain;
mod generate;
mod input;
mod moves;
mod output;
mod review;
mod search;
mod solve;
mod suggest;
mod url;

use anyhow::Result;
use clap::Subcommand;

use crate::shell::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Count the steps of the chain on a field
    Chain(chain::ChainCommand),
    /// List the placements that a pair can reach
    Moves(moves::Moves),
    /// Suggest where to put the next pair, and say what the best few moves are building
    Suggest(suggest::Suggest),
    /// Mark the missed fires of a game, and the moves that cost most
    Review(review::ReviewCommand),
    /// Find the solutions of a nazo puzzle
    Solve(solve::Solve),
    /// Make nazo puzzles that have exactly one solution
    Generate(generate::Generate),
    /// Convert between share links, level files and replays
    Url(url::UrlCommand),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::Chain(command) => command.run(),
            Command::Moves(command) => command.run(),
            Command::Suggest(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Url(command) => command.run(),
        }
    }
}
