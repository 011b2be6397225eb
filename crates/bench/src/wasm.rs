//! The npm package's whole engine in Node, beside this program on its portable path.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use popcade::CpuPath;
use popcade::bots::StandardBot;
use popcade::playtest::Playtest;
use popcade::puyo::HiddenGarbage;
use serde_json::{Value, json};

use crate::measure::{Clock, print_row, race};
use crate::{Benchmark, Options, match3, puyo};

pub(crate) const BENCHMARKS: &[Benchmark] = &[("wasm", in_node)];

fn in_node(options: &Options) -> Result<()> {
    if !options.package.join("wasm/full.js").exists() {
        println!("the wasm rows need `cargo xtask dist --target wasm32-unknown-unknown` first");
        return Ok(());
    }
    let path = CpuPath::current();
    assert!(CpuPath::Portable.force(), "it runs everywhere");
    let mut node = Node::start(options)?;
    chains(options, &mut node)?;
    plain_match3(options, &mut node)?;
    assert!(path.force(), "it was in use");
    node.finish()
}

fn chains(options: &Options, node: &mut Node) -> Result<()> {
    // A round must be long beside the ticks of Node's clock.
    const REPEATS: usize = 20;
    let (fields, scores) = puyo::fields(options)?;
    let texts: Vec<_> = fields.iter().map(|field| field.lines().join("/")).collect();
    let work = json!({ "fields": texts, "scores": scores, "repeats": REPEATS });
    node.compare(options, "Puyo chain with score, wasm to native", &work, &mut || {
        for _ in 0..REPEATS {
            for (&field, &score) in fields.iter().zip(&scores) {
                assert_eq!(black_box(field).resolve(HiddenGarbage::Survives).score, score);
            }
        }
        (REPEATS * fields.len()) as u64
    })
}

fn plain_match3(options: &Options, node: &mut Node) -> Result<()> {
    let level = match3::plain_level();
    let games = 4000 * options.scale;
    let play = || Playtest::new().games(games).threads(1).run(&level, StandardBot::Random).report();
    let tiles = play().tiles_cleared;
    let work = json!({ "level": level.to_string(), "games": games, "tiles": tiles });
    node.compare(options, "match-3, plain 9x9, wasm to native", &work, &mut || play().moves)
}

/// `wasm.js`, which answers each line of work with its rate.
struct Node {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Node {
    fn start(options: &Options) -> Result<Node> {
        let mut node = Command::new("node");
        node.args(["--input-type=module", "--eval", include_str!("wasm.js")]);
        node.current_dir(&options.package).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = node.spawn().context("cannot start node")?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        Ok(Node { child, answers })
    }

    /// Lets Node's rounds of `work` and those of `native` take turns, and prints their best.
    fn compare(
        &mut self,
        options: &Options,
        name: &str,
        work: &Value,
        native: &mut dyn FnMut() -> u64,
    ) -> Result<()> {
        let mut best_native = 0.0_f64;
        let mut best = 0.0_f64;
        for _ in 0..options.rounds {
            let [rate] = race(1, Clock::Cpu, [&mut *native]);
            best_native = best_native.max(rate);
            best = best.max(self.rate(work)?);
        }
        print_row(name, best, best_native, Some(0.5));
        Ok(())
    }

    fn rate(&mut self, work: &Value) -> Result<f64> {
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{work}\n").as_bytes()).context("node has stopped")?;
        Ok(self.answers.next().context("node has stopped")??.parse()?)
    }

    fn finish(mut self) -> Result<()> {
        let status = self.child.wait()?;
        ensure!(status.success(), "node ended with {status}");
        Ok(())
    }
}
