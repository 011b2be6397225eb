//! The one source of chance.

/// The generator of every game and bot: xoshiro256++, seeded by SplitMix64.
///
/// Its numbers are part of the rules and never change, which no general library promises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    state: [u64; 4],
}

impl Rng {
    /// The generator for `seed`.
    #[inline]
    pub fn new(mut seed: u64) -> Rng {
        let split_mix = |_| {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let z = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ (z >> 31)
        };
        Rng { state: std::array::from_fn(split_mix) }
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let [a, b, c, d] = self.state;
        let c = c ^ a;
        let d_mixed = d ^ b;
        self.state = [a ^ d_mixed, b ^ c, c ^ (b << 17), d_mixed.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number under `bound`, from exactly one draw: the top 64 bits of its product with the
    /// bound. The bias is under one part in four thousand million. A bound of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        let draw = self.next_u64();
        if cfg!(target_pointer_width = "64") {
            ((u128::from(draw) * u128::from(bound)) >> 64) as u32
        } else {
            scale_by_halves(draw, bound)
        }
    }

    /// Shuffles `items`: from the last down to the second, each changes places with one drawn
    /// from itself and those before it.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// One of `items`, each as likely as any other; `None`, with no draw, if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len() as u32) as usize])
    }

    /// The state, to save. The same state gives the same numbers in every release.
    pub fn state(&self) -> [u64; 4] {
        self.state
    }

    /// The generator that had this [`state`](Rng::state).
    pub fn from_state(state: [u64; 4]) -> Rng {
        Rng { state }
    }
}

/// The top 64 bits of the product, for targets such as wasm, where 128 bits take a slow call.
#[inline]
fn scale_by_halves(draw: u64, bound: u32) -> u32 {
    let high = (draw >> 32) * u64::from(bound);
    let low = u64::from(draw as u32) * u64::from(bound);
    ((high + (low >> 32)) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

    use super::{Rng, scale_by_halves};

    #[test]
    fn the_stream_is_xoshiro256_plus_plus() {
        assert_eq!(Rng::new(42).next_u64(), 0xd076_4d4f_4476_689f);
        for seed in [0, 1, 42, u64::MAX] {
            let mut ours = Rng::new(seed);
            let mut theirs = Xoshiro256PlusPlus::seed_from_u64(seed);
            (0..1000).for_each(|_| assert_eq!(ours.next_u64(), theirs.next_u64()));
        }
    }

    #[test]
    fn a_range_scales_the_draw() {
        // 0xd076... is 0.81430 of 2^64.
        assert_eq!(Rng::new(42).below(6), 4);
        assert_eq!(Rng::new(42).below(100_000), 81_430);
    }

    #[test]
    fn scaling_by_halves_is_exact() {
        let mut rng = Rng::new(3);
        // A third of 2^64, rounded up, reaches 1 only by the carry from its low half.
        let edges = [0, 1, u64::MAX / 3, u64::MAX / 3 + 1, u64::MAX];
        for draw in edges.into_iter().chain((0..1000).map(|_| rng.next_u64())) {
            for bound in [0, 1, 3, 6, 100_000, u32::MAX] {
                let product = u128::from(draw) * u128::from(bound);
                assert_eq!(u128::from(scale_by_halves(draw, bound)), product >> 64);
            }
        }
    }

    #[test]
    fn every_order_of_a_shuffle_is_as_likely() {
        let mut rng = Rng::new(7);
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..60_000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        // Four standard deviations either side of 10,000.
        assert!(seen.values().all(|count| (9_635..=10_365).contains(count)), "{seen:?}");
    }
}
