//! Reading and writing what an element is fed by, and the actions of its triggers.

use super::elements::{is_counter_name, is_word, read_color};
use super::style::MAX_RADIUS;
use super::symbols::Vocabulary;
use super::words::KEYS;
use super::write::name_in;
use crate::TextError;
use crate::match3::element::{Element, Food, MAX_COUNT, Spread};
use crate::match3::piece::{COLOR_NAMES, Layer, PieceSpec, Size};
use crate::match3::reaction::{DIRECTIONS, Destination, MAX_REACTIONS, On, Reaction, Shape};
use crate::text::{Entry, Excerpt, canonical, suggest};

/// The element at `index` of the vocabulary, with the food and the triggers that `entry` gives it.
pub(super) fn read_food_and_triggers(
    entry: &Entry<'_>,
    index: usize,
    vocabulary: &Vocabulary<'_>,
) -> Result<Element, TextError> {
    let mut element = vocabulary.elements[index].clone();
    let section = entry.section()?;
    let earlier_faults = entry.faults.count();
    element.fed_by =
        section.read_or("fed_by", None, |food| read_food(food, vocabulary).map(Some))?;
    if let Some(triggers) = section.read_or("on", None, |on| on.section().map(Some))? {
        triggers.allow_within(&KEYS, &On::ALL.map(On::name))?;
        for on in On::ALL {
            element.on[on as usize] =
                triggers.read_or(on.name(), Vec::new(), |list| read_list(list, vocabulary))?;
        }
    }
    if let Some(conflict) = element.later_conflict()
        && entry.faults.count() == earlier_faults
    {
        let message = format!("`{}` cannot work: {conflict}", element.name);
        entry.faults.report(entry.key_at.error(message))?;
    }
    Ok(element)
}

fn read_food(entry: &Entry<'_>, vocabulary: &Vocabulary<'_>) -> Result<Food, TextError> {
    if let Some(color) = read_color(entry, vocabulary.colors)? {
        return Ok(Food::Color(color));
    }
    let word = entry.word().unwrap_or_default();
    vocabulary.element_named(&word).map(|index| Food::Element(index as u8)).ok_or_else(|| {
        let elements = vocabulary.elements.iter().map(|element| element.name.as_str());
        let help = suggest(&word, COLOR_NAMES.into_iter().chain(elements));
        entry.at.error("`fed_by` must be a colour or an element").with_help(help)
    })
}

fn read_list(entry: &Entry<'_>, vocabulary: &Vocabulary<'_>) -> Result<Vec<Reaction>, TextError> {
    let items = entry.list();
    if let Some(extra) = items.get(MAX_REACTIONS) {
        return Err(extra.at.error(format!("a trigger has at most {MAX_REACTIONS} actions")));
    }
    let mut reactions = Vec::new();
    for item in items {
        let reaction = item.text().and_then(|text| read_reaction(text, vocabulary));
        reactions.extend(entry.faults.recover(reaction)?);
    }
    Ok(reactions)
}

/// Each action's first word, and how the whole is written.
const FORMS: [(&str, &str); 6] = [
    ("put", "`put PIECE here`, `put PIECE 2 near` or `put PIECE 2 anywhere`"),
    ("paint", "`paint 3`, for so many tiles"),
    ("count", "`count NAME`, with the name of a goal"),
    ("blast", "`blast row`, `blast column`, `blast square`, `blast square 2` or `blast board`"),
    ("heal", "`heal` alone"),
    ("step", "`step up`, `step down`, `step left` or `step right`"),
];

fn read_reaction(text: Excerpt<'_>, vocabulary: &Vocabulary<'_>) -> Result<Reaction, TextError> {
    let places: Vec<Excerpt<'_>> = text.words().take(12).collect();
    let words: Vec<String> = places.iter().map(|word| canonical(word.as_str())).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let number = |index: usize, most: u8| {
        let number = words[index].parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| places[index].error(format!("this must be a number from 1 to {most}")))
    };
    let reaction = match words[..] {
        ["put", _, .., "here"] => {
            let spec = read_put_piece(text, &places[1..places.len() - 1], vocabulary)?;
            Some(Reaction::Put(spec, Destination::Here))
        }
        ["put", .., before, place @ ("near" | "anywhere")] => {
            let has_count = words.len() > 3 && before.bytes().all(|byte| byte.is_ascii_digit());
            let end = words.len() - 1 - usize::from(has_count);
            let count = if has_count { number(end, MAX_COUNT)? } else { 1 };
            let to = if place == "near" { Destination::Near } else { Destination::Anywhere };
            Some(Reaction::Put(read_put_piece(text, &places[1..end], vocabulary)?, to(count)))
        }
        ["paint", _] => Some(Reaction::Paint(number(1, MAX_COUNT)?)),
        ["count", name] if is_counter_name(name) => {
            return Err(places[1].error(format!("`{name}` already means something else")));
        }
        ["count", name] if is_word(name) => Some(Reaction::Count(name.into())),
        ["blast", "row"] => Some(Reaction::Blast(Shape::Row)),
        ["blast", "column"] => Some(Reaction::Blast(Shape::Column)),
        ["blast", "square"] => Some(Reaction::Blast(Shape::Square(1))),
        ["blast", "square", _] => Some(Reaction::Blast(Shape::Square(number(2, MAX_RADIUS)?))),
        ["blast", "board"] => Some(Reaction::Blast(Shape::Board)),
        ["heal"] => Some(Reaction::Heal),
        ["step", way] => DIRECTIONS.iter().find(|d| d.0 == way).map(|d| Reaction::Step(d.1)),
        _ => None,
    };
    reaction.ok_or_else(|| {
        let first = words.first().copied().unwrap_or_default();
        let help = match FORMS.iter().find(|form| form.0 == first) {
            Some((_, form)) => format!("write {form}"),
            None => suggest(first, FORMS.map(|form| form.0)),
        };
        text.error("this is not an action").with_help(help)
    })
}

/// The piece that some `words` of `text` describe. There must be at least one.
fn read_put_piece(
    text: Excerpt<'_>,
    words: &[Excerpt<'_>],
    vocabulary: &Vocabulary<'_>,
) -> Result<PieceSpec, TextError> {
    let start = words[0].span().start - text.span().start;
    let end = words[words.len() - 1].span().end - text.span().start;
    let at = text.narrow(&text.as_str()[start..end]);
    let spec = vocabulary.read_piece(at)?;
    let is_carpet = vocabulary.element_of(spec).is_some_and(|e| e.spreads == Spread::Match);
    if spec.size != Size::ONE {
        Err(at.error("only a piece of one cell can be put"))
    } else if is_carpet || vocabulary.layer_of(spec) == Layer::Under {
        Err(at.error("neither a carpet nor a piece of the under layer can be put"))
    } else {
        Ok(spec)
    }
}

impl Reaction {
    /// As a level would write it in full, given the `elements` that it counts in.
    pub(super) fn words(&self, elements: &[Element]) -> String {
        match self {
            Reaction::Put(spec, destination) => {
                let piece = spec.words(elements);
                match destination {
                    Destination::Here => format!("put {piece} here"),
                    Destination::Near(count) => format!("put {piece} {count} near"),
                    Destination::Anywhere(count) => format!("put {piece} {count} anywhere"),
                }
            }
            Reaction::Paint(count) => format!("paint {count}"),
            Reaction::Count(name) => format!("count {name}"),
            Reaction::Blast(Shape::Row) => "blast row".into(),
            Reaction::Blast(Shape::Column) => "blast column".into(),
            Reaction::Blast(Shape::Square(radius)) => format!("blast square {radius}"),
            Reaction::Blast(Shape::Board) => "blast board".into(),
            Reaction::Heal => "heal".into(),
            Reaction::Step(way) => format!("step {}", name_in(&DIRECTIONS, *way)),
        }
    }
}
