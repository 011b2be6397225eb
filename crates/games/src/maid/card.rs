//! The 53 cards, and their names.

use std::fmt;

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS: [char; 4] = ['♠', '♥', '♦', '♣'];

/// A playing card. Ids 0 to 51 run from ace to king through ♠, ♥, ♦ and ♣; 52 is the joker.
///
/// It is written `A♠`, `10♥` or `JK`, and also read from `as`, `TH`, `♠1`, `ten of hearts`, `joker`
/// or its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card that pairs with nothing.
    pub const JOKER: Card = Card(52);
    pub(super) const COUNT: usize = 53;

    /// The card with this id, from 0 to 52.
    pub const fn new(id: u8) -> Option<Card> {
        if id <= Card::JOKER.0 { Some(Card(id)) } else { None }
    }

    /// Every card, by id.
    pub fn all() -> impl ExactSizeIterator<Item = Card> {
        (0..Card::COUNT as u8).map(Card)
    }

    /// Its id.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// Its rank, from 0 for an ace to 12 for a king. The joker has none.
    #[inline]
    pub fn rank(self) -> Option<u8> {
        (self != Card::JOKER).then_some(self.0 % 13)
    }

    #[inline]
    pub(super) fn is_red(self) -> bool {
        matches!(self.0 / 13, 1 | 2)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(rank) = self.rank() else { return f.pad("JK") };
        f.pad(&format!("{}{}", RANKS[usize::from(rank)], SUITS[usize::from(self.0 / 13)]))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
