//! The table of specials. The engine, the legend and the level reader learn what a special is from
//! its row here.

use super::{FIRST_RULES, SECOND_RULES};

/// A tile that blasts. The discriminants are the codes in the engine's planes, and count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// Striped, clearing its row.
    Row = 1,
    /// Striped, clearing its column.
    Column,
    /// Blasts the cells around it, twice.
    Wrapped,
    /// Strikes a colour.
    ColorBomb,
    /// A wrapped tile between its two blasts.
    Armed,
    /// A pair of wrapped tiles between their two blasts.
    ArmedWide,
    /// Takes off, and lands on a cell that is worth a blast.
    Flyer,
}

/// One row of the table.
pub(super) struct SpecialInfo {
    pub(super) name: &'static str,
    /// The first version of the rules that has it.
    pub(super) since: u32,
    /// What goals, points and pairs count it as. Second blasts count as nothing.
    pub(super) family: Option<Family>,
    pub(super) reach: Reach,
    /// What it stays as after it has fired alone; `None` if it pops.
    pub(super) becomes: Option<Special>,
    /// Whether it fires by itself in the next wave. No level can lay out one that does.
    pub(super) is_armed: bool,
    pub(super) glyph: char,
    pub(super) look: Look,
}

/// What a special blasts, besides its own cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Row,
    Column,
    /// A square of the level's radius.
    Square,
    /// 5×5.
    WideSquare,
    /// Every piece of the commonest colour.
    Color,
    /// Its four neighbours, if it has no colour.
    TakeOff,
}

#[derive(Clone, Copy)]
pub(super) enum Look {
    /// A tile of any colour, with this badge; in a level of colourless specials, a piece of this shape.
    Badge(&'static str),
    /// A piece with no colour, whose shape is its name.
    Colorless { tint: [u8; 3] },
}

impl Special {
    /// All of them, by code.
    pub(super) const ALL: [Special; 7] = {
        use Special::*;
        [Row, Column, Wrapped, ColorBomb, Armed, ArmedWide, Flyer]
    };

    /// The bits in a code. The engine takes one more plane whenever the table outgrows them.
    pub(super) const BITS: usize = Special::ALL.len().ilog2() as usize + 1;

    #[inline(always)]
    pub(super) const fn info(self) -> &'static SpecialInfo {
        match self {
            Special::Row => &SpecialInfo {
                name: "row",
                since: FIRST_RULES,
                family: Some(Family::Striped),
                reach: Reach::Row,
                becomes: None,
                is_armed: false,
                glyph: 'H',
                look: Look::Badge("row"),
            },
            Special::Column => &SpecialInfo {
                name: "column",
                since: FIRST_RULES,
                family: Some(Family::Striped),
                reach: Reach::Column,
                becomes: None,
                is_armed: false,
                glyph: 'V',
                look: Look::Badge("column"),
            },
            Special::Wrapped => &SpecialInfo {
                name: "wrapped",
                since: FIRST_RULES,
                family: Some(Family::Wrapped),
                reach: Reach::Square,
                becomes: Some(Special::Armed),
                is_armed: false,
                glyph: 'W',
                look: Look::Badge("wrapped"),
            },
            Special::ColorBomb => &SpecialInfo {
                name: "color_bomb",
                since: FIRST_RULES,
                family: Some(Family::ColorBomb),
                reach: Reach::Color,
                becomes: None,
                is_armed: false,
                glyph: '*',
                look: Look::Colorless { tint: [0x3a, 0x35, 0x4a] },
            },
            Special::Armed => &SpecialInfo {
                name: "armed",
                since: FIRST_RULES,
                family: None,
                reach: Reach::Square,
                becomes: None,
                is_armed: true,
                glyph: '!',
                look: Look::Badge("armed"),
            },
            Special::ArmedWide => &SpecialInfo {
                name: "armed_wide",
                since: FIRST_RULES,
                family: None,
                reach: Reach::WideSquare,
                becomes: None,
                is_armed: true,
                glyph: '!',
                look: Look::Badge("armed"),
            },
            Special::Flyer => &SpecialInfo {
                name: "flyer",
                since: SECOND_RULES,
                family: Some(Family::Flyer),
                reach: Reach::TakeOff,
                becomes: None,
                is_armed: false,
                glyph: 'F',
                look: Look::Badge("flyer"),
            },
        }
    }

    /// Those that a level can lay out or drop.
    pub(super) fn placeable() -> impl Iterator<Item = Special> {
        Special::ALL.into_iter().filter(|special| !special.is_armed())
    }

    /// `None` for 0, which is a plain tile.
    #[inline]
    pub(super) fn from_code(code: u8) -> Option<Special> {
        Some(Special::ALL[usize::from(code).checked_sub(1)?])
    }

    /// Its name in level files and legends.
    #[inline]
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Whether it is between two blasts, and so on no board at rest.
    #[inline]
    pub fn is_armed(self) -> bool {
        self.info().is_armed
    }

    #[inline]
    pub(super) fn family(self) -> Option<Family> {
        self.info().family
    }

    #[inline]
    pub(super) fn has_color(self) -> bool {
        matches!(self.info().look, Look::Badge(_))
    }
}

const _: () = {
    let mut index = 0;
    while index < Special::ALL.len() {
        assert!(Special::ALL[index] as usize == index + 1, "specials are listed by code");
        index += 1;
    }
};

/// The specials as a player names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Either way.
    Striped,
    /// Before its first blast.
    Wrapped,
    /// It never has a colour of its own.
    ColorBomb,
    /// What a square earns.
    Flyer,
}

impl Family {
    /// How many there are.
    pub const COUNT: usize = Family::ALL.len();
    /// All of them, in order.
    pub const ALL: [Family; 4] =
        [Family::Striped, Family::Wrapped, Family::ColorBomb, Family::Flyer];

    /// The first version of the rules that has it.
    pub(super) fn since(self) -> u32 {
        let members = Special::ALL.into_iter().filter(|special| special.family() == Some(self));
        members.map(|special| special.info().since).min().expect("a family has a special")
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Family::Striped => "striped",
            Family::Wrapped => "wrapped",
            Family::ColorBomb => "color_bomb",
            Family::Flyer => "flyer",
        }
    }
}
