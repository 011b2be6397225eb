//! replay

use crate::Benchmark;

pub(crate) const BENCHMARKS: &[Benchmark] = &[];
