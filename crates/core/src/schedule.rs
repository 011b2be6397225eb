//! When beats start in a game that runs on a clock. Every viewer follows this.

use std::collections::BTreeMap;

use crate::{BeatKind, CounterId, GridId, Legend};

const FRAMES_PER_SECOND: u64 = 60;
/// A faulty replay may count anything, and must not make a viewer wait for ever.
const LONGEST_WAIT: i64 = 600;

/// What decides when a beat can start.
#[derive(Clone, Debug, Default)]
pub struct Cue {
    /// The frames that it adds to the clock.
    pub frames: i64,
    /// Its kind; `None` if it only counts.
    pub kind: Option<BeatKind>,
    /// How long it takes.
    pub millis: u32,
    /// The grids in which it shows something.
    pub grids: Vec<GridId>,
}

/// Starts each beat once the clock has reached it and its grids are at rest. So beats start in
/// their order, and those of different grids overlap.
#[derive(Clone, Debug)]
pub struct Schedule {
    clock: CounterId,
    is_hurried: bool,
    frames: u64,
    /// When the last beat started, in milliseconds.
    now: u64,
    at_rest: BTreeMap<GridId, u64>,
}

impl Schedule {
    /// The schedule of a game that has a clock, which is a quiet counter called `frame`.
    pub fn of(legend: &Legend) -> Option<Schedule> {
        let clock = legend.find_counter("frame")?;
        let is_quiet = legend.counters()[usize::from(clock.0)].quiet;
        is_quiet.then(|| Schedule {
            clock,
            is_hurried: false,
            frames: 0,
            now: 0,
            at_rest: BTreeMap::new(),
        })
    }

    /// The counter of frames.
    pub fn clock(&self) -> CounterId {
        self.clock
    }

    /// Leaves out the time in which nothing moves, so that a person's move is shown at once.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    /// Notes that every beat so far has ended or been skipped.
    pub fn settle(&mut self) {
        self.at_rest.clear();
    }

    /// Takes the next beat, and gives the milliseconds from the start of the last to its own.
    pub fn add(&mut self, cue: &Cue) -> u32 {
        if !self.is_hurried {
            self.frames += cue.frames.clamp(0, LONGEST_WAIT) as u64;
        }
        let mut start = self.now.max(self.frames * 1000 / FRAMES_PER_SECOND);
        // Pieces are dealt into slots that others have already left.
        if cue.kind != Some(BeatKind::Deal) {
            let busy = cue.grids.iter().filter_map(|grid| self.at_rest.get(grid));
            start = busy.copied().fold(start, u64::max);
        }
        for &grid in &cue.grids {
            let at_rest = self.at_rest.entry(grid).or_default();
            *at_rest = (start + u64::from(cue.millis)).max(*at_rest);
        }
        let pause = start - self.now;
        self.now = start;
        pause as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pauses before beats of 400 ms, each given by its frames and its grid.
    fn pauses(is_hurried: bool, beats: &[(i64, u8)]) -> Vec<u32> {
        let at_rest = BTreeMap::new();
        let mut schedule = Schedule { clock: CounterId(0), is_hurried, frames: 0, now: 0, at_rest };
        let cue = |&(frames, grid): &(i64, u8)| Cue {
            frames,
            kind: Some(BeatKind::Clear),
            millis: 400,
            grids: vec![GridId(grid)],
        };
        beats.iter().map(|beat| schedule.add(&cue(beat))).collect()
    }

    #[test]
    fn grids_overlap_and_lost_time_is_made_up() {
        // The clock has them at 1000, 1100, 1100 and 2000 ms. The third waits for the second.
        let beats = [(60, 0), (6, 1), (0, 1), (54, 0)];
        assert_eq!(pauses(false, &beats), [1000, 100, 400, 500]);
        assert_eq!(pauses(true, &beats), [0, 0, 400, 0]);
    }

    #[test]
    fn a_wild_clock_is_bounded() {
        assert_eq!(pauses(false, &[(i64::MAX, 0), (i64::MIN, 1)]), [10_000, 0]);
    }
}
