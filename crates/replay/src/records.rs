//! Reading records, in order or from any game and move.

mod ahead;
mod allowance;
mod audit;
mod chunk;

use popcade_core::Events;

use crate::error::{Flaw, require};
use crate::frame::{FILE_HEADER_BYTES, Frame, Position};
use crate::index::{Entry, Index};
use crate::scanner::Scanner;
use crate::{Cut, Header, ReadError, Record, Source, Totals};
use allowance::Allowance;
use audit::Audit;
use chunk::{Chunk, Item};

/// Plays a game that was stored as inputs only, to supply its events.
pub trait Simulator: Send {
    /// Takes each record of such a game, and adds a move's events to `events`.
    fn simulate(&mut self, record: Record<'_>, events: &mut Events) -> Result<(), String>;
}

/// A replay's records, one at a time, in bounded memory.
pub struct Records {
    scanner: Scanner,
    chunk: Chunk,
    /// The offset and header of the chunk in hand.
    open: Option<(u64, Frame)>,
    /// The sequence number of the next chunk, unless some may have been lost.
    expected: Option<u32>,
    /// What has been read, and whether that is all since the start.
    seen: Index,
    seen_all: bool,
    /// An error to give before any record.
    pending: Option<ReadError>,
    /// The item that the next call gives again.
    repeat: Option<Item>,
    last: Option<Item>,
    /// Chunks that end before this are passed over unread.
    wanted: Position,
    /// Where the last chunk that was read or passed over ends.
    reached: Option<Position>,
    complete: bool,
    audit: Audit,
    allowance: Allowance,
    simulator: Option<Box<dyn Simulator>>,
    simulated: Events,
    /// Where the last chunk ends that was given to a reader ahead.
    shared_until: u64,
    /// The offset and body of a chunk that such a reader has unpacked.
    unpacked: Option<(u64, Vec<u8>)>,
}

impl Records {
    /// Starts on `source`. A damaged header is the first thing that [`Records::next`] reports.
    pub fn new(source: Source) -> Result<Records, ReadError> {
        let mut records = Records::salvage(source);
        match records.pending.take() {
            Some(damage @ ReadError::Damaged { .. }) => records.pending = Some(damage),
            Some(error) => return Err(error),
            None => {}
        }
        Ok(records)
    }

    /// Starts on `source`, leaving whatever is wrong with its header for [`Records::next`].
    pub(crate) fn salvage(source: Source) -> Records {
        let mut scanner = Scanner::new(source);
        let pending = scanner.read_header().err();
        Records { pending, ..Records::on(scanner) }
    }

    fn on(scanner: Scanner) -> Records {
        Records {
            scanner,
            chunk: Chunk::default(),
            open: None,
            expected: Some(0),
            seen: Index::default(),
            seen_all: true,
            pending: None,
            repeat: None,
            last: None,
            wanted: Position::default(),
            reached: None,
            complete: false,
            audit: Audit::default(),
            allowance: Allowance::default(),
            simulator: None,
            simulated: Events::new(),
            shared_until: 0,
            unpacked: None,
        }
    }

    /// Has `simulator` supply the events of games that were stored without them.
    #[must_use]
    pub fn simulating(self, simulator: impl Simulator + 'static) -> Records {
        Records { simulator: Some(Box::new(simulator)), ..self }
    }

    /// Makes reading fail as unusable once more than `bytes` would be read or unpacked.
    pub fn limit_bytes(&mut self, bytes: Option<u64>) {
        self.allowance.bytes = bytes;
    }

    /// Makes reading fail as unusable once more than so many `units` of work have gone into what
    /// [`Records::next`] never gives, such as definitions. A unit is about 10 ns.
    pub fn limit_unseen_work(&mut self, units: Option<u64>) {
        self.allowance.unseen_work = units;
    }

    /// Makes reading fail as unusable rather than hold more than about 20 MB.
    pub fn limit_memory(&mut self, is_small: bool) {
        self.allowance.is_memory_small = is_small;
        self.chunk.limit_memory(is_small);
    }

    /// Whether the source is a compressed file or an archive, of which nothing should be salvaged.
    pub(crate) fn is_archive(&self) -> bool {
        self.scanner.is_archive
    }

    /// Whether an index vouches that every chunk of games has been read, whatever damage was met.
    pub(crate) fn has_read_all(&self) -> bool {
        self.audit.is_whole()
    }

    /// The number of games that the file had, if reading has passed its index.
    pub(crate) fn indexed_games(&self) -> Option<u64> {
        self.audit.indexed_games()
    }

    /// The next record. After [`ReadError::Damaged`] it is the first beyond the damage, which is
    /// always a game's header.
    #[expect(clippy::should_implement_trait, reason = "each record borrows from the reader")]
    #[inline]
    pub fn next(&mut self) -> Result<Option<Record<'_>>, ReadError> {
        self.advance()?;
        Ok(self.current())
    }

    /// The record that [`Records::next`] last gave.
    #[inline]
    pub fn current(&self) -> Option<Record<'_>> {
        let simulated = self.chunk.header().is_some_and(|header| header.inputs_only);
        Some(self.chunk.record(self.last?, simulated.then_some(&self.simulated)))
    }

    /// Makes [`Records::next`] give its last record again.
    pub fn put_back(&mut self) {
        self.repeat = self.last;
    }

    /// The header of the game that the last record belongs to.
    pub fn header(&self) -> Option<&Header> {
        self.chunk.header()
    }

    /// The weight of the last move, as `limits::MOVE_WEIGHT` counts it.
    pub fn weight(&self) -> usize {
        self.chunk.weight()
    }

    /// Where the file stops short, once reading has got there.
    pub fn cut(&self) -> Option<Cut> {
        self.scanner.cut
    }

    /// Whether reading has reached a sound index and footer.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The number of bytes passed so far.
    pub fn offset(&self) -> u64 {
        self.scanner.source().offset() + self.scanner.source().buffered().len() as u64
    }

    /// The number of bytes in the file; `None` for a pipe.
    pub fn file_bytes(&self) -> Option<u64> {
        self.scanner.source().len()
    }

    /// The totals of the records read so far.
    pub fn totals_read(&self) -> &Totals {
        &self.seen.totals
    }

    /// The totals in the index, if the source can seek and has a sound one.
    pub fn indexed_totals(&mut self) -> Result<Option<Totals>, ReadError> {
        if self.pending.is_some() {
            return Ok(None);
        }
        Ok(self.scanner.read_index()?.map(|index| index.totals))
    }

    /// Goes to `game`, so that the next record is its header and `move_number`, if it has such a
    /// move, is in the same chunk. Only that chunk is unpacked. A pipe can only go forward.
    pub fn seek(&mut self, game: u64, move_number: u32) -> Result<(), ReadError> {
        self.go_to(Position { game, next_move: move_number }, true)
    }

    /// As [`Records::seek`] to a game's start, but from the first chunk, in case the index is wrong.
    pub fn scan_to(&mut self, game: u64) -> Result<(), ReadError> {
        self.go_to(Position { game, next_move: 0 }, false)
    }

    fn go_to(&mut self, wanted: Position, trusts_index: bool) -> Result<(), ReadError> {
        if self.file_bytes().is_some() {
            let index = if trusts_index { self.scanner.read_index()? } else { None };
            let entry = index.and_then(|index| index.find(wanted));
            self.scanner.seek(entry.map_or(FILE_HEADER_BYTES as u64, |entry| entry.offset))?;
            self.forget();
            self.pending = None;
            self.repeat = None;
            self.reached = None;
            self.complete = false;
        }
        self.wanted = wanted;
        let found = self.find_game(wanted.game);
        self.wanted = Position::default();
        found
    }

    /// The number of the last game that can be read. It leaves the reader at no useful place.
    pub fn last_game(&mut self) -> Result<Option<u64>, ReadError> {
        match self.seek(u64::MAX, u32::MAX) {
            Ok(()) | Err(ReadError::Missing(_) | ReadError::Damaged { .. }) => {
                Ok(self.reached.map(|end| end.game))
            }
            Err(error) => Err(error),
        }
    }

    fn find_game(&mut self, game: u64) -> Result<(), ReadError> {
        // Damage matters only if the game is not found, or not whole, beyond it.
        let mut damage = None;
        loop {
            match self.advance_unsimulated() {
                Ok(Some(Item::Game)) => {
                    let header = self.chunk.header().expect("a game is open");
                    let number = header.number;
                    let first_move = header.first_move;
                    if number < game {
                        damage = None;
                        continue;
                    }
                    let late =
                        (number, first_move) > (game, self.wanted.next_move.saturating_add(1));
                    if let Some(damage) = damage.take().filter(|_| late) {
                        return Err(damage);
                    }
                    if number > game {
                        break;
                    }
                    self.last = Some(Item::Game);
                    self.put_back();
                    return self.simulate();
                }
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(error @ ReadError::Damaged { .. }) => damage = damage.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        Err(damage.unwrap_or_else(|| {
            ReadError::Missing(match self.reached {
                None => "the replay holds no games".into(),
                Some(end) if end.game < game => {
                    format!("there is no game {game}: the replay has games 0 to {}", end.game)
                }
                Some(_) => match self.wanted.next_move {
                    0 => format!("game {game} has been passed, and a pipe cannot go back"),
                    number => format!("game {game} has no move {number}"),
                },
            })
        }))
    }

    #[inline]
    fn advance(&mut self) -> Result<(), ReadError> {
        if self.repeat.take().is_some() {
            return Ok(());
        }
        self.last = None;
        self.last = self.advance_unsimulated()?;
        self.simulate()
    }

    #[inline]
    fn simulate(&mut self) -> Result<(), ReadError> {
        let header = self.chunk.header().filter(|header| header.inputs_only);
        let (Some(header), Some(item), Some(simulator)) = (header, self.last, &mut self.simulator)
        else {
            return Ok(());
        };
        self.simulated.clear();
        simulator.simulate(self.chunk.record(item, None), &mut self.simulated).map_err(|reason| {
            let game = header.number;
            ReadError::Unusable(format!("game {game} is stored as inputs only, and {reason}"))
        })
    }

    #[inline]
    fn advance_unsimulated(&mut self) -> Result<Option<Item>, ReadError> {
        if let Some(item) = self.repeat.take() {
            return Ok(Some(item));
        }
        let item = self.pending.take().map_or_else(|| self.read_item(), Err);
        if item.is_err() {
            self.forget();
        }
        item
    }

    /// Gives up the chunk in hand, and all knowledge of what should come next.
    fn forget(&mut self) {
        self.open = None;
        self.expected = None;
        self.seen_all = false;
        self.chunk.forget_game();
    }

    #[inline]
    fn read_item(&mut self) -> Result<Option<Item>, ReadError> {
        loop {
            let Some((offset, frame)) = self.open else {
                if self.open_chunk()? {
                    continue;
                }
                return Ok(None);
            };
            let item = self.chunk.next().map_err(|flaw| flaw.at(offset))?;
            match item.map(|item| self.chunk.record(item, None)) {
                Some(Record::Move(mv)) => self.seen.add_move(mv.number, mv.events.len() as u64),
                Some(Record::Game(header)) => self.seen.add_game(header),
                Some(Record::End(end)) => self.seen.add_end(end),
                Some(Record::Keyframe(_) | Record::Note(_)) => {}
                None => {
                    let start = self.chunk.close(frame).map_err(|flaw| flaw.at(offset))?;
                    self.seen.add_chunk(Entry { offset, sequence: frame.sequence, start });
                    self.audit.add_games(frame.sequence);
                    self.open = None;
                    continue;
                }
            }
            return Ok(item);
        }
    }

    /// Opens the next chunk of games that is wanted, and says whether there is one.
    fn open_chunk(&mut self) -> Result<bool, ReadError> {
        while !self.complete {
            let Some((offset, frame)) = self.scanner.next()? else { break };
            self.allowance.spend(frame, self.chunk.take_unseen_work())?;
            let expected = self.expected.replace(frame.sequence.wrapping_add(1));
            if let Some(expected) = expected.filter(|&expected| expected != frame.sequence) {
                // The chunk itself is sound, so reading can go on with it.
                self.scanner.put_back();
                let found = frame.sequence;
                let reason = format!("chunk {found} stands where chunk {expected} should");
                return Err(ReadError::Damaged { offset, reason });
            }
            match frame.kind {
                Frame::GAMES => {
                    self.reached = Some(frame.end);
                    if frame.end >= self.wanted {
                        self.load(offset, frame).map_err(|flaw| flaw.at(offset))?;
                        self.open = Some((offset, frame));
                        return Ok(true);
                    }
                    self.forget();
                }
                Frame::INDEX => {
                    self.check_index(frame).map_err(|flaw| flaw.at(offset))?;
                    self.complete = self.scanner.read_footer(offset)?;
                }
                Frame::FIRST_OPTIONAL.. => self.audit.add_other(frame.sequence),
                _ => return Err(Flaw::Unknown("kind").at(offset)),
            }
        }
        Ok(false)
    }

    fn load(&mut self, offset: u64, frame: Frame) -> Result<(), Flaw> {
        match self.unpacked.take() {
            Some((start, body)) if start == offset => self.chunk.body = body,
            _ => self.scanner.unpack(frame, &mut self.chunk.body)?,
        }
        let next_game = self.seen_all.then_some(self.seen.totals.games);
        self.chunk.open(frame, next_game)
    }

    fn check_index(&mut self, frame: Frame) -> Result<(), Flaw> {
        self.scanner.unpack(frame, &mut self.chunk.body)?;
        let index = Index::from_bytes(&self.chunk.body)?;
        self.audit.add_index(frame.sequence, &index.totals);
        require(!self.seen_all || index == self.seen, "the index does not match the chunks")
    }
}
