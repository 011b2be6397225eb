//! What a run of whole games found.

use std::fmt;
use std::sync::Arc;

use popcade_core::{Events, Law, LawSet, Table, printable};
use popcade_replay::log::{Entry, LogWriter};
use popcade_replay::{Header, Keyframe, Note, Options, WriteError};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::case::text_of;
use super::play::{EngineGame, Exchange, Fault};
use crate::fuzz::ProgramError;

/// What came of a run. `Display` tells it as `popcade fuzz game` does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameReport {
    /// The games that were played, with the one that failed but not those that shrank it.
    pub cases: u64,
    /// The first failure, shrunk.
    pub failure: Option<GameFailure>,
    /// The seed that repeats the run.
    pub seed: u64,
    /// The moves that the engine was sent.
    pub moves: u64,
    /// Those of them that changed its board.
    pub played: u64,
    /// Whether the run was cut short.
    pub cancelled: bool,
}

/// A game in which an engine broke a law, or did not answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameFailure {
    /// The law, if one was broken.
    #[serde(serialize_with = "law_name")]
    pub law: Option<Law>,
    /// What is wrong.
    pub detail: String,
    /// The line that the engine was sent for each move. The last is the one at fault.
    pub input: Vec<Value>,
    /// Its answer to each, or null.
    pub got: Vec<Value>,
    /// Why there is no answer, if there is none.
    pub error: Option<ProgramError>,
    /// False if a fresh process does not fail this game again, as when it ignores `seed`.
    pub repeats: bool,
    /// The game, as the bytes of a `.pop` file.
    #[serde(skip)]
    pub replay: Vec<u8>,
    #[serde(skip)]
    steps: String,
    /// Whether the engine may have failed only because it has one size of board.
    #[serde(skip)]
    may_be_size: bool,
}

fn law_name<S: Serializer>(law: &Option<Law>, serializer: S) -> Result<S::Ok, S::Error> {
    law.map(Law::name).serialize(serializer)
}

impl GameReport {
    pub(super) fn new(seed: u64) -> GameReport {
        GameReport { cases: 0, failure: None, seed, moves: 0, played: 0, cancelled: false }
    }

    pub(super) fn count(&mut self, game: &EngineGame) {
        self.cases += 1;
        for turn in &game.turns {
            self.moves += 1;
            self.played += u64::from(turn.boards.last().is_some_and(|last| *last != turn.before));
        }
    }
}

impl GameFailure {
    pub(super) fn of(game: &EngineGame, repeats: bool, may_be_size: bool) -> GameFailure {
        let fault = game.fault.as_ref().expect("the game has failed");
        let (law, detail, error) = match fault {
            Fault::Law(violation, _) => (Some(violation.law), violation.detail.clone(), None),
            Fault::Answer(problem) => (None, printable(problem).into(), None),
            Fault::Program(error) => (None, error.to_string(), Some(error.clone())),
        };
        let mut steps = Vec::new();
        for (index, turn) in game.turns.iter().enumerate() {
            let last_event = match fault {
                Fault::Law(_, event) if index + 1 == game.turns.len() => *event,
                _ => usize::MAX,
            };
            steps.push(format!("move {}: {}\n{}", index + 1, turn.mv, draw(turn, last_event)));
        }
        GameFailure {
            law,
            detail,
            input: game.turns.iter().map(|turn| turn.question.clone()).collect(),
            got: game.turns.iter().map(|turn| turn.answer.clone()).collect(),
            error,
            repeats,
            replay: record(game).unwrap_or_default(),
            steps: steps.join("\n"),
            may_be_size: may_be_size && law.is_none(),
        }
    }
}

fn record(game: &EngineGame) -> Result<Vec<u8>, WriteError> {
    let board = |table: &Table| Entry::Board(Keyframe { table: table.clone(), state: None });
    let mut log = LogWriter::new(Vec::new(), Options::new())?;
    log.begin_game(Header::new(Arc::clone(game.explainer.definition()), None))?;
    log.add(board(&game.turns[0].before))?;
    for turn in &game.turns {
        log.add(Entry::Move(None))?;
        turn.steps.iter().flat_map(Events::iter).try_for_each(|event| log.event(event))?;
        log.add(Entry::Note(Note::new("sent", turn.question.to_string())))?;
        log.add(board(turn.boards.last().unwrap_or(&turn.before)))?;
    }
    log.into_writer()?.finish()
}

/// The board that was sent, and those of the answer up to the one with the event `last_event`,
/// each under the names of the events that lead to it.
fn draw(turn: &Exchange, last_event: usize) -> String {
    const MOST_BOARDS: usize = 24;
    let mut pictures = vec![picture("sent", &turn.before)];
    let mut events = 0;
    for (board, step) in turn.boards.iter().zip(&turn.steps) {
        if events > last_event {
            break;
        }
        events += step.len();
        let verbs = step.iter().filter_map(|event| board.legend().verb(event.verb));
        let mut verbs: Vec<&str> = verbs.map(|verb| verb.name.as_str()).collect();
        if verbs.contains(&LawSet::UNEXPLAINED) {
            verbs = vec![LawSet::UNEXPLAINED];
        }
        verbs.dedup();
        if !verbs.is_empty() {
            pictures.push(picture(&verbs.join(", "), board));
        }
    }
    if pictures.len() > MOST_BOARDS {
        let left_out = pictures.len() - MOST_BOARDS;
        pictures.splice(1..=left_out, [vec![format!("({left_out} more)")]]);
    }
    in_rows(&pictures)
}

fn picture(label: &str, board: &Table) -> Vec<String> {
    let spaced = |row: String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    std::iter::once(label.into()).chain(text_of(board).into_iter().map(spaced)).collect()
}

/// Pictures side by side, as many to a row as a terminal has room for.
fn in_rows(pictures: &[Vec<String>]) -> String {
    const WIDEST: usize = 100;
    const GAP: usize = 4;
    let width = pictures.iter().flatten().map(String::len).max().unwrap_or(0) + GAP;
    let mut text = String::new();
    for row in pictures.chunks((WIDEST / width).max(1)) {
        text.push('\n');
        for index in 0..pictures[0].len() {
            let part =
                |lines: &Vec<String>| format!("{:width$}", lines.get(index).map_or("", |l| l));
            text += format!("  {}", row.iter().map(part).collect::<String>()).trim_end();
            text.push('\n');
        }
    }
    text
}

impl fmt::Display for GameReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GameReport { cases, seed, moves, played, .. } = self;
        if let Some(failure) = &self.failure {
            return write!(f, "FAILED on game {cases} (--seed {seed} repeats it)\n\n{failure}");
        }
        let verdict = if self.cancelled { "interrupted" } else { "passed" };
        let plural = if *cases == 1 { "" } else { "s" };
        write!(f, "{verdict}: {cases} game{plural} lawful (--seed {seed})")?;
        write!(f, "\nmoves sent: {moves}, of which {played} changed the board")
    }
}

impl GameFailure {
    fn last_boards(&self) -> Option<&Vec<Value>> {
        self.got.last()?["boards"].as_array()
    }

    /// Whether a law is broken by a move that ends with a 0 on the board.
    fn may_count_from_zero(&self) -> bool {
        let last = self.last_boards().and_then(|boards| boards.last());
        self.law.is_some() && last.is_some_and(|board| board.to_string().contains('0'))
    }

    /// Whether the adapter would have failed so on any board.
    fn is_protocol_fault(&self) -> bool {
        use crate::fuzz::ProgramErrorKind::{Crashed, Hung};
        match &self.error {
            Some(error) => !matches!(error.kind(), Crashed | Hung),
            None => self.last_boards().is_none(),
        }
    }
}

impl fmt::Display for GameFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        write!(f, "\n{}\n", self.steps)?;
        match self.law {
            Some(law) => write!(f, "the law of {law} is broken: {}", self.detail)?,
            None => f.write_str(&self.detail)?,
        }
        if self.law == Some(Law::Conservation) {
            f.write_str(
                "\n\nA piece was lost, doubled or moved; or else the engine left out a board. It \
                 must give one after each wave and each shuffle.",
            )?;
        }
        if self.may_count_from_zero() {
            f.write_str("\n\nA 0 is an empty cell. If the engine's colours count from 0, add 1.")?;
        }
        if self.may_be_size && !self.is_protocol_fault() {
            f.write_str("\n\nIf the engine has one size of board, give it with --size.")?;
        }
        if !self.repeats {
            f.write_str(
                "\n\nA fresh process does not fail this game again. For that, the engine must draw \
                 its pieces from the `seed` that it is sent.",
            )?;
        }
        Ok(())
    }
}
