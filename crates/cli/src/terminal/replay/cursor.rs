//! A place in a replay, down to the event.

use popcade::frame::Animation;
use popcade::replay::ReadError;
use popcade::table::Breach;
use popcade::{Frame, Playback};

use super::{move_label, title_of};
use crate::terminal::picture::{Message, Scoreboard};
use crate::terminal::verdict;

pub(super) struct ReplayCursor {
    playback: Playback,
    /// The move on show, unless the game has none.
    frame: Option<Frame>,
    pub(super) animation: Animation,
}

impl ReplayCursor {
    pub(super) fn new(playback: Playback) -> ReplayCursor {
        let animation = Animation::still(playback.table().clone());
        ReplayCursor { playback, frame: None, animation }
    }

    /// Goes to before the first event of `game`.
    pub(super) fn select(&mut self, game: u64) -> Result<(), ReadError> {
        self.playback.select(game)?;
        self.rewind();
        Ok(())
    }

    pub(super) fn game(&self) -> u64 {
        self.playback.header().number()
    }

    pub(super) fn last_game(&self) -> u64 {
        self.playback.games() - 1
    }

    pub(super) fn title(&self) -> String {
        title_of(self.playback.header(), self.playback.setup())
    }

    /// The number of the move on show.
    pub(super) fn number(&self) -> u32 {
        self.frame.as_ref().map_or(self.first(), |frame| frame.number)
    }

    pub(super) fn first(&self) -> u32 {
        self.playback.frames().start
    }

    pub(super) fn last(&self) -> u32 {
        self.playback.frames().next_back().unwrap_or(self.first())
    }

    pub(super) fn mover(&self) -> Option<u8> {
        self.frame.as_ref()?.seat.filter(|_| !self.is_at_end())
    }

    pub(super) fn scoreboard(&self) -> Option<Scoreboard> {
        let outcome = self.playback.end().and_then(|end| end.outcome).filter(|_| self.is_at_end());
        let names = [0, 1].map(|seat| format!("Seat {seat}"));
        Scoreboard::of(self.playback.setup()?, self.animation.table(), names, outcome)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.number() == self.last() && self.animation.is_finished()
    }

    /// The law broken by this move, once the event at fault has been reached.
    pub(super) fn breach(&self) -> Option<&Breach> {
        let breach = self.frame.as_ref()?.breach.as_ref()?;
        (self.animation.applied() > breach.event || self.animation.is_finished()).then_some(breach)
    }

    /// Goes to the move with this number, or the nearest, after so many of its `events`.
    fn open(&mut self, number: u32, events: usize) {
        self.playback.seek(number.min(self.last()));
        let table = self.playback.table().clone();
        self.frame = self.playback.step();
        self.animation = match &self.frame {
            Some(frame) => Animation::new(table, frame),
            None => Animation::still(table),
        };
        self.animation.skip_to(events);
    }

    pub(super) fn rewind(&mut self) {
        self.open(0, 0);
    }

    /// Goes to the end of the move with this number, or of the nearest.
    pub(super) fn jump(&mut self, number: u32) {
        self.open(number, usize::MAX);
    }

    /// Goes to the start of the next move, if this one is over.
    pub(super) fn begin_next_move(&mut self) {
        if self.animation.is_finished() && self.number() < self.last() {
            self.open(self.number() + 1, 0);
        }
    }

    /// In a game with a clock, goes on to the next move while the last one's pieces still move.
    pub(super) fn keep_time(&mut self) {
        let is_due = self.animation.awaits_frame() && self.number() < self.last();
        if is_due
            && self.playback.table() == self.animation.table()
            && let Some(frame) = self.playback.step()
        {
            self.animation.go_on(&frame);
            self.frame = Some(frame);
        }
    }

    pub(super) fn next_move(&mut self) {
        self.begin_next_move();
        self.animation.skip();
    }

    pub(super) fn previous_move(&mut self) {
        if self.number() > self.first() { self.jump(self.number() - 1) } else { self.rewind() }
    }

    /// Goes to just before the next wave pops, or else to the move's end.
    pub(super) fn next_step(&mut self) {
        self.animation.skip_to(0);
        self.begin_next_move();
        let stop = self.waves().find(|&events| events > self.animation.applied());
        self.animation.skip_to(stop.unwrap_or(usize::MAX));
    }

    pub(super) fn previous_step(&mut self) {
        match self.waves().take_while(|&events| events < self.animation.applied()).last() {
            Some(events) => self.open(self.number(), events),
            None => self.previous_move(),
        }
    }

    /// For each wave of the move, how many events have happened when its pieces are about to pop.
    fn waves(&self) -> impl Iterator<Item = usize> {
        let waves = self.frame.iter().flat_map(|frame| frame.waves.iter().skip(1));
        waves.filter_map(|wave| Some(wave.beats.first()?.events.start + 1))
    }

    pub(super) fn next_event(&mut self) {
        self.animation.skip_to(0);
        self.begin_next_move();
        self.animation.begin_event();
    }

    pub(super) fn previous_event(&mut self) {
        match self.animation.applied() {
            0 | 1 => self.previous_move(),
            applied => self.open(self.number(), applied - 1),
        }
    }

    /// What is on show: the move and its last event, a broken law, or how the game ended.
    pub(super) fn caption(&self) -> Message {
        if let Some(breach) = self.breach() {
            return Message::Bad(breach.violation.to_string());
        }
        if let Some(frame) = self.frame.as_ref().filter(|_| !self.is_at_end()) {
            let played = frame.seat.zip(frame.played);
            let label = move_label(self.playback.setup(), frame.number, played);
            let count = format!("event {}/{}", self.animation.applied(), frame.events.len());
            let parts = [Some(&*label), Some(&count), self.animation.last_event()];
            return Message::Plain(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        }
        match (self.playback.damage(), self.playback.end().and_then(|end| end.outcome)) {
            (Some(damage), _) => Message::Bad(damage.to_string()),
            (None, Some(outcome)) => verdict(self.playback.setup(), outcome, None),
            (None, None) => {
                Message::Plain("The recording stops here, before the game's end".into())
            }
        }
    }
}
