//! Old Maid in words.

use popcade_pages::{Caption, Story};

use super::facts::MoveFacts;
use super::plain;
use super::words::{Noun, listed, plural, summary};
use crate::maid::Card;
use crate::table::{Motion, Place, Table};

const RANKS: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];

/// `seat` is told only of cards that it may see.
pub(super) fn story(facts: &MoveFacts<'_>, seat: Option<u8>) -> Story {
    let discarded = facts.by_verb("discard", facts.whole());
    if facts.frame.number == 0 {
        let pairs = Noun::new("pair").counted(discarded.len() / 2);
        let text = format!("The cards were dealt, and the seats discarded {pairs}");
        let captions = vec![Caption::new(facts.whole().end, text)];
        return Story { label: "opening".into(), lead: "The cards are dealt".into(), captions };
    }
    let [drawn @ Motion { from: Some(giver), to: Some(drawer), .. }] =
        facts.by_verb("draw", facts.whole())[..]
    else {
        return plain::story(facts);
    };
    let seats = [drawer, giver].map(|place| place.slot.lane);
    let is_seen = !discarded.is_empty() || seat.is_none_or(|seat| seats.contains(&seat.into()));
    let name = if is_seen { card_words(card(facts, &drawn)) } else { "a card".into() };
    let lead = format!("Seat {} drew {name} from seat {}", seats[0], seats[1]);
    let rank = discarded.first().and_then(|motion| card(facts, motion)?.rank());
    let done = match rank {
        Some(rank) => format!("{lead} and discarded the {}", plural(RANKS[usize::from(rank)])),
        None => lead.clone(),
    };
    let gone_out = going_out(facts.after(), [giver, drawer]);
    let mut last = Caption::new(facts.whole().end, summary(&done, "", gone_out));
    last.cells = facts.last_places(&[&discarded[..], &[drawn]].concat());
    Story { label: lead.replacen("Seat", "seat", 1), lead, captions: vec![last] }
}

fn card(facts: &MoveFacts<'_>, motion: &Motion) -> Option<Card> {
    facts.legend().piece(motion.piece)?.name.parse().ok()
}

pub(super) fn card_words(card: Option<Card>) -> String {
    match card {
        Some(Card::JOKER) => "the joker".into(),
        Some(card) => card.to_string(),
        None => "a card".into(),
    }
}

/// Which of the hands that hold the two `places` are empty. A hand closes up to its first slot.
fn going_out(table: &Table, places: [Place; 2]) -> Option<String> {
    let is_out = |place: &Place| table.get(place.grid.at(place.slot.lane, 0)).is_none();
    let seats = places.into_iter().filter(is_out).map(|place| format!("seat {}", place.slot.lane));
    let seats: Vec<_> = seats.collect();
    (!seats.is_empty()).then(|| format!("{} went out", listed(&seats)))
}
