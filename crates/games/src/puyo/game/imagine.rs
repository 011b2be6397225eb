//! A game that fits what its player sees.

use super::Game;
use crate::puyo::queue::{self, QUEUE_PAIRS};
use crate::{Engine, View};

impl View<'_, Game> {
    /// A copy of the game to try moves on. The pairs in sight stay, and all later ones come from
    /// `seed`, even if the level lists them.
    pub fn imagine(self, seed: u64) -> Game {
        let mut game = self.game.clone();
        game.reseed(seed);
        let seen = game.moves as usize + game.pairs().len();
        if let Some(listed) = game.setup.pairs().filter(|listed| listed.len() > seen) {
            let dealt = queue::deal(seed, game.setup.colors());
            let unseen = (seen..listed.len()).map(|index| dealt[index % QUEUE_PAIRS]);
            let pairs = listed[..seen].iter().copied().chain(unseen);
            let setup = game.setup.to_builder().pairs(pairs).build();
            game.setup = setup.expect("there are as many pairs as before");
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puyo::{Pair, Setup};

    #[test]
    fn games_that_look_alike_are_imagined_alike() {
        let listed = |pairs| Setup::builder().pairs(Pair::parse_list(pairs).unwrap()).build();
        let [first, second] = ["RG BY GG RR BB", "RG BY GG YY YB"].map(listed).map(Result::unwrap);
        let dealt = Game::new(&Setup::default(), 1);
        let mut dealt_otherwise = dealt.clone();
        dealt_otherwise.reseed(2);
        let twins = [(Game::new(&first, 0), Game::new(&second, 0)), (dealt, dealt_otherwise)];
        for (game, twin) in twins {
            assert_ne!(game, twin);
            let imagined = View::of(&game).imagine(7);
            assert_eq!(imagined, View::of(&twin).imagine(7));
            assert_eq!(imagined.table(), game.table());
        }
    }
}
