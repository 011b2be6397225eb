//! What a replay holds, apart from how it is stored.

use std::sync::Arc;

use popcade_core::{Events, Input, Legend, Outcome, Table};

use crate::frame;

/// One item of a replay. A game is its header and then any of the others, with its end last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record<'a> {
    /// A game begins, or is taken up after a jump or after damage.
    Game(&'a Header),
    /// The opening, or a move.
    Move(Move<'a>),
    /// The engine's own state after the last move.
    Keyframe(&'a Keyframe),
    /// A remark made during play.
    Note(&'a Note),
    /// The game is over, or was given up.
    End(&'a End),
}

/// What many games share: their rules and the meaning of their tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// `puyo`, `match3`, `maid`, or what another engine calls its game.
    pub game: String,
    /// The version of that game's rules.
    pub rules_version: u32,
    /// The level file. Other engines' games have none.
    pub setup: Option<String>,
    /// What the grids, pieces, counters and verbs mean.
    pub legend: Arc<Legend>,
    /// The laws that another engine's game asks to be held to.
    pub laws: Vec<String>,
}

/// What is known of a game before its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    #[doc(hidden)]
    pub number: u64,
    #[doc(hidden)]
    pub definition: Arc<Definition>,
    #[doc(hidden)]
    pub seed: Option<u64>,
    #[doc(hidden)]
    pub first_move: u32,
    #[doc(hidden)]
    pub inputs_only: bool,
    #[doc(hidden)]
    pub notes: Vec<Note>,
}

impl Header {
    /// The header of a game that is recorded in full from its opening.
    #[doc(hidden)]
    pub fn new(definition: Arc<Definition>, seed: Option<u64>) -> Header {
        Header { number: 0, definition, seed, first_move: 0, inputs_only: false, notes: Vec::new() }
    }

    /// The game's place in its file, from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// `puyo`, `match3`, `maid`, or what another engine calls its game.
    pub fn game(&self) -> &str {
        &self.definition.game
    }

    /// The version of the game's rules.
    pub fn rules_version(&self) -> u32 {
        self.definition.rules_version
    }

    /// The setup, as a level file. Other engines' games have none.
    pub fn setup(&self) -> Option<&str> {
        self.definition.setup.as_deref()
    }

    /// What the grids, pieces, counters and verbs mean.
    pub fn legend(&self) -> &Arc<Legend> {
        &self.definition.legend
    }

    /// The seed, if the game has one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The number of the first move that follows: 0, the opening, unless the game is taken up
    /// part of the way through.
    pub fn first_move(&self) -> u32 {
        self.first_move
    }

    /// Whether the file leaves out the game's events, so that reading them needs its engine.
    pub fn is_inputs_only(&self) -> bool {
        self.inputs_only
    }

    /// The notes that the recorder was given at the start.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

/// A move's input and events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move<'a> {
    /// 0 for the opening; the player's moves count from 1.
    pub number: u32,
    /// What the player did. The opening has none, and another engine need not say.
    pub input: Option<Input>,
    /// What came of it.
    pub events: &'a Events,
}

/// The engine's own state between two moves: a place to start from, and a check on the events.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    /// The engine's table.
    pub table: Table,
    /// The engine's saved state. Other engines have none.
    pub state: Option<Vec<u8>>,
}

/// A remark by the recording program, such as its build or the device.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub key: String,
    /// What it says.
    pub value: String,
}

#[doc(hidden)]
impl Note {
    /// The note that `key` is `value`.
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Note {
        Note { key: key.into(), value: value.into() }
    }
}

/// How a game stood when its recording was closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// How it ended; `None` if it was given up before its end.
    pub outcome: Option<Outcome>,
    /// The score.
    pub score: u64,
    /// The checksum of the engine's own table.
    #[doc(hidden)]
    pub table_check: Option<u32>,
    /// The checksum of the engine's saved state.
    #[doc(hidden)]
    pub state_check: Option<u32>,
}

impl End {
    /// An end with the checksums of whatever the engine can show.
    #[doc(hidden)]
    pub fn new(
        outcome: Option<Outcome>,
        score: u64,
        table: Option<&Table>,
        state: Option<&[u8]>,
    ) -> End {
        let table_check = table.map(End::check_of);
        let state_check = state.map(frame::checksum);
        End { outcome, score, table_check, state_check }
    }

    /// The checksum of a table.
    #[doc(hidden)]
    pub fn check_of(table: &Table) -> u32 {
        frame::checksum(&table_bytes(table))
    }
}

/// The kind and number in each slot, and then each counter: what a keyframe stores and an end checks.
pub(crate) fn table_bytes(table: &Table) -> Vec<u8> {
    let slots: usize = table.legend().grids().iter().map(|grid| grid.area()).sum();
    let mut bytes = Vec::with_capacity(2 * slots + 8 * table.counters().len());
    for (grid, _) in table.legend().grid_ids() {
        let cells = table.grid(grid).iter();
        let pairs =
            Vec::from_iter(cells.map(|cell| cell.map_or([0, 0], |p| [p.kind(), p.number()])));
        bytes.extend_from_slice(pairs.as_flattened());
    }
    table.counters().iter().for_each(|counter| bytes.extend(counter.to_le_bytes()));
    bytes
}
