//! Reading and writing a level's style of play, and the specials that it starts with.

use std::fmt::{self, Formatter};

use super::{Bonus, Ground, Level, Points};
use crate::TextError;
use crate::match3::booster::Booster;
use crate::match3::piece::{Content, PieceSpec};
use crate::match3::special::Special;
use crate::match3::style::{Mode, Squares, Style};
use crate::text::{Entry, Section};

pub(super) const MAX_RADIUS: u8 = 15;

impl Style {
    pub(super) fn read(file: &Section<'_>) -> Result<Style, TextError> {
        let earlier_faults = file.faults.count();
        let mode = file.read_or("mode", Mode::Swap, |entry| entry.choice(&Mode::NAMES))?;
        let colorless = file.read_or("powerups", mode != Mode::Swap, |entry| {
            let colorless = entry.choice(&[("match", false), ("tap", true)])?;
            if !colorless && mode != Mode::Swap {
                return Err(entry.at.error("where nothing is swapped, specials fire by a tap"));
            }
            Ok(colorless)
        })?;
        let usual = Style::usual(mode, colorless);
        let number = |key, usual, range| file.read_or(key, usual, |entry| entry.integer(range));
        let style = Style {
            squares: file.read_or("squares", usual.squares, read_squares)?,
            flyers: number("flyers", usual.flyers, 1..=3)?,
            radius: number("radius", usual.radius, 1..=MAX_RADIUS)?,
            pair_radius: number("pair_radius", usual.pair_radius, 1..=MAX_RADIUS)?,
            min_group: number("min_group", usual.min_group, 2..=16)?,
            cluster_sizes: file.read_or("cluster_sizes", usual.cluster_sizes, read_sizes)?,
            penalty: file.read_or("penalty", usual.penalty, Entry::boolean)?,
            ..usual
        };
        // A default in place of a faulty mode is no reason to blame other keys.
        if file.faults.count() == earlier_faults {
            style.refuse_idle_keys(file)?;
        }
        Ok(style)
    }

    /// Refuses each key that is set, and would do nothing in this style.
    fn refuse_idle_keys(self, file: &Section<'_>) -> Result<(), TextError> {
        let has_specials = self.mode != Mode::SameGame;
        let has_radius = self.colorless && has_specials;
        let with_taps = "`powerups = \"tap\"` or `mode = \"blast\"`";
        let keys = [
            ("squares", self.mode == Mode::Swap || !self.has_squares(), "`mode = \"swap\"`"),
            ("flyers", has_specials, "a mode that has specials"),
            ("radius", has_radius, with_taps),
            ("pair_radius", has_radius, with_taps),
            ("min_group", self.mode != Mode::Swap, "`mode = \"blast\"` or `\"samegame\"`"),
            ("cluster_sizes", self.mode == Mode::Blast, "`mode = \"blast\"`"),
            ("penalty", self.mode == Mode::SameGame, "`mode = \"samegame\"`"),
        ];
        for (key, has_effect, style) in keys {
            if let Some(entry) = file.get(key).filter(|_| !has_effect) {
                let error = entry.key_at.error(format!("`{key}` does nothing in this level"));
                file.faults.report(error.with_help(format!("remove it, or use {style}")))?;
            }
        }
        Ok(())
    }

    /// Writes the keys that differ from what goes without saying.
    pub(super) fn write(self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.mode != Mode::Swap {
            writeln!(f, "mode = \"{}\"", self.mode.name())?;
        } else if self.colorless {
            writeln!(f, "powerups = \"tap\"")?;
        }
        let values = |style: Style| {
            [
                ("squares", ["false", "true", "\"instant\""][style.squares as usize].into()),
                ("flyers", style.flyers.to_string()),
                ("radius", style.radius.to_string()),
                ("pair_radius", style.pair_radius.to_string()),
                ("min_group", style.min_group.to_string()),
                ("cluster_sizes", format!("{:?}", style.cluster_sizes)),
                ("penalty", style.penalty.to_string()),
            ]
        };
        let usual = values(Style::usual(self.mode, self.colorless));
        let mut unusual = values(self).into_iter().filter(|setting| !usual.contains(setting));
        unusual.try_for_each(|(key, value)| writeln!(f, "{key} = {value}"))
    }
}

fn read_squares(entry: &Entry<'_>) -> Result<Squares, TextError> {
    match entry.boolean() {
        Ok(true) => Ok(Squares::On),
        Ok(false) => Ok(Squares::Off),
        Err(_) if entry.word().is_some_and(|word| word == "instant") => Ok(Squares::Instant),
        Err(_) => Err(entry.at.error("`squares` must be true, false or \"instant\"")),
    }
}

fn read_sizes(entry: &Entry<'_>) -> Result<[u16; 3], TextError> {
    let sizes = entry.list().into_iter().map(|size| size.integer(2..=256));
    let sizes: Vec<u16> = sizes.collect::<Result<_, _>>()?;
    <[u16; 3]>::try_from(sizes).ok().filter(|sizes| sizes.is_sorted()).ok_or_else(|| {
        let help = "they earn a striped special, a wrapped one and a colour bomb, as in [5, 7, 9]";
        entry.at.error("`cluster_sizes` must be three sizes, smallest first").with_help(help)
    })
}

pub(super) fn read_start(entry: &Entry<'_>) -> Result<Vec<PieceSpec>, TextError> {
    const MAX_START: usize = 16;
    let spec = |special, any_stripe| PieceSpec {
        content: Content::tile(0, Some(special)),
        any_color: false,
        any_stripe,
        ..PieceSpec::ANY_TILE
    };
    let named = Special::placeable().map(|special| (special.name(), spec(special, false)));
    let choices = Vec::from_iter(named.chain([("striped", spec(Special::Row, true))]));
    let items = entry.list();
    if let Some(extra) = items.get(MAX_START) {
        return Err(extra.at.error(format!("`start` has more than {MAX_START} specials")));
    }
    items.iter().map(|item| item.choice(&choices)).collect()
}

/// Refuses what the level's mode has no rules for.
pub(super) fn check_mode(file: &Section<'_>, level: &Level) -> Result<(), TextError> {
    let refuse = |key, message: String| {
        let at = file.get(key).map_or(file.at, |entry| entry.key_at);
        file.faults.report(at.error(message))
    };
    match level.style.mode {
        Mode::Blast if level.boosters[Booster::FreeSwap as usize] > 0 => {
            refuse("boosters", "blast mode has no swaps, and so no `free_swap`".into())
        }
        Mode::Swap | Mode::Blast => Ok(()),
        Mode::SameGame => {
            let mut pieces = level.placed.iter().filter(|placed| !placed.spec.content.is_plain());
            let first_layer = pieces.next().map(|placed| placed.layer.name());
            let extras = [
                (first_layer.unwrap_or("board"), first_layer.is_some(), "elements or specials"),
                ("board", level.ground.iter().any(|&ground| ground != Ground::Open), "holes"),
                ("specials", level.specials, "specials"),
                ("start", !level.start.is_empty(), "specials"),
                ("slides", level.slides, "slides"),
                ("bonus", level.bonus != Bonus::None, "bonus"),
                ("spawners", !level.spawners.is_empty(), "spawners"),
                ("portals", !level.portals.is_empty(), "portals"),
                ("exits", !level.exits.is_empty(), "exits"),
                ("boosters", level.boosters != [0; 4], "boosters"),
                ("points", level.points != Points::NONE, "points but its own"),
            ];
            let mut present = extras.into_iter().filter(|extra| extra.1);
            present.try_for_each(|(key, _, what)| refuse(key, format!("SameGame has no {what}")))
        }
    }
}
