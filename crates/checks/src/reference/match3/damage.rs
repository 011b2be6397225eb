//! What a wave pops, hits and feeds.

use super::PlainMatch3;
use super::board::Piece;
use super::element::Element;
use super::grid::{BOARD, COVER, Cells, FLOOR, UNDER};
use super::style::Mode;
use super::values::color_name;
use super::wave::Wave;

/// A piece that a wave hit or removed, as it last stood.
pub(super) struct Victim {
    pub(super) piece: Piece,
    pub(super) cells: Vec<usize>,
    pub(super) is_hit: bool,
    pub(super) has_left: bool,
}

/// The hits that one piece takes at once.
struct Blow {
    cell: usize,
    hits: u8,
    /// Which entry of its needs the first hit removes.
    entry: usize,
    is_by_exit: bool,
}

/// What the damage has done so far.
#[derive(Default)]
struct Toll {
    /// The waves of the cascade before this one.
    earlier: i64,
    victims: Vec<Victim>,
    /// The colours and the elements of the pieces that have left, and have yet to feed any.
    food: Vec<String>,
}

impl PlainMatch3 {
    pub(super) fn is_exposed(&self, layer: usize, cell: usize) -> bool {
        match layer {
            COVER => true,
            BOARD => self.layers[COVER][cell].is_none(),
            FLOOR => {
                let is_clear = self.element(BOARD, cell).is_none_or(|element| element.matches);
                self.is_exposed(BOARD, cell) && (is_clear || self.is_leaving(cell))
            }
            _ => self.is_exposed(FLOOR, cell) && self.layers[FLOOR][cell].is_none(),
        }
    }

    pub(super) fn damage(&mut self, wave: &Wave, earlier: i64) -> Vec<Victim> {
        let mut toll = Toll { earlier, ..Toll::default() };
        let exposed = [UNDER, FLOOR, BOARD, COVER].map(|layer| self.exposed_pieces(layer));
        let mut blows = [UNDER, FLOOR, BOARD, COVER].map(|layer| {
            Vec::from_iter(exposed[layer].iter().filter_map(|&at| self.blow(wave, layer, at)))
        });
        self.pop_tiles(wave, &mut toll);
        for layer in [COVER, BOARD, FLOOR] {
            self.hit_all(layer, &blows[layer], &mut toll);
        }
        for cell in self.pieces(UNDER) {
            let is_bare =
                self.whole(UNDER, cell).iter().all(|&at| self.layers[FLOOR][at].is_none());
            let is_hurt = self.unspent(UNDER, cell).is_some_and(|element| element.by_uncovered);
            if is_bare && is_hurt && blows[UNDER].iter().all(|blow| blow.cell != cell) {
                blows[UNDER].push(Blow { cell, hits: 1, entry: 0, is_by_exit: false });
            }
        }
        self.hit_all(UNDER, &blows[UNDER], &mut toll);
        while !toll.food.is_empty() {
            let food = std::mem::take(&mut toll.food);
            for layer in [COVER, BOARD, FLOOR, UNDER] {
                let meals = self.meals(layer, &exposed[layer], &food);
                self.hit_all(layer, &meals, &mut toll);
            }
        }
        toll.victims
    }

    /// The first cell of each element of `layer` that has an exposed one.
    pub(super) fn exposed_pieces(&self, layer: usize) -> Vec<usize> {
        let mut cells = self.pieces(layer);
        cells.retain(|&cell| self.whole(layer, cell).iter().any(|&at| self.is_exposed(layer, at)));
        cells
    }

    fn pop_tiles(&mut self, wave: &Wave, toll: &mut Toll) {
        for &cell in wave.matched.union(&wave.blasted) {
            let tile = self.uncovered(cell).filter(|piece| piece.element().is_none());
            let Some(tile) = tile else { continue };
            let armed = wave.armed.iter().find(|armed| armed.0 == cell);
            self.layers[BOARD][cell] = armed.map(|&(_, kind)| Piece { kind, ..tile });
            if armed.is_none() {
                self.book_tile(tile, toll);
            }
        }
    }

    fn book_tile(&mut self, tile: Piece, toll: &mut Toll) {
        if self.level.style.mode != Mode::SameGame {
            self.score += self.level.points("tile") + toll.earlier * self.level.points("cascade");
        }
        if tile.color != 0 {
            self.collect(color_name(tile.color), 1);
            toll.food.push(color_name(tile.color).into());
        }
    }

    /// What the wave does to the piece whose first cell is `cell`.
    fn blow(&self, wave: &Wave, layer: usize, cell: usize) -> Option<Blow> {
        let element = self.unspent(layer, cell)?;
        let piece = self.layers[layer][cell]?;
        let mut cells = self.whole(layer, cell);
        cells.retain(|&at| self.is_exposed(layer, at));
        let colors = self.colors_at(wave, element, &cells);
        let entry = piece.needs.iter().position(|need| colors.contains(need));
        let is_matched = if element.needs.is_empty() {
            let is_under_leaver = layer == FLOOR && cells.iter().any(|&at| self.is_leaving(at));
            !colors.is_empty() || element.by_match && is_under_leaver
        } else {
            entry.is_some()
        };
        let blasted = cells.iter().filter(|at| element.by_blast && wave.blasted.contains(at));
        let blasted = blasted.count() as u8;
        let is_by_exit = element.by_exit && cells.iter().any(|&at| self.level.grid.is_exit[at]);
        let hits = if is_by_exit && element.heals() {
            piece.left
        } else if element.hits_by_cell && blasted > 0 {
            blasted
        } else {
            u8::from(is_matched || blasted > 0 || is_by_exit)
        };
        (hits > 0).then_some(Blow { cell, hits, entry: entry.unwrap_or(0), is_by_exit })
    }

    /// The colours of the runs and the struck pieces that reach `cells` by a cause of `element`.
    fn colors_at(&self, wave: &Wave, element: &Element, cells: &[usize]) -> Vec<u8> {
        let mut sources = Cells::new();
        if element.by_match {
            sources.extend(cells.iter().filter(|cell| wave.matched.contains(cell)));
        }
        if element.by_adjacent {
            let beside = cells.iter().flat_map(|&cell| self.level.grid.neighbors(cell));
            sources
                .extend(beside.filter(|at| wave.matched.contains(at) || wave.struck.contains(at)));
        }
        sources.into_iter().map(|cell| self.color(cell)).collect()
    }

    /// One round of feeding, for those of `pieces` that are still there.
    fn meals(&self, layer: usize, pieces: &[usize], food: &[String]) -> Vec<Blow> {
        let mut meals = Vec::new();
        let mut served = Vec::new();
        for &cell in pieces {
            let Some(element) = self.unspent(layer, cell) else { continue };
            let hits = food.iter().filter(|&name| element.fed_by.as_ref() == Some(name)).count();
            if hits > 0 && !(element.is_shared && served.contains(&&element.name)) {
                served.push(&element.name);
                meals.push(Blow { cell, hits: hits.min(255) as u8, entry: 0, is_by_exit: false });
            }
        }
        meals
    }

    fn hit_all(&mut self, layer: usize, blows: &[Blow], toll: &mut Toll) {
        blows.iter().for_each(|blow| self.hit(layer, blow, toll));
        for cell in self.pieces(layer) {
            let Some(piece) = self.layers[layer][cell] else { continue };
            if self.element(layer, cell).is_some_and(|element| element.is_linked) {
                let is_alike =
                    |at: usize| self.layers[layer][at].is_some_and(|p| p.kind == piece.kind);
                let chain = self.level.grid.joined(cell, is_alike);
                if chain.iter().all(|&at| self.unspent(layer, at).is_none()) {
                    chain.into_iter().for_each(|at| self.remove(layer, at, toll));
                }
            }
        }
    }

    fn hit(&mut self, layer: usize, blow: &Blow, toll: &mut Toll) {
        let level = self.level.clone();
        let mut piece = self.layers[layer][blow.cell].expect("a blow has a piece");
        let index = piece.element().expect("only elements take hits");
        let element = &level.elements[index];
        let hp = if element.countdown > 0 { 1 } else { piece.left };
        let hits = blow.hits.min(hp);
        for hit in 0..hits {
            let entry = if hit == 0 { blow.entry } else { 0 };
            piece.needs[entry] = 0;
            piece.needs[entry..].rotate_left(1);
        }
        let cells = self.whole(layer, blow.cell);
        self.set_health(layer, &cells, hp - hits, piece.needs);
        self.score += i64::from(hits) * element.points;
        self.collect(&format!("{}_hits", element.name), hits.into());
        self.turn.damaged.insert(index);
        self.turn.hit_pieces.insert(piece.id);
        toll.victim(piece, &cells).is_hit = true;
        let stays = element.is_linked || element.heals() && !blow.is_by_exit;
        if hits == hp && !stays {
            self.remove(layer, blow.cell, toll);
        }
    }

    pub(super) fn set_health(&mut self, layer: usize, cells: &[usize], left: u8, needs: [u8; 8]) {
        for &cell in cells {
            let slot = &mut self.layers[layer][cell];
            *slot = slot.map(|part| Piece { left, needs, ..part });
        }
    }

    /// Takes away the element that has a part at `cell`, if there still is one.
    fn remove(&mut self, layer: usize, cell: usize, toll: &mut Toll) {
        let level = self.level.clone();
        let Some(piece) = self.layers[layer][cell] else { return };
        let element = &level.elements[piece.element().expect("only elements take hits")];
        let cells = self.whole(layer, cell);
        cells.iter().for_each(|&cell| self.layers[layer][cell] = None);
        toll.victim(piece, &cells).has_left = true;
        toll.food.push(element.name.clone());
        if !element.paints {
            self.collect(&element.name, 1);
        }
        if piece.color != 0 {
            self.book_tile(piece, toll);
        }
    }
}

impl Toll {
    fn victim(&mut self, piece: Piece, cells: &[usize]) -> &mut Victim {
        let known = self.victims.iter().position(|victim| victim.piece.id == piece.id);
        let index = known.unwrap_or(self.victims.len());
        if known.is_none() {
            self.victims.push(Victim {
                piece,
                cells: cells.into(),
                is_hit: false,
                has_left: false,
            });
        }
        &mut self.victims[index]
    }
}
