//! Long calls, which leave the interpreter free and answer Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{panic, thread};

use popcade::Progress;
use popcade::bots::StandardBot;
use pyo3::prelude::*;

use crate::level::standard_bot;

/// Runs `job` on a thread of its own, while this one watches for signals.
///
/// If a handler raises, the job is cancelled and not waited for, since a search heeds that only
/// between moves. So a job must own its inputs and have no effect but its result.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&Progress) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    run_for(py, None, job)
}

/// As [`run`], but cancels the job after `time_limit`, and returns what it then gives.
pub(crate) fn run_for<T: Send + 'static>(
    py: Python<'_>,
    time_limit: Option<Duration>,
    job: impl FnOnce(&Progress) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    const TICK: Duration = Duration::from_millis(20);
    let progress = Progress::new();
    let start = Instant::now();
    let (running, mut finished) = channel::<()>();
    let worker = thread::Builder::new().spawn({
        let progress = progress.clone();
        move || {
            let _running = running;
            job(&progress)
        }
    })?;
    loop {
        let waiting = &mut finished;
        if py.detach(move || waiting.recv_timeout(TICK)) != Err(RecvTimeoutError::Timeout) {
            return worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
        py.check_signals().inspect_err(|_| progress.cancel())?;
        if time_limit.is_some_and(|limit| start.elapsed() >= limit) {
            progress.cancel();
        }
    }
}

/// Asks a bot about some games. A search may be slow, so it runs as a job, on a copy of them.
pub(crate) fn ask_bot<Games: Clone + Send + 'static, T: Send + 'static>(
    py: Python<'_>,
    bot: &str,
    games: &mut Games,
    ask: fn(&mut Games, StandardBot, &Progress) -> T,
) -> PyResult<T> {
    let bot = standard_bot(bot)?;
    if !matches!(bot, StandardBot::Search(_) | StandardBot::Solo(_)) {
        return Ok(ask(games, bot, &Progress::new()));
    }
    let mut copy = games.clone();
    let (answer, copy) = run(py, move |progress| Ok((ask(&mut copy, bot, progress), copy)))?;
    *games = copy;
    Ok(answer)
}
