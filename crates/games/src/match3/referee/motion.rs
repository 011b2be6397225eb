//! Pieces that move or arrive: swaps, gravity, spawns and shuffles.

use popcade_core::{Effect, Event, Law, Offset, Piece, Place, Slot, Slots, Trip, Verb, Violation};

use super::cells::Cells;
use super::trigger::Trigger;
use super::{MoveCheck, require};
use crate::match3::Move;
use crate::match3::piece::Layer;
use crate::match3::style::Mode;

impl MoveCheck<'_, '_> {
    #[inline]
    pub(super) fn check_shift(
        &mut self,
        is_fall: bool,
        slots: Slots<'_>,
        by: Offset,
    ) -> Result<(), Violation> {
        self.steps += 1;
        let is_slide = self.level.slides && by.positions == -1 && by.lanes.unsigned_abs() == 1;
        if !(if is_fall { by == Offset::DOWN } else { is_slide }) {
            return Err(Law::Compaction.broken("pieces move in a way that gravity does not"));
        }
        self.check_loose(slots.indices())
    }

    /// Takes a step of gravity on the board, and then that of the covers which ride on its pieces.
    pub(super) fn accept_with_riders(&mut self, event: Event<'_>) -> Result<(), Violation> {
        let verbs = &self.catalog.verbs;
        let later = &self.catalog.later;
        let twins = [
            (verbs.fall, later.ride_fall),
            (verbs.slide, later.ride_slide),
            (verbs.warp, later.ride_warp),
        ];
        let twin = twins.into_iter().find(|twin| twin.0 == event.verb).and_then(|twin| twin.1);
        self.cursor.accept(event)?;
        let Some(twin) = twin else { return Ok(()) };
        let mut riders = journeys(event);
        riders.retain(|&(from, _)| self.view().is_covered(self.level.index(from)));
        match self.next_with(twin) {
            None if riders.is_empty() => Ok(()),
            Some(ride) if !riders.is_empty() && journeys(ride) == riders => {
                self.cursor.accept(ride)
            }
            _ => Err(Law::Compaction.broken("a cover that rides must go with its piece")),
        }
    }

    #[inline]
    fn check_loose(&self, mut cells: impl Iterator<Item = usize>) -> Result<(), Violation> {
        if self.level.elements.is_empty() {
            return Ok(());
        }
        let view = self.view();
        // An empty cell, or one outside the board, is for the table to object to.
        match cells.find(|&cell| view.has_piece(cell) && !view.is_loose(cell)) {
            Some(cell) => Err(Law::Compaction
                .broken(format!("the piece at {} moves, but is fixed", view.name(cell)))),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn check_spawn(
        &mut self,
        slots: Slots<'_>,
        pieces: &[Piece],
    ) -> Result<(), Violation> {
        self.steps += 1;
        for (cell, &piece) in slots.indices().zip(pieces) {
            if !self.geometry.spawns_tile(cell, piece) && !self.could_drop(cell, piece) {
                self.check_on_board(slots)?;
                let name = self.catalog.legend.name_of(piece);
                let cell = self.view().name(cell);
                return Err(Law::Conservation.broken(format!("no spawner at {cell} gives {name}")));
            }
        }
        Ok(())
    }

    fn could_drop(&self, cell: usize, piece: Piece) -> bool {
        let Some(&Some(spawner)) = self.geometry.spawners.get(cell) else { return false };
        let mut drops = self.level.spawners[spawner].drops.iter();
        drops.any(|drop| self.view().could_give(&drop.spec, cell, piece))
    }

    pub(super) fn check_carry(&mut self, verb: Verb, trips: &[Trip]) -> Result<(), Violation> {
        let level = self.level;
        let grid = self.catalog.layer(Layer::Board).grid;
        let is_on_board = |at: &Place| at.grid == grid && level.is_open(at.slot);
        if !trips.iter().all(|trip| is_on_board(&trip.from) && is_on_board(&trip.to)) {
            return Err(Law::Conservation.broken("a piece is carried off the board"));
        }
        let cells =
            || trips.iter().map(|trip| (level.index(trip.from.slot), level.index(trip.to.slot)));
        if verb == self.catalog.verbs.swap {
            let [there, back] = trips else { return require(false, "a swap moves two pieces") };
            require((back.from, back.to) == (there.to, there.from), "a swap exchanges two pieces")?;
            self.check_swap(there.from.slot, there.to.slot)
        } else if Some(verb) == self.catalog.later.step {
            self.check_step(trips)
        } else if verb == self.catalog.verbs.warp {
            self.steps += 1;
            if cells().any(|(from, to)| self.geometry.beneath[from] != Some(to)) {
                return Err(Law::Compaction.broken("a piece goes where no portal or pipe leads"));
            }
            self.check_loose(cells().map(|trip| trip.0))
        } else {
            require(
                std::mem::take(&mut self.is_shuffle_due),
                "a shuffle is made, but not counted",
            )?;
            let is_asked_for = self.awaited.take_if(|mv| *mv == Move::Shuffle).is_some();
            let view = self.view();
            view.check_rest()?;
            require(
                is_asked_for || !view.has_legal_move(),
                "a board that has a legal swap is shuffled",
            )?;
            let is_plain =
                |(from, to)| view.is_free_plain_tile(from) && view.is_free_plain_tile(to);
            require(cells().all(is_plain), "a shuffle moves something other than plain tiles")?;
            self.depth = 0;
            Ok(())
        }
    }

    fn check_swap(&mut self, from: Slot, to: Slot) -> Result<(), Violation> {
        let cells = (self.level.cell(from), self.level.cell(to));
        let is_the_move = match self.awaited.take() {
            Some(Move::Swap { from, to } | Move::FreeSwap { from, to }) => (from, to) == cells,
            Some(_) => false,
            None => self.take_bonus_move(),
        };
        require(
            is_the_move && self.level.style.mode == Mode::Swap && cells.0.touches(cells.1),
            "this swap is not the move that was made",
        )?;
        let view = self.view();
        let from = self.level.index(from);
        let to = self.level.index(to);
        require(
            view.can_swap(from) && view.can_swap(to),
            "a piece that cannot be moved is swapped",
        )?;
        self.trigger = Some(Trigger::play(to, Cells::from_iter([from, to])));
        self.depth = 0;
        Ok(())
    }
}

/// Where each piece that `event` moves comes from, and where it goes.
fn journeys(event: Event<'_>) -> Vec<(Slot, Slot)> {
    match event.effect {
        Effect::Shift { slots, by } => {
            let moved = |from: Slot| {
                let lane = from.lane.wrapping_add_signed(by.lanes);
                (from, Slot::new(lane, from.position.wrapping_add_signed(by.positions)))
            };
            slots.iter().map(moved).collect()
        }
        Effect::Carry { trips } => trips.iter().map(|it| (it.from.slot, it.to.slot)).collect(),
        _ => Vec::new(),
    }
}
