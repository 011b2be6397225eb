//! Setups, boards and moves made from a fuzzer's bytes, aimed at where engines break. They serve
//! the `Arbitrary` impls, `popcade fuzz` and the project's own fuzz targets.

pub mod boards;
mod chains;
mod impls;
mod input;
pub mod levels;
pub mod maid;
pub mod puyo;
pub mod versus;

pub use input::FuzzInput;
