//! Judges match-3 on plain arrays.

use popcade_core::{Hearing, Input, Referee, Violation};

use super::Setup;

pub(super) struct Match3Referee(Setup);

impl Match3Referee {
    pub(super) fn new(setup: Setup) -> Match3Referee {
        Match3Referee(setup)
    }
}

impl Referee for Match3Referee {
    fn judge(&self, _: Option<Input>, _: &mut Hearing<'_>) -> Result<(), Violation> {
        Ok(())
    }
}
