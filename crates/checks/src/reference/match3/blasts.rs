//! Which specials fire, alone or in pairs, and what they reach.

use super::PlainMatch3;
use super::board::Kind;
use super::element::Shape;
use super::grid::{BOARD, COVER, Cells, DOWN, LEFT, RIGHT, UP, Way};
use super::matches::Play;
use super::style::Mode;
use super::wave::Flyer;
use super::wave::{Carpets, Wave};

impl PlainMatch3 {
    pub(super) fn kind_at(&self, cell: usize) -> Kind {
        self.layers[BOARD][cell].map_or(Kind::Plain, |piece| piece.kind)
    }

    /// Sets off what a swap or a tap does.
    pub(super) fn fire_play(&mut self, wave: &mut Wave, play: Play) {
        let style = &self.level.style;
        let (center, mut specials) = match play {
            Play::Swap(partner, dragged) => {
                if let Some((bomb, other)) = self.bomb_and_partner(partner, dragged) {
                    return self.fire_bomb_at(wave, bomb, other);
                }
                (dragged, vec![dragged, partner])
            }
            Play::Tap(cell) if style.mode == Mode::Swap => (cell, vec![cell]),
            Play::Tap(cell) => {
                (cell, Vec::from_iter(self.level.grid.joined(cell, |at| self.is_special(at))))
            }
        };
        specials.retain(|&cell| self.is_special(cell));
        let order = [Some("color_bomb"), Some("wrapped"), Some("striped"), Some("flyer")];
        let rank = |cell| order.iter().position(|&family| family == self.kind_at(cell).family());
        specials.sort_by_key(|&cell| (rank(cell), cell != center, cell));
        if specials.len() >= 2 {
            self.fire_pair(wave, center, specials);
        } else if style.is_colorless {
            wave.blasted.extend(specials);
        }
    }

    /// A colour bomb strikes the colour of the piece that it was swapped with.
    fn fire_bomb_at(&mut self, wave: &mut Wave, bomb: usize, partner: usize) {
        let color = self.color(partner);
        if self.is_special(partner) {
            self.copy(self.kind_at(partner), color);
        }
        let mut cells = self.strike(wave, color);
        cells.push(bomb);
        wave.fired.insert(bomb);
        wave.blast(cells, &self.carpets(&[bomb, partner].into()));
    }

    /// Uses up `specials`, of which the first two are the best, for one blast around `center`.
    fn fire_pair(&mut self, wave: &mut Wave, center: usize, mut specials: Vec<usize>) {
        let level = self.level.clone();
        let carpets = self.carpets(&specials.iter().copied().collect());
        let [best, second] = [specials[0], specials[1]];
        let is_bomb = |cell| self.kind_at(cell) == Kind::ColorBomb;
        if is_bomb(best) && !is_bomb(second) {
            // A colour bomb's partner is not used up, and fires by itself.
            wave.blasted.insert(specials.remove(1));
        }
        wave.fired.extend(&specials);
        wave.blast(specials, &carpets);
        let beams = |shape, offsets: [Way; 3]| {
            let starts = offsets.into_iter().filter_map(|offset| level.grid.step(center, offset));
            starts.flat_map(|start| self.area(start, shape)).collect::<Vec<_>>()
        };
        let cells = match (self.kind_at(best), self.kind_at(second)) {
            (Kind::ColorBomb, Kind::ColorBomb) => self.area(center, Shape::Board),
            (Kind::ColorBomb, kind) => {
                let copies = self.copy(kind, self.color_for_bomb(wave, best));
                wave.blasted.extend(copies);
                Vec::new()
            }
            (kind, Kind::Flyer) => {
                let count = if kind == Kind::Flyer { 3 } else { 1 };
                let flyer =
                    Flyer { from: center, load: self.shape(kind), carpets: carpets.clone() };
                self.take_off(wave, flyer, count)
            }
            (Kind::Wrapped, Kind::Wrapped) => {
                if !level.style.is_colorless {
                    wave.armed.push((center, Kind::ArmedWide));
                }
                self.area(center, Shape::Square(level.style.pair_radius))
            }
            (Kind::Wrapped, _) => {
                let rows = beams(Shape::Row, [UP, (0, 0), DOWN]);
                [rows, beams(Shape::Column, [LEFT, (0, 0), RIGHT])].concat()
            }
            _ => [self.area(center, Shape::Row), self.area(center, Shape::Column)].concat(),
        };
        wave.blast(cells, &carpets);
    }

    /// Makes the free tiles of `color` specials like `kind`, and lists them.
    fn copy(&mut self, kind: Kind, color: u8) -> Vec<usize> {
        let cells = self.cells_where(|cell| self.is_plain(cell) && self.color(cell) == color);
        for (&cell, &stripe) in cells.iter().zip([Kind::Row, Kind::Column].iter().cycle()) {
            let copy = if kind.family() == Some("striped") { stripe } else { kind };
            self.layers[BOARD][cell] = Some(self.level.special(copy, color));
        }
        cells
    }

    pub(super) fn fire_specials(&self, wave: &mut Wave) {
        let is_ready = |wave: &Wave, cell: usize| {
            let is_armed = matches!(self.kind_at(cell), Kind::Armed | Kind::ArmedWide);
            let is_hit = wave.matched.contains(&cell) || wave.blasted.contains(&cell);
            (is_armed || is_hit) && !wave.fired.contains(&cell)
        };
        let specials = self.cells_where(|cell| self.is_special(cell));
        while let Some(&cell) = specials.iter().find(|&&cell| is_ready(wave, cell)) {
            let kind = self.kind_at(cell);
            wave.fired.insert(cell);
            wave.blasted.insert(cell);
            if kind == Kind::ColorBomb {
                let cells = self.strike(wave, self.color_for_bomb(wave, cell));
                wave.blast(cells, &Carpets::new());
                continue;
            }
            let group = wave.groups.iter().find(|group| group.cells.contains(&cell));
            let carpets = self.carpets(group.map_or(&Cells::from([cell]), |group| &group.cells));
            let cells = match self.shape(kind) {
                Some(shape) => self.area(cell, shape),
                None => {
                    let flyer = Flyer { from: cell, load: None, carpets: carpets.clone() };
                    self.take_off(wave, flyer, 1)
                }
            };
            wave.blast(cells, &carpets);
            if kind == Kind::Wrapped && !self.level.style.is_colorless {
                wave.armed.push((cell, Kind::Armed));
            }
        }
    }

    /// What a striped, wrapped or armed tile blasts.
    fn shape(&self, kind: Kind) -> Option<Shape> {
        match kind {
            Kind::Row => Some(Shape::Row),
            Kind::Column => Some(Shape::Column),
            Kind::Wrapped | Kind::Armed => Some(Shape::Square(self.level.style.radius)),
            Kind::ArmedWide => Some(Shape::Square(2)),
            Kind::Plain | Kind::ColorBomb | Kind::Flyer | Kind::Element(_) => None,
        }
    }

    /// The colour that the bomb at `cell` remembers, or else the commonest not yet struck.
    fn color_for_bomb(&self, wave: &Wave, cell: usize) -> u8 {
        let remembered = self.layers[BOARD][cell].map(|bomb| bomb.memory).filter(|&c| c != 0);
        let colors = (1..=7).rev().filter(|color| !wave.struck_colors.contains(color));
        remembered.or(colors.max_by_key(|&color| self.of_color(color).len())).unwrap_or(1)
    }

    pub(super) fn of_color(&self, color: u8) -> Vec<usize> {
        self.cells_where(|cell| self.color(cell) == color)
    }

    fn strike(&self, wave: &mut Wave, color: u8) -> Vec<usize> {
        let cells = self.of_color(color);
        wave.struck_colors.push(color);
        wave.struck.extend(&cells);
        cells
    }

    /// The places that a blast from `cell` reaches.
    pub(super) fn area(&self, cell: usize, shape: Shape) -> Vec<usize> {
        match shape {
            Shape::Row => self.beam(cell, [LEFT, RIGHT]),
            Shape::Column => self.beam(cell, [UP, DOWN]),
            Shape::Square(reach) => self.level.grid.square(cell, reach),
            Shape::Board => self.level.grid.cells().collect(),
        }
    }

    fn beam(&self, start: usize, ways: [Way; 2]) -> Vec<usize> {
        let stops = |cell| {
            [BOARD, COVER].iter().any(|&at| self.element(at, cell).is_some_and(|e| e.stops_beams))
        };
        let mut cells = vec![start];
        for way in ways.into_iter().filter(|_| !stops(start)) {
            for cell in self.level.grid.ray(start, way) {
                cells.push(cell);
                if stops(cell) {
                    break;
                }
            }
        }
        cells
    }
}
