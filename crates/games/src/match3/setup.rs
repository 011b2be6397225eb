//! A level, ready to play.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Mode;
use super::catalog::Catalog;
use super::engine::{LevelMasks, NARROW, Plane, WIDE};
use super::level::Level;
use crate::TextError;
use crate::text::{Section, read_level};

/// A match-3 level. Parse one from a level file, or make one with [`Setup::builder`].
///
/// The default is a 9×9 board of six colours with specials, and 25 moves to collect 25 red and
/// 25 blue tiles.
#[derive(Clone)]
pub struct Setup(pub(super) Arc<Compiled>);

/// Aligned so that the reference counts, which threads fight over, have a cache line to themselves.
#[repr(align(128))]
pub(super) struct Compiled {
    pub(super) level: Level,
    pub(super) catalog: Catalog,
    pub(super) masks: ByWidth<Box<LevelMasks<NARROW>>, Box<LevelMasks<WIDE>>>,
}

/// One of the two forms of something made of planes.
#[derive(Clone, Copy, Debug)]
pub(super) enum ByWidth<Narrow, Wide> {
    Narrow(Narrow),
    Wide(Wide),
}

impl Setup {
    /// The number of rows.
    pub fn rows(&self) -> u8 {
        self.0.level.size.rows as u8
    }

    /// The number of columns.
    pub fn columns(&self) -> u8 {
        self.0.level.size.columns as u8
    }

    /// The number of colours.
    pub fn colors(&self) -> u8 {
        self.0.level.colors()
    }

    /// The moves allowed.
    pub fn moves(&self) -> u32 {
        self.0.level.moves
    }

    /// Whether the moves can run out. In SameGame they cannot, unless the level sets a limit.
    pub fn has_move_limit(&self) -> bool {
        self.0.level.has_move_limit()
    }

    /// What the player does to clear pieces.
    pub fn mode(&self) -> Mode {
        self.0.level.style.mode
    }

    /// Whether anything can be tapped: clusters, or specials that have no colour.
    pub fn has_taps(&self) -> bool {
        self.0.level.style.colorless
    }

    /// Each goal's name, and the amount that it asks for.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        let level = &self.0.level;
        level.goals.iter().map(|goal| (level.goal_name(goal.kind), goal.amount as u64))
    }

    /// The score that each star takes.
    pub fn stars(&self) -> &[u64] {
        &self.0.level.stars
    }

    /// The stars that a win with `score` earns: one for each threshold that it reaches.
    pub fn stars_for(&self, score: u64) -> usize {
        self.stars().iter().filter(|&&threshold| score >= threshold).count()
    }

    /// The moves that each use of [`Move::ExtraMoves`](super::Move::ExtraMoves) adds.
    pub fn extra_moves_size(&self) -> u32 {
        self.0.level.extra_moves_size.into()
    }
}

impl FromStr for Setup {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Setup, TextError> {
        read_level(text, |file| read_setup(&file))
    }
}

pub(crate) fn read_setup(file: &Section<'_>) -> Result<Setup, TextError> {
    let level = Level::read(file)?;
    file.faults.require_none()?;
    Setup::compile(level)
}

impl Setup {
    fn compile(level: Level) -> Result<Setup, TextError> {
        let catalog = Catalog::new(&level).map_err(|error| {
            let help = "use fewer coloured elements, fewer sizes of large ones, or shorter `needs`";
            TextError::new(format!("the level has too many kinds of piece: {error}"))
                .with_help(help)
        })?;
        let masks = if Plane::<NARROW>::fits(level.size) {
            ByWidth::Narrow(Box::new(LevelMasks::new(&level)))
        } else {
            ByWidth::Wide(Box::new(LevelMasks::new(&level)))
        };
        Ok(Setup(Arc::new(Compiled { level, catalog, masks })))
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.level.fmt(f)
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "match3::Setup(\n{self})")
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Setup) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.to_string() == other.to_string()
    }
}

impl Eq for Setup {}
