//! Ctrl-C and the signals that end the program, which must leave no draft behind.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Once, OnceLock};

use anyhow::{Result, anyhow};
use popcade::Progress;
use popcade::files::remove_drafts;

static JOB: OnceLock<Progress> = OnceLock::new();
static CHILDREN: AtomicUsize = AtomicUsize::new(0);

/// Makes a first Ctrl-C cancel the job, so that it can keep what it has. A second one exits.
pub(crate) fn cancel_on_interrupt(progress: &Progress) -> Result<()> {
    listen();
    JOB.set(progress.clone()).map_err(|_| anyhow!("Ctrl-C already cancels another job"))
}

/// Runs a `job` whose child processes would outlive an exit, so that any signal only cancels it.
pub(crate) fn with_children<T>(progress: &Progress, job: impl FnOnce() -> T) -> Result<T> {
    cancel_on_interrupt(progress)?;
    let _children = Children::expect();
    Ok(job())
}

/// While one of these lives, a signal only cancels the job, which then ends its child processes.
pub(super) struct Children(());

impl Children {
    pub(super) fn expect() -> Children {
        CHILDREN.fetch_add(1, Ordering::SeqCst);
        Children(())
    }
}

impl Drop for Children {
    fn drop(&mut self) {
        CHILDREN.fetch_sub(1, Ordering::SeqCst);
    }
}

fn job_with_children() -> Option<&'static Progress> {
    JOB.get().filter(|_| CHILDREN.load(Ordering::SeqCst) > 0)
}

/// Where no thread can be started, signals keep their usual effect.
pub(crate) fn listen() {
    const INTERRUPTED: i32 = 130;
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let on_interrupt = || match JOB.get() {
            Some(job) if !job.is_cancelled() || job_with_children().is_some() => job.cancel(),
            _ => {
                remove_drafts();
                std::process::exit(INTERRUPTED);
            }
        };
        ctrlc::set_handler(on_interrupt).ok();
        #[cfg(unix)]
        listen_for_termination().ok();
    });
}

#[cfg(unix)]
fn listen_for_termination() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
    // `nohup` must keep its effect. Only Linux says what is ignored, so elsewhere SIGHUP may be.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_heeded =
        |signal: &i32| ignored.map_or(*signal != SIGHUP, |m| m >> (signal - 1) & 1 == 0);
    let heeded = [SIGHUP, SIGQUIT, SIGTERM].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            if let Some(job) = job_with_children() {
                job.cancel();
                continue;
            }
            remove_drafts();
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    })?;
    Ok(())
}
