//! A frame, spread out in time.

use std::collections::BTreeMap;
use std::time::Duration;

use popcade_core::{Cue, Schedule};

use super::{Beat, BeatKind};
use crate::table::{
    CounterId, Effect, Event, Layout, Motion, PieceId, Place, Table, Target, Tracker,
};
use crate::{Events, Frame};

/// A table on its way through a [`Frame`], for a game that draws everything afresh on each tick of
/// its clock, as our terminal does. A game with sprites and tweens follows the frame's paths.
///
/// ```
/// use std::time::Duration;
///
/// use popcade::frame::Animation;
/// use popcade::{Engine, Playthrough};
///
/// let mut game = Playthrough::new(&"puyo".parse()?, 7);
/// let before = game.game().table();
/// let mut animation = Animation::new(before, &game.play_text("3N")?);
/// while !animation.is_finished() {
///     animation.advance(Duration::from_millis(16));
///     // Draw the table, but the pieces of the tween part of the way along their motions.
/// }
/// assert_eq!(*animation.table(), game.game().table());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A match of `puyo-versus` is shown on its own clock, and its fields move at the same time. Draw
/// all of [`tweens`](Animation::tweens), and give it each frame by [`go_on`](Animation::go_on).
#[derive(Clone, Debug)]
pub struct Animation {
    tracker: Tracker,
    events: Events,
    beats: Vec<Beat>,
    /// How many of the events are on the table.
    applied: usize,
    wave: u32,
    /// In the order of their starts. Only a game with a clock has several.
    tweens: Vec<Tween>,
    schedule: Option<Schedule>,
    /// The time until the next beat, once the schedule has given it.
    pause: Option<Duration>,
    last_event: Option<String>,
}

/// The last events applied, while they are still being shown.
#[derive(Clone, Debug, Default)]
pub struct Tween {
    /// Each piece's whole way.
    pub motions: BTreeMap<PieceId, Motion>,
    /// Where pieces drop in from, which may be above their board.
    pub drops: BTreeMap<PieceId, Place>,
    /// The slots that it highlights.
    pub marks: Vec<Place>,
    /// Whether pieces fall, and so gather speed to the end.
    pub is_fall: bool,
    elapsed: Duration,
    length: Duration,
}

impl Tween {
    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.elapsed.div_duration_f32(self.length).min(1.0)
    }

    /// Takes the motions of an event, which are already on `table`. Pieces that come into a board
    /// with nothing above them drop in from its top, each above those that came before.
    fn add(&mut self, table: &Table, motions: Vec<Motion>) {
        let arrives = |motion: &&Motion| motion.from.map(|p| p.grid) != motion.to.map(|p| p.grid);
        let mut arrivals: Vec<_> =
            motions.iter().filter(arrives).filter_map(|m| Some((m.to?, m.id))).collect();
        arrivals.sort_unstable();
        let lane_of = |place: &Place| (place.grid, place.slot.lane);
        for lane in arrivals.chunk_by(|a, b| lane_of(&a.0) == lane_of(&b.0)) {
            let Some(rows) = rows_above(table, lane[lane.len() - 1].0) else { continue };
            let earlier = self.drops.values().filter(|at| lane_of(at) == lane_of(&lane[0].0));
            let height = rows + (lane.len() + earlier.count()) as u16;
            for &(Place { grid, slot }, id) in lane {
                self.drops.insert(id, grid.at(slot.lane, slot.position.saturating_add(height)));
            }
        }
        for motion in motions {
            self.motions.entry(motion.id).or_insert(motion).to = motion.to;
        }
    }
}

/// The rows of a board above `place`, if they are all open and empty.
fn rows_above(table: &Table, Place { grid, slot }: Place) -> Option<u16> {
    let info = table.legend().grid(grid).filter(|info| info.layout == Layout::Columns)?;
    let mut above = (slot.position + 1..info.depth).map(|position| grid.at(slot.lane, position));
    let is_clear = above.all(|place| info.has(place.slot) && table.get(place).is_none());
    is_clear.then_some(info.depth - slot.position - 1)
}

impl Animation {
    /// Stands before the first event of `frame`, which leads on from `table`.
    pub fn new(table: Table, frame: &Frame) -> Animation {
        let beats = frame.beats().cloned().collect();
        Animation { events: frame.events.clone(), beats, ..Animation::still(table) }
    }

    /// Stands at `table`, with nothing to show.
    pub fn still(table: Table) -> Animation {
        Animation {
            schedule: Schedule::of(table.legend()),
            tracker: Tracker::new(table),
            events: Events::new(),
            beats: Vec::new(),
            applied: 0,
            wave: 0,
            tweens: Vec::new(),
            pause: None,
            last_event: None,
        }
    }

    /// Leaves out the time in which nothing moves, so that a person's move is shown at once. It
    /// changes only a game with a clock.
    pub fn hurry(&mut self) {
        if let Some(schedule) = &mut self.schedule {
            schedule.hurry();
        }
    }

    /// Whether the game runs on a clock, and its last beat so far has begun. The next frame is
    /// then due, though pieces may still be moving.
    pub fn awaits_frame(&self) -> bool {
        self.schedule.is_some() && self.applied == self.events.len()
    }

    /// Goes on to the game's next frame, and lets the pieces that are moving finish their way. Any
    /// events not yet begun are skipped.
    pub fn go_on(&mut self, frame: &Frame) {
        if self.applied < self.events.len() {
            self.skip();
        }
        if let Some(schedule) = self.schedule.as_mut().filter(|_| self.tweens.is_empty()) {
            schedule.settle();
        }
        self.events = frame.events.clone();
        self.beats = frame.beats().cloned().collect();
        self.applied = 0;
        self.wave = 0;
    }

    /// The table after the events that are being shown.
    pub fn table(&self) -> &Table {
        self.tracker.table()
    }

    /// What is being shown just now; of several, the last to start.
    pub fn tween(&self) -> Option<&Tween> {
        self.tweens.last()
    }

    /// All that is being shown just now. Only a game with a clock has more than one.
    pub fn tweens(&self) -> &[Tween] {
        &self.tweens
    }

    /// How many of the frame's events are on the table.
    pub fn applied(&self) -> usize {
        self.applied
    }

    /// The last event applied, in words.
    pub fn last_event(&self) -> Option<&str> {
        self.last_event.as_deref()
    }

    /// The wave that the cascade has reached, from 1.
    pub fn wave(&self) -> u32 {
        self.wave
    }

    /// Whether all has been shown.
    pub fn is_finished(&self) -> bool {
        self.tweens.is_empty() && self.applied == self.events.len()
    }

    /// Lets time pass for what is being shown, and gives back what it does not need.
    pub fn finish_tween(&mut self, time: Duration) -> Option<Duration> {
        let needed = self.tweens.iter().map(|tween| tween.length - tween.elapsed).max();
        self.tweens.retain_mut(|tween| {
            tween.elapsed = tween.elapsed.saturating_add(time);
            tween.elapsed < tween.length
        });
        time.checked_sub(needed.unwrap_or_default())
    }

    /// Lets time pass, going on from beat to beat.
    pub fn advance(&mut self, mut time: Duration) {
        while let Some(pause) = self.pause_before_beat() {
            if time < pause {
                self.pause = Some(pause - time);
                break;
            }
            self.finish_tween(pause);
            time -= pause;
            self.begin(usize::MAX);
        }
        self.finish_tween(time);
    }

    /// The time until the next beat starts, if there is one.
    fn pause_before_beat(&mut self) -> Option<Duration> {
        let beat = self.beats.get(self.next_beat())?;
        let Some(schedule) = &mut self.schedule else {
            let left = self.tweens.last().map(|tween| tween.length - tween.elapsed);
            return Some(left.unwrap_or_default());
        };
        if self.pause.is_none() {
            let cue = cue_of(beat, schedule.clock());
            self.pause = Some(Duration::from_millis(schedule.add(&cue).into()));
        }
        self.pause
    }

    fn next_beat(&self) -> usize {
        self.beats.partition_point(|beat| beat.events.end <= self.applied)
    }

    /// Applies events at once until `count` of them are on the table.
    pub fn skip_to(&mut self, count: usize) {
        while self.applied < count.min(self.events.len()) {
            self.begin(count - self.applied);
        }
        self.tweens.clear();
    }

    /// Jumps to the end.
    pub fn skip(&mut self) {
        self.skip_to(usize::MAX);
    }

    /// Applies the next event alone, and starts to show it.
    pub fn begin_event(&mut self) {
        self.begin(1);
    }

    /// Applies up to `most` events of one beat, and starts to show them.
    fn begin(&mut self, most: usize) {
        let Some(beat) = self.beats.get(self.next_beat()) else { return };
        let length = Duration::from_millis(beat.millis.into());
        let mut tween = Tween { is_fall: beat.kind == BeatKind::Fall, length, ..Tween::default() };
        let events = (self.applied..beat.events.end).filter_map(|index| self.events.get(index));
        for event in events.take(most) {
            let table = self.tracker.table();
            let verb = table.legend().verb(event.verb);
            self.wave += u32::from(verb.is_some_and(|verb| verb.opens_wave));
            self.last_event = Some(table.describe(event));
            tween.marks.extend(marks(table, event));
            // An event that the table refuses changes nothing. The frame says what is wrong.
            let motions = self.tracker.follow_event(event).unwrap_or_default();
            tween.add(self.tracker.table(), motions);
            self.applied += 1;
        }
        let shows_something = !(tween.motions.is_empty() && tween.marks.is_empty());
        if self.schedule.is_none() {
            self.tweens.clear();
        }
        if shows_something {
            self.tweens.push(tween);
        }
        self.pause = None;
    }
}

fn cue_of(beat: &Beat, clock: CounterId) -> Cue {
    let ticks = beat.counts.iter().filter(|count| count.counter == clock);
    Cue {
        frames: ticks.map(|count| count.by).fold(0, i64::saturating_add),
        kind: Some(beat.kind),
        millis: beat.millis,
        grids: beat.paths.iter().map(|path| path.end().grid).collect(),
    }
}

fn marks(table: &Table, event: Event<'_>) -> Vec<Place> {
    match (table.legend().verb(event.verb).map(|verb| verb.target), event.effect) {
        (Some(Target::Grid(grid)), Effect::Mark { slots }) => {
            slots.iter().map(|slot| Place { grid, slot }).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Playthrough};

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// The fields in which something moves.
    fn moving_fields(animation: &Animation) -> Vec<u8> {
        let motions = animation.tweens().iter().flat_map(|tween| tween.motions.values());
        let mut grids: Vec<_> = motions.filter_map(|motion| Some(motion.to?.grid.0)).collect();
        grids.retain(|grid| grid % 2 == 0);
        grids.dedup();
        grids
    }

    #[test]
    fn the_fields_of_a_match_move_together_when_their_frame_comes() {
        let mut game = Playthrough::new(&"puyo-versus".parse().unwrap(), 0);
        game.play_text("3N").unwrap();
        let before = game.game().table();
        let mut animation = Animation::new(before, &game.play_text("3N").unwrap());
        // Both pairs land at frame 44, which is 733 ms.
        animation.advance(730 * MILLISECOND);
        assert!(moving_fields(&animation).is_empty());
        animation.advance(10 * MILLISECOND);
        assert_eq!(moving_fields(&animation), [0, 2]);
    }

    #[test]
    fn a_hurried_match_shows_each_pair_at_once() {
        let mut game = Playthrough::new(&"puyo-versus".parse().unwrap(), 0);
        let mut animation = Animation::still(game.game().table());
        animation.hurry();
        for mv in ["1N", "6N"] {
            animation.go_on(&game.play_text(mv).unwrap());
            animation.advance(Duration::ZERO);
            animation.go_on(&game.play_text(mv).unwrap());
            animation.advance(MILLISECOND);
            assert_eq!(moving_fields(&animation), [0, 2]);
            animation.advance(Duration::MAX);
        }
        assert_eq!(*animation.table(), game.game().table());
    }
}
