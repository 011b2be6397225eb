//! The diff page.

use popcade_pages::{DiffPage, DiffSide, Moment};

use super::animated::{LEAD_IN, animate};
use super::captions::capitalized;
use super::game_copy::GameCopy;
use super::{Page, plain};
use crate::replay::{DiffError, Difference, ReadError, Reader};

/// A page with two games side by side, opened where they part.
///
/// `difference` is what [`replay::diff`](crate::replay::diff) found in the same `readers`, which
/// must be able to go back. `names` are shown above the games.
pub fn diff(
    readers: [&mut Reader; 2],
    names: [&str; 2],
    difference: Option<&Difference>,
) -> Result<Page, DiffError> {
    let title = plain(&names.join(" and "));
    let verdict = ("The replays are the same".into(), "Their games are played alike.".into());
    let mut page = DiffPage { title, verdict, same: true, difference: None, sides: Vec::new() };
    if let Some(difference) = difference {
        let [a, b] = &difference.sides;
        page.same = false;
        page.verdict = (capitalized(&difference.summary()), plain(&format!("A: {a}\nB: {b}")));
        let event = difference.event.unwrap_or(usize::MAX);
        page.difference = difference.move_number.map(|turn| Moment { turn, event });
        let from = difference.move_number.unwrap_or(0).saturating_sub(LEAD_IN);
        for (side, reader) in readers.into_iter().enumerate() {
            let Some(game) = difference.games[side] else { continue };
            let shown = show(reader, game, from, ['A', 'B'][side], names[side]);
            page.sides.extend(shown.map_err(|error| DiffError { side, error })?);
        }
    }
    Ok(Page::new(page.document(), &[]))
}

fn show(
    reader: &mut Reader,
    game: u64,
    from: u32,
    letter: char,
    name: &str,
) -> Result<Option<DiffSide>, ReadError> {
    reader.records().seek(game, from)?;
    let Some(copy) = GameCopy::take(reader.records(), from)? else { return Ok(None) };
    let animated = animate(&copy, from, &[])?;
    Ok(Some(DiffSide {
        letter,
        name: plain(name),
        facts: animated.facts,
        animation: animated.animation,
    }))
}
