//! Building the targets, and running them under libFuzzer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::workspace::{cargo, root, run};

/// The targets, built.
pub(super) struct Fuzzer {
    binaries: PathBuf,
}

/// What came of running a target.
pub(super) struct FuzzRun {
    pub(super) inputs: u64,
    /// The edges of the control-flow graph that were reached.
    pub(super) edges: u64,
    pub(super) time: Duration,
    /// The input that failed, if one did.
    pub(super) artifact: Option<PathBuf>,
    /// What the target said of it.
    pub(super) message: String,
}

/// The target of an example engine, whose bug is there to be found.
pub(super) const EXAMPLE: &str = "columns";

/// The names of the other targets, sorted.
pub(super) fn targets() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root().join("fuzz/fuzz_targets"))? {
        names.extend(entry?.path().file_stem().map(|name| name.to_string_lossy().into_owned()));
    }
    names.retain(|name| name != EXAMPLE);
    names.sort();
    Ok(names)
}

/// What `rustc --print` says of `what`.
pub(super) fn ask_rustc(what: &str) -> Result<String> {
    let output = Command::new("rustc").args(["--print", what]).output();
    Ok(String::from_utf8(output.context("cannot start rustc")?.stdout)?.trim().into())
}

impl Fuzzer {
    /// Builds the targets of the workspace at `workspace`, which may be a scratch copy.
    pub(super) fn build(workspace: &Path) -> Result<Fuzzer> {
        let mut version = cargo();
        version.args(["fuzz", "--version"]).stdout(Stdio::null()).stderr(Stdio::null());
        if !version.status()?.success() {
            run(cargo().args(["install", "--locked", "--debug", "cargo-fuzz"]))?;
        }
        // What is fuzzed has the dependencies that ship.
        fs::copy(root().join("Cargo.lock"), workspace.join("fuzz/Cargo.lock"))?;
        let host = ask_rustc("host-tuple")?;
        let output = root().join("fuzz/target");
        let mut build = cargo();
        // Generators make the cases, so tracing comparisons would only slow the targets down.
        build.args(["fuzz", "build", "--release", "--sanitizer=none", "--no-trace-compares"]);
        build.args(["--codegen-units=16", "--target", &host, "--target-dir"]).arg(&output);
        // A planted bug is always in parentheses.
        run(build.current_dir(workspace).env("RUSTFLAGS", "-Cdebuginfo=0 -Aunused_parens"))?;
        Ok(Fuzzer { binaries: output.join(host).join("release") })
    }

    /// Fuzzes on from `fuzz/corpus`, and from the project's own files where a target takes such.
    pub(super) fn grow_corpus(&self, target: &str, seconds: u32) -> Result<FuzzRun> {
        let [corpus, artifacts] =
            ["corpus", "artifacts"].map(|kind| root().join("fuzz").join(kind).join(target));
        fs::create_dir_all(&corpus)?;
        let samples = match target {
            "parsers" => Some(root().join("levels")),
            "reader" => Some(root().join("replays")),
            _ => None,
        };
        let mut command = self.command(target);
        command.arg(corpus).args(samples.filter(|samples| samples.exists()));
        Fuzzer::fuzz(command, seconds, &artifacts)
    }

    pub(super) fn command(&self, target: &str) -> Command {
        let mut command = Command::new(self.binaries.join(target));
        command.env("RUST_BACKTRACE", "0");
        command
    }

    /// Runs a target's `command` until it fails or the time is up.
    pub(super) fn fuzz(mut command: Command, seconds: u32, artifacts: &Path) -> Result<FuzzRun> {
        fs::create_dir_all(artifacts)?;
        command.arg(format!("-artifact_prefix={}/", artifacts.display()));
        command.args([&format!("-max_total_time={seconds}"), "-print_final_stats=1"]);
        // Without this, inputs would grow too slowly to steer a game beyond its setup.
        command.args(["-len_control=0", "-max_len=8192", "-timeout=120"]);
        // Keeping count of rare edges would take twice as long as the checks themselves.
        command.arg("-entropic=0");
        let start = Instant::now();
        let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
        let time = start.elapsed();
        let log = String::from_utf8_lossy(&output.stderr);
        let after = |label| log.rsplit_once(label).map_or("", |(_, rest)| rest.trim_start());
        let number = |label| after(label).split_whitespace().next()?.parse().ok();
        let artifact = after("Test unit written to").lines().next().map(PathBuf::from);
        ensure!(output.status.success() || artifact.is_some(), "{command:?} broke down:\n{log}");
        let message = log.find("panicked at").or(log.find("ERROR")).map_or("", |at| &log[at..]);
        Ok(FuzzRun {
            inputs: number("stat::number_of_executed_units:").unwrap_or(0),
            edges: number(" cov:").unwrap_or(0),
            time,
            artifact,
            message: message.split("\n==").next().unwrap_or_default().into(),
        })
    }
}
