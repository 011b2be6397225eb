//! What the builder knows, and what a move does to it.

use popcade_games::puyo::kernel::{Board, Plane};
use popcade_games::puyo::{
    Amount, Chain, Field, Game, Garbage, HiddenGarbage, Measure, Move, Pair, Puyo, PuyoSet,
};
use popcade_games::{View, versus};

use crate::puyo::Turn;
use crate::puyo::bag::{Bag, CROWDED, room};
use crate::puyo::beam::{Beam, ByMove, Line};

/// A chain of 15. A field has little room for more.
const BIG_CHAIN: u32 = 100_000;
/// The pairs that a line looks ahead.
const HORIZON: usize = 16;
/// Of dealt pairs it looks at two however many are shown, as the builders do that it is measured
/// against.
const DEALT_PAIRS_USED: usize = 2;
/// With so few pairs left, the colour that it waits for may not come.
const LAST_MOVES: usize = 8;
/// A chain of up to this many points only tidies the field, so its line goes on.
const TIDYING: u32 = 400;

pub(super) struct Position {
    pub(super) field: Field,
    /// The pair in hand, and the known ones after it.
    pub(super) pairs: Vec<Pair>,
    /// What falls after each of the pairs that a line looks ahead.
    garbage: Vec<Option<Garbage>>,
    colors: Vec<Puyo>,
    pub(super) rule: HiddenGarbage,
    /// The points at which it is content to fire.
    pub(super) aim: u32,
    /// A chain of this many points wins, even if it leaves the player dead.
    winning: u32,
}

/// What one move came to.
pub(super) struct Played<P> {
    pub(super) board: Board<P>,
    pub(super) chain: Chain,
    pub(super) survives: bool,
}

impl<P> Played<P> {
    /// Whether the chain that it was building is still to be fired.
    #[inline(always)]
    pub(super) fn goes_on(&self) -> bool {
        self.survives && self.chain.score <= TIDYING
    }
}

impl Position {
    /// The position of a solo game.
    pub(super) fn of(view: View<'_, Game>) -> Position {
        let used = if view.is_scripted() { HORIZON } else { DEALT_PAIRS_USED };
        let pairs: Vec<Pair> = view.pairs().take(used).collect();
        let horizon = HORIZON.min(view.moves_left() as usize);
        let garbage = (0..horizon).map(|ahead| Turn::new(view, pairs[0], ahead).garbage).collect();
        let quota = view.goal().and_then(|goal| goal.quota());
        let needed = match quota {
            Some((Measure::ChainScore, amount)) => amount.least(),
            Some((Measure::Chain, amount)) => {
                let steps = amount.least().clamp(3, 19);
                1000 + 640 * (steps - 2) * (steps - 3)
            }
            _ => 0,
        };
        let winning = match quota {
            Some((Measure::ChainScore, Amount::AtLeast(points))) => points,
            _ => u32::MAX,
        };
        let mut field = *view.field();
        field.settle();
        let colors = likely_colors(&field, &pairs, view.colors());
        let rule = view.hidden_garbage();
        Position { field, pairs, garbage, colors, rule, aim: needed.max(BIG_CHAIN), winning }
    }

    /// The position of a player in a match who ignores the opponent, and any garbage that waits.
    pub(super) fn alone(view: View<'_, versus::Game>) -> Position {
        let field = view.own().field;
        let pairs = view.own().pairs[..DEALT_PAIRS_USED].to_vec();
        let colors = likely_colors(&field, &pairs, view.setup().colors());
        let rule = view.setup().hidden_garbage();
        let garbage = vec![None; HORIZON];
        Position { field, pairs, garbage, colors, rule, aim: BIG_CHAIN, winning: u32::MAX }
    }

    /// The number of pairs that a line looks ahead.
    pub(super) fn horizon(&self) -> usize {
        self.garbage.len()
    }

    /// Whether room or pairs are running out.
    pub(super) fn is_pressed(&self) -> bool {
        let drops = self.garbage.iter().flatten();
        let garbage: u32 = drops.flat_map(Garbage::columns).map(|&count| u32::from(count)).sum();
        self.horizon() <= LAST_MOVES || room(&self.field) <= CROWDED + garbage
    }

    pub(super) fn bag(&self) -> Bag {
        Bag::new(&self.colors, self.is_pressed())
    }

    /// The turn of `pair`, if it comes `depth` pairs after the one in hand.
    pub(super) fn turn(&self, pair: Pair, depth: usize) -> Turn {
        Turn { pair, garbage: self.garbage[depth] }
    }

    #[inline(always)]
    pub(super) fn play<P: Plane>(
        &self,
        board: Board<P>,
        turn: Turn,
        mv: Move,
        may_pop: bool,
    ) -> Played<P> {
        let mut board = board.place(turn.pair, mv);
        let chain = if may_pop { board.resolve(self.rule) } else { Chain::default() };
        let board = turn.drop_garbage(board);
        Played { board, chain, survives: !board.is_dead() || chain.score >= self.winning }
    }

    /// Plays a turn in every line of `beam`. Gives the best chain that a line of each first move
    /// fired and survived.
    pub(super) fn advance<P: Plane>(&self, beam: &mut Beam<P>, turn: Turn) -> ByMove<Chain> {
        let mut fired = [Chain::default(); Move::ALL.len()];
        beam.advance(
            turn.pair,
            #[inline(always)]
            |line, mv, may_pop| {
                let played = self.play(line.board, turn, mv, may_pop);
                if played.chain.score > 0 && played.survives {
                    for index in line.first_moves {
                        fired[index] = better(fired[index], played.chain);
                    }
                }
                played.goes_on().then_some(Line { board: played.board, ..line })
            },
        );
        fired
    }
}

/// The chain with more points.
#[inline(always)]
pub(super) fn better(a: Chain, b: Chain) -> Chain {
    if b.score > a.score { b } else { a }
}

/// A pasted position may use any four of the five colours, so those in sight come first.
fn likely_colors(field: &Field, pairs: &[Pair], count: u8) -> Vec<Puyo> {
    let mut colors = Puyo::COLORS.to_vec();
    colors.sort_by_key(|&color| {
        let in_hand = pairs.iter().any(|pair| [pair.axis(), pair.child()].contains(&color));
        (!in_hand, field.count(PuyoSet::Only(color)) == 0)
    });
    colors.truncate(count.into());
    colors
}

#[cfg(test)]
mod tests {
    use popcade_games::Engine;

    use super::*;

    #[test]
    fn walls_garbage_and_the_last_pairs_press_it_as_a_full_field_does() {
        let is_pressed = |text: &str| {
            let game = Game::new(&format!("game = 'puyo'\n{text}").parse().unwrap(), 0);
            Position::of(View::of(&game)).is_pressed()
        };
        let board = |row: &str, rows: usize| format!("board = '{}'\n", vec![row; rows].join("/"));
        assert!(!is_pressed(&board("OOOOOO", 9)));
        assert!(is_pressed(&board("OOOOOO", 10)));
        assert!(is_pressed(&board(".O.O..", 13)));
        let drop = "garbage = [{ after = 5, columns = [1, 1, 1, 1, 1, 1] }]";
        assert!(is_pressed(&(board("OOOOOO", 9) + drop)));
        assert!(is_pressed("moves = 8"));
    }
}
