//! Falls, warps, spawns and slides.

use super::board::{Kind, Piece};
use super::grid::{BOARD, COVER, DOWN, Grid};
use super::level::{Drop, PieceSpec};
use super::style::Mode;
use super::{Capped, PlainMatch3};

/// What a drop has to go by.
#[derive(Clone, Copy, Default)]
pub(super) struct DropCount {
    pieces_since: i64,
    /// The moves made when it last dropped.
    last_moves: i64,
    dropped: i64,
}

impl Grid {
    /// Where a portal or a pipe takes a piece from `cell`.
    fn warp(&self, cell: usize) -> Option<usize> {
        self.portal[cell].or_else(|| {
            let pipe = self.step(cell, DOWN).filter(|&below| self.is_pipe[below])?;
            self.ray(pipe, DOWN).find(|&end| !self.is_pipe[end]).filter(|&end| self.is_open[end])
        })
    }

    /// The cell below `cell`, or so many columns beside that. A portal's entry has none.
    fn below(&self, cell: usize, side: isize) -> Option<usize> {
        self.step(cell, (1, side)).filter(|&to| self.is_open[to] && self.portal[cell].is_none())
    }

    /// Whether falls, slides and portals could bring a piece from `start` to `end`.
    fn leads(&self, start: usize, end: usize) -> bool {
        let mut seen = vec![false; self.cells().len()];
        let mut to_visit = vec![start];
        while let Some(cell) = to_visit.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                to_visit.extend((-1..=1).filter_map(|side| self.below(cell, side)));
                to_visit.extend(self.warp(cell));
            }
        }
        seen[end]
    }
}

impl PlainMatch3 {
    pub(super) fn gravity(&mut self) -> Result<(), Capped> {
        while self.fall() | self.warp() | self.spawn() || self.slide() {
            self.turn.steps += 1;
            if self.turn.steps == 4000 {
                return Err(Capped);
            }
        }
        if self.level.style.mode == Mode::SameGame {
            self.close_columns();
        }
        Ok(())
    }

    pub(super) fn is_loose(&self, cell: usize) -> bool {
        let falls = self.element(BOARD, cell).is_none_or(|element| element.falls);
        let is_held = self.element(COVER, cell).is_some_and(|cover| !cover.rides);
        let leaves = self.element(BOARD, cell).is_some_and(|element| element.by_exit);
        let is_waiting = leaves && self.level.grid.is_exit[cell];
        self.layers[BOARD][cell].is_some() && falls && !is_held && !is_waiting
    }

    /// Whether a piece could fall or spawn into `cell`.
    fn is_empty(&self, cell: usize) -> bool {
        self.layers[BOARD][cell].is_none() && self.layers[COVER][cell].is_none()
    }

    /// Moves a loose piece, and any cover that rides on it.
    fn shift(&mut self, from: usize, to: usize) {
        self.layers[BOARD].swap(from, to);
        self.layers[COVER].swap(from, to);
    }

    /// Moves each loose piece to where `route` says, all at once, if that cell is empty.
    fn move_all(&mut self, route: impl Fn(usize) -> Option<usize>) -> bool {
        let mut trips: Vec<(usize, usize)> = Vec::new();
        for from in self.cells_where(|cell| self.is_loose(cell)) {
            let is_free = |&to: &usize| self.is_empty(to) && trips.iter().all(|trip| trip.1 != to);
            trips.extend(route(from).filter(is_free).map(|to| (from, to)));
        }
        trips.iter().for_each(|&(from, to)| self.shift(from, to));
        !trips.is_empty()
    }

    fn fall(&mut self) -> bool {
        let mut has_moved = false;
        // From the bottom up, so that a piece finds the cell that the one under it has left.
        for from in self.level.grid.cells() {
            let to = self.level.grid.below(from, 0);
            if let Some(to) = to.filter(|&to| self.is_empty(to) && self.is_loose(from)) {
                self.shift(from, to);
                has_moved = true;
            }
        }
        has_moved
    }

    fn warp(&mut self) -> bool {
        let level = self.level.clone();
        self.move_all(|cell| level.grid.warp(cell))
    }

    fn slide(&mut self) -> bool {
        let level = self.level.clone();
        let (grid, full): (_, Vec<_>) = (&level.grid, self.layers[BOARD].clone());
        for side in [self.preferred_side, -self.preferred_side] {
            let is_safe = |from, to: usize| full[to].is_none() && !grid.leads(to, from);
            let route = |from| grid.below(from, side).filter(|&to| is_safe(from, to));
            if level.slides && self.move_all(route) {
                self.preferred_side = -side;
                return true;
            }
        }
        false
    }

    fn spawn(&mut self) -> bool {
        let level = self.level.clone();
        let cells = self.cells_where(|at| level.spawner_at[at].is_some() && self.is_empty(at));
        for (cell, kind) in cells.iter().filter_map(|&cell| Some((cell, level.spawner_at[cell]?))) {
            let spawner = &level.spawners[kind];
            self.drops[kind].iter_mut().for_each(|count| count.pieces_since += 1);
            let is_given = |game: &mut PlainMatch3, index: usize| {
                let drop = &spawner.drops[index];
                game.is_due(drop, &game.drops[kind][index])
                    && (drop.chance == 100 || i64::from(game.rng.below(100)) < drop.chance)
            };
            let spec = match (0..spawner.drops.len()).find(|&index| is_given(self, index)) {
                Some(index) => {
                    let count = &mut self.drops[kind][index];
                    let last_moves = self.moves_made;
                    let dropped = count.dropped + 1;
                    *count = DropCount { pieces_since: 0, last_moves, dropped };
                    spawner.drops[index].spec
                }
                None => {
                    let piece = Piece::new(Kind::Plain, 0);
                    PieceSpec { piece, needs_color: true, needs_direction: false }
                }
            };
            let piece = self.draw_piece(spec, &spawner.weights);
            self.place(BOARD, cell, piece);
        }
        !cells.is_empty()
    }

    fn is_due(&self, drop: &Drop, count: &DropCount) -> bool {
        let wanted = drop.spec.piece;
        let is_alike = |piece: &&Piece| match wanted.kind {
            Kind::Element(_) => piece.kind == wanted.kind,
            Kind::Plain => piece.color != 0 && [0, piece.color].contains(&wanted.color),
            kind => piece.kind.family() == kind.family(),
        };
        let on_board = || self.layers[BOARD].iter().flatten().filter(is_alike).count() as i64;
        count.pieces_since >= drop.every
            && self.moves_made - count.last_moves >= drop.wait
            && drop.total.is_none_or(|total| count.dropped < total)
            && drop.on_board.is_none_or(|most| on_board() < most)
    }
}
