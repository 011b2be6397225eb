//! Editing a level's text, and telling the page all that it holds.

mod edits;
mod pieces;

use popcade::level::{Finding, GridKey, LevelDocument, Portal, Value};
use popcade::match3::Cell;
use popcade::pages::parts;
use popcade::text::MAX_TEXT_BYTES;
use popcade::{Engine, Game, Rules, Setup};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use self::edits::Edit;
pub(crate) use self::pieces::Pieces;
use crate::message::{Answer, Bytes, Error};

#[derive(Deserialize)]
pub(crate) struct Decode {
    bytes: Bytes,
}

pub(crate) fn decode(Decode { bytes }: Decode) -> Answer {
    check_size(bytes.0.len())?;
    let decoded = popcade::text::decode(&bytes.0).map_err(|error| Error::new("text", error))?;
    Ok(json!({ "text": decoded.text }))
}

pub(crate) fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_TEXT_BYTES {
        return Err(Error::new("too_large", format!("a level is at most {MAX_TEXT_BYTES} bytes")));
    }
    Ok(())
}

#[derive(Deserialize)]
pub(crate) struct Picture {
    text: String,
    #[serde(default)]
    seed: u64,
}

pub(crate) fn picture(Picture { text, seed }: Picture) -> Answer {
    let setup: Setup = text.parse()?;
    Ok(json!({ "animation": parts::still_of(&setup, &Game::new(&setup, seed).table()) }))
}

#[derive(Deserialize)]
pub(crate) struct Edits {
    text: String,
    #[serde(default)]
    edits: Vec<Edit>,
}

pub(crate) fn edit(Edits { text, edits }: Edits, pieces: &Pieces) -> Answer {
    check_size(text.len())?;
    let mut level = document_of(&text);
    for edit in edits {
        edit.apply(&mut level)?;
    }
    Ok(describe(&level, pieces))
}

/// A game's name or a share link has no keys to edit, so it becomes a level file.
fn document_of(text: &str) -> LevelDocument {
    if (!text.contains('=') || Setup::is_link(text))
        && let Ok(setup) = text.parse::<Setup>()
    {
        return LevelDocument::from(&setup);
    }
    LevelDocument::new(text)
}

fn describe(level: &LevelDocument, pieces: &Pieces) -> Json {
    let findings = level.check();
    let setup = level.setup().ok();
    let game = match (&setup, level.get("game")) {
        (Some(setup), _) => Some(setup.game().to_owned()),
        (None, Ok(Some(Value::Text(game)))) => Some(game.to_lowercase()),
        (None, _) => None,
    };
    let board = Some(level).filter(|_| game.as_deref() == Some("match3"));
    let size = board.and_then(|level| level.size().ok());
    let portals = board.and_then(|level| level.portals().ok());
    let palette = board.and_then(|level| pieces.of(level));
    json!({
        "text": level.text(),
        "game": game,
        "values": values(level),
        "settings": setup.and_then(|setup| values(&LevelDocument::from(&setup))),
        "size": size.map(|size| json!({ "rows": size.rows, "columns": size.columns })),
        "grids": size.map(|_| grids(level)),
        "portals": portals.map(|portals| Json::from_iter(portals.iter().map(portal))),
        "palette": palette.as_ref().map(|palette| &palette.lettered),
        "pieces": palette.as_ref().map(|palette| &palette.placeable),
        "faults": Json::from_iter(findings.faults.iter().map(finding)),
        "warnings": Json::from_iter(findings.warnings.iter().map(finding)),
    })
}

fn values(level: &LevelDocument) -> Option<Json> {
    level.get("").ok()?.map(to_json)
}

fn to_json(value: Value) -> Json {
    match value {
        Value::Boolean(flag) => flag.into(),
        Value::Integer(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.into_iter().map(to_json).collect(),
        Value::Table(entries) => {
            entries.into_iter().map(|(key, value)| (key, to_json(value))).collect()
        }
        other => other.to_string().into(),
    }
}

fn grids(level: &LevelDocument) -> Map<String, Json> {
    GridKey::ALL.iter().map(|&key| (key.name().into(), json!(level.grid(key).ok()))).collect()
}

fn pair(cell: Cell) -> [u8; 2] {
    [cell.row, cell.column]
}

fn portal(portal: &Portal) -> Json {
    json!({ "index": portal.index, "from": pair(portal.from), "to": pair(portal.to) })
}

fn finding(finding: &Finding) -> Json {
    json!({
        "message": finding.error.message(),
        "help": finding.error.help(),
        "line": finding.error.line(),
        "column": finding.error.column(),
        "key": finding.key,
        "grid": finding.grid.map(GridKey::name),
        "cell": finding.cell.map(pair),
    })
}
