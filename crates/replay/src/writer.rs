//! Writing records. No byte is ever written twice, so a pipe is as good as a file.

mod chunks;
mod encoded;
mod options;
mod packing;

use std::io::Write;
use std::sync::Arc;

use popcade_core::{Input, Sink, Table};
use serde::Serialize;

use crate::codec::Encoder;
use crate::error::Flaw;
use crate::frame::Position;
use crate::limits::{CHUNK_BYTES, DEFINITIONS, RECORD_BYTES};
use crate::record::table_bytes;
use crate::wire::{WireDefinition, WireEnd, WireGame, WireKeyframe, WireNote, kind, put};
use crate::{Definition, End, Header, Keyframe, Note, Playhead, Record, Totals, WriteError};
use chunks::Chunks;
pub use encoded::{EncodedGame, GameEncoder};
pub use options::Options;
pub use packing::Packer;
use packing::SealedChunk;

const LONG_DEFINITION_BYTES: usize = 32 << 10;

/// Writes a replay. If it is dropped before [`Writer::finish`], the file is unfinished but holds
/// every whole move.
pub struct Writer<W: Write> {
    chunks: Chunks<W>,
    encoder: Encoder,
    options: Options,
    /// Those of the open chunk.
    definitions: Vec<Arc<Definition>>,
    /// The bytes of those among them that are long, such as a setup with a long Puyo queue.
    long_definition_bytes: usize,
    /// The moves in the open chunk, not counting openings.
    moves: u32,
    game: Option<Header>,
    /// Where the open chunk starts, and where it has got to.
    start: Position,
    position: Position,
    /// A game that starts part of the way through has not yet been given its table.
    owes_keyframe: bool,
    /// Where the streams stood before the record in hand.
    mark: [usize; 5],
    /// Follows what [`Writer::write`] is given, in case no keyframe comes in time.
    playhead: Playhead,
}

fn refuse<T>(reason: &str) -> Result<T, WriteError> {
    Err(WriteError::Refused(reason.into()))
}

impl From<Flaw> for WriteError {
    fn from(flaw: Flaw) -> WriteError {
        let (Flaw::Malformed(reason) | Flaw::Unknown(reason) | Flaw::TooLarge(reason)) = flaw;
        WriteError::Refused(reason.into())
    }
}

impl<W: Write> Writer<W> {
    /// Starts a replay on `out`, which needs no buffer.
    pub fn new(out: W, options: Options) -> Result<Writer<W>, WriteError> {
        Ok(Writer {
            chunks: Chunks::new(out)?,
            encoder: Encoder::default(),
            options,
            definitions: Vec::new(),
            long_definition_bytes: 0,
            moves: 0,
            game: None,
            start: Position::default(),
            position: Position::default(),
            owes_keyframe: false,
            mark: [0; 5],
            playhead: Playhead::default(),
        })
    }

    /// How it records.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// From now on, a chunk that ends between games waits a little for another thread to pack it,
    /// unless the options promise to write sooner. The bytes are the same either way.
    pub fn share_packing(&mut self) -> Packer {
        if self.options.live || self.options.flush_every < u32::MAX {
            return Packer::default();
        }
        self.chunks.packer.get_or_insert_default().clone()
    }

    /// Writes any record. Games and moves are numbered in the order written.
    pub fn write(&mut self, record: Record<'_>) -> Result<(), WriteError> {
        let overdue = self.played_bytes() > CHUNK_BYTES / 8 && self.position.next_move > 0;
        let followed = self.game.as_ref().is_some_and(|game| !game.inputs_only);
        if overdue && followed && matches!(record, Record::Move(_) | Record::Note(_)) {
            let table = self.playhead.table().clone();
            self.keyframe(&Keyframe { table, state: None })?;
        }
        match record {
            Record::Game(header) => self.begin_game(header.clone()),
            Record::Move(mv) => {
                let sink = self.begin_move(mv.input.map(|input| input.seat))?;
                mv.events.iter().for_each(|event| sink.event(event));
                self.end_move(mv.input)
            }
            Record::Keyframe(keyframe) => self.keyframe(keyframe),
            Record::Note(note) => self.note(note),
            Record::End(end) => self.end_game(end),
        }?;
        self.playhead.follow(record);
        Ok(())
    }

    /// Starts a game. One that is still open is left without an end.
    pub fn begin_game(&mut self, mut header: Header) -> Result<(), WriteError> {
        self.require_table()?;
        header.notes.extend_from_slice(&self.options.notes);
        header.inputs_only |= self.options.inputs_only;
        header.number = self.chunks.index.totals.games;
        if header.inputs_only && header.setup().is_none() {
            return refuse("a game without a setup cannot be stored as inputs only");
        }
        self.game = None;
        let is_crowded =
            self.definitions.len() == DEFINITIONS || self.size() >= self.options.chunk_bytes;
        if is_crowded && self.known(&header).is_none() || self.played_bytes() >= self.chunk_bytes()
        {
            self.seal();
        }
        self.chunks.send_ready()?;
        let position = Position { game: header.number, next_move: header.first_move };
        self.put_header(kind::GAME, &header, position)?;
        self.chunks.index.add_game(&header);
        self.encoder.start_game(header.legend(), header.inputs_only);
        self.position = position;
        self.owes_keyframe = header.first_move > 0;
        self.game = Some(header);
        Ok(())
    }

    /// Starts the next move, by `seat` if it has an input, and gives the sink for its events.
    #[inline]
    pub fn begin_move(&mut self, seat: Option<u8>) -> Result<&mut impl Sink, WriteError> {
        self.require_game()?;
        if self.position.next_move == u32::MAX {
            return refuse("a game has too many moves");
        }
        if seat.is_some() && self.position.next_move == 0 {
            return refuse("an opening has no input");
        }
        self.mark = self.encoder.streams.lengths();
        self.encoder.begin_move(seat);
        Ok(&mut self.encoder)
    }

    /// Closes the move. If the format cannot hold it, the game is left without it or an end.
    #[inline]
    pub fn end_move(&mut self, input: Option<Input>) -> Result<(), WriteError> {
        let events = self.encoder.end_move(input).map_err(WriteError::from);
        let events = events.and_then(|events| self.require_room().map(|()| events));
        let events = events.inspect_err(|_| {
            self.encoder.streams.truncate(self.mark);
            self.game = None;
        })?;
        self.chunks.index.add_move(self.position.next_move, events);
        self.moves += u32::from(self.position.next_move > 0);
        self.position.next_move += 1;
        Ok(())
    }

    /// Adds all the moves of the game that has just begun, after which it can only end. If a
    /// keyframe would have been wanted among them, it adds none and says so.
    #[must_use]
    pub fn add_moves(&mut self, game: &EncodedGame) -> bool {
        let is_at_start = self.game.is_some() && self.position.next_move == 0;
        if !is_at_start || self.wants_keyframe_after(game.moves, game.bytes.len()) {
            return false;
        }
        self.encoder.streams.append(&game.bytes, game.lengths);
        self.chunks.index.totals.moves += u64::from(game.moves);
        self.chunks.index.totals.events += game.events;
        self.moves += game.moves;
        self.position.next_move = game.moves + 1;
        true
    }

    /// Takes back a move that was begun, and refused before it had any event.
    pub fn cancel_move(&mut self) {
        self.encoder.end_move(None).ok();
        self.encoder.streams.truncate(self.mark);
    }

    /// Puts `note` in place of a move that was begun, and writes out the game without an end.
    pub fn abandon_move(&mut self, note: &Note) -> Result<(), WriteError> {
        self.cancel_move();
        self.note(note)?;
        self.abandon_game()
    }

    /// Whether a keyframe now would let a chunk be written out.
    #[inline]
    pub fn wants_keyframe(&self) -> bool {
        self.wants_keyframe_after(0, 0)
    }

    #[inline]
    fn wants_keyframe_after(&self, moves: u32, bytes: usize) -> bool {
        let is_due = self.options.live || self.moves + moves >= self.options.flush_every;
        is_due || self.is_full_after(bytes)
    }

    /// Whether the open chunk should end at the next keyframe, live or not.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.is_full_after(0)
    }

    #[inline]
    fn is_full_after(&self, bytes: usize) -> bool {
        // Waiting a little longer than for a new game lets most chunks end between games.
        self.played_bytes() + bytes >= self.chunk_bytes() / 2 * 3
    }

    /// Stores the engine's state after the last move.
    pub fn keyframe(&mut self, keyframe: &Keyframe) -> Result<(), WriteError> {
        let Some(header) = self.game.clone().filter(|_| self.position.next_move > 0) else {
            return refuse("a keyframe must follow a game's opening");
        };
        if keyframe.table.legend() != header.legend() {
            return refuse("a keyframe's table has another legend than its game");
        }
        let table = table_bytes(&keyframe.table);
        let body = body_of(WireKeyframe { table: &table, state: keyframe.state.as_deref() })?;
        if self.wants_keyframe() && !self.owes_keyframe {
            self.flush()?;
            self.put_header(kind::RESUME, &header, self.position)?;
        }
        self.put_record(kind::KEYFRAME, &body)?;
        self.encoder.adopt(&keyframe.table);
        self.owes_keyframe = false;
        Ok(())
    }

    /// Stores a remark at this point of the game.
    pub fn note(&mut self, note: &Note) -> Result<(), WriteError> {
        self.require_game()?;
        WireNote::of(note).check()?;
        self.put_record(kind::NOTE, &body_of(WireNote::of(note))?)
    }

    /// Closes the game.
    pub fn end_game(&mut self, end: &End) -> Result<(), WriteError> {
        self.require_game()?;
        self.put_record(kind::END, &body_of(WireEnd::of(end))?)?;
        self.chunks.index.add_end(end);
        self.game = None;
        if self.options.live { self.flush() } else { Ok(()) }
    }

    /// Writes out all that is held, and leaves the game in hand without an end.
    fn abandon_game(&mut self) -> Result<(), WriteError> {
        self.require_table()?;
        self.game = None;
        self.flush()
    }

    /// The table that the records given to [`Writer::write`] have built.
    pub(crate) fn table(&self) -> &Table {
        self.playhead.table()
    }

    /// Writes the index, and says what the file holds.
    pub fn finish_counting(mut self) -> Result<Totals, WriteError> {
        self.abandon_game()?;
        self.chunks.finish(self.position, self.options.compress)?;
        Ok(self.chunks.index.totals.clone())
    }

    /// Writes the index, and hands back the output.
    pub fn finish(mut self) -> Result<W, WriteError> {
        self.abandon_game()?;
        Ok(self.chunks.finish(self.position, self.options.compress)?)
    }

    #[inline]
    fn size(&self) -> usize {
        self.encoder.streams.size()
    }

    /// Every chunk must repeat its definitions to be read alone. If long ones counted towards its
    /// size, they would fill it by themselves, and each move would be a chunk.
    #[inline]
    fn played_bytes(&self) -> usize {
        self.size() - self.long_definition_bytes
    }

    /// What to play into a chunk: enough that long definitions are not most of the file.
    #[inline]
    fn chunk_bytes(&self) -> usize {
        self.options.chunk_bytes.max(self.long_definition_bytes.min(CHUNK_BYTES / 16))
    }

    #[inline]
    fn require_game(&self) -> Result<(), WriteError> {
        if self.game.is_none() { refuse("no game is open") } else { self.require_table() }
    }

    #[inline]
    fn require_table(&self) -> Result<(), WriteError> {
        if self.owes_keyframe {
            refuse("a game that starts after its opening must start with a keyframe")
        } else {
            Ok(())
        }
    }

    #[inline]
    fn require_room(&self) -> Result<(), WriteError> {
        const LENGTHS_BYTES: usize = 25;
        if self.size() + LENGTHS_BYTES <= CHUNK_BYTES {
            Ok(())
        } else {
            refuse("too much has happened since the last keyframe for one chunk to hold")
        }
    }

    fn known(&self, header: &Header) -> Option<usize> {
        self.definitions.iter().position(|known| *known == header.definition)
    }

    fn put_header(&mut self, kind: u8, header: &Header, at: Position) -> Result<(), WriteError> {
        let definition = self.known(header).unwrap_or(self.definitions.len());
        let game = WireGame::of(header, definition as u8, at.next_move);
        game.check()?;
        let game = body_of(game)?;
        if self.size() == 0 {
            self.start = at;
        }
        if definition == self.definitions.len() {
            let definition = WireDefinition::of(&header.definition);
            definition.check()?;
            let body = body_of(definition)?;
            self.put_record(kind::DEFINITION, &body)?;
            if body.len() >= LONG_DEFINITION_BYTES {
                self.long_definition_bytes += body.len();
            }
            self.definitions.push(Arc::clone(&header.definition));
        }
        self.put_record(kind, &game)
    }

    fn put_record(&mut self, kind: u8, body: &[u8]) -> Result<(), WriteError> {
        self.mark = self.encoder.streams.lengths();
        put(&mut self.encoder.streams.script, kind);
        put(&mut self.encoder.streams.records, body.len() as u32);
        self.encoder.streams.records.extend_from_slice(body);
        self.require_room().inspect_err(|_| self.encoder.streams.truncate(self.mark))
    }

    /// Ends the open chunk.
    fn seal(&mut self) {
        if self.size() > 0 {
            let streams = self.encoder.streams.clone();
            let compress = self.options.compress;
            self.chunks.add(SealedChunk::new(streams, compress, self.start, self.position));
            self.encoder.streams.clear();
            self.definitions.clear();
            self.long_definition_bytes = 0;
            self.moves = 0;
        }
    }

    /// Ends the open chunk, and writes out all that is held.
    fn flush(&mut self) -> Result<(), WriteError> {
        self.seal();
        Ok(self.chunks.send_all().inspect_err(|_| self.game = None)?)
    }
}

fn body_of(record: impl Serialize) -> Result<Vec<u8>, WriteError> {
    let mut body = Vec::with_capacity(32);
    put(&mut body, record);
    if body.len() > RECORD_BYTES { refuse("a record is over the limit of 2 MiB") } else { Ok(body) }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        // There is no one to tell of a failure, and the file is sound as far as it goes.
        self.abandon_game().ok();
    }
}
