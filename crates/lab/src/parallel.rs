//! Sharing work among threads. If the system refuses a thread, the work goes on with fewer.

mod pool;

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::mpsc::sync_channel;
use std::{panic, thread};

pub use pool::{Pending, Pool};

/// The highest thread count that is worth accepting from a user.
pub const MAX_THREADS: usize = 1024;

/// How many threads a count of `wanted` stands for: one for each core if it is 0, and never more
/// than the cores, or than 8 on a machine with fewer.
pub fn thread_count(wanted: usize) -> usize {
    // Threads beyond the cores gain nothing, and each takes address space that the work may need.
    const ALWAYS_ALLOWED: usize = 8;
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    match wanted {
        0 => cores(),
        1..=ALWAYS_ALLOWED => wanted,
        _ => wanted.min(cores().max(ALWAYS_ALLOWED)),
    }
}

/// As [`thread_count`], but no more than there are `tasks`.
pub(crate) fn threads_for(wanted: usize, tasks: u64) -> usize {
    (thread_count(wanted) as u64).min(tasks).max(1) as usize
}

/// Runs `work` on `0..tasks` and hands the results to `take` in order, on the caller's thread,
/// stopping at its first error. Only a few results wait at a time, so there may be any number of
/// tasks. `threads` of 0 means one for each core.
pub fn in_order<T: Send, E>(
    tasks: u64,
    threads: usize,
    work: impl Fn(u64) -> T + Sync,
    take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    const WAITING_PER_THREAD: usize = 4;
    let threads = threads_for(threads, tasks);
    if threads == 1 {
        return (0..tasks).map(work).try_for_each(take);
    }
    // Each worker takes every n-th task, so it waits to learn how many could be started.
    let started = OnceLock::new();
    thread::scope(|scope| {
        let spawn = |first: u64| {
            let (sender, receiver) = sync_channel(WAITING_PER_THREAD);
            let started = &started;
            let work = &work;
            let worker = move || {
                let mut share = (first..tasks).step_by(*started.wait());
                share.try_for_each(|task| sender.send(work(task)).ok())
            };
            thread::Builder::new().spawn_scoped(scope, worker).ok().map(|_| receiver)
        };
        let receivers: Vec<_> = (0..threads as u64).map_while(spawn).collect();
        started.get_or_init(|| receivers.len());
        if receivers.is_empty() {
            return (0..tasks).map(&work).try_for_each(take);
        }
        // A worker's channel closes early only if it panicked, which the scope passes on.
        let results = (0..tasks).zip(receivers.iter().cycle());
        results.map_while(|(_, receiver)| receiver.recv().ok()).try_for_each(take)
    })
}

/// Runs `worker` on the caller's thread and on others, up to `threads` in all, and returns what
/// each gives. Any one of them must be able to do all the work.
pub(crate) fn on_threads<T: Send>(threads: usize, worker: impl Fn() -> T + Sync) -> Vec<T> {
    // A scope leaves a handle on the caller's thread, which a C program's leak checker reports.
    if threads <= 1 {
        return vec![worker()];
    }
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &worker).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = vec![worker()];
        for other in others {
            results.push(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    })
}

/// Runs `work` on `0..tasks`, and returns the results in that order. Each thread takes the next
/// task as soon as it is free, so tasks may differ widely in length.
#[cfg(any(feature = "evolve", test))]
pub(crate) fn map<T: Send>(
    tasks: usize,
    threads: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    use std::sync::atomic::{AtomicUsize, Ordering};

    let next = AtomicUsize::new(0);
    let worker = || {
        let mut done = Vec::new();
        loop {
            let task = next.fetch_add(1, Ordering::Relaxed);
            if task >= tasks {
                return done;
            }
            done.push((task, work(task)));
        }
    };
    let by_thread = on_threads(threads_for(threads, tasks as u64), worker);
    let mut done: Vec<_> = by_thread.into_iter().flatten().collect();
    done.sort_by_key(|&(task, _)| task);
    done.into_iter().map(|(_, result)| result).collect()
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
            assert_eq!(in_order(u64::MAX, threads, |task| task * task, take), Err("enough"));
            assert_eq!(seen, (0..=20).map(|task| task * task).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_task_is_mapped_once_and_in_order() {
        let squares: Vec<usize> = (0..101).map(|task| task * task).collect();
        for threads in [0, 1, 3, usize::MAX] {
            assert_eq!(map(101, threads, |task| task * task), squares);
        }
    }
}
