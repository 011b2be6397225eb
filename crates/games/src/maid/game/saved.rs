//! A game as bytes.

use serde::{Deserialize, Serialize};

use super::{CardRow, Game, MAX_SEATS, Position};
use crate::maid::hand::pairs_of;
use crate::maid::stalemate::StalemateDetector;
use crate::maid::{Card, Hand, Setup};
use crate::save::{decode, encode, require};
use crate::{Engine, RestoreError};

#[derive(Serialize, Deserialize)]
struct Saved {
    position: Position,
    pile: Vec<u8>,
    draws: u32,
    stalemate: StalemateDetector<Position>,
}

pub(super) fn save(game: &Game) -> Vec<u8> {
    let position = Game::position(&game.hands[..game.setup.players().into()], game.drawer);
    encode(&Saved {
        position,
        pile: game.pile.ids(),
        draws: game.draws,
        stalemate: game.stalemate.clone(),
    })
}

pub(super) fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
    let Saved { position: (drawer, saved_hands), pile, draws, stalemate } = decode(bytes)?;
    require(saved_hands.len() == setup.players().into(), "it has another number of players")?;
    require(draws <= Game::MAX_DRAWS, "it has too many draws")?;

    let mut ids: Vec<u8> = saved_hands.iter().flatten().chain(&pile).copied().collect();
    let fresh = Game::new(setup, 0);
    let held = fresh.hands.iter().flat_map(CardRow::ids);
    let mut dealt: Vec<u8> =
        held.chain(fresh.pile.ids()).chain(fresh.aside.map(Card::id)).collect();
    // The card that was set aside is the one that is nowhere else.
    let aside = dealt.iter().find(|id| setup.sets_aside() && !ids.contains(id)).copied();
    ids.extend(aside);
    ids.sort_unstable();
    dealt.sort_unstable();
    require(
        ids == dealt && aside.is_some() == setup.sets_aside(),
        "its cards are not those dealt",
    )?;

    let cards = |ids: &[u8]| ids.iter().filter_map(|&id| Card::new(id)).collect::<Vec<_>>();
    let mut game = Game {
        hands: [CardRow::EMPTY; MAX_SEATS],
        pile: CardRow::EMPTY,
        aside: aside.and_then(Card::new),
        drawer,
        draws,
        stalemate,
        ..fresh
    };
    for pair in cards(&pile).chunks(2) {
        require(
            matches!(pair, [a, b] if setup.pairing().allows(*a, *b)),
            "its pile is not all pairs",
        )?;
        for &card in pair {
            game.pile.push(card);
        }
    }
    for (hand, ids) in game.hands.iter_mut().zip(&saved_hands) {
        let has_no_pair = Hand::new(cards(ids))
            .is_ok_and(|hand| pairs_of(hand.slots(), setup.pairing()).next().is_none());
        require(has_no_pair, "a hand holds a pair")?;
        for card in cards(ids) {
            hand.push(card);
        }
    }
    let is_in = drawer < setup.players() && game.ring().at_or_after(drawer) == drawer;
    require(is_in, "the seat to draw is out")?;
    Ok(game)
}
