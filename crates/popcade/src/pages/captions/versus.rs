//! A match of Puyo in words. A move is one seat's decision, and then all that happens on both
//! fields until the next.

use popcade_pages::{Caption, Story, Versus};

use super::facts::{MoveFacts, Wave};
use super::puyo;
use super::words::{capitalized, clauses, grouped, points, signed};
use crate::Outcome;
use crate::table::{Motion, VerbInfo};
use crate::versus::{FRAMES_PER_SECOND, Game, Setup};

const SEATS: [u8; 2] = [0, 1];

/// `viewer` is the seat that is told, who must not learn of the other's move before it lands.
pub(super) fn story(facts: &MoveFacts<'_>, viewer: Option<u8>) -> Story {
    let frame = facts.frame;
    let (label, lead) = match frame.seat.zip(frame.played) {
        None if frame.number == 0 => ("opening".into(), "The opening".into()),
        None => ("move".into(), "A move".into()),
        Some((seat, _)) if viewer.is_some_and(|viewer| viewer != seat) => {
            ("the opponent's move".into(), "The opponent is placing a pair".into())
        }
        Some((seat, mv)) => {
            let seconds = total(facts, "frame", 0) / i64::from(FRAMES_PER_SECOND);
            let who = name(seat, viewer);
            let label = format!("{}:{:02} · {who}: {mv}", seconds / 60, seconds % 60);
            (label, format!("{} chose {mv}", capitalized(&who)))
        }
    };
    let waves = facts.waves().into_iter();
    let mut captions: Vec<_> = waves.filter_map(|wave| step(facts, wave, viewer)).collect();
    let placed = facts.by_verb("place", facts.whole());
    let landings = SEATS.into_iter().filter_map(|seat| {
        let placed = of_seat(&placed, seat);
        let words = puyo::lead(facts, &placed);
        let words = words.strip_prefix("Placed")?;
        Some(format!("{} placed{words}", capitalized(&name(seat, viewer))))
    });
    let last_step = captions.last().map(|caption| format!("{}: {}", caption.title, caption.text));
    let aftermath = SEATS.into_iter().flat_map(|seat| aftermath(facts, seat, viewer));
    // There is room for only what matters most.
    let mut sentences: Vec<_> = last_step.into_iter().chain(aftermath).collect();
    if sentences.is_empty() {
        sentences.extend(landings);
    }
    if sentences.is_empty() {
        sentences.push(lead.clone());
    }
    let mut last = Caption::new(facts.whole().end, sentences.join(". "));
    last.cells = facts.last_places(&placed);
    captions.push(last);
    Story { label, lead, captions }
}

/// The caption for one step of one seat's chain.
fn step(facts: &MoveFacts<'_>, wave: Wave<'_>, viewer: Option<u8>) -> Option<Caption> {
    let moves_clock = |&index: &usize| facts.verb_at(index).is_some_and(VerbInfo::moves_clock);
    // Garbage is offset after the steps of both seats, and so perhaps in the other's wave.
    let frame_end = (wave.at..facts.whole().end).find(moves_clock).unwrap_or(facts.whole().end);
    let on_frame = wave.events.start..frame_end;
    let wave = Wave { events: wave.events.start..wave.events.end.min(frame_end), ..wave };
    let leaving = facts.by_verb("pop", wave.events.clone());
    let seat = seat_of(leaving.first()?)?;
    let gain = |counter: &str| facts.gain(&format!("{counter}_{seat}"), on_frame.clone());
    let score = gain("score");
    let offset = gain("pending").saturating_add(gain("committed")).saturating_neg();
    let garbage = match (gain("made"), offset) {
        (..=0, _) => String::new(),
        (made, ..=0) => format!("made {} garbage", grouped(made)),
        (made, offset) => format!("made {} garbage and offset {}", grouped(made), grouped(offset)),
    };
    let text = clauses([puyo::popped(facts, &wave), points(score), garbage]);
    let number = total(facts, &format!("chain_{seat}"), frame_end);
    let title = format!("{}, chain {number}", capitalized(&name(seat, viewer)));
    let cells = leaving.iter().filter_map(|motion| motion.from).collect();
    Some(Caption { title, points: signed(score), cells, ..Caption::new(wave.at, text) })
}

fn aftermath(facts: &MoveFacts<'_>, seat: u8, viewer: Option<u8>) -> impl Iterator<Item = String> {
    let who = name(seat, viewer);
    let all_clear = format!("all_clear_{seat}");
    let is_emptied = facts.whole().any(|index| facts.gain(&all_clear, index..index + 1) > 0);
    let fallen = facts.gain(&format!("fallen_{seat}"), facts.whole());
    let sentences = [
        is_emptied.then(|| format!("All clear for {who}")),
        (fallen > 0).then(|| format!("{} garbage fell on {who}", grouped(fallen))),
    ];
    sentences.into_iter().flatten()
}

/// The counter called `name`, once `events` events have happened.
fn total(facts: &MoveFacts<'_>, name: &str, events: usize) -> i64 {
    let before = facts.legend().find_counter(name).map_or(0, |id| facts.before.counter(id));
    before.saturating_add(facts.gain(name, 0..events))
}

/// Each seat has two grids: its field and its queue.
fn seat_of(motion: &Motion) -> Option<u8> {
    Some(motion.to.or(motion.from)?.grid.0 / 2)
}

fn of_seat(motions: &[Motion], seat: u8) -> Vec<Motion> {
    motions.iter().filter(|motion| seat_of(motion) == Some(seat)).copied().collect()
}

fn name(seat: u8, viewer: Option<u8>) -> String {
    match viewer {
        None => format!("seat {seat}"),
        Some(viewer) if viewer == seat => "you".into(),
        Some(_) => "the opponent".into(),
    }
}

pub(super) fn outcome(outcome: Outcome, viewer: Option<u8>) -> String {
    match outcome {
        Outcome::Loser(seat @ (0 | 1)) => format!("{} won", name(1 - seat, viewer)),
        Outcome::Stalemate => "a draw".into(),
        other => other.to_string(),
    }
}

pub(super) fn ending(end: Outcome, game: Option<&Game>, viewer: Option<u8>) -> String {
    let words = outcome(end, viewer);
    match (end, game) {
        (Outcome::Loser(seat), _) if viewer == Some(seat) => {
            format!("{words}: your third column filled up")
        }
        (Outcome::Loser(seat), _) => {
            format!("{words}: {}'s third column filled up", name(seat, viewer))
        }
        (Outcome::Stalemate, Some(game)) if SEATS.iter().all(|&s| game.side(s).field.is_dead()) => {
            format!("{words}: both third columns filled up")
        }
        (Outcome::Stalemate, Some(_)) => format!("{words}: time ran out"),
        _ => words,
    }
}

pub(super) fn scoreboard(setup: &Setup, outcome: Option<Outcome>, viewer: Option<u8>) -> Versus {
    Versus {
        names: SEATS.map(|seat| capitalized(name(seat, viewer).trim_start_matches("the "))),
        margin_frame: setup.margin_time() * FRAMES_PER_SECOND,
        is_over: outcome.is_some(),
        loser: if let Some(Outcome::Loser(seat)) = outcome { Some(seat) } else { None },
    }
}
