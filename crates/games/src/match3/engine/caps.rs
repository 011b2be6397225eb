//! Keeping a move within the caps that make it end.

use crate::match3::caps;

/// How near one move has come to its caps.
#[derive(Clone, Copy, Default)]
pub(super) struct Caps {
    waves: u32,
    steps: u32,
    /// The actions that triggers have run, and the flyers that have come down.
    pub(super) actions: u32,
    /// Once one is, nothing more happens.
    pub(super) is_reached: bool,
}

impl Caps {
    #[inline]
    pub(super) fn count_wave(&mut self) {
        self.waves += 1;
        self.is_reached = self.waves == caps::WAVES;
    }

    #[inline]
    pub(super) fn count_step(&mut self) {
        self.steps += 1;
        self.is_reached = self.steps == caps::STEPS;
    }
}
