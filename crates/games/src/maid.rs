//! Old Maid: cards, hands, the engine and its referee.

mod builder;
mod card;
mod game;
mod hand;
mod legend;
mod level;
mod referee;
mod ring;
mod rules;
mod setup;
mod stalemate;
#[cfg(test)]
mod tests;
mod variant;

pub use builder::SetupBuilder;
pub use card::Card;
pub use game::{Game, Move};
pub use hand::{Hand, PairsReport, TypedHand};
pub(crate) use level::read_setup;
pub use ring::{DrawFrom, Ring};
pub use setup::Setup;
pub use variant::{Pairing, Variant};

/// The highest rules version that a setup can need.
pub(crate) const NEWEST_RULES: u32 = 2;
