//! The replay page.

use popcade_pages::{Fact, GameEntry, ReplayPage};

use super::animated::{LEAD_IN, animate};
use super::game_copy::GameCopy;
use super::{Options, Page, plain};
use crate::replay::{ReadError, Reader};

/// No game is added to a page that already has this many bytes of them.
const FULL: usize = 4 << 20;

/// A page on which to watch the games that `reader` has yet to read, or those that `options` name.
///
/// A damaged or unfinished file gives a page of what can be read, with a warning. It is an error
/// only if there is no game to show.
pub fn replay(reader: &mut Reader, options: &Options) -> Result<Page, ReadError> {
    let mut from = options.at_move.map_or(0, |number| number.saturating_sub(LEAD_IN));
    if options.first_game.is_some() || options.at_move.is_some() {
        let records = reader.records();
        let game = options.first_game.unwrap_or(0);
        match records.seek(game, from) {
            // The game is read all the same, so that the error can name its last move.
            Err(ReadError::Missing(_)) if from > 0 => records.seek(game, 0)?,
            found => found?,
        }
    }
    let mut games = Vec::new();
    let mut title = options.title.clone();
    let mut first_error = None;
    let mut size = 0;
    while (games.len() as u64) < options.games && size < FULL {
        let Some(copy) = next_game(reader, from, &mut first_error) else { break };
        let number = copy.number;
        let findings = if games.is_empty() { &options.findings[..] } else { &[] };
        let game = animate(&copy, std::mem::take(&mut from), findings)?;
        let last = game.last_move;
        if let Some(wanted) = options.at_move.filter(|&wanted| games.is_empty() && wanted > last) {
            let missing = format!("game {number} has no move {wanted}: its last is move {last}");
            return Err(copy.error.unwrap_or(ReadError::Missing(missing)));
        }
        first_error = first_error.or(copy.error);
        title.get_or_insert(game.name);
        size += game.animation.size();
        let summary = game.summary;
        let faulty = game.animation.is_faulty();
        let facts = game.facts;
        games.push(GameEntry { number, summary, faulty, facts, animation: game.animation });
    }
    let is_cut_short = options.games > 1 && next_game(reader, 0, &mut first_error).is_some();
    let (Some(first), Some(last)) = (games.first(), games.last()) else {
        return Err(first_error.unwrap_or(ReadError::Missing("the replay holds no games".into())));
    };
    let mut warnings: Vec<Fact> = Vec::new();
    if let Some(error) = first_error {
        warnings.push(("Part of the file cannot be read".into(), plain(&error.to_string())));
    }
    if let Some(cut) = reader.cut() {
        warnings.push(("The recording is unfinished".into(), cut.to_string()));
    }
    if is_cut_short {
        let total = reader.totals().ok().flatten().map(|totals| totals.games);
        warnings.push(selection(first.number, last.number, total));
    }
    let title = plain(&title.unwrap_or_default());
    let page = ReplayPage { title, warnings, opens_at: options.at_move, games };
    Ok(Page::new(page.document(), &page.warnings))
}

/// The next game that can be read. The first error on the way is kept in `first_error`.
fn next_game(
    reader: &mut Reader,
    from: u32,
    first_error: &mut Option<ReadError>,
) -> Option<GameCopy> {
    loop {
        match GameCopy::take(reader.records(), from) {
            Ok(copy) => return copy,
            Err(error) => {
                let can_go_on = matches!(error, ReadError::Damaged { .. });
                first_error.get_or_insert(error);
                if !can_go_on {
                    return None;
                }
            }
        }
    }
}

fn selection(first: u64, last: u64, total: Option<u64>) -> Fact {
    let total = total.map_or("a longer file".into(), |total| format!("the file's {total}"));
    let heading = format!("This page holds games {first} to {last} of {total}");
    (heading, format!("`popcade replay --html` shows others with `--game {} --games N`", last + 1))
}
