//! The boosters that a level may allow.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Booster {
    ExtraMoves,
    Hammer,
    FreeSwap,
    Shuffle,
}

impl Booster {
    pub(super) const ALL: [Booster; 4] =
        [Booster::ExtraMoves, Booster::Hammer, Booster::FreeSwap, Booster::Shuffle];

    pub(super) fn name(self) -> &'static str {
        ["extra_moves", "hammer", "free_swap", "shuffle"][self as usize]
    }
}
