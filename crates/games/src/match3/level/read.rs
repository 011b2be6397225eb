//! Reading a level file: its settings, goals, spawners and portals.

use std::collections::BTreeMap;

use popcade_core::Slot;

use super::goals::{check_goal_forms, read_goals};
use super::layout::{Layout, read_marks};
use super::style::{check_mode, read_start};
use super::symbols::Vocabulary;
use super::words::KEYS;
use super::{Bonus, Drop, Level, MAX_DROPS, MAX_MOVES, Points, Portal, Spawner, check, reach};
use crate::TextError;
use crate::match3::Cell;
use crate::match3::booster::Booster;
use crate::match3::piece::{COLOR_NAMES, Layer, Size};
use crate::match3::special::Family;
use crate::match3::style::{Mode, Style};
use crate::text::{Entry, Section};

/// The symbol of the spawner that gives the level's own colours and nothing else.
pub(super) const PLAIN_SPAWNER: char = 'S';
const MAX_POINTS: u32 = 1_000_000;
const MAX_WEIGHT: u16 = 1000;

impl Level {
    /// If `file` goes on from faults, the level has defaults in their place and must not be played.
    pub(in crate::match3) fn read(file: &Section<'_>) -> Result<Level, TextError> {
        file.require_game("match3")?;
        file.allow(&KEYS)?;
        let name = file.level_name()?;
        let moves = file.read_or("moves", None, |entry| entry.integer(0..=MAX_MOVES).map(Some))?;
        let style = Style::read(file)?;
        let is_samegame = style.mode == Mode::SameGame;
        let usual_bonus = if is_samegame { Bonus::None } else { Bonus::Swaps };
        let bonus = file.read_or("bonus", usual_bonus, |entry| entry.choice(&Bonus::NAMES))?;
        let slides = file.read_or("slides", style.mode == Mode::Swap, Entry::boolean)?;
        let specials = file.read_or("specials", !is_samegame, Entry::boolean)?;
        let start = file.read_or("start", Vec::new(), read_start)?;
        let stars = file.read_or("stars", Vec::new(), read_stars)?;
        let usual_points = Points { tile: u32::from(!is_samegame), ..Points::NONE };
        let points =
            file.read_or("points", usual_points, |entry| read_points(entry, usual_points))?;
        let (boosters, extra_moves_size) = file.read_or("boosters", ([0; 4], 5), read_boosters)?;

        let faults_in_settings = file.faults.count();
        let colors = read_colors(file)?;
        let weights =
            file.read_or("weights", vec![1; colors], |entry| read_weights(entry, colors))?;
        let mut vocabulary = Vocabulary::read(file, colors as u8, style)?;
        let Layout { size, ground, placed, grids } = Layout::read(file, &mut vocabulary)?;
        let mut level = Level {
            name,
            moves: moves.unwrap_or(if is_samegame { ground.len() as u32 } else { 25 }),
            style,
            start,
            weights,
            specials,
            slides,
            bonus,
            size,
            ground,
            elements: Vec::new(),
            placed,
            spawners: Vec::new(),
            exits: Vec::new(),
            portals: Vec::new(),
            goals: Vec::new(),
            points,
            stars,
            boosters,
            extra_moves_size,
            hit_names: Vec::new(),
            counted_names: Vec::new(),
            grids,
            symbols: BTreeMap::new(),
        };
        read_portals(file, &mut level)?;
        read_spawners(file, &mut level, &vocabulary)?;
        let exits = file.read_or("exits", Vec::new(), |entry| read_marks(entry, &level, 0, "E"))?;
        level.exits = exits.into_iter().map(|mark| mark.0).collect();
        let known_elements = vocabulary.elements.clone();
        vocabulary.finish(&mut level, file)?;
        check_mode(file, &level)?;

        if file.faults.count() == faults_in_settings {
            read_goals(file, &mut level)?;
            file.faults.warn(|| reach::warnings(file, &level));
        } else {
            check_goal_forms(file, &level, &known_elements)?;
        }
        Ok(level)
    }
}

fn read_colors(file: &Section<'_>) -> Result<usize, TextError> {
    let listed = file.get("weights").map(|weights| weights.list().len().clamp(3, 7));
    // In place of a faulty number, all the colours, so that no cell is blamed for its own.
    let unstated = if file.get("colors").is_some() { COLOR_NAMES.len() } else { 6 };
    file.read_or("colors", listed.unwrap_or(unstated), |entry| entry.integer(3..=7))
}

fn read_weights(entry: &Entry<'_>, colors: usize) -> Result<Vec<u16>, TextError> {
    let weights = entry.list().into_iter().map(|weight| weight.integer(0..=MAX_WEIGHT));
    let weights: Vec<u16> = weights.collect::<Result<_, _>>()?;
    if weights.len() != colors {
        let message = format!("there are {} weights for {colors} colours", weights.len());
        return Err(entry.at.error(message).with_help("give one for each colour; 0 means never"));
    }
    if weights.iter().all(|&weight| weight == 0) {
        return Err(entry.at.error("every weight is 0, so no colour could be drawn"));
    }
    Ok(weights)
}

fn read_stars(entry: &Entry<'_>) -> Result<Vec<u64>, TextError> {
    const MAX_STARS: usize = 10;
    let stars = entry.list().into_iter().map(|star| star.integer(0..=i64::MAX as u64));
    let stars: Vec<u64> = stars.collect::<Result<_, _>>()?;
    if stars.len() > MAX_STARS || !stars.is_sorted() {
        return Err(entry
            .at
            .error(format!("`stars` must be up to {MAX_STARS} scores, lowest first")));
    }
    Ok(stars)
}

fn read_points(entry: &Entry<'_>, usual: Points) -> Result<Points, TextError> {
    let section = entry.section()?;
    section.allow_within(
        &KEYS,
        &[&["tile", "cascade"], &Family::ALL.map(Family::name)[..], &["unused_move"]].concat(),
    )?;
    let points =
        |key, default| section.read_or(key, default, |entry| entry.integer(0..=MAX_POINTS));
    let tile = points("tile", usual.tile)?;
    let cascade = points("cascade", 0)?;
    let mut made = [0; _];
    for family in Family::ALL {
        made[family as usize] = points(family.name(), 0)?;
    }
    Ok(Points { tile, cascade, made, unused_move: points("unused_move", 0)? })
}

fn read_boosters(entry: &Entry<'_>) -> Result<([u16; 4], u16), TextError> {
    let section = entry.section()?;
    section.allow_within(
        &KEYS,
        &[&Booster::ALL.map(Booster::name)[..], &["extra_moves_size"]].concat(),
    )?;
    let mut uses = [0; 4];
    for booster in Booster::ALL {
        uses[booster as usize] =
            section.read_or(booster.name(), 0, |entry| entry.integer(0..=1000))?;
    }
    Ok((uses, section.read_or("extra_moves_size", 5, |entry| entry.integer(1..=1000))?))
}

fn read_portals(file: &Section<'_>, level: &mut Level) -> Result<(), TextError> {
    const MAX_PORTALS: usize = 32;
    let mut places = Vec::new();
    for entry in file.get("portals").map(Entry::list).unwrap_or_default() {
        if level.portals.len() == MAX_PORTALS {
            let message = format!("there are more than {MAX_PORTALS} portals");
            return file.faults.report(entry.at.error(message));
        }
        if let Some(portal) = file.faults.recover(read_portal(&entry, level))? {
            level.portals.push(portal);
            places.push(entry.at);
        }
    }
    if let Some(index) = level.portals.iter().rposition(|&portal| check::loops(level, portal)) {
        let help = "let its exit lead to another column, or put a `#` on the way";
        let error = places[index].error("pieces that take this portal come back to it for ever");
        file.faults.report(error.with_help(help))?;
    }
    Ok(())
}

fn read_portal(entry: &Entry<'_>, level: &Level) -> Result<Portal, TextError> {
    let section = entry.section()?;
    section.allow_within(&KEYS, &["from", "to"])?;
    let end = |key| match section.get(key) {
        Some(cell) => read_cell(cell, level),
        None => Err(entry.at.error(format!("this portal has no `{key}`"))),
    };
    let portal = Portal { from: end("from")?, to: end("to")? };
    if level.portals.iter().any(|other| other.from == portal.from || other.to == portal.to) {
        let help = "a cell can be the entry of one portal, and the exit of one";
        return Err(entry.at.error("this portal shares an end with another").with_help(help));
    }
    Ok(portal)
}

fn read_cell(entry: &Entry<'_>, level: &Level) -> Result<Slot, TextError> {
    let [row, column] = &entry.list()[..] else {
        return Err(entry.at.error("a cell is [row, column], from [0, 0] at the top left"));
    };
    let Size { rows, columns } = level.size;
    let cell = Cell::new(row.integer(0..=rows as u8 - 1)?, column.integer(0..=columns as u8 - 1)?);
    level.slot(cell).ok_or_else(|| entry.at.error(format!("the board has a hole at {cell}")))
}

/// The letters of the `spawners` grid, each with its `[spawner]` table if it has one.
pub(super) fn spawner_symbols<'a>(
    file: &Section<'a>,
) -> Result<BTreeMap<char, Option<Entry<'a>>>, TextError> {
    let mut symbols = BTreeMap::new();
    symbols.insert(PLAIN_SPAWNER, None);
    for entry in file.entries_under("spawner")? {
        if let Some(symbol) = file.faults.recover(Vocabulary::symbol_of(&entry))? {
            symbols.insert(symbol, Some(entry));
        }
    }
    Ok(symbols)
}

fn read_spawners(
    file: &Section<'_>,
    level: &mut Level,
    vocabulary: &Vocabulary<'_>,
) -> Result<(), TextError> {
    let symbols = spawner_symbols(file)?;
    let letters: String = symbols.keys().collect();
    let marks = match file.get("spawners") {
        Some(entry) => {
            let marks = read_marks(entry, level, usize::MAX, &letters);
            let Some(marks) = file.faults.recover(marks)? else { return Ok(()) };
            marks
        }
        None if level.style.mode == Mode::SameGame => Vec::new(),
        None => {
            let tops = (0..level.size.columns).filter_map(|lane| level.open_in(lane).next_back());
            let unfed = tops.filter(|&top| level.portals.iter().all(|portal| portal.to != top));
            unfed.map(|top| (top, PLAIN_SPAWNER)).collect()
        }
    };
    for (symbol, table) in symbols {
        let slots = marks.iter().filter(|mark| mark.1 == symbol).map(|mark| mark.0).collect();
        let mut spawner =
            Spawner { symbol, slots, weights: level.weights.clone(), drops: Vec::new() };
        if let Some(table) = table {
            if spawner.slots.is_empty() {
                let help = format!("put `{symbol}` in the `spawners` grid");
                file.faults
                    .report(table.key_at.error("no cell has this spawner").with_help(help))?;
            }
            let other_drops = level.drops().count();
            file.faults.recover(read_spawner(&table, &mut spawner, other_drops, vocabulary))?;
        }
        if !spawner.slots.is_empty() {
            level.spawners.push(spawner);
        }
    }
    Ok(())
}

fn read_spawner(
    table: &Entry<'_>,
    spawner: &mut Spawner,
    other_drops: usize,
    vocabulary: &Vocabulary<'_>,
) -> Result<(), TextError> {
    let section = table.section()?;
    section.allow_within(&KEYS, &["weights", "drops"])?;
    let colors = spawner.weights.len();
    spawner.weights =
        section.read_or("weights", spawner.weights.clone(), |entry| read_weights(entry, colors))?;
    for entry in section.get("drops").map(Entry::list).unwrap_or_default() {
        if other_drops + spawner.drops.len() == MAX_DROPS {
            return Err(entry.at.error(format!("there are more than {MAX_DROPS} drops")));
        }
        spawner.drops.extend(section.faults.recover(read_drop(&entry, vocabulary))?);
    }
    Ok(())
}

fn read_drop(entry: &Entry<'_>, vocabulary: &Vocabulary<'_>) -> Result<Drop, TextError> {
    let drop = entry.section()?;
    drop.allow_within(&KEYS, &["piece", "every", "wait", "on_board", "total", "chance"])?;
    let piece = drop.get("piece").ok_or_else(|| entry.at.error("this drop has no `piece`"))?;
    let spec = vocabulary.read_piece(piece.text()?)?;
    if vocabulary.layer_of(spec) != Layer::Board || spec.size != Size::ONE {
        return Err(piece.at.error("a spawner drops only one-cell pieces of the board layer"));
    }
    let number =
        |key, least| drop.read_or(key, None, |entry| entry.integer(least..=10_000).map(Some));
    Ok(Drop {
        spec,
        every: number("every", 1)?.unwrap_or(1),
        wait: number("wait", 0)?.unwrap_or(0),
        on_board: number("on_board", 1)?,
        total: number("total", 1)?,
        chance: drop.read_or("chance", None, read_chance)?,
    })
}

fn read_chance(entry: &Entry<'_>) -> Result<Option<u16>, TextError> {
    let chance = entry.integer(1..=100);
    let chance = chance.map_err(|error| error.with_help("it is in per cent: 25 is one in four"))?;
    Ok((chance < 100).then_some(chance))
}
