//! Levels.

use std::ffi::c_char;

use popcade::table::GridId;
use popcade::{Engine, Game, Rules, Setup};

use crate::arguments::{self, required, utf8};
use crate::error::{Error, PopcadeError, Result, answer};
use crate::legend::{PopcadeLegend, legend_result};
use crate::moves::PopcadeMove;
use crate::results::{handle, result};

/// A level of any of the games. It never changes, so threads may share one.
pub struct PopcadeLevel(pub(crate) Setup);

/// What a level is called.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeLevelInfo {
    /// `match3`, `puyo`, `puyo-versus` or `maid`.
    pub game: *const c_char,
    /// The name that its designer gave it, or null.
    pub name: *const c_char,
    /// A level file that has all its settings.
    pub text: *const c_char,
}

/// Reads a level file's text, a Puyo share link, or `match3`, `puyo` or `maid` for that game's
/// default. The text need not end in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn popcade_level_parse(
    text: *const c_char,
    length: usize,
    out: Option<&mut *mut PopcadeLevel>,
) -> PopcadeError {
    answer(out, || {
        // SAFETY: the caller gives `length` bytes.
        let text = unsafe { arguments::bytes(text.cast(), length, "text") }?;
        Ok(handle(PopcadeLevel(utf8(text, "text")?.parse()?)))
    })
}

/// Frees a level. Games and playtests that were started from it go on.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_level_free(level: Option<Box<PopcadeLevel>>) {
    drop(level);
}

/// Its game, its name and its text.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_level_info(
    level: Option<&PopcadeLevel>,
    out: Option<&mut *mut PopcadeLevelInfo>,
) -> PopcadeError {
    answer(out, || {
        let level = &required(level, "level")?.0;
        Ok(result(|arena| PopcadeLevelInfo {
            game: arena.text(level.game()),
            name: arena.optional_text(level.name()),
            text: arena.text(&level.to_string()),
        }))
    })
}

/// The size and holes of its board, and the names of its pieces and counters.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_level_legend(
    level: Option<&PopcadeLevel>,
    out: Option<&mut *mut PopcadeLegend>,
) -> PopcadeError {
    answer(out, || Ok(legend_result(required(level, "level")?.0.legend())))
}

/// Whether `seat` may see what is in a cell. Frames hold every card, so ask before drawing one
/// face up.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_level_shows(
    level: Option<&PopcadeLevel>,
    grid: u16,
    row: u16,
    column: u16,
    seat: u32,
    out: Option<&mut bool>,
) -> PopcadeError {
    answer(out, || {
        let legend = required(level, "level")?.0.legend();
        let seat = arguments::seat(seat)?;
        let shown = || {
            let grid = GridId(grid.try_into().ok()?);
            let visibility = legend.grid(grid)?.visibility;
            Some(visibility.shows(legend.place_at(grid, row, column)?.slot.lane, seat))
        };
        Ok(shown().unwrap_or(false))
    })
}

/// Reads a move of the level's game as people type it: `3,4 right`, `tap 3,4`, `hammer 3,4`, `3N`
/// or a card's slot. Text that is no move is refused as `POPCADE_ERROR_NO_SUCH_MOVE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn popcade_level_parse_move(
    level: Option<&PopcadeLevel>,
    text: *const c_char,
    out: Option<&mut PopcadeMove>,
) -> PopcadeError {
    answer(out, || {
        // SAFETY: the caller ends its text with a NUL.
        let text = unsafe { arguments::text(text, "text") }?;
        required(level, "level")?.parse_move(text)
    })
}

impl PopcadeLevel {
    fn parse_move(&self, text: &str) -> Result<PopcadeMove> {
        let mv = Game::parse_move(&self.0, text);
        Ok(Some(mv.map_err(|error| Error::new(PopcadeError::NoSuchMove, error))?).into())
    }
}
