//! Writing a level file that states every setting, with no preset left to look up.
//!
//! Replays hold this text, and the first release refuses a key that it does not know. So a key that
//! later rules add is written only when it is not the default.

use std::fmt::{self, Display, Formatter};

use popcade_core::Slot;

use super::{Bonus, Level, Spawner};
use crate::match3::FIRST_RULES;
use crate::match3::booster::Booster;
use crate::match3::element::{Cause, Element, Food, Spread};
use crate::match3::piece::{PieceSpec, Size, color_name};
use crate::match3::reaction::On;
use crate::match3::special::Family;
use crate::text::quoted;

impl Display for Level {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "game = \"match3\"")?;
        self.name.iter().try_for_each(|name| writeln!(f, "name = {}", quoted(name)))?;
        writeln!(
            f,
            "moves = {}\ncolors = {}\nweights = {:?}",
            self.moves,
            self.colors(),
            self.weights
        )?;
        writeln!(f, "specials = {}\nslides = {}", self.specials, self.slides)?;
        writeln!(f, "bonus = \"{}\"", name_in(&Bonus::NAMES, self.bonus))?;
        self.style.write(f)?;
        if !self.start.is_empty() {
            let names = Vec::from_iter(self.start.iter().map(|spec| spec.words(&[])));
            writeln!(f, "start = {names:?}")?;
        }
        if !self.stars.is_empty() {
            writeln!(f, "stars = {:?}", self.stars)?;
        }
        self.write_grids(f)?;
        self.write_portals(f)?;
        section(
            f,
            "goals",
            self.goals.iter().map(|goal| {
                (
                    self.goal_name(goal.kind).into(),
                    if goal.all { "\"all\"".into() } else { goal.amount.to_string() },
                )
            }),
        )?;
        let points = self.points;
        let made = Family::ALL
            .into_iter()
            .filter(|&family| family.since() == FIRST_RULES || points.made[family as usize] > 0)
            .map(|family| (family.name(), points.made[family as usize]));
        let points = [
            ("tile", points.tile),
            ("cascade", points.cascade),
            ("unused_move", points.unused_move),
        ];
        section(
            f,
            "points",
            points.into_iter().chain(made).map(|(key, value)| (key.into(), value.to_string())),
        )?;
        if self.boosters != [0; 4] {
            let uses =
                Booster::ALL.map(|booster| (booster.name(), self.boosters[booster as usize]));
            let entries = uses.into_iter().chain([("extra_moves_size", self.extra_moves_size)]);
            section(f, "boosters", entries.map(|(key, value)| (key.into(), value.to_string())))?;
        }
        section(
            f,
            "symbols",
            self.symbols
                .iter()
                .map(|(symbol, &spec)| (format!("\"{symbol}\""), self.describe(spec))),
        )?;
        self.spawners.iter().try_for_each(|spawner| self.write_spawner(f, spawner))?;
        self.elements.iter().try_for_each(|element| {
            write_element(f, element)?;
            self.write_later_properties(f, element)
        })
    }
}

impl Level {
    fn write_grids(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut grid =
            |key: &str, rows: &[String]| writeln!(f, "{key} = \"\"\"\n{}\n\"\"\"", rows.join("\n"));
        self.grids.iter().try_for_each(|(key, rows)| grid(key, rows))?;
        let spawner_at = |slot| self.spawners.iter().find(|spawner| spawner.slots.contains(&slot));
        grid("spawners", &self.marks(|slot| spawner_at(slot).map(|spawner| spawner.symbol)))?;
        if !self.exits.is_empty() {
            grid("exits", &self.marks(|slot| self.exits.contains(&slot).then_some('E')))?;
        }
        Ok(())
    }

    fn marks(&self, mark: impl Fn(Slot) -> Option<char>) -> Vec<String> {
        let row = |position| {
            (0..self.size.columns)
                .map(|lane| mark(Slot::new(lane, position)).unwrap_or('.'))
                .collect()
        };
        (0..self.size.rows).rev().map(row).collect()
    }

    fn write_portals(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let portals = self.portals.iter().map(|portal| {
            format!("{{ from = [{}], to = [{}] }}", self.cell(portal.from), self.cell(portal.to))
        });
        list(f, "portals", portals)
    }

    fn write_spawner(&self, f: &mut Formatter<'_>, spawner: &Spawner) -> fmt::Result {
        writeln!(f, "\n[spawner.\"{}\"]\nweights = {:?}", spawner.symbol, spawner.weights)?;
        list(
            f,
            "drops",
            spawner.drops.iter().map(|drop| {
                let limits =
                    [("on_board", drop.on_board), ("total", drop.total), ("chance", drop.chance)];
                let limits: String = limits
                    .iter()
                    .filter_map(|&(key, n)| Some(format!(", {key} = {}", n?)))
                    .collect();
                format!(
                    "{{ piece = {}, every = {}, wait = {}{limits} }}",
                    self.describe(drop.spec),
                    drop.every,
                    drop.wait
                )
            }),
        )
    }

    fn write_later_properties(&self, f: &mut Formatter<'_>, element: &Element) -> fmt::Result {
        if !element.needs.is_empty() {
            let names = Vec::from_iter(element.needs.iter().map(|&color| color_name(color)));
            writeln!(f, "needs = {names:?}")?;
        }
        match element.fed_by {
            Some(Food::Color(color)) => writeln!(f, "fed_by = \"{}\"", color_name(color))?,
            Some(Food::Element(index)) => writeln!(f, "fed_by = \"{}\"", self.element(index).name)?,
            None => {}
        }
        let switches = [
            (element.shared, "shared = true"),
            (element.hits_by_cell, "hits = \"cell\""),
            (element.linked, "linked = true"),
            (element.rides, "rides = true"),
        ];
        switches
            .iter()
            .filter(|switch| switch.0)
            .try_for_each(|(_, line)| writeln!(f, "{line}"))?;
        for on in On::ALL {
            let actions = element.reactions_on([on]).map(|reaction| reaction.words(&self.elements));
            let actions = Vec::from_iter(actions);
            if !actions.is_empty() {
                writeln!(f, "on.{} = {actions:?}", on.name())?;
            }
        }
        Ok(())
    }

    /// The words for `spec`, in quotes.
    fn describe(&self, spec: PieceSpec) -> String {
        quoted(&spec.words(&self.elements))
    }
}

impl PieceSpec {
    /// As a level would describe it, given the `elements` that it counts in.
    pub(super) fn words(self, elements: &[Element]) -> String {
        let content = self.content;
        let noun =
            match (content.element.map(|index| &elements[usize::from(index)]), content.special) {
                (Some(element), _) => {
                    let number = content.count + u8::from(element.countdown == 0);
                    let is_sized = self.size != Size::ONE || element.size != Size::ONE;
                    let size = if is_sized { format!(" {}", self.size) } else { String::new() };
                    format!("{} {number}{size}", element.name)
                }
                _ if self.any_stripe => "striped".into(),
                (None, Some(special)) => special.name().into(),
                (None, None) => "tile".into(),
            };
        if content.color > 0 { format!("{} {noun}", color_name(content.color)) } else { noun }
    }
}

fn write_element(f: &mut Formatter<'_>, element: &Element) -> fmt::Result {
    let Element {
        name,
        hp,
        size,
        falls,
        swaps,
        matches,
        stops_beams,
        countdown,
        points,
        shape,
        ..
    } = element;
    let causes = Cause::NAMES.iter().filter(|cause| element.damaged_by.has(cause.1));
    let causes: Vec<&str> = causes.map(|cause| cause.0).collect();
    let layer = element.layer.name();
    let spreads = name_in(&Spread::NAMES, element.spreads);
    let glyph = quoted(&element.glyph.to_string());
    let [red, green, blue] = element.tint;
    writeln!(f, "\n[elements.{name}]\nlayer = \"{layer}\"\nhp = {hp}\nsize = \"{size}\"")?;
    writeln!(f, "falls = {falls}\nswaps = {swaps}\nmatches = {matches}\ndamaged_by = {causes:?}")?;
    writeln!(
        f,
        "spreads = \"{spreads}\"\nstops_beams = {stops_beams}\ncountdown = {countdown}\npoints = {points}"
    )?;
    writeln!(f, "glyph = {glyph}\nshape = \"{shape}\"\ntint = \"#{red:02x}{green:02x}{blue:02x}\"")
}

pub(super) fn name_in<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|entry| entry.1 == value).expect("every value has a name").0
}

/// Writes a table, unless it is empty.
fn section(
    f: &mut Formatter<'_>,
    name: &str,
    entries: impl Iterator<Item = (String, String)>,
) -> fmt::Result {
    let lines: String = entries.map(|(key, value)| format!("{key} = {value}\n")).collect();
    if lines.is_empty() { Ok(()) } else { write!(f, "\n[{name}]\n{lines}") }
}

/// Writes a list, an item to a line, unless it is empty.
fn list(f: &mut Formatter<'_>, key: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let lines: String = items.map(|item| format!("  {item},\n")).collect();
    if lines.is_empty() { Ok(()) } else { writeln!(f, "{key} = [\n{lines}]") }
}
