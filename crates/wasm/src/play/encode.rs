//! Values as one array of numbers, which `bindings/js/src/decode.ts` reads in the same order.
//!
//! A frame is hundreds of small objects. This way JavaScript makes them all by itself, with no call
//! from here for each and no JSON to parse.

use popcade::frame::{
    Action, Area, Beat, BeatKind, Blast, BlastKind, Cell, Color, Count, CounterKind, Flight, Match,
    Path, Piece, PieceKind, PlacedPiece, Reaction, ReactionKind, Stop, Trigger, Wave,
};
use popcade::replay::Note;
use popcade::table::{
    CounterInfo, GridId, GridInfo, Layout, Legend, Part, PieceInfo, Place, Visibility,
};
use popcade::{Engine, Frame, Game, GoalStatus, Outcome, Playback, Setup, Standing, Status};

pub(super) type Words = Vec<u32>;

/// The words so far, and the legend of the pieces that are to come.
pub(super) struct Output<'a> {
    words: Words,
    legend: &'a Legend,
}

pub(super) trait Encode {
    fn encode(&self, out: &mut Output<'_>);
}

pub(super) fn encoded(value: &impl Encode, legend: &Legend) -> Words {
    const USUAL_FRAME: usize = 4096;
    let mut out = Output { words: Words::with_capacity(USUAL_FRAME), legend };
    value.encode(&mut out);
    out.words
}

/// Encodes each value in turn.
macro_rules! put {
    ($out:ident, $($value:expr),+) => {{ $($value.encode($out);)+ }};
}
pub(super) use put;

macro_rules! as_one_word {
    ($($number:ty),+) => {$(
        impl Encode for $number {
            fn encode(&self, out: &mut Output<'_>) {
                out.words.push(*self as u32);
            }
        }
    )+};
}

as_one_word!(bool, u8, u16, usize);

/// Encodes a variant as its place in the list, which is that of its name in `names.ts`. One that
/// is not listed gets the number after the last.
macro_rules! as_place_in {
    ($($name:ident: $($variant:ident),+;)+) => {$(
        impl Encode for $name {
            #[allow(unreachable_patterns, reason = "not every enum may grow")]
            fn encode(&self, out: &mut Output<'_>) {
                enum Order { $($variant,)+ Unlisted }
                let place = match self {
                    $($name::$variant { .. } => Order::$variant,)+
                    _ => Order::Unlisted,
                };
                put!(out, place as u32);
            }
        }
    )+};
}

as_place_in! {
    Action: Appear, Move, Change, Leave;
    Area: Board, Under, Floor, Cover, Queue, Hand, Pile, Aside;
    BeatKind: Deal, Carry, Clear, Fall;
    BlastKind: Row, Column, Cross, Square, Color, Board, Cell, TakeOff;
    Color: Red, Green, Blue, Yellow, Purple, Orange, Cyan;
    CounterKind: Score, MovesLeft, Goal, Other, Clock;
    Layout: Columns, Rows;
    Outcome: Won, Lost, Finished, Stuck, Stalemate, Loser;
    PieceKind: Plain, Row, Column, Wrapped, Armed, ColorBomb, Flyer, Garbage, HardGarbage, Card;
    ReactionKind: Put, Paint, Count, Blast, Heal, Step;
    Standing: ToMove, Waiting, Won, Lost, Ended;
    Trigger: Match, Blast, Swap, Tap, Flight, Element, Armed, Booster, Bonus;
    Visibility: Everyone, Owner, Nobody;
}

impl Encode for u32 {
    fn encode(&self, out: &mut Output<'_>) {
        out.words.push(*self);
    }
}

impl Encode for u64 {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, *self as u32, (*self >> 32) as u32);
    }
}

impl Encode for i64 {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.cast_unsigned());
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.is_some());
        if let Some(value) = self {
            put!(out, value);
        }
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.len());
        self.iter().for_each(|item| item.encode(out));
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.as_slice());
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.chars().map(u32::from).collect::<Words>());
    }
}

/// A frame, and the level that gives its move a code.
pub(super) struct FrameOf<'a>(pub(super) &'a Frame, pub(super) Option<&'a Setup>);

impl Encode for FrameOf<'_> {
    fn encode(&self, out: &mut Output<'_>) {
        let FrameOf(frame, level) = *self;
        let played = level.zip(frame.played).map(|(level, mv)| Game::move_code(level, mv));
        put!(out, frame.number, frame.seat, played, frame.points(), frame.waves, frame.counters);
        put!(out, frame.outcome, loser(frame.outcome));
    }
}

fn loser(outcome: Option<Outcome>) -> Option<u8> {
    if let Outcome::Loser(seat) = outcome? { Some(seat) } else { None }
}

impl Encode for Wave {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.flights, self.matches, self.blasts, self.reactions, self.points, self.beats);
    }
}

impl Encode for Flight {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.from, self.to);
    }
}

impl Encode for Reaction {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.kind, self.source, self.cells);
    }
}

impl Encode for Match {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.pieces, self.points, self.made);
    }
}

impl Encode for Blast {
    fn encode(&self, out: &mut Output<'_>) {
        let trigger_index = match self.trigger {
            Trigger::Match(index) | Trigger::Blast(index) | Trigger::Flight(index) => Some(index),
            _ => None,
        };
        put!(out, self.kind, self.source, self.piece, self.cells, self.trigger, trigger_index);
    }
}

impl Encode for Beat {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.kind, self.millis, self.ticks, self.paths, self.marks, self.counts);
    }
}

impl Encode for Path {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.piece, self.action, self.stops);
    }
}

impl Encode for Stop {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.tick, self.cell);
    }
}

impl Encode for Count {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.counter.0, self.kind, self.by, self.value);
    }
}

impl Encode for PlacedPiece {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.piece, self.cell);
    }
}

impl Encode for Piece {
    fn encode(&self, out: &mut Output<'_>) {
        let card = if let PieceKind::Card(card) = self.kind { Some(card.id()) } else { None };
        put!(out, self.id.0, self.color, self.kind, self.entry.kind() - 1, self.entry.number());
        // To ask the legend about every tile would be slow.
        let is_element = self.kind == PieceKind::Element;
        let needs = if is_element { self.needs(out.legend) } else { Vec::new() };
        put!(out, card, needs, is_element && self.is_spent(out.legend));
    }
}

impl Encode for Cell {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.area, self.grid.0, self.row, self.column);
    }
}

impl Encode for Status {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.standing, self.seat_to_move, self.outcome, loser(self.outcome), self.score);
        put!(out, self.moves_played, self.moves_left, self.goals, self.stars);
    }
}

impl Encode for GoalStatus {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.name, self.target, self.left, self.counter.map(|counter| counter.0));
    }
}

/// What does not change while one game is watched.
impl Encode for Playback {
    fn encode(&self, out: &mut Output<'_>) {
        let header = self.header();
        let damage = self.damage().map(ToString::to_string);
        put!(out, header.number(), header.game().to_owned(), header.legend(), header.notes());
        put!(out, self.frames().start, self.frames().len(), damage);
    }
}

impl Encode for Note {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.key, self.value);
    }
}

impl Encode for Legend {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.grids().len());
        for (id, grid) in self.grid_ids() {
            encode_grid(self, id, grid, out);
        }
        put!(out, self.pieces(), self.counters());
    }
}

fn encode_grid(legend: &Legend, id: GridId, grid: &GridInfo, out: &mut Output<'_>) {
    let (rows, columns) = match grid.layout {
        Layout::Columns => (grid.depth, grid.lanes),
        _ => (grid.lanes, grid.depth),
    };
    put!(out, grid.name, Area::of(grid), rows, columns);
    put!(out, grid.layout, grid.panel, grid.hidden, grid.visibility);

    let is_hole = |&(row, column): &(u16, u16)| {
        legend.place_at(id, row, column).is_none_or(|place| !grid.has(place.slot))
    };
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let holes: Vec<_> = cells.filter(is_hole).collect();
    put!(out, holes.len());
    for (row, column) in holes {
        put!(out, row, column);
    }

    put!(out, grid.fixtures.len());
    for fixture in &grid.fixtures {
        let (row, column) = legend.row_and_column(Place { grid: id, slot: fixture.slot });
        put!(out, fixture.name, row as u32, column as u32);
    }
}

impl Encode for PieceInfo {
    fn encode(&self, out: &mut Output<'_>) {
        let [red, green, blue] = self.color;
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        put!(out, self.name, self.glyph, color, self.shape, self.badge, self.part);
    }
}

/// Large pieces stand on boards, whose lanes are columns that count from the bottom.
impl Encode for Part {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.depth - 1 - self.slot.position, self.slot.lane, self.depth, self.lanes);
    }
}

impl Encode for CounterInfo {
    fn encode(&self, out: &mut Output<'_>) {
        put!(out, self.name, self.target, self.quiet);
    }
}
