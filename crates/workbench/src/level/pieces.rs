//! How the pieces of a match-3 level look.
//!
//! A legend has only the pieces in use, and a faulty level has no legend. So each piece is put alone
//! in a small level of the same mode and elements, and its look is read from that.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use popcade::level::{GridKey, LevelDocument, Symbol, Value};
use popcade::match3::Setup;
use popcade::pages::parts;
use popcade::table::Table;
use serde::Serialize;
use serde_json::{Value as Json, json};

/// The settings that decide which pieces there are, and how they look.
const SETTINGS: [&str; 4] = ["mode", "squares", "powerups", "elements"];
/// Pieces that have no letter until a level gives them one.
const UNLETTERED: [&str; 1] = ["striped"];

/// Remembers the looks under the last settings, which seldom change between strokes.
#[derive(Default)]
pub(crate) struct Pieces(Mutex<Looks>);

pub(super) struct Palette {
    pub lettered: Vec<Piece>,
    pub placeable: Vec<Piece>,
}

#[derive(Clone, Serialize)]
pub(super) struct Piece {
    grid: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    letter: Option<char>,
    meaning: String,
    #[serde(flatten)]
    look: Look,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct Look {
    kind: Option<Json>,
    number: u8,
    rows: usize,
    columns: usize,
    any_color: bool,
}

#[derive(Default)]
struct Looks {
    settings: String,
    /// The start of each small level.
    start: String,
    by_meaning: HashMap<String, Look>,
    placeable: Vec<Piece>,
}

impl Pieces {
    pub(super) fn of(&self, level: &LevelDocument) -> Option<Palette> {
        let symbols = level.palette().ok()?;
        let mut settings = String::from("game = 'match3'\ncolors = 7\n");
        for key in SETTINGS {
            if let Ok(Some(value)) = level.get(key) {
                settings += &format!("{key} = {value}\n");
            }
        }
        let mut looks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if looks.settings != settings {
            *looks = Looks::new(settings);
        }
        let lettered = symbols.into_iter().map(|symbol| looks.piece(symbol)).collect();
        Some(Palette { lettered, placeable: looks.placeable.clone() })
    }
}

impl Looks {
    fn new(settings: String) -> Looks {
        let level = without_faults(&settings);
        let mut looks = Looks { settings, start: level.text().into(), ..Looks::default() };
        for name in names(&level) {
            if let Ok(symbol) = level.clone().symbol_for(&name) {
                let piece = Piece { letter: None, ..looks.piece(symbol) };
                if piece.look.kind.is_some() {
                    looks.placeable.push(piece);
                }
            }
        }
        looks
    }

    fn piece(&mut self, Symbol { grid, letter, meaning, .. }: Symbol) -> Piece {
        let known = self.by_meaning.entry(meaning.clone());
        let look = known.or_insert_with(|| look(&self.start, grid, &meaning)).clone();
        Piece { grid: grid.name(), letter: Some(letter), meaning, look }
    }
}

/// One element that is half typed must not take the looks of all the other pieces with it.
fn without_faults(settings: &str) -> LevelDocument {
    let mut level = LevelDocument::new(settings);
    for key in level.check().faults.into_iter().filter_map(|fault| fault.key) {
        let setting = Vec::from_iter(key.split('.').take(2)).join(".");
        // It may have gone with an earlier fault.
        level.remove(&setting).ok();
    }
    level
}

/// The bare names of the pieces of a `level` that has no symbols of its own.
fn names(level: &LevelDocument) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for symbol in level.palette().unwrap_or_default() {
        let mut parts = symbol.meaning.split(' ');
        words.extend(parts.rfind(|word| word.starts_with(char::is_alphabetic)).map(String::from));
    }
    words.extend(UNLETTERED.map(String::from));
    if let Ok(Some(Value::Table(elements))) = level.get("elements") {
        words.extend(elements.into_iter().map(|(name, _)| name));
    }
    let mut names = Vec::new();
    for word in words {
        if !names.contains(&word) {
            names.push(word);
        }
    }
    names
}

fn look(start: &str, grid: GridKey, meaning: &str) -> Look {
    let (rows, columns) = size_in(meaning).unwrap_or((1, 1));
    let lay_out = |piece: &str| {
        let filled = |letter: &str| vec![letter.repeat(columns); rows].join("/");
        let mut text = format!("{start}symbols = {{ A = '{piece}' }}\n");
        text += &format!("{} = '{}'\n", grid.name(), filled("A"));
        if grid != GridKey::Board {
            text += &format!("board = '{}'\n", filled("?"));
        }
        if grid == GridKey::Under {
            text += &format!("floor = '{}'\n", filled("J"));
        }
        Some(text.parse::<Setup>().ok()?.layout())
    };
    let mut table = lay_out(meaning);
    // A layout leaves out what has a random colour.
    let any_color = table.as_ref().is_some_and(|table| table.pieces().next().is_none());
    if any_color {
        table = lay_out(&format!("red {meaning}"));
    }
    let (kind, number) = table.as_ref().and_then(first_piece).unzip();
    Look { kind, number: number.unwrap_or(0), rows, columns, any_color }
}

/// The rows and columns of a meaning such as `shell 1 2x2`.
fn size_in(meaning: &str) -> Option<(usize, usize)> {
    let (rows, columns) = meaning.rsplit(' ').next()?.split_once('x')?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

fn first_piece(table: &Table) -> Option<(Json, u8)> {
    let (_, piece) = table.pieces().next()?;
    Some((json!(parts::kind(table.legend().piece(piece)?)), piece.number()))
}
