//! A row of cards, and how its pairs are found.

mod read;
mod typed;

use std::fmt;
use std::str::FromStr;

use self::read::TypedSlot;
pub use self::typed::{PairsReport, TypedHand};
use super::{Card, Pairing};
use crate::TextError;
use crate::text::Excerpt;

/// A row of slots, each empty or holding a card. No card is in it twice.
///
/// As text it is cards and `.` or `-1` for empty slots, set apart by spaces or commas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    slots: Vec<Option<Card>>,
}

impl Hand {
    /// The most slots in a hand.
    pub const MAX_SLOTS: usize = 64;

    /// The hand of these cards, or of these slots.
    pub fn new(slots: impl IntoIterator<Item: Into<Option<Card>>>) -> Result<Hand, TextError> {
        let mut hand = Hand::default();
        slots.into_iter().try_for_each(|slot| hand.push(slot.into()))?;
        Ok(hand)
    }

    /// Its slots, from the left.
    pub fn slots(&self) -> &[Option<Card>] {
        &self.slots
    }

    /// Its cards, from the left.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.slots.iter().flatten().copied()
    }

    /// The slots of each pair, in the order of discarding: going from left to right, each card
    /// pairs with the first later card of its rank.
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        pairs_of(&self.slots, Pairing::Rank).collect()
    }

    /// The hand without its pairs and closed up to the left. It keeps its number of slots.
    #[must_use]
    pub fn without_pairs(&self) -> Hand {
        let mut slots = self.slots.clone();
        pairs_of(&self.slots, Pairing::Rank).flatten().for_each(|slot| slots[slot] = None);
        slots.sort_by_key(Option::is_none);
        Hand { slots }
    }

    /// Reads a hand, which must share no card with the `others`.
    pub(super) fn read(text: Excerpt<'_>, others: &[Hand]) -> Result<Hand, TextError> {
        Hand::of_slots(&read::slots(text)?, others)
    }

    fn of_slots(slots: &[TypedSlot<'_>], others: &[Hand]) -> Result<Hand, TextError> {
        let mut hand = Hand::default();
        for typed in slots {
            let slot = typed.card()?;
            let pushed = check_unshared(slot, others).and_then(|()| hand.push(slot));
            pushed.map_err(|error| typed.at.locate(error))?;
        }
        Ok(hand)
    }

    fn push(&mut self, slot: Option<Card>) -> Result<(), TextError> {
        if self.slots.len() == Hand::MAX_SLOTS {
            return Err(TextError::new(format!("a hand has at most {} slots", Hand::MAX_SLOTS)));
        }
        if let Some(card) = slot.filter(|_| self.slots.contains(&slot)) {
            return Err(TextError::new(format!("{card} (id {}) is here twice", card.id())));
        }
        self.slots.push(slot);
        Ok(())
    }
}

/// Refuses a card that is in one of `hands`.
pub(super) fn check_unshared(slot: Option<Card>, hands: &[Hand]) -> Result<(), TextError> {
    match slot.zip(hands.iter().position(|hand| hand.slots.contains(&slot))) {
        Some((card, seat)) => Err(TextError::new(format!("seat {seat} already holds {card}"))),
        None => Ok(()),
    }
}

/// [`Hand::pairs`] under any rule, for up to [`Hand::MAX_SLOTS`] slots.
pub(super) fn pairs_of(
    slots: &[Option<Card>],
    pairing: Pairing,
) -> impl Iterator<Item = [usize; 2]> + use<> {
    let mut partners = [0u8; Hand::MAX_SLOTS];
    let mut waiting = [None::<u8>; Pairing::MAX_KINDS];
    let mut firsts = 0u64;
    for (slot, card) in (0..).zip(slots) {
        let Some(kind) = card.and_then(|card| pairing.kind_of(card)) else { continue };
        let waiting = &mut waiting[usize::from(kind)];
        match waiting.take() {
            Some(first) => {
                partners[usize::from(first)] = slot;
                firsts |= 1 << first;
            }
            None => *waiting = Some(slot),
        }
    }
    std::iter::from_fn(move || {
        let first = firsts.trailing_zeros() as usize;
        firsts &= firsts.checked_sub(1)?;
        Some([first, usize::from(partners[first])])
    })
}

impl FromStr for Hand {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Hand, TextError> {
        Hand::read(Excerpt::limited(text)?, &[])
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |slot: &Option<Card>| slot.map_or(".".into(), |card| card.to_string());
        f.pad(&self.slots.iter().map(name).collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Card {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Card, TextError> {
        let text = Excerpt::limited(text)?;
        match Hand::read(text, &[])?.slots() {
            [Some(card)] => Ok(*card),
            [None] => Err(text.error("this is an empty slot, not a card")),
            _ => Err(text.error("expected one card, such as A♠ or AS")),
        }
    }
}
