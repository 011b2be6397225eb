//! The base-64 digits and packed fields that puyop and ishikawapuyo share.

use super::{field_of, letters, read_cell, unsupported};
use crate::TextError;
use crate::puyo::{Field, Puyo};
use crate::text::Excerpt;

/// The last two are ishikawapuyo's. Nothing that is read from puyop reaches them.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-";
const CELLS: &[u8; 7] = b"0123456";

pub(super) fn digit(value: usize) -> char {
    char::from(DIGITS[value])
}

/// The value and place of each digit.
pub(super) fn digits(text: Excerpt<'_>) -> Result<Vec<(u8, Excerpt<'_>)>, TextError> {
    let read = |(letter, at): (char, _)| match DIGITS.iter().position(|&d| char::from(d) == letter)
    {
        Some(value) => Ok((value as u8, at)),
        None => Err(Excerpt::error(at, format!("`{letter}` cannot stand in this link"))),
    };
    letters(text).map(read).collect()
}

/// The two digits and the place of each step.
pub(super) fn steps(text: Excerpt<'_>) -> Result<Vec<(u8, u8, Excerpt<'_>)>, TextError> {
    let digits = digits(text)?;
    let (steps, rest) = digits.as_chunks();
    if let [(_, at)] = rest {
        return Err(at.error("the last step is cut short").with_help("was the whole link copied?"));
    }
    let place = |index: usize| text.narrow(&text.as_str()[2 * index..][..2]);
    Ok(steps.iter().zip(0..).map(|(&[(a, _), (b, _)], index)| (a, b, place(index))).collect())
}

pub(super) fn read_field(text: Excerpt<'_>) -> Result<Field, TextError> {
    let mut cells = Vec::new();
    for (value, at) in digits(text)? {
        for cell in [value / 8, value % 8] {
            cells.push(match cell {
                7 => Err(unsupported(at, "a packed cell of 7, which may be a wall,")),
                _ => read_cell(char::from(b'0' + cell), at, CELLS),
            }?);
        }
    }
    field_of(text, &cells)
}

/// The field must have no hard garbage.
pub(super) fn write_field(field: &Field) -> String {
    let value = |cell: Option<Puyo>| cell.map_or(0, |puyo| puyo as usize + 1);
    let cells: Vec<usize> = field.cells().map(value).collect();
    cells.chunks(2).map(|two| 8 * two[0] + two[1]).skip_while(|&n| n == 0).map(digit).collect()
}
