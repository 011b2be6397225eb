//! What one wave must do, and whether its events do it.

mod blasts;
mod elements;
mod groups;
mod open;
mod plan;

use popcade_core::{Effect, Event, Law, Piece, Slots, Verb, Violation};

use super::cells::Cells;
use super::flyers::Flyer;
use super::runs::{Colors, Threes};
use super::trigger::Trigger;
use super::view::BoardView;
use crate::match3::element::Spread;
use crate::match3::level::{GoalKind, Level, MAX_GOALS};
use crate::match3::piece::{Color, Content, Layer};
use crate::match3::special::Special;
use crate::match3::style::Mode;
use open::Open;
use plan::Plan;

/// The events that a wave still owes, and what it earns.
#[derive(Default)]
pub(super) struct Wave {
    /// The cells of the board that pop.
    pops: Cells,
    /// All else, sorted: a verb, a cell, and the piece that it puts there.
    others: Vec<((Verb, usize), Option<Piece>)>,
    /// What it may do besides, in a level with leeway.
    open: Option<Box<Open>>,
    /// The waves of its cascade before it.
    depth: u32,
    /// Those that take off.
    pub(super) flyers: Vec<Flyer>,
    pub(super) points: i64,
    pub(super) gains: [u16; MAX_GOALS],
    /// A bit for each element that it hits.
    pub(super) damaged: u16,
}

impl Wave {
    /// The wave that the view calls for, which may owe nothing. `depth` waves of its cascade came
    /// before it.
    #[inline(always)]
    pub(super) fn expected(
        view: &BoardView<'_>,
        colors: &Colors,
        trigger: Option<&Trigger>,
        depth: u32,
    ) -> Wave {
        let mut wave = Wave { depth, ..Wave::default() };
        wave.work_out(view, colors, trigger);
        wave
    }

    #[inline(never)]
    fn work_out(&mut self, view: &BoardView<'_>, colors: &Colors, trigger: Option<&Trigger>) {
        let threes = Threes::of(colors, view.geometry);
        if !view.geometry.is_plain || trigger.is_some_and(|trigger| trigger.play.is_none()) {
            Plan::new(view, trigger, self).work_out(&threes);
            self.others.sort_unstable_by_key(|entry| entry.0);
        } else if !threes.is_empty() {
            self.pops = threes.cells();
            let board = view.layer(Layer::Board);
            self.points = i64::from(self.pops.len()) * tile_points(view.level, self.depth);
            if !view.level.goals.is_empty() {
                for cell in self.pops.iter() {
                    self.gain(view.level, GoalKind::Color(board[cell].map_or(0, Piece::kind)), 1);
                }
            }
        }
    }

    #[inline]
    fn score_tile(&mut self, level: &Level, color: Color) {
        self.points += tile_points(level, self.depth);
        self.gain(level, GoalKind::Color(color), 1);
    }

    fn book_hits(&mut self, level: &Level, element: u8, hits: u8) {
        self.damaged |= u16::from(hits > 0) << element;
        self.points += i64::from(hits) * i64::from(level.element(element).points);
        self.gain(level, GoalKind::Hits(element), hits);
    }

    fn book_removal(&mut self, level: &Level, content: Content) {
        // A goal of carpet counts what is painted, not what is destroyed.
        let counted = content.element.filter(|&it| level.element(it).spreads != Spread::Match);
        if let Some(index) = counted {
            self.gain(level, GoalKind::Element(index), 1);
        }
        if content.color > 0 {
            self.score_tile(level, content.color);
        }
    }

    #[inline]
    fn gain(&mut self, level: &Level, kind: GoalKind, count: u8) {
        if let Some(index) = level.goals.iter().position(|goal| goal.kind == kind) {
            self.gains[index] = self.gains[index].saturating_add(count.into());
        }
    }

    /// Ticks off what `event` does, all of which must be owed.
    #[inline(always)]
    pub(super) fn check_off(
        &mut self,
        view: &BoardView<'_>,
        event: Event<'_>,
    ) -> Result<(), Violation> {
        let Some(slots) = event.effect.slots().filter(|&slots| view.geometry.holds(slots)) else {
            return Err(Law::Conservation.broken("the event reaches outside the board"));
        };
        if event.verb == view.catalog.layer(Layer::Board).pop {
            let popped = Cells::of(slots);
            let mut others = popped.without(self.pops).iter();
            let stray = others.find(|&cell| !self.admit(view, event.verb, cell, None));
            self.pops = self.pops.without(popped);
            return stray.map_or(Ok(()), |cell| Err(fault(view, event.verb, cell, NO_CAUSE)));
        }
        let pieces = match event.effect {
            Effect::Enter { pieces, .. } | Effect::Change { pieces, .. } => pieces,
            _ => &[],
        };
        self.check_off_others(view, event.verb, slots, pieces)
    }

    fn check_off_others(
        &mut self,
        view: &BoardView<'_>,
        verb: Verb,
        slots: Slots<'_>,
        pieces: &[Piece],
    ) -> Result<(), Violation> {
        let name = |piece: Option<Piece>| {
            piece.map_or("nothing".into(), |piece| view.catalog.legend.name_of(piece))
        };
        for (index, cell) in slots.indices().enumerate() {
            let given = pieces.get(index).copied();
            let Ok(found) = self.others.binary_search_by_key(&(verb, cell), |entry| entry.0) else {
                if self.admit(view, verb, cell, given) {
                    continue;
                }
                return Err(fault(view, verb, cell, NO_CAUSE));
            };
            let due = self.others.remove(found).1;
            if due != given && !is_other_stripe(view, cell, due, given) {
                let what = format!("should give {}, not {}", name(due), name(given));
                return Err(fault(view, verb, cell, &what));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_done(&self) -> bool {
        self.pops.is_empty() && self.others.is_empty() && self.missing_hit().is_none()
    }

    /// An element that must be hit, by however much, and has not been.
    #[inline]
    fn missing_hit(&self) -> Option<(Layer, usize)> {
        let mut layers = Layer::ALL.into_iter().zip(self.open.as_ref()?.must_hit);
        layers.find_map(|(layer, cells)| Some((layer, cells.first()?)))
    }

    #[inline]
    pub(super) fn check_done(&self, view: &BoardView<'_>) -> Result<(), Violation> {
        if self.is_done() { Ok(()) } else { self.name_missing(view) }
    }

    #[cold]
    fn name_missing(&self, view: &BoardView<'_>) -> Result<(), Violation> {
        const MISSING: &str = "is missing, though the cell is matched, fired or hit";
        let pop = self.pops.first().map(|cell| (view.catalog.layer(Layer::Board).pop, cell));
        let hit = self.missing_hit().map(|(layer, cell)| (view.catalog.layer(layer).hit, cell));
        let missing = pop.or(self.others.first().map(|entry| entry.0)).or(hit);
        missing.map_or(Ok(()), |(verb, cell)| Err(fault(view, verb, cell, MISSING)))
    }
}

#[inline]
fn tile_points(level: &Level, depth: u32) -> i64 {
    i64::from(level.points.tile) + i64::from(level.points.cascade) * i64::from(depth)
}

/// Chance turns the striped special that a cluster earns.
fn is_other_stripe(
    view: &BoardView<'_>,
    cell: usize,
    due: Option<Piece>,
    given: Option<Piece>,
) -> bool {
    let stripe = |special| Some(view.piece(cell, Content::tile(0, Some(special))));
    view.level.style.mode == Mode::Blast
        && view.level.specials
        && due == stripe(Special::Row)
        && given == stripe(Special::Column)
}

const NO_CAUSE: &str = "has no cause: it was not matched, fired or hit so";

#[cold]
fn fault(view: &BoardView<'_>, verb: Verb, cell: usize, what: &str) -> Violation {
    let verb = view.catalog.legend.verb(verb).map_or("event", |verb| &verb.name);
    Law::Matches.broken(format!("the {verb} at {} {what}", view.name(cell)))
}
