//! What an agent is shown, and writing it.

use std::sync::Arc;

use popcade_core::{Outcome, Place};
use popcade_games::match3::{Cell, MAX_SIDE};
use popcade_games::puyo::{Field, Pair, Puyo, PuyoSet};
use popcade_games::{AnyGame, AnySetup, Rules, View, match3, puyo, versus};

use super::EnvError;
use super::encoding::{Encoding, Gauge, Plane};
use super::versus::{gauges, sides};
use crate::match3::visit::{BoardVisitor, features, visit_board};

/// What an agent is shown of one game, or of several one after another. Each array is flat, with
/// its last axis running fastest; an [`Encoding`] gives the shapes and the names.
///
/// It never shows the generator, pairs that are not yet in sight, or what lies under a floor.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// Planes, rows from the top, and columns. A plane is 1 where its thing is, but an element's
    /// holds its hit points or countdown.
    pub board: Vec<u8>,
    /// In Puyo: the pair in hand first, the axis before the child, one-hot by colour.
    pub pairs: Vec<u8>,
    /// The moves left, and what is missing of each goal, as shares of the most that any level has.
    pub status: Vec<f32>,
    /// For each action, whether it is legal.
    pub mask: Vec<bool>,
}

/// One game's part of an [`Observation`], all 0 until it is written.
struct GamePart<'a> {
    board: &'a mut [u8],
    pairs: &'a mut [u8],
    status: &'a mut [f32],
    mask: &'a mut [bool],
}

impl Observation {
    /// One with the memory for so many games.
    pub(super) fn with_capacity(encoding: &Encoding, games: usize) -> Observation {
        Observation {
            board: Vec::with_capacity(games * size(encoding.board_shape())),
            pairs: Vec::with_capacity(games * size(encoding.pairs_shape())),
            status: Vec::with_capacity(games * encoding.gauges.len()),
            mask: Vec::with_capacity(games * encoding.actions()),
        }
    }

    #[inline]
    fn add_game(&mut self, encoding: &Encoding) -> GamePart<'_> {
        GamePart {
            board: grow(&mut self.board, size(encoding.board_shape())),
            pairs: grow(&mut self.pairs, size(encoding.pairs_shape())),
            status: grow(&mut self.status, encoding.gauges.len()),
            mask: grow(&mut self.mask, encoding.actions()),
        }
    }
}

impl Encoding {
    /// The most that each number of an observation can be. The least is 0.
    pub fn highest(&self) -> Observation {
        let area = self.rows * self.columns;
        let plane = |plane: &Plane| std::iter::repeat_n(plane.highest(), area);
        Observation {
            board: self.planes.keys().flat_map(plane).collect(),
            pairs: vec![1; self.pairs_shape().iter().product()],
            status: vec![1.0; self.gauges.len()],
            mask: vec![true; self.actions()],
        }
    }
}

#[inline]
fn size([planes, rows, columns]: [usize; 3]) -> usize {
    planes * rows * columns
}

/// Adds `count` zeros, and gives them.
#[inline]
fn grow<T: Copy + Default>(numbers: &mut Vec<T>, count: usize) -> &mut [T] {
    let start = numbers.len();
    numbers.resize(start + count, T::default());
    &mut numbers[start..]
}

/// Observes the games of one level, so that an agent can play outside an environment: as a
/// [`Bot`](crate::Bot) in a playtest, say.
#[derive(Clone, Debug)]
pub struct ObservationWriter {
    encoding: Arc<Encoding>,
    pub(super) level: AnySetup,
    /// The planes that never change, which come before the colours.
    backdrop: Vec<u8>,
    /// By feature of the level: where its plane starts.
    features: Vec<usize>,
    /// By goal of the level.
    goals: Vec<GaugeSlot>,
    moves_left: GaugeSlot,
}

/// Where a gauge is in the status, and the amount that reads as 1.
#[derive(Clone, Copy, Debug)]
struct GaugeSlot {
    index: usize,
    full: f32,
}

impl GaugeSlot {
    /// Growing chocolate, and overtime in a playtest, can pass the full amount.
    #[inline]
    fn set(self, status: &mut [f32], amount: u64) {
        status[self.index] = (amount as f32 / self.full).min(1.0);
    }
}

impl ObservationWriter {
    /// A writer for the games of `level`, if `encoding` has room for it.
    pub fn new(encoding: &Encoding, level: &AnySetup) -> Result<ObservationWriter, EnvError> {
        ObservationWriter::sharing(&Arc::new(encoding.clone()), level)
    }

    pub(super) fn sharing(encoding: &Arc<Encoding>, level: &AnySetup) -> Result<Self, EnvError> {
        encoding.admit(level)?;
        let slot = |gauge: Gauge| GaugeSlot {
            full: encoding.gauges.get(&gauge).map_or(1, |&full| full.max(1)) as f32,
            index: encoding.gauges.range(..gauge).count(),
        };
        let mut writer = ObservationWriter {
            encoding: Arc::clone(encoding),
            level: level.clone(),
            backdrop: Vec::new(),
            features: Vec::new(),
            goals: Vec::new(),
            moves_left: slot(Gauge::MovesLeft),
        };
        if let AnySetup::Match3(level) = level {
            let features = features(level).map(|feature| Plane::of(&feature));
            writer.backdrop = backdrop(encoding, level);
            writer.features.extend(features.map(|plane| start_of(encoding, plane)));
            writer.goals.extend(level.goals().map(|(name, _)| slot(Gauge::Goal(name.into()))));
        } else if let AnySetup::Puyo(level) = level {
            writer.goals.extend(level.goal().map(|goal| slot(Gauge::Goal(goal.to_string()))));
        }
        Ok(writer)
    }

    /// What the player sees in a game of the level; `None` if the game does not fit it.
    pub fn observe(&self, view: View<'_, AnyGame>) -> Option<Observation> {
        let is_ours = match &self.level {
            AnySetup::Match3(level) => view.as_match3()?.setup() == level,
            AnySetup::Versus(_) => view.as_versus().is_some(),
            // A player of Puyo is not shown the level, and any field fits that has these pieces.
            _ => {
                let hard = view.as_puyo()?.field().count(PuyoSet::Only(Puyo::HardGarbage));
                hard == 0 || self.encoding.planes.len() > Puyo::HardGarbage as usize
            }
        };
        is_ours.then(|| {
            let mut observation = Observation::with_capacity(&self.encoding, 1);
            self.append(view, &mut observation);
            observation
        })
    }

    /// Only a [`View`] is read, so nothing hidden can get in.
    #[inline]
    pub(super) fn append(&self, view: View<'_, AnyGame>, observation: &mut Observation) {
        let part = observation.add_game(&self.encoding);
        if let Some(view) = view.as_match3() {
            self.write_match3(view, part);
        } else if let Some(view) = view.as_puyo() {
            self.write_puyo(view, part);
        } else if let Some(view) = view.as_versus() {
            self.write_versus(view, view.seat(), part);
        }
    }

    /// As [`append`](Self::append), for either seat of a match.
    pub(super) fn append_for(
        &self,
        view: View<'_, AnyGame>,
        seat: u8,
        observation: &mut Observation,
    ) {
        match view.as_versus() {
            Some(view) => self.write_versus(view, seat, observation.add_game(&self.encoding)),
            None => self.append(view, observation),
        }
    }

    #[inline]
    fn write_match3(&self, view: View<'_, match3::Game>, out: GamePart<'_>) {
        let GamePart { board, status, mask, .. } = out;
        let encoding = &*self.encoding;
        self.moves_left.set(status, view.moves_left().into());
        for (goal, slot) in view.goals().zip(&self.goals) {
            slot.set(status, goal.left);
        }
        let colors = [0; MAX_SIDE * MAX_SIDE];
        let mut visitor = BoardWriter { encoding, features: &self.features, colors, board, mask };
        visit_board(view, &mut visitor);

        let BoardWriter { colors, board, .. } = &mut visitor;
        let area = encoding.rows * encoding.columns;
        let (backdrop, planes) = board.split_at_mut(self.backdrop.len());
        backdrop.copy_from_slice(&self.backdrop);
        for (plane, color) in planes.chunks_exact_mut(area).zip(1..=view.setup().colors()) {
            plane.iter_mut().zip(&*colors).for_each(|(cell, &held)| *cell = (held == color).into());
        }
    }

    fn write_puyo(&self, view: View<'_, puyo::Game>, out: GamePart<'_>) {
        self.moves_left.set(out.status, view.moves_left().into());
        out.status[1] = view.has_all_clear().into();
        for slot in &self.goals {
            slot.set(out.status, (view.outcome() != Some(Outcome::Won)).into());
        }
        write_field(view.field(), out.board);
        write_pairs(view.pairs(), out.pairs);
        for placement in view.legal_moves() {
            out.mask[placement.index()] = true;
        }
    }

    fn write_versus(&self, view: View<'_, versus::Game>, seat: u8, out: GamePart<'_>) {
        let sides = sides(view, seat);
        let planes = out.board.chunks_exact_mut(size(self.encoding.board_shape()) / 2);
        for (side, planes) in sides.iter().zip(planes) {
            write_field(&side.field, planes);
        }
        write_pairs(sides.iter().flat_map(|side| side.pairs), out.pairs);
        for (gauge, value) in out.status.iter_mut().zip(gauges(view, sides)) {
            *gauge = value;
        }
        if seat == view.seat() {
            for placement in view.legal_moves() {
                out.mask[placement.index()] = true;
            }
        }
    }
}

fn write_field(field: &Field, planes: &mut [u8]) {
    let rows = field.rows();
    let columns = field.columns();
    for (column, row) in (0..columns).flat_map(|at| (0..rows).map(move |row| (at, row))) {
        if let Some(puyo) = field.get(column, row) {
            planes[(puyo as usize * rows + rows - 1 - row) * columns + column] = 1;
        }
    }
}

fn write_pairs(pairs: impl Iterator<Item = Pair>, out: &mut [u8]) {
    let halves = pairs.flat_map(|pair| [pair.axis(), pair.child()]);
    for (one_hot, puyo) in out.chunks_exact_mut(Puyo::COLORS.len()).zip(halves) {
        one_hot[puyo as usize] = 1;
    }
}

/// Where a plane starts in one game's board.
fn start_of(encoding: &Encoding, plane: Plane) -> usize {
    encoding.planes.range(..plane).count() * encoding.rows * encoding.columns
}

/// The planes of a level's cells and fixtures.
fn backdrop(encoding: &Encoding, level: &match3::Setup) -> Vec<u8> {
    let mut planes = vec![0; start_of(encoding, Plane::Color(0, String::new()))];
    let legend = level.legend();
    let mut mark = |plane: Plane, place: Place| {
        let (row, column) = legend.row_and_column(place);
        let cell = row as usize * encoding.columns + column as usize;
        planes[start_of(encoding, plane) + cell] = 1;
    };
    for (grid, info) in legend.grid_ids() {
        let places =
            (0..info.lanes).flat_map(|lane| (0..info.depth).map(move |at| grid.at(lane, at)));
        for place in places.filter(|place| info.has(place.slot)) {
            mark(Plane::Cell, place);
        }
        for fixture in &info.fixtures {
            mark(Plane::Fixture(fixture.name.clone()), Place { grid, slot: fixture.slot });
        }
    }
    planes
}

struct BoardWriter<'a> {
    encoding: &'a Encoding,
    features: &'a [usize],
    /// In the order of a plane's cells.
    colors: [u8; MAX_SIDE * MAX_SIDE],
    board: &'a mut [u8],
    mask: &'a mut [bool],
}

impl BoardVisitor for BoardWriter<'_> {
    /// Rows are copied whole, which is quicker. What overhangs is 0, and the next row covers it.
    #[inline]
    fn colors(&mut self, row: usize, colors: [u8; MAX_SIDE]) {
        self.colors[row * self.encoding.columns..][..MAX_SIDE].copy_from_slice(&colors);
    }

    #[inline]
    fn feature(&mut self, index: usize, cell: Cell, amount: u8) {
        let at = usize::from(cell.row) * self.encoding.columns + usize::from(cell.column);
        self.board[self.features[index] + at] = amount;
    }

    #[inline]
    fn swap(&mut self, cell: Cell, is_across: bool) {
        self.mask[self.encoding.swap_action(cell, is_across)] = true;
    }

    #[inline]
    fn tap(&mut self, cell: Cell) {
        self.mask[self.encoding.tap_action(cell)] = true;
    }
}
