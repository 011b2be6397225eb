//! `puyo suggest`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use popcade::bots::StandardBot;
use popcade::puyo::{Candidate, Pair, SuggestQuery};

use super::input::Reading;
use crate::shell::{Status, argument, note, print_answer};

#[derive(Args)]
pub(crate) struct Suggest {
    /// A field, a level or a share link. A linked game is played to its last placement
    #[arg(default_value = "-")]
    position: PathBuf,
    /// The pair in hand and those after it, as in "RG BY" [default: the link's unplaced pairs]
    #[arg(long)]
    pairs: Option<String>,
    /// The bot to ask, such as `search:2000000` for a longer think
    #[arg(long, default_value = "search")]
    bot: StandardBot,
    /// The seed of the bot's guesses at later pairs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the best N moves, a line each [default: the best one, and three on standard error]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=22))]
    top: Option<u8>,
    /// Print JSON, with the best moves, and the chain and the field that the first leads to
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Input")]
    reading: Reading,
}

impl Suggest {
    pub(super) fn run(self) -> Result<Status> {
        let position = self.reading.position(&self.position)?;
        let mut query = SuggestQuery::new(&position).bot(self.bot).seed(self.seed);
        if let Some(typed) = &self.pairs {
            query = query.pairs(argument(typed).parse(Pair::parse_list)?);
        }
        if let Some(top) = self.top {
            query = query.top(top.into());
        }
        let suggestion = query.run()?;
        let list = list(&suggestion.candidates);
        if self.top.is_some() || self.json {
            return print_answer(&suggestion, self.json, list, None);
        }
        print_answer(&suggestion, false, suggestion.placement, None)?;
        note(format_args!("{suggestion}\n\n{list}"));
        Ok(Status::Fine)
    }
}

fn list(candidates: &[Candidate]) -> String {
    let line = |candidate: &Candidate| format!("{}  {candidate}", candidate.placement);
    candidates.iter().map(line).collect::<Vec<_>>().join("\n")
}
