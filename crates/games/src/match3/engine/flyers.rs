//! Flyers: their take-offs, and where they choose to land.

use popcade_core::{BlastKind, Slot};

use super::blast::blast_of;
use super::board::Board;
use super::extras::{Arrival, Flight};
use super::masks::{ElementSet, LevelMasks};
use super::plane::Plane;
use super::state::State;
use super::trigger::Origin;
use super::wave::Wave;
use crate::match3::level::{GoalKind, Level};
use crate::match3::piece::Layer;
use crate::match3::reaction::Shape;
use crate::match3::special::{Family, Special};

/// Puts in the air the flyers that fire in `wave`, and those that are earned in the `instant` cells.
#[inline(never)]
pub(super) fn take_off<const N: usize>(
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    wave: &Wave<'_, N>,
    instant: Plane<N>,
) {
    let trigger = wave.trigger;
    let mut cells = ((wave.blast.fired - trigger.spent) & board.family(Family::Flyer)) | instant;
    if let Origin::FlyerPair { source, .. } = trigger.origin {
        cells |= Plane::at(source);
    }
    for take_off in cells.slots() {
        let partner = match trigger.origin {
            Origin::FlyerPair { partner, source } if source == take_off => Some(partner),
            _ => None,
        };
        let (count, carries) = match partner {
            Some(Special::Flyer) => (3, None),
            Some(Special::Row) => (1, Some(Shape::Row)),
            Some(Special::Column) => (1, Some(Shape::Column)),
            Some(_) => (1, Some(Shape::Square(masks.style.radius))),
            None => (1, None),
        };
        let mut paints = ElementSet::default();
        for index in masks.paint.iter() {
            let carpet = board.elements[index];
            let is_on_carpet = match partner {
                Some(_) => carpet.meets(trigger.spent),
                None => (carpet | wave.groups_on(carpet)).has(take_off),
            };
            if is_on_carpet {
                paints.insert(index);
            }
        }
        let count = usize::from(count * masks.style.flyers);
        let flight = Flight { take_off, carries, paints };
        board.extras_mut().flights.extend(std::iter::repeat_n(flight, count));
    }
}

/// Lets each flyer in the air choose a cell. One that finds none is lost.
pub(super) fn land<const N: usize>(
    level: &Level,
    masks: &LevelMasks<N>,
    board: &mut Board<N>,
    state: &mut State,
) -> Vec<Arrival<N>> {
    let flights = std::mem::take(&mut board.extras_mut().flights);
    if flights.is_empty() {
        return Vec::new();
    }
    let work = |flight: &Flight| if flight.carries.is_some() { masks.cells.count() } else { 1 };
    board.extras_mut().add_work(flights.iter().map(work).sum());
    let targets = Targets::find(level, masks, board, state);
    let mut open = masks.cells;
    let mut arrivals = Vec::new();
    for flight in flights {
        let choices = targets.choices(masks, board, flight, open);
        if choices.is_empty() {
            continue;
        }
        let source = choices.nth(state.rng.below(choices.count()));
        open -= targets.taken_with(level, masks, board, source);
        let cell = Plane::at(source);
        let (kind, area) = match flight.carries {
            Some(shape) => blast_of(masks, board, cell, shape),
            None => (BlastKind::Cell, cell),
        };
        let take_off = Some(flight.take_off);
        arrivals.push(Arrival { kind, source, area, take_off, paints: flight.paints });
    }
    arrivals
}

/// The cells that are worth a flyer.
struct Targets<const N: usize> {
    /// The best first.
    ranks: [Plane<N>; 5],
    /// By layer: where a blast would hit an element.
    hit: [Plane<N>; 4],
    /// The carpets whose goals are unmet.
    wanted_carpets: ElementSet,
    /// Where a blast would paint.
    bare_floor: Plane<N>,
}

impl<const N: usize> Targets<N> {
    fn find(level: &Level, masks: &LevelMasks<N>, board: &Board<N>, state: &State) -> Self {
        let mut wanted = ElementSet::default();
        let mut wanted_carpets = ElementSet::default();
        let mut wanted_colors = Plane::EMPTY;
        for (index, goal) in level.goals.iter().enumerate() {
            if state.progress(level, index) >= goal.amount {
                continue;
            }
            wanted = wanted.or(masks.serving[index].without(masks.paint));
            match goal.kind {
                GoalKind::Color(color) => wanted_colors |= board.colors.equal(color, masks.cells),
                GoalKind::Element(element) => wanted_carpets.insert(element.into()),
                _ => {}
            }
        }

        let exposed = board.exposed(masks, Plane::EMPTY);
        let live =
            |set: ElementSet, layer| board.with(set.and(masks.on(layer))) - board.spent(layer);
        let hit = Layer::ALL.map(|layer| live(masks.blastable, layer) & exposed[layer as usize]);
        let mut on_goals = Plane::EMPTY;
        let mut wanted_behind = Plane::EMPTY;
        for layer in Layer::ALL {
            wanted_behind |= live(wanted, layer);
            on_goals |= hit[layer as usize] & wanted_behind;
        }

        let [under, floor, blocks, covers] = hit;
        let in_the_way = (board.tiles(masks) - board.covered(masks)) | blocks | covers;
        let falling = wanted.and(masks.exiting).without(masks.fixed);
        let nearest = |slot| (Plane::at(slot).below() & in_the_way).slots().last();
        let beneath = Plane::of(board.with(falling).slots().filter_map(nearest));
        let tiles = board.free_plain_tiles(masks);
        Targets {
            ranks: [
                on_goals,
                beneath,
                tiles & wanted_colors,
                under | floor | blocks | covers,
                tiles,
            ],
            hit,
            wanted_carpets: wanted_carpets.and(masks.paint),
            bare_floor: exposed[Layer::Under as usize],
        }
    }

    /// The cells that a flyer draws among, of those that are still `open`.
    fn choices(
        &self,
        masks: &LevelMasks<N>,
        board: &Board<N>,
        flight: Flight,
        open: Plane<N>,
    ) -> Plane<N> {
        let mut ranks = self.ranks;
        ranks[0] |= self.bare_floor.when(!flight.paints.and(self.wanted_carpets).is_empty());
        let ranks = ranks.map(|rank| rank & open);
        match flight.carries {
            Some(shape) if !ranks[0].is_empty() => {
                let reached =
                    |slot| (blast_of(masks, board, Plane::at(slot), shape).1 & ranks[0]).count();
                let most = open.slots().map(reached).max();
                Plane::of(open.slots().filter(|&slot| Some(reached(slot)) == most))
            }
            _ => ranks.into_iter().find(|rank| !rank.is_empty()).unwrap_or_default(),
        }
    }

    /// A chosen cell, and the rest of each large piece that a blast there would hit.
    fn taken_with(
        &self,
        level: &Level,
        masks: &LevelMasks<N>,
        board: &Board<N>,
        slot: Slot,
    ) -> Plane<N> {
        let is_hit = |&index: &usize| {
            (board.elements[index] & self.hit[level.elements[index].layer as usize]).has(slot)
        };
        let pieces = masks.blastable.iter().filter(is_hit).map(|index| masks.piece_at(index, slot));
        pieces.fold(Plane::at(slot), |taken, piece| taken | piece)
    }
}
