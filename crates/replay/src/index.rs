//! The last chunk of a finished file: its totals, and where to find its games.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Flaw;
use crate::frame::Position;
use crate::limits::INDEX_ENTRIES;
use crate::wire::{List, put, take_all};
use crate::{End, Header};

/// The most names of games, or of outcomes, that are counted apart.
const MOST_NAMES: usize = 64;

/// What a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The number of games.
    pub games: u64,
    /// The number of moves, not counting openings.
    pub moves: u64,
    /// The number of events that are stored.
    pub events: u64,
    /// The number of chunks of games.
    pub chunks: u64,
    /// The highest score at the end of a game.
    pub best_score: u64,
    /// The number of games of each name, for the first 64 names.
    pub kinds: BTreeMap<String, u64>,
    /// The number of games that ended each way, by the outcome's name; `abandoned` if with none.
    pub outcomes: BTreeMap<String, u64>,
}

/// The like of `1 game, 25 moves`.
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: u64| if count == 1 { "" } else { "s" };
        let Totals { games, moves, .. } = *self;
        write!(f, "{games} game{}, {moves} move{}", plural(games), plural(moves))
    }
}

fn count(counts: &mut BTreeMap<String, u64>, name: &str, more: u64) {
    if let Some(count) = counts.get_mut(name) {
        *count += more;
    } else if counts.len() < MOST_NAMES {
        counts.insert(name.into(), more);
    }
}

/// Where a chunk is, and where in the games it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) offset: u64,
    pub(crate) sequence: u32,
    pub(crate) start: Position,
}

/// Built alike by the writer and by a reader that sees the whole file, which can so check it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Index {
    pub(crate) totals: Totals,
    entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct WireIndex<'a> {
    games: u64,
    moves: u64,
    events: u64,
    chunks: u64,
    best_score: u64,
    #[serde(borrow)]
    kinds: List<(&'a str, u64), MOST_NAMES>,
    outcomes: List<(&'a str, u64), MOST_NAMES>,
    /// Offset, sequence, game and move.
    entries: List<(u64, u32, u64, u32), INDEX_ENTRIES>,
}

impl Index {
    pub(crate) fn add_game(&mut self, header: &Header) {
        self.totals.games += 1;
        count(&mut self.totals.kinds, header.game(), 1);
    }

    #[inline]
    pub(crate) fn add_move(&mut self, number: u32, events: u64) {
        self.totals.moves += u64::from(number > 0);
        self.totals.events += events;
    }

    pub(crate) fn add_end(&mut self, end: &End) {
        self.totals.best_score = self.totals.best_score.max(end.score);
        let outcome = end.outcome.map_or("abandoned", |outcome| outcome.name());
        count(&mut self.totals.outcomes, outcome, 1);
    }

    /// Whether every name in `later` can be counted, so that their order does not matter.
    pub(crate) fn has_room_for(&self, later: &Totals) -> bool {
        self.totals.kinds.len() + later.kinds.len() <= MOST_NAMES
    }

    /// Adds the games, moves and ends that `later` counts.
    pub(crate) fn add_totals(&mut self, later: &Totals) {
        let totals = &mut self.totals;
        totals.games += later.games;
        totals.moves += later.moves;
        totals.events += later.events;
        totals.best_score = totals.best_score.max(later.best_score);
        later.kinds.iter().for_each(|(name, &games)| count(&mut totals.kinds, name, games));
        later.outcomes.iter().for_each(|(name, &ends)| count(&mut totals.outcomes, name, ends));
    }

    /// Lists every chunk while they are few, then every second one, and so on, so that memory is
    /// bounded whatever the size of the file.
    pub(crate) fn add_chunk(&mut self, entry: Entry) {
        let stride = |chunks: u64| chunks.div_ceil(INDEX_ENTRIES as u64).next_power_of_two();
        let before = self.totals.chunks;
        self.totals.chunks += 1;
        if stride(before + 1) > stride(before) {
            self.entries = self.entries.iter().copied().step_by(2).collect();
        }
        if before.is_multiple_of(stride(before + 1)) {
            self.entries.push(entry);
        }
    }

    /// The last listed chunk that starts at or before `position`.
    pub(crate) fn find(&self, position: Position) -> Option<Entry> {
        let after = self.entries.partition_point(|entry| entry.start <= position);
        self.entries.get(after.saturating_sub(1)).copied()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        fn list(counts: &BTreeMap<String, u64>) -> List<(&str, u64), MOST_NAMES> {
            counts.iter().map(|(name, &count)| (name.as_str(), count)).collect()
        }
        let Totals { games, moves, events, chunks, best_score, .. } = self.totals;
        let kinds = list(&self.totals.kinds);
        let outcomes = list(&self.totals.outcomes);
        let entry = |e: &Entry| (e.offset, e.sequence, e.start.game, e.start.next_move);
        let entries = self.entries.iter().map(entry).collect();
        let mut bytes = Vec::new();
        let index =
            WireIndex { games, moves, events, chunks, best_score, kinds, outcomes, entries };
        put(&mut bytes, index);
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Index, Flaw> {
        let WireIndex { games, moves, events, chunks, best_score, kinds, outcomes, entries } =
            take_all(bytes)?;
        let [kinds, outcomes] = [kinds, outcomes].map(|list| {
            // Collecting would bring a sort into the wasm build.
            let mut counts = BTreeMap::new();
            counts.extend(list.0.into_iter().map(|(name, count)| (name.into(), count)));
            counts
        });
        let entry = |(offset, sequence, game, next_move)| Entry {
            offset,
            sequence,
            start: Position { game, next_move },
        };
        Ok(Index {
            totals: Totals { games, moves, events, chunks, best_score, kinds, outcomes },
            entries: entries.0.into_iter().map(entry).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_file_lists_evenly_spaced_chunks_within_the_limit() {
        let mut index = Index::default();
        let start = |game| Position { game, next_move: 0 };
        for sequence in 0..100_000 {
            index.add_chunk(Entry { offset: 0, sequence, start: start(sequence.into()) });
            assert!(index.entries.len() <= INDEX_ENTRIES);
        }
        assert!(index.entries.iter().map(|entry| entry.sequence).eq((0..100_000).step_by(4)));
        assert_eq!(index.find(start(99_999)).unwrap().sequence, 99_996);
        assert_eq!(index.find(start(8)).unwrap().sequence, 8);
        assert_eq!(Index::from_bytes(&index.to_bytes()), Ok(index));
    }
}
