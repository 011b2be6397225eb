//! Recording and reading, through the public library.

mod games;
mod released_setups;
mod round_trip;
mod threads;
