//! The 53 cards, and their names.

use std::fmt;
use std::str::FromStr;

use crate::TextError;
use crate::text::{Excerpt, narrow_char};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/// Each suit's sign, and the other ways to type it.
const SUITS: [[char; 3]; 4] = [['♠', '♤', 'S'], ['♥', '♡', 'H'], ['♦', '♢', 'D'], ['♣', '♧', 'C']];

/// A playing card. Ids 0 to 51 run from ace to king through ♠, ♥, ♦ and ♣; 52 is the joker.
///
/// It is written `A♠`, `10♥` or `JK`, and also read from `as`, `TH`, `joker` or its id.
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

    /// Whether the two can be discarded together.
    #[inline]
    pub fn pairs_with(self, other: Card) -> bool {
        self != other && self.rank() == other.rank()
    }

    pub(super) fn is_red(self) -> bool {
        matches!(self.0 / 13, 1 | 2)
    }

    /// Reads one word as a card, or as `None` for an empty slot.
    pub(super) fn read_slot(word: Excerpt<'_>) -> Result<Option<Card>, TextError> {
        // A suit typed as an emoji is followed by a variation selector.
        let letters = word.as_str().chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
        let name: String = letters.map(|c| narrow_char(c).to_ascii_uppercase()).collect();
        let refuse =
            |help| word.error(format!("`{}` is not a card", word.as_str())).with_help(help);
        // Spreadsheets and data frames write whole numbers as `13.0`.
        let name = name.strip_suffix(".0").unwrap_or(&name);
        match name {
            "-1" | "−1" | "." | "-" | "_" => Ok(None),
            "JK" | "JOKER" | "🃏" => Ok(Some(Card::JOKER)),
            _ if name.parse::<i64>().is_ok() => (name.parse().ok().and_then(Card::new).map(Some))
                .ok_or_else(|| refuse("ids run from 0 to 52, and -1 is an empty slot")),
            _ => Card::named(name).map(Some).ok_or_else(|| {
                refuse("write a rank and a suit (A♠, AS, 10H), JK for the joker, or an id")
            }),
        }
    }

    fn named(name: &str) -> Option<Card> {
        (0..).zip(SUITS).find_map(|(suit, signs)| {
            let rank = name.strip_suffix(signs).or_else(|| name.strip_prefix(signs))?;
            let rank = if rank == "T" { "10" } else { rank };
            Some(Card(suit * 13 + RANKS.iter().position(|&known| known == rank)? as u8))
        })
    }
}

impl FromStr for Card {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Card, TextError> {
        let word = Excerpt::limited(text)?;
        let word = word.narrow(word.as_str().trim());
        Card::read_slot(word)?.ok_or_else(|| word.error("this is an empty slot, not a card"))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(rank) = self.rank() else { return f.pad("JK") };
        f.pad(&format!("{}{}", RANKS[usize::from(rank)], SUITS[usize::from(self.0 / 13)][0]))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
