//! The checked settings of a game.

use std::sync::Arc;

use popcade_core::Legend;

use super::{Card, DrawFrom, Hand, Pairing};

/// The most players under the first version of the rules.
pub(super) const FIRST_MAX_PLAYERS: u8 = 6;

/// The settings of a game of Old Maid. By default four players are dealt a shuffled deck, each
/// draws from the previous seat, and seat 1 draws first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup(pub(super) Arc<Settings>);

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Settings {
    pub(super) name: Option<String>,
    pub(super) players: u8,
    pub(super) draw_from: DrawFrom,
    pub(super) first: u8,
    pub(super) deal: Deal,
    pub(super) set_aside: bool,
    pub(super) pairing: Pairing,
    pub(super) legend: Arc<Legend>,
}

/// Where the hands come from. Card i of a deck goes to seat `i % players`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Deal {
    /// By id, before the shuffle.
    Shuffled(Vec<Card>),
    Deck(Vec<Card>),
    Hands(Vec<Hand>),
}

impl Setup {
    /// The most players.
    pub const MAX_PLAYERS: u8 = 8;

    /// The number of seats.
    pub fn players(&self) -> u8 {
        self.0.players
    }

    /// Which neighbour a player draws from.
    pub fn draw_from(&self) -> DrawFrom {
        self.0.draw_from
    }

    /// The seat that draws first, unless the deal leaves it no cards.
    pub fn first(&self) -> u8 {
        self.0.first
    }

    /// Whether the whole deck is shuffled, so that the seed decides the hands.
    pub fn is_shuffled(&self) -> bool {
        matches!(self.0.deal, Deal::Shuffled(_))
    }

    /// Whether the deck's last card is set aside unseen.
    pub fn sets_aside(&self) -> bool {
        self.0.set_aside
    }

    /// What makes a pair.
    #[inline]
    pub fn pairing(&self) -> Pairing {
        self.0.pairing
    }

    pub(super) fn deal(&self) -> &Deal {
        &self.0.deal
    }
}
