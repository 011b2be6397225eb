//! One recorded game, made ready for a page.

use popcade_core::{EffectKind, Input, Outcome, Visibility, printable};
use popcade_games::{AnyGame, AnySetup, Engine, Rules};
use popcade_pages::{Camera, Fact, Reel};

use crate::replay::{End, Header, Note, ReadError, Reader, Step};

/// The moves shown before one that a page is to open at.
pub(super) const LEAD_IN: u32 = 200;
/// The most notes listed with one game.
const NOTES: usize = 50;

pub(super) struct Filmed {
    /// The level's name, or else the game's.
    pub name: String,
    /// A few words that tell it from the file's other games.
    pub summary: String,
    pub facts: Vec<Fact>,
    pub reel: Reel,
    /// What kept its later moves from being read.
    pub error: Option<ReadError>,
}

/// Films the game that `reader` is in, from its next move on.
pub(super) fn film(reader: &mut Reader, header: &Header) -> Filmed {
    let setup = header.setup().and_then(|text| text.parse::<AnySetup>().ok());
    let mut notes: Vec<Fact> = header.notes().iter().map(|note| note_fact(note, None)).collect();
    let (mut camera, mut last_move) = (None::<Camera>, None);
    let error = loop {
        let is_done = match reader.next_move() {
            Err(error) => break Some(error),
            Ok(None) => true,
            Ok(Some(step)) => {
                let start = || Camera::new(header.game(), step.before.clone(), step.number);
                let camera = camera.get_or_insert_with(start);
                camera.correct(step.before);
                let label = label(setup.as_ref(), &step);
                last_move = Some(step.number);
                if camera.film(label, step.events).is_break() {
                    break None;
                }
                false
            }
        };
        let after = last_move.map(|number| number.saturating_sub(u32::from(!is_done)));
        let room = (NOTES + 1).saturating_sub(notes.len());
        notes.extend(reader.notes().iter().take(room).map(|note| note_fact(note, after)));
        if is_done {
            break None;
        }
    };
    let first_move = header.first_move().saturating_sub(1);
    let start = || Camera::new(header.game(), reader.table().clone(), first_move);
    let mut camera = camera.unwrap_or_else(start);
    if reader.end().is_some() {
        camera.correct(reader.table());
    }

    let name = setup.as_ref().and_then(Rules::name).unwrap_or(game_title(header.game()));
    let seed = header.seed().map(|seed| seed.to_string());
    let outcome = reader.end().map(|end| outcome_words(end.outcome));
    let score = reader.end().filter(|end| end.score > 0).map(|End { score, .. }| score);
    let summary = [
        seed.as_ref().map(|seed| format!("seed {seed}")),
        outcome.clone(),
        score.map(|score| format!("{score} points")),
    ];
    let known = [
        ("Game", Some(format!("{}, rules {}", game_title(header.game()), header.rules_version()))),
        ("Level", setup.as_ref().and_then(Rules::name).map(String::from)),
        ("Seed", seed),
        ("Outcome", outcome.clone()),
        ("Score", score.map(|score| score.to_string())),
    ];
    let known = known.into_iter().filter_map(|(label, value)| Some((label.into(), value?)));
    if notes.len() > NOTES {
        notes.truncate(NOTES);
        notes.push(("More notes".into(), "`popcade dump` lists them all".into()));
    }
    Filmed {
        name: name.into(),
        summary: summary.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        facts: known.chain(notes).map(|(label, value)| (plain(&label), plain(&value))).collect(),
        reel: camera.finish(outcome.as_deref().unwrap_or("the recording stops here")),
        error,
    }
}

/// `text` with its lines kept, and other control characters made visible.
pub(super) fn plain(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn note_fact(note: &Note, after_move: Option<u32>) -> Fact {
    let when = after_move.map_or(String::new(), |number| format!(" (move {number})"));
    (format!("{}{when}", note.key), note.value.clone())
}

fn game_title(game: &str) -> &str {
    match game {
        "puyo" => "Puyo",
        "match3" => "Match-3",
        "maid" => "Old Maid",
        other => other,
    }
}

fn outcome_words(outcome: Option<Outcome>) -> String {
    outcome.map_or("given up".into(), |outcome| outcome.to_string())
}

/// A move as a script would give it, after its first verb and, if there are several, its seat.
fn label(setup: Option<&AnySetup>, step: &Step<'_>) -> String {
    if step.number == 0 {
        return "opening".into();
    }
    let legend = step.before.legend();
    let acts = step.events.iter().find(|event| event.effect.kind() != EffectKind::Count);
    let verb = acts.and_then(|event| legend.verb(event.verb)).map_or("move", |verb| &verb.name);
    let Some(Input { seat, code, .. }) = step.input else { return verb.into() };
    let mv = setup.and_then(|setup| AnyGame::move_from_code(setup, code));
    let mv = mv.map_or(format!("(input {code})"), |mv| mv.to_string());
    let has_seats = legend.grids().iter().any(|grid| grid.visibility == Visibility::Owner);
    let seat = if has_seats || seat > 0 { format!("seat {seat}: ") } else { String::new() };
    format!("{seat}{verb} {mv}")
}
