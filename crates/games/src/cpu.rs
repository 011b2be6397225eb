//! Which vector instructions the engines use. Every path gives the same results.

use std::fmt;
use std::sync::atomic::{AtomicU8, Ordering};

/// A set of instructions that the engines have kernels for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CpuPath {
    /// No more than the compile target promises, such as SSE2 or NEON. Runs everywhere.
    Portable,
    /// AVX2, with BMI1, BMI2, LZCNT and POPCNT, on x86-64. Its kernels avoid PEXT and PDEP, which
    /// take hundreds of cycles on AMD processors before Zen 3.
    Avx2,
    /// All that [`CpuPath::Avx2`] has, and AVX-512 F, BW, DQ and VL.
    Avx512,
}

/// Fastest last.
const PATHS: [CpuPath; 3] = [CpuPath::Portable, CpuPath::Avx2, CpuPath::Avx512];
const UNCHOSEN: u8 = u8::MAX;
/// An index into `PATHS`. Kernels rely on it naming only a path that this processor runs.
static CHOSEN: AtomicU8 = AtomicU8::new(UNCHOSEN);

impl CpuPath {
    /// The paths that this processor runs, fastest last.
    pub fn available() -> impl Iterator<Item = CpuPath> {
        PATHS.into_iter().filter(|path| path.is_available())
    }

    /// The path in use: the fastest available, unless one was forced.
    #[inline]
    pub fn current() -> CpuPath {
        let chosen = PATHS.get(usize::from(CHOSEN.load(Ordering::Relaxed)));
        chosen.copied().unwrap_or_else(CpuPath::choose)
    }

    #[cold]
    fn choose() -> CpuPath {
        let fastest = CpuPath::available().last().unwrap_or(CpuPath::Portable);
        // Another thread may have forced a path meanwhile.
        _ = CHOSEN.compare_exchange(UNCHOSEN, fastest as u8, Ordering::Relaxed, Ordering::Relaxed);
        fastest
    }

    /// Makes the whole process use this path from now on, to measure or test it. Returns false,
    /// and changes nothing, if this processor does not run it.
    #[must_use]
    pub fn force(self) -> bool {
        let available = self.is_available();
        if available {
            CHOSEN.store(self as u8, Ordering::Relaxed);
        }
        available
    }

    /// Its name: `portable`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self {
            CpuPath::Portable => "portable",
            CpuPath::Avx2 => "avx2",
            CpuPath::Avx512 => "avx512",
        }
    }

    /// Whether a kernel written for AVX2 may run on this path.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(crate) fn has_avx2(self) -> bool {
        matches!(self, CpuPath::Avx2 | CpuPath::Avx512)
    }

    fn is_available(self) -> bool {
        match self {
            CpuPath::Portable => true,
            #[cfg(target_arch = "x86_64")]
            CpuPath::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "x86_64")]
            CpuPath::Avx512 => {
                CpuPath::Avx2.is_available()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            CpuPath::Avx2 | CpuPath::Avx512 => false,
        }
    }
}

impl fmt::Display for CpuPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
