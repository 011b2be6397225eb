//! What a chain comes to, and the one rule on which simulators differ.

/// The points that send one garbage puyo.
pub(super) const TARGET_POINTS: u32 = 70;
/// The garbage that the first pop after an all clear adds.
pub const ALL_CLEAR_GARBAGE: u32 = 30;

/// What becomes of garbage in the hidden row when the puyo under it pops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HiddenGarbage {
    /// It stays, as in most simulators.
    #[default]
    Survives,
    /// It goes, as any other garbage would.
    Cleared,
}

/// What a chain came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chain {
    /// The number of steps; 0 if nothing popped.
    pub length: u32,
    /// The points of all its steps.
    pub score: u32,
}

impl Chain {
    /// The garbage that its points alone would send.
    pub fn garbage(self) -> u32 {
        self.score / TARGET_POINTS
    }
}
