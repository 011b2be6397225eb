//! Making a frame from events and causes as they come.

use std::collections::BTreeMap;

use popcade_core::{Beats, Cause, Timing};

use super::{
    Action, Beat, BeatKind, Blast, Cell, Count, CounterKind, Flight, Frame, Match, Path, Piece,
    PlacedPiece, Reaction, Stop, Trigger, Wave,
};
use crate::table::{
    CounterId, Effect, Event, GridId, Motion, PieceId, Place, Slots, Target, Tracker, Verb,
};
use crate::{Events, Sink};

/// The sink that makes one frame, and moves a tracker on.
pub(crate) struct FrameBuilder<'a> {
    tracker: &'a mut Tracker,
    events: Events,
    finished_waves: Vec<Wave>,
    wave: Wave,
    beats: Beats,
    /// Where each piece's path is in the open beat.
    path_of: BTreeMap<PieceId, usize>,
    /// The places where this wave's matches will make specials, with each match's index.
    specials_to_come: Vec<(Place, usize)>,
    /// Where a flyer took off, until the event in which it lands.
    take_off: Option<Cell>,
}

impl<'a> FrameBuilder<'a> {
    pub(crate) fn new(tracker: &'a mut Tracker) -> FrameBuilder<'a> {
        FrameBuilder {
            tracker,
            events: Events::new(),
            finished_waves: Vec::new(),
            wave: Wave::default(),
            beats: Beats::default(),
            path_of: BTreeMap::new(),
            specials_to_come: Vec::new(),
            take_off: None,
        }
    }

    /// The frame, with nothing said of who played what, or how the game ended.
    pub(crate) fn finish(mut self, number: u32) -> Frame {
        self.finished_waves.push(self.wave);
        Frame {
            number,
            seat: None,
            played: None,
            waves: self.finished_waves,
            counters: self.tracker.table().counters().to_vec(),
            outcome: None,
            events: self.events,
            breach: None,
        }
    }

    fn extend_beat(&mut self, timing: Timing) {
        let event = self.events.len() - 1;
        if timing.opens_beat {
            self.path_of.clear();
            self.wave.beats.push(Beat {
                kind: BeatKind::Clear,
                millis: 0,
                ticks: 1,
                paths: Vec::new(),
                marks: Vec::new(),
                counts: Vec::new(),
                events: event..event,
            });
        }
        let beat = open_beat(&mut self.wave);
        beat.kind = timing.kind.unwrap_or(beat.kind);
        beat.millis = timing.millis;
        beat.ticks = timing.tick + 1;
        beat.events.end = event + 1;
    }

    fn add_motion(&mut self, motion: &Motion, tick: u32) {
        let legend = self.tracker.table().legend();
        let piece = Piece::new(legend, motion.id, motion.piece);
        let action = match (motion.from, motion.to) {
            (None, _) => Action::Appear,
            (_, None) => Action::Leave,
            (from, to) if from == to => Action::Change,
            _ => Action::Move,
        };
        let paths = &mut open_beat(&mut self.wave).paths;
        let index = *self.path_of.entry(motion.id).or_insert(paths.len());
        if index == paths.len() {
            paths.push(Path { piece, action, stops: Vec::new() });
        }
        let stops = &mut paths[index].stops;
        for (tick, place) in [(tick, motion.from), (tick + 1, motion.to)] {
            if let Some(place) = place
                && stops.last().is_none_or(|stop| stop.tick < tick)
            {
                stops.push(Stop { tick, cell: Cell::new(legend, place) });
            }
        }
        for &(place, index) in &self.specials_to_come {
            if action == Action::Appear && motion.to == Some(place) {
                let made = PlacedPiece { piece, cell: Cell::new(legend, place) };
                self.wave.matches[index].made.get_or_insert(made);
            }
        }
    }

    fn add_count(&mut self, counter: CounterId, by: i64) {
        let table = self.tracker.table();
        let info = &table.legend().counters()[usize::from(counter.0)];
        let kind = match info.name.as_str() {
            "score" => CounterKind::Score,
            "frame" if info.quiet => CounterKind::Clock,
            _ if info.target.is_some() => CounterKind::Goal,
            "moves" | "moves_left" => CounterKind::MovesLeft,
            _ => CounterKind::Other,
        };
        if kind == CounterKind::Score {
            self.wave.points = self.wave.points.saturating_add(by);
        }
        let value = table.counter(counter);
        open_beat(&mut self.wave).counts.push(Count { counter, kind, by, value });
    }

    /// A flight is two marks, so a replay has it even if it cannot be played again.
    fn add_marks(&mut self, verb: Verb, cells: Vec<Cell>) {
        let name = self.tracker.table().legend().verb(verb).map(|verb| verb.name.as_str());
        match (name, &cells[..], self.take_off.take()) {
            (Some("fly"), &[from], _) => self.take_off = Some(from),
            (Some("land"), &[to], Some(from)) => self.wave.flights.push(Flight { from, to }),
            _ => open_beat(&mut self.wave).marks.extend(cells),
        }
    }

    fn cells(&self, grid: GridId, slots: Slots<'_>) -> Vec<Cell> {
        let legend = self.tracker.table().legend();
        slots.iter().map(|slot| Cell::new(legend, Place { grid, slot })).collect()
    }

    /// The engine names what set off a blast by its place; a frame, by its index.
    fn trigger(&self, source: Place, trigger: popcade_core::Trigger) -> Trigger {
        let cell = |slot| Cell::new(self.tracker.table().legend(), Place { slot, ..source });
        match trigger {
            popcade_core::Trigger::Match => {
                let holds_source =
                    |group: &Match| group.pieces.iter().any(|one| one.cell == cell(source.slot));
                let index = self.wave.matches.iter().position(holds_source);
                Trigger::Match(index.expect("an engine tells a wave's matches before its blasts"))
            }
            popcade_core::Trigger::Blast(slot) => {
                // A flyer can land on a special, and a colour bomb fires specials without reaching them.
                let blasts = || self.wave.blasts.iter();
                let starts_there = |blast: &Blast| blast.source == cell(slot);
                let reaches = |blast: &Blast| blast.cells.contains(&cell(source.slot));
                let index = blasts().position(|blast| starts_there(blast) && reaches(blast));
                let index = index.or_else(|| blasts().position(starts_there));
                Trigger::Blast(index.expect("an engine tells blasts in the order of their firing"))
            }
            popcade_core::Trigger::Swap => Trigger::Swap,
            popcade_core::Trigger::Armed => Trigger::Armed,
            popcade_core::Trigger::Booster => Trigger::Booster,
            popcade_core::Trigger::Bonus => Trigger::Bonus,
            popcade_core::Trigger::Tap => Trigger::Tap,
            popcade_core::Trigger::Flight(index) => Trigger::Flight(index),
            popcade_core::Trigger::Element => Trigger::Element,
        }
    }
}

fn open_beat(wave: &mut Wave) -> &mut Beat {
    wave.beats.last_mut().expect("a wave's first event opens a beat")
}

impl Sink for FrameBuilder<'_> {
    fn event(&mut self, event: Event<'_>) {
        self.events.push(event);
        let motions = self.tracker.follow_event(event);
        let verb = self.tracker.table().legend().verb(event.verb);
        let timing = self.beats.add(verb, motions.as_deref().unwrap_or_default());
        let target = verb.map(|verb| verb.target);
        if verb.is_some_and(|verb| verb.opens_wave) {
            self.finished_waves.push(std::mem::take(&mut self.wave));
            self.specials_to_come.clear();
        }
        self.extend_beat(timing);
        // An event that the table refuses changes nothing.
        let Ok(motions) = motions else { return };
        for motion in &motions {
            self.add_motion(motion, timing.tick);
        }
        match (target, event.effect) {
            (Some(Target::Counter(counter)), Effect::Count { by }) => self.add_count(counter, by),
            (Some(Target::Grid(grid)), Effect::Mark { slots }) => {
                self.add_marks(event.verb, self.cells(grid, slots));
            }
            _ => {}
        }
    }

    fn wants_causes(&self) -> bool {
        true
    }

    fn cause(&mut self, cause: Cause<'_>) {
        match cause {
            Cause::Match { grid, slots, points, made } => {
                if let Some(slot) = made {
                    self.specials_to_come.push((Place { grid, slot }, self.wave.matches.len()));
                }
                let placed = |slot| PlacedPiece::at(self.tracker, Place { grid, slot });
                let pieces = slots.iter().filter_map(placed).collect();
                self.wave.matches.push(Match { pieces, points, made: None });
            }
            Cause::Blast { grid, kind, source, area, trigger } => {
                let source = Place { grid, slot: source };
                self.wave.blasts.push(Blast {
                    kind,
                    source: Cell::new(self.tracker.table().legend(), source),
                    piece: PlacedPiece::at(self.tracker, source).map(|placed| placed.piece),
                    cells: self.cells(grid, area),
                    trigger: self.trigger(source, trigger),
                });
            }
            Cause::Reaction { source, kind, grid, slots } => {
                let source = Cell::new(self.tracker.table().legend(), source);
                self.wave.reactions.push(Reaction { source, kind, cells: self.cells(grid, slots) });
            }
        }
    }
}
