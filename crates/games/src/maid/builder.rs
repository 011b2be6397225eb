//! Making a setup, and checking that its game has a loser.

use std::sync::Arc;

use super::hand::{check_unshared, pairs_of};
use super::setup::{Deal, Settings};
use super::{Card, DrawFrom, Hand, Pairing, Setup, Variant, legend};
use crate::TextError;

/// Makes a [`Setup`]. `From` starts one with the settings of another.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SetupBuilder {
    name: Option<String>,
    players: Option<u8>,
    draw_from: DrawFrom,
    first: Option<u8>,
    /// `None` is all 53.
    deck: Option<Vec<Card>>,
    hands: Option<Vec<Hand>>,
    without: Vec<Card>,
    shuffle: Option<bool>,
    set_aside: bool,
    pairing: Pairing,
}

/// What is wrong, and the key of a level file to blame.
pub(super) struct Fault {
    pub(super) key: &'static str,
    pub(super) error: TextError,
}

fn refuse<T>(key: &'static str, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { key, error: TextError::new(message) })
}

impl Setup {
    /// The default settings, to be changed.
    pub fn builder() -> SetupBuilder {
        SetupBuilder::default()
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::builder().build().expect("the defaults are valid")
    }
}

impl SetupBuilder {
    /// A name to show.
    pub fn name(self, name: impl Into<String>) -> SetupBuilder {
        SetupBuilder { name: Some(name.into()), ..self }
    }

    /// The number of seats, from 2 to 8.
    pub fn players(self, players: u8) -> SetupBuilder {
        SetupBuilder { players: Some(players), ..self }
    }

    /// Which neighbour a player draws from.
    pub fn draw_from(self, draw_from: DrawFrom) -> SetupBuilder {
        SetupBuilder { draw_from, ..self }
    }

    /// The seat that draws first, from 0.
    pub fn first(self, seat: u8) -> SetupBuilder {
        SetupBuilder { first: Some(seat), ..self }
    }

    /// The deck, the shuffle, the card set aside and the pairing of a named way to play.
    pub fn variant(self, variant: Variant) -> SetupBuilder {
        let by_color = variant == Variant::SchwarzerPeter;
        self.deck(variant.deck())
            .shuffle(true)
            .set_aside(variant == Variant::Jijinuki)
            .pairing(if by_color { Pairing::Color } else { Pairing::Rank })
    }

    /// Deals these cards, one at a time from seat 0: in this order, unless they are
    /// [shuffled](SetupBuilder::shuffle). All but one must pair off.
    pub fn deck(self, cards: impl IntoIterator<Item = Card>) -> SetupBuilder {
        SetupBuilder { deck: Some(cards.into_iter().collect()), hands: None, ..self }
    }

    /// Takes these cards out of the deck.
    pub fn without(self, cards: impl IntoIterator<Item = Card>) -> SetupBuilder {
        SetupBuilder { without: cards.into_iter().collect(), ..self }
    }

    /// Whether the seed shuffles the deck. By default it does, unless a
    /// [`deck`](SetupBuilder::deck) is given.
    pub fn shuffle(self, shuffle: bool) -> SetupBuilder {
        SetupBuilder { shuffle: Some(shuffle), ..self }
    }

    /// Whether the deck's last card is set aside unseen, as in jijinuki. All of the deck must then
    /// pair off.
    pub fn set_aside(self, set_aside: bool) -> SetupBuilder {
        SetupBuilder { set_aside, ..self }
    }

    /// What makes a pair.
    pub fn pairing(self, pairing: Pairing) -> SetupBuilder {
        SetupBuilder { pairing, ..self }
    }

    /// Gives each seat its hand. All cards but one must pair off, unless there is only one hand:
    /// that discards its pairs, and the game is finished.
    pub fn hands(self, hands: impl IntoIterator<Item = Hand>) -> SetupBuilder {
        SetupBuilder { hands: Some(hands.into_iter().collect()), deck: None, ..self }
    }

    /// Checks the settings.
    pub fn build(self) -> Result<Setup, TextError> {
        let setup = self.check().map_err(|fault| fault.error)?;
        // Reading it back applies the limits that every game's level files share.
        setup.to_string().parse().map_err(TextError::unplaced)
    }

    pub(super) fn check(self) -> Result<Setup, Fault> {
        let players = self.count_players()?;
        let first = self.first.unwrap_or(1 % players);
        if first >= players {
            let last = players - 1;
            return refuse(
                "first",
                format!("there is no seat {first}: seats run from 0 to {last}"),
            );
        }
        let deal = match &self.hands {
            Some(hands) => self.check_hands(hands)?,
            None => self.check_deck()?,
        };
        let longest = match &deal {
            Deal::Shuffled(cards) | Deal::Deck(cards) => {
                (cards.len() - usize::from(self.set_aside)).div_ceil(players.into())
            }
            Deal::Hands(hands) => hands.iter().map(|hand| hand.slots().len()).max().unwrap_or(0),
        };
        // A card of each kind, the joker, and one just drawn.
        let most_held = if players == 1 { 1 } else { self.pairing.kinds() + 2 };
        let legend =
            Arc::new(legend::legend(players, longest.max(most_held) as u16, self.set_aside));
        let SetupBuilder { name, draw_from, set_aside, pairing, .. } = self;
        let settings =
            Settings { name, players, draw_from, first, deal, set_aside, pairing, legend };
        Ok(Setup(Arc::new(settings)))
    }

    fn count_players(&self) -> Result<u8, Fault> {
        let most = Setup::MAX_PLAYERS;
        let Some(hands) = &self.hands else {
            return match self.players.unwrap_or(4) {
                players @ 2..=Setup::MAX_PLAYERS => Ok(players),
                players => {
                    refuse("players", format!("a game has 2 to {most} players, not {players}"))
                }
            };
        };
        match (hands.len(), self.players) {
            (count, _) if count == 0 || count > most.into() => {
                refuse("hands", format!("there must be 1 to {most} hands, not {count}"))
            }
            (count, Some(players)) if count != players.into() => {
                refuse("players", format!("there are {count} hands for {players} players"))
            }
            (count, _) => Ok(count as u8),
        }
    }

    fn check_deck(&self) -> Result<Deal, Fault> {
        let mut cards = self.deck.clone().unwrap_or_else(|| Card::all().collect());
        if let Some(card) = self.without.iter().find(|card| !cards.contains(card)) {
            return refuse("without", format!("the deck has no {card} to take out"));
        }
        cards.retain(|card| !self.without.contains(card));
        let key = if self.without.is_empty() { "deck" } else { "without" };
        let deck = Hand::new(cards.iter().copied()).map_err(|error| Fault { key, error })?;
        if self.set_aside {
            self.check_all_pair_off(&deck)?;
        } else {
            self.check_one_is_left(&deck).map_err(|error| Fault { key, error })?;
        }
        if !self.shuffle.unwrap_or(self.deck.is_none()) {
            return Ok(Deal::Deck(cards));
        }
        // The same cards make the same setup, however they were listed.
        cards.sort_unstable();
        Ok(Deal::Shuffled(cards))
    }

    fn check_hands(&self, hands: &[Hand]) -> Result<Deal, Fault> {
        let for_decks = [
            ("shuffle", self.shuffle == Some(true)),
            ("set_aside", self.set_aside),
            ("without", !self.without.is_empty()),
        ];
        if let Some((key, _)) = for_decks.into_iter().find(|&(_, is_set)| is_set) {
            return refuse(
                key,
                format!("`{key}` is for a deck, and `hands` are given as they are"),
            );
        }
        let blame = |error| Fault { key: "hands", error };
        for (seat, hand) in hands.iter().enumerate() {
            for &slot in hand.slots() {
                check_unshared(slot, &hands[..seat]).map_err(blame)?;
            }
        }
        if hands.len() > 1 {
            let all = Hand::new(hands.iter().flat_map(Hand::cards)).map_err(blame)?;
            self.check_one_is_left(&all).map_err(blame)?;
        }
        Ok(Deal::Hands(hands.into()))
    }

    /// A game has a loser only if exactly one card is left without a partner.
    fn check_one_is_left(&self, cards: &Hand) -> Result<(), TextError> {
        let left = self.unpaired(cards);
        let message = match left.len() {
            1 => return Ok(()),
            0 => "no card is without a partner, so nobody could lose".into(),
            count => format!("{count} cards have no partner: {}", left.join(" ")),
        };
        let help = "all cards must pair off but one, usually the joker, JK";
        Err(TextError::new(message).with_help(help))
    }

    /// The card that is set aside leaves the odd one, so there must be no other.
    fn check_all_pair_off(&self, deck: &Hand) -> Result<(), Fault> {
        let left = self.unpaired(deck);
        if deck.slots().is_empty() {
            return refuse("set_aside", "the deck has no card to set aside");
        }
        if left.is_empty() {
            return Ok(());
        }
        let left = left.join(" ");
        let message = format!("all cards must pair off before one is set aside, but {left} cannot");
        let error = TextError::new(message).with_help(format!("add: without = \"{left}\""));
        Err(Fault { key: "set_aside", error })
    }

    /// The names of the cards that are left when all pairs are gone.
    fn unpaired(&self, cards: &Hand) -> Vec<String> {
        let mut slots = cards.slots().to_vec();
        for slot in pairs_of(cards.slots(), self.pairing).flatten() {
            slots[slot] = None;
        }
        slots.iter().flatten().map(Card::to_string).collect()
    }
}

impl From<&Setup> for SetupBuilder {
    fn from(setup: &Setup) -> SetupBuilder {
        let Settings { players, draw_from, first, set_aside, pairing, .. } = *setup.0;
        let builder = SetupBuilder { name: setup.0.name.clone(), ..SetupBuilder::default() };
        let builder = builder.players(players).draw_from(draw_from).first(first);
        let builder = builder.set_aside(set_aside).pairing(pairing);
        match setup.deal().clone() {
            Deal::Shuffled(cards) => builder.deck(cards).shuffle(true),
            Deal::Deck(cards) => builder.deck(cards),
            Deal::Hands(hands) => builder.hands(hands),
        }
    }
}
