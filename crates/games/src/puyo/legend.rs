//! The grids, pieces, counters and verbs of a Puyo table.

use popcade_core::{
    CounterId, CounterInfo, EffectKind, Fixture, GridId, GridInfo, Layout, Legend, Piece,
    PieceInfo, Slot, Table, Verb, VerbInfo,
};

use super::{Amount, COLUMNS, ENTRY_COLUMN, Field, Goal, Measure, Pair, Puyo, ROWS, VISIBLE_ROWS};

pub(super) const FIELD: GridId = GridId(0);
/// A lane for each visible pair, the one in hand first. The axis is under the child.
pub(super) const QUEUE: GridId = GridId(1);

/// The starting field appears.
pub(super) const SPAWN: Verb = Verb(0);
pub(super) const DEAL: Verb = Verb(1);
pub(super) const PLACE: Verb = Verb(2);
/// A puyo is lost in row 14.
pub(super) const DISCARD: Verb = Verb(3);
/// The queue moves up.
pub(super) const ADVANCE: Verb = Verb(4);
pub(super) const POP: Verb = Verb(5);
pub(super) const FALL: Verb = Verb(6);
/// Garbage lands.
pub(super) const DROP: Verb = Verb(7);

/// Hard garbage turns plain. Only a legend that has hard garbage has this verb, as its last.
pub(super) fn soften(legend: &Legend) -> Verb {
    Verb(legend.verbs().len() as u8 - 1)
}

/// Each has a verb of its own, which follow the others in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counter {
    Score,
    MovesLeft,
    Wave,
    BestChain,
    BestChainScore,
    GarbageSent,
    /// 1 from an all clear until the next pop.
    AllClear,
    /// 1 once the goal is met. A level has it unless `BestChainScore` shows its goal.
    Goal,
}

impl Counter {
    pub(super) const fn id(self) -> CounterId {
        CounterId(self as u8)
    }

    pub(super) const fn verb(self) -> Verb {
        Verb(DROP.0 + 1 + self as u8)
    }
}

pub(super) fn piece(puyo: Puyo) -> Piece {
    Piece::new(puyo as u8 + 1).expect("kinds count from 1")
}

pub(super) fn build(visible_pairs: usize, goal: Option<Goal>, has_hard_garbage: bool) -> Legend {
    const LOOKS: [(u32, &str); 7] = [
        (0xe5484d, "circle"),
        (0x30a46c, "square"),
        (0x3e7bfa, "diamond"),
        (0xf2b705, "triangle"),
        (0x9d5bd2, "hexagon"),
        (0x9aa0aa, "garbage"),
        (0x6b7280, "hard_garbage"),
    ];
    let puyos = Puyo::ALL.into_iter().filter(|&puyo| has_hard_garbage || puyo != Puyo::HardGarbage);
    let pieces = puyos.zip(LOOKS).map(|(puyo, (color, shape))| {
        let [_, red, green, blue] = color.to_be_bytes();
        PieceInfo::new(puyo.name(), puyo.letter(), [red, green, blue], shape)
    });

    let mut field = GridInfo::new("field", Layout::Columns, COLUMNS as u16, ROWS as u16);
    field.hidden = (ROWS - VISIBLE_ROWS) as u16;
    let death = Slot::new(ENTRY_COLUMN as u16, VISIBLE_ROWS as u16 - 1);
    field.fixtures.push(Fixture::new("death", death));
    let mut queue = GridInfo::new("queue", Layout::Columns, visible_pairs as u16, 2);
    queue.panel = 1;

    let mut verbs = vec![
        VerbInfo::on_grid("spawn", EffectKind::Enter, FIELD),
        VerbInfo::on_grid("deal", EffectKind::Enter, QUEUE),
        VerbInfo::on_grid("place", EffectKind::Carry, FIELD),
        VerbInfo::on_grid("discard", EffectKind::Leave, QUEUE),
        VerbInfo::on_grid("advance", EffectKind::Shift, QUEUE),
        VerbInfo::on_grid("pop", EffectKind::Leave, FIELD),
        VerbInfo::on_grid("fall", EffectKind::Shift, FIELD).keeping_order(),
        VerbInfo::on_grid("drop", EffectKind::Enter, FIELD),
    ];
    let names = [
        "score",
        "moves_left",
        "wave",
        "best_chain",
        "best_chain_score",
        "garbage_sent",
        "all_clear",
    ];
    let mut counters = Vec::from(names.map(CounterInfo::new));
    verbs.extend(names.into_iter().zip(0..).map(|(n, id)| VerbInfo::counting(n, CounterId(id))));
    counters[Counter::Wave as usize].quiet = true;
    verbs[usize::from(Counter::Wave.verb().0)].opens_wave = true;
    if let Some(goal) = goal {
        if let (Some((Measure::ChainScore, Amount::AtLeast(points @ 1..))), None) =
            (goal.quota(), goal.to_clear())
        {
            counters[Counter::BestChainScore as usize].target = Some(points.into());
        } else {
            counters.push(CounterInfo::new(goal.to_string()));
            counters[Counter::Goal as usize].target = Some(1);
            verbs.push(VerbInfo::counting("goal", Counter::Goal.id()));
        }
    }
    if has_hard_garbage {
        verbs.push(VerbInfo::on_grid("soften", EffectKind::Change, FIELD));
    }
    Legend::new(vec![field, queue], pieces.collect(), counters, verbs).expect("it is in the limits")
}

/// Puts one player's puyos on `table`.
pub(super) fn set_field(table: &mut Table, grid: GridId, field: &Field) {
    for column in 0..COLUMNS {
        for row in 0..ROWS {
            table.set(grid.at(column as u16, row as u16), field.get(column, row).map(piece));
        }
    }
}

/// Puts one player's pairs on `table`, the one in hand first.
pub(super) fn set_queue(table: &mut Table, grid: GridId, pairs: impl IntoIterator<Item = Pair>) {
    for (lane, pair) in (0..).zip(pairs) {
        table.set(grid.at(lane, 0), Some(piece(pair.axis())));
        table.set(grid.at(lane, 1), Some(piece(pair.child())));
    }
}
