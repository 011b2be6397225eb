//! What every game's setup gives: its name, rules version, legend and referee.

use std::sync::Arc;

use popcade_core::{Legend, Referee};

use super::Setup;
use super::referee::Match3Referee;
use crate::Rules;
use crate::engine::Sealed;

impl Sealed for Setup {}

impl Rules for Setup {
    fn game(&self) -> &'static str {
        "match3"
    }

    fn rules_version(&self) -> u32 {
        self.0.level.rules_version()
    }

    fn name(&self) -> Option<&str> {
        self.0.level.name.as_deref()
    }

    fn legend(&self) -> &Arc<Legend> {
        &self.0.catalog.legend
    }

    fn referee(&self) -> Box<dyn Referee> {
        Box::new(Match3Referee::new(self.clone()))
    }
}
