//! Running the triggers of elements: after a wave, and after a move.

use popcade_core::{Cause, Offset, Place, ReactionKind, Slot, Slots, sort_short};

use super::board::Board;
use super::events::{EventSource, declared};
use super::extras::{Actor, DueBlast};
use super::masks::LevelMasks;
use super::plane::Plane;
use super::score::collect;
use super::state::State;
use super::tier::ANY;
use crate::match3::element::Element;
use crate::match3::level::{GoalKind, Level};
use crate::match3::piece::{Layer, PieceSpec};
use crate::match3::reaction::{Destination, On, Reaction};

/// Runs `hit` and `gone`, and forgets what only the wave that has ended needed. Returns the
/// number of actions run.
#[inline(never)]
pub(super) fn after_wave<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: EventSource<'_, N>,
) -> u32 {
    let extras = board.extras_mut();
    extras.arrivals.clear();
    if extras.actors.is_empty() {
        return 0;
    }
    let exhausted = std::mem::take(&mut extras.exhausted);
    let mut actors = std::mem::take(&mut extras.actors);
    // A piece is listed each time that it is hit, and once more if it leaves.
    sort_short(&mut actors, |actor| (actor.element, actor.cells.nth(0)));
    actors.dedup_by(|later, first| {
        let is_same = (later.element, later.cells) == (first.element, first.cells);
        first.is_present &= !is_same || later.is_present;
        is_same
    });
    for actor in &mut actors {
        actor.is_exhausted =
            exhausted[level.elements[actor.element].layer as usize].meets(actor.cells);
    }
    let mut run = Run { level, masks, board, state, events, actors, current: 0 };
    run.each_actor(|element, actor| {
        let is_healed_first = element.on[On::Hit as usize].contains(&Reaction::Heal);
        let is_gone = !actor.is_present || actor.is_exhausted && !is_healed_first;
        [actor.was_hit.then_some(On::Hit), is_gone.then_some(On::Gone)]
    })
}

/// Runs `idle` and `move`. Returns the number of actions run.
#[inline(never)]
pub(super) fn after_move<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
    events: EventSource<'_, N>,
) -> u32 {
    let exposed = board.exposed(masks, Plane::EMPTY);
    let hurt = board.extras_mut().hurt;
    let mut actors = Vec::new();
    for index in masks.react_to_moves.iter() {
        let layer = level.elements[index].layer;
        for cells in board.pieces(masks, index, exposed[layer as usize] - board.spent(layer)) {
            let color = board.colors.get(cells.nth(0));
            let was_hit = hurt[layer as usize].meets(cells);
            actors.push(Actor { was_hit, ..Actor::new(index, cells, color, On::Move) });
        }
    }
    let mut run = Run { level, masks, board, state, events, actors, current: 0 };
    run.each_actor(|_, actor| [(!actor.was_hit).then_some(On::Idle), Some(On::Move)])
}

/// The triggers of some pieces, one piece after another.
struct Run<'a, 'e, const N: usize> {
    level: &'a Level,
    masks: &'a LevelMasks<N>,
    board: &'a mut Board<N>,
    state: &'a mut State,
    events: EventSource<'e, N>,
    actors: Vec<Actor<N>>,
    current: usize,
}

impl<'a, const N: usize> Run<'a, '_, N> {
    /// Runs the `triggers` that are due for each, and returns the number of actions run.
    fn each_actor(&mut self, triggers: impl Fn(&Element, Actor<N>) -> [Option<On>; 2]) -> u32 {
        let mut actions = 0;
        for current in 0..self.actors.len() {
            self.current = current;
            let element = self.element();
            for on in triggers(element, self.actor()).into_iter().flatten() {
                for reaction in element.reactions_on([on]) {
                    self.react(on, reaction);
                    actions += 1;
                }
            }
        }
        self.board.extras_mut().add_work(self.actors.len() as u32 + actions);
        actions
    }

    fn actor(&self) -> Actor<N> {
        self.actors[self.current]
    }

    fn element(&self) -> &'a Element {
        &self.level.elements[self.actor().element]
    }

    fn react(&mut self, on: On, reaction: &Reaction) {
        let Actor { cells, is_present, .. } = self.actor();
        let own_layer = self.element().layer;
        // The cells that it has changed, or else its own; nothing if it has done nothing.
        let (kind, layer, changed) = match *reaction {
            Reaction::Put(spec, destination) => {
                (ReactionKind::Put, self.level.layer_of(spec), self.put(on, spec, destination))
            }
            Reaction::Paint(count) => (ReactionKind::Paint, Layer::Board, self.paint(count)),
            Reaction::Count(ref name) => {
                let Some(goal) = self.level.goal_named(name) else { return };
                collect(self.state, &mut self.events, goal, 1);
                (ReactionKind::Count, own_layer, cells)
            }
            Reaction::Blast(shape) => {
                self.board.extras_mut().due_blasts.push(DueBlast { cells, shape });
                (ReactionKind::Blast, own_layer, cells)
            }
            Reaction::Heal | Reaction::Step(_) if !is_present => return,
            Reaction::Heal => (ReactionKind::Heal, own_layer, self.heal()),
            Reaction::Step(way) => (ReactionKind::Step, own_layer, self.step(way)),
        };
        if !changed.is_empty() && self.events.wants_causes() {
            let grid_of = |layer| self.events.catalog.layer(layer).grid;
            let rows = self.level.size.rows;
            self.events.emit_cause(Cause::Reaction {
                source: Place { grid: grid_of(own_layer), slot: cells.nth(0) },
                kind,
                grid: grid_of(layer),
                slots: Slots::from_words(&changed.packed(rows), rows),
            });
        }
    }

    fn put(&mut self, on: On, spec: PieceSpec, destination: Destination) -> Plane<N> {
        let Actor { cells: own, is_present, .. } = self.actor();
        let masks = self.masks;
        let layer = self.level.layer_of(spec);
        let is_here = destination == Destination::Here;
        let becomes =
            is_here && is_present && On::MOVE.contains(&on) && layer == self.element().layer;
        let empty = masks.cells - self.board.occupied(masks, layer);
        let room = if layer == Layer::Floor { empty } else { self.board.free_plain_tiles(masks) };
        let (candidates, most) = match destination {
            Destination::Here => (if becomes { own } else { own & empty }, own.count()),
            Destination::Near(count) => ((masks.beside(own) - own) & room, count.into()),
            Destination::Anywhere(count) => (room, count.into()),
        };
        let goal = spec.content.element.and_then(|index| {
            self.level.goals.iter().position(|goal| goal.kind == GoalKind::Element(index))
        });
        let wanted = goal.filter(|_| !becomes).and_then(|goal| self.still_wanted(goal));

        let mut left = candidates;
        for _ in 0..most.min(candidates.count()).min(wanted.unwrap_or(u32::MAX)) {
            let cell = if is_here { left.first() } else { Plane::at(self.draw_among(left)) };
            let content = masks.opening.palette.draw_piece(spec, &mut self.state.rng);
            self.board.clear::<ANY>(masks, layer, cell);
            self.board.put(layer, cell, content);
            left -= cell;
        }
        self.actors[self.current].is_present &= !becomes;

        let put = candidates - left;
        let verbs = self.events.later();
        self.events.emit_enter(declared(verbs.put[layer as usize]), self.board, layer, put & empty);
        self.events.emit_change(
            declared(verbs.replace[layer as usize]),
            self.board,
            layer,
            put - empty,
        );
        // A goal that has won the game stays met through the bonus.
        let is_in_play = self.state.before_bonus.is_none();
        if let Some(goal) = goal.filter(|&goal| is_in_play && self.level.goals[goal].all) {
            collect(self.state, &mut self.events, goal, -i64::from(put.count()));
        }
        put
    }

    /// The pieces that a goal of an element needs besides those on the board; `None` for all.
    fn still_wanted(&self, goal: usize) -> Option<u32> {
        let spec = self.level.goals[goal];
        let GoalKind::Element(index) = spec.kind else { return None };
        let on_board = self.board.elements[usize::from(index)].count();
        let left = spec.amount.saturating_sub(self.state.progress(self.level, goal));
        (!spec.all).then(|| left.saturating_sub(on_board.into()).clamp(0, u32::MAX.into()) as u32)
    }

    fn draw_among(&mut self, cells: Plane<N>) -> Slot {
        cells.nth(self.state.rng.below(cells.count()))
    }

    fn paint(&mut self, count: u8) -> Plane<N> {
        let color = self.actor().color;
        let tiles = self.board.free_plain_tiles(self.masks);
        let others = tiles - self.board.colors.equal(color, tiles);
        let mut painted = Plane::EMPTY;
        for _ in 0..others.count().min(count.into()) {
            painted |= Plane::at(self.draw_among(others - painted));
        }
        self.board.colors.set(painted, color);
        self.events.emit_change(
            declared(self.events.later().paint),
            self.board,
            Layer::Board,
            painted,
        );
        painted
    }

    fn heal(&mut self) -> Plane<N> {
        let Actor { cells, is_exhausted, .. } = self.actor();
        let Element { layer, hp, .. } = *self.element();
        let counts = &mut self.board.counts[layer as usize];
        if counts.get(cells.nth(0)) == hp - 1 && !is_exhausted {
            return Plane::EMPTY;
        }
        counts.set(cells, hp - 1);
        self.board.extras_mut().stages[layer as usize].set(cells, 0);
        self.actors[self.current].is_exhausted = false;
        self.events.emit_change(
            declared(self.events.later().heal[layer as usize]),
            self.board,
            layer,
            cells,
        );
        cells
    }

    fn step(&mut self, way: Offset) -> Plane<N> {
        let Run { level, masks, board, .. } = self;
        let own = self.actors[self.current].cells;
        let covered = board.covered(masks);
        let loose = (board.occupied(masks, Layer::Board) & board.unfixed::<ANY>(masks))
            - board.on_exits(masks)
            - covered;
        let from = own.nth(0);
        let mut line = std::iter::successors(way.apply(from), |&slot| way.apply(slot))
            .take_while(|slot| slot.lane < level.size.columns && slot.position < level.size.rows);
        let Some(to) = line.find(|&slot| loose.has(slot)).filter(|_| !covered.has(from)) else {
            return Plane::EMPTY;
        };
        let other = Plane::at(to);
        board.exchange(masks, own, other);
        for actor in &mut self.actors {
            let is_on_board =
                actor.is_present && level.elements[actor.element].layer == Layer::Board;
            if is_on_board && actor.cells.meets(own | other) {
                actor.cells ^= own | other;
            }
        }
        let verb = declared(self.events.later().step);
        self.events.emit_trips(verb, Layer::Board, [(from, to), (to, from)].into_iter());
        own | other
    }
}
