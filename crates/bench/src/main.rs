//! Measures speed beside the plain array programs that the goals are stated against.
//!
//! Every figure is a ratio taken in one run, and every round asserts its answer.

mod cold_build;
mod match3;
mod measure;
mod playtest;
mod puyo;
mod replay;
mod wasm;
mod yardstick;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

const EXAMPLE_LEVELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
const NPM_PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/dist/js");

/// Measure speed beside the plain array yardsticks
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", args_override_self = true)]
struct Options {
    /// Only the benchmarks whose name holds one of these
    names: Vec<String>,
    /// A folder of test data (with puyo/ and match3/) to use instead of generated inputs
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A folder of match-3 levels [default: those in the data folder, or else the examples]
    #[arg(long, value_name = "DIR", hide_default_value = true, default_value = EXAMPLE_LEVELS)]
    levels: PathBuf,
    /// The npm package, for the rows of wasm [default: target/dist/js]
    #[arg(long, value_name = "DIR", hide_default_value = true, default_value = NPM_PACKAGE)]
    package: PathBuf,
    /// Another checkout, such as one of the first release, for `cold-build` to compare with
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Multiply the usual amount of work by this
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1000))]
    scale: u64,
    /// Rounds of each measure; the best counts, since a busy machine only ever slows one down
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// A name, and a function that measures and prints some rows.
type Benchmark = (&'static str, fn(&Options) -> Result<()>);

fn main() -> Result<()> {
    let options = Options::parse();
    let all = [
        puyo::BENCHMARKS,
        match3::BENCHMARKS,
        playtest::BENCHMARKS,
        replay::BENCHMARKS,
        wasm::BENCHMARKS,
        cold_build::BENCHMARKS,
    ]
    .concat();
    let is_wanted = |name: &str| {
        options.names.is_empty() || options.names.iter().any(|part| name.contains(part))
    };
    let wanted: Vec<_> = all.iter().filter(|(name, _)| is_wanted(name)).collect();
    let names: Vec<_> = all.iter().map(|benchmark| benchmark.0).collect();
    ensure!(!wanted.is_empty(), "no such benchmark; there are: {}", names.join(", "));
    measure::print_header();
    wanted.iter().try_for_each(|(_, run)| run(&options))
}
