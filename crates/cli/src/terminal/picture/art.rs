//! What each of the legend's shapes, badges and fixtures looks like as characters.

use popcade::table::PieceInfo;
use unicode_width::UnicodeWidthStr;

/// What stands for a piece: one character if its shape is known, and else its glyph.
pub(super) fn symbol(info: &PieceInfo) -> &str {
    match info.shape.as_str() {
        "circle" => "●",
        "square" => "■",
        "diamond" => "◆",
        "triangle" => "▲",
        "hexagon" => "⬢",
        "star" => "★",
        "heart" => "♥",
        "garbage" => "○",
        "hard_garbage" => "▣",
        "color_bomb" => "✹",
        "row" => "↔",
        "column" => "↕",
        "wrapped" => "✱",
        "flyer" => "➤",
        "crate" => "⊠",
        "barrel" => "◍",
        "slab" => "▦",
        "chocolate" => "▚",
        "ingredient" => "✿",
        "shell" => "◒",
        "jelly" => "░",
        "sand" => "∴",
        "carpet" => "≈",
        "lock" => "╫",
        _ => &info.glyph,
    }
}

/// A tile's three columns: its symbol, between its badge and its number.
pub(super) fn face(symbol: &str, badge: Option<&str>, number: u8) -> String {
    let (left, right) = match badge {
        None => (" ", " "),
        Some("row") => ("═", "═"),
        Some("column") => ("║", "║"),
        Some("wrapped") => ("«", "»"),
        Some("armed") => ("!", "!"),
        Some("flyer") => ("‹", "›"),
        Some("countdown") => ("*", " "),
        Some(traits) if traits.ends_with("spent") => ("(", ")"),
        Some(traits) if traits.starts_with("linked") => ("-", "-"),
        // Its colour and its glyph say these.
        Some(traits) if traits.starts_with("needs:") || traits.starts_with("fed:") => (" ", " "),
        Some(_) => ("+", "+"),
    };
    match (number, symbol.width()) {
        (0, 1) => format!("{left}{symbol}{right}"),
        (1..=9, 1) => format!("{left}{symbol}{number}"),
        (10..=99, 1) | (1..=9, 2) => format!("{symbol}{number}"),
        (0, 2) => format!("{symbol} "),
        (0, 3) => symbol.into(),
        (0, _) => " ? ".into(),
        _ => format!("{number:3}"),
    }
}

/// Where a fixture is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Top,
    Bottom,
    Inside,
}

pub(super) fn fixture(name: &str) -> (&'static str, Edge) {
    match name {
        "spawner" => ("▿", Edge::Top),
        "pipe" => ("╥", Edge::Top),
        "portal_out" => ("◎", Edge::Top),
        "portal_in" => ("◉", Edge::Bottom),
        "exit" => ("▼", Edge::Bottom),
        "death" => ("✕", Edge::Inside),
        _ => ("◇", Edge::Inside),
    }
}
