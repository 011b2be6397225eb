//! The rules about a move's events.

use std::collections::{BTreeMap, BTreeSet};

use super::{BoundLaw, LawSet, MatchShape, Rule};
use crate::{
    Effect, Event, EventCursor, Input, Law, Place, Referee, Slot, SlotSet, Slots, Table, Target,
    Trip, Violation,
};

impl Referee for LawSet {
    fn judge(&self, _: Option<Input>, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        let mut check = MoveCheck::new(self);
        while let Some(event) = cursor.peek() {
            check.event(self, cursor.table(), event)?;
            cursor.accept(event)?;
        }
        check.end(self, cursor.table())
    }
}

/// What the laws remember of a move so far. It can be copied, to try two ways on from one point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveCheck(Vec<Memory>);

/// Each rule uses the fields that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Memory {
    /// The matches as a run of pops began, since an engine may pop them one at a time.
    matches: Option<Vec<Vec<Slot>>>,
    /// The slots that the run has popped.
    popped: BTreeSet<Slot>,
    /// The slots whose pieces the run has taken or changed by any verb.
    cleared: BTreeSet<Slot>,
    /// The slots of a swap that nothing has followed yet.
    swapped: BTreeSet<Slot>,
    /// The slots of the pieces that have entered since the last pop.
    entered: BTreeSet<Slot>,
}

/// An event that is about to be applied, as it bears on the grid of one law.
struct Step<'a> {
    law: &'a BoundLaw,
    table: &'a Table,
    effect: Effect<'a>,
    /// The name of its verb, if that acts on the law's grid.
    verb: Option<&'a str>,
}

impl MoveCheck {
    /// The check of a move that has no event yet.
    pub fn new(laws: &LawSet) -> MoveCheck {
        MoveCheck(vec![Memory::default(); laws.laws.len()])
    }

    /// Checks `event`, which is about to be applied to `table`.
    pub fn event(
        &mut self,
        laws: &LawSet,
        table: &Table,
        event: Event<'_>,
    ) -> Result<(), Violation> {
        let Some(info) = table.legend().verb(event.verb) else { return Ok(()) };
        match event.effect {
            Effect::Mark { slots } if Some(event.verb) == laws.unexplained => {
                return Err(unexplained(table, info.target, slots));
            }
            Effect::Mark { .. } | Effect::Count { .. } => return Ok(()),
            _ => {}
        }
        for (law, memory) in laws.laws.iter().zip(&mut self.0) {
            let verb = (info.target == Target::Grid(law.grid)).then_some(info.name.as_str());
            let step = Step { law, table, effect: event.effect, verb };
            match law.rule {
                Rule::OnlyMatches => step.check_only_matches(memory)?,
                Rule::WholeMatches => step.check_whole_matches(memory)?,
                Rule::AdjacentSwaps => step.check_adjacent()?,
                Rule::MatchingSwaps => step.check_matching_swap(memory)?,
                Rule::Order | Rule::SurvivorOrder => step.check_order(memory)?,
                Rule::ClosedColumns => step.check_closing()?,
                Rule::Compaction | Rule::Full | Rule::NoMatchLeft => {}
            }
        }
        Ok(())
    }

    /// Whether the piece at `slot` is too new for the law of `survivor-order` to bind it.
    pub fn has_entered(&self, slot: Slot) -> bool {
        self.0.iter().any(|memory| memory.entered.contains(&slot))
    }

    /// Checks that the move may end here, on `table`.
    pub fn end(mut self, laws: &LawSet, table: &Table) -> Result<(), Violation> {
        for (law, memory) in laws.laws.iter().zip(&mut self.0) {
            match law.rule {
                Rule::WholeMatches => memory.end_run(law, table)?,
                Rule::MatchingSwaps => memory.end_swap(law, table, false)?,
                _ => {}
            }
        }
        laws.check_rest(table)
    }
}

fn unexplained(table: &Table, target: Target, slots: Slots<'_>) -> Violation {
    const SHOWN: usize = 8;
    let mut names = Vec::new();
    if let Target::Grid(grid) = target {
        let name = |slot| table.legend().place_name(Place { grid, slot });
        names.extend(slots.iter().take(SHOWN).map(name));
    }
    if slots.len() > SHOWN {
        names.push(format!("and {} more", slots.len() - SHOWN));
    }
    let cells = names.join(", ");
    Law::Conservation
        .broken(format!("no swap, pop, fall or spawn explains the next board at {cells}"))
}

impl Step<'_> {
    fn is_watched(&self) -> bool {
        self.law.verbs.iter().any(|verb| Some(verb.as_str()) == self.verb)
    }

    /// The trips that start on the law's grid, of a carry or a shift.
    fn trips(&self) -> Vec<Trip> {
        let law = self.law;
        match self.effect {
            Effect::Carry { trips } => {
                trips.iter().filter(|trip| trip.from.grid == law.grid).copied().collect()
            }
            Effect::Shift { slots, by } if self.verb.is_some() => {
                let trip =
                    |slot| Some(Trip { from: law.place(slot), to: law.place(by.apply(slot)?) });
                slots.iter().filter_map(trip).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The slots whose pieces the event pops, if it is the law's verb.
    fn popped(&self) -> Option<BTreeSet<Slot>> {
        match self.effect {
            _ if !self.is_watched() => None,
            Effect::Leave { slots } => Some(slots.iter().collect()),
            Effect::Carry { .. } => Some(self.trips().iter().map(|trip| trip.from.slot).collect()),
            _ => None,
        }
    }

    fn check_only_matches(&self, memory: &mut Memory) -> Result<(), Violation> {
        let Step { law, table, .. } = *self;
        let Some(popped) = self.popped() else {
            memory.matches = None;
            return Ok(());
        };
        let matches = memory.matches.get_or_insert_with(|| law.matches(table));
        let matched = SlotSet::of(law.info(table).depth, matches.iter().flatten().copied());
        let matched = matched.as_slots();
        // A card that pairs with nothing may not be discarded, but a blocker may go with a match.
        let is_bound = |slot: Slot| {
            let piece = table.get(law.place(slot));
            piece.is_some_and(|piece| law.shape == MatchShape::Pairs || !law.spares(piece))
        };
        let mut stray = popped.iter().find(|&&slot| is_bound(slot) && !matched.contains(slot));
        if law.shape == MatchShape::Pairs {
            for set in matches.iter() {
                let taken: Vec<&Slot> = set.iter().filter(|slot| popped.contains(slot)).collect();
                if !taken.len().is_multiple_of(law.size) {
                    stray = stray.or(Some(taken[0]));
                }
            }
        }
        let Some(&slot) = stray else { return Ok(()) };
        let piece = law.piece_name(table, slot);
        Err(Law::Matches.broken(format!("{piece} is taken, but is in no match")))
    }

    /// A run of pops lasts until something on the grid moves or enters. A piece that is taken by
    /// another verb, or changes into a special, has gone with its match.
    fn check_whole_matches(&self, memory: &mut Memory) -> Result<(), Violation> {
        let popped = self.popped();
        let cleared = match (&popped, self.effect) {
            _ if self.verb.is_none() => return Ok(()),
            (Some(popped), _) => popped.clone(),
            (None, Effect::Leave { slots } | Effect::Change { slots, .. }) => {
                slots.iter().collect()
            }
            (None, _) => return memory.end_run(self.law, self.table),
        };
        memory.matches.get_or_insert_with(|| self.law.matches(self.table));
        memory.popped.extend(popped.unwrap_or_default());
        memory.cleared.extend(cleared);
        Ok(())
    }

    fn check_adjacent(&self) -> Result<(), Violation> {
        if !self.is_watched() {
            return Ok(());
        }
        for Trip { from, to } in self.trips() {
            let lanes = u32::from(from.slot.lane.abs_diff(to.slot.lane));
            let positions = u32::from(from.slot.position.abs_diff(to.slot.position));
            if from.grid != to.grid || lanes + positions != 1 {
                let from = self.table.legend().place_name(from);
                let to = self.table.legend().place_name(to);
                let detail = format!("{from} and {to} are swapped, but are not neighbours");
                return Err(Law::Swaps.broken(detail));
            }
        }
        Ok(())
    }

    fn check_matching_swap(&self, memory: &mut Memory) -> Result<(), Violation> {
        let Some(verb) = self.verb else { return Ok(()) };
        let mut swapped = BTreeSet::new();
        if verb == "swap" {
            swapped.extend(self.trips().iter().flat_map(|trip| [trip.from.slot, trip.to.slot]));
        }
        let is_undoing = swapped == memory.swapped;
        memory.end_swap(self.law, self.table, is_undoing)?;
        if !is_undoing {
            memory.swapped = swapped;
        }
        Ok(())
    }

    fn check_order(&self, memory: &mut Memory) -> Result<(), Violation> {
        let law = self.law;
        let trips = self.trips();
        if self.is_watched() {
            let mut bound = self.table.clone();
            for (place, piece) in self.table.pieces() {
                if place.grid == law.grid
                    && (law.spares(piece) || memory.entered.contains(&place.slot))
                {
                    bound.set(place, None);
                }
            }
            bound.check_order(&trips)?;
        }
        match self.effect {
            _ if law.rule == Rule::Order || self.verb.is_none() => {}
            Effect::Enter { slots, .. } => memory.entered.extend(slots.iter()),
            Effect::Leave { .. } => memory.entered.clear(),
            _ => {
                let ends: BTreeMap<_, _> = trips.iter().map(|t| (t.from.slot, t.to.slot)).collect();
                let end_of = |slot: &Slot| *ends.get(slot).unwrap_or(slot);
                memory.entered = memory.entered.iter().map(end_of).collect();
            }
        }
        Ok(())
    }

    /// As columns close, each piece keeps its row, and its place among the others there.
    fn check_closing(&self) -> Result<(), Violation> {
        let Step { law, table, .. } = *self;
        if !self.is_watched() {
            return Ok(());
        }
        let ends: BTreeMap<_, _> = self.trips().iter().map(|trip| (trip.from, trip.to)).collect();
        let mut last_lanes = vec![None; usize::from(law.info(table).depth)];
        for (start, _) in table.pieces().filter(|(place, _)| place.grid == law.grid) {
            let end = *ends.get(&start).unwrap_or(&start);
            let last_lane = last_lanes[usize::from(start.slot.position)].replace(end.slot.lane);
            let fault = if end.grid != start.grid || end.slot.position != start.slot.position {
                "leaves its row"
            } else if last_lane > Some(end.slot.lane) {
                "changes sides with the one before it"
            } else {
                continue;
            };
            let piece = law.piece_name(table, start.slot);
            return Err(Law::Order.broken(format!("{piece} {fault} as columns close")));
        }
        Ok(())
    }
}

impl Memory {
    fn end_run(&mut self, law: &BoundLaw, table: &Table) -> Result<(), Violation> {
        let Memory { matches, popped, cleared, .. } = std::mem::take(self);
        for slots in matches.unwrap_or_default() {
            let left: Vec<&Slot> = slots.iter().filter(|slot| !cleared.contains(slot)).collect();
            let gone = slots.len() - left.len();
            // Of three cards alike, a pair goes and one stays.
            let is_whole = law.shape == MatchShape::Pairs && gone.is_multiple_of(law.size);
            if let Some(&&slot) = left.first()
                && !is_whole
                && slots.iter().any(|slot| popped.contains(slot))
            {
                let piece = law.piece_name(table, slot);
                let size = slots.len();
                let detail =
                    format!("only {gone} of a match of {size} popped, and {piece} is left");
                return Err(Law::Matches.broken(detail));
            }
        }
        Ok(())
    }

    /// Judges the last swap, if there is one, now that it is undone or is to stay.
    fn end_swap(
        &mut self,
        law: &BoundLaw,
        table: &Table,
        is_undone: bool,
    ) -> Result<(), Violation> {
        let swapped = std::mem::take(&mut self.swapped);
        let is_spared = |&slot: &Slot| table.get(law.place(slot)).is_some_and(|p| law.spares(p));
        if swapped.is_empty() || swapped.iter().any(is_spared) {
            return Ok(());
        }
        let makes_match = law.matches(table).iter().flatten().any(|slot| swapped.contains(slot));
        let fault = match (makes_match, is_undone) {
            (true, true) => "makes a match, but is refused",
            (false, false) => "makes no match, but is not undone",
            _ => return Ok(()),
        };
        let name = |&slot: &Slot| table.legend().place_name(law.place(slot));
        let cells: Vec<String> = swapped.iter().take(2).map(name).collect();
        Err(Law::Swaps.broken(format!("the swap of {} {fault}", cells.join(" and "))))
    }
}
