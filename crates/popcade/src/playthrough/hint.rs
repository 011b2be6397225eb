//! Asking a bot about a game in play.

use popcade_lab::puyo::is_solvable;

use super::Playthrough;
use crate::bots::{Bot, Forfeit, View, bot_rng};
use crate::table::Silence;
use crate::{Engine, Game, Move, Rng};

impl Playthrough {
    /// As [`hint_by`](Playthrough::hint_by), for any bot, such as one that can fail to answer.
    pub fn ask(&self, bot: &impl Bot<Game>) -> Result<Option<Move>, Forfeit> {
        if self.game.outcome().is_some() {
            return Ok(None);
        }
        bot.try_choose(View::of(&self.game), &mut self.hint_rng()).map(Some)
    }

    /// What to say beside a hint that will not help: that a Puyo puzzle can no longer be solved,
    /// and how many moves to undo; or that no solution was found. It can take a few seconds.
    pub fn hint_warning(&self) -> Option<String> {
        let game = self.game.as_puyo().filter(|game| game.outcome().is_none())?;
        let is_puzzle = game.setup().goal().is_some() && game.setup().pairs().is_some();
        if !is_puzzle {
            return None;
        }
        match is_solvable(game) {
            Some(true) => None,
            Some(false) => Some(self.describe_dead_end()),
            None => Some("no solution was found, though there may be one".into()),
        }
    }

    pub(super) fn hint_rng(&self) -> Rng {
        bot_rng(self.seed() ^ u64::from(self.game.moves_played()) << 32)
    }

    fn describe_dead_end(&self) -> String {
        const LOST: &str = "the puzzle can no longer be solved";
        let mut game = self.history.first_state(&mut Silence);
        let mut earlier = Vec::new();
        for &mv in self.history.moves() {
            earlier.extend(game.as_puyo().cloned());
            game.play(mv).expect("a history holds only accepted moves");
        }
        for (game, undone) in earlier.iter().rev().zip(1..) {
            match is_solvable(game) {
                Some(true) if undone == 1 => return format!("{LOST}: undo 1 move"),
                Some(true) => return format!("{LOST}: undo {undone} moves"),
                Some(false) => {}
                None => return LOST.into(),
            }
        }
        let starts_here = earlier.len() == self.game.moves_played() as usize;
        if starts_here { "the puzzle has no solution".into() } else { LOST.into() }
    }
}
