//! Games of every kind.

use popcade::puyo::{self, Field, Goal, HiddenGarbage, Pair, Puyo};
use popcade::{Rng, maid};
use popcade_games::generate::puyo::{field, goal, measure, pair, rules, set};
use popcade_games::generate::{self, boards, levels};

use super::{FuzzInput, Script};
use crate::reference::Reference;
use crate::reference::puyo::{PlainField, PlainPuyo};

pub(crate) fn any(input: &mut FuzzInput<'_>) -> Script {
    input.pick(&[match3, puyo, maid, match3, versus])(input)
}

pub(crate) fn match3(input: &mut FuzzInput<'_>) -> Script {
    let level = levels::any(input);
    Script::play(input, level, input.scaled(4, 16))
}

pub(crate) fn puyo(input: &mut FuzzInput<'_>) -> Script {
    let setup = generate::puyo::setup(input);
    let most_moves = input.pick(&[30, 30, 150]);
    Script::play(input, setup, input.scaled(8, most_moves))
}

pub(crate) fn versus(input: &mut FuzzInput<'_>) -> Script {
    let setup = generate::versus::setup(input);
    let most_moves = input.pick(&[60, 60, 400]);
    Script::play(input, setup, input.scaled(24, most_moves))
}

pub(crate) fn maid(input: &mut FuzzInput<'_>) -> Script {
    let setup = generate::maid::setup(input);
    Script::play(input, setup, input.scaled(16, 240))
}

/// A game of no moves, in which a single hand discards its pairs.
pub(crate) fn hand(input: &mut FuzzInput<'_>) -> Script {
    let setup = maid::Setup::builder().hands([generate::maid::any_hand(input)]).build();
    Script::new(setup.expect("a single hand may hold anything"), 0)
}

/// A game of no moves, in which a Puyo field or a plain match-3 board pops with no refill.
pub(crate) fn cascade(input: &mut FuzzInput<'_>) -> Script {
    if input.one_in(2) {
        let setup = rules(input, 0).field(field(input)).opening_chain(true).moves(0);
        return Script::new(setup.build().expect("any field is sound"), 0);
    }
    let board = boards::any(input).board().setup();
    Script::new(board.expect("the board is sound"), 0)
}

/// A puzzle of up to four pairs. Its goal is what the liveliest of some random lines came to, so
/// that it has solutions and they lie on the edge of what pruning allows.
pub(crate) fn puzzle(input: &mut FuzzInput<'_>) -> Script {
    if input.one_in(6) {
        return tight_puzzle(input);
    }
    let length = input.pick(&[2, 2, 3, 3, 3, 1, 2, 3, 3, 4]);
    let length = input.scaled(length.min(2), length);
    let colors = input.between(1..=5);
    let pairs = input.list(length..=length, |input| pair(input, colors));
    let mut start = field(input);
    if !input.one_in(8) {
        let mut plain = PlainField::from(&start);
        plain.settle();
        plain.resolve(HiddenGarbage::Survives);
        start = plain.into();
    }
    let setup = rules(input, length).field(start).pairs(pairs);
    let game = PlainPuyo::start(&setup.clone().build().expect("the settings are sound"), 0);
    let measure = measure(input);
    let mut rng = Rng::new(input.seed());
    let mut best = 0;
    for _ in 0..input.between(1..=input.scaled(6, 30)) {
        let mut game = game.clone();
        while let Some(&mv) = rng.pick(&game.legal_moves()) {
            let mut placed = game.clone();
            let chain = placed.place(mv);
            best = placed.values(measure, &chain).into_iter().fold(best, u32::max);
            game.play(mv);
        }
    }
    let setup = setup.goal(goal(input, measure, best));
    Script::new(setup.build().expect("the goal is sound"), 0)
}

/// A puzzle to clear, which has no puyo to spare: four of each colour, on the field or in a pair.
fn tight_puzzle(input: &mut FuzzInput<'_>) -> Script {
    let mut bag = Puyo::COLORS[..input.between(2..=3)].repeat(4);
    Rng::new(input.seed()).shuffle(&mut bag);
    let (paired, stacked) = bag.split_at(2 * input.between(1..=input.scaled(2, 3)));
    let pairs = paired.chunks(2).filter_map(|two| Pair::new(two[0], two[1]));
    let mut field = Field::new();
    let width = input.between(1..=6);
    for &puyo in stacked {
        let column = input.below(width);
        field.set(column, field.height(column), Some(puyo));
    }
    let setup = puyo::Setup::builder()
        .field(field)
        .pairs(pairs.collect::<Vec<_>>())
        .goal(Goal::clear(set(input)));
    Script::new(setup.build().expect("the puzzle is sound"), 0)
}
