//! Numbers, nouns and lists, as a sentence has them.

use std::fmt;

use crate::frame::{Cell, Color};

const NUMBERS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
/// In the order of [`Color`].
const COLORS: [&str; 7] = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];
/// What is counted in cells, and has no plural.
const STUFFS: [&str; 8] =
    ["jelly", "sand", "carpet", "chocolate", "grass", "ice", "honey", "water"];
/// A list names no more things than this.
const MOST_LISTED: usize = 4;

/// What a kind of piece is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Noun(String);

impl Noun {
    pub(super) fn new(words: &str) -> Noun {
        Noun(words.replace('_', " "))
    }

    /// From its name in a legend, such as `red row`, `slab 2x2 (0,1)` or `box needs 13`.
    pub(super) fn of_piece(name: &str) -> Noun {
        let name = name.strip_suffix(" spent").unwrap_or(name);
        let name = name.split_once(" needs ").map_or(name, |(name, _)| name);
        match name.split_once(' ') {
            Some((color, kind)) if COLORS.contains(&color) => {
                Noun::new(&format!("{color} {}", kind_words(kind)))
            }
            Some((whole, part)) if part.ends_with(')') => Noun::new(whole),
            _ => Noun::new(kind_words(name)),
        }
    }

    pub(super) fn of_color(color: Color) -> Noun {
        Noun::new(COLORS[color as usize])
    }

    /// Whether it is a colour and nothing more, as a plain tile's is.
    pub(super) fn is_color(&self) -> bool {
        COLORS.contains(&&*self.0)
    }

    /// Such as `an orange striped tile`.
    pub(super) fn one(&self) -> String {
        let article = if self.0.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        format!("{article} {self}")
    }

    /// Such as `four greens`, `two cells of jelly`, or `3 × B7` for a name that is no word.
    pub(super) fn counted(&self, count: usize) -> String {
        let name = &self.0;
        let number = NUMBERS.get(count).map_or_else(|| grouped(count as i64), |&word| word.into());
        let is_word = name.len() > 2 && name.chars().all(|c| c.is_ascii_lowercase() || c == ' ');
        if !is_word {
            format!("{count} × {name}")
        } else if STUFFS.contains(&&**name) {
            format!("{} of {name}", Noun::new("cell").counted(count))
        } else if count == 1 {
            format!("{number} {name}")
        } else {
            format!("{number} {}", plural(name))
        }
    }
}

impl fmt::Display for Noun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn kind_words(kind: &str) -> &str {
    match kind {
        "row" | "column" | "striped" => "striped tile",
        "wrapped" | "armed" | "armed_wide" => "wrapped tile",
        "color_bomb" => "colour bomb",
        "garbage" => "garbage puyo",
        "hard_garbage" => "hard garbage puyo",
        other => other,
    }
}

pub(super) fn plural(noun: &str) -> String {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    if ends_with_any(&["ss", "us", "x", "ch", "sh"]) {
        format!("{noun}es")
    } else if noun.ends_with('s') {
        noun.into()
    } else if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        format!("{stem}ies")
    } else {
        format!("{noun}s")
    }
}

/// How many there are of some things, in the order that they were met. It is written as a list.
#[derive(Default)]
pub(super) struct NounCounts(Vec<(Noun, usize)>);

impl NounCounts {
    /// The list after `verb`, unless it is empty.
    pub(super) fn after(&self, verb: &str) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("{verb} {self}"))
    }
}

impl FromIterator<Noun> for NounCounts {
    fn from_iter<I: IntoIterator<Item = Noun>>(nouns: I) -> NounCounts {
        let mut counts = NounCounts::default();
        for noun in nouns {
            match counts.0.iter_mut().find(|(known, _)| *known == noun) {
                Some((_, count)) => *count += 1,
                None => counts.0.push((noun, 1)),
            }
        }
        counts
    }
}

impl fmt::Display for NounCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = if self.0.len() > MOST_LISTED { MOST_LISTED - 1 } else { self.0.len() };
        let (named, rest) = self.0.split_at(named);
        let mut items: Vec<_> = named.iter().map(|(noun, count)| noun.counted(*count)).collect();
        if !rest.is_empty() {
            items.push(Noun::new("other").counted(rest.iter().map(|(_, count)| count).sum()));
        }
        f.write_str(&listed(&items))
    }
}

/// Such as `3,4`, as in a move that is typed.
pub(super) fn cell_name(cell: Cell) -> String {
    format!("{},{}", cell.row, cell.column)
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The clauses of one caption. Commas part them, unless there are several or they have their own.
pub(super) fn clauses(clauses: impl IntoIterator<Item = String>) -> String {
    let clauses: Vec<_> = clauses.into_iter().filter(|clause| !clause.is_empty()).collect();
    let is_simple = clauses.len() <= 2 && !clauses.iter().any(|clause| clause.contains(", "));
    clauses.join(if is_simple { ", " } else { "; " })
}

/// What was done, what came of it, and any sentences more.
pub(super) fn summary(done: &str, result: &str, more: impl IntoIterator<Item = String>) -> String {
    let first = if result.is_empty() { done.into() } else { format!("{done}: {result}") };
    let more = more.into_iter().map(|sentence| capitalized(&sentence));
    [first].into_iter().chain(more).collect::<Vec<_>>().join(". ")
}

/// Such as `1,280 points`; nothing for none.
pub(super) fn points(points: i64) -> String {
    match points {
        0 => String::new(),
        1 => "1 point".into(),
        _ => format!("{} points", grouped(points)),
    }
}

/// Such as `+1,280`; nothing for none.
pub(super) fn signed(points: i64) -> String {
    match points {
        0 => String::new(),
        1.. => format!("+{}", grouped(points)),
        _ => grouped(points),
    }
}

pub(super) fn grouped(number: i64) -> String {
    let mut text = number.unsigned_abs().to_string();
    let digits = text.len();
    for group in 1..digits.div_ceil(3) {
        text.insert(digits - 3 * group, ',');
    }
    if number < 0 { format!("−{text}") } else { text }
}

pub(in crate::pages) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
