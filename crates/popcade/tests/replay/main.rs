//! Recording and reading, through the public library.

mod games;
mod round_trip;
