//! Animations on their own, for a shell such as the workbench, which plays them with the pages'
//! scripts. Their contents are known only to the scripts of the same release.
//!
//! ```
//! use popcade::Playthrough;
//! use popcade::pages::parts;
//!
//! let mut game = Playthrough::new(&"puyo".parse()?, 7);
//! game.play_text("3N")?;
//! let animation = parts::last_moves(&game, 1, None);
//! assert_ne!(animation, parts::last_moves(&game, 0, None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use popcade_pages::{AnimationBuilder, PackedAnimation, PieceLook};
use serde::Serialize;

use super::captions::Captioner;
use crate::table::{PieceInfo, Table};
use crate::{Engine, Playthrough, Rules, Setup};

/// A kind of piece as the scripts draw it on its own. A part of a large piece stands for the whole.
pub fn kind(info: &PieceInfo) -> impl Serialize + use<> {
    PieceLook::whole(info)
}

/// An animation of `table`, in a game called `game`, in which nothing happens.
pub fn still(game: &str, table: &Table) -> String {
    AnimationBuilder::new(game, table.clone(), 0).finish("").into()
}

/// As [`still`], for a table of `setup`. A match is drawn with its scoreboard.
pub fn still_of(setup: &Setup, table: &Table) -> String {
    picture(setup, table.clone()).into()
}

pub(super) fn picture(setup: &Setup, table: Table) -> PackedAnimation {
    let versus = Captioner { setup: Some(setup), seat: None }.versus(table.legend(), None);
    let mut builder = AnimationBuilder::new(setup.game(), table, 0);
    if let Some(versus) = versus {
        builder.show_as(versus);
    }
    builder.finish("")
}

/// An animation of the last `count` moves of `game`, with captions. If it has fewer moves, the
/// opening comes first.
///
/// Given a `seat`, the cards that it may not see are drawn face down, and no caption names them. The
/// animation still holds them, so it is not for a player who might cheat.
pub fn last_moves(game: &Playthrough, count: usize, seat: Option<u8>) -> String {
    let setup = game.setup();
    let history = game.history();
    let played = history.moves().len();
    let earlier = played.saturating_sub(count);
    let mut again = Playthrough::from_history(history.up_to(earlier));
    let opens = count > played && history.first_move() == 0;
    let start = if opens { Table::new(setup.legend().clone()) } else { again.game().table() };
    let opening = opens.then(|| (start.clone(), again.opening()));
    let moves = history.moves()[earlier..].iter().map(|&mv| {
        let before = again.game().table();
        let frame = again.play(mv).expect("a history holds only accepted moves");
        (before, frame)
    });
    let mut frames = opening.into_iter().chain(moves).peekable();
    let first_move = frames.peek().map_or(history.last_move(), |(_, frame)| frame.number);
    let mut builder = AnimationBuilder::new(setup.game(), start, first_move);
    builder.hurry();
    if let Some(seat) = seat {
        builder.show_to(seat);
    }
    let captioner = Captioner { setup: Some(setup), seat };
    for (before, frame) in frames {
        if builder.add_move(captioner.story(&before, &frame), &frame.events).is_break() {
            break;
        }
    }
    let outcome = game.game().outcome();
    if let Some(versus) = captioner.versus(setup.legend(), outcome) {
        builder.show_as(versus);
    }
    let words = outcome.map(|outcome| captioner.ending(outcome, Some(game.game())));
    builder.finish(&words.unwrap_or_default()).into()
}
