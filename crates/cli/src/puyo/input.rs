//! Fields, levels, links and replays, wherever they come from.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use popcade::puyo::{Field, Link, Position, Puyo, ReviewQuery, Site};
use popcade::replay::{History, Reader};
use popcade::text::Notation;
use popcade::{Rules, Setup};

use crate::shell::{
    argument, is_standard_stream, is_typed_grid, name_of, open, open_replay, print_warnings,
    read_text, warn,
};

#[derive(Args)]
pub(super) struct Reading {
    /// The game of a replay, counting from 0
    #[arg(long, value_name = "G")]
    game: Option<u64>,
    /// How many of its moves to keep [default: all]
    #[arg(long = "move", value_name = "M")]
    last_move: Option<u32>,
    /// The symbol of garbage in a field; every other digit but 0 is then a colour
    #[arg(long, value_name = "C")]
    garbage: Option<String>,
}

impl Reading {
    pub(super) fn notation(&self) -> Notation {
        self.garbage.as_ref().map_or(Notation::new(), |symbol| Notation::new().garbage(symbol))
    }

    /// A link or a typed field stands for itself; anything else names a file.
    pub(super) fn position(&self, input: &Path) -> Result<Position> {
        if is_replay(input) {
            return self.read_replay(input).with_context(|| name_of(input));
        }
        let chooses = self.game.is_some() || self.last_move.is_some();
        ensure!(!chooses, "--game and --move are for replays, and this is not one");
        let text = input.to_string_lossy();
        // A field with a slip in it should get its own error, rather than that of a missing file.
        let is_cell = |cell| cell == '.' || Puyo::from_letter(cell).is_some();
        let is_row = |row: &str| {
            row.chars().filter(|&c| is_cell(c)).count() == 6 && row.parse::<Field>().is_ok()
        };
        let is_field = !input.exists() && text.split('/').any(is_row);
        let source = if is_field || is_typed_grid(input) || Link::is_link(&text) {
            argument(&text)
        } else {
            read_text(input)?
        };
        print_warnings(&source.level_warnings());
        Ok(source.parse(|text| Position::read(text, &self.notation()))?)
    }

    /// A replay is reviewed as it was recorded, since a link has no place for a match or a limit.
    pub(super) fn review(&self, input: &Path) -> Result<ReviewQuery> {
        if !is_replay(input) {
            return Ok(ReviewQuery::new(&self.position(input)?)?);
        }
        let mut reader = self.open_replay(input).with_context(|| name_of(input))?;
        let history = History::read(&mut reader, self.game.unwrap_or(0), self.last_move);
        Ok(ReviewQuery::of_history(history.with_context(|| name_of(input))?))
    }

    fn read_replay(&self, path: &Path) -> Result<Position> {
        let mut reader = self.open_replay(path)?;
        let position = Position::of_replay(&mut reader, self.game.unwrap_or(0), self.last_move);
        let is_match = reader.setup().is_some_and(Setup::has_opponent);
        ensure!(!is_match, "this is a match, and of the `puyo` commands only `review` takes one");
        Ok(position?)
    }

    fn open_replay(&self, path: &Path) -> Result<Reader> {
        let mut reader = open_replay(path)?;
        let games = reader.totals()?.map_or(1, |totals| totals.games);
        if games > 1 && self.game.is_none() {
            warn(format_args!("this is game 0 of {games}; --game chooses another"));
        }
        Ok(reader)
    }
}

/// No text starts as a replay does. Standard input keeps the bytes that are looked at.
fn is_replay(path: &Path) -> bool {
    const START: &[u8; 2] = b"\x89P";
    if is_standard_stream(path) {
        // A person who is about to type must be prompted first.
        let is_piped = !io::stdin().is_terminal();
        return is_piped
            && io::stdin().lock().fill_buf().is_ok_and(|bytes| bytes.starts_with(START));
    }
    let mut start = [0; 2];
    path.is_file()
        && open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == *START
}

pub(super) fn warn_of_loss(site: Site, dropped: &[impl Display]) {
    for what in dropped {
        warn(format_args!("a link to {site} cannot hold {what}, so it is left out"));
    }
}
