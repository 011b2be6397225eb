//! Choosing, outside the cascade loop, which compiled form of the hot code runs.

use popcade_core::Slot;

use super::Turn;
use super::blast::Spark;

/// Defines a method twice over from one body: for any processor, and for those with AVX2, where
/// the compiler keeps planes in vector registers and counts bits in one instruction.
macro_rules! for_each_cpu {
    ($(#[$doc:meta])* fn $name:ident($turn:ident $(, $argument:ident: $type:ty)*) $body:block) => {
        $(#[$doc])*
        #[inline]
        pub(super) fn $name(&mut self $(, $argument: $type)*) {
            #[inline(never)]
            fn portable<const N: usize>($turn: &mut Turn<'_, N> $(, $argument: $type)*) $body

            #[cfg(target_arch = "x86_64")]
            if crate::cpu::CpuPath::current().has_avx2() {
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx2<const N: usize>($turn: &mut Turn<'_, N> $(, $argument: $type)*) $body

                // SAFETY: the current path is always one whose features this processor has.
                #[expect(unsafe_code, reason = "calls a function compiled for AVX2")]
                return unsafe { avx2(self $(, $argument)*) };
            }
            portable(self $(, $argument)*)
        }
    };
}

impl<const N: usize> Turn<'_, N> {
    for_each_cpu! {
        /// Plays a legal swap as a move.
        fn play_swap(turn, from: Slot, to: Slot) {
            if turn.shape.is_plain { turn.ordinary_move::<true>(from, to) } else { turn.ordinary_move::<false>(from, to) }
        }
    }

    for_each_cpu! {
        /// Plays out a swap that costs no move.
        fn any_swap(turn, from: Slot, to: Slot) {
            if turn.shape.is_plain { turn.swap::<true>(from, to) } else { turn.swap::<false>(from, to) }
        }
    }

    for_each_cpu! {
        /// Plays the wave that `spark` starts, if any, then falls and waves until the board rests.
        fn cascade(turn, spark: Spark<N>) {
            let mut spark = spark;
            let mut is_first = true;
            loop {
                let popped = !(is_first && spark.settles_first) && turn.wave(&spark);
                if !popped && !is_first {
                    return;
                }
                turn.settle::<false>();
                (spark, is_first) = (Spark::default(), false);
            }
        }
    }

    /// Lets the board fall, and plays waves until it rests.
    pub(super) fn rest(&mut self) {
        self.depth = 0;
        self.cascade(Spark { settles_first: true, ..Spark::default() });
    }
}
