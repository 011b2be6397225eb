//! Finding the words for a recorded game. It is played again alongside, since only the engine knows
//! its matches and blasts.

use popcade_pages::{AnimationBuilder, Story};

use super::captions::Captioner;
use super::game_copy::GameCopy;
use crate::frame::FrameBuilder;
use crate::replay::{Failure, History, Step};
use crate::table::Tracker;
use crate::{Engine, Frame, Game, Move, Setup, Sink};

pub(super) struct Narrator<'a> {
    copy: &'a GameCopy,
    setup: Option<&'a Setup>,
    /// The first move not to play again. `verify` has paid for those before it from its budget.
    end: u32,
    /// The game after the last move that was told, while it goes as recorded.
    game: Option<Game>,
}

impl<'a> Narrator<'a> {
    /// `failure` is what `verify` finds in `copy`.
    pub(super) fn new(
        copy: &'a GameCopy,
        setup: Option<&'a Setup>,
        failure: Option<&Failure>,
    ) -> Narrator<'a> {
        let end = failure.map_or(u32::MAX, |failure| failure.move_number.unwrap_or(0));
        Narrator { copy, setup, end, game: None }
    }

    /// The words for the game's next move.
    pub(super) fn tell(&mut self, step: &Step<'_>) -> Story {
        let played = self.played(step);
        let frame = self.play_again(step, played).unwrap_or_else(|| {
            self.end = 0;
            self.game = None;
            frame_of_events(step)
        });
        let frame = Frame { seat: step.input.map(|input| input.seat), played, ..frame };
        let mut story = Captioner { setup: self.setup, seat: None }.story(step.before, &frame);
        if let (None, Some(input)) = (played, step.input) {
            story.label += &format!(" (input {})", input.code);
        }
        story
    }

    /// The move of `step`, if the game's rules are known.
    fn played(&self, step: &Step<'_>) -> Option<Move> {
        Game::move_from_code(self.setup?, step.input?.code)
    }

    /// The game after the moves told so far, if it could be played again.
    pub(super) fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    fn play_again(&mut self, step: &Step<'_>, played: Option<Move>) -> Option<Frame> {
        if step.number >= self.end {
            return None;
        }
        let mut tracker = Tracker::new(step.before.clone());
        let mut builder = FrameBuilder::new(&mut tracker);
        if step.number == 0 {
            self.game = Some(self.history_to(0)?.first_state(&mut builder));
        } else {
            let mut game = self.game.take().or_else(|| self.game_after(step.number - 1))?;
            // The frame's builder trusts the engine to play on the table that it was given.
            if game.table() != *step.before {
                return None;
            }
            game.play_with(played?, &mut builder).ok()?;
            self.game = Some(game);
        }
        Some(builder.finish(step.number)).filter(|frame| frame.events == *step.events)
    }

    fn game_after(&self, last_move: u32) -> Option<Game> {
        self.history_to(last_move).map(|history| history.game())
    }

    fn history_to(&self, last_move: u32) -> Option<History<Game>> {
        History::read(&mut self.copy.reader().ok()?, 0, Some(last_move)).ok()
    }
}

/// A frame with no matches or blasts, of as many events as a page has room for.
fn frame_of_events(step: &Step<'_>) -> Frame {
    let mut tracker = Tracker::new(step.before.clone());
    let mut builder = FrameBuilder::new(&mut tracker);
    let mut size = 0;
    for event in step.events.iter() {
        size += 1 + event.effect.slots().map_or(0, |slots| slots.len());
        if size > AnimationBuilder::CAPACITY {
            break;
        }
        builder.event(event);
    }
    builder.finish(step.number)
}
