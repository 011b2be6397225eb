//! Threads for tasks that come to light one by one.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

type Task<'scope> = Box<dyn FnOnce() + Send + 'scope>;

/// Runs tasks, oldest first, on threads that it starts as they are needed.
pub struct Pool<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    threads: usize,
    started: usize,
    sender: Sender<Task<'scope>>,
    receiver: Arc<Mutex<Receiver<Task<'scope>>>>,
}

/// The result of a task that may still be running.
pub struct Pending<T>(Receiver<thread::Result<T>>);

impl<'scope, 'env> Pool<'scope, 'env> {
    /// A pool of up to `threads`, which end when it has been dropped and their tasks are done.
    pub fn new(scope: &'scope Scope<'scope, 'env>, threads: usize) -> Pool<'scope, 'env> {
        let (sender, receiver) = channel();
        Pool { scope, threads, started: 0, sender, receiver: Arc::new(Mutex::new(receiver)) }
    }

    /// The most threads that it runs.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Has a thread run `work`; or runs it now, if the system gives no thread at all.
    pub fn run<T: Send + 'scope>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'scope,
    ) -> Pending<T> {
        let (sender, receiver) = sync_channel(1);
        // Nobody may want the result any more.
        let task = move || _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work)));
        if self.started < self.threads {
            self.start_thread();
        }
        if self.started == 0 {
            task();
        } else {
            self.sender.send(Box::new(task)).expect("the pool holds the receiver");
        }
        Pending(receiver)
    }

    fn start_thread(&mut self) {
        let receiver = Arc::clone(&self.receiver);
        let next_task = move || receiver.lock().ok()?.recv().ok();
        let worker = move || std::iter::from_fn(next_task).for_each(|task| task());
        match thread::Builder::new().spawn_scoped(self.scope, worker) {
            Ok(_) => self.started += 1,
            Err(_) => self.threads = self.started,
        }
    }
}

impl<T> Pending<T> {
    /// Waits for the result. If the task panicked, so does this.
    pub fn wait(self) -> T {
        let result = self.0.recv().expect("every task is run");
        result.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_gives_its_own_result_on_any_number_of_threads() {
        for threads in [0, 1, 3] {
            thread::scope(|scope| {
                let mut pool = Pool::new(scope, threads);
                let pending = Vec::from_iter((0..20).map(|task| pool.run(move || task * task)));
                assert!(pending.into_iter().map(Pending::wait).eq((0..20).map(|task| task * task)));
            });
        }
    }
}
