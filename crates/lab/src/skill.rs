//! The limits of the bot `player`, in any game: what it notices, and how well it judges.

use popcade_core::Rng;

/// From 0 for a player who makes the first move that they see, to 1 for one who weighs nearly all.
///
/// The curves were chosen so that pass rates on the published levels rise about evenly with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill(f64);

impl Skill {
    pub(crate) fn new(skill: f64) -> Skill {
        Skill(skill.clamp(0.0, 1.0))
    }

    /// The chance that the first move to catch its eye is one that works on a goal. It rises
    /// early: a player learns to look for the goals long before learning to compare moves.
    pub(crate) fn focus(self) -> f64 {
        let lack = 1.0 - self.0;
        0.8 * (1.0 - lack * lack * lack * lack)
    }

    /// The most by which it misjudges a move, in tiles' worth of work.
    pub(crate) fn misjudgement(self) -> f64 {
        self.between(6.0, 0.2)
    }

    /// The moves that it weighs: the `first` that it saw, and those of `all` that it notices too.
    /// Now and then it looks no further than the first.
    pub(crate) fn notice<M: Copy + PartialEq>(
        self,
        first: M,
        all: impl IntoIterator<Item = M>,
        rng: &mut Rng,
    ) -> Vec<M> {
        let haste = self.between(0.5, 0.0);
        let attention = 0.98 * self.0 * self.0 * self.0;
        let mut noticed = vec![first];
        if !happens(haste, rng) {
            noticed.extend(all.into_iter().filter(|&mv| mv != first && happens(attention, rng)));
        }
        noticed
    }

    fn between(self, unskilled: f64, skilled: f64) -> f64 {
        unskilled + (skilled - unskilled) * self.0
    }
}

/// Whether something of this `chance` happens, by one draw.
#[inline]
pub(crate) fn happens(chance: f64, rng: &mut Rng) -> bool {
    const SCALE: u32 = 1 << 30;
    f64::from(rng.below(SCALE)) < chance * f64::from(SCALE)
}
