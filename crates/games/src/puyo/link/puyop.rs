//! puyop.com: `/s/FIELD_MOVES`.

use super::packed::{self, digit};
use super::{
    Link, LinkStep, cut, drop_goal, letters, read_cell, read_cells, unsupported, write_cells,
};
use crate::TextError;
use crate::puyo::{Move, Pair, Side};
use crate::text::Excerpt;

/// Those of a field that begins with `=`.
const CELLS: &[u8; 8] = b"01234567";

pub(super) fn read(path: Excerpt<'_>) -> Result<Link, TextError> {
    let (page, rest) = cut(cut(cut(path, '&').0, '/').1, '/');
    if page.as_str() != "s" {
        return Err(path.error("this page of puyop holds no field").with_help("expected /s/FIELD"));
    }
    let (field, moves) = cut(rest.narrow(rest.as_str().trim_end_matches('/')), '_');
    let field = match field.as_str().strip_prefix('=') {
        Some(cells) => read_cells(field.narrow(cells), |letter, at| match letter {
            '8' => Err(unsupported(at, "iron garbage")),
            _ => read_cell(letter, at, CELLS),
        }),
        None => packed::read_field(field),
    }?;
    // Other programs write a drop as a mask of columns and `U`; what the site makes of it is unknown.
    if let Some((_, at)) = letters(moves).skip(1).step_by(2).find(|&(letter, _)| letter == 'U') {
        let error = at.error("a garbage drop in a puyop link is not supported");
        return Err(error.with_help("links of ishikawapuyo and pon2 can hold one"));
    }
    let steps = packed::steps(moves)?.into_iter().map(read_step).collect::<Result<_, _>>()?;
    Ok(Link { steps, ..Link::new(field) })
}

fn read_step((colors, place, at): (u8, u8, Excerpt<'_>)) -> Result<LinkStep, TextError> {
    let pair = Pair::of_colors(colors / 5, colors % 5).filter(|_| place % 2 == 0);
    let pair = pair.ok_or_else(|| unsupported(at, "a puyop step that is not a pair"))?;
    if place == 0 {
        return Ok(LinkStep::Pair(pair, None));
    }
    let column = usize::from(place / 8);
    let side = Side::ALL[usize::from(place % 8 / 2)];
    let mv = column.checked_sub(1).and_then(|column| Move::new(column, side));
    let mv = mv.ok_or_else(|| at.error("this pair is placed outside the field"))?;
    Ok(LinkStep::Pair(pair, Some(mv)))
}

pub(super) fn write(link: &Link, dropped: &mut Vec<String>) -> String {
    let mut moves = String::new();
    for (number, step) in (1..).zip(&link.steps).filter(|(_, step)| step.matters()) {
        // The moves after a drop would make another game without it.
        let &LinkStep::Pair(pair, mv) = step else {
            dropped.push(format!("step {number} (a garbage drop) and all after it"));
            break;
        };
        moves.push(digit(5 * pair.axis() as usize + pair.child() as usize));
        moves.push(digit(mv.map_or(0, |mv| 8 * (mv.column() + 1) + 2 * mv.side() as usize)));
    }
    drop_goal(link, dropped);
    let separator = if moves.is_empty() { "" } else { "_" };
    let field = if link.field.has_hard_garbage() {
        format!("={}", write_cells(&link.field, CELLS))
    } else {
        packed::write_field(&link.field)
    };
    format!("https://www.puyop.com/s/{field}{separator}{moves}")
}
