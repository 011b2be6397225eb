//! A legend as a page reads it, with every slot of the table numbered as a cell.

use popcade_core::{
    CounterInfo, EffectKind, GridId, GridInfo, Layout, Legend, PieceInfo, Place, Slot, VerbInfo,
};
use serde::Serialize;

/// A slot's number: grid after grid, and within a grid in reading order.
pub(crate) type Cell = u32;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Scene {
    grids: Vec<Grid>,
    kinds: Vec<PieceLook>,
    counters: Vec<Counter>,
    verbs: Vec<Verb>,
}

#[derive(Clone, Debug, Serialize)]
struct Grid {
    name: String,
    panel: u8,
    /// Whether its lanes are columns.
    upright: bool,
    /// Its top left cell.
    first: Cell,
    rows: u16,
    columns: u16,
    holes: Vec<Cell>,
    hidden: Vec<Cell>,
    fixtures: Vec<(String, Cell)>,
}

/// A kind of piece, as the scripts draw it.
#[derive(Clone, Debug, Serialize)]
pub struct PieceLook {
    name: String,
    glyph: String,
    color: String,
    shape: String,
    badge: Option<String>,
    part: Option<Part>,
    /// Whether an earlier kind has the same artwork, so that it must wear its glyph as well.
    tagged: bool,
}

/// Where one slot's share of a large piece is, from the whole's top left.
#[derive(Clone, Debug, Serialize)]
struct Part {
    row: u16,
    column: u16,
    rows: u16,
    columns: u16,
}

#[derive(Clone, Debug, Serialize)]
struct Counter {
    name: String,
    /// As text, since JavaScript's numbers have too few bits.
    target: Option<String>,
    quiet: bool,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Verb {
    name: String,
    effect: &'static str,
    opens_wave: bool,
}

impl Scene {
    pub(crate) fn new(legend: &Legend) -> Scene {
        let pieces = legend.pieces().iter().enumerate();
        Scene {
            grids: legend.grid_ids().map(|(id, info)| Grid::new(legend, id, info)).collect(),
            kinds: pieces
                .map(|(index, info)| PieceLook::new(info, &legend.pieces()[..index]))
                .collect(),
            counters: legend.counters().iter().map(Counter::new).collect(),
            verbs: legend.verbs().iter().map(Verb::new).collect(),
        }
    }
}

/// The cell of `place`; `None` if it is off the table, as it may be in a faulty event.
pub(crate) fn cell_of(legend: &Legend, place: Place) -> Option<Cell> {
    let info = legend.grid(place.grid).filter(|info| info.spans(place.slot))?;
    let (row, column) = legend.row_and_column(place);
    let columns = Cell::from(rows_and_columns(info).1);
    Some(first_cell(legend, place.grid) + row as Cell * columns + column as Cell)
}

/// Every place of a grid, holes included.
pub(crate) fn places_of(id: GridId, info: &GridInfo) -> impl Iterator<Item = Place> {
    (0..info.area()).map(move |index| Place { grid: id, slot: Slot::from_index(index, info.depth) })
}

fn first_cell(legend: &Legend, grid: GridId) -> Cell {
    legend.grids()[..usize::from(grid.0)].iter().map(|info| info.area() as Cell).sum()
}

fn rows_and_columns(info: &GridInfo) -> (u16, u16) {
    if info.layout == Layout::Columns { (info.depth, info.lanes) } else { (info.lanes, info.depth) }
}

impl Grid {
    fn new(legend: &Legend, id: GridId, info: &GridInfo) -> Grid {
        let cells_where = |wanted: &dyn Fn(Slot) -> bool| {
            let places = places_of(id, info).filter(|place| wanted(place.slot));
            places.filter_map(|place| cell_of(legend, place)).collect()
        };
        let fixtures = info.fixtures.iter().filter_map(|fixture| {
            Some((fixture.name.clone(), cell_of(legend, Place { grid: id, slot: fixture.slot })?))
        });
        let (rows, columns) = rows_and_columns(info);
        Grid {
            name: info.name.clone(),
            panel: info.panel,
            upright: info.layout == Layout::Columns,
            first: first_cell(legend, id),
            rows,
            columns,
            holes: cells_where(&|slot| !info.has(slot)),
            hidden: cells_where(&|slot| slot.position >= info.depth - info.hidden),
            fixtures: fixtures.collect(),
        }
    }
}

impl PieceLook {
    /// `info` on its own, as in a palette. A part of a large piece stands for the whole.
    pub fn whole(info: &PieceInfo) -> PieceLook {
        PieceLook { part: None, ..PieceLook::new(info, &[]) }
    }

    fn new(info: &PieceInfo, earlier: &[PieceInfo]) -> PieceLook {
        let is_alike = |other: &PieceInfo| {
            (&other.shape, &other.badge, other.part) == (&info.shape, &info.badge, info.part)
        };
        let [red, green, blue] = info.color;
        PieceLook {
            name: info.name.clone(),
            glyph: info.glyph.clone(),
            color: format!("#{red:02x}{green:02x}{blue:02x}"),
            shape: info.shape.clone(),
            badge: info.badge.clone(),
            part: info.part.map(|part| Part {
                row: part.depth - 1 - part.slot.position,
                column: part.slot.lane,
                rows: part.depth,
                columns: part.lanes,
            }),
            tagged: earlier.iter().any(is_alike),
        }
    }
}

impl Counter {
    fn new(info: &CounterInfo) -> Counter {
        let target = info.target.map(|target| target.to_string());
        Counter { name: info.name.clone(), target, quiet: info.quiet }
    }
}

impl Verb {
    fn new(info: &VerbInfo) -> Verb {
        let effect = match info.effect {
            EffectKind::Enter => "enter",
            EffectKind::Leave => "leave",
            EffectKind::Change => "change",
            EffectKind::Shift => "shift",
            EffectKind::Carry => "carry",
            EffectKind::Count => "count",
            EffectKind::Mark => "mark",
        };
        let opens_wave = info.opens_wave;
        Verb { name: info.name.clone(), effect, opens_wave }
    }
}
