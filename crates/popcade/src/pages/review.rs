//! The replay page of a review.

use super::{Options, Page, replay};
use crate::Playthrough;
use crate::puyo::Review;
use crate::replay::{self, ReadError, Reader};

impl Review {
    /// A page that plays the game, with the findings marked on its moves.
    pub fn page(&self) -> Result<Page, ReadError> {
        let game = Playthrough::from_history(self.history().clone());
        let bytes = game.replay(replay::Options::new());
        let bytes = bytes.map_err(|error| ReadError::Unusable(error.to_string()))?;
        let options = Options { findings: self.findings.clone(), ..Options::new() };
        replay(&mut Reader::from_bytes(bytes)?, &options.title(self.summary()))
    }
}
