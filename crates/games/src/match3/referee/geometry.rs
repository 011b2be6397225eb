//! What a level fixes for the whole game.

use popcade_core::{GridId, Piece, Slot, Slots};

use super::cells::{Cells, MAX_CELLS};
use super::leeway::Leeway;
use super::opening::Dealt;
use crate::match3::catalog::Catalog;
use crate::match3::element::{Cause, Element, Spread};
use crate::match3::level::{Level, Spawner};
use crate::match3::piece::{Color, Content, Layer, Size};
use crate::match3::special::Special;
use crate::match3::style::Style;

/// Steps to the right and up.
const WAYS: [(i16, i16); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The fixed facts of a board, by cell.
pub(super) struct Geometry {
    /// By layer.
    pub(super) grids: [Option<GridId>; 4],
    pub(super) rows: usize,
    pub(super) is_open: Vec<bool>,
    pub(super) holes: usize,
    /// The two rows in which no upright run can start.
    pub(super) top_rows: Cells,
    /// Whether the level has nothing but runs of plain tiles, whose kinds are their colours.
    pub(super) is_plain: bool,
    pub(super) spawners: Vec<Option<usize>>,
    pub(super) beneath: Vec<Option<usize>>,
    /// The cells that a piece could slide to.
    pub(super) slopes: Vec<Vec<usize>>,
    /// The cells that share a side with each, holes too.
    pub(super) neighbors: Vec<Cells>,
    /// By layer: whether a match beside an element there can hit it.
    pub(super) hit_from_beside: [bool; 4],
    /// By layer: where a wave may hit an element without touching its cell or a neighbour.
    pub(super) hit_from_afar: [Cells; 4],
    /// By layer, in the order of the cells.
    pub(super) dealt: [Vec<Dealt>; 4],
    pub(super) near_runs: Vec<NearRun>,
    /// By layer: whether an element there has a countdown.
    pub(super) counts_down: [bool; 4],
    /// Whether any element has a countdown or grows.
    pub(super) has_active_elements: bool,
    pub(super) has_riders: bool,
    pub(super) leeway: Leeway,
    /// By kind of piece.
    pub(super) colors: [Color; 256],
    /// By kind of piece.
    pub(super) is_special: [bool; 256],
    /// By kind of piece: the element that it is.
    pub(super) elements: [Option<u8>; 256],
    /// By spawner and kind of piece: whether it is a plain tile that the spawner gives.
    tiles: Vec<[bool; 256]>,
}

/// Three cells in a line, which one swap makes a run of if the colours are right.
pub(super) struct NearRun {
    /// The two that stay.
    pub(super) pair: [u8; 2],
    pub(super) gap: u8,
    /// The other neighbours of the gap, from which the third could come. Where there are fewer than
    /// three, the gap itself fills the list.
    pub(super) sources: [u8; 3],
}

impl Geometry {
    pub(super) fn new(level: &Level, catalog: &Catalog) -> Geometry {
        let diagonals = |slot: Slot| {
            let slides = level.slides && level.portals.iter().all(|portal| portal.from != slot);
            let below = |lane: Option<u16>| Some(Slot::new(lane?, slot.position.checked_sub(1)?));
            let sides =
                [slot.lane.checked_sub(1), Some(slot.lane + 1)].into_iter().filter_map(below);
            sides.filter(|&to| slides && level.is_open(to)).map(|to| level.index(to)).collect()
        };
        let content = |kind| catalog.content(level, Piece::new(kind as u8)?);
        let contents = Vec::from_iter((0..=catalog.legend.pieces().len()).map(content));
        let by_kind = |test: &dyn Fn(Content) -> bool| {
            let mut passes = [false; 256];
            for (passes, content) in passes.iter_mut().zip(&contents) {
                *passes = content.is_some_and(test);
            }
            passes
        };
        let tiles = |spawner| by_kind(&|content| gives_tile(spawner, content));
        let counts_down = Layer::ALL.map(|layer| {
            level.elements.iter().any(|element| element.layer == layer && element.countdown > 0)
        });
        let grows = level.elements.iter().any(|element| element.spreads == Spread::Idle);
        let mut top_rows = Cells::default();
        let high = level.slots().filter(|slot| slot.position + 2 >= level.size.rows);
        high.for_each(|slot| top_rows.insert(level.index(slot)));
        let leeway = Leeway::of(level);
        let mut geometry = Geometry {
            grids: catalog.layers.map(|verbs| Some(verbs?.grid)),
            rows: level.size.rows.into(),
            is_open: level.slots().map(|slot| level.is_open(slot)).collect(),
            holes: level.slots().filter(|&slot| !level.is_open(slot)).count(),
            top_rows,
            is_plain: level.elements.is_empty()
                && catalog.specials.is_empty()
                && level.style == Style::CLASSIC,
            spawners: level
                .slots()
                .map(|slot| level.spawners.iter().position(|s| s.slots.contains(&slot)))
                .collect(),
            beneath: level
                .slots()
                .map(|slot| level.beneath(slot).map(|to| level.index(to)))
                .collect(),
            slopes: level.slots().map(diagonals).collect(),
            colors: std::array::from_fn(|kind| content(kind).map_or(0, color_of)),
            has_riders: level.elements.iter().any(|element| element.rides),
            neighbors: level.slots().map(|slot| neighbors(level, slot)).collect(),
            hit_from_beside: Layer::ALL.map(|layer| {
                let mut elements = level.elements.iter().filter(|element| element.layer == layer);
                elements.any(|element| element.damaged_by.has(Cause::Adjacent))
            }),
            hit_from_afar: Layer::ALL.map(|layer| hit_from_afar(level, &leeway, layer)),
            leeway,
            dealt: Layer::ALL.map(|layer| dealt(level, layer)),
            near_runs: near_runs(level),
            counts_down,
            has_active_elements: grows || counts_down.contains(&true),
            is_special: by_kind(&|content| content.special.is_some()),
            elements: std::array::from_fn(|kind| contents.get(kind).copied()??.element),
            tiles: level.spawners.iter().map(tiles).collect(),
        };
        if !level.portals.is_empty() {
            let onward = |(from, slopes): (usize, &Vec<usize>)| {
                slopes.iter().copied().filter(|&to| !geometry.leads(to, from)).collect()
            };
            geometry.slopes = geometry.slopes.iter().enumerate().map(onward).collect();
        }
        geometry
    }

    /// Whether falls, portals and slides could take a piece `from` one cell `to` another.
    fn leads(&self, from: usize, to: usize) -> bool {
        let mut seen = [false; MAX_CELLS];
        let mut stack = vec![from];
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                stack.extend(self.beneath[cell].iter().chain(&self.slopes[cell]));
            }
        }
        seen[to]
    }

    /// Whether every one of `slots` is within the board's bounds.
    #[inline]
    pub(super) fn holds(&self, slots: Slots<'_>) -> bool {
        slots.fits(self.rows as u16, self.is_open.len())
    }

    /// Whether `piece` is a plain tile that a spawner at `cell` can give.
    #[inline]
    pub(super) fn spawns_tile(&self, cell: usize, piece: Piece) -> bool {
        let Some(&Some(spawner)) = self.spawners.get(cell) else { return false };
        self.tiles[spawner][usize::from(piece.kind())] && piece.number() == 0
    }
}

/// A colour bomb has none, even if it remembers one.
#[inline]
pub(super) fn color_of(content: Content) -> Color {
    if content.special == Some(Special::ColorBomb) { 0 } else { content.color }
}

fn gives_tile(spawner: &Spawner, content: Content) -> bool {
    let weight = spawner.weights.get(usize::from(content.color).wrapping_sub(1));
    content.is_plain() && weight.is_some_and(|&weight| weight > 0)
}

fn neighbors(level: &Level, slot: Slot) -> Cells {
    let mut cells = Cells::default();
    for (right, up) in WAYS {
        let lane = slot.lane.wrapping_add_signed(right);
        let position = slot.position.wrapping_add_signed(up);
        if lane < level.size.columns && position < level.size.rows {
            cells.insert(level.index(Slot::new(lane, position)));
        }
    }
    cells
}

fn hit_from_afar(level: &Level, leeway: &Leeway, layer: Layer) -> Cells {
    let needs_no_touch = |(index, element): (u8, &Element)| {
        let is_open = leeway.hits[usize::from(index)];
        element.layer == layer && (is_open || element.damaged_by.has(Cause::Uncovered))
    };
    if level.each_element().any(needs_no_touch) {
        return level.slots().map(|slot| level.index(slot)).collect();
    }
    let mut cells: Cells = level.exits.iter().map(|&slot| level.index(slot)).collect();
    // A large piece never moves, and is judged from its corner.
    for placed in &level.placed {
        if placed.layer == layer && placed.spec.size != Size::ONE {
            cells.extend(placed.slots().map(|slot| level.index(slot)).min());
        }
    }
    cells
}

fn dealt(level: &Level, layer: Layer) -> Vec<Dealt> {
    let mut dealt = Vec::new();
    for placed in level.placed.iter().filter(|placed| placed.layer == layer) {
        dealt.extend(
            placed.slots().map(|slot| Dealt { cell: level.index(slot), spec: placed.spec }),
        );
    }
    dealt.sort_unstable_by_key(|dealt| dealt.cell);
    dealt
}

fn near_runs(level: &Level) -> Vec<NearRun> {
    let mut found = Vec::new();
    for slot in level.slots().filter(|&slot| level.is_open(slot)) {
        let away = |(right, up): (i16, i16), steps: i16| {
            let lane = slot.lane.wrapping_add_signed(right * steps);
            let to = Slot::new(lane, slot.position.wrapping_add_signed(up * steps));
            level.is_open(to).then(|| level.index(to) as u8)
        };
        let gap = level.index(slot) as u8;
        let next = WAYS.map(|way| away(way, 1));
        for (index, way) in WAYS.into_iter().enumerate() {
            let Some(first) = next[index] else { continue };
            let [left, back, right] =
                [1, 2, 3].map(|turns| next[(index + turns) % 4].unwrap_or(gap));
            if let Some(second) = away(way, 2) {
                found.push(NearRun { pair: [first, second], gap, sources: [left, back, right] });
            }
            if index < 2 && back != gap {
                found.push(NearRun { pair: [first, back], gap, sources: [left, gap, right] });
            }
        }
    }
    found
}
