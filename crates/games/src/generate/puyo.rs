//! Puyo fields, goals and setups.

use super::FuzzInput;
use super::chains::{Plan, StepPlan};
use crate::puyo::{
    Amount, Field, Garbage, Goal, HiddenGarbage, Measure, Pair, Puyo, PuyoSet, Setup, SetupBuilder,
};

/// What a field may hold.
#[derive(Clone, Copy, Debug)]
pub struct FieldStyle {
    /// 12, or 13 with the hidden row.
    pub rows: usize,
    /// How many of the colours, from the first.
    pub colors: usize,
    /// Whether it may hold garbage.
    pub garbage: bool,
    /// Whether some of that may be hard.
    pub hard_garbage: bool,
    /// Whether puyos may float over gaps.
    pub floating: bool,
}

impl FieldStyle {
    /// The longest chain that fits.
    pub fn longest_chain(&self) -> usize {
        self.rows * 6 / 4
    }
}

/// Any setup.
pub fn setup(input: &mut FuzzInput<'_>) -> Setup {
    let colors = input.between(3..=5);
    let moves = input.pick(&[input.scaled(20, 200), input.scaled(6, 40), 12, 3, 0]);
    let mut setup = rules(input, moves).colors(colors as u8).moves(moves as u32);
    setup = setup.visible_pairs(input.pick(&[3, 1, 2, 16])).opening_chain(input.one_in(3));
    if !input.one_in(3) {
        setup = setup.field(field(input));
    }
    if input.one_in(2) {
        // With one or two colours the field is often cleared, and a long game stays alive.
        let colors = input.between(1..=colors);
        setup = setup.pairs(input.list(moves..=moves + 1, |input| pair(input, colors)));
    }
    if input.one_in(3) {
        let measure = measure(input);
        let value = input.below(20) as u32;
        setup = setup.goal(goal(input, measure, value));
    }
    setup.build().expect("the settings are sound")
}

/// The rule for hidden garbage, and drops within so many `moves`.
pub fn rules(input: &mut FuzzInput<'_>, moves: usize) -> SetupBuilder {
    let rule = if input.one_in(4) { HiddenGarbage::Cleared } else { HiddenGarbage::Survives };
    let mut setup = Setup::builder().hidden_garbage(rule);
    while moves > 0 && input.one_in(4) {
        let after = input.between(0..=moves.min(12));
        let most = input.pick(&[1, 2, 6, 13]);
        let garbage = Garbage::from([0; 6].map(|_| input.between(0..=most) as u8));
        setup = setup.garbage(after as u32, if input.one_in(4) { garbage.hard() } else { garbage });
    }
    setup
}

/// A pair of the first `colors`.
pub fn pair(input: &mut FuzzInput<'_>, colors: usize) -> Pair {
    let colors = &Puyo::COLORS[..colors];
    Pair::new(input.pick(colors), input.pick(colors)).expect("neither is garbage")
}

/// Any field. One in eight holds a chain that was built, of 1 to 19 steps.
pub fn field(input: &mut FuzzInput<'_>) -> Field {
    let garbage = input.one_in(2);
    let floating = input.one_in(6);
    let hard_garbage = garbage && input.one_in(3);
    let style = FieldStyle { rows: 13, colors: 5, garbage, hard_garbage, floating };
    if input.one_in(8) {
        let length = input.between(1..=style.longest_chain());
        chain(input, style, length)
    } else {
        let colors = input.between(2..=5);
        heap(input, FieldStyle { colors, ..style })
    }
}

/// Columns of puyos chosen by chance.
pub fn heap(input: &mut FuzzInput<'_>, style: FieldStyle) -> Field {
    let mut field = Field::new();
    let mut kinds = Puyo::COLORS[..style.colors].to_vec();
    kinds.extend(style.garbage.then_some(Puyo::Garbage));
    kinds.extend(style.hard_garbage.then_some(Puyo::HardGarbage));
    let heights = input.pick(&[[0, 2], [0, 6], [0, style.rows], [10, style.rows], [4, 11]]);
    // Stacks of one colour make the steps in which many groups pop at once.
    let stack = input.pick(&[1, 1, 1, 2, 4]);
    for column in 0..6 {
        let mut puyo = None;
        let height = input.between(heights[0]..=heights[1]);
        // A game is over at once if the third column is full.
        let is_spared = column == 2 && !input.one_in(8);
        for row in 0..if is_spared { height.min(11) } else { height } {
            if row % stack == 0 {
                puyo = Some(input.pick(&kinds));
            }
            let is_gap = style.floating && input.one_in(4);
            field.set(column, row, if is_gap { None } else { puyo });
        }
    }
    field
}

/// A settled field with a chain of `length`, but for the few that come out shorter. The room that
/// it leaves goes to larger groups, more groups at once, garbage, and puyos that never pop.
pub fn chain(input: &mut FuzzInput<'_>, style: FieldStyle, length: usize) -> Field {
    // A field is hard to fill to its last cell, unless every group is a plain four.
    const SLACK: usize = 4;
    let mut room = (style.rows * 6).saturating_sub(4 * length + SLACK);
    let mut steps: Vec<_> =
        (0..length).map(|_| StepPlan { group_sizes: vec![4], garbage: 0 }).collect();
    for _ in 0..input.pick(&[0, 1, 2, 4, 6]).min(2 * length) {
        // The last step comes first, and has the largest multiplier.
        let number = if input.one_in(2) { 0 } else { input.below(length) };
        let step = &mut steps[number];
        let growth = input.between(1..=8);
        match input.below(3) {
            0 if room >= growth => {
                step.group_sizes[0] += growth as u32;
                room -= growth;
            }
            1 if style.garbage && room >= 1 => {
                step.garbage += 1;
                room -= 1;
            }
            _ if room >= 4 => {
                step.group_sizes.push(4);
                room -= 4;
            }
            _ => {}
        }
    }
    let leftovers = if input.one_in(4) { 0 } else { input.between(0..=room) };
    let plan = Plan {
        rows: style.rows as u32,
        colors: style.colors,
        steps,
        leftovers: leftovers as u32,
        leaves_garbage: style.garbage,
    };
    let mut field = plan.build(input.seed());
    if style.hard_garbage {
        harden(input, &mut field);
    }
    field
}

/// Makes some of the garbage hard, wherever that leaves the chain as long as it was.
fn harden(input: &mut FuzzInput<'_>, field: &mut Field) {
    let length = |mut field: Field| field.resolve(HiddenGarbage::Survives).length;
    for (column, row) in (0..6).flat_map(|column| (0..13).map(move |row| (column, row))) {
        if field.get(column, row) == Some(Puyo::Garbage) && !input.one_in(3) {
            let mut harder = *field;
            harder.set(column, row, Some(Puyo::HardGarbage));
            if length(harder) == length(*field) {
                *field = harder;
            }
        }
    }
}

/// The puyos that a goal is about.
pub fn set(input: &mut FuzzInput<'_>) -> PuyoSet {
    let only = PuyoSet::Only(input.pick(Puyo::COLORS));
    input.pick(&[PuyoSet::All, PuyoSet::Colored, only, only, PuyoSet::Only(Puyo::Garbage)])
}

/// What a goal measures.
pub fn measure(input: &mut FuzzInput<'_>) -> Measure {
    let set = set(input);
    let grouped = if set == PuyoSet::Only(Puyo::Garbage) { PuyoSet::All } else { set };
    input.pick(&[
        Measure::Chain,
        Measure::Colors,
        Measure::Count(set),
        Measure::Places(grouped),
        Measure::Connection(grouped),
        Measure::TotalColors,
        Measure::TotalCount(set),
        Measure::ChainScore,
    ])
}

/// A goal that is most often to bring `measure` to `value`.
pub fn goal(input: &mut FuzzInput<'_>, measure: Measure, value: u32) -> Goal {
    let amount = input.pick(&[Amount::Exactly(value), Amount::AtLeast(value)]);
    match input.below(6) {
        0..4 => Goal::reach(measure, amount),
        4 => Goal::reach(measure, amount).and_clear(set(input)),
        _ => Goal::clear(set(input)),
    }
}
