//! All that it takes to bring a game back.

use popcade_core::{Events, Silence, Sink};
use popcade_games::Engine;
use popcade_replay::{Header, ReadError, Record, Records};

use super::Reader;
use super::rerun::{self, setup_of};

/// A game's setup, seed and moves: a point that a [`Recorder`](super::Recorder) can go on from.
#[derive(Clone, Debug)]
pub struct History<E: Engine> {
    setup: E::Setup,
    seed: u64,
    /// `None` if the moves go back to the opening.
    late_start: Option<LateStart<E>>,
    moves: Vec<E::Move>,
}

/// Where a history begins whose earlier moves were lost.
#[derive(Clone, Debug)]
struct LateStart<E> {
    first_move: u32,
    /// The game before that move.
    game: Box<E>,
}

impl<E: Engine> History<E> {
    /// A game in which no move has been made.
    pub fn new(setup: &E::Setup, seed: u64) -> History<E> {
        History { setup: setup.clone(), seed, late_start: None, moves: Vec::new() }
    }

    /// A game that is taken up as it stands, which its seed and moves need not lead to.
    pub(crate) fn taken_up(game: &E, seed: u64) -> History<E> {
        let start = LateStart { first_move: game.moves_played() + 1, game: Box::new(game.clone()) };
        History { late_start: Some(start), ..History::new(game.setup(), seed) }
    }

    /// Reads game `game` of a replay, up to and including the move numbered `last_move`, or all
    /// of it. Each move is played again, and must go as the replay says.
    pub fn read(reader: &mut Reader, game: u64, last_move: Option<u32>) -> Result<Self, ReadError> {
        let header = reader.seek_game(game)?;
        let history = History::read_moves(&header, reader.records(), last_move)?;
        match last_move.filter(|&wanted| wanted != history.last_move()) {
            Some(wanted) => Err(super::reader::no_such_move(&header, wanted, history.last_move())),
            None => Ok(history),
        }
    }

    fn read_moves(
        header: &Header,
        records: &mut Records,
        last_move: Option<u32>,
    ) -> Result<History<E>, ReadError> {
        let unusable = |reason: String| {
            ReadError::Unusable(format!("game {} cannot be played on: {reason}", header.number()))
        };
        let setup = setup_of::<E>(header).map_err(|obstacle| unusable(obstacle.to_string()))?;
        let seed = header.seed().ok_or_else(|| unusable(rerun::NO_SEED.into()))?;
        let mut history = History::new(&setup, seed);
        let mut events = Events::new();
        let mut game = (header.first_move() == 0).then(|| E::start(&setup, seed, &mut events));
        while let Some(record) = records.next()? {
            match (record, &mut game) {
                (Record::Game(_), _) => {
                    records.put_back();
                    break;
                }
                (Record::End(_), _) => break,
                (Record::Keyframe(keyframe), None) => {
                    let restored: E = rerun::restore(&setup, keyframe).map_err(unusable)?;
                    let first_move = header.first_move();
                    history.late_start =
                        Some(LateStart { first_move, game: Box::new(restored.clone()) });
                    game = Some(restored);
                }
                (Record::Move(mv), Some(game)) => {
                    let at = |reason| unusable(format!("at move {}, {reason}", mv.number));
                    if mv.number > 0 {
                        events.clear();
                        history.push(rerun::play(game, mv.input, &mut events).map_err(at)?);
                    }
                    if events != *mv.events {
                        return Err(at("the rules now give other events than it holds".into()));
                    }
                }
                _ => {}
            }
            if game.is_some() && last_move.is_some_and(|last| history.last_move() >= last) {
                break;
            }
        }
        Ok(history)
    }

    /// The game's setup.
    #[inline]
    pub fn setup(&self) -> &E::Setup {
        &self.setup
    }

    /// The game's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[E::Move] {
        &self.moves
    }

    /// The same game with no more than its first `count` [`moves`](History::moves).
    #[must_use]
    pub fn up_to(&self, count: usize) -> History<E> {
        let moves = self.moves[..count.min(self.moves.len())].to_vec();
        History { setup: self.setup.clone(), late_start: self.late_start.clone(), moves, ..*self }
    }

    /// The game after the last move.
    pub fn game(&self) -> E {
        let mut game = self.first_state(&mut Silence);
        for &mv in &self.moves {
            game.play(mv).expect("a history holds only accepted moves");
        }
        game
    }

    /// The game before the first move. `sink` hears the opening, unless that was lost.
    pub(crate) fn first_state(&self, sink: &mut dyn Sink) -> E {
        match &self.late_start {
            Some(start) => E::clone(&start.game),
            None => E::start(&self.setup, self.seed, sink),
        }
    }

    /// Whether both stand alike before their first moves.
    pub(crate) fn starts_as(&self, other: &History<E>) -> bool {
        let saved =
            |history: &History<E>| history.late_start.as_ref().map(|start| start.game.save());
        self.setup == other.setup && self.seed == other.seed && saved(self) == saved(other)
    }

    /// The number of the first move to record: 0, unless the start was lost.
    pub(crate) fn first_move(&self) -> u32 {
        self.late_start.as_ref().map_or(0, |start| start.first_move)
    }

    /// The number of the last move: 0 if there is none but the opening.
    pub(crate) fn last_move(&self) -> u32 {
        self.first_move().saturating_sub(1) + self.moves.len() as u32
    }

    #[inline]
    pub(crate) fn push(&mut self, mv: E::Move) {
        self.moves.push(mv);
    }

    /// Keeps the first `count` moves, and gives back the others.
    pub(crate) fn split_off(&mut self, count: usize) -> Vec<E::Move> {
        self.moves.split_off(count)
    }

    #[inline]
    pub(super) fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.late_start = None;
        self.moves.clear();
    }
}
