//! Long work, which goes on only when the page asks for another slice. The page has the clock, and
//! so chooses the slices.

mod work;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use popcade::Progress;
use serde::Deserialize;
use serde_json::json;

use self::work::{Order, Slice, Work};
use crate::message::{Answer, Error};

/// A page that is closed leaves its jobs behind, so the one that has waited longest makes room.
const MAX_JOBS: usize = 64;

#[derive(Default)]
pub(crate) struct Jobs(Mutex<VecDeque<Arc<Running>>>);

struct Running {
    id: u32,
    /// Outside the lock, so that a job can be given up in the middle of a slice.
    progress: Progress,
    work: Mutex<Work>,
}

#[derive(Deserialize)]
pub(crate) struct Start {
    job: u32,
    work: Order,
}

#[derive(Deserialize)]
pub(crate) struct Advance {
    job: u32,
    steps: u64,
    /// Whether to end the work with what it has.
    #[serde(default)]
    stop: bool,
}

#[derive(Deserialize)]
pub(crate) struct GiveUp {
    job: u32,
}

impl Jobs {
    pub(crate) fn start(&self, Start { job, work }: Start) -> Answer {
        let work = Work::new(work)?;
        let running = Running { id: job, progress: work.progress().clone(), work: work.into() };
        self.remove(job);
        let mut jobs = self.list();
        if jobs.len() == MAX_JOBS {
            jobs.pop_front();
        }
        jobs.push_back(Arc::new(running));
        Ok(json!({}))
    }

    pub(crate) fn advance(&self, Advance { job, steps, stop }: Advance) -> Answer {
        let running = self.touch(job).ok_or_else(|| Error::new("missing", "the work is gone"))?;
        let mut work = running.work.lock().unwrap_or_else(PoisonError::into_inner);
        if stop {
            running.progress.cancel();
        }
        let Slice { is_over, result } = work.advance(if stop { u64::MAX } else { steps })?;
        Ok(json!({
            "over": is_over,
            "done": running.progress.done(),
            "total": running.progress.total(),
            "result": result,
        }))
    }

    pub(crate) fn give_up(&self, GiveUp { job }: GiveUp) -> Answer {
        self.remove(job);
        Ok(json!({}))
    }

    /// Finds a job, and moves it to the back of the list.
    fn touch(&self, id: u32) -> Option<Arc<Running>> {
        let mut jobs = self.list();
        let index = jobs.iter().position(|job| job.id == id)?;
        let running = jobs.remove(index)?;
        jobs.push_back(Arc::clone(&running));
        Some(running)
    }

    fn remove(&self, id: u32) {
        let mut jobs = self.list();
        let index = jobs.iter().position(|job| job.id == id);
        if let Some(running) = index.and_then(|index| jobs.remove(index)) {
            running.progress.cancel();
        }
    }

    fn list(&self) -> MutexGuard<'_, VecDeque<Arc<Running>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
