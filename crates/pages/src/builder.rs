//! Turning a game's events into an animation.

use std::ops::ControlFlow;

use popcade_core::{
    Beats, Cue, Effect, Event, Events, Legend, Piece, PieceId, Place, Schedule, Table, Target,
    Tracker, Violation,
};

use crate::animation::{Animation, MarkedFault, Motion, PackedAnimation, Step, Turn};
use crate::scene::{Cell, Scene, cell_of, places_of};
use crate::{Fault, Moment, Remark, Story, Versus};

/// Animates a game one move at a time.
#[derive(Debug)]
pub struct AnimationBuilder {
    tracker: Tracker,
    /// Added to the tracker's ids, which start afresh when the table is corrected.
    first_id: u64,
    animation: Animation,
    expected: Option<Fault>,
    /// Only a game with a clock has one.
    schedule: Option<Schedule>,
    /// How many more moves, events and motions there is room for.
    room: usize,
}

impl AnimationBuilder {
    /// The most moves, events and motions of pieces, all told, in one game's animation.
    pub const CAPACITY: usize = 500_000;

    /// Starts animating a game called `game` at `table`, before move `first_move`.
    pub fn new(game: &str, table: Table, first_move: u32) -> AnimationBuilder {
        let animation = Animation {
            game: game.into(),
            scene: Scene::new(table.legend()),
            face_down: Vec::new(),
            start: Vec::new(),
            counters: table.counters().iter().map(i64::to_string).collect(),
            first_move,
            turns: Vec::new(),
            faults: Vec::new(),
            remarks: Vec::new(),
            versus: None,
            ending: String::new(),
        };
        let schedule = Schedule::of(table.legend());
        let tracker = Tracker::new(table);
        let room = AnimationBuilder::CAPACITY;
        let mut builder =
            AnimationBuilder { tracker, first_id: 0, animation, expected: None, schedule, room };
        builder.animation.start = builder.standing();
        builder
    }

    /// Marks `fault` when its move is added. Without one, the first event that the table refuses
    /// is marked.
    pub fn expect(&mut self, fault: Fault) {
        self.expected = Some(fault);
    }

    /// Turns face down all that `seat` may not see.
    pub fn show_to(&mut self, seat: u8) {
        let legend = self.tracker.table().legend();
        let hidden = legend.grid_ids().flat_map(|(id, info)| {
            places_of(id, info).filter(move |place| !info.visibility.shows(place.slot.lane, seat))
        });
        self.animation.face_down = hidden.filter_map(|place| cell_of(legend, place)).collect();
    }

    /// Leaves out the time in which nothing moves, for a person who is playing.
    pub fn hurry(&mut self) {
        if let Some(schedule) = &mut self.schedule {
            schedule.hurry();
        }
    }

    /// Shows the game as a match. Its legend must be that of `puyo-versus`.
    pub fn show_as(&mut self, versus: Versus) {
        self.animation.versus = Some(versus);
    }

    /// Adds a remark on a move.
    pub fn remark(&mut self, remark: Remark) {
        self.animation.remarks.push(remark.numbered(self.tracker.table().legend()));
    }

    /// Adds the next move, and breaks once the animation is full.
    pub fn add_move(&mut self, story: Story, events: &Events) -> ControlFlow<()> {
        let number = self.animation.first_move.saturating_add(self.animation.turns.len() as u32);
        if let Some(mut fault) = self.expected.take_if(|fault| fault.at.turn <= number) {
            if fault.at.turn == number {
                fault.at.event = fault.at.event.min(events.len());
            }
            self.mark_fault(fault, events);
        }
        let Story { label, lead, captions } = story;
        let legend = self.tracker.table().legend();
        let captions = captions.into_iter().map(|caption| caption.numbered(legend)).collect();
        let mut turn = Turn { label, lead, captions, ..Turn::default() };
        let score = self.score();
        let mut beats = Beats::default();
        let mut cues = Vec::new();
        self.room = self.room.saturating_sub(1);
        for (index, event) in events.iter().enumerate() {
            if self.room == 0 {
                break;
            }
            let table = self.tracker.table();
            let opens_wave = table.legend().verb(event.verb).is_some_and(|verb| verb.opens_wave);
            turn.waves += u32::from(opens_wave);
            let mut step = Step { verb: event.verb.0, ..Step::default() };
            step.text = table.describe(event);
            // The game's count of waves would be taken for the move's.
            if let Some(total) = step.text.rfind(" = ").filter(|_| opens_wave) {
                step.text.truncate(total);
            }
            if let Err(violation) = self.follow(event, &mut step, &mut beats, &mut cues) {
                step.refused = true;
                if self.animation.faults.is_empty() && self.expected.is_none() {
                    let at = Moment { turn: number, event: index };
                    self.mark_fault(Fault::of_law(at, &violation), events);
                }
            }
            let touched = event.effect.slots().map_or(step.motions.len(), |slots| slots.len());
            self.room = self.room.saturating_sub(1 + touched);
            turn.steps.push(step);
        }
        if let Some(schedule) = &mut self.schedule {
            for (step, cue) in turn.steps.iter_mut().filter(|step| step.opens_beat).zip(&cues) {
                step.pause = Some(schedule.add(cue));
            }
        }
        turn.captions.retain(|caption| caption.at <= turn.steps.len());
        turn.points = self.score().saturating_sub(score).to_string();
        self.animation.turns.push(turn);
        if self.room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Goes on from `table`, the engine's own, if the events have built another.
    pub fn correct(&mut self, table: &Table) {
        if self.room == 0 || self.tracker.table() == table {
            return;
        }
        let leaving = self.standing().into_iter();
        let mut motions: Vec<_> = leaving.map(|gone| Motion { to: None, ..gone }).collect();
        self.first_id = motions.iter().map(|gone| gone.id + 1).max().unwrap_or(0);
        self.tracker = Tracker::new(table.clone());
        motions.extend(self.standing());
        self.room = self.room.saturating_sub(1 + motions.len());
        if let Some(turn) = self.animation.turns.last_mut() {
            let text = "keyframe: the engine's own table differs, and is shown from here".into();
            let counts = (0..).zip(table.counters().iter().map(i64::to_string)).collect();
            let step = Step { verb: u8::MAX, opens_beat: true, ..Step::default() };
            turn.steps.push(Step { text, motions, counts, ..step });
        }
    }

    fn follow(
        &mut self,
        event: Event<'_>,
        step: &mut Step,
        beats: &mut Beats,
        cues: &mut Vec<Cue>,
    ) -> Result<(), Violation> {
        let motions = self.tracker.follow_event(event);
        let table = self.tracker.table();
        let legend = table.legend();
        let verb = legend.verb(event.verb);
        let moved = motions.as_deref().unwrap_or_default();
        let timing = beats.add(verb, moved);
        step.set_timing(timing);
        if let Some(schedule) = &self.schedule {
            if timing.opens_beat {
                cues.push(Cue::default());
            }
            let cue = cues.last_mut().expect("a move's first event opens a beat");
            cue.kind = timing.kind;
            cue.millis = timing.millis;
            cue.grids
                .extend(moved.iter().filter_map(|motion| Some(motion.to.or(motion.from)?.grid)));
            if let Effect::Count { by } = event.effect
                && verb.is_some_and(|verb| verb.target == Target::Counter(schedule.clock()))
            {
                cue.frames = cue.frames.saturating_add(by);
            }
        }
        let motions = motions?;
        step.motions = motions.iter().map(|m| self.motion(m.id, m.to, m.piece)).collect();
        if let Effect::Mark { .. } = event.effect {
            step.marks = cells_touched(legend, event);
        }
        if let Some(Target::Counter(counter)) = verb.map(|verb| verb.target) {
            step.counts.push((counter.0, table.counter(counter).to_string()));
        }
        Ok(())
    }

    fn score(&self) -> i64 {
        let table = self.tracker.table();
        table.legend().find_counter("score").map_or(0, |score| table.counter(score))
    }

    /// Every piece, where it stands.
    fn standing(&self) -> Vec<Motion> {
        let stand = |(at, piece)| Some(self.motion(self.tracker.id_at(at)?, Some(at), piece));
        self.tracker.table().pieces().filter_map(stand).collect()
    }

    fn motion(&self, id: PieceId, to: Option<Place>, piece: Piece) -> Motion {
        let cell = to.and_then(|to| cell_of(self.tracker.table().legend(), to));
        Motion {
            id: self.first_id + id.0,
            to: cell,
            kind: piece.kind() - 1,
            number: piece.number(),
        }
    }

    /// Outlines the places that the fault names, or else all that its event touches.
    fn mark_fault(&mut self, fault: Fault, events: &Events) {
        let legend = self.tracker.table().legend();
        let headline = fault.detail.lines().next().unwrap_or("");
        let places = legend.grid_ids().flat_map(|(id, info)| places_of(id, info));
        let named = places.filter(|&place| headline.contains(&legend.place_name(place)));
        let mut cells: Vec<_> = named.filter_map(|place| cell_of(legend, place)).collect();
        if let Some(event) = events.get(fault.at.event).filter(|_| cells.is_empty()) {
            cells = cells_touched(legend, event);
        }
        self.animation.faults.push(MarkedFault { fault, cells });
    }

    /// The animation, which closes with the words `ending` unless it was cut short.
    pub fn finish(self, ending: &str) -> PackedAnimation {
        PackedAnimation::pack(&self.into_animation(ending))
    }

    fn into_animation(mut self, ending: &str) -> Animation {
        if self.animation.turns.is_empty() {
            let _ = self.add_move(Story::default(), &Events::new());
        }
        let ending = if self.room == 0 { "the page has no room for the rest" } else { ending };
        self.animation.ending = ending.into();
        self.animation
    }
}

fn cells_touched(legend: &Legend, event: Event<'_>) -> Vec<Cell> {
    let places: Vec<Place> = match (event.effect, legend.verb(event.verb).map(|verb| verb.target)) {
        (Effect::Carry { trips }, _) => trips.iter().flat_map(|t| [t.from, t.to]).collect(),
        (effect, Some(Target::Grid(grid))) => {
            let slots = effect.slots().into_iter().flat_map(|slots| slots.iter());
            slots.map(|slot| Place { grid, slot }).collect()
        }
        _ => Vec::new(),
    };
    let mut cells: Vec<_> = places.into_iter().filter_map(|at| cell_of(legend, at)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use popcade_core::{
        EffectKind, GridId, GridInfo, Layout, Offset, PieceInfo, Slot, SlotSet, Verb, VerbInfo,
    };

    use super::*;

    /// A board of two columns and three rows, with a piece at the top of the right-hand one.
    fn builder() -> AnimationBuilder {
        let grid = GridInfo::new("board", Layout::Columns, 2, 3);
        let red = PieceInfo::new("red", "R", [255, 0, 0], "circle");
        let fall = VerbInfo::on_grid("fall", EffectKind::Shift, GridId(0));
        let legend = Legend::new(vec![grid], vec![red], Vec::new(), vec![fall]).unwrap();
        let mut table = Table::new(Arc::new(legend));
        table.set(GridId(0).at(1, 2), Piece::new(1));
        AnimationBuilder::new("test", table, 7)
    }

    fn red(id: u64, to: Option<Cell>) -> Motion {
        Motion { id, to, kind: 0, number: 0 }
    }

    fn falls_from(positions: &[u16]) -> Events {
        let mut events = Events::new();
        for &position in positions {
            let slots = SlotSet::of(3, [Slot::new(1, position)]);
            let fall = Effect::Shift { slots: slots.as_slots(), by: Offset::DOWN };
            events.push(Event::new(Verb(0), fall));
        }
        events
    }

    #[test]
    fn a_piece_keeps_its_id_through_cells_in_reading_order() {
        let mut builder = builder();
        assert!(builder.add_move(Story::default(), &falls_from(&[2, 1])).is_continue());
        let animation = builder.into_animation("won");
        assert_eq!(animation.start, [red(0, Some(1))]);
        let motions: Vec<_> = animation.turns[0].steps.iter().flat_map(|s| &s.motions).collect();
        assert_eq!(motions, [&red(0, Some(3)), &red(0, Some(5))]);
        assert_eq!(animation.ending, "won");
    }

    #[test]
    fn the_first_refused_event_is_marked_and_the_rest_is_followed() {
        let mut builder = builder();
        assert!(builder.add_move(Story::default(), &falls_from(&[2, 2, 0, 1])).is_continue());
        let animation = builder.into_animation("won");
        let [marked] = &animation.faults[..] else { panic!("{:?}", animation.faults) };
        assert_eq!(marked.fault.at, Moment { turn: 7, event: 1 });
        assert_eq!(marked.fault.title, "The law of conservation is broken");
        assert_eq!(marked.cells, [1]);
        let refused: Vec<_> = animation.turns[0].steps.iter().map(|step| step.refused).collect();
        assert_eq!(refused, [false, true, true, false]);
    }

    #[test]
    fn a_correction_replaces_the_pieces_with_new_ones() {
        let mut builder = builder();
        let start = builder.tracker.table().clone();
        builder.correct(&start);
        assert!(builder.add_move(Story::default(), &falls_from(&[2])).is_continue());
        builder.correct(&start);
        let animation = builder.into_animation("won");
        let [_, correction] = &animation.turns[0].steps[..] else {
            panic!("{:?}", animation.turns)
        };
        assert_eq!(correction.motions, [red(0, None), red(1, Some(1))]);
    }

    #[test]
    fn a_full_animation_says_that_it_stops_short() {
        let mut builder = AnimationBuilder { room: 2, ..builder() };
        assert!(builder.add_move(Story::default(), &falls_from(&[2, 1])).is_break());
        assert!(builder.into_animation("won").ending.contains("no room"));
    }
}
