//! The README's first command from a cold build, against the same in another checkout.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::measure::print_times;
use crate::{Benchmark, Options};

pub(crate) const BENCHMARKS: &[Benchmark] = &[("cold-build", compare)];

const THIS_CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FIRST_COMMAND: &str = "run -p popcade-cli -- record match3 --bot target --seed 7 -o";

/// Each build takes minutes, so there is one round.
fn compare(options: &Options) -> Result<()> {
    let name = "the README's first command, cold";
    let Some(other) = &options.against else {
        println!("{name}: not measured; name another checkout with --against DIR");
        return Ok(());
    };
    ensure!(other.join("crates/cli").is_dir(), "{other:?} is not a checkout of Popcade");
    let base = seconds_to_first_replay(other)?;
    let ours = seconds_to_first_replay(Path::new(THIS_CHECKOUT))?;
    print_times(name, ours, base, 1.0);
    Ok(())
}

/// By the clock, on all cores, and without downloads. The checkout's own `target` is left alone.
fn seconds_to_first_replay(checkout: &Path) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    let replay = scratch.path().join("game.pop");
    let cargo = || {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(checkout).env("CARGO_TARGET_DIR", scratch.path());
        // A wrapper is mostly a cache.
        cargo.env("RUSTC_WRAPPER", "");
        cargo
    };
    run(cargo().args(["fetch", "--locked"]))?;
    let start = Instant::now();
    run(cargo().args(FIRST_COMMAND.split(' ')).arg(&replay))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(replay.is_file(), "the command in {checkout:?} wrote no replay");
    Ok(seconds)
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{errors}");
    Ok(())
}
