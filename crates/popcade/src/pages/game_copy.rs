//! One game, copied out of its file. It is read to be verified and again to be animated, and a pipe
//! can be read only once.

use std::sync::Arc;

use popcade_core::GridInfo;
use popcade_pages::{AnimationBuilder, Fault, Moment};
use popcade_replay::{Record, Records, Writer};

use crate::replay::{self, Failure, Options, ReadError, Reader, Source, Verifier, WriteError};

/// A replay of one game, or of as much of one as a page has room for.
pub(super) struct GameCopy {
    /// The game's number in its file.
    pub number: u64,
    /// What kept its later moves from being read.
    pub error: Option<ReadError>,
    bytes: Arc<[u8]>,
}

impl GameCopy {
    /// Copies the next game of `records`, if there is one. Moves before `from` take no room.
    pub(super) fn take(records: &mut Records, from: u32) -> Result<Option<GameCopy>, ReadError> {
        let header = loop {
            match records.next()? {
                Some(Record::Game(header)) => break header.clone(),
                Some(_) => {}
                None => return Ok(None),
            }
        };
        let mut copy = Writer::new(Vec::new(), Options::new().compress(false)).map_err(unfit)?;
        copy.write(Record::Game(&header)).map_err(unfit)?;
        let error = copy_moves(records, &mut copy, from).err();
        let bytes = copy.finish().map_err(unfit)?.into();
        Ok(Some(GameCopy { number: header.number(), error, bytes }))
    }

    pub(super) fn reader(&self) -> Result<Reader, ReadError> {
        Reader::from_bytes(Arc::clone(&self.bytes))
    }

    /// The first thing that `verify` finds wrong with the game.
    pub(super) fn failure(&self) -> Option<Failure> {
        let verifier = Verifier::new().budget(Verifier::CLAIM_BUDGET);
        verifier.verify(Source::bytes(Arc::clone(&self.bytes))).ok()?.failure
    }
}

/// `failure` as a page marks it, if it is the game's own.
pub(super) fn fault_of(failure: Failure) -> Option<Fault> {
    let event = failure.event.unwrap_or(usize::MAX);
    let at = Moment { turn: failure.move_number.unwrap_or(0), event };
    let mut fault = match failure.fault {
        replay::Fault::Law(law) => Fault::of_law(at, &law.broken(failure.detail)),
        replay::Fault::Setup => {
            Fault { at, title: "The setup is refused".into(), detail: failure.detail }
        }
        _ => return None,
    };
    fault.detail.extend(failure.expected_event.map(|event| format!("\nexpected: {event}")));
    Some(fault)
}

fn copy_moves(
    records: &mut Records,
    copy: &mut Writer<Vec<u8>>,
    from: u32,
) -> Result<(), ReadError> {
    const BYTES_PER_EVENT: usize = 64;
    // The builder fills up no later than this, since it counts motions as well.
    let mut room = AnimationBuilder::CAPACITY;
    while let Some(record) = records.next()? {
        let cost = match record {
            Record::Game(_) => {
                records.put_back();
                break;
            }
            Record::Move(mv) if mv.number < from => 0,
            Record::Move(mv) => 1 + mv.events.len(),
            // They are not shown one by one, but the copy holds their bytes.
            Record::Note(note) => 1 + (note.key.len() + note.value.len()) / BYTES_PER_EVENT,
            Record::Keyframe(keyframe) => {
                let state = keyframe.state.as_ref().map_or(0, Vec::len);
                let slots: usize = keyframe.table.legend().grids().iter().map(GridInfo::area).sum();
                1 + (state + slots) / BYTES_PER_EVENT
            }
            Record::End(_) => 0,
        };
        copy.write(record).map_err(unfit)?;
        room = room.saturating_sub(cost);
        if room == 0 || matches!(record, Record::End(_)) {
            break;
        }
    }
    Ok(())
}

fn unfit(error: WriteError) -> ReadError {
    ReadError::Unusable(format!("the game cannot be put on a page: {error}"))
}
