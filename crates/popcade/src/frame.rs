//! One move, as a game needs it to draw: wave by wave, and beat by beat.
//!
//! A [`Playthrough`](crate::Playthrough) gives a [`Frame`] for each move that is played, and a
//! [`Playback`](crate::Playback) gives the same frames from the replay. To show one, go through its
//! waves. Draw a wave's matches and blasts, and play its beats one after another: each piece in a
//! beat has a path.
//!
//! ```
//! use popcade::frame::{Color, PieceKind};
//! use popcade::{Playthrough, match3};
//!
//! let level = match3::Setup::builder().colors(4).board("12113/31434").build()?;
//! let frame = Playthrough::new(&level.into(), 7).play_text("1,1 up")?;
//! let four = &frame.waves[1].matches[0];
//! assert_eq!((four.pieces.len(), four.pieces[0].piece.color), (4, Some(Color::Red)));
//! assert!(four.made.is_some_and(|made| made.piece.kind != PieceKind::Plain));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod builder;
mod landing;
mod piece;

use std::ops::Range;

pub use animation::{Animation, Tween};
pub(crate) use builder::FrameBuilder;
pub use landing::landing;
pub(crate) use piece::placed_pieces;
pub use piece::{Area, Cell, Color, Piece, PieceKind, PlacedPiece};
pub use popcade_core::{BeatKind, BlastKind, ReactionKind};

use crate::table::{Breach, CounterId};
use crate::{Events, Move, Outcome};

/// A move, or the opening, and all that came of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// 0 for the opening; moves count from 1.
    pub number: u32,
    /// Who moved. The opening has no seat, and another engine need not say.
    pub seat: Option<u8>,
    /// The move, unless this is the opening or the game's rules are not known.
    pub played: Option<Move>,
    /// What happened. Wave 0 is always there, and holds what comes before anything pops.
    pub waves: Vec<Wave>,
    /// Every counter after the move, in the legend's order.
    pub counters: Vec<i64>,
    /// How the game ended, if it has with this move.
    pub outcome: Option<Outcome>,
    /// The events that it is made from.
    pub events: Events,
    /// The first law that the move breaks. Only a faulty replay has one.
    pub breach: Option<Breach>,
}

impl Frame {
    /// The beats of all waves, in order.
    pub fn beats(&self) -> impl Iterator<Item = &Beat> {
        self.waves.iter().flat_map(|wave| &wave.beats)
    }

    /// What the move adds to the score. In a match it is 0, and each seat has a counter of its own.
    pub fn points(&self) -> i64 {
        self.waves.iter().fold(0, |points, wave| points.saturating_add(wave.points))
    }
}

/// All that pops at one moment, and what follows until the next such moment.
///
/// A replay that cannot be played again, such as another engine's, has no matches, blasts or
/// reactions.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// The groups that pop. In Old Maid, wave 0 has the pairs that are discarded.
    pub matches: Vec<Match>,
    /// The flyers that land as it begins. They took off in the wave before.
    pub flights: Vec<Flight>,
    /// The blasts, each after the one that set it off.
    pub blasts: Vec<Blast>,
    /// What the triggers of elements did, in order. The beats show the pieces that they changed.
    pub reactions: Vec<Reaction>,
    /// What it adds to the score: its matches, its blasts and the elements that they hit.
    pub points: i64,
    /// The animations to play, one after another.
    pub beats: Vec<Beat>,
}

/// Pieces that belong together: runs that touch, a cluster, a group of puyos, a pair of cards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The pieces, as they stood.
    pub pieces: Vec<PlacedPiece>,
    /// Their share of the wave's points.
    pub points: i64,
    /// The special that they earn.
    pub made: Option<PlacedPiece>,
}

/// A flyer's way across the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flight {
    /// Where it took off.
    pub from: Cell,
    /// Where it lands.
    pub to: Cell,
}

/// Something that an element did by itself, such as a hat putting a diamond on the board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// Where the element is or last was: its bottom left cell, if it is large.
    pub source: Cell,
    /// What it did.
    pub kind: ReactionKind,
    /// The cells that it changed; its own, if it counted or called for a blast.
    pub cells: Vec<Cell>,
}

/// A special, a pair of them, a flyer, an element or a booster, and the cells that it strikes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast {
    /// Its form.
    pub kind: BlastKind,
    /// Where it starts.
    pub source: Cell,
    /// What stands there.
    pub piece: Option<Piece>,
    /// The cells that it reaches.
    pub cells: Vec<Cell>,
    /// What set it off.
    pub trigger: Trigger,
}

/// What sets off a blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Its special was in the wave's match at this index.
    Match(usize),
    /// The wave's blast at this index reached its special.
    Blast(usize),
    /// The player swapped its special.
    Swap,
    /// It is the second blast of a wrapped tile.
    Armed,
    /// The player used a booster.
    Booster,
    /// The bonus after a win fired it.
    Bonus,
    /// The player tapped its special.
    Tap,
    /// It is the landing of the wave's flight at this index.
    Flight(usize),
    /// An element's trigger called for it.
    Element,
}

/// One animation, in which every piece moves at once.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beat {
    /// What kind of animation it is.
    pub kind: BeatKind,
    /// How long our own viewers take over it, in milliseconds; 0 if it only changes counters.
    pub millis: u32,
    /// The steps of time that it has. Pieces fall a row in each; any other beat has one.
    pub ticks: u32,
    /// A path for each piece that takes part.
    pub paths: Vec<Path>,
    /// The cells to light up.
    pub marks: Vec<Cell>,
    /// The changes of counters.
    pub counts: Vec<Count>,
    /// Which of the frame's events it shows.
    pub events: Range<usize>,
}

/// What a beat does to one piece.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The piece, as the beat leaves it.
    pub piece: Piece,
    /// What happens to it.
    pub action: Action,
    /// Where it is and when, from first to last. Between two stops it goes in a straight line.
    pub stops: Vec<Stop>,
}

impl Path {
    /// Where the piece starts, or appears.
    pub fn start(&self) -> Cell {
        self.stops[0].cell
    }

    /// Where the piece ends, or leaves.
    pub fn end(&self) -> Cell {
        self.stops[self.stops.len() - 1].cell
    }
}

/// The four things that can happen to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It is new, and may go on to fall.
    Appear,
    /// It goes somewhere else.
    Move,
    /// It becomes another piece where it stands: it cracks, counts down or turns special.
    Change,
    /// It is gone.
    Leave,
}

/// A point on a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stop {
    /// How many of the beat's ticks have passed.
    pub tick: u32,
    /// Where the piece is then.
    pub cell: Cell,
}

/// A change of a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Which counter. The legend has its name, and its target if it is a goal.
    pub counter: CounterId,
    /// What it counts.
    pub kind: CounterKind,
    /// The amount added.
    pub by: i64,
    /// Its value then.
    pub value: i64,
}

/// What a counter counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CounterKind {
    /// The score, which may also be a goal.
    Score,
    /// The moves left.
    MovesLeft,
    /// Progress toward a goal.
    Goal,
    /// Anything else, such as boosters or the best chain.
    Other,
    /// The clock of a match, in frames of which 60 make a second. Its count opens a beat, and
    /// all that follows up to the next happens on that frame.
    Clock,
}
