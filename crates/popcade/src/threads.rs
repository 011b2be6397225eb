//! Thread counts, and work of your own over threads.
//!
//! Every long call takes a count of threads, where 0 is one for each core, and gives the same
//! result on any count. Where the system refuses a thread, it goes on with fewer.
//!
//! ```
//! use std::io::Write;
//!
//! let mut out = Vec::new();
//! popcade::threads::in_order(4, 0, |task| task * task, |square| write!(out, "{square} "))?;
//! assert_eq!(out, b"0 1 4 9 ");
//! # Ok::<(), std::io::Error>(())
//! ```

pub use popcade_lab::parallel::{MAX_THREADS, in_order, thread_count};
