//! Which special set off which, and where flyers landed.

use super::MOST_TOLD;
use crate::frame::{self, Blast, BlastKind, Flight, Trigger};
use crate::pages::captions::facts::MoveFacts;
use crate::pages::captions::words::{Noun, cell_name, listed};

/// A clause for the flyers, and one for each thing that set off blasts.
pub(super) fn clauses(facts: &MoveFacts<'_>, wave: &frame::Wave) -> Vec<String> {
    let is_landing = |blast: &&Blast| {
        matches!((blast.trigger, blast.kind), (Trigger::Flight(_), BlastKind::Cell))
    };
    let mut by_cause: Vec<(Trigger, Vec<&Blast>)> = Vec::new();
    for blast in wave.blasts.iter().filter(|blast| !is_landing(blast)) {
        match by_cause.iter_mut().find(|(cause, _)| *cause == blast.trigger) {
            Some((_, fired)) => fired.push(blast),
            None => by_cause.push((blast.trigger, vec![blast])),
        }
    }
    let untold = by_cause.split_off(by_cause.len().min(MOST_TOLD));
    let mut told = Vec::from_iter(landings(&wave.flights));
    for (cause, fired) in by_cause {
        let clause = setting_off(facts, wave, cause, &fired);
        // A special that has just been named is not named again.
        match (told.last_mut(), clause.split_once(" set off ")) {
            (Some(last), Some((special, others))) if last.ends_with(&format!("off {special}")) => {
                *last += &format!(", which set off {others}");
            }
            _ => told.push(clause),
        }
    }
    if !untold.is_empty() {
        let count = untold.iter().map(|(_, fired)| fired.len()).sum();
        told.push(format!("{} followed", Noun::new("more blast").counted(count)));
    }
    told
}

fn landings(flights: &[Flight]) -> Option<String> {
    let flyers = Noun::new("flyer").counted(flights.len());
    match flights {
        [] => None,
        [Flight { from, to, .. }] => {
            Some(format!("the flyer from {} landed on {}", cell_name(*from), cell_name(*to)))
        }
        _ if flights.len() > MOST_TOLD => Some(format!("{flyers} landed")),
        _ => {
            let cells: Vec<_> = flights.iter().map(|flight| cell_name(flight.to)).collect();
            Some(format!("{flyers} landed on {}", listed(&cells)))
        }
    }
}

fn setting_off(
    facts: &MoveFacts<'_>,
    wave: &frame::Wave,
    cause: Trigger,
    fired: &[&Blast],
) -> String {
    let sources = match fired {
        [_] | [_, _] => listed(&fired.iter().map(|b| source(facts, b)).collect::<Vec<_>>()),
        _ if cause == Trigger::Element => Noun::new("blocker").counted(fired.len()),
        _ => Noun::new("special").counted(fired.len()),
    };
    let by_player = if cause == Trigger::Tap { "the tap" } else { "the swap" };
    match (cause, fired) {
        (Trigger::Armed, _) => format!("{sources} went off again"),
        (Trigger::Booster, _) => format!("the hammer struck {sources}"),
        (Trigger::Swap | Trigger::Tap, [blast]) if blast.kind == BlastKind::TakeOff => {
            format!("the flyer at {} took off", cell_name(blast.source))
        }
        (Trigger::Swap | Trigger::Tap, [blast]) => format!("{by_player} {}", reach(blast)),
        (Trigger::Swap | Trigger::Tap, _) => format!("{by_player} set off {sources}"),
        (Trigger::Flight(_) | Trigger::Element, [blast]) => format!("{sources} {}", reach(blast)),
        (Trigger::Match(_), _) => format!("the match set off {sources}"),
        (Trigger::Blast(index), _) => {
            format!("{} set off {sources}", source(facts, &wave.blasts[index]))
        }
        (Trigger::Bonus | Trigger::Flight(_) | Trigger::Element, _) => {
            format!("{sources} went off")
        }
    }
}

/// What a blast comes from. That is not the piece that a flyer lands on, nor one that has fallen
/// into a blocker's place.
fn source(facts: &MoveFacts<'_>, blast: &Blast) -> String {
    let at = cell_name(blast.source);
    match (blast.trigger, blast.piece) {
        (Trigger::Flight(_), _) => format!("the flyer on {at}"),
        (Trigger::Element, _) => format!("the blocker at {at}"),
        (_, Some(piece)) => format!("the {} at {at}", facts.noun(piece.entry)),
        (_, None) => at,
    }
}

/// What a blast did.
fn reach(blast: &Blast) -> String {
    let cells = Noun::new("cell").counted(blast.cells.len());
    match blast.kind {
        BlastKind::Row => format!("blasted row {}", blast.source.row),
        BlastKind::Column => format!("blasted column {}", blast.source.column),
        BlastKind::Cross => format!("blasted a cross of {cells}"),
        BlastKind::Color if blast.cells.len() == 1 => "fired the colour bomb".into(),
        BlastKind::Color => format!("fired the colour bomb, which reached {cells}"),
        BlastKind::Board => "blasted the whole board".into(),
        _ => format!("blasted {cells}"),
    }
}
