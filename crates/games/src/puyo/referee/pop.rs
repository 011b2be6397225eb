//! What should pop on a table, and for how many points.

use popcade_core::{Offset, Piece, Slot, Table};

use crate::puyo::legend::{self, FIELD};
use crate::puyo::{COLUMNS, HiddenGarbage, Puyo, ROWS, VISIBLE_ROWS};

/// One step of a chain.
#[derive(Default)]
pub(in crate::puyo) struct Pop {
    /// The groups, and the garbage beside them.
    pub(in crate::puyo) cells: Vec<Slot>,
    pub(super) groups: Vec<Group>,
    /// The hard garbage that is touched on one side alone.
    pub(super) softened: Vec<Slot>,
    /// How much of what goes is hard garbage.
    broken: usize,
}

pub(super) struct Group {
    pub(super) color: Piece,
    pub(super) size: u32,
}

impl Pop {
    pub(in crate::puyo) fn due(table: &Table, rule: HiddenGarbage) -> Pop {
        let garbage = Some(legend::piece(Puyo::Garbage));
        let hard = Some(legend::piece(Puyo::HardGarbage));
        let exposed_rows = match rule {
            HiddenGarbage::Survives => VISIBLE_ROWS,
            HiddenGarbage::Cleared => ROWS,
        };
        let index = |slot: Slot| slot.index(ROWS as u16);
        let at = |slot: Slot| table.grid(FIELD).get(index(slot)).copied().flatten();
        let mut pop = Pop::default();
        let mut seen = [false; COLUMNS * ROWS];
        let mut group = Vec::new();
        // Each cell of hard garbage, once for each side on which something pops.
        let mut touches = Vec::new();
        for start in (0..COLUMNS * ROWS).map(|index| Slot::from_index(index, ROWS as u16)) {
            let is_new = usize::from(start.position) < VISIBLE_ROWS && !seen[index(start)];
            let Some(color) =
                at(start).filter(|&piece| is_new && ![garbage, hard].contains(&Some(piece)))
            else {
                continue;
            };
            seen[index(start)] = true;
            group.clear();
            group.push(start);
            let mut done = 0;
            while let Some(&slot) = group.get(done) {
                for next in neighbors(slot, VISIBLE_ROWS) {
                    if at(next) == Some(color) && !seen[index(next)] {
                        seen[index(next)] = true;
                        group.push(next);
                    }
                }
                done += 1;
            }
            if group.len() >= 4 {
                pop.groups.push(Group { color, size: group.len() as u32 });
                let beside = group.iter().flat_map(|&slot| neighbors(slot, exposed_rows));
                for slot in beside {
                    if at(slot) == garbage {
                        pop.cells.push(slot);
                    } else if at(slot) == hard {
                        touches.push(slot);
                    }
                }
                pop.cells.extend(&group);
            }
        }
        touches.sort_unstable();
        for sides in touches.chunk_by(|a, b| a == b) {
            if sides.len() == 1 {
                pop.softened.push(sides[0]);
            } else {
                pop.cells.push(sides[0]);
                pop.broken += 1;
            }
        }
        pop.cells.sort_unstable();
        pop.cells.dedup();
        pop
    }

    /// A bit for each colour.
    pub(super) fn colors(&self) -> u32 {
        self.groups.iter().fold(0, |bits, group| bits | 1 << (group.color.kind() % 8))
    }

    /// Its points as step `step` of a chain, from 1.
    pub(in crate::puyo) fn points(&self, step: i64) -> i64 {
        let power = if step <= 3 { 8 * (step - 1) } else { 32 * (step - 3) };
        let colors = self.colors().count_ones().min(5);
        let color_bonus = if colors < 2 { 0 } else { 3 << (colors - 2) };
        let sizes = self.groups.iter().map(|group| i64::from(group.size));
        let bonus_of = |size| match size {
            4 => 0,
            5..=10 => size - 3,
            _ => 10,
        };
        let group_bonus: i64 = sizes.clone().map(bonus_of).sum();
        let for_hard = (10 * self.softened.len() + 80 * self.broken) as i64;
        (10 * sizes.sum::<i64>() + for_hard) * (power + color_bonus + group_bonus).clamp(1, 999)
    }
}

fn neighbors(slot: Slot, rows: usize) -> impl Iterator<Item = Slot> {
    let offsets = [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter();
    offsets
        .filter_map(move |(lanes, positions)| Offset { lanes, positions }.apply(slot))
        .filter(move |next| usize::from(next.lane) < COLUMNS && usize::from(next.position) < rows)
}
