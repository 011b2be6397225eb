//! Words for any game at all, from its events alone.

use std::ops::Range;

use popcade_pages::{Caption, Story};

use super::facts::{MoveFacts, Wave};
use super::words::{Noun, capitalized, clauses, points, signed, summary};
use crate::table::{EffectKind, Visibility};

pub(super) fn story(facts: &MoveFacts<'_>) -> Story {
    let label = label(facts);
    let lead = capitalized(&label);
    let waves = facts.waves();
    let mut captions: Vec<_> = (1..)
        .zip(&waves)
        .map(|(number, wave)| {
            let cleared = facts.count_kinds(&facts.leaving(wave.events.clone())).after("cleared");
            wave_caption(facts, wave, format!("Wave {number}"), cleared)
        })
        .collect();
    let result = match &captions[..] {
        [only] => only.text.clone(),
        _ => cascade(facts, waves.len(), facts.whole()),
    };
    let mut last = Caption::new(facts.whole().end, summary(&lead, &result, []));
    if let Some(deed) = first_deed(facts).filter(|_| facts.frame.number > 0) {
        let motions = facts.motions(deed..deed + 1).iter();
        last.cells = motions.filter_map(|motion| motion.to.or(motion.from)).collect();
    }
    captions.push(last);
    Story { label, lead, captions }
}

/// A move as a script would give it, after its first verb and, if there are several, its seat.
pub(super) fn label(facts: &MoveFacts<'_>) -> String {
    let frame = facts.frame;
    if frame.number == 0 {
        return "opening".into();
    }
    let verb = first_deed(facts).and_then(|deed| facts.verb_at(deed));
    let verb = verb.map_or("move", |verb| &verb.name);
    let words = match frame.played.map(|mv| mv.to_string()) {
        Some(mv) if mv.starts_with(char::is_alphabetic) => mv,
        Some(mv) => format!("{verb} {mv}"),
        None => verb.into(),
    };
    let has_seats = facts.legend().grids().iter().any(|g| g.visibility == Visibility::Owner);
    match frame.seat.filter(|&seat| has_seats || seat > 0) {
        Some(seat) => format!("seat {seat}: {words}"),
        None => words,
    }
}

/// The first event that does more than count.
fn first_deed(facts: &MoveFacts<'_>) -> Option<usize> {
    facts.frame.events.iter().position(|event| event.effect.kind() != EffectKind::Count)
}

/// A wave's caption: what happens and its points. Its matches are marked, and all else that leaves.
pub(super) fn wave_caption(
    facts: &MoveFacts<'_>,
    wave: &Wave<'_>,
    title: String,
    happenings: impl IntoIterator<Item = String>,
) -> Caption {
    let gain = facts.gain("score", wave.events.clone());
    let text = clauses(happenings.into_iter().chain([points(gain)]));
    let mut caption = Caption { title, points: signed(gain), ..Caption::new(wave.at, text) };
    // What leaves later may have fallen first, and so is not yet where it leaves from.
    let moves_pieces = |&index: &usize| {
        let effect = facts.verb_at(index).map(|verb| verb.effect);
        matches!(effect, Some(EffectKind::Shift | EffectKind::Carry))
    };
    let end = wave.events.clone().find(moves_pieces).unwrap_or(wave.events.end);
    let leaving = facts.leaving(wave.events.start..end).into_iter().filter_map(|m| m.from);
    if wave.has_causes() {
        let matched = wave.causes.matches.iter().flat_map(|group| &group.pieces);
        caption.cells = matched.filter_map(|placed| facts.place(placed.cell)).collect();
        caption.area = leaving.collect();
    } else {
        caption.cells = leaving.collect();
    }
    caption
}

/// Such as `three waves, 640 points`.
pub(super) fn cascade(facts: &MoveFacts<'_>, waves: usize, events: Range<usize>) -> String {
    let waves = (waves > 0).then(|| Noun::new("wave").counted(waves));
    clauses(waves.into_iter().chain([points(facts.gain("score", events))]))
}
