//! The deal, and the discards before the first draw.

use popcade_core::{Effect, Event, Rng, Sink, Slot, SlotSet};

use super::{CardRow, Game, MAX_SEATS, emit_compaction};
use crate::Rules;
use crate::maid::hand::pairs_of;
use crate::maid::legend::{DEAL, SET_ASIDE, piece};
use crate::maid::setup::Deal;
use crate::maid::stalemate::StalemateDetector;
use crate::maid::{Card, Hand, Setup};

type Slots = [Option<Card>; Hand::MAX_SLOTS];

pub(super) fn deal(setup: &Setup, seed: u64, sink: &mut dyn Sink) -> Game {
    let Dealt { hands, aside } = Dealt::new(setup, seed);
    let hands = &hands[..setup.players().into()];
    let depth = setup.legend().grids()[0].depth;
    if sink.listens() {
        if let Some(card) = aside {
            let slots = SlotSet::of(1, [Slot::new(0, 0)]);
            let effect = Effect::Enter { slots: slots.as_slots(), pieces: &[piece(card)] };
            sink.event(Event::new(SET_ASIDE, effect));
        }
        for round in 0..depth {
            emit_round(hands, round, depth, sink);
        }
    }
    let mut game = Game {
        setup: setup.clone(),
        hands: [CardRow::EMPTY; MAX_SEATS],
        pile: CardRow::EMPTY,
        aside,
        drawer: 0,
        draws: 0,
        stalemate: StalemateDetector::new(),
    };
    for (seat, mut hand) in (0..).zip(hands.iter().copied()) {
        let hand = &mut hand[..depth.into()];
        for slots in pairs_of(hand, setup.pairing()) {
            let cards = slots.map(|slot| hand[slot].take().expect("a pair is two cards"));
            game.discard(seat, slots, cards, sink);
        }
        if sink.listens() {
            emit_compaction(seat, (0..hand.len()).filter(|&slot| hand[slot].is_some()), sink);
        }
        for &card in hand.iter().flatten() {
            game.hands[usize::from(seat)].push(card);
        }
    }
    game.drawer = game.ring().at_or_after(setup.first());
    game
}

struct Dealt {
    hands: [Slots; MAX_SEATS],
    aside: Option<Card>,
}

impl Dealt {
    fn new(setup: &Setup, seed: u64) -> Dealt {
        let mut dealt = Dealt { hands: [[None; Hand::MAX_SLOTS]; MAX_SEATS], aside: None };
        match setup.deal() {
            Deal::Shuffled(cards) => {
                let mut deck = [Card::JOKER; Card::COUNT];
                let deck = &mut deck[..cards.len()];
                deck.copy_from_slice(cards);
                Rng::new(seed).shuffle(deck);
                dealt.deal_round_the_table(deck, setup);
            }
            Deal::Deck(deck) => dealt.deal_round_the_table(deck, setup),
            Deal::Hands(given) => {
                for (hand, given) in dealt.hands.iter_mut().zip(given) {
                    hand[..given.slots().len()].copy_from_slice(given.slots());
                }
            }
        }
        dealt
    }

    fn deal_round_the_table(&mut self, deck: &[Card], setup: &Setup) {
        let (deck, aside) = deck.split_at(deck.len() - usize::from(setup.sets_aside()));
        self.aside = aside.first().copied();
        for (slot, round) in deck.chunks(setup.players().into()).enumerate() {
            for (hand, &card) in self.hands.iter_mut().zip(round) {
                hand[slot] = Some(card);
            }
        }
    }
}

/// Emits the cards that go to slot `round` of each hand.
fn emit_round(hands: &[Slots], round: u16, depth: u16, sink: &mut dyn Sink) {
    let card = |(seat, hand): (u16, &Slots)| {
        Some((Slot::new(seat, round), piece(hand[usize::from(round)]?)))
    };
    let (slots, pieces): (Vec<_>, Vec<_>) = (0..).zip(hands).filter_map(card).unzip();
    if !pieces.is_empty() {
        let slots = SlotSet::of(depth, slots);
        sink.event(Event::new(DEAL, Effect::Enter { slots: slots.as_slots(), pieces: &pieces }));
    }
}
