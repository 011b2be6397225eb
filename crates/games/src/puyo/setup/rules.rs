//! A setup as every game has one: its name, rules version, legend and referee.

use std::sync::Arc;

use popcade_core::{Legend, Referee};

use super::Setup;
use crate::Rules;
use crate::engine::Sealed;
use crate::puyo::referee::PuyoReferee;

impl Sealed for Setup {}

impl Rules for Setup {
    fn game(&self) -> &'static str {
        "puyo"
    }

    fn rules_version(&self) -> u32 {
        if self.0.settings.has_hard_garbage() { 2 } else { 1 }
    }

    fn name(&self) -> Option<&str> {
        self.0.settings.name.as_deref()
    }

    fn legend(&self) -> &Arc<Legend> {
        &self.0.legend
    }

    fn referee(&self) -> Box<dyn Referee> {
        Box::new(PuyoReferee(self.clone()))
    }
}
