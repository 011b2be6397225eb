//! Events as bytes.
//!
//! Values of a kind go to a stream of their own, where they compress best. A set of slots is
//! stored as its difference from what gravity would do, if that is shorter. The guess comes from
//! which slots are full and from no rule, so wrong events are stored as faithfully as right ones.

mod decode;
mod encode;
mod occupancy;

use std::sync::Arc;

pub(crate) use decode::Decoder;
pub(crate) use encode::Encoder;
use occupancy::Occupancy;
use popcade_core::{EffectKind, Legend, Table, Target, Trip};

use crate::deflate::Redundancy;
use crate::error::{Flaw, require};
use crate::limits::MOVE_WEIGHT;
use crate::wire::take;

/// Stands where the verb after a move's last event would.
const END_OF_MOVE: u8 = u8::MAX;
/// In the stream of pieces: a kind and its number follow.
const NUMBERED: u8 = 0;

/// How a set is stored. Higher values give the length of a bitmap.
mod form {
    /// It is exactly the guess; and for a shift, the offset is one row down.
    pub(super) const GUESSED: u16 = 0;
    pub(super) const EMPTY: u16 = 1;
    /// Plus twice the bitmap's bytes, plus one if it holds the difference from the guess.
    pub(super) const BITMAP: u16 = 2;
}

/// The parts of a chunk's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Streams<T> {
    /// Kinds of record, verbs, and all else that repeats.
    pub(crate) script: T,
    /// The bodies of records other than moves.
    pub(crate) records: T,
    /// The codes of moves.
    pub(crate) inputs: T,
    /// The first slot of each set and carry.
    pub(crate) places: T,
    pub(crate) pieces: T,
}

impl<T> Streams<T> {
    pub(crate) fn each(&mut self) -> [&mut T; 5] {
        [&mut self.script, &mut self.records, &mut self.inputs, &mut self.places, &mut self.pieces]
    }
}

impl Streams<Vec<u8>> {
    pub(crate) fn parts(&self) -> [(&[u8], Redundancy); 5] {
        [
            (&self.script, Redundancy::Repetitive),
            (&self.records, Redundancy::Repetitive),
            (&self.inputs, Redundancy::Noisy),
            (&self.places, Redundancy::Noisy),
            (&self.pieces, Redundancy::Noisy),
        ]
    }

    #[inline]
    pub(crate) fn lengths(&self) -> [usize; 5] {
        let Streams { script, records, inputs, places, pieces } = self;
        [script.len(), records.len(), inputs.len(), places.len(), pieces.len()]
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.lengths().iter().sum()
    }

    /// All the streams, one after the other.
    pub(crate) fn joined(&self) -> Vec<u8> {
        self.parts().map(|(part, _)| part).concat()
    }

    /// Adds to each stream its part of what was [`joined`](Self::joined) of streams of `lengths`.
    pub(crate) fn append(&mut self, mut joined: &[u8], lengths: [usize; 5]) {
        for (stream, length) in self.each().into_iter().zip(lengths) {
            let (part, rest) = joined.split_at(length);
            stream.extend_from_slice(part);
            joined = rest;
        }
    }

    pub(crate) fn clear(&mut self) {
        self.truncate([0; 5]);
    }

    pub(crate) fn truncate(&mut self, lengths: [usize; 5]) {
        self.each().into_iter().zip(lengths).for_each(|(stream, length)| stream.truncate(length));
    }
}

/// What is left to read of each stream, as a range of a chunk's body.
pub(crate) type Ranges = Streams<(usize, usize)>;

impl Ranges {
    /// Reads the lengths with which a body starts.
    pub(crate) fn of(body: &[u8]) -> Result<Ranges, Flaw> {
        let mut rest = body;
        let lengths: [u32; 5] = take(&mut rest)?;
        let fills = lengths.into_iter().map(u64::from).sum::<u64>() == rest.len() as u64;
        require(fills, "a chunk's streams do not fill it")?;
        let mut ranges = Ranges::default();
        let mut start = body.len() - rest.len();
        for (range, length) in ranges.each().into_iter().zip(lengths) {
            *range = (start, start + length as usize);
            start = range.1;
        }
        Ok(ranges)
    }

    /// Lets `read` take values from the streams.
    #[inline]
    pub(crate) fn read<'a, T>(
        &mut self,
        body: &'a [u8],
        read: impl FnOnce(&mut Streams<&'a [u8]>) -> T,
    ) -> T {
        let mut streams = Streams::<&[u8]>::default();
        for (stream, &mut (start, end)) in streams.each().into_iter().zip(self.each()) {
            *stream = &body[start..end];
        }
        let value = read(&mut streams);
        for (stream, range) in streams.each().into_iter().zip(self.each()) {
            range.0 = range.1 - stream.len();
        }
        value
    }
}

/// What the encoder and the decoder both know, and keep in step.
#[derive(Default)]
struct Model {
    legend: Option<Arc<Legend>>,
    /// Each verb's effect, and its grid unless it counts.
    verbs: Vec<(EffectKind, u8)>,
    grids: Vec<Occupancy>,
}

impl Model {
    /// Starts a game, with nothing on the table.
    fn start(&mut self, legend: &Arc<Legend>) {
        if self.legend.as_ref().is_some_and(|known| Arc::ptr_eq(known, legend)) {
            return self.grids.iter_mut().for_each(Occupancy::clear);
        }
        let grid = |target| if let Target::Grid(grid) = target { grid.0 } else { 0 };
        self.verbs = legend.verbs().iter().map(|verb| (verb.effect, grid(verb.target))).collect();
        self.grids = legend.grids().iter().map(Occupancy::new).collect();
        self.legend = Some(Arc::clone(legend));
    }

    /// Goes on from a keyframe.
    fn adopt(&mut self, table: &Table) {
        for ((id, _), grid) in table.legend().grid_ids().zip(&mut self.grids) {
            let cells = table.grid(id).iter().enumerate();
            cells.for_each(|(index, cell)| grid.set(index, cell.is_some()));
        }
    }

    /// Follows a carry whose trips are on the table.
    #[inline]
    fn carry(&mut self, trips: &[Trip]) {
        for Trip { from, .. } in trips {
            self.grids[usize::from(from.grid.0)].set_slot(from.slot, false);
        }
        for Trip { to, .. } in trips {
            self.grids[usize::from(to.grid.0)].set_slot(to.slot, true);
        }
    }
}

/// The running total that [`MOVE_WEIGHT`] bounds, or some lower limit.
#[derive(Clone, Copy)]
struct Weight {
    total: u64,
    most: u64,
}

impl Default for Weight {
    fn default() -> Weight {
        Weight { total: 0, most: MOVE_WEIGHT as u64 }
    }
}

impl Weight {
    const EVENT: usize = 5;
    const TRIP: usize = 2;

    #[inline]
    fn add(&mut self, weight: usize) -> Result<(), Flaw> {
        self.total += weight as u64;
        if self.total <= self.most { Ok(()) } else { Err(self.excess()) }
    }

    #[cold]
    fn excess(self) -> Flaw {
        if self.total > MOVE_WEIGHT as u64 {
            Flaw::Malformed("a move is over the limit of size")
        } else {
            Flaw::TooLarge("a move is too large")
        }
    }
}
