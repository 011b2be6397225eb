//! The engine.

mod opening;
mod saved;

use std::fmt;
use std::sync::Arc;

use popcade_core::{Cause, Effect, Event, Outcome, Place, Sink, SlotSet, Table, Trip};

use super::legend::{ASIDE, COMPACT, DISCARD, DRAW, HANDS, PILE, piece};
use super::setup::FIRST_MAX_PLAYERS;
use super::stalemate::StalemateDetector;
use super::{Card, Pairing, Ring, Setup};
use crate::engine::Sealed;
use crate::text::{Excerpt, narrow_char};
use crate::{Engine, Refusal, RefusalKind, RestoreError, Rules, TextError, View};

/// A card of each kind, and the joker.
const MAX_HELD: usize = Pairing::MAX_KINDS + 1;
const MAX_SEATS: usize = Setup::MAX_PLAYERS as usize;

/// A game of Old Maid.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    hands: [CardRow<MAX_HELD>; MAX_SEATS],
    pile: CardRow<{ Card::COUNT }>,
    aside: Option<Card>,
    drawer: u8,
    draws: u32,
    stalemate: StalemateDetector<Position>,
}

/// The drawer, and the ids in each hand.
type Position = (u8, Vec<Vec<u8>>);

/// A draw: which card to take, by its slot in the neighbour's hand, from 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    slot: u8,
}

impl Move {
    /// The draw of the card in `slot`.
    pub const fn draw(slot: u8) -> Move {
        Move { slot }
    }

    /// The slot drawn from.
    pub const fn slot(self) -> u8 {
        self.slot
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.slot.to_string())
    }
}

impl Game {
    /// The number of draws at which a game ends as stuck.
    pub const MAX_DRAWS: u32 = 10_000;

    /// The cards of `seat`, from the left; none if it is out or there is no such seat.
    pub fn hand(&self, seat: u8) -> &[Card] {
        self.hands.get(usize::from(seat)).map_or(&[], CardRow::cards)
    }

    /// The cards discarded so far, pair after pair.
    pub fn pile(&self) -> &[Card] {
        self.pile.cards()
    }

    /// The card that was set aside unseen, if the setup has one. No player may know it.
    pub fn aside(&self) -> Option<Card> {
        self.aside
    }

    /// The seat that the next card is drawn from, unless the game is over.
    #[inline]
    pub fn giver(&self) -> Option<u8> {
        self.outcome().is_none().then(|| self.ring().giver(self.drawer, self.setup.draw_from()))
    }

    #[inline]
    fn ring(&self) -> Ring {
        Ring::new(self.hands.iter().map(|hand| hand.len > 0))
    }

    fn position(hands: &[CardRow<MAX_HELD>], drawer: u8) -> Position {
        (drawer, hands.iter().map(CardRow::ids).collect())
    }

    /// Discards the cards at `slots` of the hand of `seat`, which the caller takes out.
    #[inline]
    fn discard(&mut self, seat: u8, slots: [usize; 2], cards: [Card; 2], sink: &mut dyn Sink) {
        if sink.listens() {
            if sink.wants_causes() {
                self.emit_pair(seat, slots, sink);
            }
            let to = |which| PILE.at(0, u16::from(self.pile.len) + which as u16);
            let trips = [0, 1].map(|which| Trip { from: held(seat, slots[which]), to: to(which) });
            sink.event(Event::new(DISCARD, Effect::Carry { trips: &trips }));
        }
        for card in cards {
            self.pile.push(card);
        }
    }

    #[cold]
    fn emit_pair(&self, seat: u8, slots: [usize; 2], sink: &mut dyn Sink) {
        let depth = self.setup.legend().grids()[usize::from(HANDS.0)].depth;
        let pair = SlotSet::of(depth, slots.map(|slot| held(seat, slot).slot));
        sink.cause(Cause::Match { grid: HANDS, slots: pair.as_slots(), points: 0, made: None });
    }

    /// Takes the card at `slot` out of the hand of `seat`, and closes the gap.
    #[inline]
    fn close_gap(&mut self, seat: u8, slot: usize, sink: &mut dyn Sink) {
        let hand = &mut self.hands[usize::from(seat)];
        if sink.listens() {
            emit_compaction(seat, (0..hand.cards().len()).filter(|&kept| kept != slot), sink);
        }
        hand.remove(slot);
    }
}

fn held(seat: u8, slot: usize) -> Place {
    HANDS.at(seat.into(), slot as u16)
}

/// Emits how the cards in the `kept` slots close up to the left.
fn emit_compaction(seat: u8, kept: impl Iterator<Item = usize>, sink: &mut dyn Sink) {
    let trip = |(to, from)| Trip { from: held(seat, from), to: held(seat, to) };
    let trips: Vec<_> = kept.enumerate().filter(|(to, from)| to != from).map(trip).collect();
    if !trips.is_empty() {
        sink.event(Event::new(COMPACT, Effect::Carry { trips: &trips }));
    }
}

impl Sealed for Game {}

impl Engine for Game {
    type Setup = Setup;
    type Move = Move;

    fn start(setup: &Setup, seed: u64, sink: &mut dyn Sink) -> Game {
        opening::deal(setup, seed, sink)
    }

    fn try_play(&mut self, mv: Move, sink: &mut dyn Sink) -> Result<(), Refusal> {
        if let Some(outcome) = self.outcome() {
            return Err(Refusal::over(outcome));
        }
        let drawer = self.drawer;
        let slot = usize::from(mv.slot);
        let giver = self.ring().giver(drawer, self.setup.draw_from());
        let Some(&card) = self.hand(giver).get(slot) else {
            let last = self.hand(giver).len() - 1;
            let reason = format!("seat {giver} has no card in slot {slot}: its last is {last}");
            return Err(Refusal::new(RefusalKind::NoSuchMove, reason));
        };
        let end = self.hand(drawer).len();
        if sink.listens() {
            let trips = [Trip { from: held(giver, slot), to: held(drawer, end) }];
            sink.event(Event::new(DRAW, Effect::Carry { trips: &trips }));
        }
        self.close_gap(giver, slot, sink);
        let pairing = self.setup.pairing();
        let partner = self.hand(drawer).iter().position(|&other| pairing.allows(other, card));
        match partner {
            Some(partner) => {
                self.discard(drawer, [partner, end], [self.hand(drawer)[partner], card], sink);
                self.close_gap(drawer, partner, sink);
            }
            None => self.hands[usize::from(drawer)].push(card),
        }
        self.drawer = self.ring().after(drawer);
        self.draws += 1;
        // Saves of games of up to six players have always listed six hands in the marked position.
        let listed = &self.hands[..self.setup.players().max(FIRST_MAX_PLAYERS).into()];
        match partner {
            Some(_) => self.stalemate = StalemateDetector::new(),
            None => self.stalemate.note(mv.slot, || Game::position(listed, self.drawer)),
        }
        Ok(())
    }

    fn legal_moves(&self) -> Vec<Move> {
        (0..View::of(self).offered()).map(Move::draw).collect()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.setup.players() == 1 {
            Some(Outcome::Finished)
        } else if !self.ring().plays_on() {
            Some(Outcome::Loser(self.drawer))
        } else if self.stalemate.sees_stalemate() {
            Some(Outcome::Stalemate)
        } else {
            (self.draws >= Game::MAX_DRAWS).then_some(Outcome::Stuck)
        }
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn seat(&self) -> u8 {
        self.drawer
    }

    fn moves_played(&self) -> u32 {
        self.draws
    }

    /// Old Maid keeps no score.
    fn score(&self) -> u64 {
        0
    }

    fn table(&self) -> Table {
        let mut table = Table::new(Arc::clone(self.setup.legend()));
        let hands = (0..).zip(&self.hands).map(|(seat, hand)| (HANDS, seat, hand.cards()));
        for (grid, lane, cards) in hands.chain([(PILE, 0, self.pile())]) {
            for (position, &card) in (0..).zip(cards) {
                table.set(grid.at(lane, position), Some(piece(card)));
            }
        }
        if let Some(card) = self.aside {
            table.set(ASIDE.at(0, 0), Some(piece(card)));
        }
        table
    }

    /// Nothing is left to chance after the deal, so this changes nothing.
    fn reseed(&mut self, _: u64) {}

    fn save(&self) -> Vec<u8> {
        saved::save(self)
    }

    fn restore(setup: &Setup, bytes: &[u8]) -> Result<Game, RestoreError> {
        saved::restore(setup, bytes)
    }

    fn parse_move(_: &Setup, text: &str) -> Result<Move, TextError> {
        let text = Excerpt::limited(text)?;
        let mut words = text.words().peekable();
        words.next_if(|word| word.as_str().eq_ignore_ascii_case("draw"));
        let number = |word: Excerpt<'_>| word.as_str().chars().map(narrow_char).collect::<String>();
        match (words.next().and_then(|word| number(word).parse().ok()), words.next()) {
            (Some(slot), None) => Ok(Move { slot }),
            _ => Err(text
                .error(format!("`{}` is not a draw", text.as_str().trim()))
                .with_help("give the slot of the card to take, from 0 on the left")),
        }
    }

    fn move_code(_: &Setup, mv: Move) -> u32 {
        mv.slot.into()
    }

    fn move_from_code(_: &Setup, code: u32) -> Option<Move> {
        code.try_into().ok().map(Move::draw)
    }
}

impl<'a> View<'a, Game> {
    /// The player's own cards.
    pub fn hand(self) -> &'a [Card] {
        self.game.hand(self.game.drawer)
    }

    /// The number of seats.
    pub fn players(self) -> u8 {
        self.game.setup().players()
    }

    /// How many cards `seat` holds.
    pub fn hand_size(self, seat: u8) -> usize {
        self.game.hand(seat).len()
    }

    /// The seat that the player draws from, unless the game is over.
    pub fn giver(self) -> Option<u8> {
        self.game.giver()
    }

    /// How many cards there are to choose from.
    #[inline]
    pub fn offered(self) -> u8 {
        self.giver().map_or(0, |giver| self.game.hands[usize::from(giver)].len)
    }

    /// The cards discarded so far, pair after pair.
    pub fn pile(self) -> &'a [Card] {
        self.game.pile()
    }
}

/// Up to `N` cards with no gaps.
#[derive(Clone, Copy)]
struct CardRow<const N: usize> {
    cards: [Card; N],
    len: u8,
}

impl<const N: usize> CardRow<N> {
    const EMPTY: CardRow<N> = CardRow { cards: [Card::JOKER; N], len: 0 };

    #[inline]
    fn cards(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }

    fn ids(&self) -> Vec<u8> {
        self.cards().iter().map(|card| card.id()).collect()
    }

    #[inline]
    fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    #[inline]
    fn remove(&mut self, slot: usize) {
        self.cards.copy_within(slot + 1.., slot);
        self.len -= 1;
    }
}

impl<const N: usize> fmt::Debug for CardRow<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}
