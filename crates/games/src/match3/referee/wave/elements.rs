//! Which elements a wave damages, and where it paints.

use super::groups::Group;
use super::plan::{BARED, BLASTED, FIRED, MATCHED, PAINTED, PAIRED, Plan, SPENT, STRUCK};
use crate::match3::catalog::LayerVerbs;
use crate::match3::element::{Cause as Damage, Element, Spread};
use crate::match3::level::GoalKind;
use crate::match3::piece::{Content, Layer};
use crate::match3::referee::cells::Cells;

impl Plan<'_> {
    pub(super) fn damage_elements(&mut self) {
        let view = self.view;
        if view.level.elements.is_empty() {
            return;
        }
        let geometry = view.geometry;
        let touched = self.touched;
        let beside = touched.iter().fold(touched, |all, cell| all.with(geometry.neighbors[cell]));
        for layer in [Layer::Cover, Layer::Board, Layer::Floor, Layer::Under] {
            let Some(verbs) = &view.catalog.layers[layer as usize] else { continue };
            let near = if geometry.hit_from_beside[layer as usize] { beside } else { touched };
            for cell in near.with(geometry.hit_from_afar[layer as usize]).iter() {
                // A large piece is judged once, from its corner.
                if view.element(layer, cell).is_some() && view.is_first_cell(layer, cell) {
                    self.damage_piece(layer, verbs, cell);
                }
            }
        }
    }

    fn damage_piece(&mut self, layer: Layer, verbs: &LayerVerbs, corner: usize) {
        let view = self.view;
        let Some(content) = view.at(layer, corner) else { return };
        let Some(index) = content.element else { return };
        let element = view.level.element(index);
        let cells = view.cells_of_piece(layer, corner);
        if view.geometry.leeway.hits[usize::from(index)] {
            return self.leave_hits_open(element, content, cells);
        }
        // Lying bare hurts in any wave, but starts none.
        let is_uncovered = element.damaged_by.has(Damage::Uncovered)
            && self.is_wave()
            && cells.iter().all(|cell| self.is_bare(cell));
        if !is_uncovered && !cells.iter().any(|cell| self.is_reached(element, content, cell)) {
            return;
        }
        self.wave.book_hits(view.level, index, 1);
        if content.count > 0 && element.countdown == 0 {
            let weakened = Content { count: content.count - 1, ..content };
            cells.iter().for_each(|cell| self.expect(verbs.hit, cell, Some(weakened)));
            return;
        }
        cells.iter().for_each(|cell| self.expect(verbs.pop, cell, None));
        if layer == Layer::Floor {
            cells.iter().for_each(|cell| self.mark(cell, BARED));
        }
        self.wave.book_removal(view.level, content);
    }

    /// Whether the wave happens at all. A flyer is enough for one, even if it is lost.
    fn is_wave(&self) -> bool {
        let is_struck = self.trigger.is_some_and(|trigger| trigger.play.is_none());
        is_struck || !self.touched.is_empty() || !self.wave.is_done()
    }

    /// Notes whether the piece on `cells` may be hit, and whether it must.
    fn leave_hits_open(&mut self, element: &Element, content: Content, cells: Cells) {
        let layer = element.layer as usize;
        let is_spent = element.linked && content.stage == Content::SPENT;
        let is_reached =
            !is_spent && cells.iter().any(|cell| self.is_reached(element, content, cell));
        let is_leaving =
            element.layer == Layer::Board && cells.iter().any(|at| self.view.is_leaving(at));
        let open = self.wave.open.get_or_insert_default();
        if is_reached
            || is_spent
            || element.fed_by.is_some()
            || element.damaged_by.has(Damage::Uncovered)
        {
            open.may_hit[layer] = open.may_hit[layer].with(cells);
        }
        if is_leaving || is_reached && !element.heals() {
            open.must_hit[layer] = open.must_hit[layer].with(cells);
        }
    }

    /// Whether a cause reaches `cell` of the piece whose first cell holds `content`.
    fn is_reached(&self, element: &Element, content: Content, cell: usize) -> bool {
        let view = self.view;
        let by = |cause| element.damaged_by.has(cause);
        let takes_any = element.needs.is_empty();
        let is_needed = |cell| element.needs_left(content.stage).any(|it| it.1 == view.color(cell));
        let is_source = |cell, marks| self.has(cell, marks) && (takes_any || is_needed(cell));
        let is_matched = is_source(cell, MATCHED)
            || takes_any && element.layer == Layer::Floor && view.is_leaving(cell);
        let reached = by(Damage::Match) && is_matched
            || by(Damage::Blast) && self.has(cell, BLASTED)
            || by(Damage::Adjacent)
                && view.beside(cell).any(|next| is_source(next, MATCHED | STRUCK))
            || by(Damage::Exit) && view.is_leaving(cell);
        reached && self.is_exposed(element.layer, cell)
    }

    fn is_exposed(&self, layer: Layer, cell: usize) -> bool {
        let view = self.view;
        let is_blocked = || {
            view.element(Layer::Board, cell).is_some_and(|e| !e.matches) && !view.is_leaving(cell)
        };
        match layer {
            Layer::Cover => true,
            Layer::Board => !view.is_covered(cell),
            Layer::Floor => !view.is_covered(cell) && !is_blocked(),
            Layer::Under => {
                self.is_exposed(Layer::Floor, cell) && view.at(Layer::Floor, cell).is_none()
            }
        }
    }

    fn is_bare(&self, cell: usize) -> bool {
        self.view.at(Layer::Floor, cell).is_none() || self.has(cell, BARED)
    }

    pub(super) fn paint(&mut self, groups: &[Group]) {
        let view = self.view;
        let Some(floor) = view.catalog.layers[Layer::Floor as usize] else { return };
        if view.geometry.leeway.carpet {
            let reached = self.touched.iter().filter(|&cell| self.is_exposed(Layer::Floor, cell));
            let reached = reached.collect();
            self.wave.open.get_or_insert_default().may_paint = reached;
            return;
        }
        for (index, carpet) in view.level.each_element().filter(|(_, e)| e.spreads == Spread::Match)
        {
            let is_on = |cell| {
                view.at(Layer::Floor, cell).is_some_and(|content| content.element == Some(index))
            };
            let groups = groups.iter().filter(|group| group.cells.iter().any(is_on));
            let mut cells: Vec<usize> = groups.flat_map(|group| group.cells.iter()).collect();
            let painters =
                view.cells().filter(|&cell| self.has(cell, FIRED) && !self.has(cell, SPENT));
            let blasts: Vec<_> = painters
                .filter(|cell| is_on(*cell) || cells.contains(cell))
                .filter_map(|cell| Some(view.area(cell, view.live_special(cell)?)))
                .flatten()
                .collect();
            cells.extend(blasts);
            if self.play().is_some_and(|play| play.cells.iter().any(is_on)) {
                cells.extend(view.cells().filter(|&cell| self.has(cell, PAIRED)));
            }
            for cell in cells {
                if view.is_open(cell)
                    && self.is_exposed(Layer::Floor, cell)
                    && self.is_bare(cell)
                    && !self.has(cell, PAINTED)
                {
                    self.mark(cell, PAINTED);
                    self.expect(floor.spread, cell, Some(view.fresh(index)));
                    self.wave.points += i64::from(carpet.points);
                    self.wave.gain(self.view.level, GoalKind::Element(index), 1);
                }
            }
        }
    }
}
