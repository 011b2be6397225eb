//! Two-player Puyo Puyo under the Tsu rules: two solo fields on one clock.

mod game;
mod legend;
mod level;
mod referee;
mod report;
mod seat;
mod setup;
pub mod timing;
mod view;

use std::sync::Arc;

use popcade_core::{Legend, Referee};

pub use game::Game;
pub(crate) use level::read_setup;
pub use setup::{Setup, SetupBuilder};
pub use view::{Activity, PlayerSide};

pub use super::Move;
pub use super::chain::ALL_CLEAR_GARBAGE;
use crate::Rules;
use crate::engine::Sealed;

/// The highest rules version that a setup can need.
pub(crate) const NEWEST_RULES: u32 = 1;

/// The most garbage that falls at one rest.
pub const MOST_FALLING: u32 = 30;

const NAME: &str = "puyo-versus";
const SEATS: [usize; 2] = [0, 1];
/// The pair in hand included.
const VISIBLE_PAIRS: usize = 3;

impl Sealed for Setup {}

impl Rules for Setup {
    fn game(&self) -> &'static str {
        NAME
    }

    fn rules_version(&self) -> u32 {
        1
    }

    fn name(&self) -> Option<&str> {
        self.level_name()
    }

    fn legend(&self) -> &Arc<Legend> {
        &legend::LEGEND
    }

    fn has_opponent(&self) -> bool {
        true
    }

    fn referee(&self) -> Box<dyn Referee> {
        Box::new(referee::VersusReferee(self.clone()))
    }
}
