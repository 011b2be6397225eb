//! Setups of two-player Puyo, in which garbage soon flies.

use super::FuzzInput;
use super::puyo::{FieldStyle, chain, heap, pair};
use crate::puyo::{Field, HiddenGarbage, Pair, Puyo};
use crate::versus::Setup;

/// Any setup.
pub fn setup(input: &mut FuzzInput<'_>) -> Setup {
    let colors = input.between(3..=5);
    let rule = if input.one_in(4) { HiddenGarbage::Cleared } else { HiddenGarbage::Survives };
    let short = input.between(1..=20) as u32;
    let first = field(input, colors, rule);
    // From equal fields, both seats often pop, rest and die on one frame.
    let second = if input.one_in(3) { first } else { field(input, colors, rule) };
    let mut setup = Setup::builder()
        .colors(colors as u8)
        .hidden_garbage(rule)
        .drop_bonus(input.one_in(3))
        .margin_time(input.pick(&[96, 0, 0, 1, 4]))
        .time_limit(input.pick(&[600, 600, 600, short]))
        .field(0, first)
        .field(1, second);
    let trigger = trigger(first, rule).filter(|_| !input.one_in(4));
    if let Some(trigger) = trigger {
        setup = setup.pairs([trigger, trigger, pair(input, colors)]);
        if input.one_in(2) {
            // Two chains that overlap leave garbage both pending and committed.
            setup = setup.field(1, first);
        }
    } else if input.one_in(2) {
        // With one or two colours nearly every pair pops, and the field is often cleared.
        let colors = input.pick(&[1, 2, 2, colors]);
        setup = setup.pairs(input.list(1..=12, |input| pair(input, colors)));
    }
    if input.one_in(if trigger.is_some() { 2 } else { 3 }) {
        let most = input.pick(&[5, 20, 40, 200]);
        setup = setup.garbage(input.below(2) as u8, input.between(1..=most) as u32);
    }
    setup.build().expect("the settings are sound")
}

/// A field to start from. Some are one puyo short of a chain.
fn field(input: &mut FuzzInput<'_>, colors: usize, rule: HiddenGarbage) -> Field {
    let garbage = input.one_in(2);
    let style = FieldStyle { rows: 13, colors, garbage, hard_garbage: false, floating: false };
    let mut field = match input.below(5) {
        0 | 1 => return Field::new(),
        2 | 3 => heap(input, style),
        _ => {
            let length = input.between(2..=input.scaled(4, 10));
            chain(input, style, length)
        }
    };
    let pops = |mut field: Field| field.resolve(rule).length > 0;
    let mut shorter = (0..field.columns()).map(|column| without_top(field, column));
    match shorter.find(|&shorter| pops(field) && !pops(shorter)) {
        Some(primed) => field = primed,
        None => _ = field.resolve(rule),
    }
    while field.is_dead() {
        field = without_top(field, 2);
    }
    field
}

/// A pair of one colour that can set off a chain of several steps on `field`.
fn trigger(field: Field, rule: HiddenGarbage) -> Option<Pair> {
    let mut doubles = Puyo::COLORS.iter().filter_map(|&color| Pair::new(color, color));
    doubles.find(|&double| {
        field.placements().into_iter().any(|mv| {
            let mut placed = field;
            placed.place(double, mv).is_ok() && placed.resolve(rule).length > 1
        })
    })
}

fn without_top(mut field: Field, column: usize) -> Field {
    field.set(column, field.height(column).saturating_sub(1), None);
    field
}
