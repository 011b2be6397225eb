//! Reading the properties of an element.

use super::Level;
use super::words::{KEYS, TILE_WORDS, missing_color};
use crate::TextError;
use crate::match3::booster::Booster;
use crate::match3::element::{Cause, Causes, Element, MAX_COUNT, MAX_NEEDS, Spread};
use crate::match3::piece::{COLOR_NAMES, Color, Layer, PieceSpec, Size};
use crate::match3::reaction::Reaction;
use crate::text::{Entry, Section, suggest};

const COUNTER_NAMES: [&str; 5] = ["moves", "score", "waves", "shuffles", "stuck"];
const ELEMENT_KEYS: [&str; 22] = [
    "like",
    "layer",
    "hp",
    "size",
    "falls",
    "swaps",
    "matches",
    "damaged_by",
    "spreads",
    "stops_beams",
    "countdown",
    "points",
    "glyph",
    "shape",
    "tint",
    "needs",
    "fed_by",
    "shared",
    "hits",
    "linked",
    "rides",
    "on",
];

pub(super) fn is_word(text: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    text.len() <= 32
        && text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(is_letter)
}

/// Whether a counter that is no goal of pieces has this name.
pub(super) fn is_counter_name(name: &str) -> bool {
    COUNTER_NAMES.contains(&name) || Booster::ALL.map(Booster::name).contains(&name)
}

/// Reads all but what names other elements: its food and its triggers.
pub(super) fn read_element(entry: &Entry<'_>, colors: Color) -> Result<Element, TextError> {
    let name = entry.key.as_str();
    if !is_word(name) {
        return Err(entry
            .key_at
            .error("an element's name is up to 32 letters a to z, digits and `_`"));
    }
    let taken = [&COLOR_NAMES[..], &TILE_WORDS, &["armed", "armed_wide"]].concat();
    if taken.contains(&name) || is_counter_name(name) {
        return Err(entry.key_at.error(format!("`{name}` already means something else")));
    }
    let section = entry.section()?;
    let earlier_faults = entry.faults.count();
    section.allow_within(&KEYS, &ELEMENT_KEYS)?;
    let like = section
        .read_or("like", name, |entry| entry.choice(&Element::PRESETS.map(|name| (name, name))))?;
    let base = Element::preset(like).unwrap_or_else(|| Element::blank(name));
    let flag = |key, default| section.read_or(key, default, Entry::boolean);
    let needs = section.read_or("needs", Vec::new(), |entry| read_needs(entry, colors))?;
    let usual_hp = if needs.is_empty() { base.hp } else { needs.len() as u8 };
    let element = Element {
        name: name.into(),
        layer: section.read_or("layer", base.layer, |entry| {
            entry.choice(&Layer::ALL.map(|l| (l.name(), l)))
        })?,
        hp: section.read_or("hp", usual_hp, |entry| match entry.integer(1..=MAX_COUNT)? {
            hp if hp == usual_hp || needs.is_empty() => Ok(hp),
            _ => {
                let help = "`needs` has a colour for each hit point; repeat one to ask for more";
                Err(entry.at.error(format!("`{name}` has {usual_hp} `needs`")).with_help(help))
            }
        })?,
        size: section.read_or("size", base.size, |entry| {
            let side = Size::MAX_SIDE;
            let wrong = || {
                entry
                    .at
                    .error(format!("`size` is rows x columns, from \"1x1\" to \"{side}x{side}\""))
            };
            entry.string().ok().and_then(Size::parse).ok_or_else(wrong)
        })?,
        falls: flag("falls", base.falls)?,
        swaps: flag("swaps", base.swaps)?,
        matches: flag("matches", base.matches)?,
        damaged_by: section.read_or("damaged_by", base.damaged_by, |entry| {
            let causes = entry.list().into_iter().map(|cause| cause.choice(&Cause::NAMES));
            Ok(Causes::of(&causes.collect::<Result<Vec<_>, _>>()?))
        })?,
        spreads: section.read_or("spreads", base.spreads, |entry| entry.choice(&Spread::NAMES))?,
        stops_beams: flag("stops_beams", base.stops_beams)?,
        countdown: section
            .read_or("countdown", base.countdown, |entry| entry.integer(0..=MAX_COUNT))?,
        points: section.read_or("points", base.points, |entry| entry.integer(0..=1_000_000))?,
        glyph: section.read_or(
            "glyph",
            if like == name { base.glyph } else { Element::blank(name).glyph },
            |entry| match entry.string()?.as_bytes() {
                &[byte] if byte.is_ascii_graphic() => Ok(byte.into()),
                _ => Err(entry.at.error("`glyph` must be one letter or sign")),
            },
        )?,
        shape: section.read_or("shape", base.shape, |entry| {
            entry
                .word()
                .filter(|word| is_word(word))
                .ok_or_else(|| entry.at.error("`shape` must be one word"))
        })?,
        tint: section.read_or("tint", base.tint, read_tint)?,
        needs,
        shared: flag("shared", false)?,
        hits_by_cell: section
            .read_or("hits", false, |entry| entry.choice(&[("wave", false), ("cell", true)]))?,
        linked: flag("linked", false)?,
        rides: flag("rides", false)?,
        fed_by: None,
        on: Default::default(),
    };
    if let Some(conflict) = element.conflict().filter(|_| entry.faults.count() == earlier_faults) {
        entry.faults.report(entry.key_at.error(format!("`{name}` cannot work: {conflict}")))?;
    }
    Ok(element)
}

fn read_tint(entry: &Entry<'_>) -> Result<[u8; 3], TextError> {
    let digits = entry.string()?.strip_prefix('#');
    let digits =
        digits.filter(|hex| hex.len() == 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let number = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
    let [_, tint @ ..] =
        number.ok_or_else(|| entry.at.error("`tint` must be like \"#b9854b\""))?.to_be_bytes();
    Ok(tint)
}

fn read_needs(entry: &Entry<'_>, colors: Color) -> Result<Vec<Color>, TextError> {
    let items = entry.list();
    if let Some(extra) = items.get(MAX_NEEDS) {
        return Err(extra.at.error(format!("`needs` has more than {MAX_NEEDS} colours")));
    }
    let read = |item: &Entry<'_>| {
        read_color(item, colors)?.ok_or_else(|| {
            let help = suggest(&item.word().unwrap_or_default(), COLOR_NAMES);
            item.at.error("`needs` is a list of colours").with_help(help)
        })
    };
    items.iter().map(read).collect()
}

/// A colour by its name or its number; `None` if the value is neither.
pub(super) fn read_color(entry: &Entry<'_>, colors: Color) -> Result<Option<Color>, TextError> {
    let word = entry.word().unwrap_or_default();
    let named = (1..).zip(COLOR_NAMES).find(|&(_, name)| name == word).map(|(color, _)| color);
    match named.or(entry.integer(1..=COLOR_NAMES.len() as Color).ok()) {
        Some(color) if color > colors => Err(missing_color(entry.at, color, colors)),
        color => Ok(color),
    }
}

/// Refuses pieces that their elements' properties rule out, now that all of them are known.
pub(super) fn check_uses(file: &Section<'_>, level: &Level) -> Result<(), TextError> {
    let entries = file.entries_under("elements")?;
    for (index, element) in level.each_element() {
        let is_own = |spec: &PieceSpec| spec.content.element == Some(index);
        let is_large = level.piece_specs().filter(is_own).any(|spec| spec.size != Size::ONE);
        let is_put = level.reactions().filter_map(Reaction::piece).any(|spec| is_own(&spec));
        let is_dropped = level.drops().any(|drop| is_own(&drop.spec));
        let conflict = if element.name == "flyer" && level.has_flyers() {
            "this level has flyers, so the element needs another name"
        } else if is_large && (is_put || is_dropped && element.needs_second_rules()) {
            "it is laid out with several cells, so it cannot also be put or dropped"
        } else if element.has_heal() && level.highest_count(index) >= element.hp {
            "a piece has more hit points than the `hp` that it heals to"
        } else {
            continue;
        };
        let entry = entries.iter().find(|entry| entry.key == element.name);
        let at = entry.map_or(file.at, |entry| entry.key_at);
        file.faults.report(at.error(format!("`{}` cannot work: {conflict}", element.name)))?;
    }
    Ok(())
}
