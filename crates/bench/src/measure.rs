//! Timing contenders against each other.

use std::time::Instant;

use cpu_time::ProcessTime;
use popcade::CpuPath;

use crate::Options;

/// Some work to time. Each call does a round, asserts its answer and says how many items it did.
pub(crate) type Round<'a> = &'a mut dyn FnMut() -> u64;

#[derive(Clone, Copy)]
pub(crate) enum Clock {
    /// For one thread: it ignores the time that other programs take.
    Cpu,
    /// For several threads.
    Wall,
}

impl Clock {
    fn rate(self, round: &mut dyn FnMut() -> u64) -> f64 {
        let wall = Instant::now();
        let cpu = ProcessTime::now();
        let items = round() as f64;
        match self {
            Clock::Cpu => items / cpu.elapsed().as_secs_f64(),
            Clock::Wall => items / wall.elapsed().as_secs_f64(),
        }
    }
}

/// The best rate of each contender in items a second. Their rounds take turns, so that a change in
/// the machine's load or speed touches all alike.
pub(crate) fn race<const N: usize>(
    rounds: u32,
    clock: Clock,
    mut contenders: [Round<'_>; N],
) -> [f64; N] {
    let mut best = [0.0_f64; N];
    for _ in 0..rounds {
        for (best, round) in best.iter_mut().zip(&mut contenders) {
            *best = best.max(clock.rate(*round));
        }
    }
    best
}

/// Races `ours` against `yardstick` on each CPU path, and prints a row for each.
pub(crate) fn against(
    options: &Options,
    name: &str,
    goal: Option<f64>,
    yardstick: Round<'_>,
    ours: Round<'_>,
) {
    for path in CpuPath::available() {
        assert!(path.force(), "an available path can be forced");
        let [base, rate] = race(options.rounds, Clock::Cpu, [&mut *yardstick, &mut *ours]);
        print_row(name, rate, base, goal);
    }
}

pub(crate) fn print_header() {
    println!(
        "{:<44} {:<9} {:>12} {:>12} {:>8} {:>6}",
        "work", "path", "per second", "yardstick", "ratio", "goal"
    );
}

pub(crate) fn print_row(name: &str, rate: f64, base: f64, goal: Option<f64>) {
    let goal = goal.map_or(String::new(), |goal| format!("{goal}x"));
    println!(
        "{name:<44} {:<9} {rate:>12.0} {base:>12.0} {:>7.2}x {goal:>6}",
        CpuPath::current(),
        rate / base
    );
}

/// A row for work that is done once. As in the others, a higher ratio is faster.
pub(crate) fn print_times(name: &str, seconds: f64, base: f64, goal: f64) {
    let goal = format!("{goal}x");
    println!("{name:<54} {seconds:>10.1} s {base:>10.1} s {:>7.2}x {goal:>6}", base / seconds);
}
