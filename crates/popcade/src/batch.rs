//! Many questions at once: JSON Lines in, and a line out for each.
//!
//! ```
//! use popcade::batch::{self, Line};
//! use popcade::text::Notation;
//!
//! let lines = "{\"board\": [[1, 2, 1, 1]]}\n{\"bored\": 1}";
//! let swaps = |line: &Line| line.board(&Notation::new()).map(|board| board.swaps());
//! let mut out = Vec::new();
//! let summary = batch::answer_lines(lines, 1, swaps, &mut out)?;
//! assert_eq!((summary.lines, summary.refused), (2, 1));
//! assert!(out.starts_with(br#"{"board":["1211"],"swaps":[[0,0,0,1]]}"#));
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fmt::Display;
use std::io::{self, Write};
use std::str::FromStr;

use popcade_lab::parallel;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::text::Notation;
use crate::{TextError, maid, match3, puyo};

/// The report that answers one question.
pub trait Answer: Serialize + Send {
    /// Where the question could have been read in another way.
    fn warnings(&self) -> &[String] {
        &[]
    }
}

macro_rules! answers_with_warnings {
    ($($report:ty),*) => {$(
        impl Answer for $report {
            fn warnings(&self) -> &[String] {
                &self.warnings
            }
        }
    )*};
}

answers_with_warnings!(maid::PairsReport, match3::ResolveReport, match3::SwapsReport);
answers_with_warnings!(puyo::ChainReport, puyo::LinkReport, puyo::MovesReport, puyo::Suggestion);
answers_with_warnings!(puyo::Review);

impl Answer for puyo::SolveReport {}

/// One question: a JSON object, which `FromStr` reads. Keys that are not asked for are ignored.
#[derive(Clone, Debug)]
pub struct Line(Map<String, Value>);

impl Line {
    /// The match-3 board under `board`: a string, a list of rows, or a list of lists.
    pub fn board(&self, notation: &Notation) -> Result<match3::Board, TextError> {
        match3::Board::read(&self.grid("board")?, notation)
    }

    /// The hand under `hand`: a string, or a list of ids or names.
    pub fn hand(&self) -> Result<maid::TypedHand, TextError> {
        let text = match self.get("hand")? {
            Value::String(text) => text.clone(),
            Value::Array(slots) if slots.iter().any(Value::is_array) => {
                return Err(TextError::new("`hand` must be one hand, not several"));
            }
            list @ Value::Array(_) => list.to_string(),
            _ => return Err(TextError::new("`hand` must be a list of cards")),
        };
        text.parse().map_err(|error: TextError| TextError::new(error.message()))
    }

    /// The Puyo position under `url`; or under `field`, `steps` and `goal`, as a
    /// [`LinkReport`](puyo::LinkReport) has them; or of columns of garbage with six `heights`.
    pub fn position(&self, notation: &Notation) -> Result<puyo::Position, TextError> {
        puyo::json::read_position(self, notation)
    }

    fn get(&self, key: &str) -> Result<&Value, TextError> {
        let value = self.0.get(key).filter(|value| !value.is_null());
        value.ok_or_else(|| TextError::new(format!("the key `{key}` is missing")))
    }

    /// The value of a key that may be missing or null.
    pub(crate) fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, TextError> {
        self.get(key).ok().map(T::deserialize).transpose().map_err(|error| wrong(key, error))
    }

    /// A grid as text, with a line for each row.
    pub(crate) fn grid(&self, key: &str) -> Result<String, TextError> {
        let is_bare = |row: &Value| row.as_str().is_some_and(|row| !row.contains(' '));
        let rows: Vec<String> = match self.get(key)? {
            Value::String(text) => return Ok(text.clone()),
            Value::Array(rows) if rows.iter().all(is_bare) => {
                rows.iter().filter_map(Value::as_str).map(String::from).collect()
            }
            // Quotes keep a row's spaces.
            Value::Array(rows) if rows.iter().all(Value::is_string) => {
                rows.iter().map(Value::to_string).collect()
            }
            list @ Value::Array(_) => return Ok(list.to_string().replace("],", "],\n")),
            _ => return Err(wrong(key, "it must be a string or a list of rows")),
        };
        Ok(rows.join("\n"))
    }
}

pub(crate) fn wrong(key: &str, cause: impl Display) -> TextError {
    TextError::new(format!("`{key}` is wrong: {cause}"))
}

impl FromStr for Line {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Line, TextError> {
        let object = serde_json::from_str(text);
        object.map(Line).map_err(|error| TextError::new(format!("not a JSON object: {error}")))
    }
}

/// How a batch went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The lines that are not blank.
    pub lines: u64,
    /// Those that got an error.
    pub refused: u64,
    /// Those whose answer has warnings.
    pub warned: u64,
}

/// Writes the `answer` to each line of `text` as a line of JSON, in order. A refused line gets
/// `error` and its number as `line`, and the batch goes on. 0 `threads` is one for each core.
pub fn answer_lines<A: Answer, E: Display>(
    text: &str,
    threads: usize,
    answer: impl Fn(&Line) -> Result<A, E> + Sync,
    out: &mut dyn Write,
) -> io::Result<Summary> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
    let numbered = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    let lines: Vec<(&str, u64)> = numbered
        .map(|(line, number)| (line.trim_matches(is_blank), number))
        .filter(|(line, _)| !line.is_empty())
        .collect();
    let work = |index: u64| {
        let (text, number) = lines[index as usize];
        let refusal =
            |error: &dyn Display| json!({ "error": format!("{error:#}"), "line": number });
        let line: Line = text.parse().map_err(|error| refusal(&error))?;
        answer(&line).map_err(|error| refusal(&error))
    };
    let mut summary = Summary { lines: lines.len() as u64, ..Summary::default() };
    parallel::in_order(summary.lines, threads, work, |result: Result<A, Value>| {
        match result {
            Ok(answer) => {
                summary.warned += u64::from(!answer.warnings().is_empty());
                serde_json::to_writer(&mut *out, &answer)?;
            }
            Err(refusal) => {
                summary.refused += 1;
                serde_json::to_writer(&mut *out, &refusal)?;
            }
        }
        writeln!(out)
    })?;
    Ok(summary)
}
