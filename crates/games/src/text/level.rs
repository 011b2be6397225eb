//! Level files, read key by key so that every fault has a place.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

use super::faults::{Faults, Found};
use super::toml::{self, canonical};
use super::tree::{Content, Node};
use super::{Excerpt, Grid, TextError, TextErrorKind, suggest};

/// Parses `text` and hands its top level to `read`, which stops at the first fault.
pub(crate) fn read_level<T>(
    text: &str,
    read: impl FnOnce(Section<'_>) -> Result<T, TextError>,
) -> Result<T, TextError> {
    read_with(text, Faults(None), read)
}

/// What came of [`read_every_fault`].
pub(crate) struct Reading<T> {
    /// As much as could be read, with defaults in place of what is faulty.
    pub(crate) result: Result<T, TextError>,
    pub(crate) found: Found,
}

/// As [`read_level`], going on from every fault that it can, and listening for warnings.
pub(crate) fn read_every_fault<T>(
    text: &str,
    read: impl FnOnce(Section<'_>) -> Result<T, TextError>,
) -> Reading<T> {
    let found = RefCell::default();
    let result = read_with(text, Faults(Some(&found)), read);
    let mut found = found.into_inner();
    if let Err(last) = &result
        && !found.faults.contains(last)
    {
        found.faults.push(last.clone());
    }
    Reading { result, found }
}

fn read_with<T>(
    text: &str,
    faults: Faults<'_>,
    read: impl FnOnce(Section<'_>) -> Result<T, TextError>,
) -> Result<T, TextError> {
    let document = toml::parse(text)?;
    let at = excerpt(&document.text, &(0..0));
    read(Section::new(at, &document.root, faults)?)
}

fn excerpt<'a>(input: &'a str, span: &Range<usize>) -> Excerpt<'a> {
    Excerpt { input, start: span.start, end: span.end }
}

/// A TOML table.
pub(crate) struct Section<'a> {
    pub(crate) at: Excerpt<'a>,
    pub(crate) faults: Faults<'a>,
    entries: Vec<Entry<'a>>,
}

/// A key and its value, or one item of the list under a key.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    /// In lower case, with underscores and American spelling.
    pub(crate) key: String,
    pub(crate) key_at: Excerpt<'a>,
    /// Where the value stands.
    pub(crate) at: Excerpt<'a>,
    pub(crate) faults: Faults<'a>,
    node: &'a Node,
}

impl<'a> Section<'a> {
    fn new(at: Excerpt<'a>, table: &'a Node, faults: Faults<'a>) -> Result<Section<'a>, TextError> {
        let mut entries: Vec<Entry<'a>> = Vec::new();
        for (typed, node) in table.entries() {
            let key = canonical(&typed.name);
            let key_at = excerpt(at.input, &typed.span);
            if entries.iter().any(|entry| entry.key == key) {
                faults.report(key_at.error(format!("`{key}` is set twice")))?;
                continue;
            }
            let at = excerpt(at.input, &node.span);
            entries.push(Entry { key, key_at, at, faults, node });
        }
        Ok(Section { at, faults, entries })
    }

    /// Refuses any key but the `known` ones.
    pub(crate) fn allow(&self, known: &[&str]) -> Result<(), TextError> {
        self.allow_within(&[], known)
    }

    /// As [`Section::allow`], for a table of a level whose own keys are `settings`.
    pub(crate) fn allow_within(&self, settings: &[&str], known: &[&str]) -> Result<(), TextError> {
        for entry in self.entries.iter().filter(|entry| !known.contains(&entry.key.as_str())) {
            let unknown = || {
                let help = suggest(&entry.key, known.iter().copied());
                let error = entry.key_at.error(format!("unknown key `{}`", entry.key));
                error.of_kind(TextErrorKind::UnknownKey).with_help(help)
            };
            self.faults.report(entry.misplaced(settings).unwrap_or_else(unknown))?;
        }
        Ok(())
    }

    /// Refuses a level whose `game` key is not `game`.
    pub(crate) fn require_game(&self, game: &str) -> Result<(), TextError> {
        let help = format!("begin the file with: game = \"{game}\"");
        match self.get("game") {
            Some(entry) if canonical(entry.string()?).replace('_', "") == game.replace('-', "") => {
                Ok(())
            }
            Some(entry) => {
                Err(entry.at.error(format!("this is not a {game} level")).with_help(help))
            }
            None => Err(self.at.error("the level does not say its game").with_help(help)),
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// In the order of the file.
    pub(crate) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    /// The entries of the table under `key`; none if it is not set.
    pub(crate) fn entries_under(&self, key: &str) -> Result<Vec<Entry<'a>>, TextError> {
        self.read_or(key, Vec::new(), |entry| Ok(entry.section()?.entries))
    }

    /// The value of `key` as `read` sees it, or `default` if it is not set or is faulty.
    pub(crate) fn read_or<T>(
        &self,
        key: &str,
        default: T,
        read: impl FnOnce(&Entry<'a>) -> Result<T, TextError>,
    ) -> Result<T, TextError> {
        let Some(entry) = self.get(key) else { return Ok(default) };
        Ok(self.faults.recover(read(entry))?.unwrap_or(default))
    }

    /// The level's `name`.
    pub(crate) fn level_name(&self) -> Result<Option<String>, TextError> {
        const MAX_BYTES: usize = 200;
        self.read_or("name", None, |entry| match entry.string()? {
            name if name.len() <= MAX_BYTES => Ok(Some(name.into())),
            _ => Err(entry.at.error(format!("the name is over {MAX_BYTES} bytes long"))),
        })
    }
}

impl<'a> Entry<'a> {
    fn expected(&self, what: &str) -> TextError {
        self.at.error(format!("`{}` must be {what}", self.key))
    }

    /// The fault of an unwanted key that is one of the level's own `settings`, typed too far down.
    pub(crate) fn misplaced(&self, settings: &[&str]) -> Option<TextError> {
        let key = &self.key;
        settings.contains(&key.as_str()).then(|| {
            self.key_at
                .error(format!("`{key}` is a setting of the level, but it stands inside a table"))
                .with_help("move it to the top of the file, above [goals] and every other heading")
        })
    }

    fn as_str(&self) -> Option<&'a str> {
        if let Content::Text(text) = &self.node.content { Some(text) } else { None }
    }

    pub(crate) fn integer<T>(&self, range: RangeInclusive<T>) -> Result<T, TextError>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = match &self.node.content {
            Content::Integer(number) => Some(*number),
            Content::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        let number = number.and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub(crate) fn boolean(&self) -> Result<bool, TextError> {
        match self.node.content {
            Content::Boolean(flag) => Ok(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    pub(crate) fn string(&self) -> Result<&str, TextError> {
        self.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// The value's text if it is a string, spelt as keys are.
    pub(crate) fn word(&self) -> Option<String> {
        self.as_str().map(canonical)
    }

    /// The value that goes with the name given.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, TextError> {
        let word = canonical(self.string()?);
        let chosen = choices.iter().find(|choice| choice.0 == word);
        chosen.map(|choice| choice.1).ok_or_else(|| {
            let help = suggest(&word, choices.iter().map(|choice| choice.0));
            self.at.error(format!("`{}` cannot be `{word}`", self.key)).with_help(help)
        })
    }

    /// The string as it stands in the file, so that faults inside it have places.
    pub(crate) fn text(&self) -> Result<Excerpt<'a>, TextError> {
        self.string()?;
        let raw = self.at.as_str();
        let quotes = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
        let inside = self.at.narrow(&raw[quotes..raw.len() - quotes]);
        if raw.starts_with('"') && inside.as_str().contains('\\') {
            let help = "write each row on its own line, or put `/` between rows";
            return Err(self.expected("written without backslashes").with_help(help));
        }
        Ok(inside)
    }

    pub(crate) fn grid(&self, max_rows: usize, max_columns: usize) -> Result<Grid<'a>, TextError> {
        const HELP: &str = "a cell is one character; for a piece such as `crate 2`, define a letter under [symbols]";
        let text = self.text()?;
        let grid = Grid::read(text, max_rows, max_columns).map_err(|error| {
            if Grid::wide_cell(text).is_some() { error.with_help(HELP) } else { error }
        })?;
        self.faults.warn(|| {
            let word = Grid::wide_cell(text)?;
            let message = format!(
                "`{}` is read as two cells, so the `{}` grid has {} columns",
                word.as_str(),
                self.key,
                grid.width()
            );
            Some(word.error(message).with_help(HELP))
        });
        Ok(grid)
    }

    /// The items of a list, or the tables of an array of tables. A lone value is a list of one.
    pub(crate) fn list(&self) -> Vec<Entry<'a>> {
        let entry =
            |node: &'a Node| Entry { at: excerpt(self.at.input, &node.span), node, ..self.clone() };
        self.node.items().unwrap_or(std::slice::from_ref(self.node)).iter().map(entry).collect()
    }

    pub(crate) fn is_section(&self) -> bool {
        self.node.is_table()
    }

    pub(crate) fn section(&self) -> Result<Section<'a>, TextError> {
        if !self.is_section() {
            return Err(self.expected("a table of keys"));
        }
        Section::new(self.key_at, self.node, self.faults)
    }
}
