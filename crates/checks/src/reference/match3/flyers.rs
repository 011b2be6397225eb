//! Flyers: their take-offs, and where they land.

use super::PlainMatch3;
use super::element::{Action, Element, Shape};
use super::grid::{BOARD, COVER, Cells, DOWN, FLOOR, UNDER};
use super::values::color_name;
use super::wave::{Flyer, Wave};

impl PlainMatch3 {
    /// Puts so many `times` the level's flyers in the air, and gives the cells that this blasts.
    pub(super) fn take_off(&self, wave: &mut Wave, flyer: Flyer, times: usize) -> Vec<usize> {
        let style = &self.level.style;
        let mut cells = vec![flyer.from];
        if style.is_colorless {
            cells.extend(self.level.grid.neighbors(flyer.from));
        }
        wave.take_offs.extend(vec![flyer; times * style.flyers]);
        cells
    }

    pub(super) fn land_flyers(&mut self, wave: &mut Wave) {
        let mut flyers = std::mem::take(&mut self.turn.flyers);
        self.turn.actions += flyers.len();
        flyers.sort_by_key(|flyer| flyer.from);
        let mut taken = Cells::new();
        for flyer in flyers {
            let choices = self.choices(&flyer, &taken);
            let Some(&cell) = self.rng.pick(&choices) else { continue };
            taken.insert(cell);
            for layer in (UNDER..=COVER).filter(|&layer| self.would_hit(layer, cell)) {
                taken.extend(self.whole(layer, cell));
            }
            wave.blast(self.area(cell, flyer.load.unwrap_or(Shape::Square(0))), &flyer.carpets);
        }
    }

    /// The cells among which a flyer draws.
    fn choices(&self, flyer: &Flyer, taken: &Cells) -> Vec<usize> {
        let those = |holds: &dyn Fn(usize) -> bool| {
            self.cells_where(|cell| !taken.contains(&cell) && holds(cell))
        };
        let paints = flyer.carpets.iter().any(|&c| self.is_unmet(&self.level.elements[c].name));
        let is_bare = |cell| self.is_in_sight(FLOOR, cell) && self.layers[FLOOR][cell].is_none();
        let best = those(&|cell| self.serves_goal(cell) || paints && is_bare(cell));
        if let Some(load) = flyer.load {
            let reached = |cell| {
                let area = self.area(cell, load);
                best.iter().filter(|cell| area.contains(cell)).count()
            };
            let most = those(&|_| true).into_iter().map(reached).max().unwrap_or(0);
            if most > 0 {
                return those(&|cell| reached(cell) == most);
            }
        }
        let beneath = self.beneath_ingredients();
        let ranks = [
            best,
            those(&|cell| beneath.contains(&cell)),
            those(&|cell| self.is_plain(cell) && self.is_unmet(color_name(self.color(cell)))),
            those(&|cell| (UNDER..=COVER).any(|layer| self.would_hit(layer, cell))),
            those(&|cell| self.is_plain(cell)),
        ];
        ranks.into_iter().find(|rank| !rank.is_empty()).unwrap_or_default()
    }

    /// Whether a blast at `cell` would hit a wanted element, or one in front of it.
    fn serves_goal(&self, cell: usize) -> bool {
        (UNDER..=COVER).any(|layer| {
            self.would_hit(layer, cell) && (UNDER..=layer).any(|at| self.is_wanted(at, cell))
        })
    }

    fn beneath_ingredients(&self) -> Cells {
        let is_ingredient = |cell| {
            let leaves = self.element(BOARD, cell).is_some_and(|e| e.falls && e.by_exit);
            leaves && self.is_wanted(BOARD, cell)
        };
        let is_hurt = |&cell: &usize| {
            let is_tile = self.uncovered(cell).is_some_and(|piece| piece.element().is_none());
            is_tile || self.would_hit(COVER, cell) || self.would_hit(BOARD, cell)
        };
        let ingredients = self.cells_where(is_ingredient).into_iter();
        ingredients.filter_map(|cell| self.level.grid.ray(cell, DOWN).find(is_hurt)).collect()
    }

    fn would_hit(&self, layer: usize, cell: usize) -> bool {
        let is_hurt = self.unspent(layer, cell).is_some_and(|element| element.by_blast);
        is_hurt && self.is_in_sight(layer, cell)
    }

    /// Whether a flyer takes `cell` to be exposed. It does not look past an element that is leaving.
    fn is_in_sight(&self, layer: usize, cell: usize) -> bool {
        let is_blocked = self.element(BOARD, cell).is_some_and(|element| !element.matches);
        self.is_exposed(layer, cell) && (layer >= BOARD || !is_blocked)
    }

    fn is_wanted(&self, layer: usize, cell: usize) -> bool {
        let is_counted = |element: &Element| {
            self.is_unmet(&element.name) || self.is_unmet(&format!("{}_hits", element.name))
        };
        let helps = |action: &Action| match action {
            Action::Count(name) => self.is_unmet(name),
            Action::Put(words, _) => {
                let put = self.level.read_piece(words).piece.element();
                put.is_some_and(|index| is_counted(&self.level.elements[index]))
            }
            _ => false,
        };
        self.unspent(layer, cell).is_some_and(|element| {
            !element.paints && (is_counted(element) || element.actions().any(helps))
        })
    }
}
