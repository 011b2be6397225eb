//! Applying an event, under the laws of conservation and order.

use super::Table;
use crate::{
    Effect, Event, GridId, GridInfo, Law, Offset, Piece, Place, Slot, Slots, Target, Trip,
    Violation,
};

impl Table {
    /// Applies `event`. If it breaks the law of conservation or of order, nothing changes.
    pub fn apply(&mut self, event: Event<'_>) -> Result<(), Violation> {
        self.apply_inline(event)
    }

    #[inline(always)]
    pub(crate) fn apply_inline(&mut self, event: Event<'_>) -> Result<(), Violation> {
        let verb = self.legend.verb(event.verb).filter(|verb| verb.effect == event.effect.kind());
        let Some(verb) = verb else {
            return Err(Law::Conservation.broken("the legend declares no such event"));
        };
        let keeps_order = verb.keeps_order;
        match (verb.target, event.effect) {
            (Target::Counter(counter), Effect::Count { by }) => {
                self.set_counter(counter, self.counter(counter).saturating_add(by));
                Ok(())
            }
            (Target::Grid(grid), effect) => {
                let info = self.info(grid);
                if effect.slots().is_some_and(|slots| !slots.fits(info.depth, info.area())) {
                    return Err(self.out_of_bounds(grid));
                }
                match effect {
                    Effect::Enter { slots, pieces } if self.spawn(grid, slots, pieces) => Ok(()),
                    Effect::Enter { slots, pieces } => self.enter(grid, slots, pieces),
                    Effect::Leave { slots } => self.leave(grid, slots),
                    Effect::Change { slots, pieces } => self.change(grid, slots, pieces),
                    Effect::Shift { slots, by: Offset::DOWN } if self.fall(grid, slots) => Ok(()),
                    Effect::Shift { slots, by } => self.shift(grid, slots, by, keeps_order),
                    Effect::Carry { trips } if !keeps_order && self.swap(grid, trips) => Ok(()),
                    Effect::Carry { trips } => self.carry(trips, keeps_order),
                    Effect::Mark { .. } | Effect::Count { .. } => Ok(()),
                }
            }
            (Target::Counter(_), _) => unreachable!("a legend lets only counts target counters"),
        }
    }

    /// The commonest entry, in one pass. At anything unusual, it is undone for `enter` to judge.
    #[inline(always)]
    fn spawn(&mut self, grid: GridId, slots: Slots<'_>, pieces: &[Piece]) -> bool {
        if slots.meets(self.info(grid).holes.as_slots()) {
            return false;
        }
        let kinds = self.legend.pieces();
        let cells = &mut self.grids[usize::from(grid.0)][..];
        let is_common = |piece: Piece| {
            kinds.get(usize::from(piece.kind()).wrapping_sub(1)).is_some_and(|info| !info.unique)
        };
        let mut indices = slots.indices();
        let mut placed = 0;
        for &piece in pieces {
            match indices.next() {
                Some(index) if cells[index].is_none() && is_common(piece) => {
                    cells[index] = Some(piece);
                    placed += 1;
                }
                _ => break,
            }
        }
        let is_lawful = placed == pieces.len() && indices.next().is_none();
        if !is_lawful {
            slots.indices().take(placed).for_each(|index| cells[index] = None);
        }
        is_lawful
    }

    fn enter(&mut self, grid: GridId, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        let cells = self.grid(grid);
        let holes = self.info(grid).holes.as_slots();
        for index in slots.indices() {
            if cells[index].is_some() || holes.has_index(index) {
                return Err(self.no_room(self.place(grid, index)));
            }
        }
        self.put(grid, slots, pieces)
    }

    #[inline(always)]
    fn leave(&mut self, grid: GridId, slots: Slots<'_>) -> Result<(), Violation> {
        self.check_full(grid, slots)?;
        let cells = self.grid_mut(grid);
        slots.indices().for_each(|index| cells[index] = None);
        Ok(())
    }

    fn change(
        &mut self,
        grid: GridId,
        slots: Slots<'_>,
        pieces: &[Piece],
    ) -> Result<(), Violation> {
        self.check_full(grid, slots)?;
        self.put(grid, slots, pieces)
    }

    fn put(&mut self, grid: GridId, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        if slots.len() != pieces.len() {
            let detail = format!("{} pieces are given for {} slots", pieces.len(), slots.len());
            return Err(Law::Conservation.broken(detail));
        }
        for (index, &piece) in pieces.iter().enumerate() {
            let Some(info) = self.legend.piece(piece) else {
                let detail = format!("the legend has no piece of kind {}", piece.kind());
                return Err(Law::Conservation.broken(detail));
            };
            if info.unique && self.is_elsewhere(piece, grid, slots, &pieces[..index]) {
                return Err(Law::Conservation.broken(format!("there are two of {}", info.name)));
            }
        }
        let cells = self.grid_mut(grid);
        slots.indices().zip(pieces).for_each(|(index, &piece)| cells[index] = Some(piece));
        Ok(())
    }

    /// Whether the kind of `piece` is among `others`, or on the table outside `slots`.
    #[inline(never)]
    fn is_elsewhere(&self, piece: Piece, grid: GridId, slots: Slots<'_>, others: &[Piece]) -> bool {
        let is_twin = |other: &Piece| other.kind() == piece.kind();
        let holds_twin = |(id, _)| {
            self.grid(id).iter().enumerate().any(|(index, other)| {
                other.as_ref().is_some_and(is_twin) && !(id == grid && slots.has_index(index))
            })
        };
        others.iter().any(is_twin) || self.legend.grid_ids().any(holds_twin)
    }

    /// The commonest shift, in one pass. If it is unlawful, it is undone for `shift` to say why.
    #[inline(always)]
    fn fall(&mut self, grid: GridId, slots: Slots<'_>) -> bool {
        if slots.meets(self.legend.floor(grid)) {
            return false;
        }
        let cells = self.grid_mut(grid);
        for index in slots.indices() {
            match &mut cells[index - 1..=index] {
                [below @ None, piece @ Some(_)] => *below = piece.take(),
                _ => {
                    undo_fall(cells, slots, index);
                    return false;
                }
            }
        }
        true
    }

    #[inline(never)]
    fn shift(
        &mut self,
        grid: GridId,
        slots: Slots<'_>,
        by: Offset,
        keeps_order: bool,
    ) -> Result<(), Violation> {
        let info = self.info(grid);
        let cells = self.grid(grid);
        for slot in slots.iter() {
            let from = Place { grid, slot };
            if cells[slot.index(info.depth)].is_none() {
                return Err(self.nothing_at(from));
            }
            let Some(to) = by.apply(slot).filter(|&to| info.has(to)) else {
                let from = self.legend.place_name(from);
                return Err(Law::Conservation.broken(format!("{from} moves off the grid")));
            };
            let index = to.index(info.depth);
            if cells[index].is_some() && !slots.has_index(index) {
                return Err(self.no_room(Place { grid, slot: to }));
            }
        }
        // A step of one slot along its lane cannot pass anything.
        if keeps_order && (by.lanes != 0 || by.positions.unsigned_abs() > 1) {
            let trip = |slot| {
                Some(Trip { from: Place { grid, slot }, to: Place { grid, slot: by.apply(slot)? } })
            };
            self.check_order(&slots.iter().filter_map(trip).collect::<Vec<_>>())?;
        }
        let distance = by.lanes as isize * info.depth as isize + by.positions as isize;
        let cells = self.grid_mut(grid);
        let step = |index: usize| cells.swap(index, index.wrapping_add_signed(distance));
        // Whichever piece is in front goes first, so that each steps into an empty slot.
        if distance <= 0 {
            slots.indices().for_each(step);
        } else {
            backwards(slots).for_each(step);
        }
        Ok(())
    }

    /// The commonest carry, in which two pieces of one grid change places. It leaves any other.
    #[inline]
    fn swap(&mut self, grid: GridId, trips: &[Trip]) -> bool {
        let &[Trip { from, to }, back] = trips else { return false };
        let info = self.info(grid);
        let is_open = |place: Place| place.grid == grid && info.has(place.slot);
        if back.from != to || back.to != from || !is_open(from) || !is_open(to) {
            return false;
        }
        let indices = [from.slot.index(info.depth), to.slot.index(info.depth)];
        let Ok([Some(one), Some(other)]) = self.grid_mut(grid).get_disjoint_mut(indices) else {
            return false;
        };
        std::mem::swap(one, other);
        true
    }

    fn carry(&mut self, trips: &[Trip], keeps_order: bool) -> Result<(), Violation> {
        if keeps_order {
            self.check_order(trips)?;
        }
        // A swap needs no allocation.
        let mut few = [None; 2];
        let mut landed = 0;
        let lifted =
            if trips.len() <= few.len() { &mut few[..] } else { &mut vec![None; trips.len()] };
        let verdict = self.lift_and_land(trips, lifted, &mut landed);
        if verdict.is_err() {
            trips[..landed].iter().for_each(|trip| self.set(trip.to, None));
            let held = trips.iter().zip(lifted).filter(|(_, piece)| piece.is_some());
            held.for_each(|(trip, piece)| self.set(trip.from, *piece));
        }
        verdict
    }

    fn lift_and_land(
        &mut self,
        trips: &[Trip],
        lifted: &mut [Option<Piece>],
        landed: &mut usize,
    ) -> Result<(), Violation> {
        for (trip, piece) in trips.iter().zip(lifted.iter_mut()) {
            *piece = self.cell_mut(trip.from).and_then(Option::take);
            piece.ok_or_else(|| self.nothing_at(trip.from))?;
        }
        for (trip, &piece) in trips.iter().zip(lifted.iter()) {
            if !self.exists(trip.to) || self.get(trip.to).is_some() {
                return Err(self.no_room(trip.to));
            }
            self.set(trip.to, piece);
            *landed += 1;
        }
        Ok(())
    }

    /// No piece may leave its lane, or end on the other side of another.
    pub(crate) fn check_order(&self, trips: &[Trip]) -> Result<(), Violation> {
        let lane_of = |place: Place| (place.grid, place.slot.lane);
        let broken = |place, what| {
            Err(Law::Order.broken(format!("the piece at {} {what}", self.legend.place_name(place))))
        };
        let mut trips = trips.to_vec();
        trips.sort_by_key(|trip| trip.from);
        for trips in trips.chunk_by(|a, b| lane_of(a.from) == lane_of(b.from)) {
            let (grid, lane) = lane_of(trips[0].from);
            let mut last_end = None;
            for (position, _) in (0..).zip(self.lane(grid, lane)).filter(|(_, p)| p.is_some()) {
                let start = grid.at(lane, position);
                let trip = trips.binary_search_by_key(&start, |trip| trip.from);
                let end = trip.map_or(start, |index| trips[index].to);
                if lane_of(end) != (grid, lane) {
                    return broken(start, "leaves its lane");
                }
                if last_end > Some(end) {
                    return broken(start, "changes sides with the one before it");
                }
                last_end = Some(end);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn check_full(&self, grid: GridId, slots: Slots<'_>) -> Result<(), Violation> {
        let cells = self.grid(grid);
        for index in slots.indices() {
            if cells[index].is_none() {
                return Err(self.nothing_at(self.place(grid, index)));
            }
        }
        Ok(())
    }

    #[cold]
    fn out_of_bounds(&self, grid: GridId) -> Violation {
        Law::Conservation.broken(format!("the event reaches outside {}", self.info(grid).name))
    }

    #[cold]
    fn nothing_at(&self, place: Place) -> Violation {
        let place = self.legend.place_name(place);
        Law::Conservation.broken(format!("a piece is taken from {place}, which is empty"))
    }

    #[cold]
    fn no_room(&self, place: Place) -> Violation {
        let why = if self.exists(place) { "is full" } else { "does not exist" };
        let place = self.legend.place_name(place);
        Law::Conservation.broken(format!("a piece is put in {place}, which {why}"))
    }

    fn exists(&self, place: Place) -> bool {
        self.legend.grid(place.grid).is_some_and(|info| info.has(place.slot))
    }

    fn place(&self, grid: GridId, index: usize) -> Place {
        Place { grid, slot: Slot::from_index(index, self.info(grid).depth) }
    }

    #[inline]
    fn info(&self, grid: GridId) -> &GridInfo {
        &self.legend.grids()[usize::from(grid.0)]
    }
}

/// Lifts the pieces of `slots` before the index `end`, which have each fallen by one.
#[cold]
fn undo_fall(cells: &mut [Option<Piece>], slots: Slots<'_>, end: usize) {
    backwards(slots).filter(|&index| index < end).for_each(|index| cells.swap(index, index - 1));
}

fn backwards(slots: Slots<'_>) -> impl Iterator<Item = usize> {
    slots.indices().collect::<Vec<_>>().into_iter().rev()
}
