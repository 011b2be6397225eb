//! The state that events build: plain arrays, and no rules.

mod apply;

use std::fmt;
use std::sync::Arc;

use crate::{CounterId, GridId, Law, Legend, Piece, Place, Slot, Violation};

/// Every piece and counter of a game. `Display` draws it.
#[derive(Clone, PartialEq, Eq)]
pub struct Table {
    grids: Vec<Vec<Option<Piece>>>,
    counters: Vec<i64>,
    legend: Arc<Legend>,
}

impl Table {
    /// The table before a game's first event: empty, with its counters at 0.
    pub fn new(legend: Arc<Legend>) -> Table {
        let grids = legend.grids().iter().map(|grid| vec![None; grid.area()]).collect();
        Table { grids, counters: vec![0; legend.counters().len()], legend }
    }

    /// What its grids, pieces, counters and verbs mean.
    #[inline]
    pub fn legend(&self) -> &Arc<Legend> {
        &self.legend
    }

    /// The piece at `place`; `None` if the slot is empty or does not exist.
    #[inline]
    pub fn get(&self, place: Place) -> Option<Piece> {
        *self.lane(place.grid, place.slot.lane).get(usize::from(place.slot.position))?
    }

    /// The slots of `grid`, lane after lane; none if there is no such grid.
    #[inline]
    pub fn grid(&self, grid: GridId) -> &[Option<Piece>] {
        self.grids.get(usize::from(grid.0)).map_or(&[], Vec::as_slice)
    }

    /// The slots of one lane, from position 0; none if there is no such lane.
    #[inline]
    pub fn lane(&self, grid: GridId, lane: u16) -> &[Option<Piece>] {
        let depth = self.legend.grid(grid).map_or(0, |info| usize::from(info.depth));
        let start = usize::from(lane) * depth;
        self.grid(grid).get(start..start + depth).unwrap_or(&[])
    }

    /// Every piece with its place, by grid, lane and position.
    pub fn pieces(&self) -> impl Iterator<Item = (Place, Piece)> {
        self.slots().filter_map(|(place, piece)| Some((place, piece?)))
    }

    fn slots(&self) -> impl Iterator<Item = (Place, Option<Piece>)> {
        self.legend.grid_ids().flat_map(|(grid, info)| {
            let place = move |index| Place { grid, slot: Slot::from_index(index, info.depth) };
            self.grid(grid).iter().enumerate().map(move |(index, &piece)| (place(index), piece))
        })
    }

    /// The value of `counter`; 0 if there is no such counter.
    #[inline]
    pub fn counter(&self, counter: CounterId) -> i64 {
        self.counters.get(usize::from(counter.0)).copied().unwrap_or(0)
    }

    /// The values of all counters, in the legend's order.
    pub fn counters(&self) -> &[i64] {
        &self.counters
    }

    /// Empties the table.
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.grids.iter_mut().for_each(|grid| grid.fill(None));
        self.counters.fill(0);
    }

    /// Writes a slot with no event, to build the table of a keyframe or of an engine's own state.
    ///
    /// # Panics
    /// If `place` is outside the legend's grids.
    #[doc(hidden)]
    #[inline]
    pub fn set(&mut self, place: Place, piece: Option<Piece>) {
        *self.cell_mut(place).expect("the place is on the table") = piece;
    }

    #[inline]
    fn cell_mut(&mut self, place: Place) -> Option<&mut Option<Piece>> {
        let info = self.legend.grid(place.grid).filter(|info| info.spans(place.slot))?;
        Some(&mut self.grids[usize::from(place.grid.0)][place.slot.index(info.depth)])
    }

    /// Writes a counter with no event.
    ///
    /// # Panics
    /// If the legend has no such counter.
    #[doc(hidden)]
    #[inline]
    pub fn set_counter(&mut self, counter: CounterId, value: i64) {
        self.counters[usize::from(counter.0)] = value;
    }

    /// The slots of `grid`, to write with no event.
    ///
    /// # Panics
    /// If the legend has no such grid.
    #[doc(hidden)]
    #[inline]
    pub fn grid_mut(&mut self, grid: GridId) -> &mut [Option<Piece>] {
        &mut self.grids[usize::from(grid.0)]
    }

    /// Checks a table that no events built, such as a game's first board, for a unique piece that
    /// is there twice.
    #[doc(hidden)]
    pub fn check_unique(&self) -> Result<(), Violation> {
        let mut seen = [None; Legend::MAX_ENTRIES + 1];
        for (place, piece) in self.pieces() {
            let Some(info) = self.legend.piece(piece).filter(|info| info.unique) else { continue };
            if let Some(first) = seen[usize::from(piece.kind())].replace(place) {
                let [first, second] = [first, place].map(|at| self.legend.place_name(at));
                let detail = format!("there are two of {}, at {first} and {second}", info.name);
                return Err(Law::Conservation.broken(detail));
            }
        }
        Ok(())
    }

    /// Checks this table, built from events, against the one that an engine holds. Only this
    /// can show a piece that the engine lost or made up without an event.
    #[doc(hidden)]
    pub fn check_against(&self, engine: &Table) -> Result<(), Violation> {
        if self.grids == engine.grids && self.counters == engine.counters {
            return Ok(());
        }
        let differs = |place: &str, ours: String, theirs: String| {
            let detail = format!("the events leave {ours} at {place}, but the engine has {theirs}");
            Err(Law::Conservation.broken(detail))
        };
        let name =
            |piece: Option<Piece>| piece.map_or("nothing".into(), |p| self.legend.name_of(p));
        if let Some((place, ours)) = self.slots().find(|&(at, ours)| engine.get(at) != ours) {
            return differs(&self.legend.place_name(place), name(ours), name(engine.get(place)));
        }
        let values = self.counters.iter().zip(&engine.counters);
        for (info, (ours, theirs)) in self.legend.counters().iter().zip(values) {
            if ours != theirs {
                let place = format!("counter {}", info.name);
                return differs(&place, ours.to_string(), theirs.to_string());
            }
        }
        Err(Law::Conservation.broken("the engine's table has another shape"))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table {:?}\n{self}", self.counters)
    }
}
