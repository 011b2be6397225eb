//! One move, wave by wave and beat by beat.

use popcade::Frame;
use popcade::frame::{Action, Beat, BeatKind, Count, CounterKind, Path, Stop, Wave};

use crate::causes::{PopcadeBlast, PopcadeFlight, PopcadeMatch, PopcadeReaction};
use crate::error::unmarshalled;
use crate::moves::PopcadeMove;
use crate::piece::{PopcadeCell, PopcadePiece};
use crate::results::{Arena, result};
use crate::status::{PopcadeOutcome, loser};

/// A move, or the opening, and all that came of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeFrame {
    /// 0 for the opening; moves count from 1.
    pub number: u32,
    /// Who moved; -1 in the opening, or if another engine did not say.
    pub seat: i32,
    /// The move. It is of no kind in the opening, or if the game's rules are not known.
    pub played: PopcadeMove,
    /// How the game ended, if it has with this move.
    pub outcome: PopcadeOutcome,
    /// The seat that lost, if that is the outcome; else -1.
    pub loser: i32,
    /// What the move adds to the score.
    pub points: i64,
    /// What happened. Wave 0 is always there, and holds what comes before anything pops.
    pub waves: *const PopcadeWave,
    pub wave_count: usize,
    /// The value of each of the legend's counters after the move.
    pub counters: *const i64,
    pub counter_count: usize,
}

/// All that pops at one moment, and what follows until the next such moment.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeWave {
    /// What it adds to the score.
    pub points: i64,
    /// The flyers that land as it begins.
    pub flights: *const PopcadeFlight,
    pub flight_count: usize,
    /// The groups that pop. In Old Maid, wave 0 has the pairs that are discarded.
    pub matches: *const PopcadeMatch,
    pub match_count: usize,
    /// The blasts, each after the one that set it off.
    pub blasts: *const PopcadeBlast,
    pub blast_count: usize,
    /// What elements do.
    pub reactions: *const PopcadeReaction,
    pub reaction_count: usize,
    /// The animations to play, one after another.
    pub beats: *const PopcadeBeat,
    pub beat_count: usize,
    pub reserved: [u64; 8],
}

/// The kinds of animation.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadeBeatKind {
    /// Pieces are dealt: the opening board, cards, the next pair.
    Deal = 0,
    /// Pieces are taken from one place to another: a swap, a shuffle, a placed pair, a drawn card.
    Carry = 1,
    /// Pieces pop, crack, change or appear where they stand.
    Clear = 2,
    /// Pieces fall or close up, and new ones drop in.
    Fall = 3,
}

/// One animation, in which every piece moves at once.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeBeat {
    /// What kind of animation it is.
    pub kind: PopcadeBeatKind,
    /// How long Popcade's own viewers take over it; 0 if it only changes counters.
    pub millis: u32,
    /// The steps of time that it has. Pieces fall a row in each; any other beat has one.
    pub ticks: u32,
    /// A path for each piece that takes part.
    pub paths: *const PopcadePath,
    pub path_count: usize,
    /// The cells to light up.
    pub marks: *const PopcadeCell,
    pub mark_count: usize,
    /// The changes of counters.
    pub counts: *const PopcadeCount,
    pub count_count: usize,
    pub reserved: [u64; 4],
}

/// The four things that can happen to a piece.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadeAction {
    /// It is new, and may go on to fall.
    Appear = 0,
    /// It goes somewhere else.
    Move = 1,
    /// It becomes another piece where it stands: it cracks, counts down or turns special.
    Change = 2,
    /// It is gone.
    Leave = 3,
}

/// What a beat does to one piece.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadePath {
    /// The piece, as the beat leaves it.
    pub piece: PopcadePiece,
    /// What happens to it.
    pub action: PopcadeAction,
    /// Where it is and when: at least one stop. Between two it goes in a straight line.
    pub stops: *const PopcadeStop,
    pub stop_count: usize,
    pub reserved: [u64; 2],
}

/// A point on a path.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeStop {
    /// How many of the beat's ticks have passed.
    pub tick: u32,
    /// Where the piece is then.
    pub cell: PopcadeCell,
}

/// What a counter counts.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum PopcadeCounterKind {
    /// The score, which may also be a goal.
    Score = 0,
    /// The moves left.
    MovesLeft = 1,
    /// Progress toward a goal.
    Goal = 2,
    /// Anything else, such as boosters or the best chain.
    Other = 3,
    /// The clock of a match, in frames of which 60 make a second. Its count opens a beat, and
    /// all that follows up to the next happens on that frame.
    Clock = 4,
}

/// A change of a counter.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeCount {
    /// An index into the legend's counters.
    pub counter: u32,
    /// What it counts.
    pub kind: PopcadeCounterKind,
    /// The amount added.
    pub by: i64,
    /// Its value then.
    pub value: i64,
    pub reserved: u64,
}

pub(crate) fn frame_result(frame: Frame) -> *mut PopcadeFrame {
    result(|arena| PopcadeFrame {
        number: frame.number,
        seat: frame.seat.map_or(-1, i32::from),
        played: frame.played.into(),
        outcome: frame.outcome.into(),
        loser: loser(frame.outcome),
        points: frame.points(),
        waves: arena.map(&frame.waves, |one| wave(arena, one)),
        wave_count: frame.waves.len(),
        counters: arena.copy(&frame.counters),
        counter_count: frame.counters.len(),
    })
}

fn wave(arena: &Arena, wave: &Wave) -> PopcadeWave {
    PopcadeWave {
        points: wave.points,
        flights: arena.map(&wave.flights, PopcadeFlight::new),
        flight_count: wave.flights.len(),
        matches: arena.map(&wave.matches, |one| PopcadeMatch::new(arena, one)),
        match_count: wave.matches.len(),
        blasts: arena.map(&wave.blasts, |one| PopcadeBlast::new(arena, one)),
        blast_count: wave.blasts.len(),
        reactions: arena.map(&wave.reactions, |one| PopcadeReaction::new(arena, one)),
        reaction_count: wave.reactions.len(),
        beats: arena.map(&wave.beats, |one| beat(arena, one)),
        beat_count: wave.beats.len(),
        reserved: [0; 8],
    }
}

fn beat(arena: &Arena, beat: &Beat) -> PopcadeBeat {
    let kind = match beat.kind {
        BeatKind::Deal => PopcadeBeatKind::Deal,
        BeatKind::Carry => PopcadeBeatKind::Carry,
        BeatKind::Clear => PopcadeBeatKind::Clear,
        BeatKind::Fall => PopcadeBeatKind::Fall,
        other => unmarshalled(other),
    };
    PopcadeBeat {
        kind,
        millis: beat.millis,
        ticks: beat.ticks,
        paths: arena.map(&beat.paths, |one| path(arena, one)),
        path_count: beat.paths.len(),
        marks: arena.map(&beat.marks, PopcadeCell::new),
        mark_count: beat.marks.len(),
        counts: arena.map(&beat.counts, count),
        count_count: beat.counts.len(),
        reserved: [0; 4],
    }
}

fn path(arena: &Arena, path: &Path) -> PopcadePath {
    let action = match path.action {
        Action::Appear => PopcadeAction::Appear,
        Action::Move => PopcadeAction::Move,
        Action::Change => PopcadeAction::Change,
        Action::Leave => PopcadeAction::Leave,
    };
    let stop = |stop: &Stop| PopcadeStop { tick: stop.tick, cell: PopcadeCell::new(&stop.cell) };
    PopcadePath {
        piece: PopcadePiece::new(&path.piece),
        action,
        stops: arena.map(&path.stops, stop),
        stop_count: path.stops.len(),
        reserved: [0; 2],
    }
}

fn count(&Count { counter, kind, by, value, .. }: &Count) -> PopcadeCount {
    let kind = match kind {
        CounterKind::Score => PopcadeCounterKind::Score,
        CounterKind::MovesLeft => PopcadeCounterKind::MovesLeft,
        CounterKind::Goal => PopcadeCounterKind::Goal,
        CounterKind::Clock => PopcadeCounterKind::Clock,
        CounterKind::Other => PopcadeCounterKind::Other,
        other => unmarshalled(other),
    };
    PopcadeCount { counter: counter.0.into(), kind, by, value, reserved: 0 }
}
