//! Files put together byte by byte from `docs/format.md`, with no help from the writer.

use popcade_replay::{ReadError, Record, Records, Source};

pub(crate) const MAGIC: &[u8] = b"\x89POP\r\n\x1a\n";

/// The verbs are named after their codes, which are those of their effects.
pub(crate) const ENTER: u8 = 0;
pub(crate) const LEAVE: u8 = 1;
pub(crate) const CHANGE: u8 = 2;
pub(crate) const SHIFT: u8 = 3;
pub(crate) const CARRY: u8 = 4;
pub(crate) const COUNT: u8 = 5;
pub(crate) const MARK: u8 = 6;

pub(crate) fn uint(value: usize) -> Vec<u8> {
    match value {
        ..251 => vec![value as u8],
        _ => [&[252][..], &(value as u32).to_le_bytes()].concat(),
    }
}

fn sealed(bytes: &[&[u8]]) -> Vec<u8> {
    let bytes = bytes.concat();
    [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

pub(crate) fn file_header(version: u16, flags: u16) -> Vec<u8> {
    sealed(&[MAGIC, &version.to_le_bytes(), &flags.to_le_bytes()])
}

/// The game `t`: a grid `g` with no holes, a piece `a`, a counter `c` and seven verbs.
pub(crate) fn definition(lanes: u8, depth: u8) -> Vec<u8> {
    let grids = [1, 1, b'g', lanes, depth, 0, 0, 0, 0, 0, 0];
    let pieces = [1, 1, b'a', 1, b'a', 10, 20, 30, 1, b's', 0, 0, 0];
    let verbs = (0..7).flat_map(|effect| [1, b'0' + effect, effect, 0, 0, 0]);
    [&[1, b't', 1, 0, 0][..], &grids, &pieces, &[1, 1, b'c', 0, 0], &[7], &Vec::from_iter(verbs)]
        .concat()
}

#[derive(Clone, Default)]
pub(crate) struct Chunk {
    pub(crate) kind: u8,
    pub(crate) codec: u8,
    pub(crate) first_game: u64,
    pub(crate) end: (u64, u32),
    /// Script, records, inputs, places and pieces.
    pub(crate) streams: [Vec<u8>; 5],
    /// What stands in place of the streams, and of their length.
    pub(crate) body: Option<Vec<u8>>,
    pub(crate) raw_bytes: Option<u32>,
}

impl Chunk {
    /// A chunk that has defined a grid of two lanes of three slots.
    pub(crate) fn defined() -> Chunk {
        Chunk::default().record(2, &definition(2, 3))
    }

    /// A chunk that holds a game and an opening of no events.
    pub(crate) fn opened() -> Chunk {
        Chunk::defined().game(0).mv(&[], &[], &[])
    }

    pub(crate) fn record(mut self, kind: u8, body: &[u8]) -> Chunk {
        self.streams[0].push(kind);
        self.streams[1].extend([&uint(body.len()), body].concat());
        self
    }

    pub(crate) fn game(mut self, first_move: u8) -> Chunk {
        self.end.1 = first_move.into();
        self.record(3, &[0, 0, first_move, 0, 0])
    }

    pub(crate) fn resume(mut self, first_move: u8) -> Chunk {
        self.end.1 = first_move.into();
        self.record(4, &[0, 0, first_move, 0, 0])
    }

    /// Of an empty table.
    pub(crate) fn keyframe(self) -> Chunk {
        self.record(5, &[&[20][..], &[0; 20], &[0]].concat())
    }

    pub(crate) fn ended(self) -> Chunk {
        self.record(7, &[1, 0, 9, 0, 0])
    }

    /// A move without an input.
    pub(crate) fn mv(mut self, script: &[u8], places: &[u8], pieces: &[u8]) -> Chunk {
        self.streams[0].extend([&[1], script, &[255]].concat());
        self.streams[3].extend(places);
        self.streams[4].extend(pieces);
        self.end.1 += 1;
        self
    }

    pub(crate) fn bytes(&self, sequence: u32) -> Vec<u8> {
        let lengths = self.streams.iter().flat_map(|stream| uint(stream.len()));
        let body = self.body.clone().unwrap_or(lengths.chain(self.streams.concat()).collect());
        let head = sealed(&[
            b"\xffPop",
            &[self.kind, self.codec],
            &sequence.to_le_bytes(),
            &self.first_game.to_le_bytes(),
            &self.end.0.to_le_bytes(),
            &self.end.1.to_le_bytes(),
            &(body.len() as u32).to_le_bytes(),
            &self.raw_bytes.unwrap_or(body.len() as u32).to_le_bytes(),
            &crc32fast::hash(&body).to_le_bytes(),
        ]);
        [head, body].concat()
    }
}

/// An unfinished file of these chunks.
pub(crate) fn file(chunks: &[Chunk]) -> Vec<u8> {
    let chunks = chunks.iter().zip(0..).flat_map(|(chunk, sequence)| chunk.bytes(sequence));
    file_header(1, 0).into_iter().chain(chunks).collect()
}

/// All that a reader says of a file, past any damage.
pub(crate) fn story(file: &[u8]) -> String {
    Records::new(Source::bytes(file.to_vec()))
        .map_or_else(|error| error.to_string(), |mut records| story_of(&mut records))
}

pub(crate) fn story_of(records: &mut Records) -> String {
    let mut words = Vec::new();
    loop {
        words.push(match records.next() {
            Ok(None) => return words.join(", "),
            Ok(Some(Record::Game(header))) => format!("game {}", header.number()),
            Ok(Some(Record::Move(mv))) => format!("move {}", mv.number),
            Ok(Some(Record::Keyframe(_))) => "keyframe".into(),
            Ok(Some(Record::Note(_))) => "note".into(),
            Ok(Some(Record::End(_))) => "end".into(),
            Err(error @ ReadError::Damaged { .. }) => error.to_string(),
            Err(error) => return [words, vec![error.to_string()]].concat().join(", "),
        });
        assert!(words.len() < 999, "reading does not end: {:?}", &words[..9]);
    }
}

/// Reading these chunks must end on an error that ends in `reason`.
#[track_caller]
pub(crate) fn refuses(chunks: &[Chunk], reason: &str) {
    let story = story(&file(chunks));
    assert!(story.ends_with(reason), "{story}");
}
