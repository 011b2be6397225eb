//! Leaving games out of a program.
//!
//! The choice is made when a program is linked, so that one build of the libraries serves programs
//! with different games. LTO sees that nothing sets a game's flag, and drops all that is behind it,
//! so long as the test is inlined into the function that goes on to the game's code.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::TextError;

/// Whether this program plays a game. Without the feature `chosen-games`, it plays them all.
pub(super) struct Inclusion(AtomicBool);

impl Inclusion {
    pub(super) const fn new() -> Inclusion {
        Inclusion(AtomicBool::new(false))
    }

    #[cfg(feature = "chosen-games")]
    #[inline(always)]
    pub(super) fn include(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_included(&self) -> bool {
        !cfg!(feature = "chosen-games") || self.0.load(Ordering::Relaxed)
    }

    /// Goes before a setup is made.
    #[inline(always)]
    pub(super) fn require(&self, game: &str) -> Result<(), TextError> {
        if self.is_included() { Ok(()) } else { Err(left_out(game)) }
    }

    /// Goes before each use of the game's code.
    #[inline(always)]
    pub(super) fn assert(&self) {
        assert!(self.is_included(), "a game is played only after its `Setup::include()`");
    }
}

fn left_out(game: &str) -> TextError {
    TextError::new(format!("the game `{game}` is left out of this build"))
}
