//! One move, from the input to a board at rest: the order of the phases.

use std::hint::black_box;

use popcade_core::{Sink, Slot};

use super::actions::Action;
use super::board::Board;
use super::caps::Caps;
use super::dispatch::for_each_cpu;
use super::events::{EventSource, declared};
use super::masks::{ElementSet, LevelMasks};
use super::plane::Plane;
use super::state::State;
use super::tier::{self, ANY, CLASSIC, PLAIN};
use super::trigger::{Origin, WaveTrigger};
use super::{cascade, deal, elements, reactions, samegame};
use crate::match3::catalog::Catalog;
use crate::match3::level::Level;
use crate::match3::piece::Layer;
use crate::match3::{Cell, Mode, Move};
use crate::{Refusal, RefusalKind};

/// A game in the middle of a move.
pub(in crate::match3) struct Turn<'a, const N: usize> {
    pub(super) level: &'a Level,
    pub(super) masks: &'a LevelMasks<N>,
    pub(super) board: &'a mut Board<N>,
    pub(super) state: &'a mut State,
    pub(super) events: EventSource<'a, N>,
    pub(super) caps: Caps,
}

impl<'a, const N: usize> Turn<'a, N> {
    #[inline]
    pub(in crate::match3) fn new(
        level: &'a Level,
        catalog: &'a Catalog,
        masks: &'a LevelMasks<N>,
        board: &'a mut Board<N>,
        state: &'a mut State,
        sink: Option<&'a mut dyn Sink>,
    ) -> Self {
        let events = EventSource::new(sink, level, catalog, masks);
        Turn { level, masks, board, state, events, caps: Caps::default() }
    }

    /// The same turn, for code that is not inlined to finish. A reference to this one would force
    /// it out of registers.
    #[inline]
    pub(super) fn reborrow(&mut self) -> Turn<'_, N> {
        Turn { board: self.board, state: self.state, events: self.events.reborrow(), ..*self }
    }

    pub(in crate::match3) fn open(&mut self) {
        deal::draw_opening(self.level, self.masks, self.board, self.state);
        deal::emit_opening(self.masks, self.board, &mut self.events);
        self.add_moves(self.level.moves);
        self.state.boosters_left = self.level.boosters;
        for (counter, uses) in self.events.catalog.boosters.iter().zip(self.level.boosters) {
            if let Some(counter) = counter {
                self.events.emit_count(counter.verb, uses.into());
            }
        }
        let Turn { level, masks, board, state, events, .. } = self;
        if level.style.mode == Mode::SameGame {
            samegame::rest(level, masks, board, state, events);
        } else {
            self.rest();
        }
        if !self.level.start.is_empty() && !self.caps.is_reached {
            deal::place_start(self.level, self.masks, self.board, self.state, &mut self.events);
        }
        self.conclude::<ANY>();
    }

    #[cfg_attr(inline_hot, inline(always))]
    pub(in crate::match3) fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        match mv {
            Move::Swap { from, to } => match slots_of(self.level, from, to) {
                // A game that is over has no legal action.
                Some([from, to]) if self.board.actions.has(Action::Swap { from, to }) => {
                    self.play_swap(from, to);
                    Ok(())
                }
                _ => Err(self.reborrow().refuse_swap(from, to)),
            },
            Move::Tap(cell) => self.reborrow().play_tap(cell),
            Move::FreeSwap { from, to } => self.reborrow().use_free_swap(from, to),
            Move::Hammer(cell) => self.reborrow().use_hammer(cell),
            Move::Shuffle => self.reborrow().use_shuffle(),
            Move::ExtraMoves => self.reborrow().use_extra_moves(),
        }
    }

    #[cold]
    fn refuse_swap(self, from: Cell, to: Cell) -> Refusal {
        let checked = require_running(self.state)
            .and_then(|()| require_swappable(self.level, self.masks, self.board, from, to));
        checked.err().unwrap_or_else(|| {
            Refusal::new(RefusalKind::NoMatch, format!("swapping {from} with {to} makes no match"))
        })
    }

    #[inline(never)]
    fn play_tap(mut self, cell: Cell) -> Result<(), Refusal> {
        match self.level.slot_or_hole(cell).map(Action::Tap) {
            Some(action) if self.board.actions.has(action) => {
                self.ordinary_move(action);
                Ok(())
            }
            _ => Err(self.refuse_tap(cell)),
        }
    }

    #[cold]
    fn refuse_tap(self, cell: Cell) -> Refusal {
        let slot = match require_running(self.state).and_then(|()| require_cell(self.level, cell)) {
            Ok(slot) => slot,
            Err(refusal) => return refusal,
        };
        let Turn { level, masks, board, .. } = self;
        let uncovered = board.occupied(masks, Layer::Board) - board.covered(masks);
        let (kind, message) = if !level.style.colorless {
            (RefusalKind::NoSuchMove, "nothing in this level can be tapped".into())
        } else if !uncovered.has(slot) {
            (RefusalKind::CannotMove, format!("there is no piece at {cell} that can be tapped"))
        } else if level.style.mode == Mode::Swap {
            (
                RefusalKind::NoMatch,
                format!("the piece at {cell} is no special, so a tap does nothing"),
            )
        } else {
            let least = level.style.min_group;
            (
                RefusalKind::NoMatch,
                format!("the piece at {cell} is in no cluster of {least} or more"),
            )
        };
        Refusal::new(kind, message)
    }

    #[cfg_attr(inline_hot, inline(always))]
    fn play_swap(&mut self, from: Slot, to: Slot) {
        let Turn { level, masks, board, state, events, .. } = self;
        let is_quiet = !events.has_sink();
        if const { tier::is_compiled(PLAIN, N) } && masks.is_plain && is_quiet {
            quiet_plain_move(board, state, masks, level, events.catalog, [from, to]);
        } else if const { tier::is_compiled(CLASSIC, N) } && masks.is_classic && is_quiet {
            quiet_classic_move(board, state, masks, level, events.catalog, [from, to]);
        } else {
            self.reborrow().ordinary_move(Action::Swap { from, to });
        }
    }

    #[inline(never)]
    fn ordinary_move(&mut self, action: Action) {
        self.spend_move();
        if let Some(extras) = &mut self.board.extras {
            extras.hurt = Default::default();
        }
        let damaged = self.perform(action);
        self.end_move(damaged);
    }

    #[cfg_attr(inline_hot, inline(always))]
    fn end_move(&mut self, damaged: ElementSet) {
        if self.masks.act_after_moves {
            let mut turn = self.reborrow();
            turn.let_elements_act(damaged);
            self.caps = turn.caps;
        }
        self.conclude::<ANY>();
    }

    #[inline]
    fn spend_move(&mut self) {
        self.state.moves_played += 1;
        self.state.moves_left -= 1;
        self.state.moves_used += 1;
        self.events.emit_count(self.events.verbs().moves.verb, -1);
    }

    pub(super) fn add_moves(&mut self, moves: u32) {
        self.state.moves_left = self.state.moves_left.saturating_add(moves);
        self.events.emit_count(self.events.verbs().moves.verb, moves.into());
    }

    /// Plays out an action and its cascade, at no cost. Returns the elements that took a hit.
    pub(super) fn perform(&mut self, action: Action) -> ElementSet {
        let Turn { level, masks, board, state, events, caps } = self;
        match action {
            Action::Swap { from, to }
                if const { tier::is_compiled(PLAIN, N) } && masks.is_plain =>
            {
                plain_swap(level, masks, board, state, caps, events, [from, to]);
                ElementSet::default()
            }
            Action::Swap { from, to } => {
                let trigger = WaveTrigger::swap(level, masks, board, events, from, to);
                self.cascade(&trigger)
            }
            Action::Tap(slot) => self.tap(slot),
        }
    }

    #[inline(never)]
    fn tap(&mut self, slot: Slot) -> ElementSet {
        let Turn { level, masks, board, state, events, .. } = self;
        events.emit_mark(declared(events.later().tap), Plane::at(slot));
        if level.style.mode == Mode::SameGame {
            samegame::tap(level, masks, board, state, events, slot);
            return ElementSet::default();
        }
        let trigger = WaveTrigger::of_tap(level, masks, board, &mut state.rng, events, slot);
        self.cascade(&trigger)
    }

    /// Countdowns tick, each element that grows and was left alone takes one more cell, and
    /// triggers run.
    #[inline(never)]
    fn let_elements_act(&mut self, damaged: ElementSet) {
        let Turn { level, masks, board, state, events, caps } = self;
        if caps.is_reached || state.has_met_goals(level) {
            return;
        }
        elements::tick(masks, board, events);
        let mut has_grown = false;
        for index in masks.grow.iter() {
            if !damaged.has(index) {
                has_grown |= elements::grow(level, masks, board, state, events, index);
            }
        }
        let has_triggers = !masks.react_to_moves.is_empty();
        if has_triggers {
            caps.actions += reactions::after_move(level, masks, board, state, events.reborrow());
        }
        if has_grown || has_triggers {
            self.rest();
        }
    }

    /// Blasts `area`, and plays out all that follows.
    pub(super) fn strike(&mut self, origin: Origin, area: Plane<N>) {
        self.events.emit_mark(self.events.verbs().strike, area);
        self.cascade(&WaveTrigger { origin, area, ..WaveTrigger::default() });
    }

    /// Lets the board fall, and plays waves until it rests.
    pub(super) fn rest(&mut self) {
        self.cascade(&WaveTrigger { origin: Origin::Gravity, ..WaveTrigger::default() });
    }

    #[inline]
    fn cascade(&mut self, trigger: &WaveTrigger<N>) -> ElementSet {
        let Turn { level, masks, board, state, events, caps } = self;
        cascade::run(level, masks, board, state, caps, events, trigger)
    }
}

for_each_cpu! {
    /// The fast case of [`Turn::ordinary_move`]: a plain level that nobody listens to. With the
    /// turn's parts as arguments the compiler knows that they do not overlap, and keeps the board
    /// in registers.
    fn quiet_plain_move<N>(
        board: &mut Board<N>,
        state: &mut State,
        masks: &LevelMasks<N>,
        level: &Level,
        catalog: &Catalog,
        swap: [Slot; 2],
    ) {
        let mut turn = Turn::new(level, catalog, masks, board, state, None);
        turn.spend_move();
        let Turn { board, state, caps, events, .. } = &mut turn;
        cascade::plain_swap(level, masks, board, state, caps, events, swap);
        turn.conclude::<PLAIN>();
    }
}

for_each_cpu! {
    /// The same for a classic level. With a sink, events take far longer than the rules that such a
    /// level does not use.
    fn quiet_classic_move<N>(
        board: &mut Board<N>,
        state: &mut State,
        masks: &LevelMasks<N>,
        level: &Level,
        catalog: &Catalog,
        swap: [Slot; 2],
    ) {
        // Or the compiler copies all that any wave might read of these to the stack, at every move.
        let level = black_box(level);
        let masks = black_box(masks);
        let mut turn = Turn::new(level, catalog, masks, board, state, None);
        turn.spend_move();
        let Turn { board, state, caps, events, .. } = &mut turn;
        let trigger = WaveTrigger::swap(level, masks, board, events, swap[0], swap[1]);
        let damaged = cascade::run_in::<N, CLASSIC>(level, masks, board, state, caps, events, trigger);
        turn.end_move(damaged);
    }
}

for_each_cpu! {
    fn plain_swap<N>(
        level: &Level,
        masks: &LevelMasks<N>,
        board: &mut Board<N>,
        state: &mut State,
        caps: &mut Caps,
        events: &mut EventSource<'_, N>,
        swap: [Slot; 2],
    ) {
        cascade::plain_swap(level, masks, board, state, caps, events, swap)
    }
}

/// The slots of two cells, if they are side by side within the board's rectangle.
#[inline]
fn slots_of(level: &Level, from: Cell, to: Cell) -> Option<[Slot; 2]> {
    let slots = [level.slot_or_hole(from)?, level.slot_or_hole(to)?];
    from.touches(to).then_some(slots)
}

pub(super) fn require_running(state: &State) -> Result<(), Refusal> {
    state.outcome.map_or(Ok(()), |outcome| Err(Refusal::over(outcome)))
}

pub(super) fn require_cell(level: &Level, cell: Cell) -> Result<Slot, Refusal> {
    level.slot(cell).ok_or_else(|| {
        Refusal::new(RefusalKind::NoSuchMove, format!("the board has no cell at {cell}"))
    })
}

/// The swap of two neighbours that can both be moved, whether or not it matches.
pub(super) fn require_swappable<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &Board<N>,
    from: Cell,
    to: Cell,
) -> Result<Action, Refusal> {
    if level.style.mode != Mode::Swap {
        let message = "nothing in this level can be swapped: tap a cell, as in `tap 3,4`";
        return Err(Refusal::new(RefusalKind::NoSuchMove, message));
    }
    let from_slot = require_cell(level, from)?;
    let to_slot = require_cell(level, to)?;
    if !masks.are_neighbors(from_slot, to_slot) {
        let message = format!("{from} and {to} are not neighbours");
        return Err(Refusal::new(RefusalKind::NotNeighbors, message));
    }
    let swappable = board.swappable(masks);
    for (cell, slot) in [(from, from_slot), (to, to_slot)] {
        if !swappable.has(slot) {
            let message = format!("there is no piece at {cell} that can be moved");
            return Err(Refusal::new(RefusalKind::CannotMove, message));
        }
    }
    Ok(Action::Swap { from: from_slot, to: to_slot })
}
