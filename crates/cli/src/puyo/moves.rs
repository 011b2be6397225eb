//! `puyo moves` and `puyo suggest`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use popcade::Engine;
use popcade::bots::{Bot, StandardBot, View, bot_rng};
use popcade::puyo::{Field, Game, Link, Move, Pair, Puyo, PuyoSet, Setup};
use serde_json::{Value, json};

use super::{input, json};
use crate::shell::{Source, Status, Threads, run_batch, say};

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
    /// Print JSON, with the chain and the field that the move leads to
    #[arg(long)]
    json: bool,
}

impl Suggest {
    pub(super) fn run(self) -> Result<Status> {
        let link = input::read_link(&input::source(&self.position)?)?;
        let mut game = self.position(&link)?;
        if let Some(outcome) = game.outcome() {
            bail!("there is no move to make: the game is {outcome}");
        }
        let pair = game.pairs().next().expect("a game that is not over has a pair");
        let mv = self.bot.choose(View::of(&game), &mut bot_rng(self.seed));
        game.play(mv)?;
        if self.json { say(answer(pair, mv, &game)) } else { say(mv) }?;
        Ok(Status::Fine)
    }

    /// A puzzle as it stands; or else an open-ended game of which only some pairs are known.
    fn position(&self, link: &Link) -> Result<Game> {
        let game = link.play()?;
        let mut pairs: Vec<_> = link.pairs().skip(link.moves().len()).map(|step| step.0).collect();
        match &self.pairs {
            Some(typed) => pairs = Source::argument(typed).parse(Pair::parse_list)?,
            None if link.goal.is_some() && !pairs.is_empty() => return Ok(game),
            None => {}
        }
        ensure!(!pairs.is_empty(), "no pair is left to place; name some, as in --pairs \"RG BY\"");
        pairs.truncate(16);
        let is_purple = |pair: &Pair| [pair.axis(), pair.child()].contains(&Puyo::Purple);
        let purple = game.field().count(PuyoSet::Only(Puyo::Purple)) > 0;
        // The bot sees only the known pairs, so repeats of them can stand for the rest.
        let mut setup = Setup::builder()
            .field(*game.field())
            .hidden_garbage(link.hidden_garbage)
            .colors(if purple || pairs.iter().any(is_purple) { 5 } else { 4 })
            .visible_pairs(pairs.len())
            .pairs(pairs.iter().copied().cycle().take(128));
        if let Some(goal) = link.goal {
            setup = setup.goal(goal);
        }
        Ok(Game::new(&setup.build()?, 0))
    }
}

fn answer(pair: Pair, mv: Move, after: &Game) -> Value {
    json!({
        "pair": pair.to_string(),
        "move": mv.to_string(),
        "chains": after.last_chain().length,
        "score": after.last_chain().score,
        "final": after.field().lines(),
    })
}
