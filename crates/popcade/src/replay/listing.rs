//! A row for each game of a replay.

mod filter;

use std::collections::BTreeMap;
use std::fmt;

use popcade_core::printable;
use popcade_games::Rules;
use popcade_replay::{Cut, Header, Note, ReadError, Record, Records, Source, limits};
use serde::Serialize;

use super::rerun::Setups;
use super::wording::counted;
pub use filter::Filter;

/// The outcome of a game that was closed before it was over, and of one that was never closed.
const ABANDONED: &str = "abandoned";
const UNFINISHED: &str = "unfinished";

/// What a replay says of one game, unchecked. `Display` gives a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ListedGame {
    /// Its number in its file.
    pub game: u64,
    /// `puyo`, `puyo-versus`, `match3`, `maid`, or what another engine calls its game.
    pub kind: String,
    /// The name of its level.
    pub level: Option<String>,
    /// Its seed.
    pub seed: Option<u64>,
    /// The moves that the file has of it.
    pub moves: u64,
    /// Its score, unless it is unfinished.
    pub score: Option<u64>,
    /// The name of its outcome; `abandoned` if it was given up, or `unfinished` if it has no end.
    pub outcome: &'static str,
    /// The last value of each key in its notes, for the first 256 keys.
    pub notes: BTreeMap<String, String>,
}

/// The games of a replay that match a [`Filter`], in flat memory. Nothing is played again.
///
/// After [`ReadError::Damaged`] it goes on beyond the damage; any other error is the last item.
///
/// ```no_run
/// use popcade::replay::{Filter, Listing, Source};
///
/// let filter = Filter::new().with("outcome", "lost")?.with("build", "1.4.2")?;
/// for game in Listing::new(Source::open("games.pop")?, &filter)? {
///     println!("{}", game?);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Listing {
    pub(super) records: Records,
    filter: Filter,
    setups: Setups,
    has_stopped: bool,
}

impl Listing {
    /// Starts on `source`.
    pub fn new(source: Source, filter: &Filter) -> Result<Listing, ReadError> {
        let records = Records::new(source)?;
        Ok(Listing {
            records,
            filter: filter.clone(),
            setups: Setups::default(),
            has_stopped: false,
        })
    }

    /// Where the file stops short, if it is unfinished and the listing has got there.
    pub fn cut(&self) -> Option<Cut> {
        self.records.cut()
    }

    /// The next game, and whether it matches.
    pub(super) fn next_game(&mut self) -> Result<Option<(ListedGame, bool)>, ReadError> {
        let header = loop {
            match self.records.next()? {
                Some(Record::Game(header)) => break header,
                Some(_) => {}
                None => return Ok(None),
            }
        };
        let mut game = ListedGame::new(header, &mut self.setups);
        let mut matcher = self.filter.matcher();
        for note in header.notes() {
            matcher.see_note(note);
            game.add_note(note);
        }
        while let Some(record) = self.records.next()? {
            match record {
                Record::Move(mv) => game.moves += u64::from(mv.number > 0),
                Record::Keyframe(_) => {}
                Record::Note(note) => {
                    matcher.see_note(note);
                    game.add_note(note);
                }
                Record::End(end) => {
                    game.score = Some(end.score);
                    game.outcome = end.outcome.map_or(ABANDONED, |outcome| outcome.name());
                    break;
                }
                Record::Game(_) => {
                    self.records.put_back();
                    break;
                }
            }
        }
        let matches = matcher.matches(&game);
        Ok(Some((game, matches)))
    }
}

impl Iterator for Listing {
    type Item = Result<ListedGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_stopped {
            match self.next_game().transpose()? {
                Ok((game, true)) => return Some(Ok(game)),
                Ok((_, false)) => {}
                Err(error) => {
                    self.has_stopped = !matches!(error, ReadError::Damaged { .. });
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

impl ListedGame {
    /// The first line of a sheet whose rows are made by [`csv_row`](Self::csv_row).
    pub const CSV_HEADING: &str = "file,game,kind,level,seed,moves,score,outcome,notes";

    fn new(header: &Header, setups: &mut Setups) -> ListedGame {
        ListedGame {
            game: header.number(),
            kind: header.game().into(),
            level: setups.known(header).and_then(Rules::name).map(String::from),
            seed: header.seed(),
            moves: 0,
            score: None,
            outcome: UNFINISHED,
            notes: BTreeMap::new(),
        }
    }

    fn add_note(&mut self, note: &Note) {
        if self.notes.len() < limits::NOTES || self.notes.contains_key(&note.key) {
            self.notes.insert(note.key.clone(), note.value.clone());
        }
    }

    /// A line of CSV, in which no text can be taken for a formula.
    pub fn csv_row(&self, file: &str) -> String {
        let number = |number: Option<u64>| number.map_or(String::new(), |n| n.to_string());
        let cells = [
            csv_text(file),
            self.game.to_string(),
            csv_text(&self.kind),
            csv_text(self.level.as_deref().unwrap_or("")),
            number(self.seed),
            self.moves.to_string(),
            number(self.score),
            self.outcome.into(),
            csv_text(&self.notes_in_words()),
        ];
        cells.join(",")
    }

    fn notes_in_words(&self) -> String {
        let notes: Vec<_> =
            self.notes.iter().map(|(key, value)| format!("{key}={value}")).collect();
        notes.join("; ")
    }
}

fn csv_text(text: &str) -> String {
    let text = printable(text);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    // Where a comma is the decimal mark, a spreadsheet splits at semicolons.
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

impl fmt::Display for ListedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}: {}", self.game, printable(self.level.as_ref().unwrap_or(&self.kind)))?;
        if let Some(seed) = self.seed {
            write!(f, ", seed {seed}")?;
        }
        write!(f, ": {} after {}", self.outcome, counted(self.moves, "move"))?;
        if let Some(score) = self.score {
            write!(f, ", score {score}")?;
        }
        if !self.notes.is_empty() {
            write!(f, " ({})", printable(&self.notes_in_words()))?;
        }
        Ok(())
    }
}
