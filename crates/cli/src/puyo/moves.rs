//! `puyo moves`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use popcade::puyo::{Field, Move, Puyo};
use serde_json::json;

use super::{input, json};
use crate::shell::{Status, Threads, run_batch, say};

#[derive(Args)]
pub(crate) struct Moves {
    /// A field, as `puyo chain` takes it. A linked game is played to its last placement
    #[arg(default_value = "-")]
    field: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Answer each line of a JSON Lines file: `field` or six `heights` in; `moves` out
    #[arg(long, value_name = "FILE", conflicts_with = "field")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Moves {
    pub(super) fn run(self) -> Result<Status> {
        let names = |field: &Field| field.placements().iter().map(Move::to_string).collect();
        let answer = |names: Vec<String>| json!({ "moves": names });
        if let Some(path) = &self.batch {
            return run_batch(path, self.threads, |line| {
                let field = match line.optional("heights")? {
                    Some(heights) => stacked(heights)?,
                    None => *json::read_link(line)?.play()?.field(),
                };
                Ok(answer(names(&field)))
            });
        }
        let game = input::read_link(&input::source(&self.field)?)?.play()?;
        let names: Vec<String> = names(game.field());
        let status = if names.is_empty() { Status::No } else { Status::Fine };
        if self.json { say(answer(names)) } else { say(names.join(" ")) }?;
        Ok(status)
    }
}

fn stacked(heights: [usize; 6]) -> Result<Field> {
    let mut field = Field::new();
    for (column, height) in heights.into_iter().enumerate() {
        ensure!(height <= field.rows(), "a column holds at most {} puyos", field.rows());
        (0..height).for_each(|row| field.set(column, row, Some(Puyo::Garbage)));
    }
    Ok(field)
}
