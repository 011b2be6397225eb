//! The Puyo Nexus chain simulator: `/chainsim/?w=6&h=12&hr=1&chain=CELLS`.

use super::{
    Link, LinkStep, cut, drop_goal, parameters, read_cell, read_cells, unsupported, write_cells,
};
use crate::TextError;
use crate::text::Excerpt;

const CELLS: &[u8; 8] = b"0475681A";
/// Each size's key, its usual value, and the values that the site accepts.
const SIZES: [(&str, u32, std::ops::RangeInclusive<u32>); 3] =
    [("w", 6, 3..=16), ("h", 12, 6..=26), ("hr", 1, 1..=2)];

pub(super) fn read(path: Excerpt<'_>, query: Excerpt<'_>) -> Result<Link, TextError> {
    if ["/chainsim/chain/", "/chainsim/image/"].iter().any(|saved| path.as_str().contains(saved)) {
        let error = path.error("this link names a chain in Puyo Nexus's database, and holds none");
        return Err(error.with_help("use the long link, which has `chain=` in it"));
    }
    if !["/chainsim", "/rensim"].iter().any(|page| path.as_str().contains(page)) {
        let error = path.error("this page of Puyo Nexus holds no field");
        return Err(error.with_help("expected /chainsim/?chain=CELLS"));
    }
    let mut cells = query.narrow(&query.as_str()[..0]);
    let mut sizes = Vec::new();
    if let Some(old_form) = query.as_str().strip_prefix('?') {
        cells = query.narrow(old_form);
    } else {
        for (key, value) in parameters(query) {
            match key.as_str() {
                "chain" => cells = value,
                key => sizes.push((key, value)),
            }
        }
    }
    if let Some(sized) = cells.as_str().strip_prefix('(') {
        let (listed, rest) = cut(cells.narrow(sized), ')');
        sizes.extend(["w", "h", "hr"].into_iter().zip(listed.words()));
        cells = rest;
    }
    for (key, value) in sizes {
        // The site takes a value that it does not accept for the usual one.
        let differs = |(name, usual, accepted): &(_, _, std::ops::RangeInclusive<u32>)| {
            *name == key
                && value.as_str().parse().is_ok_and(|n| n != *usual && accepted.contains(&n))
        };
        if SIZES.iter().any(differs) {
            return Err(unsupported(value, &format!("a field size of {key}={}", value.as_str())));
        }
    }
    let field = read_cells(cells, |letter, at| match letter.to_ascii_uppercase() {
        '2' => Err(unsupported(at, "a block")),
        '3' => Err(unsupported(at, "iron garbage")),
        'A' => read_cell('A', at, CELLS),
        'B' => Err(unsupported(at, "a point puyo")),
        'C' => Err(unsupported(at, "a sun puyo")),
        _ => read_cell(letter, at, CELLS),
    })?;
    Ok(Link::new(field))
}

pub(super) fn write(link: &Link, dropped: &mut Vec<String>) -> String {
    if link.steps.iter().any(LinkStep::matters) {
        dropped.push(format!("the steps ({})", link.steps.len()));
    }
    drop_goal(link, dropped);
    format!("https://puyonexus.com/chainsim/?w=6&h=12&chain={}", write_cells(&link.field, CELLS))
}
