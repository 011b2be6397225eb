//! Puyo in words. Columns count from 1, as in placements.

use popcade_pages::{Caption, Story};

use super::account::{Account, Wave};
use super::plain;
use super::words::{Noun, clauses, grouped, listed, points, summary};
use crate::table::Motion;

pub(super) fn story(account: &Account<'_>) -> Story {
    let placed = account.by_verb("place", account.whole());
    let lead =
        if account.frame.number == 0 { "The opening".into() } else { lead(account, &placed) };
    let waves = account.waves();
    let links = (1..).zip(&waves).map(|(number, wave)| {
        let softened = account.by_verb("soften", wave.events.clone());
        let happenings = [popped(account, wave), softening(softened.len())];
        let mut caption = plain::wave_caption(account, wave, format!("Chain {number}"), happenings);
        caption.area.extend(softened.iter().filter_map(|motion| motion.to));
        caption
    });
    let mut captions: Vec<_> = links.collect();
    let result = match &captions[..] {
        [] => String::new(),
        [only] => only.text.clone(),
        all => {
            let gain = account.gain("score", account.whole());
            clauses([format!("{}-chain", all.len()), points(gain)])
        }
    };
    let mut last = Caption::new(account.whole().end, summary(&lead, &result, aftermath(account)));
    last.cells = account.last_places(&placed);
    captions.push(last);
    Story { label: plain::label(account), lead, captions }
}

pub(super) fn lead(account: &Account<'_>, placed: &[Motion]) -> String {
    let column = |motion: &Motion| motion.to.map_or(0, |place| place.slot.lane + 1);
    let color = |motion: &Motion| account.noun(motion.piece);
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
pub(super) fn popped(account: &Account<'_>, wave: &Wave<'_>) -> String {
    let leaving = account.leaving(wave.events.clone());
    if !wave.has_causes() {
        return account.tally(&leaving).to_string();
    }
    let groups = wave.causes.matches.iter().filter_map(|group| {
        Some(account.noun(group.pieces.first()?.piece.entry).counted(group.pieces.len()))
    });
    let groups = listed(&groups.collect::<Vec<_>>());
    let garbage = account.tally(leaving.iter().filter(|m| !account.noun(m.piece).is_color()));
    garbage.after(&format!("{groups} with")).unwrap_or(groups)
}

fn softening(count: usize) -> String {
    if count == 0 {
        return String::new();
    }
    format!("softened {}", Noun::of_piece("hard_garbage").counted(count))
}

fn aftermath(account: &Account<'_>) -> impl Iterator<Item = String> {
    let sent = account.gain("garbage_sent", account.whole());
    let emptied = |index| account.gain("all_clear", index..index + 1) > 0;
    let sentences = [
        account.whole().any(emptied).then(|| "all clear".into()),
        (sent > 0).then(|| format!("sent {} garbage", grouped(sent))),
        account.tally(&account.by_verb("drop", account.whole())).after("down came"),
    ];
    sentences.into_iter().flatten()
}
