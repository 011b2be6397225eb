//! Judges Old Maid from the table alone. It works out ranks and neighbours for itself.

use popcade_core::{
    Effect, EventCursor, GridId, Input, Law, Piece, Place, Referee, Table, Trip, Violation,
};

use super::legend::{ASIDE, COMPACT, DEAL, DISCARD, DRAW, HANDS, PILE, SET_ASIDE, piece};
use super::setup::Deal;
use super::{DrawFrom, Pairing, Setup};

pub(super) struct MaidReferee {
    players: u16,
    draw_from: DrawFrom,
    by_color: bool,
    /// Each place that the deal fills, with its card if nothing is shuffled.
    deal: Vec<(Place, Piece)>,
    is_shuffled: bool,
}

impl MaidReferee {
    pub(super) fn new(setup: &Setup) -> MaidReferee {
        let players = u16::from(setup.players());
        let mut deal = Vec::new();
        match setup.deal() {
            Deal::Shuffled(cards) | Deal::Deck(cards) => {
                let place = |index: u16| HANDS.at(index % players, index / players);
                deal.extend((0..).zip(cards).map(|(index, &card)| (place(index), piece(card))));
            }
            Deal::Hands(hands) => {
                for (seat, hand) in (0..).zip(hands) {
                    let slots = (0..).zip(hand.slots());
                    deal.extend(
                        slots.filter_map(|(at, card)| Some((HANDS.at(seat, at), piece((*card)?)))),
                    );
                }
            }
        }
        if let Some((place, _)) = deal.last_mut().filter(|_| setup.sets_aside()) {
            *place = ASIDE.at(0, 0);
        }
        MaidReferee {
            players,
            draw_from: setup.draw_from(),
            by_color: setup.pairing() == Pairing::Color,
            deal,
            is_shuffled: setup.is_shuffled(),
        }
    }

    /// What a card has in common with its partners. The joker has none.
    fn kind(&self, card: Piece) -> Option<usize> {
        let id = usize::from(card.kind() - 1);
        let is_red = (13..39).contains(&id);
        (id < 52).then_some(2 * (id % 13) + usize::from(self.by_color && is_red))
    }

    fn judge_deal(&self, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        let broken = |detail: String| Err(Law::Conservation.broken(detail));
        while cursor.peek().is_some_and(|event| matches!(event.verb, DEAL | SET_ASIDE)) {
            cursor.advance()?;
        }
        let table = cursor.table();
        let legend = table.legend();
        let mut is_in_deck = [false; 256];
        for (_, card) in &self.deal {
            is_in_deck[usize::from(card.kind())] = true;
        }
        for &(place, due) in &self.deal {
            let Some(card) = table.get(place) else {
                return broken(format!("no card is dealt to {}", legend.place_name(place)));
            };
            let fits =
                if self.is_shuffled { is_in_deck[usize::from(card.kind())] } else { card == due };
            if !fits {
                let place = legend.place_name(place);
                return broken(format!(
                    "the setup does not deal {} to {place}",
                    legend.name_of(card)
                ));
            }
        }
        match table.pieces().count() {
            count if count == self.deal.len() => Ok(()),
            count => broken(format!("{count} cards are dealt, not {}", self.deal.len())),
        }
    }

    fn judge_draw(&self, input: Input, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        let broken = |detail: String| Err(Law::Matches.broken(detail));
        let draw = cursor.peek().filter(|event| event.verb == DRAW).map(|event| event.effect);
        let Some(Effect::Carry { trips: &[Trip { from, to }] }) = draw else {
            return broken("a move must begin with the draw of one card".into());
        };
        let table = cursor.table();
        let seat = u16::from(input.seat);
        let is_in = |seat: &u16| table.lane(HANDS, *seat).iter().any(Option::is_some);
        if !is_in(&seat) {
            return broken(format!("seat {seat} draws, but it is out"));
        }
        let mut others = (1..self.players).map(|step| (seat + step) % self.players).filter(is_in);
        let giver = match self.draw_from {
            DrawFrom::Next => others.next(),
            DrawFrom::Previous => others.next_back(),
        };
        let Some(giver) = giver else { return broken("a card is drawn after the end".into()) };
        if (from.grid, from.slot.lane, from.slot.position.into()) != (HANDS, giver, input.code) {
            let slot = input.code;
            let taken = table.legend().place_name(from);
            return broken(format!("seat {seat} takes {taken}, not slot {slot} of seat {giver}"));
        }
        if to != first_free(table, HANDS, seat) {
            return broken(format!(
                "the card that seat {seat} draws does not go to its hand's end"
            ));
        }
        cursor.advance()
    }

    fn judge_discard(&self, table: &Table, trips: &[Trip]) -> Result<(), Violation> {
        let broken = |detail: String| Err(Law::Matches.broken(detail));
        if trips
            .iter()
            .filter_map(|trip| table.get(trip.from))
            .any(|card| self.kind(card).is_none())
        {
            return broken("the joker is discarded".into());
        }
        let &[a, b] = trips else {
            return broken(format!("a discard is two cards, not {}", trips.len()));
        };
        let left = a.from.min(b.from);
        let right = a.from.max(b.from);
        let from_one_hand =
            left.grid == HANDS && right == HANDS.at(left.slot.lane, right.slot.position);
        if !from_one_hand || a.to.grid != PILE || b.to.grid != PILE {
            return broken("a discard must go from one hand to the pile".into());
        }
        let top = first_free(table, PILE, 0);
        if [a.from, a.to, b.to] != [left, top, PILE.at(0, top.slot.position + 1)] {
            return broken("a pair must go on top of the pile, its left card first".into());
        }
        // An empty slot is for the table to refuse.
        let Some((first, second)) = table.get(left).zip(table.get(right)) else { return Ok(()) };
        let name = |card| table.legend().name_of(card);
        if self.kind(first) != self.kind(second) {
            return broken(format!("{} and {} are not a pair", name(first), name(second)));
        }
        let before = table.lane(HANDS, left.slot.lane).iter().take(right.slot.position.into());
        match before.flatten().find(|&&card| card != first && self.kind(card) == self.kind(first)) {
            Some(&passed) => {
                broken(format!("{} is discarded ahead of {}", name(second), name(passed)))
            }
            None => Ok(()),
        }
    }

    fn judge_hand(&self, table: &Table, seat: u16) -> Result<(), Violation> {
        let broken = |detail: String| Err(Law::Compaction.broken(detail));
        let slots = table.lane(HANDS, seat);
        if let Some(gap) = slots.windows(2).position(|two| two[0].is_none() && two[1].is_some()) {
            return broken(format!("the hand of seat {seat} has a gap at slot {gap}"));
        }
        let mut seen = [None; 26];
        for &card in slots.iter().flatten() {
            if let Some(other) = self.kind(card).and_then(|kind| seen[kind].replace(card)) {
                let [a, b] = [other, card].map(|card| table.legend().name_of(card));
                return broken(format!("seat {seat} still holds the pair {a} {b}"));
            }
        }
        Ok(())
    }
}

impl Referee for MaidReferee {
    fn judge(&self, input: Option<Input>, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        match input {
            None => self.judge_deal(cursor)?,
            Some(input) => self.judge_draw(input, cursor)?,
        }
        while let Some(event) = cursor.peek() {
            match (event.verb, event.effect) {
                (DEAL | SET_ASIDE, _) => {
                    return Err(Law::Conservation.broken("a card is dealt out of turn"));
                }
                (DRAW, _) => return Err(Law::Matches.broken("a card is drawn out of turn")),
                (DISCARD, Effect::Carry { trips }) => self.judge_discard(cursor.table(), trips)?,
                (COMPACT, Effect::Carry { trips }) => judge_compaction(trips)?,
                _ => {}
            }
            cursor.advance()?;
        }
        (0..self.players).try_for_each(|seat| self.judge_hand(cursor.table(), seat))
    }
}

/// The slot after the last card of a lane.
fn first_free(table: &Table, grid: GridId, lane: u16) -> Place {
    let last = table.lane(grid, lane).iter().rposition(Option::is_some);
    grid.at(lane, last.map_or(0, |last| last as u16 + 1))
}

fn judge_compaction(trips: &[Trip]) -> Result<(), Violation> {
    let stays = |&Trip { from, to }: &Trip| {
        from.grid == HANDS && to.grid == HANDS && from.slot.lane == to.slot.lane
    };
    if trips.iter().all(stays) {
        return Ok(());
    }
    Err(Law::Conservation.broken("a card leaves its hand as the hand closes up"))
}
