//! A short search for the goal from a player's view, for bots and the coach.

use popcade_games::puyo::{Game, MAX_VISIBLE_PAIRS, Move};
use popcade_games::{Engine, View};

use super::Solver;
use super::puzzle::Puzzle;
use super::run::FullSearch;

/// About a second's work.
const HINT_POSITIONS: u64 = 5_000_000;

/// What a bounded search for the goal came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::puyo) enum Way {
    Found(Vec<Move>),
    /// Every line was tried.
    None,
    /// It gave up.
    Unknown,
}

/// A shortest way to the goal with the first so many `pairs` in sight. It gives up after a
/// number of positions in proportion to a bot's `budget`.
pub(in crate::puyo) fn shortest_way(
    view: View<'_, Game>,
    pairs: usize,
    budget: Option<u32>,
) -> Way {
    let Some(goal) = view.goal() else { return Way::None };
    let pairs = view.pairs().take(pairs).collect::<Vec<_>>();
    let most_positions = budget.map_or(HINT_POSITIONS, |budget| 10 * u64::from(budget));
    let solver = Solver::new().limit(1);
    for count in 1..=pairs.len() {
        let mut run = FullSearch::new(solver.clone(), Puzzle::new(view, &pairs[..count], goal));
        run.advance((most_positions + 1).saturating_sub(run.positions), 1);
        if !run.is_complete() || run.positions > most_positions {
            let found = run.solutions().next();
            return found.map_or(Way::Unknown, |moves| Way::Found(moves.to_vec()));
        }
    }
    Way::None
}

/// Whether the goal of a game with listed pairs can still be met; `None` if the search cannot say.
/// It looks at pairs that are not yet in sight.
pub fn is_solvable(game: &Game) -> Option<bool> {
    let showing_all = game.setup().to_builder().visible_pairs(MAX_VISIBLE_PAIRS).build().ok()?;
    let game = Game::restore(&showing_all, &game.save()).ok()?;
    let pairs = game.pairs().len();
    match shortest_way(View::of(&game), pairs, None) {
        Way::Found(_) => Some(true),
        Way::None if pairs == game.moves_left() as usize => Some(false),
        Way::None | Way::Unknown => None,
    }
}
