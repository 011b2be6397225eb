//! Judges a move of match-3 on plain arrays. It cannot know what chance gave, so it checks that
//! each random event was possible, that everything else was as the rules say, and that nothing
//! which they call for is missing. Where a level has blockers or flyers it takes some things
//! from the events, within bounds: `leeway` lists them.

mod cells;
mod changes;
mod counters;
mod elements;
mod ending;
mod flyers;
mod geometry;
mod leeway;
mod legal;
mod motion;
mod opening;
mod reach;
mod reactions;
mod runs;
mod samegame;
mod trigger;
mod view;
mod wave;

use popcade_core::{Effect, Event, EventCursor, Input, Law, Referee, Slots, Verb, Violation};

use super::booster::Booster;
use super::catalog::Catalog;
use super::element::Spread;
use super::level::{Level, MAX_GOALS};
use super::{Game, Move, Setup, caps};
use crate::Engine;
use flyers::Flyer;
use geometry::Geometry;
use trigger::Trigger;
use view::BoardView;
use wave::Wave;

pub(super) struct Match3Referee {
    setup: Setup,
    geometry: Geometry,
}

impl Match3Referee {
    pub(super) fn new(setup: Setup) -> Match3Referee {
        Match3Referee { geometry: Geometry::new(&setup.0.level, &setup.0.catalog), setup }
    }
}

impl Referee for Match3Referee {
    fn judge(&self, input: Option<Input>, cursor: &mut EventCursor<'_>) -> Result<(), Violation> {
        let level = &self.setup.0.level;
        let catalog = &self.setup.0.catalog;
        let decode = |input: Input| {
            let unknown =
                || Law::Matches.broken(format!("{} is not the code of a move", input.code));
            Game::move_from_code(&self.setup, input.code).ok_or_else(unknown)
        };
        let mut collected = [0; MAX_GOALS];
        for (owed, goal) in collected.iter_mut().zip(&catalog.goals) {
            *owed = cursor.table().counter(goal.id);
        }
        let mv = input.map(decode).transpose()?;
        let moves = cursor.table().counter(catalog.verbs.moves.id);
        let costs_a_move = matches!(mv, Some(Move::Swap { .. } | Move::Tap(_)));
        require(moves > 0 || !costs_a_move, "no move is left")?;
        let mut check = MoveCheck {
            level,
            catalog,
            geometry: &self.geometry,
            score: cursor.table().counter(catalog.verbs.score.id),
            cursor,
            mv,
            awaited: mv.filter(|mv| !matches!(mv, Move::ExtraMoves)),
            moves: moves.saturating_add(moves_gained(level, mv)),
            unpaid_booster: mv.and_then(Move::booster),
            collected,
            trigger: None,
            flyers: Vec::new(),
            depth: 0,
            waves: 0,
            steps: 0,
            actions: self.geometry.leeway.actions,
            damaged: 0,
            elements_are_due: costs_a_move && self.geometry.has_active_elements,
            is_start_due: mv.is_none() && !level.start.is_empty(),
            is_shuffle_due: false,
            is_won: false,
            bonus_spent: 0,
            bonus_due: 0,
            is_stuck: false,
            is_settled: false,
        };
        if mv.is_none() {
            check.check_deal()?;
        }
        while let Some(event) = check.cursor.peek() {
            if check.elements_are_due && check.follows_cascade(event) {
                check.check_elements_act()?;
            } else if check.is_start_due
                && (Some(event.verb) == catalog.later.start || check.follows_cascade(event))
            {
                check.check_start()?;
            } else {
                check.check_event(event)?;
            }
        }
        check.close()
    }
}

/// What a move, or else the opening, adds to the moves left.
fn moves_gained(level: &Level, mv: Option<Move>) -> i64 {
    match mv {
        None => level.moves.into(),
        Some(Move::Swap { .. } | Move::Tap(_)) => -1,
        Some(Move::ExtraMoves) => level.extra_moves_size.into(),
        Some(Move::FreeSwap { .. } | Move::Hammer(_) | Move::Shuffle) => 0,
    }
}

/// What is known of one move, as its events go by.
struct MoveCheck<'a, 'h> {
    level: &'a Level,
    catalog: &'a Catalog,
    geometry: &'a Geometry,
    cursor: &'a mut EventCursor<'h>,
    /// `None` in the opening.
    mv: Option<Move>,
    /// The move, until its own event has been seen.
    awaited: Option<Move>,
    /// The moves that should be left, before any bonus.
    moves: i64,
    /// The booster in use, until it has been counted.
    unpaid_booster: Option<Booster>,
    /// What the score and the goals' counters should be.
    score: i64,
    collected: [i64; MAX_GOALS],
    /// What the next wave starts from, besides runs.
    trigger: Option<Trigger>,
    /// Those that land in the next wave.
    flyers: Vec<Flyer>,
    depth: u32,
    waves: u32,
    /// Events of gravity, which are at least as many as its steps.
    steps: u32,
    /// At least as many as the flyers and the actions of triggers, those after the move included.
    actions: u32,
    /// A bit for each element that has taken a hit.
    damaged: u16,
    /// Whether countdowns and growers have yet to act.
    elements_are_due: bool,
    /// Whether the specials that the player brings have yet to be placed.
    is_start_due: bool,
    /// Whether a shuffle has been counted, and not yet made.
    is_shuffle_due: bool,
    /// Whether the bonus has begun.
    is_won: bool,
    /// The moves that the bonus has spent.
    bonus_spent: i64,
    /// The moves or the striped tiles that it has paid for, and not yet made.
    bonus_due: usize,
    is_stuck: bool,
    /// Whether the last points of SameGame are in `score`.
    is_settled: bool,
}

/// Breaks the law of matches, unless `holds`.
#[inline]
fn require(holds: bool, detail: &str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Law::Matches.broken(detail)) }
}

impl<'h> MoveCheck<'_, 'h> {
    /// The next event, if it has this verb.
    #[inline]
    fn next_with(&self, verb: Verb) -> Option<Event<'h>> {
        self.cursor.peek().filter(|event| event.verb == verb)
    }

    #[inline]
    fn view(&self) -> BoardView<'_> {
        BoardView::new(self.level, self.catalog, self.geometry, self.cursor.table())
    }

    #[inline(always)]
    fn check_event(&mut self, event: Event<'_>) -> Result<(), Violation> {
        let verbs = &self.catalog.verbs;
        let verb = event.verb;
        if self.trigger.is_some() && verb != verbs.waves.verb && verb != verbs.convert {
            self.drop_trigger()?;
        }
        // Each of the commonest events is taken in its own arm, where its effect is a constant.
        match event.effect {
            Effect::Count { by } if verb == verbs.waves.verb => self.check_wave(event, by),
            Effect::Count { by } => {
                self.check_count(verb, by)?;
                self.cursor.accept(event)
            }
            Effect::Shift { slots, by } if verb == verbs.fall && !self.geometry.has_riders => {
                self.check_shift(true, slots, by)?;
                self.cursor.accept(event)
            }
            Effect::Enter { slots, pieces } if verb == verbs.spawn => {
                self.check_spawn(slots, pieces)?;
                self.cursor.accept(event)
            }
            _ => self.check_rarer_event(),
        }
    }

    #[inline(never)]
    fn check_rarer_event(&mut self) -> Result<(), Violation> {
        let Some(event) = self.cursor.peek() else { return Ok(()) };
        let verbs = &self.catalog.verbs;
        let later = &self.catalog.later;
        let verb = event.verb;
        match event.effect {
            Effect::Shift { slots, by } if verb == verbs.fall || verb == verbs.slide => {
                self.check_shift(verb == verbs.fall, slots, by)?
            }
            Effect::Shift { slots, by } if Some(verb) == later.close => {
                self.check_closing(slots, by)?
            }
            Effect::Carry { trips } => self.check_carry(verb, trips)?,
            Effect::Mark { slots } if verb == verbs.strike => self.check_strike(slots)?,
            Effect::Change { slots, pieces } if verb == verbs.convert => {
                self.check_conversion(slots, pieces)?
            }
            Effect::Mark { .. } if Some(verb) == later.tap => self.check_tap(event)?,
            Effect::Enter { slots, pieces } | Effect::Change { slots, pieces } => {
                self.check_reaction(event, slots, pieces)?
            }
            _ => return Err(self.unexpected(event)),
        }
        if self.geometry.has_riders {
            self.accept_with_riders(event)
        } else {
            self.cursor.accept(event)
        }
    }

    #[cold]
    fn unexpected(&self, event: Event<'_>) -> Violation {
        if let Some(Err(outside)) = event.effect.slots().map(|slots| self.check_on_board(slots)) {
            return outside;
        }
        let layers = || self.catalog.layers.iter().flatten();
        Law::Matches.broken(if layers().any(|layer| layer.deal == event.verb) {
            "pieces are dealt after the opening"
        } else if layers().any(|layer| layer.tick == event.verb) {
            "no countdown should tick here"
        } else if layers().any(|layer| layer.spread == event.verb) {
            "nothing should grow here"
        } else {
            "this is no part of a wave: nothing was matched, fired or hit here"
        })
    }

    /// The table makes this check too, but only after the referee has looked at the cells.
    #[inline]
    fn check_on_board(&self, slots: Slots<'_>) -> Result<(), Violation> {
        if self.geometry.holds(slots) {
            Ok(())
        } else {
            Err(Law::Conservation.broken("the event reaches outside the board"))
        }
    }

    /// A swap or a strike that no wave follows must be a free swap that does nothing.
    #[inline]
    fn drop_trigger(&mut self) -> Result<(), Violation> {
        let Some(trigger) = self.trigger.take() else { return Ok(()) };
        let view = self.view();
        let is_idle = Wave::expected(&view, &view.colors(), Some(&trigger), 0).is_done();
        require(is_idle, "a wave should start here")?;
        require(
            matches!(self.mv, Some(Move::FreeSwap { .. })) && self.bonus_spent == 0,
            "the swap made no match",
        )
    }

    #[inline(always)]
    fn check_wave(&mut self, count: Event<'_>, by: i64) -> Result<(), Violation> {
        require(by == 1 && self.waves < caps::WAVES, "the waves are miscounted")?;
        self.check_counters()?;
        match &self.trigger {
            None => self.view().check_rest()?,
            Some(_) if self.geometry.is_plain => {}
            Some(trigger) => trigger.check_none_to_copy(&self.view())?,
        }
        let has_flyers = !self.flyers.is_empty();
        require(self.trigger.is_none() || !has_flyers, "a flyer never lands")?;
        self.cursor.accept(count)?;
        let leeway = &self.geometry.leeway;
        self.actions += leeway.actions + self.flyers.len() as u32;
        if self.trigger.is_none() && (has_flyers || leeway.blasts) {
            let blasted = self.check_late_blasts()?;
            self.trigger = (has_flyers || !blasted.is_empty()).then(|| Trigger::strike(blasted));
        }
        let depth = if leeway.cascade { 0 } else { self.depth };
        let view = self.view();
        let mut wave = Wave::expected(&view, &view.colors(), self.trigger.as_ref(), depth);
        self.trigger = None;
        require(has_flyers || !wave.is_done(), "a wave starts with nothing to pop")?;
        while let Some(event) = self.cursor.peek().filter(|&event| self.is_part_of_wave(event)) {
            wave.check_off(&self.view(), event)?;
            self.cursor.accept(event)?;
        }
        wave.check_done(&self.view())?;
        self.score = self.score.saturating_add(wave.points);
        for (total, gain) in self.collected.iter_mut().zip(&wave.gains[..self.level.goals.len()]) {
            *total = total.saturating_add((*gain).into());
        }
        self.damaged |= wave.damaged;
        self.flyers = wave.flyers;
        self.depth += 1;
        self.waves += 1;
        Ok(())
    }

    #[inline(always)]
    fn is_part_of_wave(&self, event: Event<'_>) -> bool {
        let verbs = &self.catalog.verbs;
        match event.effect {
            Effect::Leave { .. } => true,
            Effect::Mark { .. } => event.verb == verbs.blast,
            Effect::Change { .. } => {
                event.verb == verbs.arm
                    || self.catalog.layers.iter().flatten().any(|v| v.hit == event.verb)
            }
            // Paint is part of a wave, and growth is not.
            Effect::Enter { pieces: &[piece, ..], .. } if event.verb != verbs.make => {
                let element =
                    self.catalog.content(self.level, piece).and_then(|content| content.element);
                element.is_some_and(|index| self.level.element(index).spreads == Spread::Match)
            }
            Effect::Enter { .. } => true,
            Effect::Shift { .. } | Effect::Carry { .. } | Effect::Count { .. } => false,
        }
    }
}
