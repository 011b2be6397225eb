//! What makes a pair, and the named ways to play.

use std::fmt;
use std::str::FromStr;

use super::Card;
use crate::TextError;
use crate::text::suggest;

/// What two cards must share to be discarded together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pairing {
    /// Their rank.
    #[default]
    Rank,
    /// Their rank and their colour: ♠ with ♣, and ♥ with ♦.
    Color,
}

impl Pairing {
    pub(super) const NAMES: [(&str, Pairing); 3] =
        [("rank", Pairing::Rank), ("color", Pairing::Color), ("colour", Pairing::Color)];
    /// The most that [`Pairing::kinds`] can be.
    pub(super) const MAX_KINDS: usize = 26;

    /// Whether the two can be discarded together.
    #[inline]
    pub fn allows(self, a: Card, b: Card) -> bool {
        a != b && self.kind_of(a) == self.kind_of(b)
    }

    /// How many cards a hand can hold without a pair or the joker.
    pub(super) fn kinds(self) -> usize {
        match self {
            Pairing::Rank => 13,
            Pairing::Color => 26,
        }
    }

    /// A number under [`Pairing::kinds`] that a card shares with its partners. The joker has none.
    #[inline]
    pub(super) fn kind_of(self, card: Card) -> Option<u8> {
        let is_apart = self == Pairing::Color && card.is_red();
        card.rank().map(|rank| rank + 13 * u8::from(is_apart))
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Pairing::NAMES[*self as usize].0)
    }
}

/// A way to play that has a name. Each stands for a shuffled deck and some settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// 52 cards and the joker, as by default.
    Babanuki,
    /// 52 cards, of which one is set aside unseen.
    Jijinuki,
    /// 51 cards: there is no joker, and no queen of clubs.
    English,
    /// 51 cards: there is no joker, and no jack of clubs. A pair has one colour.
    SchwarzerPeter,
}

impl Variant {
    pub(super) const NAMES: [(&str, Variant); 4] = [
        ("babanuki", Variant::Babanuki),
        ("jijinuki", Variant::Jijinuki),
        ("english", Variant::English),
        ("schwarzer_peter", Variant::SchwarzerPeter),
    ];

    pub(super) fn deck(self) -> impl Iterator<Item = Card> {
        const JOKER: u8 = Card::JOKER.id();
        const JACK_OF_CLUBS: u8 = 49;
        const QUEEN_OF_CLUBS: u8 = 50;
        let left_out: &[u8] = match self {
            Variant::Babanuki => &[],
            Variant::Jijinuki => &[JOKER],
            Variant::English => &[JOKER, QUEEN_OF_CLUBS],
            Variant::SchwarzerPeter => &[JOKER, JACK_OF_CLUBS],
        };
        Card::all().filter(|card| !left_out.contains(&card.id()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Variant::NAMES[*self as usize].0)
    }
}

impl FromStr for Variant {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Variant, TextError> {
        let name = text.trim().to_lowercase().replace(['-', ' '], "_");
        let named = Variant::NAMES.into_iter().find(|&(known, _)| known == name);
        named.map(|(_, variant)| variant).ok_or_else(|| {
            let help = suggest(&name, Variant::NAMES.map(|(known, _)| known));
            TextError::new(format!("there is no variant `{name}`")).with_help(help)
        })
    }
}

impl Card {
    /// Whether the two have one rank, which by default makes a pair.
    #[inline]
    pub fn pairs_with(self, other: Card) -> bool {
        Pairing::Rank.allows(self, other)
    }
}
