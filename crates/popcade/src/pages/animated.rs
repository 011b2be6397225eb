//! One recorded game, made ready for a page.

use popcade_games::{AnySetup, Rules};
use popcade_pages::{AnimationBuilder, Fact, PackedAnimation};

use super::captions::Captioner;
use super::game_copy::{GameCopy, fault_of};
use super::narrator::Narrator;
use super::plain;
use super::remark::remark;
use crate::puyo::Finding;
use crate::replay::{Header, Note, ReadError};

/// The moves shown before one that a page is to open at.
pub(super) const LEAD_IN: u32 = 200;
/// The most notes listed with one game.
const NOTES: usize = 50;

pub(super) struct AnimatedGame {
    /// The level's name, or else the game's.
    pub name: String,
    /// A few words that tell it from the file's other games.
    pub summary: String,
    pub facts: Vec<Fact>,
    pub last_move: u32,
    pub animation: PackedAnimation,
}

/// Animates a game from the move numbered `from`, with what `verify` finds marked in it.
pub(super) fn animate(
    copy: &GameCopy,
    from: u32,
    findings: &[Finding],
) -> Result<AnimatedGame, ReadError> {
    let mut reader = copy.reader()?;
    let header = reader.seek_game(0)?;
    let setup = header.setup().and_then(|text| text.parse::<AnySetup>().ok());
    let mut notes: Vec<Fact> = header.notes().iter().map(|note| note_fact(note, None)).collect();
    let failure = copy.failure();
    let mut narrator = Narrator::new(copy, setup.as_ref(), failure.as_ref());
    let fault = failure.and_then(fault_of);
    let start = |table, number| {
        let mut builder = AnimationBuilder::new(header.game(), table, number);
        if let Some(fault) = fault.clone() {
            builder.expect(fault);
        }
        builder
    };
    let mut builder = None;
    let mut last_move = header.first_move().checked_sub(1);
    let mut goes_on = true;
    while goes_on {
        let before = last_move;
        let step = reader.next_move()?;
        goes_on = step.is_some();
        last_move = step.as_ref().map(|step| step.number).or(last_move);
        if let Some(step) = step.filter(|step| step.number >= from) {
            let builder = builder.get_or_insert_with(|| start(step.before.clone(), step.number));
            builder.correct(step.before);
            for finding in findings.iter().filter(|finding| finding.number == step.number) {
                builder.remark(remark(finding, narrator.game()));
            }
            goes_on = builder.add_move(narrator.tell(&step), step.events).is_continue();
        }
        let room = (NOTES + 1).saturating_sub(notes.len());
        notes.extend(reader.notes().iter().take(room).map(|note| note_fact(note, before)));
    }
    let last_move = last_move.unwrap_or(0);
    let mut builder = builder.unwrap_or_else(|| start(reader.table().clone(), last_move));
    builder.correct(reader.table());

    let captioner = Captioner { setup: setup.as_ref(), seat: None };
    if let Some(versus) =
        captioner.versus(header.legend(), reader.end().and_then(|end| end.outcome))
    {
        builder.show_as(versus);
    }
    let level = setup.as_ref().and_then(Rules::name);
    let outcome = reader.end().map(|end| captioner.outcome(end.outcome));
    let in_full = reader.end().map(|end| match end.outcome {
        Some(outcome) => captioner.ending(outcome, narrator.game()),
        None => captioner.outcome(None),
    });
    let score = reader.end().map(|end| end.score).filter(|&score| score > 0);
    let summary = [
        header.seed().map(|seed| format!("seed {seed}")),
        outcome,
        score.map(|score| format!("score {score}")),
    ];
    Ok(AnimatedGame {
        name: level.unwrap_or(game_title(&header)).into(),
        summary: summary.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        facts: facts(&header, level, in_full.clone(), notes),
        last_move,
        animation: builder.finish(in_full.as_deref().unwrap_or("the recording stops here")),
    })
}

fn facts(
    header: &Header,
    level: Option<&str>,
    outcome: Option<String>,
    mut notes: Vec<Fact>,
) -> Vec<Fact> {
    if notes.len() > NOTES {
        notes.truncate(NOTES);
        notes.push(("More notes".into(), "`popcade dump` lists them all".into()));
    }
    let known = [
        ("Game", Some(format!("{}, rules {}", game_title(header), header.rules_version()))),
        ("Level", level.map(String::from)),
        ("Seed", header.seed().map(|seed| seed.to_string())),
        ("Outcome", outcome),
    ];
    let known = known.into_iter().filter_map(|(label, value)| Some((label.into(), value?)));
    known.chain(notes).map(|(label, value)| (plain(&label), plain(&value))).collect()
}

fn note_fact(note: &Note, after_move: Option<u32>) -> Fact {
    let when = after_move.map_or(String::new(), |number| format!(" (move {number})"));
    (format!("{}{when}", note.key), note.value.clone())
}

fn game_title(header: &Header) -> &str {
    match header.game() {
        "puyo" => "Puyo",
        "puyo-versus" => "Puyo versus",
        "match3" => "Match-3",
        "maid" => "Old Maid",
        other => other,
    }
}
