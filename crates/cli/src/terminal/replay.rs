//! `popcade replay`.

mod cursor;
mod viewer;

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use popcade::replay::{Header, ReadError};
use popcade::text::printable;
use popcade::{Engine, Game, Move, Playback, Rules, Setup, pages};

use self::viewer::Viewer;
use super::{MotionFlag, screen, title};
use crate::shell::{
    Destination, Status, is_standard_stream, name_of, open, open_replay, report, warn,
};

#[derive(Args)]
pub(crate) struct Replay {
    /// The replay, or `-` for standard input
    file: PathBuf,
    /// The game to show, counting from 0 [default: start with the first]
    #[arg(long, value_name = "G")]
    game: Option<u64>,
    /// Show the table after this move; 0 is the opening
    #[arg(long = "move", value_name = "M")]
    at_move: Option<u32>,
    /// Write a self-contained web page instead
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// The most games on the page [default: 100, or 1 with --game]
    #[arg(long, value_name = "N", requires = "html", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
    #[command(flatten)]
    motion: MotionFlag,
}

impl Replay {
    pub(super) fn run(self) -> Result<Status> {
        let shown = match &self.html {
            Some(path) => self.write_page(path),
            None if screen::is_available() => self.watch(),
            None => self.print(),
        };
        shown.or_else(|error| match error.downcast_ref() {
            Some(ReadError::Damaged { .. }) => {
                report(&error);
                Ok(Status::No)
            }
            _ => Err(error),
        })
    }

    fn name(&self) -> String {
        name_of(&self.file)
    }

    fn write_page(&self, path: &Path) -> Result<Status> {
        let output = Destination::claim(path, self.force, &[&self.file])?;
        let mut options = pages::Options::new();
        // A page gets passed around, so it does not name the file's folder.
        if let Some(name) = self.file.file_name().filter(|_| !is_standard_stream(&self.file)) {
            options = options.title(name.to_string_lossy());
        }
        if let Some(game) = self.game {
            options = options.first_game(game).games(1);
        }
        if let Some(games) = self.games {
            options = options.games(games);
        }
        if let Some(number) = self.at_move {
            options = options.at_move(number);
        }
        let page =
            pages::replay(&mut open_replay(&self.file)?, &options).with_context(|| self.name())?;
        output.write_page(&page)?;
        Ok(Status::Fine)
    }

    fn watch(&self) -> Result<Status> {
        let playback = open_playback(&self.file)?;
        let viewer =
            Viewer::new(playback, self.game.unwrap_or(0), self.at_move, self.motion.is_reduced());
        screen::run(&mut viewer.with_context(|| self.name())?)?;
        Ok(Status::Fine)
    }

    /// Prints the table after each move.
    fn print(&self) -> Result<Status> {
        let mut reader = open_replay(&self.file)?;
        let mut out = BufWriter::new(io::stdout().lock());
        let mut next = match (self.game, self.at_move) {
            (game, Some(number)) => reader.seek_move(game.unwrap_or(0), number).map(Some),
            (Some(game), None) => reader.seek_game(game).map(Some),
            (None, None) => reader.next_game(),
        };
        let mut status = Status::Fine;
        while let Some(header) = next.with_context(|| self.name())? {
            let setup = reader.setup().cloned();
            let title = title_of(&header, setup.as_ref());
            writeln!(out, "game {}: {}", header.number(), printable(&title))?;
            while let Some(step) = reader.next_move().with_context(|| self.name())? {
                let played = step.input.and_then(|input| {
                    Some((input.seat, Game::move_from_code(setup.as_ref()?, input.code)?))
                });
                write!(
                    out,
                    "\n{}\n{}",
                    move_label(setup.as_ref(), step.number, played),
                    step.after
                )?;
                if let Some(breach) = step.breach {
                    writeln!(out, "{breach}")?;
                    status = Status::No;
                }
                if self.at_move.is_some() {
                    break;
                }
            }
            if let Some(outcome) = reader.end().and_then(|end| end.outcome) {
                writeln!(out, "\n{outcome}\n")?;
            }
            next = if self.game.is_some() || self.at_move.is_some() {
                Ok(None)
            } else {
                reader.next_game()
            };
        }
        out.flush()?;
        if reader.cut().is_some() {
            warn(format_args!("{} is unfinished: its recording was cut short", self.name()));
            status = status.max(Status::Partial);
        }
        Ok(status)
    }
}

/// A pipe is held in memory, so that the viewer can go back.
fn open_playback(path: &Path) -> Result<Playback> {
    const MAX_PIPED_BYTES: u64 = 256 << 20;
    if path.is_file() && !is_standard_stream(path) {
        return Playback::open(path).with_context(|| name_of(path));
    }
    let is_typed = is_standard_stream(path) && io::stdin().is_terminal();
    ensure!(!is_typed, "a replay cannot be typed; name a file, or pipe one in");
    let mut bytes = Vec::new();
    open(path)?.take(MAX_PIPED_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_PIPED_BYTES, "too long to watch from a pipe; save it first");
    Playback::from_bytes(bytes).with_context(|| name_of(path))
}

fn title_of(header: &Header, setup: Option<&Setup>) -> String {
    title(header.game(), setup.and_then(Setup::name), header.seed())
}

/// `played` is the seat and its move.
fn move_label(setup: Option<&Setup>, number: u32, played: Option<(u8, Move)>) -> String {
    match played {
        _ if number == 0 => "opening".into(),
        Some((seat, Move::Maid(mv))) => format!("move {number}: seat {seat} draws slot {mv}"),
        Some((seat, mv)) if matches!(setup, Some(Setup::Versus(_))) => {
            format!("move {number}: seat {seat} plays {mv}")
        }
        Some((_, mv)) => format!("move {number}: {mv}"),
        None => format!("move {number}"),
    }
}
