//! Deciding when a local search takes a change for the worse.

use popcade_core::Rng;

/// It rises a little with each refusal and falls with each worse change that is taken, so that
/// about one in a hundred is, whatever the scale of the distances.
pub(in crate::puyo) struct Temperature(u64);

/// A distance of 1, in the fixed point that keeps a search the same on every machine.
const ONE: u64 = 1 << 16;

impl Temperature {
    pub(in crate::puyo) fn new() -> Temperature {
        Temperature(5 * ONE)
    }

    /// Whether to go from a distance of `now` to one of `next`. The chance halves for each
    /// temperature by which that is worse.
    #[inline]
    pub(in crate::puyo) fn accepts(&mut self, now: i32, next: i32, rng: &mut Rng) -> bool {
        if next <= now {
            return true;
        }
        let draw = rng.next_u64();
        let halvings = u64::from(draw.leading_zeros()) * ONE + draw % ONE;
        let is_taken = u64::from(next.abs_diff(now)) * ONE < self.0 * halvings / ONE;
        let changed = if is_taken { self.0 - self.0 / 50 } else { self.0 + self.0 / 5000 };
        self.0 = changed.clamp(ONE / 4, 200 * ONE);
        is_taken
    }
}
