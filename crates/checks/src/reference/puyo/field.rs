//! The field: groups by flood fill, gravity by copying, and which placements can be reached.

use popcade::puyo::{Field, HiddenGarbage, Move, Pair, Puyo, PuyoSet, Side};

const VISIBLE_ROWS: usize = 12;
/// The column in which pairs appear.
const ENTRY: usize = 2;

/// Columns from the left, each from the floor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PlainField(pub(crate) [[Option<Puyo>; 13]; 6]);

/// What one step of a chain removed.
pub(crate) struct Pop {
    pub(crate) groups: Vec<(Puyo, u32)>,
    pub(crate) gone: Vec<Puyo>,
    pub(crate) score: u32,
    /// The most rows that a puyo then fell.
    pub(crate) longest_fall: usize,
}

fn cells(rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..6).flat_map(move |column| (0..rows).map(move |row| (column, row)))
}

fn neighbors((column, row): (usize, usize), rows: usize) -> impl Iterator<Item = (usize, usize)> {
    let left = column.wrapping_sub(1);
    let below = row.wrapping_sub(1);
    let around = [(left, row), (column + 1, row), (column, below), (column, row + 1)];
    around.into_iter().filter(move |&(column, row)| column < 6 && row < rows)
}

impl From<&Field> for PlainField {
    fn from(field: &Field) -> PlainField {
        PlainField(std::array::from_fn(|column| std::array::from_fn(|row| field.get(column, row))))
    }
}

impl From<PlainField> for Field {
    fn from(plain: PlainField) -> Field {
        let mut field = Field::new();
        cells(13).for_each(|(column, row)| field.set(column, row, plain.0[column][row]));
        field
    }
}

impl PlainField {
    pub(crate) fn holds(&self, set: PuyoSet) -> bool {
        self.0.iter().flatten().flatten().any(|&puyo| super::is_in(set, puyo))
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.height(ENTRY) >= VISIBLE_ROWS
    }

    pub(crate) fn height(&self, column: usize) -> usize {
        self.0[column].iter().flatten().count()
    }

    pub(crate) fn settle(&mut self) {
        for column in &mut self.0 {
            let mut puyos = (*column).into_iter().flatten();
            column.fill_with(|| puyos.next());
        }
    }

    /// Lets a puyo land. One that finds its column full is lost.
    pub(crate) fn land(&mut self, column: usize, puyo: Puyo) {
        if let Some(cell) = self.0[column].iter_mut().find(|cell| cell.is_none()) {
            *cell = Some(puyo);
        }
    }

    pub(crate) fn place(&mut self, pair: Pair, mv: Move) {
        self.settle();
        let mut puyos = [(mv.column(), pair.axis()), (child_column(mv), pair.child())];
        if mv.side() == Side::Down {
            puyos.reverse();
        }
        puyos.into_iter().for_each(|(column, puyo)| self.land(column, puyo));
    }

    pub(crate) fn can_reach(&self, mv: Move) -> bool {
        let heights: [usize; 6] = std::array::from_fn(|column| self.height(column));
        let axis = mv.column();
        let child = child_column(mv);
        let span = &heights[axis.min(child).min(ENTRY)..=axis.max(child).max(ENTRY)];
        if mv.side() == Side::Down && heights[axis] >= 12 || span.contains(&13) {
            return false;
        }
        let is_low = |&&height: &&usize| height <= 11;
        let can_turn_quickly = heights[ENTRY - 1] >= 12 && heights[ENTRY + 1] >= 12;
        let left = heights[..=ENTRY].iter().rev().take_while(is_low);
        let right = heights[ENTRY..].iter().take_while(is_low);
        !span.contains(&12) || can_turn_quickly || left.chain(right).any(|&height| height == 11)
    }

    /// Runs the chain. Popping comes first: if nothing pops, nothing falls.
    pub(crate) fn resolve(&mut self, rule: HiddenGarbage) -> Vec<Pop> {
        (1..).map_while(|step| self.pop(step, rule)).collect()
    }

    pub(crate) fn pop(&mut self, step: u32, rule: HiddenGarbage) -> Option<Pop> {
        let found = self.groups();
        let mut doomed = found.concat();
        let reach = if rule == HiddenGarbage::Survives { VISIBLE_ROWS } else { VISIBLE_ROWS + 1 };
        let around = found.iter().flatten().flat_map(|&cell| neighbors(cell, reach));
        doomed.extend(around.filter(|&(column, row)| self.0[column][row] == Some(Puyo::Garbage)));
        let color_of = |&(column, row): &(usize, usize)| self.0[column][row];
        let groups: Vec<_> = found
            .iter()
            .filter_map(|group| Some((color_of(&group[0])?, group.len() as u32)))
            .collect();
        if groups.is_empty() {
            return None;
        }
        let mut hard_points = 0;
        for (column, row) in cells(reach) {
            if self.0[column][row] != Some(Puyo::HardGarbage) {
                continue;
            }
            let pops = |cell: &(usize, usize)| found.iter().any(|group| group.contains(cell));
            match neighbors((column, row), VISIBLE_ROWS).filter(pops).count() {
                0 => {}
                1 => {
                    self.0[column][row] = Some(Puyo::Garbage);
                    hard_points += 10;
                }
                _ => {
                    doomed.push((column, row));
                    hard_points += 80;
                }
            }
        }
        let gone = doomed.iter().filter_map(|&(column, row)| self.0[column][row].take()).collect();
        let left = cells(13).filter(|&(column, row)| self.0[column][row].is_some());
        let gaps_under = |(column, row): (usize, usize)| {
            self.0[column][..row].iter().filter(|cell| cell.is_none()).count()
        };
        let longest_fall = left.map(gaps_under).max().unwrap_or(0);
        self.settle();
        Some(Pop { score: score(step, &groups, hard_points), groups, gone, longest_fall })
    }

    /// The groups of four or more.
    fn groups(&self) -> Vec<Vec<(usize, usize)>> {
        let mut seen = [[false; 13]; 6];
        let mut groups = Vec::new();
        for (column, row) in cells(VISIBLE_ROWS) {
            let color = self.0[column][row];
            if seen[column][row] || matches!(color, None | Some(Puyo::Garbage | Puyo::HardGarbage))
            {
                continue;
            }
            seen[column][row] = true;
            let mut group = vec![(column, row)];
            let mut next = 0;
            while let Some(&cell) = group.get(next) {
                for (column, row) in neighbors(cell, VISIBLE_ROWS) {
                    if self.0[column][row] == color && !seen[column][row] {
                        seen[column][row] = true;
                        group.push((column, row));
                    }
                }
                next += 1;
            }
            groups.extend((group.len() >= 4).then_some(group));
        }
        groups
    }
}

fn child_column(mv: Move) -> usize {
    match mv.side() {
        Side::Right => mv.column() + 1,
        Side::Left => mv.column() - 1,
        Side::Up | Side::Down => mv.column(),
    }
}

pub(crate) fn count_colors(puyos: impl Iterator<Item = Puyo> + Clone) -> u32 {
    Puyo::COLORS.iter().filter(|&&color| puyos.clone().any(|puyo| puyo == color)).count() as u32
}

fn score(step: u32, groups: &[(Puyo, u32)], hard_points: u32) -> u32 {
    let power = if step < 4 { [0, 8, 16][step as usize - 1] } else { 32 * (step - 3) };
    let colors = count_colors(groups.iter().map(|group| group.0));
    let color_bonus = [0, 3, 6, 12, 24][colors as usize - 1];
    let bonus_of = |size: u32| [0, 2, 3, 4, 5, 6, 7, 10][size.min(11) as usize - 4];
    let group_bonus: u32 = groups.iter().map(|group| bonus_of(group.1)).sum();
    let puyos: u32 = groups.iter().map(|group| group.1).sum();
    (10 * puyos + hard_points) * (power + color_bonus + group_bonus).clamp(1, 999)
}
