//! The replay page.

use popcade_pages::{Entry, Fact, ReplayPage};

use super::filming::{LEAD_IN, film, plain};
use super::{Options, Page};
use crate::replay::{Header, ReadError, Reader};

/// No game is added to a page that already has this many bytes of them.
const FULL: usize = 4 << 20;

/// A page on which to watch the games that `reader` has yet to read, or those that `options` name.
///
/// A damaged or unfinished file gives a page of what can be read, with a warning. It is an error
/// only if there is no game to show.
pub fn replay(reader: &mut Reader, options: &Options) -> Result<Page, ReadError> {
    let mut trouble = None;
    let mut next = match (options.first_game, options.at_move) {
        (None, None) => next_game(reader, &mut trouble),
        (game, None | Some(..=LEAD_IN)) => Some(reader.seek_game(game.unwrap_or(0))?),
        (game, Some(number)) => Some(reader.seek_move(game.unwrap_or(0), number - LEAD_IN)?),
    };
    let (mut games, mut title, mut size) = (Vec::new(), options.title.clone(), 0);
    while let Some(header) = next.take_if(|_| (games.len() as u64) < options.games && size < FULL) {
        let game = film(reader, &header);
        size += game.reel.size();
        title.get_or_insert(game.name);
        trouble = trouble.or(game.error);
        games.push(Entry {
            number: header.number(),
            summary: game.summary,
            faulty: game.reel.is_faulty(),
            facts: game.facts,
            footage: game.reel,
        });
        next = next_game(reader, &mut trouble);
    }
    let (Some(first), Some(last)) = (games.first(), games.last()) else {
        return Err(trouble.unwrap_or(ReadError::Missing("the replay holds no games".into())));
    };
    let mut warnings: Vec<Fact> = Vec::new();
    if let Some(error) = trouble {
        warnings.push(("Part of the file cannot be read".into(), plain(&error.to_string())));
    }
    if let Some(cut) = reader.cut() {
        warnings.push(("The recording is unfinished".into(), cut.to_string()));
    }
    if next.is_some() && (options.games > 1 || size >= FULL) {
        let total = reader.totals().ok().flatten().map(|totals| totals.games);
        warnings.push(selection(first.number, last.number, total));
    }
    let title = plain(&title.unwrap_or_default());
    let page = ReplayPage { title, warnings, opens_at: options.at_move, games };
    Ok(Page::new(page.to_html(), &page.warnings))
}

/// The next game that can be read. The first error on the way is kept in `trouble`.
fn next_game(reader: &mut Reader, trouble: &mut Option<ReadError>) -> Option<Header> {
    loop {
        match reader.next_game() {
            Ok(header) => return header,
            Err(error) => {
                let can_go_on = matches!(error, ReadError::Damaged { .. });
                trouble.get_or_insert(error);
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
    (heading, format!("`popcade replay --html` with `--game {}` shows the next", last + 1))
}
