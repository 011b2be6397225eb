//! Questions about a Puyo position, which travels as `popcade puyo url --json` writes it.

use popcade::batch::Line;
use popcade::pages::parts;
use popcade::puyo::{ChainQuery, HiddenGarbage, Move, Position, Site, SuggestQuery};
use popcade::replay::Reader;
use popcade::text::Notation;
use popcade::{Engine, Outcome, Playthrough, TextError};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::level::check_size;
use crate::message::{Answer, Bytes, Error};

#[derive(Deserialize)]
#[serde(untagged, expecting = "give `text`, or `replay`, `game` and `move`")]
pub(crate) enum Source {
    Text { text: String },
    Replay { replay: Bytes, game: u64, r#move: u32 },
}

pub(crate) fn read(source: Source) -> Answer {
    let position = match source {
        Source::Text { text } => {
            check_size(text.len())?;
            text.parse()?
        }
        Source::Replay { replay, game, r#move } => {
            Position::of_replay(&mut Reader::from_bytes(replay.0)?, game, Some(r#move))?
        }
    };
    let report = json!(position.link_report(None));
    Ok(json!({
        "field": report["field"],
        "steps": report["steps"],
        "goal": report["goal"],
        "clearsHiddenGarbage": position.link().hidden_garbage == HiddenGarbage::Cleared,
        "warnings": position.warnings(),
    }))
}

#[derive(Deserialize)]
pub(crate) struct Question {
    position: Value,
}

impl Question {
    pub(crate) fn position(&self) -> Result<Position, Error> {
        let line: Line = self.position.to_string().parse()?;
        let mut link = line.position(&Notation::new())?.link().clone();
        if self.position["clearsHiddenGarbage"] == true {
            link.hidden_garbage = HiddenGarbage::Cleared;
        }
        Ok(link.into())
    }
}

/// All that is shown beside a field. A position that cannot be played still has its links.
pub(crate) fn look(question: Question) -> Answer {
    let position = question.position()?;
    let link = position.link();
    let chain = ChainQuery::new(&position).steps(true).run();
    let game = link.play();
    let fault = game.as_ref().err().or(chain.as_ref().err()).map(TextError::message);
    let game = game.as_ref().ok();
    let mut settled = link.field;
    settled.settle();
    let links = Site::ALL.iter().map(|&site| {
        let url = position.url(Some(site));
        json!({ "site": site.name(), "url": url.text, "dropped": url.dropped })
    });
    let reachable = game.map_or(Vec::new(), |game| game.legal_moves());
    Ok(json!({
        "fault": fault,
        "chain": chain.as_ref().ok(),
        "settled": settled.lines(),
        "placements": Value::from_iter(reachable.iter().map(Move::to_string)),
        "goal": link.goal.map(|goal| goal.to_string()),
        "outcome": game.and_then(|game| game.outcome()).map(Outcome::name),
        "level": position.level().ok(),
        "links": Value::from_iter(links),
    }))
}

/// The placed pairs, or without any the field's own chain.
pub(crate) fn watch(question: Question) -> Answer {
    let position = question.position()?;
    let moves = position.link().moves();
    let chain = ChainQuery::new(&position).run()?;
    let setup = if moves.is_empty() { chain.setup()? } else { position.setup()? };
    let mut game = Playthrough::new(&setup.into(), 0);
    for &mv in &moves {
        game.play_quietly(mv)?;
    }
    Ok(json!({ "animation": parts::last_moves(&game, moves.len() + 1, None) }))
}

pub(crate) fn suggest(question: Question) -> Answer {
    let suggestion = SuggestQuery::new(&question.position()?).run()?;
    let candidates = suggestion.candidates.iter().map(|candidate| {
        json!({
            "move": candidate.placement.to_string(),
            "text": candidate.to_string(),
            "chains": candidate.building.length,
        })
    });
    Ok(json!({
        "candidates": Value::from_iter(candidates),
        "move": suggestion.placement.to_string(),
        "warnings": suggestion.warnings,
    }))
}
