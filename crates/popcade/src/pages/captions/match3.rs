//! Match-3 in words. Cells are named as in moves.

mod blasts;
mod reactions;

use popcade_pages::{Caption, Story};

use super::facts::{MoveFacts, Wave};
use super::plain;
use super::words::{Noun, NounCounts, capitalized, clauses, listed, points, summary};
use crate::frame::{self, Match, ReactionKind, Trigger};
use crate::match3::{Cell, Mode, Move};
use crate::table::{Motion, Place};

/// A wave's caption tells of no more matches than this, and of no more of each other kind of thing.
const MOST_TOLD: usize = 3;

pub(super) fn story(facts: &MoveFacts<'_>, mode: Mode) -> Story {
    let (lead, cells) = lead(facts);
    let bonus = if mode == Mode::SameGame { last_points(facts) } else { facts.first("bonus") };
    let bonus = bonus.unwrap_or(facts.whole().end);
    let mut waves = facts.waves();
    let own_waves = waves.partition_point(|wave| wave.events.start < bonus);
    let mut captions = Vec::new();
    for (index, wave) in waves.iter_mut().enumerate() {
        let title = if index < own_waves {
            wave.events.end = wave.events.end.min(bonus);
            format!("Wave {}", index + 1)
        } else {
            format!("Bonus wave {}", index + 1 - own_waves)
        };
        captions.push(wave_caption(facts, wave, title));
    }
    let result = match &captions[..own_waves] {
        [only] => only.text.clone(),
        _ => plain::cascade(facts, own_waves, 0..bonus),
    };
    let text =
        summary(&lead, &result, aftermath(facts, bonus).chain(reckoning(facts, bonus, mode)));
    captions.push(Caption { cells, ..Caption::new(facts.whole().end, text) });
    Story { label: plain::label(facts), lead, captions }
}

/// The event with which SameGame scores what is left at its end.
fn last_points(facts: &MoveFacts<'_>) -> Option<usize> {
    let cluster = facts.frame.waves.iter().flat_map(|wave| &wave.matches).next()?;
    let scores = |&index: &usize| facts.gain("score", index..index + 1) != 0;
    facts.whole().rfind(scores).filter(|_| facts.frame.points() != cluster.points)
}

/// What the player did, and where.
fn lead(facts: &MoveFacts<'_>) -> (String, Vec<Place>) {
    let board = facts.legend().find_grid("board");
    let place = |at: Cell| facts.legend().place_at(board?, at.row.into(), at.column.into());
    let piece = |at: Cell| match place(at).and_then(|place| facts.before.get(place)) {
        Some(piece) => format!("the {} at {at}", facts.noun(piece)),
        None => at.to_string(),
    };
    let (words, cells) = match facts.frame.played {
        Some(crate::Move::Match3(mv)) => match mv {
            Move::Swap { from, to } => {
                (format!("Swapped {} with {}", piece(from), piece(to)), vec![from, to])
            }
            Move::FreeSwap { from, to } => {
                (format!("Used a free swap on {} and {}", piece(from), piece(to)), vec![from, to])
            }
            Move::Tap(at) => (format!("Tapped {}", piece(at)), vec![at]),
            Move::Hammer(at) => (format!("Used a hammer on {}", piece(at)), vec![at]),
            Move::Shuffle => ("Used a shuffle".into(), Vec::new()),
            Move::ExtraMoves => {
                let moves = facts.gain("moves", facts.whole()).max(0) as usize;
                (format!("Took {}", Noun::new("extra move").counted(moves)), Vec::new())
            }
            _ => (capitalized(&mv.to_string()), Vec::new()),
        },
        _ if facts.frame.number == 0 => ("The opening".into(), Vec::new()),
        _ => (capitalized(&plain::label(facts)), Vec::new()),
    };
    (words, cells.into_iter().filter_map(place).collect())
}

fn wave_caption(facts: &MoveFacts<'_>, wave: &Wave<'_>, title: String) -> Caption {
    let is_news = |motion: &&Motion| !wave.has_causes() || facts.is_element(motion.piece);
    let cleared = facts.count_kinds(facts.leaving(wave.events.clone()).iter().filter(is_news));
    let hit = facts.by_verb("hit", wave.events.clone());
    let damage = [cleared.after("cleared"), facts.count_kinds(&hit).after("hit")];
    let happenings = [
        matches(facts, &wave.causes.matches),
        blasts::clauses(facts, wave.causes),
        damage.into_iter().flatten().collect(),
        reactions::clauses(facts, wave),
    ];
    let mut caption = plain::wave_caption(facts, wave, title, happenings.concat());
    caption.area.extend(hit.iter().filter_map(|motion| motion.from));
    mark_causes(facts, wave.causes, &mut caption);
    caption
}

fn mark_causes(facts: &MoveFacts<'_>, wave: &frame::Wave, caption: &mut Caption) {
    let arrow = |from, to| Some([facts.place(from)?, facts.place(to)?]);
    caption.flights.extend(wave.flights.iter().filter_map(|flight| arrow(flight.from, flight.to)));
    for blast in &wave.blasts {
        caption.cells.extend(facts.place(blast.source));
        caption.area.extend(blast.cells.iter().filter_map(|&cell| facts.place(cell)));
        if let Trigger::Blast(cause) = blast.trigger {
            caption.links.extend(arrow(wave.blasts[cause].source, blast.source));
        }
    }
    for reaction in &wave.reactions {
        caption.area.extend(facts.place(reaction.source));
        if matches!(reaction.kind, ReactionKind::Put | ReactionKind::Paint) {
            let reached = reaction.cells.iter().filter(|_| reaction.cells.len() <= MOST_TOLD);
            caption.links.extend(reached.filter_map(|&cell| arrow(reaction.source, cell)));
        }
    }
}

/// Such as `three reds and three blues` and `four greens made a green striped tile`.
fn matches(facts: &MoveFacts<'_>, matches: &[Match]) -> Vec<String> {
    let made = |group: &Match| Some(facts.noun(group.made?.piece.entry));
    if matches.len() > MOST_TOLD {
        let groups = Noun::new("match").counted(matches.len());
        let specials: NounCounts = matches.iter().filter_map(made).collect();
        return vec![specials.after(&format!("{groups} made")).unwrap_or(groups)];
    }
    let pieces = |group: &Match| {
        let color = group.pieces.iter().find_map(|placed| placed.piece.color);
        color.map_or(Noun::new("piece"), Noun::of_color).counted(group.pieces.len())
    };
    let plain: Vec<_> = matches.iter().filter(|group| group.made.is_none()).map(pieces).collect();
    let making = |group| Some(format!("{} made {}", pieces(group), made(group)?.one()));
    [listed(&plain)].into_iter().chain(matches.iter().filter_map(making)).collect()
}

/// What the rules did besides the waves, before the bonus that starts at the event `bonus`.
fn aftermath(facts: &MoveFacts<'_>, bonus: usize) -> impl Iterator<Item = String> {
    let spread = match &facts.by_verb("spread", 0..bonus)[..] {
        [] => None,
        [Motion { piece, to: Some(to), .. }] => {
            let (row, column) = facts.legend().row_and_column(*to);
            Some(format!("the {} spread to {row},{column}", facts.noun(*piece)))
        }
        several => Some(format!("{} spread", facts.count_kinds(several))),
    };
    let is_booster = facts.frame.played == Some(Move::Shuffle.into());
    let shuffled = !is_booster && !facts.by_verb("shuffle", 0..bonus).is_empty();
    let closes = |&index: &usize| facts.verb_at(index).is_some_and(|verb| verb.name == "close");
    let closed = (0..bonus).filter(closes).count();
    let sentences = [
        facts.count_kinds(&facts.by_verb("start", 0..bonus)).after("the player brought"),
        spread,
        (closed > 0).then(|| format!("{} closed", Noun::new("empty column").counted(closed))),
        shuffled.then(|| "no move was left, so the tiles were shuffled".into()),
    ];
    sentences.into_iter().flatten()
}

/// What was scored once play was over, from the event `bonus` on.
fn reckoning(facts: &MoveFacts<'_>, bonus: usize, mode: Mode) -> Option<String> {
    let rest = bonus..facts.whole().end;
    let gain = facts.gain("score", rest.clone());
    let spent = facts.gain("moves", rest.clone()).unsigned_abs() as usize;
    match mode {
        _ if rest.is_empty() => None,
        Mode::SameGame if gain > 0 => Some(format!("the empty board added {}", points(gain))),
        Mode::SameGame => Some(format!("the pieces left cost {}", points(gain.saturating_neg()))),
        _ => {
            let moves = format!("the bonus spent {}", Noun::new("move").counted(spent));
            Some(clauses([moves, points(gain)]))
        }
    }
}
