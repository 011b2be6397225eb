//! The records of one chunk.

use std::sync::Arc;

use popcade_core::{Events, Input};

use super::allowance::{parsed_bytes, parsing_work, small};
use crate::codec::{Decoder, Ranges, Streams};
use crate::error::{Flaw, require};
use crate::frame::{Frame, Position};
use crate::limits::{DEFINITIONS, RECORD_BYTES};
use crate::wire::{
    WireDefinition, WireEnd, WireGame, WireKeyframe, WireNote, kind, take, take_all, take_small,
};
use crate::{Definition, End, Header, Keyframe, Move, Note, Record};

const UNLIKE_ITS_HEAD: &str = "a chunk does not hold what its header says";

/// Which record was read. Its contents stay in the [`Chunk`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    Game,
    Move(u32, Option<Input>),
    Keyframe,
    Note,
    End,
}

#[derive(Default)]
pub(super) struct Chunk {
    pub(super) body: Vec<u8>,
    unread: Ranges,
    /// What was unread when a reader ahead took over.
    mark: Option<Ranges>,
    state: State,
}

#[derive(Default)]
struct State {
    decoder: Decoder,
    definitions: Vec<Arc<Definition>>,
    /// The last definition read, with its bytes, so that equal ones are parsed once and shared.
    recent: Option<(Arc<[u8]>, Arc<Definition>)>,
    /// Whether any other definition than that is refused.
    parses_nothing: bool,
    /// Where this chunk's first game starts, once it has been read.
    start: Option<Position>,
    first_game: u64,
    last_game: u64,
    /// The number that a new game must have, if all before it have been seen.
    next_game: Option<u64>,
    header: Option<Header>,
    in_game: bool,
    owes_keyframe: bool,
    next_move: u32,
    events: Events,
    weight: usize,
    keyframe: Option<Keyframe>,
    note: Option<Note>,
    end: End,
    /// The work on what gives no item, since it was last taken.
    unseen_work: u64,
    is_memory_small: bool,
    /// About how much memory `definitions` take.
    definition_bytes: usize,
}

impl Chunk {
    /// Starts on the body, which has been unpacked.
    pub(super) fn open(&mut self, frame: Frame, next_game: Option<u64>) -> Result<(), Flaw> {
        self.unread = Ranges::of(&self.body)?;
        let state = &mut self.state;
        state.definitions.clear();
        state.definition_bytes = 0;
        state.start = None;
        state.first_game = frame.first_game;
        state.last_game = frame.end.game;
        state.next_game = next_game;
        Ok(())
    }

    /// Checks a chunk that has been read to its end, and says where it started.
    pub(super) fn close(&mut self, frame: Frame) -> Result<Position, Flaw> {
        let spent = self.unread.each().iter().all(|(start, end)| start == end);
        require(spent && !self.state.owes_keyframe, "a chunk ends in the middle of something")?;
        let end =
            self.header().map(|h| Position { game: h.number, next_move: self.state.next_move });
        let start = self.state.start.filter(|_| end == Some(frame.end));
        start.ok_or(Flaw::Malformed(UNLIKE_ITS_HEAD))
    }

    pub(super) fn limit_memory(&mut self, is_small: bool) {
        self.state.is_memory_small = is_small;
        self.state.decoder.limit_weight(is_small.then_some(small::MOVE_WEIGHT));
    }

    /// The start for a reader of a later chunk, which knows the definition of the game in hand.
    pub(super) fn fork(&self, may_parse: bool) -> Chunk {
        const MOVE_WEIGHT: usize = 1 << 15;
        let in_use = self.header().map(|header| &header.definition);
        let mut fork = Chunk::default();
        fork.state.recent = self.state.recent.clone().filter(|recent| in_use == Some(&recent.1));
        fork.state.parses_nothing = !may_parse;
        fork.state.is_memory_small = true;
        fork.state.decoder.limit_weight(Some(MOVE_WEIGHT));
        fork
    }

    pub(super) fn mark(&mut self) {
        self.mark = Some(self.unread);
        self.state.unseen_work = 0;
    }

    pub(super) fn is_at_mark_of(&self, ahead: &Chunk) -> bool {
        // Otherwise the two could differ in which definitions they take for one and the same.
        let has_one_definition = match (&self.state.definitions[..], self.header()) {
            ([only], Some(header)) => Arc::ptr_eq(only, &header.definition),
            _ => false,
        };
        has_one_definition && ahead.mark == Some(self.unread)
    }

    /// Goes on from where `ahead` stands in the same body, under its own limits.
    pub(super) fn catch_up(&mut self, ahead: Chunk) {
        let is_memory_small = self.state.is_memory_small;
        let unseen_work = self.state.unseen_work + ahead.state.unseen_work;
        self.unread = ahead.unread;
        self.state = State { unseen_work, parses_nothing: false, ..ahead.state };
        self.limit_memory(is_memory_small);
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        let (start, end) = self.unread.script;
        start == end
    }

    pub(super) fn take_unseen_work(&mut self) -> u64 {
        std::mem::take(&mut self.state.unseen_work)
    }

    pub(super) fn forget_game(&mut self) {
        self.state.in_game = false;
        self.state.owes_keyframe = false;
    }

    #[inline]
    pub(super) fn header(&self) -> Option<&Header> {
        self.state.header.as_ref()
    }

    pub(super) fn weight(&self) -> usize {
        self.state.weight
    }

    /// The next item; `None` at the end of the chunk.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Item>, Flaw> {
        self.unread.read(&self.body, |streams| {
            while !streams.script.is_empty() {
                if let Some(item) = self.state.read(streams)? {
                    return Ok(Some(item));
                }
                self.state.unseen_work += 2;
            }
            Ok(None)
        })
    }

    /// The contents of `item`, the last one read, with `events` for a move's own if given.
    #[inline(always)]
    pub(super) fn record<'a>(&'a self, item: Item, events: Option<&'a Events>) -> Record<'a> {
        const READ: &str = "the item was the last read";
        let state = &self.state;
        match item {
            Item::Game => Record::Game(state.header.as_ref().expect(READ)),
            Item::Move(number, input) => {
                Record::Move(Move { number, input, events: events.unwrap_or(&state.events) })
            }
            Item::Keyframe => Record::Keyframe(state.keyframe.as_ref().expect(READ)),
            Item::Note => Record::Note(state.note.as_ref().expect(READ)),
            Item::End => Record::End(&state.end),
        }
    }
}

impl State {
    /// Reads a record; `None` if it is only of concern to the format.
    #[inline]
    fn read(&mut self, streams: &mut Streams<&[u8]>) -> Result<Option<Item>, Flaw> {
        let kind: u8 = take_small(&mut streams.script)?;
        if let kind::MOVE | kind::MOVE_WITHOUT_INPUT = kind {
            return self.read_move(streams, kind == kind::MOVE).map(Some);
        }
        let body: &[u8] = take(&mut streams.records)?;
        require(body.len() <= RECORD_BYTES, "a record is over the limit of 2 MiB")?;
        match kind {
            kind::DEFINITION => self.read_definition(body).map(|()| None),
            kind::GAME | kind::RESUME => self.read_game(body, kind == kind::RESUME),
            kind::KEYFRAME => {
                self.owes_keyframe = false;
                let keyframe = take_all::<WireKeyframe<'_>>(body)?.read(self.game()?.legend())?;
                require(self.next_move > 0, "a keyframe comes before the opening")?;
                self.decoder.adopt(&keyframe.table);
                self.keyframe = Some(keyframe);
                Ok(Some(Item::Keyframe))
            }
            kind::NOTE => {
                self.game()?;
                self.note = Some(take_all::<WireNote<'_>>(body)?.read()?);
                Ok(Some(Item::Note))
            }
            kind::END => {
                self.game()?;
                self.end = take_all::<WireEnd>(body)?.read()?;
                self.in_game = false;
                Ok(Some(Item::End))
            }
            Frame::FIRST_OPTIONAL.. => Ok(None),
            _ => Err(Flaw::Unknown("kind of record")),
        }
    }

    /// The game that a record other than a header belongs to.
    #[inline]
    fn game(&self) -> Result<&Header, Flaw> {
        require(!self.owes_keyframe, "a game is taken up without a keyframe")?;
        let header = self.header.as_ref().filter(|_| self.in_game && self.start.is_some());
        header.ok_or(Flaw::Malformed("a record belongs to no game"))
    }

    #[inline(always)]
    fn read_move(&mut self, streams: &mut Streams<&[u8]>, has_input: bool) -> Result<Item, Flaw> {
        let inputs_only = self.game()?.inputs_only;
        let number = self.next_move;
        require(number < u32::MAX, "a game has too many moves")?;
        require(number > 0 || !has_input, "an opening has an input")?;
        let input = if has_input {
            Some(Input::new(take_small(&mut streams.script)?, take_small(&mut streams.inputs)?))
        } else {
            None
        };
        self.events.clear();
        self.weight =
            if inputs_only { 0 } else { self.decoder.decode(streams, &mut self.events)? };
        self.next_move += 1;
        Ok(Item::Move(number, input))
    }

    fn read_definition(&mut self, body: &[u8]) -> Result<(), Flaw> {
        require(self.definitions.len() < DEFINITIONS, "a chunk has too many definitions")?;
        let definition = match &self.recent {
            Some((bytes, definition)) if **bytes == *body => Arc::clone(definition),
            _ if self.parses_nothing => return Err(Flaw::TooLarge("a definition is new")),
            _ => {
                // A definition that turns out to be malformed has taken its time too.
                self.unseen_work += body.len() as u64 / 2;
                let definition = Arc::new(take_all::<WireDefinition<'_>>(body)?.read()?);
                self.unseen_work += parsing_work(&definition, body.len());
                self.recent = Some((body.into(), Arc::clone(&definition)));
                definition
            }
        };
        self.definition_bytes += parsed_bytes(&definition, body.len());
        if self.is_memory_small && self.definition_bytes > small::DEFINITION_BYTES {
            return Err(Flaw::TooLarge("a chunk's definitions are too large"));
        }
        self.definitions.push(definition);
        Ok(())
    }

    fn read_game(&mut self, body: &[u8], resumes: bool) -> Result<Option<Item>, Flaw> {
        require(!self.owes_keyframe, "a game is taken up without a keyframe")?;
        let number = match (self.start, &self.header) {
            (Some(_), Some(header)) => header.number.checked_add(1).filter(|_| !resumes),
            _ => Some(self.first_game),
        };
        let number = number.ok_or(Flaw::Malformed("a game is out of place"))?;
        // A seek goes by the heads, and would take another chunk's game for this one.
        require(number <= self.last_game, UNLIKE_ITS_HEAD)?;
        let header = take_all::<WireGame<'_>>(body)?.read(number, &self.definitions)?;
        require(!resumes || header.first_move > 0, "a game is resumed before its opening")?;
        self.start.get_or_insert(Position { game: number, next_move: header.first_move });
        self.owes_keyframe = header.first_move > 0;
        let next_game = self.next_game.take();
        if let Some(open) = self.header.as_ref().filter(|_| resumes && self.in_game) {
            let follows = header.first_move == self.next_move
                && *open == Header { first_move: open.first_move, ..header };
            return require(follows, "a chunk does not follow from the last").map(|()| None);
        }
        let in_turn = next_game.is_none_or(|next| next == number && !resumes);
        require(in_turn, "a chunk does not follow from the last")?;
        let is_same = |last: &Header| Arc::ptr_eq(&last.definition, &header.definition);
        if self.is_memory_small && !self.header.as_ref().is_some_and(is_same) {
            // What a heavy move took is let go before the caller parses another setup.
            self.events = Events::new();
            self.decoder.free_trips();
        }
        self.decoder.start_game(header.legend());
        self.next_move = header.first_move;
        self.in_game = true;
        self.header = Some(header);
        Ok(Some(Item::Game))
    }
}
