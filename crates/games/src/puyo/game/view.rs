//! What the player of a solo game sees.

use super::Game;
use crate::puyo::kernel::GoalProgress;
use crate::puyo::queue::{self, QUEUE_PAIRS};
use crate::puyo::{Field, GarbageDrop, Goal, HiddenGarbage, Pair};
use crate::{Engine, View};

impl<'a> View<'a, Game> {
    /// The player's own field.
    pub fn field(self) -> &'a Field {
        self.game.field()
    }

    /// The visible pairs, the one in hand first.
    pub fn pairs(self) -> impl ExactSizeIterator<Item = Pair> {
        self.game.pairs()
    }

    /// The number of pairs that may still be placed.
    pub fn moves_left(self) -> u32 {
        self.game.moves_left()
    }

    /// Whether the bonus of an all clear waits for the next pop.
    pub fn has_all_clear(self) -> bool {
        self.game.has_all_clear()
    }

    /// The number of colours dealt.
    pub fn colors(self) -> u8 {
        self.game.setup.colors()
    }

    /// The rule for garbage in the hidden row.
    pub fn hidden_garbage(self) -> HiddenGarbage {
        self.game.setup.hidden_garbage()
    }

    /// What wins the game.
    pub fn goal(self) -> Option<Goal> {
        self.game.setup.goal()
    }

    /// The garbage that is still to fall.
    pub fn drops(self) -> &'a [GarbageDrop] {
        let drops = self.game.setup.drops();
        &drops[drops.partition_point(|drop| drop.after <= self.game.moves)..]
    }

    /// Whether the level lists its pairs, rather than dealing them.
    pub fn is_scripted(self) -> bool {
        self.game.setup.pairs().is_some()
    }

    /// The progress toward the goal with which the next move starts.
    #[doc(hidden)]
    pub fn goal_progress(self) -> GoalProgress {
        GoalProgress::new(self.game.carried)
    }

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
    use crate::puyo::Setup;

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
