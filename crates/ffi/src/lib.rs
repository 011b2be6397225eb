//! Popcade's C interface, on which the C# and Swift packages stand. It only marshals.
//!
//! `bindings/generate` makes `popcade.h` from this source, so the doc comments here are written
//! for C programmers, and `bindings/generate/preamble.h` has the contract that all calls share.
//!
//! A pointer to one value is taken as an `Option` of a reference, which has its layout. So only
//! arrays, text and [`popcade_free`](results::popcade_free) need `unsafe` blocks.

#![allow(unsafe_code, reason = "this is a binding")]
#![allow(unreachable_pub, reason = "the generators pass over all that is not `pub`")]
#![allow(clippy::missing_safety_doc, reason = "one contract holds for every function")]
// The library's enums may grow. This names each variant that is not yet marshalled.
#![warn(clippy::wildcard_enum_match_arm)]

mod arguments;
mod causes;
mod error;
mod frame;
mod legend;
mod level;
mod log;
mod moves;
mod piece;
mod playback;
mod playtest;
mod playthrough;
mod questions;
mod results;
mod status;
mod verify;

use std::ffi::c_char;

/// The version of this interface. It rises by one with each release that adds to it, and a
/// library serves every program that was compiled for its own version or a lower one.
pub const POPCADE_ABI_VERSION: u32 = 2;

/// The `POPCADE_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_abi_version() -> u32 {
    POPCADE_ABI_VERSION
}

/// The library's release, such as `0.1.0`. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn popcade_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
