//! What every game's setup gives: its name, rules version, legend and referee.

use std::sync::Arc;

use popcade_core::{Legend, Referee};

use super::referee::MaidReferee;
use super::setup::{Deal, FIRST_MAX_PLAYERS};
use super::{Card, Pairing, Setup};
use crate::Rules;
use crate::engine::Sealed;

impl Sealed for Setup {}

impl Rules for Setup {
    fn game(&self) -> &'static str {
        "maid"
    }

    fn rules_version(&self) -> u32 {
        let is_short = matches!(self.deal(), Deal::Shuffled(cards) if cards.len() < Card::COUNT);
        let is_variant = is_short || self.sets_aside() || self.pairing() != Pairing::Rank;
        if is_variant || self.players() > FIRST_MAX_PLAYERS { 2 } else { 1 }
    }

    fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    fn legend(&self) -> &Arc<Legend> {
        &self.0.legend
    }

    fn referee(&self) -> Box<dyn Referee> {
        Box::new(MaidReferee::new(self))
    }
}
