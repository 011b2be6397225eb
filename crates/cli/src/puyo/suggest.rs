//! `puyo suggest`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use popcade::bots::{Bot, StandardBot, View, bot_rng};
use popcade::internal::MAX_VISIBLE_PAIRS;
use popcade::puyo::{Game, Link, Move, Pair, Puyo, PuyoSet, Setup, Side};
use popcade::{Engine, Outcome};
use serde_json::json;

use super::input;
use crate::shell::{Source, Status, note, say, warn};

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
        let mut game = link.play()?;
        let pairs: Vec<Pair> = match &self.pairs {
            Some(typed) => Source::argument(typed).parse(Pair::parse_list)?,
            None => link.pairs().skip(link.moves().len()).map(|step| step.0).collect(),
        };
        ensure!(!pairs.is_empty(), "no pair is left to place; name some, as in --pairs \"RG BY\"");
        let is_puzzle = link.goal.is_some() && self.pairs.is_none();
        if !is_puzzle {
            game = open_ended(&link, &game, &pairs[..pairs.len().min(MAX_VISIBLE_PAIRS)])?;
        }
        if let Some(outcome) = game.outcome() {
            bail!("there is no move to make: the game is {outcome}");
        }

        let mv = self.play(&mut game)?;
        let chain = game.last_chain();
        if self.json {
            say(json!({
                "pair": pairs[0].to_string(),
                "move": mv.to_string(),
                "chains": chain.length,
                "score": chain.score,
                "final": game.field().lines(),
            }))?;
        } else {
            say(mv)?;
            note(describe(pairs[0], mv));
            if chain.length > 0 {
                note(format_args!(
                    "it fires a chain of {}, for {} points",
                    chain.length, chain.score
                ));
            }
        }
        if is_puzzle && !self.goes_on_to_win(game)? {
            warn("the bot finds no way to the goal from here; `puyo solve` tries every line");
        }
        Ok(Status::Fine)
    }

    fn play(&self, game: &mut Game) -> Result<Move> {
        let mv = self.bot.choose(View::of(game), &mut bot_rng(self.seed));
        game.play(mv)?;
        Ok(mv)
    }

    fn goes_on_to_win(&self, mut game: Game) -> Result<bool> {
        for _ in 0..MAX_VISIBLE_PAIRS {
            if game.outcome().is_none() {
                self.play(&mut game)?;
            }
        }
        Ok(game.outcome() == Some(Outcome::Won))
    }
}

/// A long game from where `played` stands, of which only `pairs` are known.
fn open_ended(link: &Link, played: &Game, pairs: &[Pair]) -> Result<Game> {
    const MOVES: u32 = 128;
    let is_in_play = |&color: &Puyo| {
        played.field().count(PuyoSet::Only(color)) > 0
            || pairs.iter().any(|pair| [pair.axis(), pair.child()].contains(&color))
    };
    // The bot sees only the known pairs, so repeats of them can stand for the rest.
    let mut setup = Setup::builder()
        .field(*played.field())
        .hidden_garbage(link.hidden_garbage)
        .colors(if Puyo::COLORS.iter().all(is_in_play) { 5 } else { 4 })
        .visible_pairs(pairs.len())
        .pairs(pairs.iter().copied().cycle().take(MOVES as usize));
    for drop in View::of(played).drops() {
        let after = drop.after - played.moves_played();
        if after <= MOVES {
            setup = setup.garbage(after, drop.garbage);
        }
    }
    if let Some(goal) = link.goal {
        setup = setup.goal(goal);
    }
    Ok(Game::new(&setup.build()?, 0))
}

fn describe(pair: Pair, mv: Move) -> String {
    let place = match mv.side() {
        Side::Up => "above it".into(),
        Side::Down => "below it".into(),
        Side::Left | Side::Right => format!("in column {}", mv.child_column() + 1),
    };
    format!("{} in column {}, {} {place}", pair.axis().name(), mv.column() + 1, pair.child().name())
}
