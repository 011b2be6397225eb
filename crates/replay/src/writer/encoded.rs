//! Encoding games away from the writer. A game's bytes depend on no other game, so any thread can.

use std::sync::Arc;

use popcade_core::{Input, Legend, Sink};

use super::Options;
use crate::codec::Encoder;

/// Encodes whole games of one legend, for [`Writer::add_moves`](super::Writer::add_moves).
pub struct GameEncoder {
    encoder: Encoder,
    legend: Arc<Legend>,
    inputs_only: bool,
    /// The bytes that all its games may still take.
    room: usize,
    moves: u32,
    events: u64,
    /// Whether the game in hand has a move that it or the format cannot hold.
    is_spoiled: bool,
}

/// A game's opening and moves, as a chunk holds them.
pub struct EncodedGame {
    /// Its streams, joined.
    pub(super) bytes: Vec<u8>,
    pub(super) lengths: [usize; 5],
    /// Not counting the opening.
    pub(super) moves: u32,
    pub(super) events: u64,
}

impl GameEncoder {
    /// An encoder for a writer with `options`, which gives up once its games take `room` bytes.
    pub fn new(legend: &Arc<Legend>, options: &Options, room: usize) -> GameEncoder {
        let mut encoder = Encoder::default();
        let inputs_only = options.inputs_only;
        encoder.start_game(legend, inputs_only);
        let legend = Arc::clone(legend);
        GameEncoder { encoder, legend, inputs_only, room, moves: 0, events: 0, is_spoiled: false }
    }

    /// Starts the opening, or a move by `seat`, and gives the sink for its events.
    #[inline]
    pub fn begin_move(&mut self, seat: Option<u8>) -> &mut impl Sink {
        self.encoder.begin_move(seat);
        &mut self.encoder
    }

    /// Closes the move.
    #[inline]
    pub fn end_move(&mut self, input: Option<Input>) {
        self.moves += u32::from(input.is_some());
        match self.encoder.end_move(input) {
            Ok(events) if self.encoder.streams.size() <= self.room => self.events += events,
            _ => {
                self.is_spoiled = true;
                self.encoder.streams.clear();
                self.encoder.start_game(&self.legend, true);
            }
        }
    }

    /// Gives the game in hand, unless it was given up, and starts the next.
    pub fn take_game(&mut self) -> Option<EncodedGame> {
        let game = EncodedGame {
            bytes: self.encoder.streams.joined(),
            lengths: self.encoder.streams.lengths(),
            moves: std::mem::take(&mut self.moves),
            events: std::mem::take(&mut self.events),
        };
        self.room -= game.bytes.len();
        self.encoder.streams.clear();
        self.encoder.start_game(&self.legend, self.inputs_only);
        (!std::mem::take(&mut self.is_spoiled)).then_some(game)
    }
}
