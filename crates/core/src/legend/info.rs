//! The entries of a legend: plain data, which `Legend::new` checks.

use crate::{CounterId, EffectKind, GridId, Slot, SlotSet};

/// A layer of a board, a queue, a pile, or the players' hands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridInfo {
    /// Its name.
    pub name: String,
    /// The number of lanes.
    pub lanes: u16,
    /// The number of slots in each lane.
    pub depth: u16,
    /// Which way lanes run.
    pub layout: Layout,
    /// Grids of one panel are layers of one picture.
    pub panel: u8,
    /// How many slots at the far end of each lane are out of play, like Puyo's 13th row.
    pub hidden: u16,
    /// Who may see its pieces.
    pub visibility: Visibility,
    /// The slots that do not exist.
    #[doc(hidden)]
    pub holes: SlotSet,
    /// Fixed things to draw.
    pub fixtures: Vec<Fixture>,
}

impl GridInfo {
    /// A grid in panel 0 that everyone sees, with nothing hidden or missing.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, layout: Layout, lanes: u16, depth: u16) -> GridInfo {
        GridInfo {
            name: name.into(),
            lanes,
            depth,
            layout,
            panel: 0,
            hidden: 0,
            visibility: Visibility::Everyone,
            holes: SlotSet::new(depth),
            fixtures: Vec::new(),
        }
    }

    /// The number of slots, holes included.
    #[inline]
    pub fn area(&self) -> usize {
        usize::from(self.lanes) * usize::from(self.depth)
    }

    /// Whether `slot` is within its bounds, hole or not.
    #[inline]
    pub fn spans(&self, slot: Slot) -> bool {
        slot.lane < self.lanes && slot.position < self.depth
    }

    /// Whether `slot` exists: it is within the bounds, and no hole.
    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        self.spans(slot) && !self.holes.as_slots().contains(slot)
    }
}

/// Which way a grid's lanes run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Lanes are columns, with position 0 at the bottom.
    Columns,
    /// Lanes are rows from the top, with position 0 on the left.
    Rows,
}

/// Who may see a grid's pieces during play. A replay holds them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visibility {
    /// Every seat.
    Everyone,
    /// Each seat sees the lane of its own number.
    Owner,
    /// No seat.
    Nobody,
}

impl Visibility {
    /// Whether `seat` may see the pieces of `lane`.
    pub fn shows(self, lane: u16, seat: u8) -> bool {
        match self {
            Visibility::Everyone => true,
            Visibility::Owner => lane == u16::from(seat),
            Visibility::Nobody => false,
        }
    }
}

/// A fixed thing at a slot, such as an `exit`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixture {
    /// What it is.
    pub name: String,
    /// Where it is.
    pub slot: Slot,
}

#[doc(hidden)]
impl Fixture {
    /// The fixture `name` at `slot`.
    pub fn new(name: impl Into<String>, slot: Slot) -> Fixture {
        Fixture { name: name.into(), slot }
    }
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceInfo {
    /// Its name.
    pub name: String,
    /// A character or three to show in text. The piece's number, if any, follows it.
    pub glyph: String,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// The artwork to draw. A viewer that does not know the name draws the glyph.
    pub shape: String,
    /// A mark to draw over the shape, such as stripes.
    pub badge: Option<String>,
    /// Where it stands in a piece that takes several slots.
    pub part: Option<Part>,
    /// Whether at most one is ever on the table, like a playing card.
    pub unique: bool,
}

#[doc(hidden)]
impl PieceInfo {
    /// A kind that takes one slot, has no badge and may occur any number of times.
    pub fn new(
        name: impl Into<String>,
        glyph: impl Into<String>,
        color: [u8; 3],
        shape: impl Into<String>,
    ) -> PieceInfo {
        let name = name.into();
        let glyph = glyph.into();
        let shape = shape.into();
        PieceInfo { name, glyph, color, shape, badge: None, part: None, unique: false }
    }
}

/// One slot's share of a large piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// This part's slot, counted from the whole's first lane and position.
    pub slot: Slot,
    /// The lanes that the whole spans.
    pub lanes: u16,
    /// The positions that the whole spans.
    pub depth: u16,
}

/// A number beside the grids. Every counter starts at 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterInfo {
    /// Its label.
    pub name: String,
    /// The value to reach, if it is a goal.
    pub target: Option<i64>,
    /// Whether it is bookkeeping, of no interest to a player.
    pub quiet: bool,
}

#[doc(hidden)]
impl CounterInfo {
    /// A counter that is shown and has no target.
    pub fn new(name: impl Into<String>) -> CounterInfo {
        CounterInfo { name: name.into(), target: None, quiet: false }
    }
}

/// What a verb acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A grid. A carry may reach into others too.
    Grid(GridId),
    /// A counter.
    Counter(CounterId),
}

/// A game's name for an effect on one grid or counter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerbInfo {
    /// Its name, which verbs of other targets may share.
    pub name: String,
    /// What its events do.
    pub effect: EffectKind,
    /// What they do it to.
    pub target: Target,
    /// Whether the law of order binds it, as it binds falls and compaction.
    pub keeps_order: bool,
    /// Whether each of its events begins a wave of a cascade.
    pub opens_wave: bool,
}

#[doc(hidden)]
impl VerbInfo {
    /// Whether it counts the frames of a game that runs on a clock.
    pub fn moves_clock(&self) -> bool {
        self.effect == EffectKind::Count && self.name == "frame"
    }

    /// A verb that acts on a grid.
    pub fn on_grid(name: impl Into<String>, effect: EffectKind, grid: GridId) -> VerbInfo {
        let target = Target::Grid(grid);
        VerbInfo { name: name.into(), effect, target, keeps_order: false, opens_wave: false }
    }

    /// A verb that adds to a counter.
    pub fn counting(name: impl Into<String>, counter: CounterId) -> VerbInfo {
        let target = Target::Counter(counter);
        VerbInfo { target, ..VerbInfo::on_grid(name, EffectKind::Count, GridId(0)) }
    }

    /// The same verb, bound by the law of order.
    #[must_use]
    pub fn keeping_order(self) -> VerbInfo {
        VerbInfo { keeps_order: true, ..self }
    }
}
