//! The standard bots, for a game that is known only at run time.

use popcade_core::Rng;
use popcade_games::{AnyGame, AnyMove, View};

use crate::{Bot, StandardBot};

impl Bot<AnyGame> for StandardBot {
    #[inline]
    fn choose(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> AnyMove {
        if let Some(view) = view.as_match3() {
            self.choose(view, rng).into()
        } else if let Some(view) = view.as_puyo() {
            self.choose(view, rng).into()
        } else if let Some(view) = view.as_maid() {
            self.choose(view, rng).into()
        } else if let Some(view) = view.as_versus() {
            self.choose(view, rng).into()
        } else {
            *rng.pick(&view.legal_moves()).expect("a bot is not asked once the game is over")
        }
    }

    #[inline]
    fn plan(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> Vec<AnyMove> {
        let Some(view) = view.as_match3() else { return Vec::new() };
        self.plan(view, rng).into_iter().map(AnyMove::from).collect()
    }
}
