//! Thread counts.
//!
//! Every long call takes a count of threads, where 0 is one for each core, and gives the same
//! result on any count. Where the system refuses a thread, it goes on with fewer.

pub use popcade_lab::parallel::MAX_THREADS;
