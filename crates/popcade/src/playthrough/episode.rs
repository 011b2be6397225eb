//! Going on from an environment's episode.

use std::sync::OnceLock;

use super::Playthrough;
use crate::Engine;
use crate::env::Episode;
use crate::replay::History;

/// The episode as it stands, to be recorded or played on. No move is played again.
impl From<&Episode> for Playthrough {
    fn from(episode: &Episode) -> Playthrough {
        let mut earlier = Vec::new();
        for leg in episode.legs() {
            let mut history = match &leg.start {
                Some(game) => History::taken_up(&**game, episode.seed()),
                None => History::new(episode.game().setup(), episode.seed()),
            };
            for &mv in &leg.moves {
                history.push(mv);
            }
            earlier.push(history);
        }
        Playthrough {
            game: episode.game().clone(),
            history: earlier.pop().expect("an episode has a leg"),
            earlier,
            undone: Vec::new(),
            tracker: OnceLock::new(),
        }
    }
}
