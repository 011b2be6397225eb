//! The words of a level: its elements, and the pieces that its symbols stand for.

use std::collections::BTreeMap;

use popcade_core::{sort_short, sort_short_by};

use super::Level;
use super::elements::check_uses;
use super::words::{KEYS, TILE_WORDS, is_blank, missing_color};
use crate::TextError;
use crate::match3::element::{Element, Food, MAX_COUNT, MAX_ELEMENTS};
use crate::match3::piece::{COLOR_NAMES, Color, Content, Layer, PieceSpec, Size, color_name};
use crate::match3::reaction::Reaction;
use crate::match3::special::Special;
use crate::match3::style::Style;
use crate::text::{Entry, Excerpt, Section, suggest};

/// Every element that the file could use, and its own symbols.
pub(super) struct Vocabulary<'a> {
    pub(super) colors: Color,
    style: Style,
    pub(super) elements: Vec<Element>,
    /// Read when first used, so that a spare symbol may name a colour that is switched off.
    definitions: BTreeMap<char, Excerpt<'a>>,
    used: BTreeMap<char, PieceSpec>,
}

impl PieceSpec {
    pub(super) const ANY_TILE: PieceSpec = PieceSpec {
        content: Content { color: 0, special: None, element: None, count: 0, stage: 0 },
        any_color: true,
        any_stripe: false,
        size: Size::ONE,
    };
}

impl<'a> Vocabulary<'a> {
    /// These elements, and the file's `[symbols]`.
    pub(super) fn new(
        file: &Section<'a>,
        mut elements: Vec<Element>,
        colors: Color,
        style: Style,
    ) -> Result<Vocabulary<'a>, TextError> {
        sort_short_by(&mut elements, |a, b| a.name.cmp(&b.name));
        let mut vocabulary = Vocabulary {
            colors: COLOR_NAMES.len() as Color,
            style,
            elements,
            definitions: BTreeMap::new(),
            used: BTreeMap::new(),
        };
        for entry in file.entries_under("symbols")? {
            file.faults.recover(vocabulary.define(&entry))?;
        }
        vocabulary.colors = colors;
        Ok(vocabulary)
    }

    /// A faulty definition is kept, so that its cells do not each get a fault of their own.
    fn define(&mut self, entry: &Entry<'a>) -> Result<(), TextError> {
        let symbol = Vocabulary::symbol_of(entry)?;
        let text = entry.text()?;
        self.definitions.insert(symbol, text);
        self.read_piece(text).map(drop)
    }

    pub(super) fn element_named(&self, name: &str) -> Option<usize> {
        self.elements.iter().position(|element| element.name == name)
    }

    pub(super) fn defines(&self, letter: char) -> bool {
        self.definitions.contains_key(&letter)
    }

    /// The symbol that an entry's key is.
    pub(super) fn symbol_of(entry: &Entry<'_>) -> Result<char, TextError> {
        let is_free =
            |c: char| c.is_ascii_graphic() && !is_blank(c) && !"?01234567,;|\"'/\\".contains(c);
        match entry.key.as_bytes() {
            &[byte] if is_free(byte.into()) => Ok(byte.to_ascii_uppercase().into()),
            _ => Err(entry.misplaced(&KEYS).unwrap_or_else(|| {
                let help = "use one letter, or a sign such as \"@\" or \"+\"; case does not matter";
                let message = format!("{} cannot be a symbol", entry.key_at.as_str());
                entry.key_at.error(message).with_help(help)
            })),
        }
    }

    /// What `letter`, standing `at` some cell, means in the grid of `layer`.
    pub(super) fn symbol(
        &mut self,
        layer: Layer,
        letter: char,
        at: Excerpt<'_>,
    ) -> Result<PieceSpec, TextError> {
        let own = self.definitions.get(&letter).map(|&text| self.read_piece(text)).transpose()?;
        if let Some(spec) = own.filter(|&spec| self.layer_of(spec) == layer) {
            self.used.insert(letter, spec);
            return Ok(spec);
        }
        let built_in = built_in(layer, letter).map(|text| self.read_piece(Excerpt::new(&text)));
        let built_in = built_in.transpose().map_err(|error| {
            at.error(error.message())
                .with_help(error.help().unwrap_or("define a symbol of your own"))
        })?;
        match built_in.or(own) {
            Some(spec) if self.layer_of(spec) == layer => Ok(spec),
            Some(spec) => Err(at
                .error(format!("`{letter}` belongs in the `{}` grid", self.layer_of(spec).name()))),
            None => Err(at
                .error(format!("`{}` means nothing in the `{}` grid", at.as_str(), layer.name()))
                .with_help(format!("{}; define others under [symbols]", built_in_help(layer)))),
        }
    }

    /// Reads a piece such as `red wrapped`, `crate 3` or `shell 1x3`.
    pub(super) fn read_piece(&self, text: Excerpt<'_>) -> Result<PieceSpec, TextError> {
        let mut color = None;
        let mut number = None;
        let mut size = None;
        let mut noun = None;
        for at in text.split(|c| c.is_whitespace() || c == ':').take(8) {
            let word =
                at.as_str().to_ascii_lowercase().replace('-', "_").replace("colour", "color");
            let repeated = if let Some(index) = COLOR_NAMES.iter().position(|&name| name == word) {
                color.replace(index as Color + 1).is_some()
            } else if let Some(parsed) = Size::parse(&word) {
                size.replace(parsed).is_some()
            } else if let Ok(parsed @ 1..=MAX_COUNT) = word.parse() {
                number.replace(parsed).is_some()
            } else if self.nouns().any(|known| known == word) {
                noun.replace(word).is_some()
            } else if word.starts_with(|c: char| c.is_ascii_digit()) {
                let count = MAX_COUNT;
                let side = Size::MAX_SIDE;
                return Err(at.error(format!(
                    "a number goes from 1 to {count}, and a size up to {side}x{side}"
                )));
            } else {
                let help = suggest(&word, self.nouns().chain(COLOR_NAMES));
                return Err(at.error(format!("there is no piece called `{word}`")).with_help(help));
            };
            if repeated {
                return Err(at.error("this describes the piece a second time"));
            }
        }
        let noun = noun.unwrap_or_else(|| "tile".into());
        let index = self.element_named(&noun);
        let element = index.map(|index| &self.elements[index]);
        let any_stripe = noun == "striped";
        let special =
            Special::placeable().find(|special| element.is_none() && special.name() == noun);
        let special = special.or(any_stripe.then_some(Special::Row));
        let is_colored = special.is_none_or(|special| self.style.gives_color_to(special));
        let has_color = element.map_or(is_colored, Element::has_color);
        let size = size.or(element.map(|element| element.size)).unwrap_or(Size::ONE);
        match color {
            Some(_) if !has_color && special.is_some_and(Special::has_color) => {
                return Err(text.error("specials that fire by a tap have no colour"));
            }
            Some(_) if !has_color => return Err(text.error(format!("{noun} has no colour"))),
            Some(color) if color > self.colors => {
                return Err(missing_color(text, color, self.colors));
            }
            _ if number.is_some() && element.is_none() => {
                return Err(text
                    .error("only an element takes a number")
                    .with_help("give a colour by its name"));
            }
            _ if size != Size::ONE && !element.is_some_and(Element::can_be_large) => {
                return Err(text.error(Element::WHY_NOT_LARGE));
            }
            _ => {}
        }
        if let Some(Element { needs, hp, .. }) = element
            && !needs.is_empty()
            && number.is_some_and(|number| number != *hp)
        {
            return Err(text.error(format!("{noun} has {hp} `needs`, and as many hit points")));
        }
        let count = element.map_or(0, |element| element.count_for(number));
        let element = index.map(|index| index as u8);
        let content = Content { color: color.unwrap_or(0), special, element, count, stage: 0 };
        Ok(PieceSpec { content, any_color: has_color && color.is_none(), any_stripe, size })
    }

    fn nouns(&self) -> impl Iterator<Item = &str> {
        let later =
            Special::placeable().map(Special::name).filter(|name| !TILE_WORDS.contains(name));
        let words = TILE_WORDS.into_iter().chain(later).map(|word| word as &str);
        self.elements.iter().map(|element| element.name.as_str()).chain(words)
    }

    pub(super) fn element_of(&self, spec: PieceSpec) -> Option<&Element> {
        spec.content.element.map(|index| &self.elements[usize::from(index)])
    }

    pub(super) fn layer_of(&self, spec: PieceSpec) -> Layer {
        self.element_of(spec).map_or(Layer::Board, |element| element.layer)
    }

    /// Gives the level the elements and symbols that it uses, and numbers them anew.
    pub(super) fn finish(self, level: &mut Level, file: &Section<'_>) -> Result<(), TextError> {
        let used = self.elements_used_by(level);
        if used.len() > MAX_ELEMENTS {
            let at = file.get("elements").map_or(file.at, |entry| entry.key_at);
            return Err(at.error(format!(
                "the level uses {} elements; the limit is {MAX_ELEMENTS}",
                used.len()
            )));
        }
        level.elements =
            used.iter().map(|&index| self.elements[usize::from(index)].clone()).collect();
        level.symbols = self.used;
        let placed = level.placed.iter_mut().map(|placed| &mut placed.spec);
        let drops = level.spawners.iter_mut().flat_map(|spawner| &mut spawner.drops);
        let specs =
            placed.chain(drops.map(|drop| &mut drop.spec)).chain(level.symbols.values_mut());
        let given = specs.filter_map(|spec| spec.content.element.as_mut());
        for index in given.chain(level.elements.iter_mut().flat_map(named_elements)) {
            *index = used.partition_point(|other| other < index) as u8;
        }

        level.hit_names = level.elements.iter().map(|e| format!("{}_hits", e.name)).collect();
        let mut counted: Vec<&str> = level.reactions().filter_map(Reaction::counted).collect();
        sort_short(&mut counted, |&name| name);
        counted.dedup();
        level.counted_names = counted.into_iter().map(String::from).collect();
        check_uses(file, level)
    }

    /// Those that it lays out or drops, and all that those put or are fed by, in order.
    fn elements_used_by(&self, level: &Level) -> Vec<u8> {
        let mut used = Vec::new();
        let mut found = Vec::from_iter(level.piece_specs().filter_map(|spec| spec.content.element));
        while let Some(index) = found.pop() {
            if let Err(place) = used.binary_search(&index) {
                used.insert(place, index);
                let mut element = self.elements[usize::from(index)].clone();
                found.extend(named_elements(&mut element).map(|other| *other));
            }
        }
        used
    }
}

/// The indices of the elements that `element` puts or is fed by.
fn named_elements(element: &mut Element) -> impl Iterator<Item = &mut u8> {
    let food = match &mut element.fed_by {
        Some(Food::Element(index)) => Some(index),
        _ => None,
    };
    let put = element.on.iter_mut().flatten().filter_map(|reaction| match reaction {
        Reaction::Put(spec, _) => spec.content.element.as_mut(),
        _ => None,
    });
    put.chain(food)
}

/// The piece that `letter` stands for unless the level says otherwise.
fn built_in(layer: Layer, letter: char) -> Option<String> {
    let name = match (layer, letter) {
        (Layer::Board, '?') => "tile",
        (Layer::Board, '1'..='7') => color_name(letter as u8 - b'0'),
        (Layer::Board, 'H') => "row",
        (Layer::Board, 'V') => "column",
        (Layer::Board, 'W') => "wrapped",
        (Layer::Board, 'F') => "flyer",
        (Layer::Board, '*') => "color_bomb",
        (Layer::Floor, '1'..='9') => return Some(format!("jelly {letter}")),
        (Layer::Cover, '1'..='9') => return Some(format!("lock {letter}")),
        _ => Element::PRESETS
            .into_iter()
            .find(|name| Element::preset(name).is_some_and(|e| e.glyph == letter))?,
    };
    Some(name.into())
}

fn built_in_help(layer: Layer) -> &'static str {
    match layer {
        Layer::Board => {
            "`?` is a random colour, 1 to 7 are colours, `.` is empty and `#` is no cell"
        }
        Layer::Floor => "1 to 9 are layers of jelly, `D` is sand and `~` is carpet",
        Layer::Cover => "`L` is a lock, and 1 to 9 are locks of so many layers",
        Layer::Under => "`K` is a shell",
    }
}
