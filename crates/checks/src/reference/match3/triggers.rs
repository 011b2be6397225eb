//! What elements do when they are hit, when they are gone, and after a move.

use super::PlainMatch3;
use super::board::Piece;
use super::damage::Victim;
use super::element::{Action, Target};
use super::grid::{BOARD, COVER, FLOOR, UNDER, Way};
use super::level::PieceSpec;

/// A piece whose triggers are due.
struct Actor<'a> {
    piece: Piece,
    /// Where it is, or last was, in slot order.
    cells: Vec<usize>,
    actions: Vec<&'a Action>,
}

impl PlainMatch3 {
    pub(super) fn run_wave_triggers(&mut self, victims: Vec<Victim>) {
        let level = self.level.clone();
        let mut actors = Vec::new();
        for Victim { piece, cells, is_hit, has_left } in victims {
            let element = level.element_of(piece);
            let is_at_zero = self.unspent(element.layer, cells[0]).is_none();
            let awaits_healing = is_at_zero
                && element.on_gone.contains(&Action::Heal)
                && !element.on_hit.contains(&Action::Heal);
            let on_hit = element.on_hit.iter().filter(|_| is_hit);
            let on_gone = element.on_gone.iter().filter(|_| has_left || awaits_healing);
            actors.push(Actor { piece, cells, actions: on_hit.chain(on_gone).collect() });
        }
        self.run(actors, false);
    }

    pub(super) fn run_move_triggers(&mut self) {
        let level = self.level.clone();
        let mut actors = Vec::new();
        for layer in UNDER..=COVER {
            for cell in self.exposed_between_waves(layer) {
                let piece = self.layers[layer][cell].expect("it was listed");
                let element = level.element_of(piece);
                let is_idle = !self.turn.hit_pieces.contains(&piece.id);
                let actions = element.on_idle.iter().filter(|_| is_idle).chain(&element.on_move);
                if self.unspent(layer, cell).is_some() {
                    let cells = self.whole(layer, cell);
                    actors.push(Actor { piece, cells, actions: actions.collect() });
                }
            }
        }
        self.run(actors, true);
    }

    /// Only a wave makes an element leave, so here a blocker on its exit still shields the floor.
    fn exposed_between_waves(&self, layer: usize) -> Vec<usize> {
        let is_blocked = |at| layer < BOARD && self.element(BOARD, at).is_some_and(|e| !e.matches);
        let is_exposed = |at| self.is_exposed(layer, at) && !is_blocked(at);
        let mut cells = self.pieces(layer);
        cells.retain(|&cell| self.whole(layer, cell).into_iter().any(is_exposed));
        cells
    }

    fn run(&mut self, mut actors: Vec<Actor<'_>>, can_become: bool) {
        actors.sort_by_key(|actor| (actor.piece.kind, actor.cells[0]));
        for mut actor in actors {
            for action in std::mem::take(&mut actor.actions) {
                self.turn.actions += 1;
                self.perform(&mut actor, action, can_become);
            }
        }
    }

    fn perform(&mut self, actor: &mut Actor<'_>, action: &Action, can_become: bool) {
        let level = self.level.clone();
        let layer = level.element_of(actor.piece).layer;
        let is_own = |piece: Piece| piece.id == actor.piece.id;
        let cells = self.cells_where(|cell| self.layers[layer][cell].is_some_and(is_own));
        let is_there = !cells.is_empty();
        if is_there {
            actor.cells = cells;
        }
        let cells = &actor.cells;
        match action {
            Action::Put(words, target) => {
                let spec = level.read_piece(words);
                let is_near = |cell| {
                    let touches = level.grid.neighbors(cell).any(|at| cells.contains(&at));
                    touches && !cells.contains(&cell)
                };
                match *target {
                    Target::Here if can_become && is_there && level.layer(spec) == layer => {
                        cells.iter().for_each(|&cell| self.put(spec, cell));
                    }
                    Target::Here => self.fill(spec, cells),
                    Target::Near(count) => self.scatter(spec, count, self.cells_where(is_near)),
                    Target::Anywhere(count) => {
                        self.scatter(spec, count, self.cells_where(|_| true))
                    }
                }
            }
            Action::Paint(count) => (0..*count).for_each(|_| self.paint_tile(actor.piece.color)),
            Action::Count(name) => self.collect(name, 1),
            Action::Blast(shape) => self.turn.blasts.extend(cells.iter().map(|&at| (at, *shape))),
            Action::Heal if is_there => {
                let fresh = level.fresh(actor.piece.element().expect("only elements act"));
                self.set_health(layer, cells, fresh.left, fresh.needs);
            }
            Action::Step(way) if is_there => self.step(cells[0], *way),
            Action::Heal | Action::Step(_) => {}
        }
    }

    fn fill(&mut self, spec: PieceSpec, cells: &[usize]) {
        for &cell in cells {
            if self.layers[self.level.layer(spec)][cell].is_none() && !self.has_enough(spec) {
                self.put(spec, cell);
            }
        }
    }

    /// Puts up to `count` pieces, each by a draw among those of `cells` that have room.
    fn scatter(&mut self, spec: PieceSpec, count: usize, mut cells: Vec<usize>) {
        cells.retain(|&cell| match self.level.layer(spec) {
            FLOOR => self.layers[FLOOR][cell].is_none(),
            _ => self.is_plain(cell),
        });
        for _ in 0..count {
            if self.has_enough(spec) {
                break;
            }
            let Some(&cell) = self.rng.pick(&cells) else { break };
            cells.retain(|&other| other != cell);
            self.put(spec, cell);
        }
    }

    /// Whether those collected and those on the board meet a goal that is a number.
    fn has_enough(&self, spec: PieceSpec) -> bool {
        let Some(index) = spec.piece.element() else { return false };
        let element = &self.level.elements[index];
        let Some(goal) = self.level.goal(&element.name) else { return false };
        let pieces = self.layers[element.layer].iter().flatten();
        let on_board = pieces.filter(|piece| piece.kind == spec.piece.kind).count() as i64;
        let spec = &self.level.goals[goal];
        !spec.is_all && self.collected[goal] + on_board >= spec.amount
    }

    fn put(&mut self, spec: PieceSpec, cell: usize) {
        let level = self.level.clone();
        let piece = self.draw_piece(spec, &level.weights);
        self.place(level.layer(spec), cell, piece);
        piece.element().into_iter().for_each(|index| self.set_goal_back(index));
    }

    fn paint_tile(&mut self, color: u8) {
        let cells = self.cells_where(|cell| self.is_plain(cell) && self.color(cell) != color);
        if let Some(&cell) = self.rng.pick(&cells) {
            self.layers[BOARD][cell].iter_mut().for_each(|tile| tile.color = color);
        }
    }

    fn step(&mut self, cell: usize, way: Way) {
        let is_free = |&at: &usize| self.uncovered(at).is_some() && self.is_loose(at);
        let partner = self.level.grid.ray(cell, way).find(is_free);
        if let Some(partner) = partner.filter(|_| self.uncovered(cell).is_some()) {
            self.layers[BOARD].swap(cell, partner);
        }
    }
}
