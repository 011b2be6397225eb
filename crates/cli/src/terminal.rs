//! `popcade play` and `popcade replay`: games in the terminal.

mod controls;
mod picture;
mod play;
mod replay;
mod screen;
mod theme;

use anyhow::Result;
use clap::{Args, Subcommand};
use popcade::{Outcome, Setup};

use crate::shell::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play in the terminal; every move is recorded as it is made
    Play(play::Play),
    /// Watch a replay in the terminal, or write it as a web page
    Replay(replay::Replay),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Command::Play(command) => command.run(),
            Command::Replay(command) => command.run(),
        }
    }
}

#[derive(Args, Clone, Copy)]
struct MotionFlag {
    /// Show each move's result without animating it; also set by POPCADE_REDUCED_MOTION
    #[arg(long)]
    reduced_motion: bool,
}

impl MotionFlag {
    fn is_reduced(self) -> bool {
        let variable = std::env::var_os("POPCADE_REDUCED_MOTION");
        self.reduced_motion || variable.is_some_and(|value| !value.is_empty() && value != "0")
    }
}

/// The name of a level, or else of its game, with the seed.
fn title(game: &str, name: Option<&str>, seed: Option<u64>) -> String {
    let game = match game {
        "puyo" => "Puyo Puyo",
        "puyo-versus" => "Puyo Puyo versus",
        "match3" => "Match-3",
        "maid" => "Old Maid",
        other => other,
    };
    let seed = seed.map_or(String::new(), |seed| format!(" · seed {seed}"));
    format!("{}{seed}", name.unwrap_or(game))
}

/// How a game of `setup` ended, as the person at seat `viewer` is told.
fn verdict(setup: Option<&Setup>, outcome: Outcome, viewer: Option<u8>) -> picture::Message {
    use picture::Message::{Bad, Good, Plain};
    let is_match = matches!(setup, Some(Setup::Versus(_)));
    match outcome {
        Outcome::Loser(seat) if is_match => match viewer {
            None => Good(format!("Seat {} wins", u8::from(seat == 0))),
            Some(viewer) if viewer == seat => Bad("You lose: your third column is full".into()),
            Some(_) => Good("You win!".into()),
        },
        Outcome::Stalemate if is_match => Plain("The match is a draw".into()),
        Outcome::Won => Good("Solved! Every goal is met".into()),
        Outcome::Finished => Good("Finished".into()),
        Outcome::Lost => Bad("Game over".into()),
        Outcome::Loser(seat) if viewer == Some(seat) => {
            Bad("You lose: the last card is yours".into())
        }
        Outcome::Loser(seat) => Good(format!("Seat {seat} loses with the last card")),
        Outcome::Stalemate => Bad("Stalemate: play goes round in a circle".into()),
        Outcome::Stuck => Bad("Stuck: the rules allow no way on".into()),
        other => Bad(other.to_string()),
    }
}
