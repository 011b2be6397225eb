//! Choosing, outside the cascade loop, which compiled form of the hot code runs.

/// Compiles a function twice over from one body: for any processor, and for those with AVX2, which
/// have three-operand vector instructions and count bits in one. Wide boards are rare, and have
/// only the first.
///
/// What the body calls has those instructions only if it is inlined. Small functions are anyway, and
/// large ones are forced under `inline_hot`, which `build.rs` sets.
macro_rules! for_each_cpu {
    (
        $(#[$doc:meta])*
        $visibility:vis fn $name:ident<$N:ident>($($argument:ident: $type:ty),* $(,)?)
        $(-> $output:ty)? $body:block
    ) => {
        $(#[$doc])*
        #[inline]
        $visibility fn $name<const $N: usize>($($argument: $type),*) $(-> $output)? {
            #[inline(never)]
            fn portable<const $N: usize>($($argument: $type),*) $(-> $output)? $body

            #[cfg(target_arch = "x86_64")]
            if const { $N == super::plane::NARROW && !cfg!(for_size) }
                && crate::cpu::CpuPath::current().has_avx2()
            {
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx2<const $N: usize>($($argument: $type),*) $(-> $output)? $body

                // SAFETY: the current path is always one whose features this processor has.
                #[expect(unsafe_code, reason = "calls a function compiled for AVX2")]
                return unsafe { avx2($($argument),*) };
            }
            portable($($argument),*)
        }
    };
}

pub(super) use for_each_cpu;
