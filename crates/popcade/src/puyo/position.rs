//! A field, a game or a puzzle, wherever it came from.

use std::str::FromStr;

use popcade_games::puyo::{Symbols, TypedField, is_level};
use serde::Serialize;

use super::{Field, Game, Link, Move, Setup, Site};
use crate::replay::{History, ReadError, Reader};
use crate::text::Notation;
use crate::{Engine, TextError};

/// What a question about Puyo starts from: a field, a level, a share link or a recorded game.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) link: Link,
    pub(super) origin: Origin,
    pub(super) symbols: Symbols,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Parts,
    Level(Setup),
    Site(Site),
    Replay,
}

/// The placements that a pair can reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MovesReport {
    /// Their names, in the order of [`Move::ALL`].
    pub moves: Vec<String>,
    /// The position's [`warnings`](Position::warnings).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Position {
    /// Reads a share link, a level, or a field as people paste it: in letters, digits, words or
    /// emoji, as lines, strings or arrays. `FromStr` does so with the usual [`Notation`].
    pub fn read(text: &str, notation: &Notation) -> Result<Position, TextError> {
        if Link::is_link(text) {
            return Position::read_link(text);
        }
        if is_level(text) {
            let setup = text.parse()?;
            let position = Position::from(Link::of_setup(&setup));
            return Ok(Position { origin: Origin::Level(setup), ..position });
        }
        let TypedField { field, symbols, warnings } = TypedField::read(text, notation)?;
        Ok(Position { symbols, warnings, ..field.into() })
    }

    pub(super) fn read_link(url: &str) -> Result<Position, TextError> {
        let origin = Site::of_link(url).map_or(Origin::Parts, Origin::Site);
        Ok(Position { origin, ..url.parse::<Link>()?.into() })
    }

    /// Game `game` of a replay, from 0, after the move numbered `last_move` or after all of them.
    pub fn of_replay(
        reader: &mut Reader,
        game: u64,
        last_move: Option<u32>,
    ) -> Result<Position, ReadError> {
        let history = History::<Game>::read(reader, game, last_move)?;
        if history.game().moves_played() as usize != history.moves().len() {
            let reason = "the game's first moves are lost, so it cannot be a link";
            return Err(ReadError::Unusable(reason.into()));
        }
        let link = Link::of_game(history.setup(), history.seed(), history.moves());
        let link = link.expect("a history holds only accepted moves");
        Ok(Position { origin: Origin::Replay, ..link.into() })
    }

    /// Its field, steps and goal. A level's dealt pairs are no part of it.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The site that it was a link to.
    pub fn site(&self) -> Option<Site> {
        match self.origin {
            Origin::Site(site) => Some(site),
            _ => None,
        }
    }

    /// Where the text could have been read in another way, and how to choose that.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its game or puzzle, before any placement.
    pub fn setup(&self) -> Result<Setup, TextError> {
        match &self.origin {
            Origin::Level(setup) => Ok(setup.clone()),
            _ => self.link.setup(),
        }
    }

    /// Where a pair can go, once every placed pair has been played.
    pub fn moves(&self) -> Result<MovesReport, TextError> {
        let moves = self.link.play()?.field().placements().iter().map(Move::to_string).collect();
        Ok(MovesReport { moves, warnings: self.warnings.clone() })
    }
}

impl From<Link> for Position {
    fn from(link: Link) -> Position {
        Position { link, origin: Origin::Parts, symbols: Symbols::default(), warnings: Vec::new() }
    }
}

impl From<Field> for Position {
    fn from(field: Field) -> Position {
        Link::new(field).into()
    }
}

impl FromStr for Position {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Position, TextError> {
        Position::read(text, &Notation::new())
    }
}
