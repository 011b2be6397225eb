//! What one wave must do, worked out a cell at a time.

use popcade_core::{Effect, Event, Law, Piece, Verb, Violation};

use super::scene::{MAX_CELLS, Run, Scene};
use crate::match3::element::{Cause as Damage, Element, Spread};
use crate::match3::level::{Aim, MAX_GOALS};
use crate::match3::piece::{Color, Content, Family, Layer, Special};

/// What starts a wave, besides the runs on the board.
pub(super) enum Cause {
    /// The pieces have changed places, and the dragged one is at `to`.
    Swap {
        from: usize,
        to: usize,
    },
    Strike(Vec<usize>),
}

impl Cause {
    /// If a colour bomb was swapped with something that has a colour: its cell, and that partner.
    pub(super) fn bomb_and_partner(&self, scene: &Scene<'_>) -> Option<(usize, Content)> {
        let &Cause::Swap { from, to } = self else { return None };
        [(from, to), (to, from)].into_iter().find_map(|(bomb, partner)| {
            let partner = scene.at(Layer::Board, partner).filter(|partner| partner.color > 0)?;
            (scene.live_special(bomb) == Some(Special::ColorBomb)).then_some((bomb, partner))
        })
    }
}

/// The events that a wave owes, and what it earns.
pub(super) struct Wave {
    /// Sorted. Each is a verb, a cell, the piece that it puts there, and whether it was seen.
    owed: Vec<((Verb, usize), Option<Piece>, bool)>,
    pub(super) points: i64,
    pub(super) gains: [i64; MAX_GOALS],
}

impl Wave {
    /// The wave that the scene calls for, if any. `depth` waves of its cascade came before it.
    pub(super) fn foresee(scene: &Scene<'_>, cause: Option<&Cause>, depth: u32) -> Option<Wave> {
        let runs = scene.runs();
        let is_plain = scene.level.elements.is_empty() && !scene.catalog.has_specials;
        if is_plain && runs.is_empty() && cause.is_none() {
            return None;
        }
        let wave = Wave { owed: Vec::with_capacity(16), points: 0, gains: [0; MAX_GOALS] };
        let mut plan = Plan {
            scene,
            cause,
            depth,
            marks: [0; MAX_CELLS],
            touched: Vec::with_capacity(16),
            wave,
        };
        runs.iter().flat_map(|run| run.cells()).for_each(|cell| plan.mark(cell, MATCHED));
        plan.spark();
        if !is_plain {
            plan.chain_reaction();
            plan.make_specials(&runs);
            plan.damage_elements();
            plan.paint(&runs);
        }
        plan.pop_tiles();
        plan.wave.owed.sort_unstable_by_key(|entry| entry.0);
        Some(plan.wave).filter(|wave| !wave.owed.is_empty())
    }

    /// Ticks off what `event` does, all of which must be owed.
    pub(super) fn check_off(
        &mut self,
        scene: &Scene<'_>,
        event: Event<'_>,
    ) -> Result<(), Violation> {
        let Some(slots) = event.effect.slots().filter(|&slots| scene.holds(slots)) else {
            return Err(Law::Conservation.broken("the event reaches outside the board"));
        };
        let pieces = match event.effect {
            Effect::Enter { pieces, .. } | Effect::Change { pieces, .. } => pieces,
            _ => &[],
        };
        for (index, cell) in slots.indices().enumerate() {
            let found = self.owed.binary_search_by_key(&(event.verb, cell), |entry| entry.0);
            let name = |piece: Option<Piece>| {
                piece.map_or("nothing".into(), |piece| scene.catalog.legend.name_of(piece))
            };
            let fault = match found.map(|found| &mut self.owed[found]) {
                Ok((_, piece, seen @ false)) if *piece == pieces.get(index).copied() => {
                    *seen = true;
                    continue;
                }
                Ok((_, piece, false)) => format!(
                    "should give {}, not {}",
                    name(*piece),
                    name(pieces.get(index).copied())
                ),
                _ => "has no cause: it was not matched, fired or hit so".into(),
            };
            return Err(
                Law::Matches.broken(format!("{} {fault}", describe(scene, event.verb, cell)))
            );
        }
        Ok(())
    }

    pub(super) fn check_done(&self, scene: &Scene<'_>) -> Result<(), Violation> {
        match self.owed.iter().find(|entry| !entry.2) {
            Some(&((verb, cell), ..)) => {
                let missing = describe(scene, verb, cell);
                Err(Law::Matches.broken(format!(
                    "{missing} is missing, though the cell is matched, fired or hit"
                )))
            }
            None => Ok(()),
        }
    }
}

fn describe(scene: &Scene<'_>, verb: Verb, cell: usize) -> String {
    let verb = scene.catalog.legend.verb(verb).map_or("event", |verb| &verb.name);
    format!("the {verb} at {}", scene.name(cell))
}

const MATCHED: u8 = 1;
const BLASTED: u8 = 2;
/// By a colour bomb.
const STRUCK: u8 = 4;
const FIRED: u8 = 8;
/// Used up by a pair.
const SPENT: u8 = 16;
/// In the blast of a pair.
const PAIRED: u8 = 32;
/// Its floor element is gone, or it is painted, in this wave.
const BARED: u8 = 64;
const PAINTED: u8 = 128;

struct Plan<'a> {
    scene: &'a Scene<'a>,
    cause: Option<&'a Cause>,
    depth: u32,
    marks: [u8; MAX_CELLS],
    /// The cells that have a mark.
    touched: Vec<usize>,
    wave: Wave,
}

impl Plan<'_> {
    #[inline]
    fn mark(&mut self, cell: usize, marks: u8) {
        if self.scene.is_open(cell) {
            if self.marks[cell] == 0 {
                self.touched.push(cell);
            }
            self.marks[cell] |= marks;
        }
    }

    fn has(&self, cell: usize, marks: u8) -> bool {
        self.marks[cell] & marks != 0
    }

    fn owe(&mut self, verb: Verb, cell: usize, content: Option<Content>) {
        self.wave.owed.push((
            (verb, cell),
            content.map(|content| self.scene.piece(cell, content)),
            false,
        ));
    }

    fn gain(&mut self, aim: Aim) {
        if let Some(index) = self.scene.level.goals.iter().position(|goal| goal.aim == aim) {
            self.wave.gains[index] += 1;
        }
    }

    fn swapped(&self) -> Option<[usize; 2]> {
        if let Some(&Cause::Swap { from, to }) = self.cause { Some([to, from]) } else { None }
    }

    fn spark(&mut self) {
        let scene = self.scene;
        if let Some(Cause::Strike(cells)) = self.cause {
            cells.iter().for_each(|&cell| self.mark(cell, BLASTED));
        }
        let Some([center, other]) = self.swapped() else { return };
        if let Some((bomb, partner)) = self.cause.and_then(|cause| cause.bomb_and_partner(scene)) {
            self.mark(bomb, BLASTED | PAIRED | FIRED | SPENT);
            self.strike_color(partner.color, PAIRED);
            return;
        }
        let families =
            [center, other].map(|cell| scene.live_special(cell).and_then(Special::family));
        let area: Vec<usize> = match families {
            [Some(Family::ColorBomb), Some(_)] => scene.cells().collect(),
            [Some(Family::Wrapped), Some(Family::Wrapped)] => self.square(center, 2),
            [Some(a), Some(b)] => {
                let half_width = isize::from(a != b);
                let beams = (-half_width..=half_width).flat_map(|side| {
                    let across = scene.step(center, 0, side).map(|cell| self.beam(cell, (1, 0)));
                    across
                        .into_iter()
                        .chain(scene.step(center, side, 0).map(|cell| self.beam(cell, (0, 1))))
                });
                beams.flatten().collect()
            }
            _ => return,
        };
        area.into_iter().for_each(|cell| self.mark(cell, BLASTED | PAIRED));
        [center, other]
            .into_iter()
            .for_each(|cell| self.mark(cell, BLASTED | PAIRED | FIRED | SPENT));
    }

    fn strike_color(&mut self, color: Color, more: u8) {
        let scene = self.scene;
        scene
            .cells()
            .filter(|&cell| scene.color(cell) == color)
            .for_each(|cell| self.mark(cell, BLASTED | STRUCK | more));
    }

    fn square(&self, center: usize, radius: isize) -> Vec<usize> {
        let offsets =
            (-radius..=radius).flat_map(|right| (-radius..=radius).map(move |up| (right, up)));
        offsets.filter_map(|(right, up)| self.scene.step(center, right, up)).collect()
    }

    /// The line through `start`, each way as far as the first thing that stops beams.
    fn beam(&self, start: usize, (right, up): (isize, isize)) -> Vec<usize> {
        let scene = self.scene;
        let stops = |cell| {
            [Layer::Board, Layer::Cover]
                .iter()
                .any(|&l| scene.element(l, cell).is_some_and(|e| e.stops_beams))
        };
        let way = |sign: isize| {
            std::iter::successors(Some(start), move |&cell| {
                scene.step(cell, sign * right, sign * up).filter(|_| !stops(cell))
            })
        };
        way(1).chain(way(-1)).collect()
    }

    fn area_of(&self, cell: usize) -> Vec<usize> {
        match self.scene.live_special(cell) {
            Some(Special::Row) => self.beam(cell, (1, 0)),
            Some(Special::Column) => self.beam(cell, (0, 1)),
            Some(Special::Wrapped | Special::Armed) => self.square(cell, 1),
            Some(Special::ArmedWide) => self.square(cell, 2),
            Some(Special::ColorBomb) | None => Vec::new(),
        }
    }

    fn chain_reaction(&mut self) {
        let scene = self.scene;
        let specials: Vec<_> =
            scene.cells().filter_map(|cell| Some((cell, scene.live_special(cell)?))).collect();
        let is_due = |plan: &Self, &(cell, special): &(usize, Special)| {
            !plan.has(cell, FIRED)
                && (plan.has(cell, MATCHED | BLASTED) || special.family().is_none())
        };
        while let Some(&(cell, special)) = specials.iter().find(|entry| is_due(self, entry)) {
            self.mark(cell, FIRED | BLASTED);
            self.area_of(cell).into_iter().for_each(|cell| self.mark(cell, BLASTED));
            if special == Special::ColorBomb {
                let left = |color| {
                    scene
                        .cells()
                        .filter(|&c| scene.color(c) == color && !self.has(c, STRUCK))
                        .count()
                };
                let commonest =
                    (1..=scene.level.colors()).min_by_key(|&color| std::cmp::Reverse(left(color)));
                self.strike_color(commonest.unwrap_or(1), 0);
            }
        }
    }

    /// The runs, gathered into groups that share cells.
    fn groups(runs: &[Run]) -> Vec<Vec<Run>> {
        let mut groups: Vec<Vec<Run>> = Vec::new();
        for &run in runs {
            let crosses = |group: &mut Vec<Run>| {
                group
                    .iter()
                    .filter(|other| other.is_across != run.is_across)
                    .flat_map(|other| other.cells())
                    .any(|cell| run.cells().any(|own| own == cell))
            };
            let joined = groups.extract_if(.., crosses).flatten().chain([run]).collect();
            groups.push(joined);
        }
        groups
    }

    fn make_specials(&mut self, runs: &[Run]) {
        let scene = self.scene;
        for group in Plan::groups(if scene.level.specials { runs } else { &[] }) {
            let longest = group.iter().map(|run| run.length).max().unwrap_or(0);
            let special = match (longest, &group[..]) {
                (5.., _) => Special::ColorBomb,
                (_, [_, _, ..]) => Special::Wrapped,
                (4, [run]) if run.is_across => Special::Column,
                (4, _) => Special::Row,
                _ => continue,
            };
            let mut cells: Vec<usize> = group.iter().flat_map(|run| run.cells()).collect();
            cells.sort_unstable();
            let usual = match group[..] {
                [run] if run.is_across => run.cells().nth((run.length - 1) / 2),
                [run] => run.cells().nth_back((run.length - 1) / 2),
                _ => cells.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]),
            };
            let mut choices =
                self.swapped().into_iter().flatten().chain(usual).chain(cells.iter().copied());
            if let Some(cell) =
                choices.find(|&cell| cells.contains(&cell) && scene.is_free_plain_tile(cell))
            {
                self.owe(
                    scene.catalog.verbs.make,
                    cell,
                    Some(Content::tile(scene.color(cell), Some(special))),
                );
                self.wave.points +=
                    special.family().map_or(0, |f| i64::from(scene.level.points.made[f as usize]));
            }
        }
    }

    fn pop_tiles(&mut self) {
        let (scene, verbs) = (self.scene, &self.scene.catalog.verbs);
        let is_wrapped = |cell| scene.live_special(cell) == Some(Special::Wrapped);
        let twin = self
            .swapped()
            .filter(|cells| cells.iter().all(|&cell| is_wrapped(cell)))
            .map(|cells| cells[0]);
        for cell in std::mem::take(&mut self.touched) {
            if self.has(cell, BLASTED) {
                self.owe(verbs.blast, cell, None);
            }
            let tile = scene
                .at(Layer::Board, cell)
                .filter(|tile| tile.element.is_none() && !scene.is_covered(cell));
            let Some(tile) = tile.filter(|_| self.has(cell, MATCHED | BLASTED)) else { continue };
            if let Some(family) = tile.special.and_then(Special::family) {
                self.gain(Aim::Fired(family));
            }
            if twin == Some(cell) {
                self.owe(
                    verbs.arm,
                    cell,
                    Some(Content::tile(tile.color, Some(Special::ArmedWide))),
                );
            } else if tile.special == Some(Special::Wrapped) && !self.has(cell, SPENT) {
                self.owe(verbs.arm, cell, Some(Content::tile(tile.color, Some(Special::Armed))));
            } else {
                self.owe(scene.catalog.layer(Layer::Board).pop, cell, None);
                self.score_tile(tile.color);
            }
        }
    }

    fn score_tile(&mut self, color: Color) {
        let points = &self.scene.level.points;
        self.wave.points +=
            i64::from(points.tile) + i64::from(points.cascade) * i64::from(self.depth);
        self.gain(Aim::Color(color));
    }

    fn is_exposed(&self, layer: Layer, cell: usize) -> bool {
        let scene = self.scene;
        let is_blocked = || {
            scene.element(Layer::Board, cell).is_some_and(|e| !e.matches) && !scene.is_leaving(cell)
        };
        match layer {
            Layer::Cover => true,
            Layer::Board => !scene.is_covered(cell),
            Layer::Floor => !scene.is_covered(cell) && !is_blocked(),
            Layer::Under => {
                self.is_exposed(Layer::Floor, cell) && scene.at(Layer::Floor, cell).is_none()
            }
        }
    }

    fn is_bare(&self, cell: usize) -> bool {
        self.scene.at(Layer::Floor, cell).is_none() || self.has(cell, BARED)
    }

    fn is_reached(&self, element: &Element, cell: usize) -> bool {
        let (scene, by) = (self.scene, |cause| element.damaged_by.has(cause));
        let is_matched =
            self.has(cell, MATCHED) || element.layer == Layer::Floor && scene.is_leaving(cell);
        let reached = by(Damage::Match) && is_matched
            || by(Damage::Blast) && self.has(cell, BLASTED)
            || by(Damage::Adjacent)
                && scene.beside(cell).any(|next| self.has(next, MATCHED | STRUCK))
            || by(Damage::Exit) && scene.is_leaving(cell);
        reached && self.is_exposed(element.layer, cell)
    }

    fn damage_elements(&mut self) {
        let scene = self.scene;
        for layer in [Layer::Cover, Layer::Board, Layer::Floor, Layer::Under] {
            let Some(verbs) = scene.catalog.layers[layer as usize] else { continue };
            for cell in scene.cells() {
                let Some(content @ Content { element: Some(index), .. }) = scene.at(layer, cell)
                else {
                    continue;
                };
                let element = scene.level.element(index);
                // A large piece is judged once, from its corner.
                let part = scene
                    .catalog
                    .legend
                    .piece(scene.piece(cell, content))
                    .and_then(|info| info.part);
                if part.is_some_and(|part| (part.slot.lane, part.slot.position) != (0, 0)) {
                    continue;
                }
                let (lanes, depth) =
                    part.map_or((1, 1), |part| (part.lanes as isize, part.depth as isize));
                let cells = || {
                    (0..lanes).flat_map(|right| {
                        (0..depth).filter_map(move |up| scene.step(cell, right, up))
                    })
                };
                // Lying bare hurts in any wave, but starts none.
                let is_uncovered = element.damaged_by.has(Damage::Uncovered)
                    && !(self.touched.is_empty() && self.wave.owed.is_empty())
                    && cells().all(|cell| self.is_bare(cell));
                if !is_uncovered && !cells().any(|cell| self.is_reached(element, cell)) {
                    continue;
                }
                self.wave.points += i64::from(element.points);
                if content.count > 0 && element.countdown == 0 {
                    cells().for_each(|cell| {
                        self.owe(
                            verbs.hit,
                            cell,
                            Some(Content { count: content.count - 1, ..content }),
                        )
                    });
                    continue;
                }
                cells().for_each(|cell| self.owe(verbs.pop, cell, None));
                if layer == Layer::Floor {
                    cells().for_each(|cell| self.mark(cell, BARED));
                }
                self.gain_unless_paint(index);
                if content.color > 0 {
                    self.score_tile(content.color);
                }
            }
        }
    }

    /// A goal of carpet counts what is painted, not what is destroyed.
    fn gain_unless_paint(&mut self, index: u8) {
        if self.scene.level.element(index).spreads != Spread::Match {
            self.gain(Aim::Element(index));
        }
    }

    fn paint(&mut self, runs: &[Run]) {
        let scene = self.scene;
        let Some(floor) = scene.catalog.layers[Layer::Floor as usize] else { return };
        for (index, carpet) in
            scene.level.each_element().filter(|(_, e)| e.spreads == Spread::Match)
        {
            let is_on = |cell| {
                scene.at(Layer::Floor, cell).is_some_and(|content| content.element == Some(index))
            };
            let groups = Plan::groups(runs)
                .into_iter()
                .map(|group| group.iter().flat_map(|run| run.cells()).collect::<Vec<_>>());
            let mut cells: Vec<usize> =
                groups.filter(|cells| cells.iter().any(|&cell| is_on(cell))).flatten().collect();
            let brushes =
                scene.cells().filter(|&cell| self.has(cell, FIRED) && !self.has(cell, SPENT));
            let blasts: Vec<_> = brushes
                .filter(|cell| is_on(*cell) || cells.contains(cell))
                .flat_map(|cell| self.area_of(cell))
                .collect();
            cells.extend(blasts);
            if self.swapped().is_some_and(|swapped| swapped.into_iter().any(is_on)) {
                cells.extend(scene.cells().filter(|&cell| self.has(cell, PAIRED)));
            }
            for cell in cells {
                if scene.is_open(cell)
                    && self.is_exposed(Layer::Floor, cell)
                    && self.is_bare(cell)
                    && !self.has(cell, PAINTED)
                {
                    self.mark(cell, PAINTED);
                    let content = Content {
                        element: Some(index),
                        count: carpet.count_for(None),
                        ..Content::default()
                    };
                    self.owe(floor.spread, cell, Some(content));
                    self.wave.points += i64::from(carpet.points);
                    self.gain(Aim::Element(index));
                }
            }
        }
    }
}
