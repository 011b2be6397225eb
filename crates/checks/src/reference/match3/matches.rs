//! Runs, squares and clusters: which moves they allow, and which specials they earn.

use std::collections::BTreeSet;

use super::PlainMatch3;
use super::board::Kind;
use super::grid::{BOARD, COVER, Cells, DOWN, LEFT, RIGHT, UP, Way};
use super::style::Mode;

/// What a player can spend a move on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Play {
    /// From the first cell to the second, so that the dragged piece lands in the second.
    Swap(usize, usize),
    Tap(usize),
}

/// Three or more in a line, from the left or the top.
pub(super) struct Line {
    way: Way,
    cells: Vec<usize>,
}

/// Lines and squares that share cells, or a tapped cluster.
#[derive(Default)]
pub(super) struct Group {
    pub(super) cells: Cells,
    lines: Vec<Line>,
    has_square: bool,
}

const CORNERS: [Way; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

impl PlainMatch3 {
    /// The colour with which each cell joins runs and clusters.
    pub(super) fn colors(&self) -> Vec<u8> {
        let color = |cell| {
            let joins = self.element(COVER, cell).is_none_or(|cover| cover.matches);
            if joins { self.color(cell) } else { 0 }
        };
        self.level.grid.cells().map(color).collect()
    }

    /// Whether `color` at `cell` would be in a run among `colors`.
    pub(super) fn completes_run(&self, colors: &[u8], cell: usize, color: u8) -> bool {
        let length =
            |way| self.level.grid.ray(cell, way).take_while(|&at| colors[at] == color).count();
        let is_in_line = length(LEFT) + length(RIGHT) >= 2 || length(UP) + length(DOWN) >= 2;
        let is_in_square = |corner| self.square_toward(colors, cell, color, corner).is_some();
        color != 0 && (is_in_line || CORNERS.into_iter().any(is_in_square))
    }

    /// The square between `cell` and one of its corners, if the other three are of `color`.
    fn square_toward(&self, colors: &[u8], cell: usize, color: u8, corner: Way) -> Option<Cells> {
        if !self.level.style.has_squares {
            return None;
        }
        let alike = |way| self.level.grid.step(cell, way).filter(|&at| colors[at] == color);
        Some([cell, alike((corner.0, 0))?, alike((0, corner.1))?, alike(corner)?].into())
    }

    pub(super) fn groups(&self) -> Vec<Group> {
        let grid = &self.level.grid;
        let colors = self.colors();
        let mut groups = Vec::new();
        for first in grid.cells().filter(|&cell| colors[cell] != 0) {
            let is_alike = |&cell: &usize| colors[cell] == colors[first];
            for (way, back) in [(RIGHT, LEFT), (DOWN, UP)] {
                let rest = || grid.ray(first, way).take_while(is_alike);
                if rest().count() >= 2 && grid.step(first, back).filter(is_alike).is_none() {
                    let line = Line { way, cells: std::iter::once(first).chain(rest()).collect() };
                    let cells = line.cells.iter().copied().collect();
                    join(&mut groups, Group { cells, lines: vec![line], has_square: false });
                }
            }
            if let Some(cells) = self.square_toward(&colors, first, colors[first], (1, 1)) {
                join(&mut groups, Group { cells, lines: Vec::new(), has_square: true });
            }
        }
        groups
    }

    pub(super) fn cluster(&self, cell: usize) -> Group {
        let colors = self.colors();
        let is_alike = |at: usize| colors[at] != 0 && colors[at] == colors[cell];
        Group { cells: self.level.grid.joined(cell, is_alike), ..Group::default() }
    }

    /// The legal swaps and then the legal taps, in their order.
    pub(super) fn plays(&self) -> Vec<Play> {
        let style = &self.level.style;
        let swaps = if style.mode == Mode::Swap { self.swaps() } else { Vec::new() };
        let mut taps = BTreeSet::new();
        for cell in self.cells_where(|cell| self.uncovered(cell).is_some()) {
            if self.is_special(cell) && style.is_colorless {
                taps.insert(cell);
            } else if style.mode != Mode::Swap && !taps.contains(&cell) {
                let cluster = self.cluster(cell).cells;
                if cluster.len() >= style.min_group {
                    taps.extend(cluster.into_iter().filter(|&at| self.uncovered(at).is_some()));
                }
            }
        }
        swaps.into_iter().chain(taps.into_iter().map(Play::Tap)).collect()
    }

    fn swaps(&self) -> Vec<Play> {
        let grid = &self.level.grid;
        let mut colors = self.colors();
        let pairs = |way| grid.cells().filter_map(move |a| Some((a, grid.step(a, way)?)));
        let is_legal = |&(a, b): &(usize, usize)| {
            if !self.can_swap(a) || !self.can_swap(b) {
                return false;
            }
            colors.swap(a, b);
            let is_in_run = |cell| self.completes_run(&colors, cell, colors[cell]);
            let makes_run = colors[a] != colors[b] && (is_in_run(a) || is_in_run(b));
            colors.swap(a, b);
            let fires = if self.level.style.is_colorless {
                self.is_special(a) || self.is_special(b)
            } else {
                self.is_special(a) && self.is_special(b) || self.bomb_and_partner(a, b).is_some()
            };
            makes_run || fires
        };
        pairs(RIGHT).chain(pairs(UP)).filter(is_legal).map(|(a, b)| Play::Swap(a, b)).collect()
    }

    /// The two cells, the colour bomb's first, if one holds that and the other has a colour.
    pub(super) fn bomb_and_partner(&self, a: usize, b: usize) -> Option<(usize, usize)> {
        [(a, b), (b, a)].into_iter().find(|&(bomb, partner)| {
            self.uncovered(bomb).is_some_and(|piece| piece.kind == Kind::ColorBomb)
                && self.uncovered(partner).is_some_and(|piece| piece.color != 0)
        })
    }

    /// The special that a group earns, and its cell.
    pub(super) fn earned(&mut self, group: &Group, play: Option<Play>) -> Option<(usize, Kind)> {
        let first_free = |preferred: Vec<usize>| {
            let mut cells = preferred.into_iter().chain(group.cells.iter().copied());
            cells.find(|&cell| group.cells.contains(&cell) && self.is_plain(cell))
        };
        let mut preferred = match play {
            Some(Play::Swap(partner, dragged)) => vec![dragged, partner],
            Some(Play::Tap(cell)) => vec![cell],
            None => Vec::new(),
        };
        if self.level.style.mode == Mode::Swap {
            let (kind, center) = group.special()?;
            preferred.extend(center);
            return Some((first_free(preferred)?, kind));
        }
        let cell = first_free(preferred)?;
        let [striped, wrapped, color_bomb] = self.level.style.cluster_sizes;
        match group.cells.len() as u32 {
            size if size >= color_bomb => Some((cell, Kind::ColorBomb)),
            size if size >= wrapped => Some((cell, Kind::Wrapped)),
            size if size >= striped => Some((cell, self.draw_direction())),
            _ => None,
        }
    }

    pub(super) fn color(&self, cell: usize) -> u8 {
        self.layers[BOARD][cell].map_or(0, |piece| piece.color)
    }
}

impl Group {
    /// What it earns, and where that goes if no swapped cell will do.
    fn special(&self) -> Option<(Kind, Option<usize>)> {
        let lines_through = |cell| self.lines.iter().filter(|l| l.cells.contains(&cell)).count();
        let crossing = self.cells.iter().copied().find(|&cell| lines_through(cell) > 1);
        let first_of = |length| {
            let long = self.lines.iter().filter(|line| line.cells.len() >= length);
            long.min_by_key(|line| (line.way != RIGHT, line.cells.iter().min()))
        };
        let middle = |line: &Line| Some(line.cells[(line.cells.len() - 1) / 2]);
        if let Some(line) = first_of(5) {
            Some((Kind::ColorBomb, crossing.or(middle(line))))
        } else if crossing.is_some() {
            Some((Kind::Wrapped, crossing))
        } else if let Some(line) = first_of(4) {
            Some((if line.way == RIGHT { Kind::Column } else { Kind::Row }, middle(line)))
        } else {
            self.has_square.then_some((Kind::Flyer, None))
        }
    }
}

/// Adds `new`, as one group with all those that share a cell with it.
fn join(groups: &mut Vec<Group>, mut new: Group) {
    let cells = new.cells.clone();
    for other in groups.extract_if(.., |other| !other.cells.is_disjoint(&cells)) {
        new.cells.extend(other.cells);
        new.lines.extend(other.lines);
        new.has_square |= other.has_square;
    }
    groups.push(new);
}
