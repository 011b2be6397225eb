//! What draws from the generator, spawns apart: the opening, shuffles and growth.

use super::PlainMatch3;
use super::board::{Kind, Piece};
use super::grid::{BOARD, FLOOR};
use super::level::PieceSpec;
use super::style::Mode;

impl PlainMatch3 {
    pub(super) fn draw_color(&mut self, weights: &[u32]) -> u8 {
        let mut values = (1..).zip(weights).flat_map(|(color, &n)| (0..n).map(move |_| color));
        values.nth(self.rng.below(weights.iter().sum()) as usize).expect("a weight is above 0")
    }

    pub(super) fn draw_direction(&mut self) -> Kind {
        [Kind::Row, Kind::Column][self.rng.below(2) as usize]
    }

    /// Draws what `spec` leaves to chance.
    pub(super) fn draw_piece(&mut self, spec: PieceSpec, weights: &[u32]) -> Piece {
        let mut piece = spec.piece;
        if spec.needs_color && piece.kind == Kind::ColorBomb {
            piece.memory = self.draw_color(weights);
        } else if spec.needs_color {
            piece.color = self.draw_color(weights);
        }
        if spec.needs_direction {
            piece.kind = self.draw_direction();
        }
        piece
    }

    pub(super) fn deal(&mut self) {
        let level = self.level.clone();
        let specs = &level.layout[BOARD];
        for cell in self.cells_where(|cell| specs[cell].is_some_and(|s| s.needs_direction)) {
            let kind = self.draw_direction();
            self.layers[BOARD][cell] = specs[cell].map(|spec| Piece { kind, ..spec.piece });
        }
        let mut random = self.cells_where(|cell| specs[cell].is_some_and(|spec| spec.needs_color));
        for cell in random.clone() {
            if let Some(bomb) = specs[cell].filter(|spec| spec.piece.kind == Kind::ColorBomb) {
                self.layers[BOARD][cell] = Some(self.draw_piece(bomb, &level.weights));
                random.retain(|&other| other != cell);
            }
        }
        for _ in 0..100 {
            let mut colors = self.colors_without(&random);
            for &cell in &random {
                let mut color = self.draw_color(&level.weights);
                let makes_run = |color| self.completes_run(&colors, cell, color);
                if level.style.mode == Mode::Swap && makes_run(color) {
                    let safe = |(color, &weight)| if makes_run(color) { 0 } else { weight };
                    let weights: Vec<u32> = (1..).zip(&level.weights).map(safe).collect();
                    if weights.iter().any(|&weight| weight > 0) {
                        color = self.draw_color(&weights);
                    }
                }
                self.layers[BOARD][cell].iter_mut().for_each(|piece| piece.color = color);
                colors[cell] = color;
            }
            if random.is_empty() || !self.plays().is_empty() {
                break;
            }
        }
    }

    /// Puts the specials that the player brings in place of free tiles.
    pub(super) fn bring_specials(&mut self) {
        for spec in &self.level.clone().start {
            let cells = self.cells_where(|cell| self.is_plain(cell));
            let Some(&cell) = self.rng.pick(&cells) else { continue };
            let kind = if spec.needs_direction { self.draw_direction() } else { spec.piece.kind };
            self.layers[BOARD][cell] = Some(self.level.special(kind, self.color(cell)));
        }
    }

    /// The colour of each cell, whatever covers it, but for those that are still to be filled.
    fn colors_without(&self, unfilled: &[usize]) -> Vec<u8> {
        let pieces = self.layers[BOARD].iter();
        let mut colors: Vec<u8> = pieces.map(|slot| slot.map_or(0, |piece| piece.color)).collect();
        unfilled.iter().for_each(|&cell| colors[cell] = 0);
        colors
    }

    /// Shuffles the plain tiles, if that can be done.
    pub(super) fn shuffle(&mut self) -> bool {
        let board = self.layers[BOARD].clone();
        let rng = self.rng.clone();
        let cells = self.cells_where(|cell| self.is_plain(cell));
        let color_at = |cell: usize| board[cell].map_or(0, |tile| tile.color);
        for attempt in (0..100).filter(|_| cells.len() >= 2) {
            let has_runs = self.level.style.mode == Mode::Swap;
            let is_careful = has_runs && attempt < 50;
            let mut list = cells.clone();
            let mut has_moved = false;
            self.rng.shuffle(&mut list);
            let mut colors = self.colors_without(&cells);
            for &cell in &cells {
                let fits = |&from: &usize| !self.completes_run(&colors, cell, color_at(from));
                let from =
                    list.remove(list.iter().position(fits).filter(|_| is_careful).unwrap_or(0));
                self.layers[BOARD][cell] = board[from];
                colors[cell] = color_at(from);
                has_moved |= from != cell;
            }
            let has_play = !self.plays().is_empty();
            let has_run = has_runs && !self.groups().is_empty();
            if has_moved && if is_careful { has_play && !has_run } else { has_play || has_run } {
                return true;
            }
        }
        self.layers[BOARD] = board;
        self.rng = rng;
        false
    }

    /// Lets an element take a cell next to it, if it can.
    pub(super) fn grow(&mut self, index: usize) {
        let level = self.level.clone();
        let element = &level.elements[index];
        let fresh = level.fresh(index);
        let layer = &self.layers[element.layer];
        let is_grower = |cell: usize| layer[cell].is_some_and(|piece| piece.kind == fresh.kind);
        let can_take = |cell: usize| match element.layer {
            FLOOR => layer[cell].is_none(),
            _ => self.uncovered(cell).is_some_and(|p| p.color != 0 || p.kind.is_special()),
        };
        let cells = self.cells_where(|at| can_take(at) && level.grid.neighbors(at).any(is_grower));
        let Some(&cell) = self.rng.pick(&cells) else { return };
        if let Some(eaten) = self.layers[element.layer][cell].and_then(Piece::element) {
            self.collect(&level.elements[eaten].name, 1);
        }
        self.place(element.layer, cell, fresh);
        self.set_goal_back(index);
    }

    /// A goal of all of an element has one more piece to collect, unless the game is won.
    pub(super) fn set_goal_back(&mut self, index: usize) {
        let goal = self.level.goal(&self.level.elements[index].name);
        if let Some(goal) =
            goal.filter(|&goal| self.level.goals[goal].is_all && !self.turn.is_bonus)
        {
            self.collected[goal] -= 1;
        }
    }
}
