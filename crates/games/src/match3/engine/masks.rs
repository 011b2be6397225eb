//! What never changes in a game of one level, worked out once.

use popcade_core::{Offset, Slot};

use super::opening::Opening;
use super::palette::Palette;
use super::plane::Plane;
use super::tier::{ANY, Tier};
use super::weakness::Weakness;
use crate::match3::element::{Cause, Element, Spread};
use crate::match3::level::{GoalKind, Level};
use crate::match3::piece::{Layer, Size};
use crate::match3::reaction::{On, Reaction};
use crate::match3::style::{Mode, Style};

#[derive(Debug)]
pub(in crate::match3) struct LevelMasks<const N: usize> {
    /// Whether the level has only plain tiles, one kind of spawner, and no portal or pipe.
    pub(super) has_only_tiles: bool,
    /// Whether, besides, they are swapped into straight runs.
    pub(super) is_plain: bool,
    /// Whether the classic tier can play its cascades.
    pub(super) is_classic: bool,
    pub(super) style: Style,
    pub(super) has_flyers: bool,
    pub(super) has_extras: bool,
    /// Whether any element counts down, grows or has a trigger for the end of a move.
    pub(super) act_after_moves: bool,
    /// Whether anything in the board's extras follows the pieces that move.
    pub(super) moves_extras: bool,
    pub(super) cells: Plane<N>,
    /// The cells and the holes.
    pub(super) rectangle: Plane<N>,
    pub(super) exits: Plane<N>,
    pub(super) spawners: Plane<N>,
    /// In the level's order.
    pub(super) spawner_kinds: Vec<SpawnerKind<N>>,
    /// That of all the spawners, if they are alike, drop nothing but tiles and are
    /// [sparse](Plane::is_sparse).
    pub(super) only_palette: Option<Palette>,
    /// The cells that a piece leaves by a portal or a pipe.
    pub(super) entries: Plane<N>,
    /// By entry.
    pub(super) links: Vec<Link<N>>,
    /// The cells from which a piece may slide to the left, and to the right.
    pub(super) slopes: [Plane<N>; 2],
    pub(super) large_pieces: Vec<LargePiece<N>>,
    /// By element: the cells of its large pieces but for one each, which stands for the whole.
    pub(super) non_anchor_cells: Vec<Plane<N>>,
    /// By element.
    pub(super) weaknesses: Vec<Weakness<N>>,
    /// The board layer and those that have elements, from the front to the back.
    pub(super) layers_in_use: Vec<Layer>,
    pub(super) opening: Opening<N>,
    layers: [ElementSet; 4],
    /// Covers that keep the piece under them out of runs.
    pub(super) seals: ElementSet,
    pub(super) swap: ElementSet,
    /// Elements that can ever move.
    pub(super) mobile: ElementSet,
    /// The bits that their counts need, on the board layer.
    pub(super) mobile_count_bits: usize,
    /// Covers that do not ride, and elements of the board layer that do not fall.
    pub(super) fixed: ElementSet,
    /// Elements of the board layer that shield the floor.
    pub(super) blockers: ElementSet,
    pub(super) stop_beams: ElementSet,
    pub(super) exiting: ElementSet,
    pub(super) paint: ElementSet,
    pub(super) grow: ElementSet,
    pub(super) count_down: ElementSet,
    pub(super) ride: ElementSet,
    pub(super) fed: ElementSet,
    pub(super) damageable: ElementSet,
    pub(super) blastable: ElementSet,
    /// Elements whose hits are worked out piece by piece.
    pub(super) piecewise: ElementSet,
    /// Elements with an `idle` or a `move` trigger.
    pub(super) react_to_moves: ElementSet,
    /// By goal: the elements that it counts, and those that put such pieces or count for it.
    pub(super) serving: Vec<ElementSet>,
}

/// The cells that have one kind of spawner.
#[derive(Debug)]
pub(super) struct SpawnerKind<const N: usize> {
    pub(super) cells: Plane<N>,
    pub(super) palette: Palette,
    /// Where its drops start among the level's.
    pub(super) first_drop: usize,
}

/// A portal or a pipe.
#[derive(Debug)]
pub struct Link<const N: usize> {
    /// The cell that a piece leaves.
    pub from: Plane<N>,
    /// The cell where it arrives.
    pub to: Plane<N>,
}

/// A piece of several cells.
#[derive(Debug)]
pub(super) struct LargePiece<const N: usize> {
    pub(super) element: u8,
    pub(super) cells: Plane<N>,
}

impl<const N: usize> LevelMasks<N> {
    pub(in crate::match3) fn new(level: &Level) -> LevelMasks<N> {
        let those = |test: &dyn Fn(&Element) -> bool| {
            ElementSet(level.each_element().map(|(index, e)| u16::from(test(e)) << index).sum())
        };
        let open = || level.slots().filter(|&slot| level.is_open(slot));
        let is_entry = |&from: &Slot| {
            let is_portal = level.portals.iter().any(|portal| portal.from == from);
            is_portal || level.beneath(from).is_some_and(|to| Offset::DOWN.apply(from) != Some(to))
        };
        let link = |from| Some(Link { from: Plane::at(from), to: Plane::at(level.beneath(from)?) });
        let links: Vec<_> = open().filter(is_entry).filter_map(link).collect();
        let spawner_kinds = level.spawners.iter().enumerate().map(|(index, spawner)| SpawnerKind {
            cells: Plane::of(spawner.slots.iter().copied()),
            palette: Palette::new(&spawner.weights),
            first_drop: level.spawners[..index].iter().map(|other| other.drops.len()).sum(),
        });
        let mut large_pieces = Vec::new();
        let mut non_anchor_cells = vec![Plane::EMPTY; level.elements.len()];
        for placed in level.placed.iter().filter(|placed| placed.spec.size != Size::ONE) {
            let element = placed.spec.content.element.expect("only elements are large");
            let cells = Plane::of(placed.slots());
            large_pieces.push(LargePiece { element, cells });
            non_anchor_cells[usize::from(element)] |= cells - cells.first();
        }
        let cells = Plane::of(open());
        let is_in_use = |&layer: &Layer| {
            layer == Layer::Board || level.elements.iter().any(|element| element.layer == layer)
        };
        let mobile = those(&Element::can_move);
        let grow = those(&|e| e.spreads == Spread::Idle);
        let count_down = those(&|e| e.countdown > 0);
        let react_to_moves = those(&|e| e.reactions_on(On::MOVE).next().is_some());
        let spawners = Plane::of(level.spawners.iter().flat_map(|kind| kind.slots.iter().copied()));
        let spawns_alike =
            level.spawners.len() <= 1 && level.drops().next().is_none() && spawners.is_sparse();
        let only_spawner = level.spawners.first().filter(|_| spawns_alike);
        let style = level.style;
        let has_extras = needs_extras(level);
        let has_only_tiles =
            level.elements.is_empty() && !level.has_specials() && links.is_empty() && spawns_alike;
        let serving = level.goals.iter().map(|goal| those(&|e| serves(level, e, goal.kind)));
        let mut masks = LevelMasks {
            has_only_tiles,
            is_plain: has_only_tiles && style.mode == Mode::Swap && !style.has_squares(),
            is_classic: style == Style::CLASSIC && !has_extras,
            style,
            has_flyers: level.has_flyers(),
            has_extras,
            act_after_moves: !count_down.or(grow).or(react_to_moves).is_empty(),
            moves_extras: style.bombs_remember()
                || level.elements.iter().any(|e| e.can_move() && e.needs_second_rules()),
            cells,
            rectangle: Plane::of(level.slots()),
            exits: Plane::of(level.exits.iter().copied()),
            spawners,
            spawner_kinds: spawner_kinds.collect(),
            only_palette: only_spawner.map(|spawner| Palette::new(&spawner.weights)),
            entries: Plane::of(open().filter(is_entry)),
            links,
            slopes: [Plane::EMPTY; 2],
            large_pieces,
            non_anchor_cells,
            weaknesses: level.elements.iter().map(|e| Weakness::of(e, cells)).collect(),
            layers_in_use: Layer::ALL.into_iter().rev().filter(is_in_use).collect(),
            opening: Opening::new(level),
            layers: Layer::ALL.map(|layer| those(&|e| e.layer == layer)),
            seals: those(&|e| e.layer == Layer::Cover && !e.matches),
            swap: those(&|e| e.swaps),
            mobile,
            mobile_count_bits: mobile
                .and(those(&|e| e.layer == Layer::Board))
                .iter()
                .map(|index| level.highest_count(index as u8))
                .max()
                .map_or(0, bits_in),
            fixed: those(&|e| e.layer >= Layer::Board && !e.falls && !e.rides),
            blockers: those(&|e| e.layer == Layer::Board && !e.matches),
            stop_beams: those(&|e| e.stops_beams),
            exiting: those(&|e| e.damaged_by.has(Cause::Exit)),
            paint: those(&|e| e.spreads == Spread::Match),
            grow,
            count_down,
            ride: those(&|e| e.rides),
            fed: those(&|e| e.fed_by.is_some()),
            damageable: those(&|e| !e.damaged_by.is_empty()),
            blastable: those(&|e| e.damaged_by.has(Cause::Blast)),
            piecewise: those(&Element::needs_second_rules),
            react_to_moves,
            serving: serving.collect(),
        };
        if level.slides {
            masks.slopes = masks.safe_slopes(level);
        }
        masks
    }

    /// The level's style, as a constant in the tiers that have only one.
    #[inline]
    pub(super) fn style_in<const TIER: Tier>(&self) -> Style {
        if TIER == ANY { self.style } else { Style::CLASSIC }
    }

    /// Every slide but those from a portal's entry, and those that a portal could undo.
    fn safe_slopes(&self, level: &Level) -> [Plane<N>; 2] {
        let sliders = self.cells - Plane::of(level.portals.iter().map(|portal| portal.from));
        let reach = |start: Plane<N>| {
            start.grown_by(|reached| {
                let below = (reached & sliders).wider().down() & self.cells;
                let warped = self.links.iter().map(|link| link.to.when(reached.meets(link.from)));
                warped.fold(below, |all, to| all | to)
            })
        };
        [Plane::left, Plane::right].map(|aside| {
            let is_safe =
                |&slot: &Slot| !reach(aside(Plane::at(slot)).down() & self.cells).has(slot);
            if level.portals.is_empty() {
                sliders
            } else {
                Plane::of(sliders.slots().filter(is_safe))
            }
        })
    }

    #[inline]
    pub(super) fn on(&self, layer: Layer) -> ElementSet {
        self.layers[layer as usize]
    }

    /// The cells of the piece of an element that stands in `slot`.
    pub(super) fn piece_at(&self, element: usize, slot: Slot) -> Plane<N> {
        let is_it =
            |piece: &&LargePiece<N>| usize::from(piece.element) == element && piece.cells.has(slot);
        self.large_pieces.iter().find(is_it).map_or(Plane::at(slot), |piece| piece.cells)
    }

    /// `cells` of an element, and the rest of each large piece that has one of them.
    #[inline]
    pub(super) fn whole_pieces(&self, element: usize, mut cells: Plane<N>) -> Plane<N> {
        if !cells.is_empty() && !self.non_anchor_cells[element].is_empty() {
            for piece in
                self.large_pieces.iter().filter(|piece| usize::from(piece.element) == element)
            {
                cells |= piece.cells.when(piece.cells.meets(cells));
            }
        }
        cells
    }
}

/// Whether the boards of a level have extras.
pub(super) fn needs_extras(level: &Level) -> bool {
    level.has_flyers()
        || level.style.bombs_remember()
        || level.elements.iter().any(Element::needs_second_rules)
}

fn serves(level: &Level, element: &Element, goal: GoalKind) -> bool {
    let counted = match goal {
        GoalKind::Element(index) | GoalKind::Hits(index) => Some(index),
        _ => None,
    };
    let helps = |reaction: &Reaction| match reaction {
        Reaction::Count(name) => name == level.goal_name(goal),
        Reaction::Put(spec, _) => counted.is_some() && spec.content.element == counted,
        _ => false,
    };
    counted.is_some_and(|index| level.element(index).name == element.name)
        || element.reactions().any(helps)
}

fn bits_in(count: u8) -> usize {
    (u8::BITS - count.leading_zeros()) as usize
}

/// Some of a level's elements.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ElementSet(u16);

impl ElementSet {
    /// The most that it could hold.
    pub(super) const ROOM: usize = u16::BITS as usize;

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = std::num::NonZero::new(self.0)?.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(index as usize)
        })
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    #[inline]
    pub(super) fn and(self, other: ElementSet) -> ElementSet {
        ElementSet(self.0 & other.0)
    }

    #[inline]
    pub(super) fn or(self, other: ElementSet) -> ElementSet {
        ElementSet(self.0 | other.0)
    }

    #[inline]
    pub(super) fn without(self, other: ElementSet) -> ElementSet {
        ElementSet(self.0 & !other.0)
    }

    #[inline]
    pub(super) fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }
}
