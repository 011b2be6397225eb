//! Sharing numbered jobs among threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

/// The most threads that a job starts.
pub const MAX_THREADS: usize = 1024;

/// How many threads to start for `jobs`: `wanted`, or one for each core if that is 0.
fn thread_count(wanted: usize, jobs: u64) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads = if wanted == 0 { cores() } else { wanted };
    (threads.min(MAX_THREADS) as u64).min(jobs).max(1) as usize
}

/// Runs `work` on `0..jobs` and hands the results to `take` in order, stopping at its first
/// error. Only a few results wait at a time. `threads` of 0 means one for each core.
pub fn in_order<T: Send, E>(
    jobs: u64,
    threads: usize,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    const WAITING_PER_THREAD: usize = 4;
    let threads = thread_count(threads, jobs);
    if threads == 1 {
        return (0..jobs).map(work).try_for_each(take);
    }
    thread::scope(|scope| {
        let work = &work;
        let spawn = |first: usize| {
            let (sender, receiver) = sync_channel(WAITING_PER_THREAD);
            let mut share = (first as u64..jobs).step_by(threads);
            scope.spawn(move || share.try_for_each(|job| sender.send(work(job)).ok()));
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(spawn).collect();
        // A worker's channel closes early only if it panicked, which the scope passes on.
        let results = (0..jobs).zip(receivers.iter().cycle());
        results.map_while(|(_, receiver)| receiver.recv().ok()).try_for_each(&mut take)
    })
}

/// Runs `work` on `0..jobs`, each thread adding to a state of its own, and returns the states.
/// Which thread gets which job varies, so merge them in a way that order cannot affect.
pub fn fold<S: Send>(
    jobs: u64,
    threads: usize,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) + Sync,
) -> Vec<S> {
    let next = AtomicU64::new(0);
    let worker = || {
        let mut state = start();
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.take_while(|&job| job < jobs).for_each(|job| work(&mut state, job));
        state
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..thread_count(threads, jobs)).map(|_| scope.spawn(worker)).collect();
        let join = |other: thread::ScopedJoinHandle<'_, S>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        std::iter::once(worker()).chain(others.into_iter().map(join)).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_arrive_in_order_and_stop_at_an_error() {
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let take = |square| {
                seen.push(square);
                if square == 400 { Err("enough") } else { Ok(()) }
            };
            assert_eq!(in_order(u64::MAX, threads, |job| job * job, take), Err("enough"));
            assert_eq!(seen, (0..=20).map(|job| job * job).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_job_is_folded_once() {
        for threads in [0, 1, 3] {
            let sums = fold(101, threads, || 0, |sum, job| *sum += job);
            assert_eq!(sums.iter().sum::<u64>(), 5050);
        }
    }
}
