//! A level as plain, checked data.

mod check;
mod definitions;
pub mod draft;
pub(crate) mod editing;
mod elements;
mod goals;
mod layout;
mod reach;
mod reactions;
mod read;
mod style;
mod symbols;
mod words;
mod write;

use std::collections::BTreeMap;

use popcade_core::Slot;

use super::Cell;
use super::element::Element;
use super::piece::{Color, Layer, PieceSpec, Size, color_name};
use super::reaction::Reaction;
use super::special::{Family, Special};
use super::style::{Mode, Style};

pub(super) const MAX_GOALS: usize = 12;
pub(super) const MAX_DROPS: usize = 16;
pub(super) const MAX_MOVES: u32 = 10_000_000;

#[derive(Clone, Debug)]
pub(super) struct Level {
    pub(super) name: Option<String>,
    pub(super) moves: u32,
    pub(super) style: Style,
    /// The specials that the player brings. Their colours are those of the tiles that they replace.
    pub(super) start: Vec<PieceSpec>,
    /// One for each colour.
    pub(super) weights: Vec<u16>,
    /// Whether long and crossing runs make specials.
    pub(super) specials: bool,
    pub(super) slides: bool,
    pub(super) bonus: Bonus,
    pub(super) size: Size,
    /// By [`Level::index`].
    pub(super) ground: Vec<Ground>,
    /// Sorted by name.
    pub(super) elements: Vec<Element>,
    /// By layer, then by slot.
    pub(super) placed: Vec<Placed>,
    pub(super) spawners: Vec<Spawner>,
    pub(super) exits: Vec<Slot>,
    pub(super) portals: Vec<Portal>,
    pub(super) goals: Vec<GoalSpec>,
    pub(super) points: Points,
    pub(super) stars: Vec<u64>,
    /// The uses allowed, by [`Booster`](super::booster::Booster).
    pub(super) boosters: [u16; 4],
    pub(super) extra_moves_size: u16,
    /// By element: the name of a goal of its hits.
    hit_names: Vec<String>,
    /// The names that elements count, sorted.
    counted_names: Vec<String>,
    /// The grids as they were typed, in upper case, to write them back.
    grids: Vec<(&'static str, Vec<String>)>,
    /// The level's own symbols that those grids use.
    symbols: BTreeMap<char, PieceSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Open,
    /// No cell. It stops falling pieces.
    Hole,
    /// No cell. Falling pieces pass through.
    Pipe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bonus {
    Swaps,
    Specials,
    None,
}

impl Bonus {
    const NAMES: [(&str, Bonus); 3] =
        [("swaps", Bonus::Swaps), ("specials", Bonus::Specials), ("none", Bonus::None)];
}

/// A piece of the opening board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) layer: Layer,
    /// Its bottom left cell.
    pub(super) corner: Slot,
    pub(super) spec: PieceSpec,
}

impl Placed {
    /// Its cells, by lane and then by position.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let Slot { lane, position } = self.corner;
        let size = self.spec.size;
        (lane..lane + size.columns).flat_map(move |lane| {
            (position..position + size.rows).map(move |at| Slot::new(lane, at))
        })
    }
}

/// One kind of spawner, and the cells that have it.
#[derive(Clone, Debug)]
pub(super) struct Spawner {
    pub(super) symbol: char,
    pub(super) slots: Vec<Slot>,
    pub(super) weights: Vec<u16>,
    pub(super) drops: Vec<Drop>,
}

/// A piece that spawners give now and then in place of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drop {
    pub(super) spec: PieceSpec,
    /// The fewest pieces from one such drop to the next.
    pub(super) every: u16,
    /// The fewest swaps from one such drop to the next.
    pub(super) wait: u16,
    /// None drops while this many are on the board.
    pub(super) on_board: Option<u16>,
    /// The most in a game.
    pub(super) total: Option<u16>,
    /// In per cent; `None` if it is certain.
    pub(super) chance: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub(super) from: Slot,
    pub(super) to: Slot,
}

/// A goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct GoalSpec {
    pub(super) kind: GoalKind,
    pub(super) amount: i64,
    /// Whether it asks for all of an element, so that any which grows counts against it.
    pub(super) all: bool,
}

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    /// Points.
    Score,
    /// Pieces of a colour that leave.
    Color(Color),
    /// Specials that fire.
    Fired(Family),
    /// Pieces of an element destroyed, or cells that it paints.
    Element(u8),
    /// Hit points that an element loses.
    Hits(u8),
    /// Only what elements count for it, by one of the level's counted names.
    Counted(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Points {
    pub(super) tile: u32,
    /// More for each tile, for each wave of a cascade after its first.
    pub(super) cascade: u32,
    /// For making a special, by [`Family`].
    pub(super) made: [u32; Family::COUNT],
    /// For each move that the bonus spends.
    pub(super) unused_move: u32,
}

impl Points {
    const NONE: Points = Points { tile: 0, cascade: 0, made: [0; _], unused_move: 0 };
}

impl Level {
    pub(super) fn colors(&self) -> Color {
        self.weights.len() as Color
    }

    #[inline]
    pub(super) fn index(&self, slot: Slot) -> usize {
        slot.index(self.size.rows)
    }

    /// Every slot of the rectangle, by lane and then by position.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let Size { rows, columns } = self.size;
        (0..columns).flat_map(move |lane| (0..rows).map(move |position| Slot::new(lane, position)))
    }

    /// Whether `slot` is a cell of the board.
    #[inline]
    pub(super) fn is_open(&self, slot: Slot) -> bool {
        let inside = slot.lane < self.size.columns && slot.position < self.size.rows;
        inside && self.ground[self.index(slot)] == Ground::Open
    }

    /// The slot of `cell`, if it is a cell of the board.
    #[inline]
    pub(super) fn slot(&self, cell: Cell) -> Option<Slot> {
        self.slot_or_hole(cell).filter(|&slot| self.is_open(slot))
    }

    /// The slot of `cell`, if it is inside the board's rectangle.
    #[inline]
    pub(super) fn slot_or_hole(&self, cell: Cell) -> Option<Slot> {
        let position = (self.size.rows - 1).checked_sub(cell.row.into())?;
        Some(Slot::new(cell.column.into(), position)).filter(|slot| slot.lane < self.size.columns)
    }

    #[inline]
    pub(super) fn cell(&self, slot: Slot) -> Cell {
        Cell::new((self.size.rows - 1 - slot.position) as u8, slot.lane as u8)
    }

    #[inline]
    pub(super) fn element(&self, index: u8) -> &Element {
        &self.elements[usize::from(index)]
    }

    /// The elements with their indices.
    pub(super) fn each_element(&self) -> impl Iterator<Item = (u8, &Element)> + Clone {
        (0..).zip(&self.elements)
    }

    pub(super) fn drops(&self) -> impl Iterator<Item = &Drop> + Clone {
        self.spawners.iter().flat_map(|spawner| &spawner.drops)
    }

    /// The actions of every element's triggers.
    pub(super) fn reactions(&self) -> impl Iterator<Item = &Reaction> + Clone {
        self.elements.iter().flat_map(Element::reactions)
    }

    /// Every piece that the level lays out, drops, starts with or has an element put.
    pub(super) fn piece_specs(&self) -> impl Iterator<Item = PieceSpec> + Clone {
        let placed = self.placed.iter().map(|placed| placed.spec);
        let dropped = self.drops().map(|drop| drop.spec);
        let put = self.reactions().filter_map(Reaction::piece);
        placed.chain(dropped).chain(self.start.iter().copied()).chain(put)
    }

    pub(super) fn layer_of(&self, spec: PieceSpec) -> Layer {
        spec.content.element.map_or(Layer::Board, |index| self.element(index).layer)
    }

    /// Whether `special` is among its [pieces](Level::piece_specs).
    pub(super) fn gives(&self, special: Special) -> bool {
        self.piece_specs().any(|spec| spec.content.special == Some(special))
    }

    /// Whether a flyer can ever take off.
    pub(super) fn has_flyers(&self) -> bool {
        self.specials && self.style.has_squares() || self.gives(Special::Flyer)
    }

    /// Each tap of SameGame takes pieces that never come back, so a move for each cell is no limit.
    pub(super) fn has_move_limit(&self) -> bool {
        self.style.mode != Mode::SameGame || (self.moves as usize) < self.ground.len()
    }

    /// The highest count that a piece of an element can have.
    pub(super) fn highest_count(&self, element: u8) -> u8 {
        let contents = self
            .piece_specs()
            .map(|spec| spec.content)
            .filter(|content| content.element == Some(element));
        contents.map(|content| content.count).fold(self.element(element).count_for(None), u8::max)
    }

    /// Whether a special can ever be on the board.
    pub(super) fn has_specials(&self) -> bool {
        let given = self.piece_specs().any(|spec| spec.content.special.is_some());
        self.specials || given || self.bonus == Bonus::Specials
    }

    pub(super) fn goal_name(&self, kind: GoalKind) -> &str {
        match kind {
            GoalKind::Score => "score",
            GoalKind::Color(color) => color_name(color),
            GoalKind::Fired(family) => family.name(),
            GoalKind::Element(index) => &self.element(index).name,
            GoalKind::Hits(index) => &self.hit_names[usize::from(index)],
            GoalKind::Counted(index) => &self.counted_names[usize::from(index)],
        }
    }

    /// The index of the goal that has this name.
    pub(super) fn goal_named(&self, name: &str) -> Option<usize> {
        self.goals.iter().position(|goal| self.goal_name(goal.kind) == name)
    }

    /// Where a piece goes when it leaves the bottom of `slot`: through a portal, through any pipes,
    /// or straight down.
    pub(super) fn beneath(&self, slot: Slot) -> Option<Slot> {
        if let Some(portal) = self.portals.iter().find(|portal| portal.from == slot) {
            return Some(portal.to);
        }
        let mut below = (0..slot.position).rev().map(|position| Slot::new(slot.lane, position));
        below
            .find(|&slot| self.ground[self.index(slot)] != Ground::Pipe)
            .filter(|&slot| self.is_open(slot))
    }
}
