//! What blockers did by themselves.

use super::MOST_TOLD;
use crate::frame::{Reaction, ReactionKind};
use crate::pages::captions::facts::{MoveFacts, Wave};
use crate::pages::captions::words::{Noun, cell_name};
use crate::table::{Motion, Place};

/// A clause for each kind of deed of each kind of blocker.
pub(super) fn clauses(facts: &MoveFacts<'_>, wave: &Wave<'_>) -> Vec<String> {
    let mut alike: Vec<(Noun, Vec<&Reaction>)> = Vec::new();
    for reaction in &wave.causes.reactions {
        let noun = blocker(facts, wave, reaction);
        match alike.iter_mut().find(|(known, all)| *known == noun && all[0].kind == reaction.kind) {
            Some((_, all)) => all.push(reaction),
            None => alike.push((noun, vec![reaction])),
        }
    }
    let clause = |(noun, reactions): (Noun, Vec<&Reaction>)| {
        let mut sources: Vec<_> = reactions.iter().map(|reaction| reaction.source).collect();
        sources.dedup();
        let subject = match sources[..] {
            [only] => format!("the {noun} at {}", cell_name(only)),
            _ => noun.counted(sources.len()),
        };
        Some(format!("{subject} {}", deed(facts, wave, &reactions)?))
    };
    alike.into_iter().filter_map(clause).take(MOST_TOLD).collect()
}

/// What stood at the reaction's source as the wave began, or else had come there by its end.
fn blocker(facts: &MoveFacts<'_>, wave: &Wave<'_>, reaction: &Reaction) -> Noun {
    let standing = |event| facts.piece_at(facts.place(reaction.source)?, event);
    let mut pieces = [wave.events.start, wave.events.end].into_iter().filter_map(standing);
    let element = pieces.find(|&piece| facts.is_element(piece));
    element.map_or(Noun::new("blocker"), |piece| facts.noun(piece))
}

/// `reactions` are all of one kind.
fn deed(facts: &MoveFacts<'_>, wave: &Wave<'_>, reactions: &[&Reaction]) -> Option<String> {
    let cells = reactions.iter().flat_map(|reaction| &reaction.cells);
    let places: Vec<Place> = cells.filter_map(|&cell| facts.place(cell)).collect();
    let changed = |verb| {
        let motions = facts.by_verb(verb, wave.events.clone()).into_iter();
        motions.filter(|m| m.to.is_some_and(|to| places.contains(&to))).collect::<Vec<Motion>>()
    };
    let is_own_cell = |reaction: &&Reaction| reaction.cells.contains(&reaction.source);
    match reactions[0].kind {
        ReactionKind::Put => {
            let verb = if reactions.iter().all(is_own_cell) { "gave way to" } else { "put out" };
            facts.count_kinds(&[changed("put"), changed("replace")].concat()).after(verb)
        }
        ReactionKind::Paint => Some(format!("painted {}", Noun::new("tile").counted(places.len()))),
        ReactionKind::Count => Some(format!("added {} to a goal", reactions.len())),
        ReactionKind::Blast => Some("called for a blast".into()),
        // One that heals as it is hit, like a mailbox, is never seen hurt.
        ReactionKind::Heal => {
            let acts = |other: &Reaction| {
                other.source == reactions[0].source && other.kind != ReactionKind::Heal
            };
            (!wave.causes.reactions.iter().any(acts)).then(|| "healed".into())
        }
        ReactionKind::Step => Some("moved on".into()),
        _ => None,
    }
}
