//! One move, with the questions that captions ask of it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::words::{Noun, NounCounts};
use crate::Frame;
use crate::frame::{self, Action, PieceKind};
use crate::table::{
    Effect, Event, Legend, Motion, Piece, PieceId, Place, Table, Target, Tracker, VerbInfo,
};

pub(super) struct MoveFacts<'a> {
    pub before: &'a Table,
    pub frame: &'a Frame,
    /// In the order of their events.
    motions: Vec<Motion>,
    tracker: Tracker,
}

/// The events from one popping to the next.
pub(super) struct Wave<'a> {
    /// How many events have happened when its pieces are about to pop.
    pub at: usize,
    pub events: Range<usize>,
    /// Its matches, blasts and the like, if the game could be played again.
    pub causes: &'a frame::Wave,
}

impl Wave<'_> {
    /// Whether the engine has said why its pieces pop.
    pub(super) fn has_causes(&self) -> bool {
        !(self.causes.matches.is_empty() && self.causes.blasts.is_empty())
    }
}

impl<'a> MoveFacts<'a> {
    pub(super) fn new(before: &'a Table, frame: &'a Frame) -> MoveFacts<'a> {
        let mut tracker = Tracker::new(before.clone());
        let mut motions = Vec::new();
        for (index, event) in frame.events.iter().enumerate() {
            // An event that the table refuses changes nothing.
            for mut motion in tracker.follow_event(event).unwrap_or_default() {
                motion.event = index;
                motions.push(motion);
            }
        }
        MoveFacts { before, frame, motions, tracker }
    }

    pub(super) fn legend(&self) -> &'a Legend {
        self.before.legend()
    }

    pub(super) fn after(&self) -> &Table {
        self.tracker.table()
    }

    /// The indices of all the move's events.
    pub(super) fn whole(&self) -> Range<usize> {
        0..self.frame.events.len()
    }

    /// The move's waves. In a game that counts none, each beat in which pieces leave starts one.
    pub(super) fn waves(&self) -> Vec<Wave<'a>> {
        let frame = self.frame;
        let mut waves: Vec<_> = if self.legend().verbs().iter().any(|verb| verb.opens_wave) {
            let counted = frame.waves.iter().skip(1).filter_map(|wave| {
                let start = wave.beats.first()?.events.start;
                Some(Wave { at: start + 1, events: start..start, causes: wave })
            });
            counted.collect()
        } else {
            let pops = |beat: &&frame::Beat| beat.paths.iter().any(|p| p.action == Action::Leave);
            let starts = frame.beats().filter(pops).map(|beat| beat.events.start);
            starts.map(|at| Wave { at, events: at..at, causes: &frame.waves[0] }).collect()
        };
        let mut end = frame.events.len();
        for wave in waves.iter_mut().rev() {
            wave.events.end = end;
            end = wave.events.start;
        }
        waves
    }

    /// What some of the events did to pieces.
    pub(super) fn motions(&self, events: Range<usize>) -> &[Motion] {
        let first = |event| self.motions.partition_point(|motion| motion.event < event);
        &self.motions[first(events.start)..first(events.end)]
    }

    /// What those of them did whose verb is called `verb`.
    pub(super) fn by_verb(&self, verb: &str, events: Range<usize>) -> Vec<Motion> {
        let has_verb =
            |motion: &&Motion| self.verb_at(motion.event).is_some_and(|v| v.name == verb);
        self.motions(events).iter().filter(has_verb).copied().collect()
    }

    /// The pieces that leave the table in some of the events.
    pub(super) fn leaving(&self, events: Range<usize>) -> Vec<Motion> {
        self.motions(events).iter().filter(|motion| motion.to.is_none()).copied().collect()
    }

    /// The index of the first event whose verb is called `verb`.
    pub(super) fn first(&self, verb: &str) -> Option<usize> {
        self.whole().find(|&index| self.verb_at(index).is_some_and(|info| info.name == verb))
    }

    pub(super) fn verb_at(&self, index: usize) -> Option<&'a VerbInfo> {
        self.legend().verb(self.frame.events.get(index)?.verb)
    }

    /// What some of the events add to the counter called `name`.
    pub(super) fn gain(&self, name: &str, events: Range<usize>) -> i64 {
        let Some(counter) = self.legend().find_counter(name) else { return 0 };
        let added = |event: Event<'_>| match (self.legend().verb(event.verb)?.target, event.effect)
        {
            (Target::Counter(id), Effect::Count { by }) if id == counter => Some(by),
            _ => None,
        };
        events.filter_map(|index| added(self.frame.events.get(index)?)).fold(0, i64::saturating_add)
    }

    /// Where the pieces of some motions are when the move is over, unless they have left.
    pub(super) fn last_places(&self, motions: &[Motion]) -> Vec<Place> {
        let last: BTreeMap<PieceId, _> = self.motions.iter().map(|m| (m.id, m.to)).collect();
        motions.iter().filter_map(|motion| *last.get(&motion.id)?).collect()
    }

    pub(super) fn place(&self, cell: frame::Cell) -> Option<Place> {
        self.legend().place_at(cell.grid, cell.row, cell.column)
    }

    /// What stands at `place` once `events` events have happened.
    pub(super) fn piece_at(&self, place: Place, events: usize) -> Option<Piece> {
        let touches = |motion: &&Motion| motion.from == Some(place) || motion.to == Some(place);
        let Some(last) = self.motions(0..events).iter().rfind(touches) else {
            return self.before.get(place);
        };
        // In one event, a piece may leave the place and another take it.
        let mut of_event = self.motions(last.event..last.event + 1).iter();
        of_event.find(|motion| motion.to == Some(place)).map(|motion| motion.piece)
    }

    pub(super) fn noun(&self, piece: Piece) -> Noun {
        Noun::of_piece(self.legend().piece(piece).map_or("piece", |info| &info.name))
    }

    /// Whether the piece is a blocker or the like, and no tile.
    pub(super) fn is_element(&self, piece: Piece) -> bool {
        frame::Piece::new(self.legend(), PieceId(0), piece).kind == PieceKind::Element
    }

    /// How many there are of each kind of piece. A large piece counts once.
    pub(super) fn count_kinds<'m>(
        &self,
        motions: impl IntoIterator<Item = &'m Motion>,
    ) -> NounCounts {
        let is_counted = |piece: &Piece| {
            let part = self.legend().piece(*piece).and_then(|info| info.part);
            part.is_none_or(|part| (part.slot.lane, part.slot.position) == (0, 0))
        };
        let pieces = motions.into_iter().map(|motion| motion.piece).filter(is_counted);
        pieces.map(|piece| self.noun(piece)).collect()
    }
}
