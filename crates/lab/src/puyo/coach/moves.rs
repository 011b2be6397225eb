//! What the coach can tell of a move without guessing at later pairs.

use std::cmp::Reverse;

use popcade_core::Outcome;
use popcade_games::puyo::{Chain, Field, Game, Move};
use popcade_games::{Engine, View};

use crate::puyo::solve::{Way, shortest_way};

/// What a move does at once.
#[derive(Clone, Copy)]
pub(super) struct MoveResult {
    pub(super) mv: Move,
    pub(super) chain: Chain,
    /// Once the chain has ended and any garbage has fallen.
    field: Field,
    pub(super) wins: bool,
}

impl MoveResult {
    pub(super) fn of(view: View<'_, Game>, mv: Move) -> MoveResult {
        let game = after(view, mv);
        let wins = game.outcome() == Some(Outcome::Won);
        MoveResult { mv, chain: game.last_chain(), field: *game.field(), wins }
    }

    /// The result of the move which fires the most points and lives, if any move lives.
    pub(super) fn biggest(view: View<'_, Game>) -> Option<MoveResult> {
        let results = view.legal_moves().into_iter().map(|mv| MoveResult::of(view, mv));
        let safe = results.filter(|result| !result.is_fatal());
        safe.min_by_key(|result| Reverse(result.chain.score))
    }

    pub(super) fn is_fatal(&self) -> bool {
        self.field.is_dead() && !self.wins
    }
}

/// The game after a legal move. The pair that comes into sight is made up.
pub(super) fn after(view: View<'_, Game>, mv: Move) -> Game {
    let mut game = view.imagine(0);
    game.play(mv).expect("the move is legal");
    game
}

/// `moves` without those that do just what an earlier one does.
pub(super) fn distinct(view: View<'_, Game>, moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let pair = view.pairs().next().expect("a game that is not over has a pair");
    let mut fields = Vec::new();
    let mut kept = Vec::new();
    for mv in moves {
        let mut field = *view.field();
        if field.place(pair, mv).is_ok() && !fields.contains(&field) {
            fields.push(field);
            kept.push(mv);
        }
    }
    kept
}

/// A way to the goal that starts with `first`, and uses only the pairs that are now in sight.
pub(super) fn way_through(view: View<'_, Game>, first: Move, budget: Option<u32>) -> Way {
    let game = after(view, first);
    let rest = match game.outcome() {
        Some(Outcome::Won) => Way::Found(Vec::new()),
        Some(_) => Way::None,
        None => shortest_way(View::of(&game), view.pairs().len() - 1, budget),
    };
    match rest {
        Way::Found(rest) => Way::Found([first].into_iter().chain(rest).collect()),
        Way::None | Way::Unknown => rest,
    }
}
