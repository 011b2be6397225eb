//! One wave, from its matches to its triggers, and the carpet that it paints.

use std::collections::BTreeSet;

use super::PlainMatch3;
use super::board::Kind;
use super::element::Shape;
use super::grid::{BOARD, Cells, FLOOR};
use super::matches::{Group, Play};
use super::style::Mode;

/// Elements that spread by a match.
pub(super) type Carpets = BTreeSet<usize>;

/// A flyer in the air.
#[derive(Clone)]
pub(super) struct Flyer {
    pub(super) from: usize,
    /// The blast of the special that it carries.
    pub(super) load: Option<Shape>,
    pub(super) carpets: Carpets,
}

/// What a player or the bonus did to start a cascade.
#[derive(Default)]
pub(super) struct WaveTrigger {
    pub(super) play: Option<Play>,
    pub(super) blasted: Vec<usize>,
}

/// What a wave does, worked out before any of it is done.
#[derive(Default)]
pub(super) struct Wave {
    pub(super) groups: Vec<Group>,
    pub(super) matched: Cells,
    pub(super) blasted: Cells,
    pub(super) struck: Cells,
    pub(super) struck_colors: Vec<u8>,
    pub(super) fired: Cells,
    /// Wrapped tiles that stay, and what each becomes.
    pub(super) armed: Vec<(usize, Kind)>,
    /// Each carpet, with each cell that it reaches.
    pub(super) paint: BTreeSet<(usize, usize)>,
    pub(super) take_offs: Vec<Flyer>,
}

impl Wave {
    pub(super) fn blast(&mut self, cells: Vec<usize>, carpets: &Carpets) {
        self.spread(carpets, &cells);
        self.blasted.extend(cells);
    }

    fn spread(&mut self, carpets: &Carpets, cells: &[usize]) {
        for &carpet in carpets {
            self.paint.extend(cells.iter().map(|&cell| (carpet, cell)));
        }
    }
}

impl PlainMatch3 {
    /// Plays a wave, if there is one, after so many `earlier` waves of its cascade.
    pub(super) fn wave(&mut self, trigger: WaveTrigger, earlier: i64) -> bool {
        let has_flyers = !self.turn.flyers.is_empty();
        let mut wave = self.match_groups(trigger.play);
        wave.blasted.extend(trigger.blasted);
        self.land_flyers(&mut wave);
        for (cell, shape) in std::mem::take(&mut self.turn.blasts) {
            wave.blasted.extend(self.area(cell, shape));
        }
        if let Some(play) = trigger.play {
            self.fire_play(&mut wave, play);
        }
        self.fire_specials(&mut wave);
        let leaving = self.cells_where(|cell| self.is_leaving(cell));
        if wave.matched.is_empty() && wave.blasted.is_empty() && leaving.is_empty() && !has_flyers {
            return false;
        }

        let level = self.level.clone();
        let mut made = Vec::new();
        for group in wave.groups.iter().filter(|_| level.specials) {
            let Some((cell, kind)) = self.earned(group, trigger.play) else { continue };
            self.score += kind.family().map_or(0, |family| level.points(family));
            if kind == Kind::Flyer && level.style.is_instant {
                let flyer = Flyer { from: cell, load: None, carpets: self.carpets(&group.cells) };
                wave.take_offs.extend(vec![flyer; level.style.flyers]);
                self.collect("flyer", 1);
            } else {
                made.push((cell, level.special(kind, self.color(cell))));
            }
        }
        for &cell in &wave.fired {
            self.kind_at(cell).family().into_iter().for_each(|family| self.collect(family, 1));
        }
        if level.style.mode == Mode::SameGame {
            self.score += (wave.matched.len() as i64 - 2).pow(2);
        }
        wave.paint.retain(|&(_, cell)| level.grid.is_open[cell] && self.is_exposed(FLOOR, cell));

        let victims = self.damage(&wave, earlier);
        for (cell, piece) in made {
            self.layers[BOARD][cell] = Some(piece);
        }
        for (carpet, cell) in wave.paint {
            if self.layers[FLOOR][cell].is_none() {
                self.place(FLOOR, cell, level.fresh(carpet));
                self.score += level.elements[carpet].points;
                self.collect(&level.elements[carpet].name, 1);
            }
        }
        self.run_wave_triggers(victims);
        self.turn.flyers = wave.take_offs;
        true
    }

    /// A wave of the runs on the board, or in blast mode of the tapped cluster.
    fn match_groups(&self, play: Option<Play>) -> Wave {
        let groups = match play {
            _ if self.level.style.mode == Mode::Swap => self.groups(),
            Some(Play::Tap(cell)) if !self.is_special(cell) => vec![self.cluster(cell)],
            _ => Vec::new(),
        };
        let mut wave = Wave::default();
        for group in &groups {
            wave.matched.extend(&group.cells);
            wave.spread(&self.carpets(&group.cells), &Vec::from_iter(group.cells.iter().copied()));
        }
        Wave { groups, ..wave }
    }

    /// The carpets under any of `cells`.
    pub(super) fn carpets(&self, cells: &Cells) -> Carpets {
        let floors = cells.iter().filter_map(|&cell| self.layers[FLOOR][cell]?.element());
        floors.filter(|&index| self.level.elements[index].paints).collect()
    }
}
