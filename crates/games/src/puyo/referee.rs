//! Judges moves on the table's plain arrays, with none of the kernel's logic.

mod goal;
pub(super) mod landing;
pub(super) mod pop;

use popcade_core::{
    Effect, Event, EventCursor, Input, Law, Offset, Piece, Referee, Slot, Slots, Table, Violation,
};

use self::goal::ChainSoFar;
use self::landing::{check_drop, check_drop_of, check_placement, check_settled, garbage_cells};
use self::pop::Pop;
use super::legend::{self, Counter, FIELD, QUEUE};
use super::{COLUMNS, GarbageDrop, Move, Puyo, ROWS, Setup};
use crate::Rules;

pub(super) struct PuyoReferee(pub(super) Setup);

impl Referee for PuyoReferee {
    fn judge(&self, input: Option<Input>, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        let mut check = MoveCheck::new(&self.0, input, cursor.table());
        while let Some(event) = cursor.peek() {
            check.event(event, cursor.table())?;
            cursor.advance()?;
        }
        check.end(cursor.table())
    }
}

/// What has happened so far in a move, or in the opening.
struct MoveCheck<'a> {
    setup: &'a Setup,
    input: Option<Input>,
    /// The counters before the move.
    before: [i64; COUNTERS.len()],
    /// The pairs placed once this move is made.
    moves_made: u32,
    /// The drops that are still to fall in this move.
    drops: &'a [GarbageDrop],
    chain: ChainSoFar,
    /// Whether the goal is met, as the chain left the field. `None` if that cannot be told.
    meets_goal: Option<bool>,
    /// Whether the pair has landed or, in the opening, the starting field has appeared.
    placed: bool,
    /// The points of the last pop, until they are scored.
    owed: i64,
    /// The hard garbage that the last pop touched once, until it is softened.
    to_soften: Vec<Slot>,
    discard_owed: bool,
    moved: bool,
    has_dropped: bool,
    /// Whether the last pop left nothing. Garbage may have fallen since.
    emptied: bool,
}

/// A drop that has room on the field.
#[derive(Default)]
struct DueDrop {
    is_hard: bool,
    cells: Vec<Slot>,
}

/// Those that every level has, in the order of their ids.
const COUNTERS: [Counter; 7] = [
    Counter::Score,
    Counter::MovesLeft,
    Counter::Wave,
    Counter::BestChain,
    Counter::BestChainScore,
    Counter::GarbageSent,
    Counter::AllClear,
];

impl<'a> MoveCheck<'a> {
    fn new(setup: &'a Setup, input: Option<Input>, table: &Table) -> MoveCheck<'a> {
        let before = COUNTERS.map(|counter| table.counter(counter.id()));
        let left = before[Counter::MovesLeft as usize].clamp(0, setup.moves().into()) as u32;
        let moves_made = if input.is_some() { setup.moves() - left + 1 } else { 0 };
        MoveCheck {
            setup,
            input,
            before,
            moves_made,
            drops: setup.drops_after(moves_made),
            chain: ChainSoFar::default(),
            meets_goal: None,
            placed: false,
            owed: 0,
            to_soften: Vec::new(),
            discard_owed: false,
            moved: false,
            has_dropped: false,
            emptied: false,
        }
    }

    fn event(&mut self, event: Event<'_>, table: &Table) -> Result<(), Violation> {
        if let Effect::Change { slots, pieces } = event.effect {
            return self.soften(slots, pieces);
        }
        self.check_softened(table)?;
        match (event.verb, event.effect) {
            (legend::SPAWN, Effect::Enter { slots, pieces }) => self.spawn(slots, pieces),
            (legend::DEAL, Effect::Enter { slots, pieces }) => self.deal(slots, pieces),
            (legend::ADVANCE, Effect::Shift { by, .. }) => {
                let is_due = self.placed && by == Offset { lanes: -1, positions: 0 };
                require(is_due, Law::Order, "the queue does not move up by one pair")
            }
            (legend::PLACE, Effect::Carry { trips }) => {
                let mv = self.input.and_then(|input| Move::ALL.get(input.code as usize));
                let mv = mv.filter(|_| !self.placed && self.moves_made <= self.setup.moves());
                let mv =
                    mv.ok_or_else(|| Law::Conservation.broken("no move asks for this pair"))?;
                self.placed = true;
                self.moved = true;
                self.discard_owed = trips.len() < 2;
                check_placement(table, *mv, trips)
            }
            (legend::DISCARD, Effect::Leave { slots }) => {
                let is_child = slots.iter().eq([Slot::new(0, 1)]);
                let owed = std::mem::take(&mut self.discard_owed) && is_child;
                require(owed, Law::Conservation, "a puyo that had room is discarded")
            }
            (legend::POP, Effect::Leave { slots }) => self.pop(slots, table),
            (legend::FALL, Effect::Shift { by, .. }) => {
                self.moved = true;
                require(by == Offset::DOWN, Law::Order, "a fall is not one row down")
            }
            (legend::DROP, Effect::Enter { slots, pieces }) => {
                self.end_chain(table)?;
                self.moved = true;
                self.has_dropped = true;
                let due = self.next_drop(table).unwrap_or_default();
                if due.is_hard {
                    check_drop_of(Puyo::HardGarbage, table, &due.cells, slots, pieces)
                } else {
                    check_drop(table, &due.cells, slots, pieces)
                }
            }
            (verb, Effect::Count { by }) if verb == Counter::Score.verb() => {
                match std::mem::take(&mut self.owed) {
                    owed if owed == by => Ok(()),
                    owed => Err(Law::Matches.broken(format!("{by} points are scored, not {owed}"))),
                }
            }
            _ => Ok(()),
        }
    }

    fn spawn(&mut self, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        require(self.input.is_none(), Law::Conservation, "puyos appear during a move")?;
        let field = self.setup.field();
        let cells = (0..COLUMNS * ROWS).map(|index| Slot::from_index(index, ROWS as u16));
        let due = cells.filter_map(|at| {
            Some((at, legend::piece(field.get(at.lane.into(), at.position.into())?)))
        });
        let is_due = !self.placed && slots.iter().zip(pieces.iter().copied()).eq(due);
        self.placed = true;
        require(is_due, Law::Conservation, "the starting field is not the level's")
    }

    fn deal(&self, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        let is_due = |(slot, &piece): (Slot, &Piece)| match self.setup.pairs() {
            Some(pairs) => {
                let pair = pairs.get(self.moves_made as usize + usize::from(slot.lane));
                let due =
                    pair.map(|pair| if slot.position == 0 { pair.axis() } else { pair.child() });
                due.map(legend::piece) == Some(piece)
            }
            None => {
                let mut colors = Puyo::COLORS.iter().take(self.setup.colors().into());
                colors.any(|&color| legend::piece(color) == piece)
            }
        };
        let are_due = slots.iter().zip(pieces).all(is_due);
        require(are_due, Law::Conservation, "the level does not deal this pair")
    }

    fn pop(&mut self, slots: Slots<'_>, table: &Table) -> Result<(), Violation> {
        let may_pop = self.placed && self.resolves() && !self.has_dropped;
        require(may_pop, Law::Matches, "puyos pop before a pair is placed")?;
        require(self.owed == 0, Law::Matches, "a pop was not scored")?;
        if std::mem::replace(&mut self.moved, true) {
            check_settled(table)?;
        }
        let pop = Pop::due(table, self.setup.hidden_garbage());
        if let Some(slot) = slots.iter().find(|slot| !pop.cells.contains(slot)) {
            return Err(broken_at(Law::Matches, table, slot, "pops without a group"));
        }
        if let Some(&slot) = pop.cells.iter().find(|&&slot| !slots.contains(slot)) {
            return Err(broken_at(Law::Matches, table, slot, "should have popped"));
        }
        self.emptied = table.grid(FIELD).iter().flatten().count() == slots.len();
        self.owed = self.chain.add(&pop, table, self.setup.goal());
        self.to_soften = pop.softened;
        Ok(())
    }

    fn soften(&mut self, slots: Slots<'_>, pieces: &[Piece]) -> Result<(), Violation> {
        let is_plain = pieces.iter().all(|&piece| piece == legend::piece(Puyo::Garbage));
        require(is_plain, Law::Conservation, "a puyo turns into something other than garbage")?;
        let is_due = slots.iter().eq(self.to_soften.drain(..));
        require(
            is_due,
            Law::Matches,
            "what softens is not the hard garbage that a pop touched once",
        )
    }

    fn check_softened(&self, table: &Table) -> Result<(), Violation> {
        match self.to_soften.first() {
            Some(&slot) => Err(broken_at(Law::Matches, table, slot, "should have softened")),
            None => Ok(()),
        }
    }

    fn resolves(&self) -> bool {
        self.input.is_some() || self.setup.opening_chain()
    }

    /// Judges the field as the chain left it, which garbage is about to hide.
    fn end_chain(&mut self, table: &Table) -> Result<(), Violation> {
        if self.has_dropped {
            return Ok(());
        }
        self.meets_goal = match self.setup.goal() {
            Some(goal) if self.input.is_some() => self.chain.meets(goal, table),
            _ => Some(false),
        };
        // Garbage may bring down a field that an opening chain had left floating.
        let may_have_fallen = self.input.is_none() && !self.setup.drops_after(0).is_empty();
        if !self.resolves() || may_have_fallen && self.chain.steps == 0 {
            return Ok(());
        }
        match Pop::due(table, self.setup.hidden_garbage()).cells.first() {
            Some(&slot) => Err(broken_at(Law::Matches, table, slot, "should have popped")),
            None => Ok(()),
        }
    }

    /// Takes the next drop that has room on the field.
    fn next_drop(&mut self, table: &Table) -> Option<DueDrop> {
        while let Some(drop) = self.drops.split_off_first() {
            let cells = garbage_cells(table, drop.garbage);
            if !cells.is_empty() {
                return Some(DueDrop { is_hard: drop.garbage.has_hard(), cells });
            }
        }
        None
    }

    fn end(mut self, table: &Table) -> Result<(), Violation> {
        let is_bare = self.input.is_none() && self.setup.field().is_empty();
        let missing = if self.input.is_some() {
            "no pair was placed"
        } else {
            "the starting field is missing"
        };
        require(self.placed || is_bare, Law::Conservation, missing)?;
        require(!self.discard_owed, Law::Conservation, "a puyo in row 14 was kept")?;
        require(self.owed == 0, Law::Matches, "a pop was not scored")?;
        if self.moved || !self.drops.is_empty() {
            check_settled(table)?;
        }
        self.end_chain(table)?;
        self.check_counters(table)?;
        self.check_queue(table)?;
        let has_counter = self.setup.legend().counter(Counter::Goal.id()).is_some();
        let shown = has_counter.then(|| table.counter(Counter::Goal.id()));
        let is_won = self.meets_goal.unwrap_or(shown == Some(1));
        let is_shown = shown.is_none_or(|shown| shown == i64::from(is_won));
        require(is_shown, Law::Matches, "the goal is wrongly counted")?;
        if is_won {
            return require(!self.has_dropped, Law::Conservation, "garbage falls after the win");
        }
        require(
            self.next_drop(table).is_none(),
            Law::Conservation,
            "garbage that was due did not fall",
        )
    }

    fn check_counters(&self, table: &Table) -> Result<(), Violation> {
        let before = |counter: Counter| i128::from(self.before[counter as usize]);
        let steps = i128::from(self.chain.steps);
        let points = i128::from(self.chain.points);
        let score = before(Counter::Score) + points;
        let bonus = if steps > 0 { 30 * before(Counter::AllClear) } else { 0 };
        let sent = score / 70 - before(Counter::Score) / 70 + bonus;
        for counter in COUNTERS {
            let due = match counter {
                Counter::Score => score,
                Counter::MovesLeft => i128::from(self.setup.moves()) - i128::from(self.moves_made),
                Counter::Wave => before(counter) + steps,
                Counter::BestChain => before(counter).max(steps),
                Counter::BestChainScore => before(counter).max(points),
                Counter::GarbageSent => before(counter) + sent,
                Counter::AllClear if steps > 0 => self.emptied.into(),
                Counter::AllClear | Counter::Goal => before(counter),
            };
            let found = table.counter(counter.id());
            if i128::from(found) != due {
                let name = table.legend().counter(counter.id()).map_or("", |info| &info.name);
                return Err(Law::Matches.broken(format!("`{name}` is {found}, not {due}")));
            }
        }
        Ok(())
    }

    fn check_queue(&self, table: &Table) -> Result<(), Violation> {
        let left = self.setup.moves().saturating_sub(self.moves_made) as usize;
        let shown = left.min(self.setup.visible_pairs());
        let is_due = |(index, slot): (usize, &Option<Piece>)| slot.is_some() == (index / 2 < shown);
        if table.grid(QUEUE).iter().enumerate().all(is_due) {
            return Ok(());
        }
        Err(Law::Conservation.broken(format!("the queue does not hold the next {shown} pairs")))
    }
}

fn require(holds: bool, law: Law, otherwise: &str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(law.broken(otherwise)) }
}

fn broken_at(law: Law, table: &Table, slot: Slot, what: &str) -> Violation {
    let place = table.legend().place_name(FIELD.at(slot.lane, slot.position));
    law.broken(format!("the puyo at {place} {what}"))
}
