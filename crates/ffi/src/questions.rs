//! Questions that need no game: a Puyo field's chain, and a hand's pairs.

use std::ffi::c_char;

use popcade::maid::{Card, TypedHand};
use popcade::puyo::{ChainQuery, StepReport};

use crate::arguments;
use crate::error::{Error, PopcadeError, answer};
use crate::results::{PopcadeText, result, text_result};

/// What a Puyo chain came to. A field is 13 lines from the top, in the symbols that were typed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeChain {
    /// Its steps. Their number is the chain's length.
    pub steps: *const PopcadeChainStep,
    pub step_count: usize,
    /// The points of all steps.
    pub score: u32,
    /// The garbage that the points alone would send.
    pub garbage: u32,
    /// Whether the chain left nothing.
    pub all_clear: bool,
    /// Whether some puyo was over a gap at the start.
    pub floating: bool,
    /// The field at the end.
    pub final_field: *const c_char,
    /// Where the text could have been read in another way, a line for each place; often empty.
    pub warnings: *const c_char,
}

/// One step of a chain.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadeChainStep {
    /// The field on which it pops.
    pub field: *const c_char,
    /// A field of what goes, garbage included, and nothing else.
    pub cleared: *const c_char,
    /// Its points.
    pub score: u32,
    pub reserved: [u64; 2],
}

/// A hand's pairs. A card is its id, as in a piece, and an empty slot is -1.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadePairs {
    /// The pairs, in the order of discarding.
    pub pairs: *const PopcadePair,
    pub pair_count: usize,
    /// The hand as it was read.
    pub hand: *const i8,
    /// The hand without its pairs, closed up to the left.
    pub after: *const i8,
    /// The length of each of those two.
    pub slot_count: usize,
    /// Where the text could have been read in another way, a line for each place; often empty.
    pub warnings: *const c_char,
}

/// Two slots of a hand, from 0 at the left.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PopcadePair {
    /// The one on the left.
    pub first: u32,
    /// The one on the right.
    pub second: u32,
}

/// Runs the chain of a share link, or of a field: up to 13 rows of `.RGBYPOH` from the top, as
/// lines or joined by `/`. With `settle`, floating puyos fall before anything pops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn popcade_puyo_chain(
    field: *const c_char,
    settle: bool,
    out: Option<&mut *mut PopcadeChain>,
) -> PopcadeError {
    answer(out, || {
        // SAFETY: the caller ends its text with a NUL.
        let position = unsafe { arguments::text(field, "field") }?.parse()?;
        let report = ChainQuery::new(&position).settle(settle).steps(true).run()?;
        let steps = report.steps.as_deref().unwrap_or_default();
        Ok(result(|arena| {
            let lines = |lines: &[String]| arena.text(&lines.join("\n"));
            let step = |step: &StepReport| PopcadeChainStep {
                field: lines(&step.field),
                cleared: lines(&step.cleared),
                score: step.score,
                reserved: [0; 2],
            };
            PopcadeChain {
                steps: arena.map(steps, step),
                step_count: steps.len(),
                score: report.score,
                garbage: report.garbage,
                all_clear: report.all_clear,
                floating: report.floating,
                final_field: lines(&report.final_field),
                warnings: lines(&report.warnings),
            }
        }))
    })
}

/// Finds the pairs of a hand such as `5S JK 5H 10D`. Cards may be ids, and `.` is an empty slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn popcade_maid_pairs(
    hand: *const c_char,
    out: Option<&mut *mut PopcadePairs>,
) -> PopcadeError {
    answer(out, || {
        // SAFETY: the caller ends its text with a NUL.
        let report = unsafe { arguments::text(hand, "hand") }?.parse::<TypedHand>()?.pairs();
        let pair =
            |slots: &[usize; 2]| PopcadePair { first: slots[0] as u32, second: slots[1] as u32 };
        Ok(result(|arena| PopcadePairs {
            pairs: arena.map(&report.pairs, pair),
            pair_count: report.pairs.len(),
            hand: arena.copy(&report.hand),
            after: arena.copy(&report.after),
            slot_count: report.hand.len(),
            warnings: arena.text(&report.warnings.join("\n")),
        }))
    })
}

/// The name of the card with this id: its rank and the symbol of its suit, or `JK`.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_card_text(id: i32, out: Option<&mut *mut PopcadeText>) -> PopcadeError {
    answer(out, || {
        let card = id.try_into().ok().and_then(Card::new);
        let card = card.ok_or_else(|| Error::bad_argument(format_args!("no card has id {id}")))?;
        Ok(text_result(&card.to_string()))
    })
}
