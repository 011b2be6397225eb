//! The stored form of every value, and every call to bincode.
//!
//! These types are the file format: a field can never be added, moved or dropped. They stay
//! apart from the types that programs use, so that no change there can change a file.

mod legend;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use bincode::error::EncodeError;
use popcade_core::{CounterId, Legend, Outcome, Piece, Place, Slot, Table};
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Flaw, require};
use crate::limits::{NAME_BYTES, NOTE_BYTES, NOTES};
use crate::{Definition, End, Header, Keyframe, Note};

pub(crate) const CUT_SHORT: &str = "a record is cut short, malformed or over a limit";

/// Appends `value` to `stream`.
#[inline]
pub(crate) fn put(stream: &mut Vec<u8>, value: impl Serialize) {
    struct Append<'a>(&'a mut Vec<u8>);
    impl bincode::enc::write::Writer for Append<'_> {
        #[inline]
        fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
            self.0.extend_from_slice(bytes);
            Ok(())
        }
    }
    bincode::serde::encode_into_writer(value, Append(stream), bincode::config::standard())
        .unwrap_or_else(|_| unreachable!("plain data always encodes"));
}

/// Takes a value from the front of `stream`. Wire types borrow their text and bound their lists,
/// so no length in a file can make this allocate more than the limits allow.
#[inline]
pub(crate) fn take<'a, T: Deserialize<'a>>(stream: &mut &'a [u8]) -> Result<T, Flaw> {
    match bincode::serde::borrow_decode_from_slice(stream, bincode::config::standard()) {
        Ok((value, used)) => {
            *stream = &stream[used..];
            Ok(value)
        }
        Err(_) => Err(Flaw::Malformed(CUT_SHORT)),
    }
}

/// Bincode writes each number under this as one byte. Nearly all that moves hold are.
const ONE_BYTE: u8 = 251;

/// As [`put`], and quicker for a small number.
#[inline(always)]
pub(crate) fn put_small<T: Serialize + TryInto<u8> + Copy>(stream: &mut Vec<u8>, value: T) {
    match value.try_into() {
        Ok(byte @ ..ONE_BYTE) => stream.push(byte),
        _ => put(stream, value),
    }
}

/// As [`take`], and quicker for a small unsigned number.
#[inline(always)]
pub(crate) fn take_small<'a, T>(stream: &mut &'a [u8]) -> Result<T, Flaw>
where
    T: Deserialize<'a> + From<u8>,
{
    match stream.split_first() {
        Some((&byte @ ..ONE_BYTE, rest)) => {
            *stream = rest;
            Ok(byte.into())
        }
        _ => take(stream),
    }
}

/// As [`put`], and quicker for a signed number near 0.
#[inline(always)]
pub(crate) fn put_signed(stream: &mut Vec<u8>, value: i64) {
    put_small(stream, (value << 1 ^ value >> 63) as u64);
}

/// As [`take`], and quicker for a signed number near 0.
#[inline(always)]
pub(crate) fn take_signed<'a, T>(stream: &mut &'a [u8]) -> Result<T, Flaw>
where
    T: Deserialize<'a> + From<i8>,
{
    match stream.split_first() {
        Some((&byte @ ..ONE_BYTE, rest)) => {
            *stream = rest;
            Ok(((byte >> 1) as i8 ^ -((byte & 1) as i8)).into())
        }
        _ => take(stream),
    }
}

/// The value that is the whole of `bytes`.
pub(crate) fn take_all<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Result<T, Flaw> {
    let value = take(&mut bytes)?;
    require(bytes.is_empty(), "a record has bytes after its end")?;
    Ok(value)
}

/// A list whose length is checked before any item is read.
#[derive(Serialize)]
pub(crate) struct List<T, const MOST: usize>(pub(crate) Vec<T>);

impl<T, const MOST: usize> FromIterator<T> for List<T, MOST> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List(items.into_iter().collect())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T, const MOST: usize>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for Items<T, MOST> {
            type Value = List<T, MOST>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "at most {MOST} items")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
                match items.size_hint() {
                    Some(length) if length > MOST => Err(A::Error::invalid_length(length, &self)),
                    _ => std::iter::from_fn(|| items.next_element().transpose()).collect(),
                }
            }
        }
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

/// The first byte of each record.
pub(crate) mod kind {
    pub(crate) const MOVE: u8 = 0;
    pub(crate) const MOVE_WITHOUT_INPUT: u8 = 1;
    pub(crate) const DEFINITION: u8 = 2;
    pub(crate) const GAME: u8 = 3;
    /// A game's header again, at the start of a chunk that goes on with it.
    pub(crate) const RESUME: u8 = 4;
    pub(crate) const KEYFRAME: u8 = 5;
    pub(crate) const NOTE: u8 = 6;
    pub(crate) const END: u8 = 7;
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireDefinition<'a> {
    game: &'a str,
    rules_version: u32,
    setup: Option<&'a str>,
    laws: List<&'a str, NOTES>,
    legend: legend::WireLegend<'a>,
}

impl<'a> WireDefinition<'a> {
    pub(crate) fn of(definition: &'a Definition) -> WireDefinition<'a> {
        WireDefinition {
            game: &definition.game,
            rules_version: definition.rules_version,
            setup: definition.setup.as_deref(),
            laws: definition.laws.iter().map(String::as_str).collect(),
            legend: legend::WireLegend::of(&definition.legend),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        require(self.laws.0.len() <= NOTES, "a game names too many laws")?;
        let short = self.laws.0.iter().chain([&self.game]).all(|name| name.len() <= NAME_BYTES);
        require(short, "the name of a game or a law is too long")
    }

    pub(crate) fn read(self) -> Result<Definition, Flaw> {
        self.check()?;
        Ok(Definition {
            game: self.game.into(),
            rules_version: self.rules_version,
            setup: self.setup.map(String::from),
            laws: self.laws.0.into_iter().map(String::from).collect(),
            legend: Arc::new(self.legend.read()?),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireGame<'a> {
    definition: u8,
    seed: Option<u64>,
    first_move: u32,
    inputs_only: bool,
    #[serde(borrow)]
    notes: List<WireNote<'a>, NOTES>,
}

impl<'a> WireGame<'a> {
    pub(crate) fn of(header: &'a Header, definition: u8, first_move: u32) -> WireGame<'a> {
        let notes = header.notes.iter().map(WireNote::of).collect();
        let seed = header.seed;
        let inputs_only = header.inputs_only;
        WireGame { definition, seed, first_move, inputs_only, notes }
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        require(self.notes.0.len() <= NOTES, "a game has too many notes")?;
        self.notes.0.iter().try_for_each(WireNote::check)
    }

    pub(crate) fn read(self, number: u64, known: &[Arc<Definition>]) -> Result<Header, Flaw> {
        let definition = known.get(usize::from(self.definition)).cloned();
        Ok(Header {
            number,
            definition: definition.ok_or(Flaw::Malformed("a game has no definition"))?,
            seed: self.seed,
            first_move: self.first_move,
            inputs_only: self.inputs_only,
            notes: self.notes.0.into_iter().map(WireNote::read).collect::<Result<_, _>>()?,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireNote<'a> {
    key: &'a str,
    value: &'a str,
}

impl<'a> WireNote<'a> {
    pub(crate) fn of(note: &'a Note) -> WireNote<'a> {
        WireNote { key: &note.key, value: &note.value }
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        let fits = self.key.len() <= NAME_BYTES && self.value.len() <= NOTE_BYTES;
        require(fits, "a note's key is over 256 bytes, or its value over 65536")
    }

    pub(crate) fn read(self) -> Result<Note, Flaw> {
        self.check()?;
        Ok(Note::new(self.key, self.value))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireKeyframe<'a> {
    /// As [`table_bytes`](crate::record::table_bytes) gives them.
    pub(crate) table: &'a [u8],
    pub(crate) state: Option<&'a [u8]>,
}

impl WireKeyframe<'_> {
    pub(crate) fn read(self, legend: &Arc<Legend>) -> Result<Keyframe, Flaw> {
        let slots: usize = legend.grids().iter().map(|grid| grid.area()).sum();
        let fits = self.table.len() == 2 * slots + 8 * legend.counters().len();
        require(fits, "a keyframe does not fit its legend")?;
        let (cells, counters) = self.table.split_at(2 * slots);
        let places = legend.grid_ids().flat_map(|(grid, info)| {
            (0..info.area()).map(move |at| Place { grid, slot: Slot::from_index(at, info.depth) })
        });
        let mut table = Table::new(Arc::clone(legend));
        for (place, &[kind, number]) in places.zip(cells.as_chunks().0) {
            require(kind != 0 || number == 0, "a keyframe has a number in an empty slot")?;
            table.set(place, Piece::new(kind).map(|piece| piece.with_number(number)));
        }
        for (&bytes, counter) in counters.as_chunks().0.iter().zip(0..=u8::MAX) {
            table.set_counter(CounterId(counter), i64::from_le_bytes(bytes));
        }
        Ok(Keyframe { table, state: self.state.map(Vec::from) })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireEnd {
    outcome: u8,
    /// The loser's seat, or 0.
    seat: u8,
    score: u64,
    table_check: Option<[u8; 4]>,
    state_check: Option<[u8; 4]>,
}

/// Each outcome, at the index that is its code.
pub(crate) fn outcomes(seat: u8) -> [Option<Outcome>; 7] {
    use Outcome::{Finished, Loser, Lost, Stalemate, Stuck, Won};
    [None, Some(Won), Some(Lost), Some(Finished), Some(Stuck), Some(Stalemate), Some(Loser(seat))]
}

/// The code by which `item` is stored: its index in `all`.
fn code_of<T: PartialEq>(item: T, all: &[T]) -> u8 {
    all.iter().position(|other| *other == item).expect("every variant has a code") as u8
}

fn from_code<T: Copy>(code: u8, all: &[T], what: &'static str) -> Result<T, Flaw> {
    all.get(usize::from(code)).copied().ok_or(Flaw::Unknown(what))
}

impl WireEnd {
    pub(crate) fn of(end: &End) -> WireEnd {
        let seat = if let Some(Outcome::Loser(seat)) = end.outcome { seat } else { 0 };
        WireEnd {
            outcome: code_of(end.outcome, &outcomes(seat)),
            seat,
            score: end.score,
            table_check: end.table_check.map(u32::to_le_bytes),
            state_check: end.state_check.map(u32::to_le_bytes),
        }
    }

    pub(crate) fn read(self) -> Result<End, Flaw> {
        Ok(End {
            outcome: from_code(self.outcome, &outcomes(self.seat), "outcome")?,
            score: self.score,
            table_check: self.table_check.map(u32::from_le_bytes),
            state_check: self.state_check.map(u32::from_le_bytes),
        })
    }
}
