//! Puyo in words. Columns count from 1, as in placements.

use popcade_pages::{Caption, Story};

use super::facts::{MoveFacts, Wave};
use super::plain;
use super::words::{Noun, clauses, grouped, listed, points, summary};
use crate::table::Motion;

pub(super) fn story(facts: &MoveFacts<'_>) -> Story {
    let placed = facts.by_verb("place", facts.whole());
    let lead = if facts.frame.number == 0 { "The opening".into() } else { lead(facts, &placed) };
    let waves = facts.waves();
    let links = (1..).zip(&waves).map(|(number, wave)| {
        let softened = facts.by_verb("soften", wave.events.clone());
        let happenings = [popped(facts, wave), softening(softened.len())];
        let mut caption = plain::wave_caption(facts, wave, format!("Chain {number}"), happenings);
        caption.area.extend(softened.iter().filter_map(|motion| motion.to));
        caption
    });
    let mut captions: Vec<_> = links.collect();
    let result = match &captions[..] {
        [] => String::new(),
        [only] => only.text.clone(),
        all => {
            let gain = facts.gain("score", facts.whole());
            clauses([format!("{}-chain", all.len()), points(gain)])
        }
    };
    let mut last = Caption::new(facts.whole().end, summary(&lead, &result, aftermath(facts)));
    last.cells = facts.last_places(&placed);
    captions.push(last);
    Story { label: plain::label(facts), lead, captions }
}

pub(super) fn lead(facts: &MoveFacts<'_>, placed: &[Motion]) -> String {
    let column = |motion: &Motion| motion.to.map_or(0, |place| place.slot.lane + 1);
    let color = |motion: &Motion| facts.noun(motion.piece);
    match placed {
        [a, b] if column(a) != column(b) => {
            let [x, y] = [a, b].map(column);
            format!("Placed {} in column {x} and {} in column {y}", color(a), color(b))
        }
        [a, b] => format!("Placed {} and {} in column {}", color(a), color(b), column(a)),
        [a] => format!("Placed {} in column {}; the other puyo was lost", color(a), column(a)),
        _ => "No pair was placed".into(),
    }
}

/// Such as `four greens and five reds`, and then any garbage.
pub(super) fn popped(facts: &MoveFacts<'_>, wave: &Wave<'_>) -> String {
    let leaving = facts.leaving(wave.events.clone());
    if !wave.has_causes() {
        return facts.count_kinds(&leaving).to_string();
    }
    let groups = wave.causes.matches.iter().filter_map(|group| {
        Some(facts.noun(group.pieces.first()?.piece.entry).counted(group.pieces.len()))
    });
    let groups = listed(&groups.collect::<Vec<_>>());
    let garbage = facts.count_kinds(leaving.iter().filter(|m| !facts.noun(m.piece).is_color()));
    garbage.after(&format!("{groups} with")).unwrap_or(groups)
}

fn softening(count: usize) -> String {
    if count == 0 {
        return String::new();
    }
    format!("softened {}", Noun::of_piece("hard_garbage").counted(count))
}

fn aftermath(facts: &MoveFacts<'_>) -> impl Iterator<Item = String> {
    let sent = facts.gain("garbage_sent", facts.whole());
    let emptied = |index| facts.gain("all_clear", index..index + 1) > 0;
    let sentences = [
        facts.whole().any(emptied).then(|| "all clear".into()),
        (sent > 0).then(|| format!("sent {} garbage", grouped(sent))),
        facts.count_kinds(&facts.by_verb("drop", facts.whole())).after("down came"),
    ];
    sentences.into_iter().flatten()
}
